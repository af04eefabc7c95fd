"""Reads the analysts' views, for the desk, the command line and the weekly flow alike."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import lru_cache
from heapq import nsmallest
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Date,
    Executable,
    Select,
    TableClause,
    case,
    column,
    func,
    select,
    table,
)

from connectors.database import tables as t
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.house import House
from domain.schedule import YEARS, check_year
from domain.text import fold

Record = dict[str, Any]
Query = Select[*tuple[Any, ...]]
ROWS_AT_ONCE = 2_000
_MOMENT = t.shifts.c.starts_at.type
_TYPES = {"day": Date(), "at": _MOMENT, "starts_at": _MOMENT, "received_at": _MOMENT}
_SHIFT = "shift name role location starts_at day weekday time hour"


def _view(name: str, columns: str) -> TableClause:
    return table(f"report_{name}", *(column(each, _TYPES.get(each)) for each in columns.split()))


ATTEMPTS = _view(
    "attempts", f"attempt at {_SHIFT} person_id person action source outcome reason claim got_later"
)
CONTESTED = _view("contested", f"{_SHIFT} seats wanted won lost missed")
MISSED_OUT = _view("missed_out", f"{_SHIFT} person_id person person_name")
FILL_RATE = _view("fill_rate", f"{_SHIFT} seats filled empty fill_rate")
TIME_TO_ANSWER = _view(
    "time_to_answer", "message received_at source outcome seconds needed_human role location"
)
VIEWS = ATTEMPTS, CONTESTED, MISSED_OUT, FILL_RATE, TIME_TO_ANSWER


class Filter(NamedTuple):
    """Local days, both included: of a shift's start, or of a message's arrival."""

    first: date | None = None
    last: date | None = None
    role: str | None = None
    location: str | None = None

    def on(self, view: TableClause, house: House) -> list[ColumnElement[bool]]:
        check_year(self.first, self.last)
        first, last = (
            self.first or date(YEARS[0] - 1, 1, 1),
            self.last or date(YEARS.stop + 1, 1, 1),
        )
        if last < first:
            raise ShiftlockError(f"The last day, {last}, is before the first, {first}.")
        if "day" in view.c:
            conditions: list[ColumnElement[bool]] = [view.c.day.between(first, last)]
        else:
            arrival = view.c.received_at
            conditions = [arrival >= house.at(first), arrival < house.at(last + timedelta(days=1))]
        for name, word in {"role": self.role, "location": self.location}.items():
            if word:
                spellings = [term for term in house.terms if fold(term) == fold(word.strip())]
                if not spellings:
                    raise ShiftlockError(f"No shift has the {name} {word!r}.")
                conditions.append(view.c[name].in_(spellings))
        return conditions


def local(moment: datetime, house: House) -> str:
    return moment.astimezone(house.zone).isoformat(timespec="seconds")


def _shifts(view: TableClause, *columns: str) -> Query:
    start = view.c.starts_at.label("start")
    return select(view.c.shift, start, *view.c["name", "role", "location", *columns])


def _attempts(wanted: Filter, house: House) -> Query:
    facts = "at", "person", "action", "source", "outcome", "reason", "claim", "got_later"
    query = _shifts(ATTEMPTS, *facts).where(*wanted.on(ATTEMPTS, house))
    return query.order_by(*ATTEMPTS.c["day", "time", "shift", "attempt"])


def _contested(wanted: Filter, house: House) -> Query:
    query = _shifts(CONTESTED, "seats", "wanted", "won", "lost", "missed")
    most_lost = CONTESTED.c.lost.desc(), *CONTESTED.c["day", "time", "shift"]
    return query.where(*wanted.on(CONTESTED, house)).order_by(*most_lost)


def _missed_out(wanted: Filter, house: House) -> Query:
    v, missed = MISSED_OUT.c, func.count().label("missed")
    # Each name is looked up once, after the counting. A join is slower on both databases.
    who = (
        select(fact).where(t.people.c.id == v.person_id).scalar_subquery().label(label)
        for fact, label in ((t.people.c.email, "person"), (t.people.c.name, "person_name"))
    )
    query = select(*who, missed, func.max(v.day).label("last_missed"))
    query = query.where(*wanted.on(MISSED_OUT, house)).group_by(v.person_id)
    return query.order_by(missed.desc(), v.person_id)


def _fill_rate(wanted: Filter, house: House) -> Query:
    query = _shifts(FILL_RATE, "seats", "filled", "empty", "fill_rate")
    return query.where(*wanted.on(FILL_RATE, house)).order_by(*FILL_RATE.c["day", "time", "shift"])


def _time_to_answer(wanted: Filter, house: House) -> Query:
    v = TIME_TO_ANSWER.c
    share = func.cume_dist().over(partition_by=v.source, order_by=v.seconds).label("share")
    ranked = select(v.source, v.seconds, v.needed_human, share)
    r = ranked.where(*wanted.on(TIME_TO_ANSWER, house)).subquery().c
    query = select(
        r.source,
        func.count().label("requests"),
        func.sum(1 - r.needed_human).label("without_human"),
        func.min(case((r.share >= 0.5, r.seconds))).label("median_seconds"),
        func.min(case((r.share >= 0.95, r.seconds))).label("p95_seconds"),
        func.max(r.seconds).label("longest_seconds"),
    )
    return query.group_by(r.source).order_by(r.source)


REPORTS: dict[str, Callable[[Filter, House], Query]] = {
    "attempts": _attempts,
    "contested": _contested,
    "missed-out": _missed_out,
    "fill-rate": _fill_rate,
    "time-to-answer": _time_to_answer,
}


def columns_of(store: Store, report: str) -> list[str]:
    return list(REPORTS[report](Filter(), store.house()).selected_columns.keys())


def rows(store: Store, report: str, wanted: Filter) -> Iterator[Record]:
    """A bad filter is refused at once. The rows are fetched as they are used."""
    house = store.house()
    query = REPORTS[report](wanted, house).execution_options(yield_per=ROWS_AT_ONCE)

    def fetched() -> Iterator[Record]:
        with _snapshot(store) as connection:
            yield from _records(connection, query, house)

    return fetched()


@contextmanager
def _snapshot(store: Store) -> Iterator[Connection]:
    """A transaction, so that figures agree with each other and PostgreSQL can keep a cursor."""
    with store.connect() as connection:
        if store.file:
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
            # Compiling these queries takes longer than running them.
            connection.exec_driver_sql("SET LOCAL jit = off")
        try:
            yield connection
        finally:
            connection.rollback()


def _records(connection: Connection, query: Executable, house: House) -> Iterator[Record]:
    @lru_cache(maxsize=1_024)
    def shown(value: date) -> str:
        return local(value, house) if isinstance(value, datetime) else value.isoformat()

    with connection.execute(query) as result:
        names = list(result.keys())
        dates = [name for name in names if name in ("at", "start", "last_missed")]
        for row in chain.from_iterable(result.partitions(ROWS_AT_ONCE)):
            record = dict(zip(names, row, strict=True))
            for name in dates:
                record[name] = shown(record[name])
            yield record


class Demand(NamedTuple):
    # Lost claims by weekday, from 1 for Monday, and local hour.
    heat: dict[tuple[int, int], int]
    contested: list[Record]
    unfilled: list[Record]
    missed_out: list[Record]
    # Weekly slots, by how many people one more seat each week would have served.
    more_seats: list[Record]
    contested_shifts: int
    lost: int
    missed: int
    unfilled_shifts: int
    requests: int
    without_human: int


def demand(store: Store, wanted: Filter, top: int = 10) -> Demand:
    """The totals, and the `top` rows of each list."""
    house, c, f = store.house(), CONTESTED.c, FILL_RATE.c
    slot = "name", "role", "location", "weekday", "time"
    fought_over = select(*c[*slot, "shift", "day", "hour", "seats", "lost", "missed"])
    answered = select(func.count(), func.coalesce(func.sum(TIME_TO_ANSWER.c.needed_human), 0))
    with _snapshot(store) as connection:

        def first_of(query: Query) -> list[Record]:
            return list(_records(connection, query.limit(top), house))

        shifts = connection.execute(fought_over.where(*wanted.on(CONTESTED, house))).all()
        most = nsmallest(top, shifts, key=lambda s: (-s.lost, s.day, s.time, s.shift))
        contested = first_of(_contested(wanted, house).where(c.shift.in_([s.shift for s in most])))
        short = _shifts(FILL_RATE, "seats", "filled", "empty").where(
            *wanted.on(FILL_RATE, house), f.starts_at <= store.now(connection), f.empty > 0
        )
        emptiest = f.empty.desc(), f.starts_at.desc(), f.shift
        unfilled = first_of(short.add_columns(func.count().over().label("of")).order_by(*emptiest))
        missed_out = first_of(_missed_out(wanted, house))
        requests, with_human = connection.execute(
            answered.where(*wanted.on(TIME_TO_ANSWER, house))
        ).one()

    heat, served, missed = Counter[tuple[int, int]](), Counter[Any](), Counter[Any]()
    for shift in shifts:
        heat[shift.weekday, shift.hour] += shift.lost
        if shift.missed and shift.seats:
            served[shift[: len(slot)]] += 1
            missed[shift[: len(slot)]] += shift.missed
    best = nsmallest(top, served, key=lambda each: (-served[each], -missed[each], each))
    return Demand(
        heat=dict(heat),
        contested=contested,
        unfilled=unfilled,
        missed_out=missed_out,
        more_seats=[
            dict(zip(slot, each, strict=True), served=served[each], missed=missed[each])
            for each in best
        ],
        contested_shifts=len(shifts),
        lost=heat.total(),
        missed=sum(shift.missed for shift in shifts),
        unfilled_shifts=max((shift.pop("of") for shift in unfilled), default=0),
        requests=requests,
        without_human=requests - with_human,
    )
