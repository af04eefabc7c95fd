"""People, shifts and seats. Every time is in UTC."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from domain.errors import ShiftlockError
from domain.price import Price
from domain.text import fold

YEARS = range(2000, 2200)
YEAR_RULE = f"The year must be from {YEARS[0]} to {YEARS[-1]}."
MAX_SEATS = 1_000
MAX_SHIFT_LENGTH = timedelta(hours=72)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    email: str
    name: str
    slack_id: str = ""
    roles: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    manager: bool = False
    active: bool = True
    # Other addresses that they write from. Nothing is sent to these.
    addresses: tuple[str, ...] = ()
    # Not on the staff: they may take only seats that have a price.
    buyer: bool = False

    @property
    def can_manage(self) -> bool:
        return self.manager and self.active

    def can_work(self, role: str) -> bool:
        """A shift without a role is for anyone."""
        return not role or fold(role) in map(fold, self.roles)


class Seat(NamedTuple):
    number: int
    holder: int | None = None
    held_for: int | None = None
    held_until: datetime | None = None
    cover_wanted: bool = False

    def hold(self, now: datetime) -> int | None:
        """Whom the seat is held for. A hold past its time counts for nothing."""
        return self.held_for if self.held_until and self.held_until > now else None

    def is_free(self, now: datetime) -> bool:
        return self.holder is None and self.hold(now) is None

    @property
    def on_offer(self) -> bool:
        return self.holder is None or self.cover_wanted


@dataclass(frozen=True, slots=True)
class Shift:
    id: str
    name: str
    role: str
    location: str
    start: datetime
    end: datetime
    seats: tuple[Seat, ...]
    # What the file said at the last import, to tell its changes from those made since.
    imported: str = ""
    # A shift that has been made free keeps a price of 0, as it may still have payments.
    price: Price | None = None

    @property
    def cost(self) -> Price | None:
        return self.price if self.price and self.price.amount else None

    def priced(self, price: Price | None) -> "Shift":
        return replace(self, price=price or (self.price and self.price._replace(amount=0)))

    @property
    def cancelled(self) -> bool:
        return not self.seats

    @property
    def holders(self) -> list[int]:
        return [seat.holder for seat in self.seats if seat.holder is not None]

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    @property
    def terms(self) -> tuple[str, str, str, datetime, datetime]:
        """What a person agrees to when they say yes."""
        return self.name, self.role, self.location, self.start, self.end

    def overlaps(self, start: datetime, end: datetime) -> bool:
        return self.start < end and start < self.end

    def seat_of(self, person: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.holder == person), None)

    def seat_for(self, person: int, now: datetime, relieves: int | None = None) -> Seat | None:
        """The seat that a person would get: one held for them, a free one, or one to cover."""

        def preference(seat: Seat) -> tuple[bool, bool, bool]:
            return seat.hold(now) is None, seat.holder != relieves, seat.holder is not None

        seats = (seat for seat in self.seats if seat.on_offer and seat.hold(now) in (None, person))
        return min(seats, key=preference, default=None)

    def with_seat(self, seat: Seat) -> "Shift":
        return replace(
            self, seats=tuple(seat if s.number == seat.number else s for s in self.seats)
        )

    def resized(self, count: int) -> "Shift":
        """With seats added, or free ones taken away. Taken seats always stay."""
        first_new = max((seat.number for seat in self.seats), default=0) + 1
        added = [Seat(first_new + n) for n in range(count - len(self.seats))]
        by_need = sorted(self.seats, key=lambda seat: (seat.holder is None, seat.held_for is None))
        kept = by_need[: max(count, len(self.holders))]
        return replace(self, seats=tuple(sorted(kept + added, key=lambda seat: seat.number)))


class TimeOff(NamedTuple):
    person: int
    start: datetime
    end: datetime


def check_year(*days: date | None) -> None:
    if any(day and day.year not in YEARS for day in days):
        raise ShiftlockError(YEAR_RULE)


def in_order(shift: Shift) -> tuple[datetime, str]:
    return shift.start, shift.id
