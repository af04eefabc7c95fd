"""Connections, locks and the clock: all that differs between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any

from sqlalchemy import URL, Connection, Table, create_engine, event, exc, make_url, text
from sqlalchemy.dialects import postgresql, sqlite

from config.settings import Settings
from domain.errors import ShiftlockError

SQLITE_FILE = "shiftlock.db"
LOCK_WAIT_SECONDS = 120
# A worker that stalls inside a transaction is thrown out after this long.
IDLE_SECONDS = 15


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
            arguments: dict[str, Any] = {"connect_timeout": 5, "tcp_user_timeout": 30_000}
        else:
            url, self.name = URL.create("sqlite", database=str(self.file)), str(self.file)
            arguments = {"timeout": LOCK_WAIT_SECONDS}
        # Reads need no transaction, and `locked` begins its own.
        self.engine = create_engine(
            url, connect_args=arguments, hide_parameters=True, isolation_level="AUTOCOMMIT"
        )
        if self.file:
            event.listen(self.engine, "connect", _prepare_sqlite)

    @contextmanager
    def connect(self) -> Iterator[Connection]:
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
            cause = str(error.orig).partition("\n")[0]
            raise DatabaseUnavailable(f"Cannot use {self.name}: {cause}") from None

    @contextmanager
    def locked(self, lock: Lock, idle_seconds: int = IDLE_SECONDS) -> Iterator[Connection]:
        """A transaction that has the lock from its first statement to its commit."""
        with self.connect() as connection:
            try:
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.exec_driver_sql(
                        "BEGIN ISOLATION LEVEL READ COMMITTED;"
                        f" SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s';"
                        f" SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';"
                        f" SELECT pg_advisory_xact_lock({lock.value})"
                    )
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
