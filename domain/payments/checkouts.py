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
    ends, terms = turn.now + PAGE_LIFETIME, turn.terms_of((deal,))
    turn.hold(take.person, turn.board.shift(shift.id), ends + MARGIN, take.relieves)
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
        until=turn.words.moment(min(checkout.expires_at, shift.start)),
        url=checkout.url,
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


def give_up(turn: Turn, checkout: Checkout, sentence: str = replies.HOLD_ENDED) -> None:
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
    if sentence and shift.seat_of(person):
        sentence = replies.NO_PAYMENT_NEEDED
    elif checkout.url and shift.id in board.till.unpaid(person, turn.now):
        sentence = ""  # They have a newer link.
    if sentence:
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


def end_overtaken(turn: Turn, shift: Shift) -> None:
    """Give up each checkout whose seat is no longer on offer as it was."""
    live = turn.board.till.checkouts_on(shift)
    held = {seat.hold(turn.now) for seat in shift.seats if seat.on_offer} - {*shift.holders}
    terms = turn.terms_of((live[0].deal,)) if live else ""
    for checkout in live:
        if (
            checkout.person_id not in held
            or (checkout.terms, checkout.price) != (terms, shift.cost)
            or not turn.house.people[checkout.person_id].active
            or turn.now >= min(checkout.expires_at, shift.start)
        ):
            give_up(turn, checkout)
