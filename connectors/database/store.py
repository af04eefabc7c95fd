"""An open, migrated database, and the two ways to its schedule: the lane, and a look."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, inspect, select, text

from config.settings import Settings
from connectors.database import tables as t
from connectors.database.engine import IDLE_SECONDS, Database, Lock
from connectors.database.records import StoredRecords
from connectors.database.writes import write
from domain.board import Board
from domain.errors import ShiftlockError
from domain.house import House, Rules, Target
from domain.schedule import Person
from domain.upkeep import attend_to_due

# The newest migration. It is named here so that everyday commands need not load Alembic.
SCHEMA = "0004"
PEOPLE = TypeAdapter(list[Person])
_HOUSE = select(t.house, select(func.max(t.people.c.id)).scalar_subquery().label("last_person"))
NOT_SET_UP = "Shiftlock is not set up in {}. Run `shiftlock init --timezone ZONE` first."


class Store(Database):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.settings = settings
        self._house: House | None = None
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
        if known is None or known.revision != row.revision:
            rules = Rules.model_validate(row.rules)
            known = self._house = _load_house(
                connection, row.revision, ZoneInfo(row.timezone), rules, row.target
            )
        elif row.last_person and row.last_person not in known.people:
            # A new buyer changes no reading, so it needs no new revision.
            buyers = _people(connection, after=max(known.people, default=0))
            known = self._house = replace(known, people={**known.people, **buyers})
        return known

    @contextmanager
    def lane(
        self, since: datetime | None = None, idle_seconds: int = IDLE_SECONDS
    ) -> Iterator[Board]:
        """The only way to change the schedule. One worker at a time, all or nothing."""
        with self.locked(Lock.LANE, idle_seconds) as connection:
            board = self.board(connection, since)
            attend_to_due(board)
            if board.house.target == "database":
                yield board
                write(connection, board)
            else:
                from connectors.database.mirror import mirrored

                with mirrored(connection, board):
                    yield board

    @contextmanager
    def look(self, since: datetime | None = None) -> Iterator[Board]:
        """A board whose changes go nowhere."""
        with self.connect() as connection:
            yield self.board(connection, since)

    def board(self, connection: Connection, since: datetime | None = None) -> Board:
        house = self.house(connection)
        return Board(StoredRecords(connection, house), house, self.now(connection), since)


def schema_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("shiftlock_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM shiftlock_version"))
    if version and version > SCHEMA:
        raise ShiftlockError("This database is from a newer release. Upgrade Shiftlock.")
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
