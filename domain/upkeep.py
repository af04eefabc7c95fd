"""Work that the clock brings: expiry, chasing, reminders, and shifts that are still short."""

from datetime import timedelta

from domain import questions, replies, review
from domain.aftermath import turn_of
from domain.board import Board
from domain.deals import Question
from domain.house import days_from
from domain.journal import Cause, Notice
from domain.policy import HOUR
from domain.schedule import Shift, in_order
from domain.turn import Turn

CLOCK = Cause("clock")
SHORT_NOTICE = timedelta(days=1)


def attend_to_due(board: Board) -> None:
    """Runs before every decision, so that a lapsed offer passes on before a newcomer is heard."""
    for question in board.questions.due():
        with turn_of(board, CLOCK) as turn:
            if question.is_open and question.expires_at <= board.now:
                _expire(turn, question)
            elif question.is_open:
                questions.escalate(turn, question)


def _expire(turn: Turn, question: Question) -> None:
    questions.close(turn, question, "expired")
    if question.kind in ("consent", "approval"):
        questions.tell_unchanged(turn, question, replies.EXPIRED)
    elif question.kind == "review":
        review.tell_sender(turn, question, replies.REVIEW_EXPIRED)
    elif question.kind in ("offer", "hold"):
        shift = turn.words.shift(turn.board.shift(question.deal.shifts[0]))
        turn.tell(question.asked, replies.OFFER_EXPIRED.format(shift=shift))
    if question.with_coordinator:
        turn.alert(replies.EXPIRED_ALERT.format(alert=questions.summary(turn, question)))


def look_ahead(board: Board) -> None:
    """Queue reminders and alerts. Their keys see to it that each goes once."""
    with turn_of(board, CLOCK) as turn:
        # A hold that has run out, or a rule that no longer bars someone, frees a seat for the line.
        turn.touched = dict.fromkeys(board.waitlists)
    reach = max(SHORT_NOTICE, (board.house.rules.reminder_hours or 0) * HOUR)
    days = days_from(board.house.day_of(board.now), reach.days + 2)
    for shift in sorted(board.on(*days), key=in_order):
        board.journal.notices += timed_notices(board, shift)


def timed_notices(board: Board, shift: Shift) -> list[Notice]:
    """The reminders and alerts that are true of a shift now."""
    ahead, notices = shift.start - board.now, []
    described, key = replies.Wording(board.house).shift(shift), f"{shift.id} {shift.start:%F %R}"
    if timedelta() < ahead <= (board.house.rules.reminder_hours or 0) * HOUR:
        body = replies.REMINDER.format(shift=described)
        notices += [
            Notice("reminder", holder, body, shift_id=shift.id, key=f"remind {holder} {key}")
            for holder in shift.holders
        ]
    if timedelta() < ahead <= SHORT_NOTICE and any(seat.on_offer for seat in shift.seats):
        body = replies.SHORT_ALERT.format(shift=described)
        notices.append(Notice("short", None, body, shift_id=shift.id, key=f"short {key}"))
    return notices


def is_stale(board: Board, notice: Notice) -> bool:
    """Asked just before sending. A reply, or word of a change, is always worth having."""
    if notice.kind in ("reminder", "short") and notice.shift_id:
        return notice.key not in {n.key for n in timed_notices(board, board.shift(notice.shift_id))}
    question = board.questions.get(notice.question_id) if notice.question_id else None
    if notice.kind in ("reply", "followup") or question is None:
        return False
    return not question.is_open or question.expires_at <= board.now
