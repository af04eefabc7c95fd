"""How a question reaches the coordinator, and how it ends."""

from datetime import timedelta
from typing import Literal

from domain import replies
from domain.deals import Question
from domain.payments.terms import given_up
from domain.turn import Turn

FIRST_CHASE = timedelta(hours=2)
FIRST_URGENT_CHASE = timedelta(minutes=15)
URGENT_WITHIN = timedelta(hours=24)


def escalate(turn: Turn, question: Question) -> None:
    """Tell the coordinator, and again each time that the wait has doubled."""
    shifts = [turn.board.shift(id_) for deal in question.options for id_ in deal.shifts]
    if question.with_coordinator or question.kind == "approval":
        question.urgent |= any(shift.start - turn.now < URGENT_WITHIN for shift in shifts)
    text = summary(turn, question)
    chase = replies.CHASE.format(alert=text)
    turn.alert(chase if question.with_coordinator else text, question.urgent, question)
    wait = max(
        FIRST_URGENT_CHASE if question.urgent else FIRST_CHASE, turn.now - question.opened_at
    )
    question.with_coordinator = True
    question.due_at = min(turn.now + wait, question.expires_at)
    turn.board.questions.save(question)


def summary(turn: Turn, question: Question) -> str:
    name = turn.words.name(question.asker) if question.asker else "an unknown sender"
    if question.kind == "approval":
        deal = turn.describe(question.deal, None)
        alert = replies.APPROVAL_ALERT.format(id=question.id, name=name, deal=deal)
        paid = question.is_open and given_up(turn.board, question.deal)
        return f"{alert} {replies.REFUND_HINT.format(id=question.id)}" if paid else alert
    doubt = replies.DOUBTS[question.reason]
    return replies.REVIEW_ALERT.format(id=question.id, name=name, doubt=doubt)


def close(
    turn: Turn, question: Question, state: Literal["answered", "expired", "lapsed"] = "answered"
) -> None:
    """End a question, and let go of the seats that were held for it alone."""
    board = turn.board
    question.state, question.closed_at = state, turn.now
    question.closed_by = turn.actor if state == "answered" else None
    board.questions.save(question)
    for person, shift in _holds(question):
        unhold_if_unwanted(turn, person, shift, question.asker)


def unhold_if_unwanted(turn: Turn, person: int, shift_id: str, asker: int | None = None) -> None:
    board, shift = turn.board, turn.board.shift(shift_id)
    asked = any((person, shift.id) in _holds(q) for q in board.questions.open_of(asker or person))
    if not (asked or board.till.keeps_hold(person, shift)):
        turn.unhold(person, shift)


def _holds(question: Question) -> list[tuple[int, str]]:
    if question.kind not in ("consent", "approval", "offer", "hold"):
        return []
    return [(move.person, move.shift) for move in question.deal.moves if move.gained]


def siblings(turn: Turn, question: Question) -> list[Question]:
    """The open questions that put the same request to other colleagues."""
    if question.asker is None:
        return []
    return [
        other
        for other in turn.board.questions.open_of(question.asker)
        if other is not question
        and (other.kind, other.message_id) == (question.kind, question.message_id)
        and other.deal.shifts == question.deal.shifts
    ]


def call_off(turn: Turn, question: Question) -> None:
    """End a question that can no longer lead anywhere, and spare a colleague the answer."""
    close(turn, question, "lapsed")
    if question.kind in ("consent", "offer", "hold") and question.asked not in (None, turn.speaker):
        deal = turn.describe(question.deal, question.asked)
        turn.tell(question.asked, replies.NO_LONGER_NEEDED.format(deal=deal))


def tell_unchanged(turn: Turn, question: Question, sentence: str) -> None:
    """Tell the asker, once, that a request has ended, and what they still hold."""
    if question.asker is None or siblings(turn, question):
        return
    waiting = [question.asker] + [a.colleague for a in question.deal.actions if a.agreed]
    for person in dict.fromkeys(waiting):
        deal = turn.describe(question.deal, person)
        turn.tell(person, sentence.format(deal=deal, name=turn.words.name(question.asked)))
        for move in question.deal.moves:
            shift = turn.board.shift(move.shift)
            if move.person == person and not move.gained and shift.seat_of(move.person):
                turn.tell(person, replies.STILL_ON.format(shift=turn.words.shift(shift)))
