"""What follows from every turn: requests that it has overtaken end, and freed seats are offered."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain import questions, replies, waitlist
from domain.board import Board
from domain.deals import Question
from domain.journal import Cause
from domain.payments import checkouts, refunds
from domain.turn import Turn


@contextmanager
def turn_of(board: Board, cause: Cause) -> Iterator[Turn]:
    turn = Turn(board, cause)
    yield turn
    for priced in [shift for shift in map(board.shift, turn.touched) if shift.price]:
        refunds.match_to_seats(turn, priced)
        checkouts.end_overtaken(turn, priced)
    for person in list(turn.affected):
        for question in board.questions.open_of(person):
            if question.is_open and is_overtaken(turn, question):
                questions.call_off(turn, question)
                if question.kind in ("consent", "approval"):
                    questions.tell_unchanged(turn, question, replies.LAPSED)
                elif question.kind == "offer":
                    waitlist.restore_place(turn, question)
    for shift in list(turn.touched):
        waitlist.offer_free_seats(turn, shift)
    turn.send()


def is_overtaken(turn: Turn, question: Question) -> bool:
    """Whether the shifts, or who holds them, are no longer as the question put it."""
    if question.kind in ("review", "which"):
        return False
    board, deal = turn.board, question.deal
    if question.terms != turn.terms_of(question.options):
        return True
    if question.kind in ("offer", "hold"):
        held_for = (seat.held_for for seat in board.shift(deal.shifts[0]).seats)
        if question.asked not in held_for:
            return True
    if question.kind == "cover":
        seat = board.shift(deal.shifts[0]).seat_of(question.asker or 0)
        if not (seat and seat.cover_wanted):
            return True
    return any(
        board.shift(id_).cancelled
        or not turn.house.people[person].active
        or (board.shift(id_).seat_of(person) is not None) == gained
        for person, id_, gained in deal.moves
    )
