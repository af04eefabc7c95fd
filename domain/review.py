"""Unclear messages: the sender is asked where a number can settle it, else the coordinator."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from domain import booking, questions, replies
from domain.deals import Action, Deal, Question
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.messages import Outcome
from domain.policy import HOUR, NO_SEAT, obstacle
from domain.turn import Turn

LIFETIME = timedelta(days=7)
WORKS_SOON = timedelta(hours=12)


def open_review(turn: Turn, doubt: str, options: Sequence[Deal] = ()) -> Outcome:
    board, sender = turn.board, turn.speaker
    if options:
        retire_numbered(turn)
    asked = sender if options else None
    question = turn.ask("review", asked, tuple(options), turn.now + LIFETIME, sender, doubt)
    held = board.held_by(sender) if sender else []
    dropped = [board.shift(a.shift) for d in options for a in d.actions if a.verb == "drop"]
    question.urgent = (
        doubt == "under_way"
        or any(shift.overlaps(turn.now, turn.now + WORKS_SOON) for shift in held)
        or any(shift.overlaps(turn.now, turn.now + questions.URGENT_WITHIN) for shift in dropped)
    )
    if question.urgent or not options:
        questions.escalate(turn, question)
    else:
        question.due_at = turn.now + turn.house.rules.question_hours * HOUR

    reason = replies.DOUBTS[doubt]
    choices = [turn.describe(deal, sender) for deal in options]
    if not options:
        turn.reply(replies.TO_COORDINATOR.format(doubt=reason))
    elif len(options) == 1:
        turn.tell(sender, replies.DID_YOU_MEAN.format(doubt=reason, deal=choices[0]), question)
    else:
        turn.tell(sender, replies.WHICH_ONE.format(doubt=reason), question)
        turn.reply(replies.numbered(choices))
    if options and question.urgent:
        turn.reply(replies.COORDINATOR_KNOWS)
    return "review"


def numbered_question(turn: Turn) -> Question | None:
    asked = turn.board.questions.open_of(turn.speaker) if turn.speaker else []
    numbered = (q for q in asked if q.kind in ("review", "which") and q.asked == turn.speaker)
    return next(numbered, None)


def retire_numbered(turn: Turn) -> None:
    """A person has one numbered question at a time, so that "2" has one meaning."""
    if question := numbered_question(turn):
        if question.kind == "which":
            questions.close(turn, question)
        else:
            hand_over(turn, question)


def hand_over(turn: Turn, question: Question) -> None:
    question.asked = None
    turn.board.questions.save(question)
    if not question.with_coordinator:
        questions.escalate(turn, question)


def for_coordinator(turn: Turn, id_: int, kind: str) -> Question:
    """The first answer closes an item; a second is told who gave it."""
    question = turn.board.questions.get(id_)
    if not question or question.kind != kind:
        raise ShiftlockError(f"There is no {kind} {id_}. See `shiftlock review list`.")
    if question.state == "answered":
        name = turn.words.name(question.closed_by)
        raise ShiftlockError(f"{name} has already answered {kind} {id_}.")
    if not question.is_open:
        raise ShiftlockError(f"That {kind} has {question.state}, and its sender was told.")
    return question


def option(turn: Turn, question: Question, number: int) -> Deal:
    if not 1 <= number <= len(question.options):
        count = replies.counted(len(question.options), "option")
        raise ShiftlockError(f"Review {question.id} has {count}.")
    if question.terms != turn.terms_of(question.options):
        raise ShiftlockError("Those shifts have changed since the message. Name the shift instead.")
    return question.options[number - 1]


def chosen(turn: Turn, question: Question, take: Sequence[str], drop: Sequence[str]) -> Deal:
    """The deal that the coordinator means by naming shifts."""
    if question.asker is None:
        raise ShiftlockError("The sender is unknown. Assign the shift, then dismiss this review.")
    if not (take or drop):
        raise ShiftlockError("Choose a shift to give up, one to take, or both.")
    actions = [Action("drop", question.asker, turn.board.shift(id_).id) for id_ in drop]
    actions += [Action("take", question.asker, turn.board.shift(id_).id) for id_ in take]
    return Deal(tuple(actions), question.asker)


def settle(
    turn: Turn, question: Question, deal: Deal | None, note: str = "", override: bool = False
) -> None:
    """The coordinator's answer to a review: what was meant, or None for no change."""
    questions.close(turn, question)
    tell_sender(turn, question, replies.REVIEW_SETTLED if deal else replies.REVIEW_DISMISSED, note)
    if deal:
        _carry_out(turn, replace(deal, approved=True, override=override), "review")


def approve(turn: Turn, question: Question, override: bool = False) -> None:
    questions.close(turn, question)
    turn.tell(
        question.asker, replies.APPROVED.format(deal=turn.describe(question.deal, question.asker))
    )
    _carry_out(turn, replace(question.deal, approved=True, override=override), "approved")


def deny(turn: Turn, question: Question, note: str = "") -> None:
    questions.close(turn, question)
    questions.tell_unchanged(turn, question, replies.DENIED)
    if note:
        turn.tell(question.asker, replies.COORDINATOR_SAYS.format(note=note))


def _carry_out(turn: Turn, deal: Deal, note: str) -> None:
    stop = obstacle(turn.board, deal)
    if stop and stop.reason not in NO_SEAT:
        # The item stays open, for the coordinator to override the rule or turn it down.
        raise booking.objection(turn, deal, stop)
    outcome = booking.attempt(turn, deal, note)
    turn.reply(f"{outcome.capitalize()}: {turn.describe(deal, None)}.")


def tell_sender(turn: Turn, question: Question, sentence: str, note: str = "") -> None:
    text = sentence.format(when=turn.words.moment(question.opened_at))
    text += f"\n{replies.COORDINATOR_SAYS.format(note=note)}" if note else ""
    if question.asker:
        turn.tell(question.asker, text)
    else:
        turn.board.journal.notices.append(
            Notice("followup", None, text, question.message_id, public=True)
        )
