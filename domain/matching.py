"""Which shifts fit what a message says."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from domain.reading.vocabulary import stems
from domain.requests import Wanted
from domain.schedule import Shift, in_order
from domain.text import fold

DAY = 24 * 60
# For each time of day: the hours in which a shift starts, or that hold half of it.
PARTS: dict[str, tuple[tuple[int, int], tuple[tuple[int, int], ...]]] = {
    "morning": ((4, 12), ()),
    "am": ((4, 12), ()),
    "pm": ((12, 24), ()),
    "afternoon": ((12, 17), ((12, 17),)),
    "evening": ((15, 21), ((17, 22),)),
    "night": ((16, 24), ((0, 6), (18, 30))),
    "tonight": ((16, 24), ((0, 6), (18, 30))),
    "overnight": ((0, 0), ((0, 6), (22, 30))),
}


def narrow(shifts: Iterable[Shift], wanted: Wanted, zone: ZoneInfo) -> list[Shift]:
    pool = kept = list(shifts)
    if wanted.ids:
        kept = [s for s in kept if {fold(s.id)} == set(wanted.ids)]
    if wanted.holders:
        kept = [s for s in kept if not set(wanted.holders).isdisjoint(s.holders)]
    for times in wanted.times:
        kept = [
            shift
            for shift in kept
            for start, end in [_minutes(shift.start, shift.end, zone)]
            if start in times.starts and (not times.ends or end % DAY in times.ends)
        ]
    for word in wanted.terms + wanted.parts:
        stemmed = stems(word)
        # "Close" is the shift of that name, even where there is an "Early close" as well.
        if word != "tonight" and any(stemmed == stems(shift.name) for shift in pool):
            kept = [s for s in kept if stemmed in (stems(s.name), stems(s.role), stems(s.location))]
        else:
            kept = [s for s in kept if _says(s, word) or _falls_in(s, word, zone)]
    return sorted(kept, key=in_order)


def _says(shift: Shift, word: str) -> bool:
    return word != "tonight" and _contains(word, shift.name, shift.role, shift.location)


@lru_cache(maxsize=65_536)
def _contains(word: str, *fields: str) -> bool:
    return any(f" {stems(word)} " in f" {stems(field)} " for field in fields)


def _falls_in(shift: Shift, part: str, zone: ZoneInfo) -> bool:
    if part not in PARTS:
        return False
    (first, last), windows = PARTS[part]
    start, end = _minutes(shift.start, shift.end, zone)
    within = sum(max(0, min(end, to * 60) - max(start, since * 60)) for since, to in windows)
    return first * 60 <= start < last * 60 or 2 * within >= end - start


@lru_cache(maxsize=65_536)
def _minutes(start: datetime, end: datetime, zone: ZoneInfo) -> tuple[int, int]:
    """By the wall clock, counted from the midnight before the start."""
    opens, closes = start.astimezone(zone), end.astimezone(zone)
    days = (closes.date() - opens.date()).days
    return opens.hour * 60 + opens.minute, days * DAY + closes.hour * 60 + closes.minute
