"""A manager's edits in HubSpot: adopted together, kept for their other half, or put back."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import combinations
from typing import NamedTuple

from domain import editing, replies
from domain.aftermath import turn_of
from domain.board import Board
from domain.deals import Action, Deal
from domain.errors import ShiftlockError
from domain.house import House
from domain.mirror import putting_back
from domain.mirror.links import HUBSPOT, TERMS, Fields, Link, Mirror, terms_of
from domain.policy import OVERRIDABLE, obstacles
from domain.schedule import YEARS, Seat, Shift
from domain.text import fold, one_line
from domain.turn import Turn

OTHER_HALF_WITHIN = timedelta(minutes=2)
# Older shifts are history: a board does not load enough to check them for overlap.
EDITABLE_FOR = timedelta(days=7)
MAX_WORDS = 200
NOBODY = "(open)"
MARKER = re.compile(r"\[k[0-9a-f]*\]")


class Edit(NamedTuple):
    link: Link
    names_holder: bool
    holder: int | None


class OutOfRange(ShiftlockError):
    """The shift is too old, or too far ahead, to be ours."""


def person_named(house: House, value: str) -> int | None:
    """Only an exact address, name, first name or alias will do, and only if it fits one person."""
    typed = fold(one_line(MARKER.sub(" ", value)))
    if typed in ("", NOBODY):
        return None
    active = [person for person in house.people.values() if person.active]
    fits = [p for p in active if typed in map(fold, (p.email, p.name, *p.addresses))] or [
        p for p in active if typed in map(fold, (p.name.partition(" ")[0], *p.aliases))
    ]
    if len(fits) != 1:
        raise ShiftlockError(replies.NAMES_SEVERAL if fits else replies.NAMES_NOBODY)
    return fits[0].id


def with_terms(shift: Shift, fields: Fields, now: datetime) -> Shift:
    terms = terms_of(shift) | fields
    name, role, location, start, end = (one_line(terms[each]) for each in TERMS)
    if not (name and start and end) or max(map(len, (name, role, location))) > MAX_WORDS:
        raise ShiftlockError(replies.INCOMPLETE.format(limit=MAX_WORDS))
    times = datetime.fromisoformat(start), datetime.fromisoformat(end)
    editing.check_shape(*times, len(shift.seats))
    if min(times[0], shift.start) < now - EDITABLE_FOR or times[0].year not in YEARS:
        raise OutOfRange(replies.OUT_OF_RANGE)
    return replace(shift, name=name, role=role, location=location, start=times[0], end=times[1])


def adopt_edits(mirror: Mirror) -> None:
    board, edits = mirror.board, []
    edited = (link for link in mirror.troubled() if link.edit)
    with turn_of(board, HUBSPOT) as turn:
        for link in sorted(edited, key=lambda link: link.edited_at or board.now):
            try:
                if not link.seat_in(board.shift(link.shift_id)):
                    raise ShiftlockError(replies.SEAT_REMOVED)
                holder = person_named(board.house, link.edit.get("holder", ""))
                edits.append(Edit(link, "holder" in link.edit, holder))
            except ShiftlockError as error:
                _refuse(turn, link, str(error))
        while isinstance(outcome := _draft(board, edits), tuple):
            culprit, why = outcome
            edits.remove(culprit)
            if board.now - (culprit.link.edited_at or board.now) >= OTHER_HALF_WITHIN:
                _refuse(turn, culprit.link, why)
        for edit in edits:
            _close(edit.link)
        for draft in outcome.values():
            if draft.terms != (shift := board.shift(draft.id)).terms:
                editing.change(turn, replace(draft, seats=shift.seats))
    with turn_of(board, HUBSPOT) as turn:
        _change_holders(mirror, turn, [edit for edit in edits if edit.names_holder])


def _close(link: Link) -> None:
    link.edit, link.edited_at, link.value, link.due = {}, None, None, True


def _refuse(turn: Turn, link: Link, why: str) -> None:
    typed = ", ".join(f'{name} "{one_line(text)[:MAX_WORDS]}"' for name, text in link.edit.items())
    shift = turn.words.shift(turn.board.shift(link.shift_id))
    turn.alert(replies.EDIT_REFUSED_ALERT.format(shift=shift, edit=typed, why=why))
    _close(link)


def _draft(board: Board, edits: list[Edit]) -> dict[str, Shift] | tuple[Edit, str]:
    """The shifts as all the edits would leave them, or else the newest edit that is in the way."""
    drafts: dict[str, Shift] = {}
    for edit in edits:
        link = edit.link
        shift = drafts.get(link.shift_id) or board.shift(link.shift_id)
        if edit.names_holder:
            shift = shift.with_seat(Seat(link.number, edit.holder))
        try:
            drafts[shift.id] = with_terms(shift, link.edit, board.now)
        except ShiftlockError as error:
            return edit, str(error)
    words = replies.Wording(board.house)
    for edit in reversed(edits):
        shift = drafts[edit.link.shift_id]
        moved = not edit.link.edit.keys().isdisjoint(("start", "end"))
        seat = edit.link.seat_in(board.shift(shift.id))
        arrives = [edit.holder] if edit.holder and seat and seat.holder != edit.holder else []
        for person in shift.holders if moved else arrives:
            schedule = {held.id: held for held in board.held_by(person)} | drafts
            places = [each for each in schedule.values() for p in each.holders if p == person]
            for one, other in combinations(places, 2):
                if shift in (one, other) and one.overlaps(other.start, other.end):
                    clash = words.shift(other if one == shift else one)
                    return edit, replies.WOULD_OVERLAP.format(name=words.name(person), shift=clash)
    return drafts


def _change_holders(mirror: Mirror, turn: Turn, edits: list[Edit]) -> None:
    board = turn.board
    displaced: list[tuple[int, Link]] = []
    placed: list[tuple[int, str]] = []
    for link, _, holder in edits:
        seat, link.dictated_at = link.seat_in(board.shift(link.shift_id)), turn.now
        if seat and seat.holder not in (None, holder) and seat.holder:
            displaced.append((seat.holder, link))
            turn.release(seat.holder, board.shift(link.shift_id))
    for link, _, holder in edits:
        shift = board.shift(link.shift_id)
        if holder and (seat := link.seat_in(shift)) and not seat.holder:
            putting_back.seat(turn, holder, shift, seat, _overridden(turn, holder, shift))
            placed.append((holder, shift.id))
    heard = [
        (person, link.shift_id)
        for person, link in displaced
        if not putting_back.unheard_claim(mirror, person, link.shift_id)
    ]
    for person, link in displaced:
        putting_back.rehouse(mirror, turn, person, link.shift_id, link.number)
    for person in dict.fromkeys(person for person, _ in heard + placed):
        turn.tell(person, replies.CHANGED_IN_HUBSPOT)
    for person, id_ in dict.fromkeys(heard + placed):
        sentence = replies.ON if board.shift(id_).seat_of(person) else replies.OFF
        turn.tell(person, sentence.format(shift=turn.words.shift(board.shift(id_))))


def _overridden(turn: Turn, person: int, shift: Shift) -> str:
    """A manager may set aside any rule but overlap. HubSpot could not warn them, so we do."""
    found = obstacles(turn.board, Deal((Action("take", person, shift.id),), None))
    rules = ", ".join(sorted({each.reason for each in found} & OVERRIDABLE))
    if rules:
        told = {"name": turn.words.name(person), "shift": turn.words.shift(shift)}
        turn.alert(replies.RULES_SET_ASIDE_ALERT.format(rules=rules.replace("_", " "), **told))
    return rules and f"override: {rules}"
