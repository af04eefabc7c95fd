"""Shifts that a person could really take."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice

from domain import replies
from domain.board import Board
from domain.house import days_from
from domain.policy import can_take
from domain.schedule import Shift, in_order
from domain.turn import Turn

SUGGESTIONS = 3


def takeable(board: Board, person: int, shifts: Iterable[Shift]) -> Iterator[Shift]:
    return (shift for shift in shifts if shift.start > board.now and can_take(board, person, shift))


def nearest(board: Board, person: int, missed: Shift) -> list[Shift]:
    day = board.house.day_of(missed.start)
    # Most searches end within a day, and so need not read the rest.
    for reach in (timedelta(days=1), timedelta(days=7)):
        days = days_from(day - reach, 2 * reach.days + 1)
        vacant = board.suited_to(board.house.people[person], days, vacant=True)
        near = [shift for shift in vacant if abs(shift.start - missed.start) <= reach]
        near.sort(key=lambda shift: (abs(shift.start - missed.start), in_order(shift)))
        found = list(islice(takeable(board, person, near), SUGGESTIONS))
        if len(found) == SUGGESTIONS:
            break
    return found


def suggest_instead(turn: Turn, person: int, missed: Shift) -> None:
    if others := nearest(turn.board, person, missed):
        turn.tell(person, replies.OPEN_INSTEAD.format(example=others[0].id))
        turn.tell(person, replies.bullets(map(turn.words.shift, others)))
    else:
        turn.tell(person, replies.NOTHING_ELSE_OPEN)
    turn.tell(person, replies.WAITLIST_HINT)
