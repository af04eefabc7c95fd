import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from stat import S_IMODE
from threading import Event, Thread
from zipfile import ZipFile

import pytest

from config.settings import Settings
from connectors.database import backups, restoring, sessions
from connectors.database.store import Store
from domain.errors import ShiftlockError
from tasks import hubspot
from tests.email.servers import mail_servers, post  # noqa: F401
from tests.hubspot.fake import running_hubspot
from tests.hubspot.support import connect, disagreements
from tests.payments.fakes import running_fake
from tests.payments.support import SHIFTS as CHAIRS
from tests.payments.support import Counter
from tests.support.programs import eventually, with_limit
from tests.support.service import address_in, serving
from tests.support.shop import SHIFTS, Shop

KEY = 'api_token = "the-key-in-the-backup"\n'


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(restoring, "WAIT_SECONDS", 0)


@pytest.fixture
def saved(shop, tmp_path):
    """A backup in which Cleo has SAT1."""
    (shop.store.settings.home / "shiftlock.toml").write_text(KEY)
    shop.say("cleo", "take SAT1")
    return backups.back_up(shop.store.settings, tmp_path / "saved.zip")


def restored(settings, backup):
    done = restoring.restore(settings, backup, replace=True)
    return Shop(Store(settings)), done


def put_back(shop, backup):
    shop.store.engine.dispose()
    return restored(shop.store.settings, backup)


def contents(shop):
    shop.store.engine.dispose()
    return {path: path.read_bytes() for path in shop.store.settings.home.rglob("*")}


def rewritten(backup, change):
    """The backup, with a statement or a function applied to its database."""
    folder = backup.with_suffix("")
    shutil.unpack_archive(backup, folder)
    if callable(change):
        change(folder / "shiftlock.db")
    else:
        with closing(sqlite3.connect(folder / "shiftlock.db")) as database:
            database.executescript(change)
    with ZipFile(backup, "w") as archive:
        for part in folder.iterdir():
            archive.write(part, part.name)
    return backup


def test_a_running_service_is_backed_up_and_restored(shop, tmp_path):
    home, elsewhere = shop.store.settings.home, tmp_path / "new" / "home"
    (home / "shiftlock.toml").write_text(KEY)
    shop.store.engine.dispose()
    with serving(shop) as client:
        client.post(
            "/api/messages", json={"id": 1, "sender": "ana@example.com", "text": "take SAT1"}
        )
        made = shop.run("backup", tmp_path, env={"SHIFTLOCK_MODEL_KEY": "secret"}, umask=0)
        assert "SHIFTLOCK_MODEL_KEY" in made.stdout and "secret" not in made.stdout
        [backup] = tmp_path.glob("shiftlock-*.zip")
        later = {"id": 2, "sender": "ben@example.com", "text": "take SUN1"}
        assert client.post("/api/messages", json=later).json()["outcome"] == "confirmed"

        assert shop.run("restore", backup, "--replace").returncode == 0
        client.base_url = address_in(client.log, restarts=1)
        later |= {"id": 3, "sender": "cleo@example.com"}
        assert client.post("/api/messages", json=later).json()["outcome"] == "confirmed"
        assert client.process.poll() is None
    assert (shop.holders("SAT1"), shop.holders("SUN1")) == (["ana"], ["cleo"])
    assert "no longer on" in shop.told("ben")[-1]
    with pytest.raises(ShiftlockError, match="Stop whatever has it open"):
        restoring.restore(shop.store.settings, backup, replace=True)
    assert len(list(home.glob("replaced*"))) == 1

    done = shop.run("restore", backup, env={"SHIFTLOCK_HOME": str(elsewhere)}, umask=0)
    assert done.returncode == 0 and "has been put back" in done.stdout
    modes = {path.name: S_IMODE(path.stat().st_mode) for path in (backup, *elsewhere.iterdir())}
    assert modes == dict.fromkeys((backup.name, "shiftlock.db", "shiftlock.toml"), 0o600)
    assert (elsewhere / "shiftlock.toml").read_text() == KEY
    moved = Shop(Store(Settings(home=elsewhere)))
    assert moved.say("ben", "take SAT1").outcome == "taken" and moved.breaches() == []
    assert moved.sql("PRAGMA journal_mode") == [("wal",)]


