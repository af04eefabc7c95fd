"""What a reader makes of a message, before any record is looked at."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from domain.deals import Verb

Intent = Literal[
    "request",
    "yes",
    "no",
    "ack",  # "ok", which is too weak to agree to anything
    "choice",  # "2" or "the early one"
    "undo",
    "withdraw",
    "waitlist",
    "hold",  # Only a program asks for these two.
    "release",
    "open",  # "what's open?"
    "mine",  # "when do I work?"
    "help",
    "late",
    "chat",
    "unclear",
]
MentionKind = Literal[
    "day", "return", "time", "term", "part", "id", "person", "owner", "it", "both", "rank"
]


class Mention(NamedTuple):
    """Some words of a message in their normal form, and where they stand in it."""

    kind: MentionKind
    text: str
    start: int = 0
    end: int = 0


Words = tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Ask:
    verb: Verb
    shift: Words = ()
    for_shift: Words = ()
    # None is the sender.
    person: Mention | None = None
    colleague: Mention | None = None
    # A drop that only asks for cover, or a swap with whoever has the shift.
    anyone: bool = False
    # A sick call or "can't come in", which needs no day.
    absent: bool = False
    # People and days in the rest of the message, which must turn out not to matter.
    around: Words = ()
    # With no "my": from a manager, "can anyone cover Friday?" is about somebody else's seat.
    impersonal: bool = False
    # The colleague is the one spoken to.
    addressed: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    intent: Intent
    asks: tuple[Ask, ...] = ()
    about: Words = ()
    # Why an unclear message is unclear: a key of `replies.DOUBTS`.
    doubt: str = ""
    # The question that a button or a program answers.
    question: int | None = None
    hold_minutes: int = 0


READING = TypeAdapter(Reading)


def unclear(doubt: str) -> Reading:
    return Reading("unclear", doubt=doubt)
