"""A seat is held while its buyer pays, and is let go only once the page is closed."""

from datetime import timedelta

from domain import questions, replies
from domain.deals import Deal
from domain.journal import Notice
from domain.payments.till import Checkout, new_key
from domain.schedule import Shift
from domain.turn import Turn

# Stripe wants a page to last 30 minutes from its making, so what is over leaves time to retry.
PAGE_LIFETIME = timedelta(minutes=35)
OPENING_TIME = timedelta(minutes=4)
# The hold outlives the page, so that a payment in its last second still finds its seat.
MARGIN = timedelta(minutes=5)
HOLD = PAGE_LIFETIME + MARGIN


def begin(turn: Turn, deal: Deal, shift: Shift) -> None:
    """The lane calls nobody, so the link comes later. Asking again gives the same one."""
    till, take = turn.board.till, deal.actions[0]
    if known := till.unpaid(take.person, turn.now).get(shift.id):
        turn.tell(take.person, how_to_pay(turn, known))
        turn.checkout = known if known.url and take.person == turn.speaker else None
        return
    for question in turn.board.questions.open_of(take.person):
        if question.kind in ("offer", "hold") and question.deal.shifts == [shift.id]:
            questions.close(turn, question)
    assert shift.cost
    turn.hold(take.person, turn.board.shift(shift.id), turn.now + HOLD, take.relieves)
    ends, terms = min(turn.now + PAGE_LIFETIME, shift.start), turn.terms_of((deal,))
    checkout = Checkout(
        new_key(), shift.id, take.person, deal, terms, *shift.cost, turn.now, ends, turn.now
    )
    till.save(checkout)
    if take.person == turn.speaker:
        turn.checkout = checkout


def how_to_pay(turn: Turn, checkout: Checkout) -> str:
    shift = turn.board.shift(checkout.shift_id)
    return (replies.PAY_HERE if checkout.url else replies.LINK_FOLLOWS).format(
        shift=turn.words.shift(shift),
        price=checkout.price,
        until=turn.words.moment(checkout.expires_at),
        url=checkout.url,
        id=shift.id,
    )


def tell_buyer(turn: Turn, checkout: Checkout, text: str) -> None:
    """As the reply to their message, if that still waits."""
    url = checkout.url if checkout.state == "open" else None
    notice = Notice("notice", checkout.person_id, text, payment_url=url)
    if message := checkout.message_id:
        body = f"{checkout.reply}\n{text}".strip()
        notice = notice._replace(kind="reply", body=body, message_id=message, route=checkout.route)
        turn.board.till.answers[message] = body, url
        checkout.message_id, checkout.reply = None, ""
    if message or url:
        turn.board.journal.notices.append(notice)
    else:
        turn.tell(checkout.person_id, text)


def give_up(
    turn: Turn, checkout: Checkout, sentence: str = replies.HOLD_ENDED, quietly: bool = False
) -> None:
    if checkout.state not in ("opening", "open"):
        return
    board, person = turn.board, checkout.person_id
    shift = board.shift(checkout.shift_id)
    # Nobody has the link of a page that is still opening, so nobody can pay on it.
    if checkout.state == "opening":
        close(turn, checkout)
    else:
        checkout.state, checkout.due_at = "closing", turn.now
        board.till.save(checkout)
    has_newer_link = checkout.url and shift.id in board.till.unpaid(person, turn.now)
    if not (quietly or has_newer_link):
        sentence = replies.NO_PAYMENT_NEEDED if shift.seat_of(person) else sentence
        tell_buyer(turn, checkout, sentence.format(shift=turn.words.shift(shift)))


def close(turn: Turn, checkout: Checkout) -> None:
    checkout.state = "closed"
    checkout.due_at = turn.now + MARGIN if checkout.page_id else None
    turn.board.till.save(checkout)
    questions.unhold_if_unwanted(turn, checkout.person_id, checkout.shift_id)


def withdraw(turn: Turn, person: int, shift: Shift) -> bool:
    """Returns whether the person had anything to pay there."""
    checkout = shift.price and turn.board.till.unpaid(person, turn.now).get(shift.id)
    if checkout:
        unanswered = checkout.message_id is not None
        give_up(turn, checkout)
        if unanswered:
            turn.tell(person, replies.HOLD_ENDED.format(shift=turn.words.shift(shift)))
    return bool(checkout)


def is_as_offered(turn: Turn, checkout: Checkout) -> bool:
    cost = turn.board.shift(checkout.shift_id).cost
    return (checkout.terms, checkout.price) == (turn.terms_of((checkout.deal,)), cost)


def end_overtaken(turn: Turn, shift: Shift) -> None:
    """Give up each checkout whose seat is no longer on offer as it was."""
    live = turn.board.till.checkouts_on(shift)
    held = {seat.held_for for seat in shift.seats if seat.on_offer} - {*shift.holders}
    # Those that are still open were all offered the same, or an earlier turn would have ended them.
    changed = any(not is_as_offered(turn, c) for c in [c for c in live if c.state != "closing"][:1])
    for checkout in live:
        if changed or checkout.person_id not in held:
            give_up(turn, checkout)
