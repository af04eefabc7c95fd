"""Puts a backup in the place of an installation, and keeps what it replaces."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from sqlalchemy import Connection, Table, func, insert, select, update

from config.settings import FILE_NAME, Settings
from connectors.database import backups, grants, interlock, state
from connectors.database import tables as t
from connectors.database.engine import SQLITE_FILE, Lock
from connectors.database.payment_tables import checkouts, payments
from connectors.database.setup import initialize
from connectors.database.store import Store
from connectors.database.writes import enqueue
from domain import restoring
from domain.errors import ShiftlockError
from domain.replies import Wording

# Time for a command to end, and for a service to step aside.
WAIT_SECONDS = 30
# More questions or notices than a lost database is likely to have had since its backup.
ID_GAP = 1_000_000


class Restored(NamedTuple):
    summary: str
    # The folder with what was replaced.
    kept: Path | None
    settings_changed: bool


class Replaced(NamedTuple):
    standing: restoring.Standing
    last_ids: dict[Table, int]
    feeds: set[str]


def restore(settings: Settings, backup: Path, replace: bool) -> Restored:
    """All is checked and made ready in a scratch folder, and then goes in by one transaction."""
    file = backups.sqlite_file(settings, "Restore it with `pg_restore`, into a new database.")
    home, chosen = settings.home, settings.home / FILE_NAME
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".restore-", dir=home) as scratch:
        ready = Path(scratch)
        try:
            made_at = backups.unpack(backup, ready)
        except OSError as error:
            raise ShiftlockError(f"Nothing was restored to {home}: {error}.") from None
        store = initialize(settings.model_copy(update={"home": ready}), None)
        store.engine.dispose()
        if (occupied := bool(_parts(file)) or chosen.exists()) and not replace:
            raise ShiftlockError(
                f"The backup is sound, and from {made_at:%Y-%m-%d %H:%M} UTC, but {home} has an "
                "installation. Add --replace to put the backup in its place; a copy is kept."
            )
        changed = chosen.exists() and chosen.read_bytes() != (ready / FILE_NAME).read_bytes()
        owner = (chosen if chosen.exists() else home).stat()
        with interlock.restore_under_way(home):
            try:
                with _alone_with(file, occupied) as (live, kept):
                    summary = _prepare(store, made_at, _read(settings, kept) if kept else None)
                    with closing(sqlite3.connect(ready / SQLITE_FILE)) as source:
                        source.backup(live)
            except (sqlite3.Error, OSError) as error:
                raise ShiftlockError(f"Nothing was restored to {file}: {error}.") from None
            backups.flush(ready / FILE_NAME)
            (ready / FILE_NAME).replace(chosen)
            # Under sudo, the files must stay the service's own.
            if os.geteuid() == 0 and owner.st_uid:
                for path in (file, chosen):
                    os.chown(path, owner.st_uid, owner.st_gid)
    backups.flush(home)
    return Restored(summary, kept, changed)


@contextmanager
def _alone_with(file: Path, keep: bool) -> Iterator[tuple[sqlite3.Connection, Path | None]]:
    """The live database, shut to everyone else, and the folder that now has a copy of it."""
    live = _shut(file) if file.exists() else None
    kept, is_moved = None, False
    try:
        if keep:
            prefix = f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-"
            kept = Path(mkdtemp(prefix=prefix, dir=file.parent))
            if (chosen := file.with_name(FILE_NAME)).exists():
                backups.flush(Path(shutil.copy(chosen, kept)))
            if not (live and _copied(live, kept / SQLITE_FILE)):
                # What SQLite cannot read is kept byte for byte, for whoever may mend it.
                is_moved = True
                for part in _parts(file):
                    part.replace(kept / part.name)
            backups.flush(kept)
        if is_moved or not live:
            if live:
                live.close()
            file.touch(mode=0o600)
            live = _shut(file)
        yield live, kept
    except (sqlite3.Error, OSError, ShiftlockError):
        # The original is as it was, and its copy may be what has filled the disk.
        if kept and not is_moved:
            shutil.rmtree(kept)
        raise
    finally:
        if live:
            live.close()


def _parts(file: Path) -> list[Path]:
    parts = (file.with_name(file.name + ending) for ending in ("", "-wal", "-shm"))
    return [part for part in parts if part.exists()]


def _shut(file: Path) -> sqlite3.Connection:
    """SQLite grants this lock only if no other process has the file open, even idly."""
    live = sqlite3.connect(file, timeout=WAIT_SECONDS, isolation_level=None)
    try:
        live.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            live.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ShiftlockError(
                f"{file} is in use. Stop whatever has it open, such as `shiftlock links serve`, "
                "then restore. Nothing was changed."
            ) from None
    return live


def _copied(live: sqlite3.Connection, copy: Path) -> bool:
    try:
        backups.snapshot(live, copy)
    except sqlite3.DatabaseError as error:
        copy.unlink()
        if _is_damage(error):
            return False
        raise
    return True


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """A full disk or a lock is an `OperationalError`."""
    return not isinstance(error, sqlite3.OperationalError)


def _read(settings: Settings, kept: Path) -> Replaced | None:
    """None if it is damaged, or from another release."""
    with suppress(ShiftlockError):
        old = Store(settings.model_copy(update={"home": kept}))
        try:
            with old.connect() as connection:
                feeds = set(state.starting_with(connection, grants.NAME, "feed "))
                return Replaced(_standing(old, connection), _last_ids(connection), feeds)
        finally:
            old.engine.dispose()
    return None


def _prepare(store: Store, made_at: datetime, old: Replaced | None) -> str:
    """Queues the news, and sees to it that nothing given out since the backup can mislead."""
    with store.locked(Lock.LANE) as connection:
        now = store.now(connection)
        before, after = old.standing if old else None, _standing(store, connection)
        notices = restoring.notices(store.house(connection), made_at, before, after)
        # Old buttons name questions by id, and the API's readers keep their place by notice id.
        last = _last_ids(connection)
        skipped = {
            table: max(old.last_ids[table] - id_, 0) if old else ID_GAP
            for table, id_ in last.items()
        }
        enqueue(connection, notices, now)
        for id_ in range(last[t.outbox] + len(notices), last[t.outbox], -1):
            moved = {"id": id_ + skipped[t.outbox]}
            connection.execute(update(t.outbox).where(t.outbox.c.id == id_).values(moved))
        if skipped[t.questions]:
            _use_up_question(connection, last[t.questions] + skipped[t.questions], now)
        # A link that has been spent or revoked since must not work again.
        for kind in ("link", "session", "feed"):
            for digest in state.starting_with(connection, grants.NAME, f"{kind} "):
                if kind != "feed" or (old and digest not in old.feeds):
                    state.put(connection, grants.NAME, f"{kind} {digest}", None)
    store.engine.dispose()
    return notices[-1].body


def _standing(store: Store, connection: Connection) -> restoring.Standing:
    paid = {row.id: row.state for row in connection.execute(select(*payments.c["id", "state"]))}
    board, c = store.board(connection), checkouts.c
    payable = select(c.page_id, c.person_id, c.shift_id).where(c.state.in_(("open", "closing")))
    pages = {
        page: (board.house.people[buyer].email, Wording(board.house).shift(board.shift(shift)))
        for page, buyer, shift in connection.execute(payable).all()
    }
    return restoring.Standing(restoring.coming_shifts(board), paid, pages)


def _last_ids(connection: Connection) -> dict[Table, int]:
    tables = t.questions, t.outbox
    return {table: connection.scalar(select(func.max(table.c.id))) or 0 for table in tables}


def _use_up_question(connection: Connection, id_: int, now: datetime) -> None:
    """A question for nobody that has already lapsed. The next one is numbered from it."""
    times = dict.fromkeys(("opened_at", "due_at", "expires_at", "closed_at"), now)
    empty = {"options": [], "refers": [], "terms": "", "urgent": False, "with_coordinator": False}
    lapsed = {"id": id_, "kind": "which", "reason": "restored", "state": "lapsed"}
    connection.execute(insert(t.questions).values({**times, **empty, **lapsed}))
