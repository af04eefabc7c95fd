"""The queries behind a board."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, and_, func, or_, select

from connectors.database import tables as t
from connectors.database.chunks import chunks
from connectors.database.till import StoredTill
from domain.board import Waitlists
from domain.deals import Question
from domain.house import House
from domain.journal import Attempt, Change
from domain.price import Price
from domain.schedule import Seat, Shift, TimeOff

QUESTION = TypeAdapter(Question)
_SHIFT = t.shifts.c[
    "id", "name", "role", "location", "starts_at", "ends_at", "imported", "price", "currency"
]
_SEAT = t.seats.c["number", "holder", "held_for", "held_until", "cover_wanted"]
_FIRST_OF_SEAT = len(_SHIFT)
_SHIFTS = select(*_SHIFT, *_SEAT).outerjoin_from(
    t.shifts, t.seats, t.seats.c.shift_id == t.shifts.c.id
)


class StoredRecords:
    def __init__(self, connection: Connection, house: House) -> None:
        self.connection, self._house = connection, house
        self.till = StoredTill(connection)

    def undecided(self, count: int) -> list[int]:
        waiting = select(t.inbox.c.id).where(t.inbox.c.outcome.is_(None))
        return list(self.connection.scalars(waiting.order_by(t.inbox.c.id).limit(count)))

    def shifts(self, folded_ids: Collection[str]) -> list[Shift]:
        return [
            shift
            for some in chunks(folded_ids)
            for shift in self.shifts_where(t.shifts.c.folded_id.in_(some))
        ]

    def shifts_on(self, days: Collection[date]) -> list[Shift]:
        shifts, at, start = [], self._house.at, t.shifts.c.starts_at
        for _, run in groupby(enumerate(sorted(days)), lambda pair: pair[1].toordinal() - pair[0]):
            first, *rest = (day for _, day in run)
            end = first + timedelta(days=len(rest) + 1)
            shifts += self.shifts_where(and_(start >= at(first), start < at(end)))
        return shifts

    def shifts_where(self, condition: ColumnElement[bool]) -> list[Shift]:
        by_shift = defaultdict(list)
        for row in self.connection.execute(_SHIFTS.where(condition)).all():
            by_shift[row[0]].append(row)
        return list(map(_shift_of, by_shift.values()))

    def held_by(self, people: Collection[int], since: datetime) -> Iterator[str]:
        for some in chunks(people):
            held = t.seats.c.holder.in_(some), t.seats.c.ends_at > since
            yield from self.connection.scalars(select(t.seats.c.shift_id).where(*held)).all()

    def time_off(self, people: Collection[int], since: datetime) -> Iterator[TimeOff]:
        query = select(*t.time_off.c["person_id", "starts_at", "ends_at"])
        for some in chunks(people):
            wanted = t.time_off.c.person_id.in_(some), t.time_off.c.ends_at > since
            yield from map(TimeOff._make, self.connection.execute(query.where(*wanted)).all())

    def waitlists(self, since: datetime) -> Waitlists:
        start = select(t.shifts.c.starts_at).where(t.shifts.c.id == t.waitlist.c.shift_id)
        query = select(t.waitlist).where(start.scalar_subquery() > since)
        lists: Waitlists = {}
        for shift, person, place in self.connection.execute(query.order_by(t.waitlist.c.shift_id)):
            lists.setdefault(shift, {})[person] = place
        return lists

    def questions_of(self, people: Collection[int], since: datetime) -> Iterator[Question]:
        q = t.questions.c
        unanswered = or_(q.closed_at.is_(None), and_(q.closed_at > since, q.state != "answered"))
        for some in chunks(people):
            theirs = or_(q.asked.in_(some), and_(q.asker.in_(some), q.kind != "review"))
            yield from self.questions_where(theirs, unanswered)

    def questions_due(self, now: datetime) -> list[Question]:
        due = self.questions_where(t.questions.c.closed_at.is_(None), t.questions.c.due_at <= now)
        return sorted(due, key=lambda question: (question.due_at, question.id))

    def question(self, id_: int) -> list[Question]:
        return self.questions_where(t.questions.c.id == id_) if 0 < id_ < 2**31 else []

    def questions_where(self, *conditions: ColumnElement[bool]) -> list[Question]:
        rows = self.connection.execute(select(t.questions).where(*conditions)).mappings()
        return [QUESTION.validate_python(dict(row)) for row in rows]

    def last_question_id(self) -> int:
        return self.connection.scalar(select(func.max(t.questions.c.id))) or 0

    def attempts_by(self, person: int, since: datetime) -> list[Attempt]:
        a = t.attempts.c
        query = (
            select(*a[Attempt._fields]).where(a.person_id == person, a.at > since).order_by(a.id)
        )
        return list(map(Attempt._make, self.connection.execute(query)))

    def changes_by(self, person: int, since: datetime) -> list[Change]:
        h = t.history.c
        return self.changes_where(or_(h.actor_id == person, h.person_id == person), h.at > since)

    def last_naming_a_shift(self, person: int, since: datetime) -> Iterator[str]:
        if self._house.target == "hubspot":
            from connectors.database.mirror import StoredLedger

            # What is held back is the newest of all.
            for parcel in StoredLedger(self.connection).parcels()[::-1]:
                yield from (n.body for n in parcel.notices[::-1] if n.person_id == person)
        o = t.outbox.c
        told = o.person_id == person, o.kind != "reminder", o.body.like("%[%"), o.created_at > since
        last = select(o.body).where(*told).order_by(o.id.desc()).limit(1)
        yield from self.connection.scalars(last).all()

    def changes_to(self, shifts: Collection[str]) -> list[Change]:
        in_some = (t.history.c.shift_id.in_(some) for some in chunks(shifts))
        return [change for condition in in_some for change in self.changes_where(condition)]

    def changes_where(self, *conditions: ColumnElement[bool]) -> list[Change]:
        query = select(*t.history.c[Change._fields]).where(*conditions).order_by(t.history.c.id)
        return list(map(Change._make, self.connection.execute(query)))


def _shift_of(rows: list[Row[*tuple[Any, ...]]]) -> Shift:
    """A row for each seat, or one with none. Positions are several times quicker than names."""
    id_, name, role, location, start, end, imported, amount, currency, *_ = rows[0]
    seats = [Seat._make(row[_FIRST_OF_SEAT:]) for row in rows if row[_FIRST_OF_SEAT] is not None]
    price = Price(amount, currency) if currency else None
    return Shift(id_, name, role, location, start, end, tuple(sorted(seats)), imported, price)
