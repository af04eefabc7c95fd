"""What news of a page does: a link to pass on, a seat to confirm, or money to give back."""

from domain import booking, replies
from domain.payments import checkouts, refunds
from domain.payments.news import Charge, PageNews
from domain.payments.till import Checkout, Payment
from domain.policy import NO_SEAT, obstacle
from domain.turn import Turn


def hear(turn: Turn, news: PageNews) -> None:
    till = turn.board.till
    if not (checkout := till.checkout(news.key)):
        for charge in news.charges:
            turn.alert(replies.UNKNOWN_PAYMENT_ALERT.format(id=charge.id), key=f"paid {charge.id}")
        return
    if not checkout.page_id:
        checkout.page_id, checkout.due_at = news.id, checkout.due_at or turn.now
        till.save(checkout)
    # The seat is confirmed before the hold ends, so that nobody is offered it in between.
    fresh = [charge for charge in news.charges if not till.payment(charge.id)]
    for charge in fresh:
        _take_payment(turn, checkout, charge)
    if news.closed or fresh:
        # Whoever has paid has heard what came of it.
        checkouts.give_up(turn, checkout, quietly=bool(fresh and checkout.url))
    if news.closed and checkout.state != "closed":
        checkouts.close(turn, checkout)
    elif checkout.state == "opening" and news.url:
        checkout.state, checkout.url = "open", news.url
        till.save(checkout)
        checkouts.tell_buyer(turn, checkout, checkouts.how_to_pay(turn, checkout))


def _take_payment(turn: Turn, checkout: Checkout, charge: Charge) -> None:
    board, buyer = turn.board, checkout.person_id
    shift, deal = board.shift(checkout.shift_id), checkout.paid_deal
    payment = Payment(
        charge.id, checkout.provider, checkout.key, buyer, charge.amount, charge.currency,
        turn.now, shift.id, buyer, turn.now,
    )  # fmt: skip
    if payment.price != checkout.price:
        return refunds.pass_to_coordinator(turn, payment, "wrong_amount")
    if board.till.payment_for(buyer, shift) or checkout.used:
        return refunds.refund(turn, payment, "second")
    if shift.cancelled or shift.end <= turn.now or not checkouts.is_as_offered(turn, checkout):
        return refunds.refund(turn, payment, "cancelled" if shift.cancelled else "changed")
    if not shift.seat_of(buyer) and (stop := obstacle(board, deal)):
        booking.log(turn, deal, "taken" if stop.reason in NO_SEAT else "refused", stop)
        turn.tell(buyer, booking.explain(turn, stop, buyer))
        return refunds.refund(turn, payment, "no_seat")
    checkout.used = True
    board.till.save(checkout)
    board.till.save(payment)
    turn.tell(buyer, replies.PAID.format(price=payment.price))
    if shift.seat_of(buyer):
        return turn.tell(buyer, replies.STILL_ON.format(shift=turn.words.shift(shift)))
    booking.attempt(turn, deal, f"paid {payment.price}")
    return None
