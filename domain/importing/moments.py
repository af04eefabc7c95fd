"""Dates and times as spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from typing import Literal, NamedTuple

from domain.errors import ShiftlockError
from domain.importing.table import Row
from domain.reading.calendar import MONTHS
from domain.schedule import YEARS

DateOrder = Literal["dmy", "mdy"]

_CLOCK = re.compile(
    r"(?:^|(?<=[\sT,]))(?P<hour>\d\d?)(?:(?:[:.h]|(?<=^\d\d))(?P<minute>[0-5]\d)(?::00(?:\.0+)?)?)?"
    r"\s*(?:(?P<half>[ap])\.?(?:m\.?)?)?\s*(?P<offset>z|utc|[+-][01]\d:?[0-5]\d)?$",
    re.I,
)
_WEEKDAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|(?<=\d)(?:st|nd|rd|th)\b|t$")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)[/.-] ?(\d\d?)[/.-] ?(?:20)?\d\d(?!\d)")
RANGE = re.compile(r"\s*(?:-|–|—|\bto\b)\s*")


class Moment(NamedTuple):
    day: date | None
    clock: timedelta | None
    offset: timezone | None = None
    # "7:00" with no am or pm could be either.
    either_half: bool = False
    twelve_hour: bool = False


def date_order(
    rows: Iterable[Row],
    names: Iterable[str],
    told: DateOrder | None,
    advice: str = "Say which with --date-order dmy or mdy.",
) -> DateOrder:
    """One date such as 14/3/2031 settles it for the whole file."""
    first_seen: dict[str, ShiftlockError] = {}
    for row, name in ((row, name) for row in rows for name in names if name in row.columns):
        if match := _YEAR_LAST.search(row[name]):
            a, b = int(match[1]), int(match[2])
            kind = "dmy" if a > 12 else "mdy" if b > 12 else "either" if a != b else "same"
            if kind not in first_seen:
                said = {"dmy": "puts the day first", "mdy": "puts the month first"}
                problem = said.get(kind, "could be day/month or month/day")
                first_seen[kind] = row.error(name, f'"{match[0]}" {problem}.')
    if "dmy" in first_seen and "mdy" in first_seen:
        raise ShiftlockError(f"The dates are mixed.\n{first_seen['dmy']}\n{first_seen['mdy']}")
    for order in ("dmy", "mdy"):
        if order in first_seen:
            if told not in (None, order):
                raise ShiftlockError(f"{first_seen[order]} That goes against --date-order {told}.")
            return "dmy" if order == "dmy" else "mdy"
    if "either" in first_seen and not told:
        raise ShiftlockError(f"{first_seen['either']} {advice}")
    return told or "dmy"


@lru_cache(maxsize=65_536)
def read_moment(cell: str, order: DateOrder) -> Moment:
    """A date, a time of day, or both."""
    match = _CLOCK.search(cell)
    if not match or not (match["minute"] or match["half"]):
        return Moment(_date(cell, order), None)
    hour, half = int(match["hour"]), (match["half"] or "").lower()
    if hour > (12 if half else 24):
        raise ShiftlockError(f'"{cell}" is not a time of day.')
    either_half = not half and 0 < hour <= 12
    hour = hour % 12 + 12 * (half == "p") if half else hour
    offset = None
    if match["offset"]:
        written = "Z" if match["offset"].isalpha() else match["offset"]
        offset = timezone(datetime.strptime(written, "%z").utcoffset() or timedelta())
    clock = timedelta(hours=hour, minutes=int(match["minute"] or 0))
    return Moment(_date(cell[: match.start()], order), clock, offset, either_half, bool(half))


def _date(text: str, order: DateOrder) -> date | None:
    parts = re.findall(r"\d+|[^\W\d]+", _WEEKDAY.sub("", text.strip().lower()))
    if not parts:
        return None
    parts = [part for part in parts if part not in ("at", "of")]
    months = [part for part in parts if part[:3] in MONTHS]
    numbers = [part for part in parts if part not in months]
    try:
        if len(parts) != 3:
            raise ValueError
        if months:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            month = str(MONTHS.index(months[0][:3]) + 1)
        elif len(parts[0]) == 4:
            year, month, day = parts
        else:
            day, month, year = parts if order == "dmy" else (parts[1], parts[0], parts[2])
        found = date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
        if found.year not in YEARS:
            raise ValueError
    except (ValueError, OverflowError, IndexError):
        raise ShiftlockError(
            f'"{text.strip()}" is no date or time that I know. Write it like 2031-03-08 07:00.'
        ) from None
    return found
