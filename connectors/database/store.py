"""An open, migrated database, and the two ways to its schedule: the lane, and a look."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, inspect, literal_column, select, text

from config.settings import Settings
from connectors.database import tables as t
from connectors.database.engine import IDLE_SECONDS, Database, DatabaseUnavailable, Lock
from connectors.database.records import StoredRecords
from connectors.database.writes import write
from domain.board import Board
from domain.errors import ShiftlockError
from domain.house import House, Rules, Target
from domain.schedule import Person
from domain.shelf import Shelf
from domain.upkeep import attend_to_due

# The newest migration. It is named here so that everyday commands need not load Alembic.
SCHEMA = "0005"
PEOPLE = TypeAdapter(list[Person])
_HOUSE = select(
    t.house,
    select(func.max(t.people.c.id)).scalar_subquery().label("last_person"),
    literal_column("(SELECT version_num FROM shiftlock_version)").label("schema"),
)
TOO_NEW = "This database is from a newer release. Upgrade Shiftlock."
# Raw SQL does not count editions, so in a rush it may go unseen for this long.
KEPT_SECONDS = 5
NOT_SET_UP = "Shiftlock is not set up in {}. Run `shiftlock init --timezone ZONE` first."


class _Kept(NamedTuple):
    shelf: Shelf
    edition: int
    until: float


class Store(Database):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.settings = settings
        self._house: House | None = None
        self._kept: _Kept | None = None
        if self.file and not self.file.exists():
            raise ShiftlockError(NOT_SET_UP.format(self.name))
        with self.connect() as connection:
            version = schema_version(connection)
        if not version:
            raise ShiftlockError(NOT_SET_UP.format(self.name))
        if version != SCHEMA:
            raise ShiftlockError(f"{self.name} is from an older release. Run `shiftlock init`.")

    def house(self, connection: Connection | None = None) -> House:
        if connection is None:
            with self.connect() as connection:
                return self.house(connection)
        row, known = connection.execute(_HOUSE).one(), self._house
        if row.schema > SCHEMA:
            # It has been migrated since this worker started.
            raise DatabaseUnavailable(TOO_NEW)
        if known is None or known.revision != row.revision:
            rules = Rules.model_validate(row.rules)
            known = self._house = _load_house(
                connection, row.revision, ZoneInfo(row.timezone), rules, row.target
            )
        elif row.last_person and row.last_person not in known.people:
            # A new buyer changes no reading, so it needs no new revision.
            buyers = _people(connection, after=known.next_person_id - 1)
            known = self._house = replace(known, people={**known.people, **buyers})
        return known

    @contextmanager
    def lane(
        self, since: datetime | None = None, idle_seconds: int = IDLE_SECONDS, rush: bool = False
    ) -> Iterator[Board]:
        """Where the schedule is changed: one worker at a time, all or nothing.

        In a `rush`, the shifts are kept for the next batch, unless another writes in between.
        """
        with self.locked(Lock.LANE, idle_seconds) as connection:
            kept = self._take_kept(connection) if rush else None
            board = self.board(connection, since, kept.shelf if kept else None)
            attend_to_due(board)
            if board.house.target == "database":
                yield board
                write(connection, board)
            else:
                from connectors.database.mirror import mirrored

                with mirrored(connection, board):
                    yield board
        if kept:
            self._kept = kept._replace(edition=kept.edition + bool(board.originals))

    def _take_kept(self, connection: Connection) -> _Kept:
        """It is put back only after a commit, so it never holds a change that was rolled back."""
        kept, self._kept = self._kept, None
        edition, now = connection.execute(select(t.house.c.edition)).scalar_one(), time.monotonic()
        if kept and kept.edition == edition and now < kept.until:
            return kept
        return _Kept(Shelf(self.house(connection).zone), edition, now + KEPT_SECONDS)

    @property
    def is_in_a_rush(self) -> bool:
        return bool((kept := self._kept) and time.monotonic() < kept.until)

    @contextmanager
    def look(self, since: datetime | None = None) -> Iterator[Board]:
        """A board whose changes go nowhere."""
        with self.connect() as connection:
            yield self.board(connection, since)

    def board(
        self, connection: Connection, since: datetime | None = None, shelf: Shelf | None = None
    ) -> Board:
        house = self.house(connection)
        return Board(StoredRecords(connection, house), house, self.now(connection), since, shelf)


def schema_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("shiftlock_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM shiftlock_version"))
    if version and version > SCHEMA:
        raise ShiftlockError(TOO_NEW)
    return version


def _people(connection: Connection, after: int = 0) -> dict[int, Person]:
    rows = connection.execute(select(t.people).where(t.people.c.id > after).order_by(t.people.c.id))
    return {person.id: person for person in PEOPLE.validate_python(map(dict, rows.mappings()))}


def _load_house(
    connection: Connection, revision: int, zone: ZoneInfo, rules: Rules, target: Target
) -> House:
    words = connection.execute(select(*t.shifts.c["name", "role", "location"]).distinct())
    first, last = (
        connection.scalar(select(edge(t.shifts.c.starts_at))) for edge in (func.min, func.max)
    )
    return House(
        revision,
        zone,
        rules,
        _people(connection),
        frozenset(word for row in words for word in row if word),
        first.astimezone(zone).date() if first else date.max,
        last.astimezone(zone).date() if last else date.min,
        target,
    )
