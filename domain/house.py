"""What no booking can change: the time zone, the rules, the people and the schedule's words."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from domain.errors import ShiftlockError
from domain.schedule import Person

Hours = Annotated[float, Field(gt=0, le=168)]
Target = Literal["database", "hubspot"]


class Rules(BaseModel, frozen=True, extra="forbid"):
    """House rules, each off unless set, and how long things wait."""

    rest_hours: Hours | None = Field(None, description="least rest between two shifts")
    weekly_hours: Hours | None = Field(None, description="most hours from Monday to Sunday")
    cutoff_hours: Hours | None = Field(None, description="no changes this close to the start")
    approve_takes: bool = Field(False, description="a manager approves each take")
    approve_drops: bool = Field(False, description="a manager approves each drop")
    approve_swaps: bool = Field(False, description="a manager approves each swap and give")
    consent_hours: Hours = Field(24, description="how long a colleague has to answer")
    hold_hours: Hours = Field(12, description="how long a seat is held for an approval")
    offer_hours: Hours = Field(2, description="how long a waitlist offer stands")
    question_hours: Hours = Field(0.25, description="wait for the sender, then the coordinator")
    reminder_hours: Hours | None = Field(12, description="reminder this long before a shift")
    unpaid_holds: int = Field(2, ge=1, le=100, description="most seats held while one pays")


@dataclass(frozen=True, eq=False)
class House:
    revision: int
    zone: ZoneInfo
    rules: Rules
    people: Mapping[int, Person]
    # Every shift name, role and location, and the days on which the schedule begins and ends.
    terms: frozenset[str]
    first_day: date
    last_day: date
    target: Target = "database"

    @cached_property
    def by_email(self) -> dict[str, Person]:
        people = self.people.values()
        others = {address: person for person in people for address in person.addresses}
        return others | {person.email: person for person in people}

    def person(self, email: str) -> Person:
        if person := self.by_email.get(email.strip().lower()):
            return person
        raise ShiftlockError(f"Nobody has the address {email!r}. See `shiftlock people list`.")

    @property
    def next_person_id(self) -> int:
        return max(self.people, default=0) + 1

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def week_of(self, moment: datetime) -> date:
        return monday_of(self.day_of(moment))

    def at(self, day: date, clock: time = time()) -> datetime:
        return datetime.combine(day, clock, self.zone).astimezone(UTC)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def days_from(first: date, count: int) -> list[date]:
    return [first + timedelta(days=n) for n in range(count)]
