"""Changes that someone has asked for, and the questions that they wait on."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple

from domain.house import House

Verb = Literal["take", "drop", "swap", "give"]


class Move(NamedTuple):
    person: int
    shift: str
    gained: bool


@dataclass(frozen=True, slots=True)
class Action:
    verb: Verb
    person: int
    shift: str
    for_shift: str | None = None
    colleague: int | None = None
    # A drop that only asks for cover, or a swap with whoever has the shift.
    anyone: bool = False
    agreed: bool = False
    # A take in answer to this holder's call for cover.
    relieves: int | None = None

    @property
    def is_cover(self) -> bool:
        return self.verb == "drop" and self.anyone

    @property
    def moves(self) -> list[Move]:
        if self.is_cover:
            return []
        moves = [Move(self.person, self.shift, self.verb == "take")]
        if self.for_shift:
            moves.append(Move(self.person, self.for_shift, True))
        if self.colleague is None:
            return moves
        return moves + [Move(self.colleague, move.shift, not move.gained) for move in moves]

    def as_json(self, house: House) -> dict[str, str | bool]:
        fields: dict[str, str | bool] = {
            "action": self.verb,
            "person": house.people[self.person].email,
            "shift": self.shift,
        }
        if self.for_shift:
            fields["for_shift"] = self.for_shift
        if self.colleague is not None:
            fields["to" if self.verb == "give" else "with"] = house.people[self.colleague].email
        if self.is_cover:
            fields["cover"] = True
        return fields


@dataclass(frozen=True, slots=True)
class Deal:
    """Actions that happen together or not at all."""

    actions: tuple[Action, ...]
    # None for the coordinator's own command.
    asker: int | None
    approved: bool = False
    override: bool = False
    paid: bool = False

    @classmethod
    def take(cls, person: int, shift: str) -> "Deal":
        """A person's own request for a seat."""
        return cls((Action("take", person, shift),), person)

    @property
    def moves(self) -> list[Move]:
        return [move for action in self.actions for move in action.moves]

    @property
    def shifts(self) -> list[str]:
        ids = (id_ for action in self.actions for id_ in (action.shift, action.for_shift) if id_)
        return list(dict.fromkeys(ids))

    @property
    def awaits(self) -> int | None:
        """The next colleague who has yet to agree."""
        return next(
            (
                action.colleague
                for action in self.actions
                if action.colleague not in (None, self.asker) and not action.agreed
            ),
            None,
        )

    def agreed_by(self, colleague: int) -> "Deal":
        actions = (replace(a, agreed=True) if a.colleague == colleague else a for a in self.actions)
        return replace(self, actions=tuple(actions))


QuestionKind = Literal[
    "review",  # What did the sender mean?
    "which",  # Which open question was that yes or no for?
    "consent",  # Will a colleague trade, or accept a shift?
    "approval",  # Does a manager allow it?
    "override",  # Does a manager want it in spite of a rule?
    "offer",  # Does this person want the seat that is held for them?
    "hold",  # Will a program confirm the seat that it has had held?
    "cover",  # Will a colleague cover?
]


@dataclass(slots=True, eq=False)
class Question:
    id: int
    kind: QuestionKind
    # Who waits for the answer, and who may give it besides the coordinator.
    asker: int | None
    asked: int | None
    message_id: int | None
    options: tuple[Deal, ...]
    # A digest of the shifts as they were described, so that nobody agrees to other hours.
    terms: str
    reason: str
    opened_at: datetime
    # The next time that it needs attention, and the time that it ends.
    due_at: datetime
    expires_at: datetime
    # For "which": the question behind each option.
    refers: tuple[int, ...] = ()
    urgent: bool = False
    with_coordinator: bool = False
    state: Literal["open", "answered", "expired", "lapsed"] = "open"
    closed_at: datetime | None = None
    closed_by: int | None = None

    @property
    def is_open(self) -> bool:
        return self.state == "open"

    @property
    def deal(self) -> Deal:
        return self.options[0]