def test_a_backup_under_load_is_of_one_moment(shop, tmp_path):
    stop, said = Event(), []

    def book():
        while not stop.is_set():
            said.extend(shop.say("cleo", f"{verb} SAT1") for verb in ("take", "drop"))

    (writer := Thread(target=book)).start()
    try:
        made = []
        for number in range(3):
            before = len(said)
            eventually(lambda: len(said) > before)  # noqa: B023
            made.append((len(said), backups.back_up(shop.store.settings, tmp_path / f"{number}")))
    finally:
        stop.set()
        writer.join()
    for answered, backup in made:
        copy, _ = restored(Settings(home=backup.with_suffix(".home")), backup)
        assert copy.breaches() == []
        assert len(copy.sql("SELECT id FROM inbox WHERE outcome = 'confirmed'")) >= answered


def test_a_failed_backup_leaves_nothing_and_overwrites_nothing(shop, saved, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    full = shop.run("backup", folder, preexec_fn=with_limit("FSIZE", 100_000))
    assert full.returncode == 1 and "No backup was made" in full.stderr
    assert not list(folder.iterdir()) and not list(shop.store.settings.home.glob(".*"))
    with pytest.raises(ShiftlockError, match="exists already"):
        backups.back_up(shop.store.settings, saved)
    with pytest.raises(ShiftlockError, match="not set up"):
        backups.back_up(Settings(home=folder), folder)


def scribble(file):
    with file.open("r+b") as stream:
        stream.seek(8_192)
        stream.write(b"\xff" * 40_000)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-200]), "damaged"),
        (lambda backup: ZipFile(backup, "w").close(), "not made by"),
        (lambda backup: rewritten(backup, scribble), "damaged"),
        (lambda backup: rewritten(backup, "DROP TABLE shiftlock_version"), "not made by"),
        (lambda b: rewritten(b, "UPDATE shiftlock_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(shop, saved, spoil, why):
    before = contents(shop)
    spoil(saved)
    with pytest.raises(ShiftlockError, match=why):
        put_back(shop, saved)
    assert contents(shop) == before


def test_a_flipped_bit_is_refused_or_harmless(saved, tmp_path):
    def unpacked(content):
        (tmp_path / "try.zip").write_bytes(content)
        shutil.rmtree(folder := tmp_path / "try", ignore_errors=True)
        folder.mkdir()
        made_at = backups.unpack(tmp_path / "try.zip", folder)
        return made_at, {part.name: part.read_bytes() for part in folder.iterdir()}

    whole, random, refused = saved.read_bytes(), Random(1), 0
    truth = unpacked(whole)
    # The ends of an archive have its headers.
    for at in (*range(150), *range(-220, 0), *random.sample(range(len(whole)), 30)):
        content = bytearray(whole)
        content[at] ^= 1 << random.randrange(8)
        try:
            assert unpacked(content) == truth
        except ShiftlockError:
            refused += 1
    assert refused > 100


def test_an_installation_is_replaced_only_when_told_and_is_kept(shop, saved):
    home = shop.store.settings.home
    shop.say("dev", "take SUN1")
    (home / "shiftlock.toml").write_text("batch_size = 7\n")
    before = contents(shop)
    with pytest.raises(ShiftlockError, match="--replace"):
        restoring.restore(shop.store.settings, saved, replace=False)
    assert contents(shop) == before

    shop, done = put_back(shop, saved)
    assert (shop.holders("SAT1"), shop.holders("SUN1"), shop.breaches()) == (["cleo"], [], [])
    assert done.settings_changed and (home / "shiftlock.toml").read_text() == KEY
    assert Shop(Store(Settings(home=done.kept))).holders("SUN1") == ["dev"]
    assert (done.kept / "shiftlock.toml").read_text() == "batch_size = 7\n"


def test_no_yes_is_taken_back_in_silence(shop, saved):
    shop.load("name,email,roles\nZoe Park,zoe@example.com,barista", SHIFTS)
    for name, words in (("cleo", "drop SAT1"), ("dev", "take SAT1"), ("zoe", "take SUN1")):
        assert shop.say(name, words).outcome == "confirmed"
    ana = shop.told("ana")
    shop, done = put_back(shop, saved)
    assert "You're on again" in shop.told("cleo")[-1] and "[SAT1]" in shop.told("cleo")[-1]
    assert "no longer on" in shop.told("dev")[-1] and "[SAT1]" in shop.told("dev")[-1]
    assert shop.told("ana") == ana
    assert shop.told()[-1] == f"URGENT {done.summary}"
    assert "3 people" in done.summary and "zoe@example.com" in done.summary


def wreck(file):
    file.write_bytes(b"This was a database." * 1_000)


def move(file):
    file.rename(file.with_name("old.db"))


@pytest.mark.parametrize("mishap", [Path.unlink, move, wreck])
def test_a_service_that_has_lost_its_database_moves_to_the_restored_one(shop, saved, mishap):
    def take(id_):
        message = {"id": id_, "sender": "ben@example.com", "text": "take SUN1"}
        return client.post("/api/messages", json=message)

    shop.store.engine.dispose()
    with serving(shop) as client:
        mishap(shop.store.file)
        if mishap is not wreck:
            assert "removed or replaced" in take(1).json()["detail"]
        assert shop.run("restore", saved, "--replace").returncode == 0
        client.base_url = address_in(client.log, restarts=1)
        assert take(2).json()["outcome"] == "confirmed"
        assert "already taken" in shop.run("ask", "--as", "dev@example.com", "take SUN1").stdout


def upgrade(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("UPDATE shiftlock_version SET version_num = '9999'")


@pytest.mark.parametrize("mishap", [None, scribble, wreck, upgrade, lambda file: file.unlink()])
def test_no_id_that_was_given_out_is_used_again(shop, saved, mishap):
    def ids(table):
        return {id_ for (id_,) in shop.sql(f"SELECT id FROM {table}")}

    old = ids("outbox")
    shop.say("ana", "the thing we spoke of")
    shop.say("ben", "swap FRI1 for THU1")
    questions, notices = ids("questions"), ids("outbox")
    file = shop.store.file
    shop.store.engine.dispose()
    if mishap:
        mishap(file)
    wrecked = file.read_bytes() if mishap in (scribble, wreck) else None

    shop, done = put_back(shop, saved)
    shop.say("dev", "the other thing")
    [(review,)] = shop.sql("SELECT id FROM questions WHERE kind = 'review'")
    assert review > max(questions) and min(ids("outbox") - old) > max(notices)
    assert shop.holders("SAT1") == ["cleo"] and shop.breaches() == []
    assert ("is not known" in done.summary) == bool(mishap)
    assert wrecked is None or (done.kept / file.name).read_bytes() == wrecked


def test_what_was_spent_or_revoked_since_stays_so(shop, tmp_path):
    store, mia, ana = (
        shop.store,
        *map(shop.store.house().person, ("mia@example.com", "ana@example.com")),
    )
    grants = [("link", mia), ("session", mia), ("feed", mia), ("feed", ana)]
    secrets = [(kind, sessions.issue(store, kind, person)) for kind, person in grants]
    backup = backups.back_up(store.settings, tmp_path)
    sessions.revoke(store, mia, "feed")
    shop, _ = put_back(shop, backup)
    assert [sessions.owner(shop.store, *secret) for secret in secrets] == [None, None, None, ana]


@pytest.mark.email
def test_mail_since_the_backup_is_read_again_in_order(open_shop, post, clock, tmp_path):  # noqa: F811
    clock.set("2025-03-03 09:00")
    post.now = clock.read
    shop = open_shop(shifts=SHIFTS.replace("2031", "2025"), email=post.settings())
    post.exchange(shop)
    backup = backups.back_up(shop.store.settings, tmp_path)
    post.write("cleo", "take SAT1")
    post.write("dev", "take SAT1")
    post.exchange(shop)
    shop, _ = put_back(shop, backup)
    assert shop.holders("SAT1") == []
    post.exchange(shop)
    assert shop.holders("SAT1") == ["cleo"] and "already taken" in shop.told("dev")[-1]
    assert ["no longer on" in body for body in shop.told("cleo")] == [True, False]


def test_on_postgresql_they_name_its_own_tools(tmp_path):
    settings = Settings(home=tmp_path, database_url="postgresql://me:secret@127.0.0.1/shifts")
    with pytest.raises(ShiftlockError, match="pg_dump"):
        backups.back_up(settings, tmp_path)
    with pytest.raises(ShiftlockError, match="pg_restore"):
        restoring.restore(settings, tmp_path / "any.zip", replace=True)


def test_a_restore_on_a_full_disk_changes_nothing(shop, saved):
    shop.hire(3_000)
    shop.store.engine.dispose()
    # The backup fits, but a copy of what it would replace does not.
    room = with_limit("FSIZE", shop.store.file.stat().st_size * 2 // 3)
    run = shop.run("restore", saved, "--replace", preexec_fn=room)
    assert run.returncode == 1 and "Nothing was restored" in run.stderr
    assert not list(shop.store.settings.home.glob("replaced*"))
    assert shop.say("p2999", "take SUN1").outcome == "confirmed" and shop.breaches() == []


@pytest.mark.payments
def test_a_payment_since_the_backup_is_named(open_shop, tmp_path):
    with running_fake("stripe") as fake:
        shop = Counter(open_shop(shifts=CHAIRS, payments=fake.settings).store, fake)
        earlier = shop.buy("ana", "C2")
        backup = backups.back_up(shop.store.settings, tmp_path)
        later = shop.buy("ben", "C1")
    _, done = put_back(shop, backup)
    assert later in done.summary and earlier not in done.summary


@pytest.mark.payments
def test_nobody_is_left_to_pay_on_a_page_that_the_backup_lacks(open_shop, tmp_path):
    with running_fake("stripe") as fake:
        shop = Counter(open_shop(shifts=CHAIRS, payments=fake.settings).store, fake)
        shop.link("ana", "C2")
        backup = backups.back_up(shop.store.settings, tmp_path)
        shop.link("ben", "C1")
    [(known,), (forgotten,)] = shop.sql("SELECT page_id FROM checkouts ORDER BY shift_id DESC")
    shop, done = put_back(shop, backup)
    assert forgotten in done.summary and known not in done.summary
    assert "do not use your payment link" in shop.told("ben")[-1]
    assert "do not use" not in shop.told("ana")[-1] and shop.told()[-1].startswith("URGENT")


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_a_restore_by_root_leaves_the_files_to_their_owner(shop, saved):
    file, settings = shop.store.file, shop.store.file.with_name("shiftlock.toml")
    os.chown(settings, 4321, 4321)
    shop.store.engine.dispose()
    file.unlink()
    put_back(shop, saved)
    assert file.stat().st_uid == settings.stat().st_uid == 4321


@pytest.mark.hubspot
def test_what_hubspot_has_recorded_since_comes_back(open_shop, tmp_path):
    with running_hubspot() as fake:
        shop = connect(open_shop(hubspot=fake.settings()))
        backup = backups.back_up(shop.store.settings, tmp_path)
        shop.say("cleo", "take SAT1")
        shop, _ = put_back(shop, backup)
        hubspot.sync_now(shop.store)
        assert shop.holders("SAT1") == ["cleo"] and disagreements(shop, fake) == []
