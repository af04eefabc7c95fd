"""The past in words: each message or command, and what came of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from connectors.database.outbox import Stored
from domain.board import Board
from domain.journal import Change
from domain.schedule import Shift

CHANGES = {
    "assigned": "{name} was put on",
    "released": "{name} came off",
    "added": "Added",
    "changed": "Changed",
    "cancelled": "Cancelled",
}
ASKED = {
    "take": "{name} asked for",
    "swap": "{name} asked to move to",
    "drop": "{name} asked to drop",
    "give": "{name} asked to pass on",
    "cover": "{name} asked for cover on",
}
REASONS = {
    "full": "No seat was left.",
    "held": "The last seat was held for someone else.",
    "cancelled": "The shift was cancelled.",
    "started": "The shift had started.",
    "not_held": "They were not on it.",
    "already": "They were on it already.",
    "inactive": "Their account was not active.",
    "no_trader": "Nobody on it could trade.",
    "staff_only": "It is for staff only.",
    "priced": "A seat with a price must be asked for by itself.",
    "unpaid_holds": "They had too many seats still to pay for.",
    "unpaid_overlap": "It overlapped a seat that they had yet to pay for.",
    "together": "Another part of the same request could not go ahead.",
    "": "It had to wait for someone's answer, or for payment.",
}


class Line(NamedTuple):
    words: str
    shift: Shift
    why: str


@dataclass
class Step:
    at: datetime
    message_id: int | None
    events: list[Stored] = field(default_factory=list)


def steps_of(events: Iterable[Stored], answered: Iterable[Stored] = ()) -> list[Step]:
    """Newest first. Within a batch, messages were decided in the order of their ids."""
    steps = {(at, message): Step(at, message) for at, message in answered}
    for event in events:
        key = event.at, event.message_id
        steps.setdefault(key, Step(*key)).events.append(event)
    return sorted(steps.values(), key=lambda step: (step.at, step.message_id or 0), reverse=True)


def lines_of(board: Board, steps: list[Step]) -> list[list[Line]]:
    events = [event for step in steps for event in step.events]
    changes = defaultdict(list)
    for change in board.records.changes_to({e.shift_id for e in events if e.note == "full"}):
        changes[change.shift_id].append(change)
    return [[_line(board, e, changes[e.shift_id]) for e in step.events] for step in steps]


def _line(board: Board, event: Stored, changes: list[Change]) -> Line:
    person, shift = board.house.people.get(event.person_id), board.shift(event.shift_id)
    name = person.name if person else "Someone"
    action, _, outcome = event.event.partition(": ")
    if not outcome:
        return Line(CHANGES.get(action, action).format(name=name), shift, event.note)
    why = REASONS.get(event.note) or f"Refused by the {event.note.replace('_', ' ')} rule."
    if event.note == "full":
        why += _who_was_first(board, event, changes)
    return Line(ASKED.get(action, "{name} asked about").format(name=name), shift, why)


def _who_was_first(board: Board, lost: Stored, changes: list[Change]) -> str:
    since: dict[int, datetime] = {}
    for change in changes:
        if change.person_id and (change.at, change.message_id or 0) < (
            lost.at,
            lost.message_id or 0,
        ):
            since.pop(change.person_id, None)
            if change.kind == "assigned":
                since[change.person_id] = change.at
    house = board.house
    holders = [
        f"{house.people[person].name} since {at.astimezone(house.zone):%a %-d %b, %H:%M:%S}"
        for person, at in list(since.items())[-3:]
    ]
    others = f", and {len(since) - 3:,} more" * (len(since) > 3)
    return f" On it then: {'; '.join(holders)}{others}." if holders else ""
