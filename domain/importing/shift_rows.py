"""Reads the rows of a schedule: our own layout, and those of Deputy, When I Work and Teams."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.editing import check_shape, empty_seats, on_the_clock
from domain.errors import ShiftlockError
from domain.house import House
from domain.importing.moments import RANGE, DateOrder, Moment, date_order, read_moment
from domain.importing.people import email_address
from domain.importing.table import Layout, Report, Row, listed, yes_or_no
from domain.price import read_price
from domain.reading.vocabulary import plain_words, vocabulary_of
from domain.schedule import Shift
from domain.text import fold

LAYOUT = Layout(
    "a start and an end",
    lambda has: has >= {"start", "end"} or has >= {"date", "hours"} or has >= {"date", "end_date"},
    id="id, shift id",
    name="name, shift name, shift, custom label, title",
    role="role, position, area, group, job",
    location="location, site, place, schedule",
    date="start date, shift start date, date, shift date, day",
    start="start, start time, shift start time, shift start, starts, from, begin",
    end_date="end date, shift end date",
    end="end, end time, shift end time, shift end, ends, to, finish, until",
    hours="time, times, shift time, shift times, hours",
    seats="seats, qty, slots, open slots, spots, headcount",
    open_seats="openshift count",
    assigned="assigned, assigned to, email, work email, email address, employee email, assignee",
    member="member, employee, employee name, staff",
    first_name="first name",
    last_name="last name",
    status="status, published, shared",
    open="open",
    price="price",
    currency="currency",
)
MAX_SEATS_IN_ALL = 1_000_000
Times = tuple[datetime, datetime]
_TIME_FIELDS = "date", "start", "end_date", "end", "hours"
_DRAFT = re.compile(r"no|false|0|draft|unpublished|not published|(?:\d\. ?)?not shared")
_LIVE = re.compile(r"|yes|true|1|published|open|assigned|confirmed|scheduled|(?:\d\. ?)?shared")


@dataclass(slots=True)
class Listed:
    """A shift as a file has it. Its seats are all empty here."""

    row: Row
    shift: Shift
    # None where the file says nothing of who works.
    people: list[int] | None
    cover: list[int]


def folded_terms(shift: Shift) -> tuple[str, ...]:
    return tuple(fold(str(term)) for term in shift.terms)


def read_shifts(
    rows: Iterable[Row], every: Sequence[Row], house: House, order: DateOrder | None, report: Report
) -> list[Listed]:
    settled = date_order(every, ("date", "start", "end_date", "end"), order)
    _take_names_as_people(every, house)
    times = _remembering_times(house.zone, settled)
    found: dict[object, Listed] = {}
    for row in rows:
        with report.collecting():
            if not row.read("status", _is_live):
                report.counts["draft rows skipped"] += 1
            elif entry := _listed(row, house, times):
                key = fold(entry.shift.id) or folded_terms(entry.shift)
                found[key] = _joined(found[key], entry) if key in found else entry
            else:
                report.counts["empty rows that are not open skipped"] += 1
    if sum(len(entry.shift.seats) for entry in found.values()) > MAX_SEATS_IN_ALL:
        report.errors.append(f"The file is over the limit of {MAX_SEATS_IN_ALL:,} seats.")
    report.stop_on_errors()
    return list(found.values())


def _take_names_as_people(rows: Sequence[Row], house: House) -> None:
    """Under "Name", a rota often means who works."""
    staff = {fold(person.name) for person in house.people.values()}
    names = {fold(row["name"]) for row in rows} - {""}
    for row in rows if names and names <= staff else ():
        if "name" in row.columns:
            row.columns.setdefault("member", row.columns.pop("name"))


def _is_live(cell: str) -> bool:
    if not ((live := _LIVE.fullmatch(fold(cell))) or _DRAFT.fullmatch(fold(cell))):
        raise ShiftlockError(f'"{cell}" is neither published nor a draft.')
    return bool(live)


def _remembering_times(zone: ZoneInfo, order: DateOrder) -> Callable[[Row], Times]:
    """Many shifts start and end alike, and times are the slowest part of a row to read."""
    known: dict[tuple[str | None, ...], Times] = {}

    def times(row: Row) -> Times:
        cells = tuple([row[name] if name in row.columns else None for name in _TIME_FIELDS])
        return known.get(cells) or known.setdefault(cells, times_of(row, zone, order))

    return times


def _listed(row: Row, house: House, times: Callable[[Row], Times]) -> Listed | None:
    people = _people(row, house)
    is_open = row.read("open", yes_or_no)
    if row["open"] and not is_open and not people:
        return None
    start, end = times(row)
    seats = row.read("seats", _count)
    if seats is None:
        seats = len(people or ()) or row.read("open_seats", _count) or 1
    row.read("end", lambda _: check_shape(start, end, 1))
    row.read("seats", lambda _: check_shape(start, end, seats))
    if len(people or ()) > seats:
        raise row.error("assigned", f"more people than the shift's seats ({seats}).")
    id_ = re.sub(r"^(\d+)\.0$", r"\1", row["id"])
    name = row["name"] or row["role"] or "Shift"
    shift = Shift(id_, name, row["role"], row["location"], start, end, empty_seats(seats))
    shift = shift.priced(row.read("price", lambda cell: read_price(cell, row["currency"])))
    return Listed(row, shift, people, list(people or ()) if is_open else [])


def _joined(first: Listed, second: Listed) -> Listed:
    """Most products give each seat a row of its own."""
    row, place = second.row, first.row.place.lower()
    if second.shift.id and (row["seats"] or first.shift.terms != second.shift.terms):
        raise row.error("id", f"{second.shift.id} is also in {place}.")
    if first.shift.price != second.shift.price:
        raise row.error("price", f"the same shift has another price in {place}.")
    if set(first.people or ()) & set(second.people or ()):
        raise row.error("assigned", f"the same person has the same shift in {place}.")
    seats = len(first.shift.seats) + len(second.shift.seats)
    row.read("seats", lambda _: check_shape(first.shift.start, first.shift.end, seats))
    people = None if first.people is None else first.people + (second.people or [])
    shift = replace(first.shift, seats=empty_seats(seats))
    return Listed(first.row, shift, people, first.cover + second.cover)


def _count(cell: str) -> int | None:
    if cell and not re.fullmatch(r"[0-9]{1,6}(?:[.,]00?)?", cell):
        raise ShiftlockError(f'"{cell}" is not a whole number.')
    return int(re.split("[.,]", cell)[0]) if cell else None


def _people(row: Row, house: House) -> list[int] | None:
    if row.columns.keys().isdisjoint({"assigned", "member", "first_name"}):
        return None
    if row["assigned"]:
        return row.read("assigned", lambda cell: [*{_who(n, house): 0 for n in listed(cell)}])
    column = "member" if row["member"] else "first_name"
    name = row["member"] or f"{row['first_name']} {row['last_name']}".strip()
    # Deputy goes by the email alone: without one, the names mean nothing.
    if fold(name).replace(" ", "") in ("", "openshift", "open", "unassigned") or row["open"]:
        return []
    return [row.read(column, lambda _: _who(name, house))]


def _who(name: str, house: House) -> int:
    if "@" in name:
        person = house.by_email.get(email_address(name))
        people = [person] if person else []
    else:
        people = vocabulary_of(house).names.get(" ".join(plain_words(name)), [])
    if not people:
        raise ShiftlockError(f'"{name}" is not among the people. Import the people first.')
    if len(people) > 1:
        raise ShiftlockError(f'"{name}" fits several people. Write the email address.')
    return people[0].id


def times_of(row: Row, zone: ZoneInfo, order: DateOrder) -> Times:
    def read(name: str, text: str | None = None) -> Moment:
        return row.read(name, lambda cell: read_moment(cell if text is None else text, order))

    columns = ("start", "end") if "start" in row.columns else ("hours", "hours")
    if "start" in row.columns:
        opens, closes = read("start"), read("end")
    elif "end_date" in row.columns and "hours" not in row.columns:
        columns, opens, closes = ("date", "end_date"), read("date"), read("end_date")
    elif len(halves := RANGE.split(row["hours"])) == 2:
        opens, closes = (read("hours", half) for half in halves)
    else:
        raise row.error("hours", f'"{row["hours"]}" is not a range such as 22:00-06:00.')

    day = opens.day or read("date").day
    if day is None:
        raise row.error("date" if "date" in row.columns else columns[0], "no date.")
    for column, moment in zip(columns, (opens, closes), strict=True):
        if moment.clock is None:
            raise row.error(column, "no time of day.")
    end_day = closes.day or read("end_date").day
    if end_day is None:
        overnight = (closes.clock or timedelta()) <= (opens.clock or timedelta())
        # "9:00 to 5:00" is eight hours or twenty; "5:00 to 11:00 pm" is six or eighteen.
        length = (closes.clock or timedelta()) - (opens.clock or timedelta())
        long = length % timedelta(days=1) > timedelta(hours=12) or not length
        mixed = opens.twelve_hour != closes.twelve_hour and (
            opens.either_half or closes.either_half
        )
        if (overnight and opens.either_half and closes.either_half) or (long and mixed):
            raise row.error(columns[1], "is that am or pm? Say which, or add an end date.")
        end_day = day + timedelta(days=overnight)

    def instant(column: str, on: date, moment: Moment) -> datetime:
        local = datetime.combine(on, time(), moment.offset) + (moment.clock or timedelta())
        return row.read(column, lambda _: on_the_clock(local, zone))

    return instant(columns[0], day, opens), instant(columns[1], end_day, closes)
