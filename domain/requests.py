"""A message once its sender, days and names are known. Who holds what is left to the lane."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from domain.deals import Verb
from domain.messages import Message
from domain.reading.meaning import Intent
from domain.schedule import Person


class Times(NamedTuple):
    """The minutes of the day that a spoken time may mean. No ends means any end."""

    starts: frozenset[int]
    ends: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Wanted:
    """All that a message says about one shift."""

    days: tuple[date, ...] = ()
    # The day words have two readings, or contradict each other.
    day_in_doubt: bool = False
    # "Saturday", said on a Saturday.
    todays_weekday: bool = False
    ids: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    times: tuple[Times, ...] = ()
    # "Dana's shift": everyone whom the name fits.
    holders: tuple[int, ...] = ()
    # The last day that the rest of the message speaks of.
    away_until: date | None = None
    it: bool = False
    both: bool = False
    # "The second", "2", or -1 for "the last".
    rank: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    verb: Verb
    # Everyone whom each name fits.
    people: tuple[Person, ...]
    colleagues: tuple[Person, ...]
    shift: Wanted
    for_shift: Wanted
    anyone: bool
    absent: bool


@dataclass(frozen=True, slots=True)
class Understood:
    message: Message
    sender: Person | None
    intent: Intent
    requests: tuple[Request, ...] = ()
    about: Wanted = Wanted()
    doubt: str = ""
    question: int | None = None
    hold_minutes: int = 0
