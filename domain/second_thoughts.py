"""Undoing a change, and withdrawing a request that still waits."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from domain import booking, cover, questions, replies, review
from domain.answers import Verdict, fits
from domain.deals import Action, Deal, Question
from domain.payments import checkouts
from domain.requests import Wanted
from domain.schedule import Shift
from domain.text import fold
from domain.turn import Turn

UNDO_WITHIN = timedelta(minutes=10)


def undo(turn: Turn, person: int) -> Verdict:
    board = turn.board
    history = [change for change in board.changes_by(person) if change.person_id is not None]
    # What we last spoke of is what "undo" is about: a request that waits, or a change.
    in_view = board.last_named_to(person)
    for about in (Wanted(ids=(fold(id_),)) for id_ in sorted(in_view)):
        if _withdrawals(turn, person, about):
            return withdraw(turn, person, about)
    last = [c for c in history if (c.at, c.message_id) == (history[-1].at, history[-1].message_id)]
    if not any(change.actor_id for change in last):
        excuse = replies.NOTHING_TO_UNDO
    elif last[0].note == "undo":
        excuse = replies.ALREADY_UNDONE
    elif any(change.actor_id != person or change.note in ("agreed", "cover") for change in last):
        excuse = replies.UNDO_NOT_YOURS
    elif turn.now - last[0].at > UNDO_WITHIN:
        excuse = replies.UNDO_TOO_LATE
    else:
        actions = tuple(
            Action(
                "drop" if change.kind == "assigned" else "take", change.person_id, change.shift_id
            )
            for change in reversed(last)
            if change.person_id is not None
        )
        deal = Deal(actions, person, approved=True)
        if in_view.isdisjoint(deal.shifts):
            return review.open_review(turn, "which_change", [deal]), None
        outcome = booking.attempt(turn, deal, "undo")
        for action in actions:
            shift = board.shift(action.shift)
            soon = shift.start - turn.now < questions.URGENT_WITHIN
            if outcome == "confirmed" and action.verb == "take" and soon:
                name = turn.words.name(action.person)
                turn.alert(replies.UNDO_ALERT.format(name=name, shift=turn.words.shift(shift)))
        return outcome, deal
    turn.reply(excuse)
    return "refused", None


def withdraw(turn: Turn, person: int, about: Wanted) -> Verdict:
    # "Cancel that" is about what we last spoke of, never an older request.
    in_view = sorted(turn.board.last_named_to(person))
    abouts = [Wanted(ids=(fold(id_),)) for id_ in in_view] if about.it else [about]
    withdrawals = next(filter(None, (_withdrawals(turn, person, each) for each in abouts)), [])
    if len(withdrawals) != 1:
        return review.open_review(turn, "which_shift" if withdrawals else "not_understood"), None
    withdrawals[0]()
    return "answered", None


def _withdrawals(turn: Turn, person: int, about: Wanted) -> list[Callable[[], object]]:
    """A way to withdraw each thing that the person is waiting for, and that fits their words."""
    board = turn.board

    def is_about(shift: Shift) -> bool:
        return shift.start > turn.now and fits(turn, [shift.id], about)

    requests = {
        question.message_id: question
        for question in board.questions.open_of(person)
        if question.kind in ("consent", "approval", "review")
        and question.asker == person
        and any(fits(turn, deal.shifts, about) for deal in question.options)
    }
    covers = [
        shift
        for shift in board.held_by(person)
        if (seat := shift.seat_of(person)) and seat.cover_wanted and is_about(shift)
    ]
    queues = [board.shift(id_) for id_, places in board.waitlists.items() if places.get(person)]
    unpaid = filter(is_about, map(board.shift, board.till.unpaid(person, turn.now)))
    return [
        *(partial(checkouts.withdraw, turn, person, shift) for shift in unpaid),
        *(partial(_withdraw_request, turn, question) for question in requests.values()),
        *(partial(cover.withdraw, turn, person, shift) for shift in covers),
        *(partial(_leave_waitlist, turn, person, shift) for shift in queues if is_about(shift)),
    ]


def _withdraw_request(turn: Turn, question: Question) -> None:
    if question.kind == "review":
        questions.close(turn, question)
        turn.reply(replies.NO_NOTED)
        return
    if question.kind == "approval":
        told = {"name": turn.words.name(question.asker), "deal": turn.describe(question.deal, None)}
        turn.alert(replies.WITHDRAWN_ALERT.format(**told))
    for each in (question, *questions.siblings(turn, question)):
        questions.call_off(turn, each)
    questions.tell_unchanged(turn, question, replies.WITHDRAWN)


def _leave_waitlist(turn: Turn, person: int, shift: Shift) -> None:
    turn.board.set_place(shift.id, person, None)
    turn.reply(replies.LEFT_WAITLIST.format(shift=turn.words.shift(shift)))
