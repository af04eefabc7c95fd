"""A message as it arrives, and the one answer that it gets."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, field_validator

from domain.reading.meaning import Reading
from domain.schedule import YEAR_RULE, YEARS

MAX_TEXT = 10_000
MAX_MESSAGE_BYTES = 2_000_000
# Sources whose caller waits for the answer, so that it needs no delivery.
DIRECT = ("cli", "api")

Outcome = Literal[
    "confirmed", "taken", "refused", "pending", "review", "answered", "ignored", "planned"
]
Label = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=320, pattern=r"^[^\x00-\x1f\x7f]*$"
    ),
]


class Envelope(BaseModel):
    """A message as it is handed to us. Other keys are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)

    id: Label
    sender: Label
    text: str
    sent_at: datetime | None = None

    @field_validator("sent_at")
    @classmethod
    def _is_plausible(cls, moment: datetime | None) -> datetime | None:
        if moment and moment.year not in YEARS:
            raise ValueError(YEAR_RULE)
        return moment

    def as_message(self, source: str, now: datetime, zone: ZoneInfo) -> "Message":
        # One character past the limit is kept, to show that it was passed. No database takes NUL.
        text = self.text[: MAX_TEXT + 1].encode(errors="replace").decode().replace("\0", "\ufffd")
        sent_at = self.sent_at or now
        sent_at = sent_at.replace(tzinfo=sent_at.tzinfo or zone).astimezone(UTC)
        return Message(0, source, self.sender.lower(), text, sent_at, now)


class Arrival(Envelope):
    """An envelope with what only our own code may add to it."""

    # For the channel, when it comes to answer.
    context: dict[str, Any] | None = None
    # A button or a program has said what is meant, or a channel has a doubt about the sender.
    reading: Reading | None = None


@dataclass(frozen=True, slots=True)
class Message:
    id: int
    source: str
    sender: str
    text: str = field(repr=False)
    sent_at: datetime
    received_at: datetime
    # What the model made of the text, or what a program asked for outright.
    reading: str | None = field(default=None, repr=False)
    # While the model reads, later messages wait, but no longer than this.
    reading_until: datetime | None = None


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    actions: list[dict[str, str | bool]]
    reply: str
    payment_url: str | None = None

    def as_json(self, id_: str) -> dict[str, object]:
        link = {"payment_url": self.payment_url} if self.payment_url else {}
        fields = {"id": id_, "outcome": self.outcome, "actions": self.actions, "reply": self.reply}
        return {**fields, **link}


def faults(error: ValidationError) -> str:
    """What is wrong with some input, without quoting it."""
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors()
    )
