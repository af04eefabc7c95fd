"""Finds the stored shift behind each row of a file, with or without ids."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from domain.board import Board
from domain.editing import MADE_UP_ID, made_up_id
from domain.house import days_from, monday_of
from domain.importing.shift_rows import Listed, folded_terms
from domain.schedule import Shift, in_order
from domain.text import fold

Pair = tuple[Listed, Shift]
# Positions in a shift's terms.
NAME, ROLE, LOCATION, START, END = range(5)


@dataclass
class Pairing:
    same: list[Pair] = field(default_factory=list)
    new: list[Listed] = field(default_factory=list)
    # Only a file without ids leaves these in doubt.
    moved: list[Pair] = field(default_factory=list)
    missing: list[Shift] = field(default_factory=list)


def as_imported(entry: Listed) -> str:
    terms = [str(term) for term in entry.shift.terms]
    price = entry.shift.price or ()
    return json.dumps([terms, len(entry.shift.seats), sorted(entry.people or ()), *price])


def imported_terms(shift: Shift) -> tuple[str, ...]:
    return tuple(map(fold, json.loads(shift.imported)[0])) if shift.imported else ()


def _post(shift: Shift) -> tuple[str, str]:
    return fold(shift.role), fold(shift.location)


def pair(board: Board, entries: list[Listed]) -> Pairing:
    pairing = Pairing()
    board.ids.need(fold(entry.shift.id) for entry in entries)
    unknown = []
    for entry in entries:
        if entry.shift.id and (stored := board.get(entry.shift.id)):
            pairing.same.append((entry, stored))
        else:
            unknown.append(entry)
    if unknown:
        _pair_by_terms(board, unknown, pairing)
    return pairing


def _pair_by_terms(board: Board, entries: list[Listed], pairing: Pairing) -> None:
    day_of = board.house.day_of
    days = {day_of(entry.shift.start) for entry in entries}
    first, last = min(days), max(days)
    span = days_from(monday_of(first), (monday_of(last) - monday_of(first)).days + 7)
    # Cancelled shifts count too, and those that were moved away by command: neither comes back.
    made_up = [fold(made_up_id(entry.shift)) for entry in entries if not entry.shift.id]
    board.ids.need(made_up)
    elsewhere = map(board.get, made_up)
    stored = [*board.records.shifts_on(span), *filter(None, elsewhere)]
    spare = {shift.id: shift for shift in sorted(stored, key=lambda s: (s.cancelled, in_order(s)))}
    for _, shift in pairing.same:
        spare.pop(shift.id, None)
    if any(entry.shift.id for entry in entries):
        # A new id is a new shift, unless the shift was first imported without one.
        spare = {id_: shift for id_, shift in spare.items() if MADE_UP_ID.fullmatch(id_)}

    if not spare:
        pairing.new += entries
        return
    board.ids.need(map(fold, spare))

    def match(
        row_key: Callable[[Shift], Hashable], stored_key: Callable[[Shift], Hashable]
    ) -> list[Pair]:
        nonlocal entries
        by_key: dict[Hashable, list[Shift]] = defaultdict(list)
        for shift in reversed(spare.values()):
            by_key[stored_key(shift)].append(shift)
        pairs, rest = [], []
        for entry in entries:
            if candidates := by_key.get(row_key(entry.shift)):
                pairs.append((entry, spare.pop(candidates.pop().id)))
            else:
                rest.append(entry)
        entries = rest
        return pairs

    posts = {_post(entry.shift) for entry in entries}
    known = match(folded_terms, imported_terms) + match(folded_terms, folded_terms)
    pairing.same += known
    # A file that shares shifts with the schedule is a new edition of it, and speaks for all posts.
    spare = {
        id_: shift
        for id_, shift in spare.items()
        if shift.imported and not shift.cancelled and shift.start > board.now
        and (known or len(entries) == 1 or _post(shift) in posts)
    }  # fmt: skip

    def likeness(*positions: int, by_week: bool = False) -> Callable[[Shift], Hashable]:
        """Agreement on the day or week, and on some of the terms."""
        return lambda shift: (
            monday_of(day_of(shift.start)) if by_week else day_of(shift.start),
            *(folded_terms(shift)[at] for at in positions),
        )

    likenesses = [
        likeness(NAME, ROLE, LOCATION),
        likeness(NAME, ROLE, START, END),
        likeness(ROLE, LOCATION, START, END),
    ]
    if known or len(entries) == 1:
        likenesses.append(likeness(NAME, ROLE, LOCATION, by_week=True))
    for alike in likenesses:
        pairing.moved += match(alike, alike)
    pairing.new += entries
    # A shift that came in one file with those that are still there is missing, even from an end.
    history = board.records.changes_to([*spare, *(shift.id for _, shift in known)] if spare else [])
    added = {change.shift_id: change.at for change in history if change.kind == "added"}
    editions = {added.get(shift.id) for _, shift in known}
    pairing.missing = [
        shift
        for shift in spare.values()
        if added.get(shift.id) in editions
        or (first <= day_of(shift.start) <= last and (known or _post(shift) in posts))
    ]
