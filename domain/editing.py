"""The coordinator's changes to the schedule. Everyone affected is told."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import cache
from hashlib import sha256
from itertools import pairwise
from zoneinfo import ZoneInfo

from domain import booking, questions, replies
from domain.deals import Action, Deal, Verb
from domain.errors import ShiftlockError
from domain.house import days_from, monday_of
from domain.policy import obstacle
from domain.price import Price
from domain.schedule import MAX_SEATS, MAX_SHIFT_LENGTH, Person, Seat, Shift, TimeOff, in_order
from domain.text import fold, one_line
from domain.turn import Turn

MAX_DAYS_OFF = 732
# No letters that are mistaken for digits, and no vowels to spell words with.
MADE_UP_ID = re.compile(r"X\d[2-9A-Z]{6}")
ID_ALPHABET = "23456789BCDFGHJKMNPQRTVWXZ"


def on_the_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    """The one instant at which the wall clock shows a time."""
    if moment.tzinfo:
        return moment.astimezone(UTC)
    first, second = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.utcoffset() == second.utcoffset():
        return first.astimezone(UTC)
    shown = f"{moment:%Y-%m-%d %H:%M}"
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise ShiftlockError(f"{shown} does not exist in {zone}: the clocks go forward over it.")
    offsets = " or ".join(each.isoformat(" ", "minutes") for each in (first, second))
    raise ShiftlockError(
        f"{shown} happens twice in {zone}, as the clocks go back. Write {offsets}."
    )


def check_shape(start: datetime, end: datetime, seats: int) -> None:
    if end <= start:
        raise ShiftlockError("The shift must end after it starts.")
    if end - start > MAX_SHIFT_LENGTH:
        raise ShiftlockError(f"A shift lasts {MAX_SHIFT_LENGTH.days * 24} hours at the most.")
    if not 1 <= seats <= MAX_SEATS:
        raise ShiftlockError(f"A shift has from 1 to {MAX_SEATS:,} seats.")


def made_up_id(shift: Shift, tries: int = 0) -> str:
    """The same shift always gets the same id, which is how a file without ids finds it again."""
    terms = " | ".join(fold(str(term)) for term in shift.terms)
    digest = sha256(f"{terms} {tries}".encode()).digest()
    return f"X{digest[0] % 8 + 2}" + "".join(ID_ALPHABET[byte % 26] for byte in digest[1:7])


@cache
def empty_seats(count: int) -> tuple[Seat, ...]:
    return tuple(map(Seat, range(1, count + 1)))


def add(turn: Turn, shift: Shift) -> Shift:
    check_shape(shift.start, shift.end, len(shift.seats))
    if shift.id and turn.board.get(shift.id):
        raise ShiftlockError(f"There is already a shift with the id {shift.id}.")
    tries = 0
    while not shift.id:
        id_, tries = made_up_id(shift, tries), tries + 1
        shift = shift if turn.board.get(id_) else replace(shift, id=id_)
    turn.put(shift)
    turn.record("added", shift, None)
    return shift


def add_typed(
    turn: Turn,
    name: str,
    role: str,
    location: str,
    start: datetime,
    end: datetime,
    seats: int,
    id_: str = "",
    price: Price | None = None,
) -> Shift:
    """Unlike one from a file, a shift that is typed in may not be nameless or over."""
    id_, name, role, location = (one_line(text)[:200] for text in (id_, name, role, location))
    if not name or end < turn.now:
        raise ShiftlockError("A new shift needs a name, and an end that is still ahead.")
    shift = add(turn, Shift(id_, name, role, location, start, end, empty_seats(seats), price=price))
    turn.reply(replies.SHIFT_ADDED.format(shift=turn.words.shift(shift)))
    return shift


def standing(turn: Turn, id_: str) -> Shift:
    if (shift := turn.board.shift(id_)).cancelled:
        raise ShiftlockError(f"{shift.id} has been cancelled. Give it seats to bring it back.")
    return shift


def change(turn: Turn, changed: Shift, note: str = "") -> None:
    """Give a shift new times, words or seats. Its holders follow it."""
    before = turn.board.shift(changed.id)
    check_shape(changed.start, changed.end, len(changed.seats))
    _disturb(turn, before)
    turn.put(changed)
    moved = changed.terms != before.terms
    reworded = moved or changed.cost != before.cost
    was = turn.words.shift(before) if reworded else replies.counted(len(before.seats), "seat")
    turn.record("changed", changed, None, f"{note}was {was}")
    for holder in changed.holders if moved else []:
        turn.bookings[holder][changed.id] = True
        turn.tell(holder, replies.MOVED.format(before=turn.words.shift(before)))
        turn.tell(holder, replies.ON.format(shift=turn.words.shift(changed)))


def move(turn: Turn, shift: Shift, start: datetime, end: datetime, override: bool) -> None:
    check_shape(start, end, len(shift.seats))
    moved = replace(shift, start=start, end=end)
    if moved == shift:
        raise ShiftlockError("Those are its times already.")
    # Each holder is checked as if they asked for the new times.
    turn.board.put(replace(moved, seats=empty_seats(len(shift.seats))))
    for holder in shift.holders:
        _insist(turn, Deal((Action("take", holder, shift.id),), None, override=override))
    turn.board.put(shift)
    change(turn, moved, "override, " * override)
    turn.reply(replies.SHIFT_MOVED.format(shift=turn.words.shift(moved)))


def resize(turn: Turn, shift: Shift, seats: int) -> None:
    check_shape(shift.start, shift.end, seats)
    if seats < len(shift.holders):
        taken = replies.counted(len(shift.holders), "seat")
        raise ShiftlockError(f"{shift.id} has {taken} taken. Release someone first.")
    change(turn, shift.resized(seats))
    count = replies.counted(seats, "seat")
    turn.reply(replies.SHIFT_RESIZED.format(seats=count, shift=turn.words.shift(shift)))


def set_price(turn: Turn, shift: Shift, price: Price | None) -> None:
    change(turn, priced := shift.priced(price))
    turn.reply(replies.SHIFT_PRICED.format(shift=turn.words.shift(priced)))


def cancel(turn: Turn, shift: Shift) -> None:
    _disturb(turn, shift)
    waiting = [person for person, place in turn.board.waitlists.get(shift.id, {}).items() if place]
    for person in shift.holders + waiting:
        turn.tell(person, replies.CANCELLED)
    for holder in shift.holders:
        dismiss(turn, holder, turn.board.shift(shift.id), "cancelled")
    for person in waiting:
        turn.board.set_place(shift.id, person, None)
        turn.tell(person, replies.LEFT_WAITLIST.format(shift=turn.words.shift(shift)))
    turn.put(replace(shift, seats=()))
    turn.record("cancelled", shift, None)
    turn.reply(replies.SHIFT_CANCELLED.format(shift=turn.words.shift(shift)))


def _disturb(turn: Turn, shift: Shift) -> None:
    for seat in shift.seats:
        turn.affected.update((p, None) for p in (seat.holder, seat.held_for) if p is not None)


def dismiss(turn: Turn, person: int, shift: Shift, note: str) -> None:
    turn.release(person, shift, note)
    turn.tell(person, replies.OFF.format(shift=turn.words.shift(shift)))


def book(turn: Turn, verb: Verb, person: Person, shift: Shift, override: bool) -> None:
    """Assign or release."""
    deal = Deal((Action(verb, person.id, shift.id),), None, override=override)
    _insist(turn, deal)
    booking.attempt(turn, deal)


def _insist(turn: Turn, deal: Deal) -> None:
    if stop := obstacle(turn.board, deal):
        raise booking.objection(turn, deal, stop)


def repeat_week(turn: Turn, day: date, weeks: int, with_people: bool) -> list[Shift]:
    """Copy a week by the wall clock. Shifts that are there already are left alone."""
    board, added, seen = turn.board, [], Counter[object]()
    later = days_from(monday_of(day) + timedelta(weeks=1), 7 * weeks)
    there = Counter(shift.terms for shift in board.on(*later))
    for shift in sorted(board.on(*days_from(monday_of(day), 7)), key=in_order):
        twins_before = seen[shift.terms]
        seen[shift.terms] += 1
        for copy in (_weeks_later(turn, shift, n + 1) for n in range(weeks)):
            # A copy that has since been moved or cancelled still has the id that it was given.
            if there[copy.terms] > twins_before or board.get(made_up_id(copy, twins_before)):
                continue
            added.append(add(turn, copy))
            there[copy.terms] += 1
            for holder in shift.holders if with_people and not shift.cost else []:
                booking.attempt(turn, Deal((Action("take", holder, added[-1].id),), None))
    return added


def _weeks_later(turn: Turn, shift: Shift, weeks: int) -> Shift:
    zone, later = turn.house.zone, timedelta(weeks=weeks)
    try:
        start, end = (
            on_the_clock(moment.astimezone(zone).replace(tzinfo=None) + later, zone)
            for moment in (shift.start, shift.end)
        )
    except ShiftlockError as error:
        raise ShiftlockError(f"{shift.id} cannot be repeated. {error}") from None
    return Shift("", *shift.terms[:3], start, end, empty_seats(len(shift.seats)), price=shift.cost)


def record_time_off(turn: Turn, person: Person, first: date, last: date, remove: bool) -> None:
    """Shifts that the person already holds in that time stay theirs, and are listed."""
    if not 0 <= (last - first).days < MAX_DAYS_OFF:
        raise ShiftlockError(
            f"Time off runs from a first day to a last, {MAX_DAYS_OFF} days at most."
        )
    leave = TimeOff(person.id, turn.house.at(first), turn.house.at(last + timedelta(days=1)))
    # A row for each day, so that any day can be taken back alone.
    midnights = map(turn.house.at, days_from(first, (last - first).days + 2))
    turn.board.journal.back_at_work.append(leave)
    turn.board.journal.time_off += (
        [] if remove else [TimeOff(person.id, *day) for day in pairwise(midnights)]
    )
    days = " to ".join(f"{day:%A} {day.day} {day:%B %Y}" for day in dict.fromkeys((first, last)))
    sentence = replies.TIME_OFF_REMOVED if remove else replies.TIME_OFF_NOTED
    clashes = [s for s in turn.board.held_by(person.id) if s.overlaps(leave.start, leave.end)]
    for reader in (person.id, None):
        turn.tell(reader, sentence.format(days=days))
        for shift in [] if remove else clashes:
            still = replies.STILL_ON if reader else replies.OTHER_STILL_ON
            turn.tell(reader, still.format(name=person.name, shift=turn.words.shift(shift)))


def deactivate(turn: Turn, person: Person) -> list[Shift]:
    """Returns the coming shifts that this has freed."""
    board = turn.board
    board.save_person(replace(person, active=False))
    coming = [shift for shift in board.held_by(person.id) if shift.start > turn.now]
    for shift in coming:
        dismiss(turn, person.id, shift, "deactivated")
    for question in board.questions.open_of(person.id):
        if question.kind == "review":
            question.asked = None
            board.questions.save(question)
        elif question.is_open:
            questions.call_off(turn, question)
            if question.kind in ("consent", "approval"):
                questions.tell_unchanged(turn, question, replies.LAPSED)
    return coming
