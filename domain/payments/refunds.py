"""A payment without a seat is refunded, or else waits for the coordinator."""

from datetime import timedelta

from domain import questions, replies
from domain.deals import Action, Question
from domain.errors import ShiftlockError
from domain.payments import terms
from domain.payments.news import RefundNews
from domain.payments.till import Payment, new_key
from domain.schedule import Shift
from domain.turn import Turn

# A refund that the provider has not accepted, or not finished, in this time goes to a person.
ACCEPTED_WITHIN = timedelta(hours=1)
FINISHED_WITHIN = timedelta(days=14)
# News of one refund only moves forward: one that has succeeded can still fail.
PROGRESS = ("pending", "succeeded", "failed")


def in_words(turn: Turn, sentence: str, payment: Payment) -> str:
    return sentence.format(
        id=payment.id,
        name=turn.words.name(payment.payer),
        price=payment.price,
        shift=turn.words.shift(turn.board.shift(payment.shift_id)),
        why=replies.PAYMENT_TROUBLES.get(payment.reason),
    )


def refund(turn: Turn, payment: Payment, reason: str) -> None:
    payment.refund_key, payment.refund_id, payment.refund_state = new_key(), "", "pending"
    payment.state, payment.due_at = "refunding", turn.now
    _note(turn, payment, reason)
    turn.tell(payment.payer, in_words(turn, replies.REFUNDING, payment))


def pass_to_coordinator(turn: Turn, payment: Payment, reason: str) -> None:
    payment.state = "exception"
    _note(turn, payment, reason)
    turn.alert(in_words(turn, replies.PAYMENT_ALERT, payment))
    turn.tell(payment.payer, in_words(turn, replies.PAYMENT_WITH_COORDINATOR, payment))


def _note(turn: Turn, payment: Payment, reason: str) -> None:
    payment.reason, payment.changed_at = reason, turn.now
    turn.board.till.save(payment)


def hand_on(turn: Turn, action: Action) -> None:
    """A payment follows its holder to another seat with a price, or else stays with its seat."""
    board = turn.board
    gains = {move.person: board.shift(move.shift) for move in action.moves if move.gained}
    losses = [move for move in action.moves if gains and not move.gained]
    paid = [board.till.payment_for(person, board.shift(id_)) for person, id_, _ in losses]
    for payment in filter(None, paid):
        if (gained := gains.get(payment.holder)) and gained.cost:
            payment.shift_id = gained.id
        elif action.colleague is not None:
            payment.holder = action.colleague if payment.holder == action.person else action.person
        board.till.save(payment)


def match_to_seats(turn: Turn, shift: Shift) -> None:
    till, holders = turn.board.till, set(shift.holders)
    for payment in till.unseated_from(shift):
        if payment.holder in holders and not till.payment_for(payment.holder, shift):
            payment.state = "seated"
            _note(turn, payment, "")
    for payment in till.payments_on(shift):
        if shift.cancelled:
            refund(turn, payment, "cancelled")
        elif payment.holder not in holders:
            pass_to_coordinator(turn, payment, "unseated")


def hear(turn: Turn, news: RefundNews) -> None:
    payment = turn.board.till.payment(news.charge)
    if not payment:
        return
    if news.id == payment.refund_id:
        if PROGRESS.index(news.state) <= PROGRESS.index(payment.refund_state):
            return
    elif not _is_the_refund(payment, news):
        return
    if payment.state == "seated":
        turn.alert(in_words(turn, replies.REFUNDED_BY_HAND_ALERT, payment))
    payment.refund_id, payment.refund_state = news.id, news.state
    if news.state == "failed":
        payment.due_at = None
        pass_to_coordinator(turn, payment, "refund_failed")
        return
    payment.state = "refunded" if news.state == "succeeded" else "refunding"
    payment.due_at = payment.due_at or turn.now
    _note(turn, payment, payment.reason or "by_hand")
    if news.state == "succeeded":
        turn.tell(payment.payer, in_words(turn, replies.REFUNDED, payment))


def _is_the_refund(payment: Payment, news: RefundNews) -> bool:
    """Ours, or one of the whole amount that someone has made at the provider."""
    if news.key:
        return news.key == payment.refund_key and not payment.refund_id
    under_way = payment.refund_id and payment.refund_state != "failed"
    return news.amount == payment.amount and not under_way


def watch(turn: Turn, payment: Payment) -> None:
    patience = FINISHED_WITHIN if payment.refund_id else ACCEPTED_WITHIN
    if payment.state == "refunding" and turn.now - payment.changed_at > patience:
        payment.due_at = payment.due_at if payment.refund_id else None
        pass_to_coordinator(turn, payment, "refund_stuck")


def _named(turn: Turn, id_: str, *states: str) -> Payment:
    payment = turn.board.till.payment(id_.strip())
    if not payment:
        raise ShiftlockError(f"There is no payment {id_!r}. See `shiftlock payments list`.")
    if payment.state not in states:
        raise ShiftlockError(f"Payment {payment.id} is {payment.state}.")
    return payment


def refund_by_order(turn: Turn, id_: str) -> None:
    """The coordinator's one step: the money goes back, and its seat is freed."""
    payment = _named(turn, id_, "seated", "exception", "settled")
    if payment.state == "seated":
        shift = turn.board.shift(payment.shift_id)
        turn.release(payment.holder, shift, "refunded")
        turn.tell(payment.holder, replies.OFF.format(shift=turn.words.shift(shift)))
    refund(turn, payment, "ordered")
    turn.reply(in_words(turn, replies.REFUND_ORDERED, payment))


def refund_request(turn: Turn, approval: Question) -> None:
    """Answer a drop, swap or give of a paid seat with a refund instead."""
    if not (payments := terms.given_up(turn.board, approval.deal)):
        raise ShiftlockError(f"Approval {approval.id} gives up no paid seat.")
    questions.close(turn, approval)
    for payment in payments:
        refund_by_order(turn, payment.id)
    if len(approval.deal.moves) > len(payments):
        questions.tell_unchanged(turn, approval, replies.REFUNDED_INSTEAD)


def settle(turn: Turn, id_: str) -> None:
    payment = _named(turn, id_, "exception")
    payment.state = "settled"
    _note(turn, payment, payment.reason)
    turn.record("changed", turn.board.shift(payment.shift_id), None, f"{payment.id} is settled")
    for reader in (payment.payer, None):
        turn.tell(reader, in_words(turn, replies.PAYMENT_SETTLED, payment))
