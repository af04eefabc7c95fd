"""A full disk or a lost connection gives a clear error, and loses nothing."""

import shutil
from contextlib import ExitStack
from itertools import count

import psycopg
import pytest

from config.settings import Settings
from connectors.database import engine
from connectors.database.engine import DatabaseUnavailable, Lock
from connectors.database.setup import initialize
from connectors.database.store import Store
from domain.messages import Envelope
from tasks import importing, pipeline
from tests.chaos.outages import files_limited, filled, small_disk
from tests.support.cable import cable_to
from tests.support.programs import eventually
from tests.support.service import serving
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop, email, lines, results

pytestmark = pytest.mark.chaos
on_sqlite = pytest.mark.parametrize("database", ["sqlite"])
on_postgres = pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=pytest.mark.postgres)]
)
MORE_SHIFTS = "id,role,start,end\n" + "".join(
    f"N{n},cook {n},2031-04-01 10:00,2031-04-01 12:00\n" for n in range(300)
)
RIVALS = [(f"m{n}", name, "take SAT1") for n, name in enumerate(("ana", "ben", "cleo"))]


@pytest.fixture
def disk():
    with small_disk() as folder:
        yield folder


@pytest.fixture
def cramped(request, database, disk, tmp_path):
    """A shop whose tables are on the small disk."""
    settings = Settings(home=disk / "home")
    with ExitStack() as stack:
        if database == "postgres":
            server, folder = request.getfixturevalue("postgres"), disk / "tables"
            folder.mkdir()
            shutil.chown(folder, server.folder.owner())
            admin = stack.enter_context(psycopg.connect(server.url(), autocommit=True))
            admin.execute(f"CREATE TABLESPACE small LOCATION '{folder}'")
            stack.callback(admin.execute, "DROP TABLESPACE small")
            admin.execute("CREATE DATABASE cramped TABLESPACE small")
            stack.callback(admin.execute, "DROP DATABASE cramped WITH (FORCE)")
            settings = Settings(home=tmp_path, database_url=server.url("cramped"))
        shop = Shop(initialize(settings, ZONE))
        shop.load(PEOPLE, SHIFTS)
        shop.store.engine.dispose()
        yield shop
        shop.store.engine.dispose()


@pytest.fixture
def cable(postgres):
    with cable_to(postgres.port) as cable:
        yield cable


def through(cable, shop):
    """The same shop, at the other end of the cable."""
    url = shop.store.engine.url.set(port=cable.port).render_as_string()
    return Shop(Store(Settings(home=shop.store.settings.home, database_url=url)))


def commands(shop, tmp_path):
    (tmp_path / "shifts.csv").write_text(MORE_SHIFTS)
    yield shop.run("ingest", "-", "--json", input=lines(*RIVALS))
    yield shop.run("ask", "--as", email("dev"), "take SAT3")
    yield shop.run("import", "shifts", tmp_path / "shifts.csv")


def assert_each_fails_clearly(runs, *causes):
    for run in runs:
        [error] = [line for line in run.stderr.splitlines() if not line.endswith(" s)")]
        assert (run.returncode, run.stdout) == (1, "")
        assert error.startswith("Error: Cannot use ") and any(cause in error for cause in causes)


def assert_all_work_now(shop, tmp_path):
    ingested, *others = commands(shop, tmp_path)
    assert [each["outcome"] for each in results(ingested.stdout)] == ["confirmed", "taken", "taken"]
    assert [run.returncode for run in others] == [0, 0]
    assert (shop.holders("SAT1"), shop.holders("SAT3"), shop.breaches()) == (["ana"], ["dev"], [])
    assert shop.sql("SELECT count(*) FROM shifts WHERE id LIKE 'N%'") == [(300,)]


def assert_the_service_rides_out(shop, api, outage, *causes):
    def post(id_, name, text):
        return api.post("/api/messages", json={"id": id_, "sender": email(name), "text": text})

    with outage:
        refusal = post(*RIVALS[0])
    assert refusal.status_code == 503
    assert any(cause in refusal.json()["detail"] for cause in causes)
    outcomes = [eventually(lambda m=m: post(*m).json().get("outcome")) for m in RIVALS]
    assert (outcomes, shop.breaches()) == (["confirmed", "taken", "taken"], [])


def test_commands_on_a_full_disk(cramped, disk, tmp_path):
    with filled(disk):
        assert_each_fails_clearly(commands(cramped, tmp_path), "full", "No space left")
    assert_all_work_now(cramped, tmp_path)


