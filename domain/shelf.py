"""The shifts that have been read, indexed in the ways that a board looks them up."""

from collections import defaultdict
from datetime import date
from zoneinfo import ZoneInfo

from domain.schedule import Shift
from domain.text import fold


class Shelf:
    """Shifts go by their folded ids."""

    def __init__(self, zone: ZoneInfo) -> None:
        self._zone = zone
        self.shifts: dict[str, Shift] = {}
        # What has been looked for, whether or not anything was found.
        self.ids: set[str] = set()
        self.days: set[date] = set()
        self.on_day: dict[date, set[str]] = defaultdict(set)
        self.for_role: dict[tuple[date, str], set[str]] = defaultdict(set)
        self.vacant: dict[tuple[date, str], set[str]] = defaultdict(set)
        self.held_by: dict[int, set[str]] = defaultdict(set)

    def put(self, shift: Shift) -> None:
        key = fold(shift.id)
        for keys in self._indexes_of(self.shifts[key]) if key in self.shifts else ():
            keys.discard(key)
        self.shifts[key] = shift
        self.ids.add(key)
        for keys in self._indexes_of(shift):
            keys.add(key)

    def _indexes_of(self, shift: Shift) -> list[set[str]]:
        day, role = shift.start.astimezone(self._zone).date(), fold(shift.role)
        indexes = [self.held_by[holder] for holder in shift.holders]
        if not shift.cancelled:
            indexes += self.on_day[day], self.for_role[day, role]
        if any(seat.on_offer for seat in shift.seats):
            indexes.append(self.vacant[day, role])
        return indexes
