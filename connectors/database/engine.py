"""Connections, locks and the clock: all that differs between SQLite and PostgreSQL."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from enum import IntEnum
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, create_engine, event, exc, make_url, text
from sqlalchemy.dialects import postgresql, sqlite

from config.settings import Settings
from domain.errors import ShiftlockError

SQLITE_FILE = "shiftlock.db"
LOCK_WAIT_SECONDS = 120
# A worker that stalls inside a transaction is thrown out after this long.
IDLE_SECONDS = 15
# How often a worker that waits for a lock looks for a holder who has stalled.
LOCK_TRY_SECONDS = 5
LOCK_NOT_AVAILABLE = "55P03"
# A link that has gone silent is given up after 30 seconds, also while we only wait for an answer.
_LINK = {
    "connect_timeout": 5,
    "tcp_user_timeout": 30_000,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
}
# In the middle of a bulk write or a long answer a session counts as active, and no timeout ends it.
_EVICT_STALLED = text("""
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid::bigint = :lock
        AND datname = current_database() AND usename = current_user
        AND state = 'active' AND wait_event_type = 'Client'
        AND state_change < clock_timestamp() - make_interval(secs => :seconds)
""")

# It warns of the errors that follow the one that it raises, and those may quote data.
logging.getLogger("psycopg").setLevel(logging.ERROR)


class Lock(IntEnum):
    LANE = 0x5F1F7001
    INBOX = 0x5F1F7002
    OUTBOX = 0x5F1F7003


class DatabaseUnavailable(ShiftlockError):
    """Nothing was lost: what was not committed can be done again."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.file = None if settings.database_url else settings.home / SQLITE_FILE
        if settings.database_url:
            url = _postgres_url(settings.database_url.get_secret_value())
            self.name = f"PostgreSQL database {url.database} on {url.host or 'this machine'}"
            arguments: dict[str, Any] = _LINK
        else:
            url, self.name = URL.create("sqlite", database=str(self.file)), str(self.file)
            arguments = {"timeout": LOCK_WAIT_SECONDS}
        # Reads need no transaction, and `locked` begins its own.
        self.engine = create_engine(
            url, connect_args=arguments, hide_parameters=True, isolation_level="AUTOCOMMIT"
        )
        if self.file:
            event.listen(self.engine, "connect", _prepare_sqlite)
        self._inode = _inode_of(self.file)

    @property
    def is_replaced(self) -> bool:
        """Whether another SQLite file stands in the place of the one that was opened."""
        return _inode_of(self.file) not in (None, self._inode)

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        # SQLite would go on writing to the old file, where nobody else sees its bookings.
        if self._inode and _inode_of(self.file) != self._inode:
            raise DatabaseUnavailable(f"Cannot use {self.name}: it was removed or replaced.")
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.DBAPIError as error:
            trouble = (exc.OperationalError, exc.InterfaceError)
            if not (
                isinstance(error, trouble)
                or error.connection_invalidated
                or type(error) is exc.DatabaseError
            ):
                raise
            raise DatabaseUnavailable(f"Cannot use {self.name}: {_cause(error)}") from None
        except exc.TimeoutError:
            raise DatabaseUnavailable(f"Cannot use {self.name}: no connection came free.") from None

    @contextmanager
    def locked(self, lock: Lock, idle_seconds: int = IDLE_SECONDS) -> Iterator[Connection]:
        """A transaction that has the lock from its first statement to its commit."""
        with self.connect() as connection:
            try:
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    _begin_with_lock(connection, lock, idle_seconds)
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                # Closing the connection is the one rollback that works in every state.
                connection.invalidate()
                raise

    def now(self, connection: Connection) -> datetime:
        """Workers on many machines go by the database's clock."""
        if self.file:
            return datetime.now(UTC)
        moment: datetime = connection.execute(text("SELECT clock_timestamp()")).scalar_one()
        return moment.astimezone(UTC)


def _inode_of(file: Path | None) -> int | None:
    with suppress(OSError):
        return file.stat().st_ino if file else None
    return None


def _begin_with_lock(connection: Connection, lock: Lock, idle_seconds: int) -> None:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql(
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                f" SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s';"
                f" SET LOCAL lock_timeout = '{LOCK_TRY_SECONDS}s';"
                f" SELECT pg_advisory_xact_lock({lock.value});"
                f" SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"
            )
            return
        except exc.OperationalError as error:
            is_held = getattr(error.orig, "sqlstate", None) == LOCK_NOT_AVAILABLE
            if not is_held or time.monotonic() > deadline:
                raise
        connection.exec_driver_sql("ROLLBACK")
        connection.execute(_EVICT_STALLED, {"lock": lock.value, "seconds": IDLE_SECONDS})


def _cause(error: exc.DBAPIError) -> str:
    """Later lines may quote data."""
    cause = str(error.orig).partition("\n")[0].rstrip(".")
    if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_IOERR"):
        return f"{cause}. Is the disk full?"
    if error.statement == "COMMIT" and error.connection_invalidated:
        return f"{cause}. The last change may have been saved."
    return f"{cause}."


def upsert_into(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _postgres_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = None
    if not url or url.get_backend_name() not in ("postgresql", "postgres"):
        raise ShiftlockError(
            "SHIFTLOCK_DATABASE_URL must look like postgresql://user:password@host/database. "
            "Leave it unset to use SQLite."
        )
    return url.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