def test_the_service_on_a_full_disk(cramped, disk):
    with serving(cramped) as api:
        assert_the_service_rides_out(cramped, api, filled(disk), "full", "No space left")


@on_sqlite
def test_the_service_with_files_that_cannot_grow(shop):
    with serving(shop) as api:
        assert_the_service_rides_out(shop, api, files_limited(api.process.pid, 1), "full")


def test_wherever_the_disk_fills_a_second_try_gets_the_true_answers(cramped, disk):
    envelopes = [Envelope(id=id_, sender=email(name), text=text) for id_, name, text in RIVALS]
    errors = []
    for pages in count():
        try:
            with filled(disk, room=pages * 4096):
                answers = pipeline.answer(cramped.store, envelopes)
            break
        except DatabaseUnavailable as error:
            assert cramped.breaches() == []
            errors.append(str(error))
    assert "is stored" not in errors[0] and "is stored" in errors[-1]
    assert [answer.outcome for answer in answers] == ["confirmed", "taken", "taken"]
    assert (cramped.holders("SAT1"), cramped.breaches()) == (["ana"], [])


@on_postgres
def test_commands_and_the_service_when_the_connection_is_lost(shop, cable, tmp_path):
    far = through(cable, shop)
    cable.cuts_before = lambda data: b"COMMIT\0" in data
    assert_each_fails_clearly(commands(far, tmp_path), "closed the connection")
    cable.cuts_before = lambda data: False
    far.store.engine.dispose()
    with serving(far) as api:
        assert_the_service_rides_out(shop, api, cable.unplugged(), "closed the connection")
    assert_all_work_now(shop, tmp_path)


@on_postgres
@pytest.mark.parametrize("when", ["cuts_before", "cuts_after"])
def test_wherever_the_connection_is_cut_a_message_acts_once_and_an_import_whole(shop, cable, when):
    far, names = through(cable, shop), shop.hire(200)
    shop.load(shifts="id,start,end,seats\nBIG1,2031-05-01 10:00,2031-05-01 12:00,200")

    def message(n):
        envelope = Envelope(id=f"m{n}", sender=email(names[n]), text="take BIG1")
        assert pipeline.answer(far.store, [envelope])[0].outcome == "confirmed"

    def import_(n):
        rows = (f"{id_}{n},{id_}{n},2031-06-01 10:00,2031-06-01 12:00" for id_ in "XY")
        importing.import_shifts(far.store, "\n".join(["id,name,start,end", *rows]).encode())

    for work in (message, import_):
        for n in count():
            with far.store.connect():
                pieces = count()
            setattr(cable, when, lambda data, n=n, pieces=pieces: next(pieces) == n)
            try:
                work(n)
                break
            except DatabaseUnavailable:
                setattr(cable, when, lambda data: False)
                assert shop.sql("SELECT count(*) % 2 FROM shifts WHERE id ~ '^[XY]'") == [(0,)]
                work(n)
        setattr(cable, when, lambda data: False)
        assert n > 5
    assert shop.sql("SELECT count(*) FROM inbox") == [(len(shop.holders("BIG1")),)]
    assert shop.breaches() == []
    far.store.engine.dispose()


@on_postgres
def test_a_commit_whose_answer_is_lost_is_said_to_be_in_doubt(shop, cable):
    far = through(cable, shop)
    cable.cuts_after = lambda data: b"COMMIT\0" in data
    with pytest.raises(DatabaseUnavailable, match="may have been saved"):
        far.load(shifts=MORE_SHIFTS)
    assert shop.holders("N299") == []


@on_postgres
def test_a_worker_that_stalls_in_the_middle_of_a_bulk_write_loses_the_lane(shop, monkeypatch):
    monkeypatch.setattr(engine, "IDLE_SECONDS", 0.2)
    monkeypatch.setattr(engine, "LOCK_TRY_SECONDS", 0.5)
    answers = []
    with pytest.raises(psycopg.OperationalError), shop.store.locked(Lock.LANE, 1) as connection:
        driver = connection.connection.driver_connection
        with driver.pipeline():
            driver.execute("UPDATE seats SET cover_wanted = false")
            driver.execute("SELECT 1").fetchall()
            answers.append(shop.say("ana", "take SAT1").outcome)
    assert answers == ["confirmed"]
