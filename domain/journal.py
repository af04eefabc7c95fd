"""What a transaction leaves behind: history, attempts and things to tell people."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from domain.messages import Message, Outcome, Result
from domain.schedule import Person, TimeOff

ChangeKind = Literal["assigned", "released", "added", "changed", "cancelled"]
NoticeKind = Literal["reply", "followup", "notice", "question", "reminder", "short", "alert"]


class Cause(NamedTuple):
    """Who is acting, and through what."""

    source: str
    actor: Person | None = None
    message: Message | None = None


class Change(NamedTuple):
    at: datetime
    kind: ChangeKind
    shift_id: str
    person_id: int | None
    actor_id: int | None
    message_id: int | None
    source: str
    note: str


class Attempt(NamedTuple):
    at: datetime
    action: str
    shift_id: str
    person_id: int
    outcome: Outcome
    reason: str
    message_id: int | None
    source: str


class Notice(NamedTuple):
    kind: NoticeKind
    # None is the coordinator; in a reply or a followup, it is a sender whom we do not know.
    person_id: int | None
    body: str
    message_id: int | None = None
    question_id: int | None = None
    shift_id: str | None = None
    urgent: bool = False
    # Two notices with one key are sent once.
    key: str | None = None
    # A reply goes back the way that its message came.
    route: str = "any"
    # It says nothing of anyone's schedule, and so may travel in the clear.
    public: bool = False
    # The shifts that it confirms the person to be on, or off.
    bookings: tuple[tuple[str, bool], ...] | None = None
    # It is in the body too, but only this may be made clickable.
    payment_url: str | None = None

    @property
    def is_for_coordinator(self) -> bool:
        return self.person_id is None and self.kind not in ("reply", "followup")

    @property
    def recipient(self) -> str:
        if self.is_for_coordinator:
            return "coordinator"
        return f"person {self.person_id}" if self.person_id else f"message {self.message_id}"


@dataclass
class Journal:
    changes: list[Change] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    time_off: list[TimeOff] = field(default_factory=list)
    back_at_work: list[TimeOff] = field(default_factory=list)
    people: dict[int, Person] = field(default_factory=dict)
    results: dict[int, Result] = field(default_factory=dict)
