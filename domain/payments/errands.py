"""When to call the provider about a checkout or a payment, and what its silence means."""

from dataclasses import replace
from datetime import timedelta

from domain import replies
from domain.aftermath import turn_of
from domain.board import Board
from domain.journal import Cause
from domain.payments import checkouts, paying, refunds
from domain.payments.news import News, PageNews, RefundNews
from domain.payments.till import Checkout, Entry, Payment
from domain.policy import obstacle

PROVIDER = Cause("payment")
# Longer than any one call. A worker that dies leaves its errand to another after this.
LEASE = timedelta(seconds=45)
SOONEST_RETRY, POLL = timedelta(seconds=2), timedelta(minutes=1)
# A bank can authorise a payment days after its page has closed, and turn a refund back later still.
WATCH_PAGES, WATCH_REFUNDS = timedelta(days=3), timedelta(days=30)


def take(board: Board, count: int, routine: bool) -> list[Entry]:
    """Do what the clock brings, and lease those that still need a call.

    Without `routine`, only the calls that someone is waiting for.
    """
    due = board.till.due(board.now, count, routine)
    with turn_of(board, PROVIDER) as turn:
        for entry in due:
            if isinstance(entry, Payment):
                refunds.watch(turn, entry)
            elif entry.state == "opening" and board.now - entry.made_at > checkouts.OPENING_TIME:
                failed(board, entry, permanent=True)
            elif entry.is_payable(board.now) and obstacle(board, entry.paid_deal):
                checkouts.give_up(turn, entry)
    for entry in (due := [entry for entry in due if entry.due_at]):
        entry.due_at = board.now + LEASE
        board.till.save(entry)
    return due


def hear(board: Board, news: News) -> None:
    with turn_of(board, PROVIDER) as turn:
        if isinstance(news, PageNews):
            paying.hear(turn, news)
        else:
            refunds.hear(turn, news)


def answered(board: Board, asked: Entry, news: News) -> None:
    if isinstance(asked, Payment) and isinstance(news, RefundNews):
        # Whoever made it, this is the refund that the provider has for our request.
        news = replace(news, key=asked.refund_key)
    hear(board, news)
    if entry := _unchanged(board, asked):
        _ask_again_later(board, entry)


def failed(board: Board, asked: Entry, permanent: bool, wait: timedelta = timedelta()) -> None:
    if not (entry := _unchanged(board, asked)):
        return
    with turn_of(board, PROVIDER) as turn:
        if isinstance(entry, Checkout) and entry.state == "opening" and permanent:
            checkouts.give_up(turn, entry, replies.NO_PAGE)
            shift = turn.words.shift(board.shift(entry.shift_id))
            turn.alert(replies.NO_PAGE_ALERT.format(shift=shift))
        elif isinstance(entry, Checkout) and entry.message_id:
            checkouts.tell_buyer(turn, entry, checkouts.how_to_pay(turn, entry))
        elif isinstance(entry, Checkout) and board.now >= entry.made_at + checkouts.HOLD:
            # The page has expired by itself.
            checkouts.give_up(turn, entry)
            checkouts.close(turn, entry)
        elif isinstance(entry, Payment) and not entry.refund_id and permanent:
            entry.due_at = None
            refunds.pass_to_coordinator(turn, entry, "refund_failed")
    _ask_again_later(board, entry, max(wait, SOONEST_RETRY))


def _unchanged(board: Board, asked: Entry) -> Entry | None:
    """The entry as it now stands, unless something else has called for a new errand meanwhile."""
    till = board.till
    entry = till.checkout(asked.key) if isinstance(asked, Checkout) else till.payment(asked.id)
    return entry if entry and entry.due_at == asked.due_at else None


def _ask_again_later(board: Board, entry: Entry, retry: timedelta | None = None) -> None:
    """The older it is, the longer the wait. `retry` is the least wait after a failure."""
    now = board.now
    if isinstance(entry, Payment):
        age, is_awaited = now - entry.changed_at, not entry.refund_id
        over = entry.refund_state == "succeeded" and age > WATCH_REFUNDS
    else:
        age, is_awaited = now - entry.made_at, entry.state != "closed"
        over = age > WATCH_PAGES
    if not entry.due_at or (over and not retry):
        entry.due_at = None
    elif retry and is_awaited:
        entry.due_at = now + max(retry, min(age / 2, POLL))
    else:
        entry.due_at = now + (POLL if is_awaited else max(age, 5 * POLL))
    board.till.save(entry)
