"""What a channel is: a way for messages to come in, and for notices to go out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec
from threading import Event
from typing import Any, NamedTuple, Protocol

from connectors.database.store import Store
from domain.deals import Question
from domain.errors import ShiftlockError
from domain.house import House
from domain.journal import Notice
from domain.schedule import Person, Shift


class ChannelError(ShiftlockError):
    """Its text is stored and logged, so it quotes no message, name, address or secret."""

    def __init__(self, text: str, permanent: bool = False, retry_after: float = 0) -> None:
        super().__init__(text)
        # Trying this letter again will not help.
        self.permanent = permanent
        # The service has asked that nothing be sent for so many seconds.
        self.retry_after = retry_after


class Origin(NamedTuple):
    """The message that led to a notice. It need not be the recipient's own."""

    source: str
    sender: str
    text: str
    outcome: str | None
    context: dict[str, Any] | None


@dataclass(frozen=True)
class Letter:
    """A notice that is ready to send."""

    id: int
    notice: Notice
    # From 1. After the first, an earlier try may have arrived without our knowing.
    tries: int
    created_at: datetime
    house: House
    person: Person | None
    origin: Origin | None
    question: Question | None
    # What the notice confirms: each shift, and whether the person is now on it.
    bookings: tuple[tuple[Shift, bool], ...]


class Finding(NamedTuple):
    """A line of `shiftlock doctor`. One that is not ok says how to mend it."""

    part: str
    ok: bool
    text: str


class Channel(Protocol):
    """Its methods are called from several threads, and raise `ChannelError`."""

    name: str
    # The least time between two letters.
    seconds_apart: float

    def poll(self) -> None:
        """Store the messages that are waiting."""

    def listen(self, arrived: Callable[[], None], stop: Event) -> None:
        """Store messages as they come, until told to stop. After an error it is called again."""

    def reaches(self, letter: Letter) -> bool:
        """Whether it has a way to the letter's recipient."""

    def send(self, letter: Letter) -> bool | None:
        """False if only the outcome could go safely, so that another channel should try."""

    def tend(self) -> None:
        """The channel's own timed work."""

    def examine(self) -> list[Finding]: ...


def configured_channels(store: Store) -> list[Channel]:
    """Each is a module beside this one, with an `open_channel(store)`."""
    settings = store.settings
    names = [name for name in ("slack", "email") if getattr(settings, name)]
    for name in settings.channels:
        if not find_spec(f"connectors.{name}"):
            raise ShiftlockError(f"The settings have [channels.{name}], but no such module exists.")
        names.append(name)
    return [import_module(f"connectors.{name}").open_channel(store) for name in names]
