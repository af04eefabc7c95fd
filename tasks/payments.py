"""Applies webhooks, and makes the calls to the provider that the lane has asked for."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial

from connectors.channel import ChannelError
from connectors.database import selling, state
from connectors.database.engine import DatabaseUnavailable
from connectors.database.store import Store
from connectors.payments import Order, Provider, provider_for
from domain.board import Board
from domain.payments import checkouts, errands
from domain.payments.news import News
from domain.payments.till import Checkout, Entry, Payment
from domain.replies import Wording
from tasks.failures import describe, noting
from tasks.notify import send

log = logging.getLogger(__name__)
CALLS_AT_ONCE = 8
EVENTS_AT_ONCE = 200
SETTLE_SECONDS = 20
NOT_SET_UP = "The [payments] settings of this worker do not name {}."


def settle(store: Store, seconds: float = SETTLE_SECONDS, routine: bool = True) -> bool:
    """Work until nothing is due, or the time is up. Returns whether anything was.

    Whoever has someone waiting leaves out the `routine` looks at pages and refunds.
    """
    deadline, worked = time.monotonic() + seconds, False
    while (not worked or time.monotonic() < deadline) and selling.has_work(store, routine):
        worked = True
        _apply_events(store)
        _run_errands(store, routine)
        send(store)
    return worked


def _apply_events(store: Store) -> None:
    """News changes nothing the second time, so a crash before the mark does no harm."""
    if events := selling.waiting_events(store, EVENTS_AT_ONCE):
        if not _try_hearing(store, list(events.values())):
            for news in events.values():
                _try_hearing(store, [news])
        selling.mark_applied(store, list(events))


def _try_hearing(store: Store, every: list[News]) -> bool:
    """One that cannot be applied must not hold up the rest. `shiftlock check` finds its payment."""
    heard = [each for news in every for each in (news, *selling.earlier_refunds(store, news))]
    try:
        with store.lane() as board:
            for news in heard:
                errands.hear(board, news)
    except DatabaseUnavailable:
        raise
    except Exception as error:
        log.error("A webhook could not be applied: %s", describe(error))
        state.note_error(store, "payments", describe(error))
        return False
    return True


def _run_errands(store: Store, routine: bool) -> None:
    with suppress(ChannelError):
        _provider(store)  # Its SDK is slow to import, and the lane must not wait for that.
    with store.lane() as board:
        due = errands.take(board, CALLS_AT_ONCE, routine)
        calls = [_prepared(store, board, entry) for entry in due]
    with ThreadPoolExecutor(2 * CALLS_AT_ONCE) as pool:
        list(pool.map(partial(_run_errand, store), due, calls))


def _prepared(store: Store, board: Board, entry: Entry) -> Callable[[], News] | ChannelError:
    """The exact request is committed before it is sent, so that any worker can repeat it."""
    try:
        name, provider = _provider(store)
        if isinstance(entry, Checkout) and not entry.provider:
            shift = Wording(board.house).shift(board.shift(entry.shift_id).priced(None))
            order = Order(entry.key, *entry.price, shift, entry.made_at + checkouts.PAGE_LIFETIME)
            entry.provider, entry.parameters = name, provider.parameters(order)
    except ChannelError as error:
        return error
    if name != entry.provider:
        return ChannelError(NOT_SET_UP.format(entry.provider))
    if isinstance(entry, Payment):
        if entry.refund_id:
            return partial(provider.refund_news, entry.refund_id)
        return partial(provider.refund, entry.refund_key, entry.id)
    if entry.state == "opening":
        return partial(provider.open_page, entry.key, entry.parameters or {})
    # A closed one without a link was given up while it was being made, and may still be open.
    only_look = entry.url if entry.state == "closed" else entry.is_payable(board.now)
    return partial(provider.page if only_look else provider.close_page, entry.page_id)


def _provider(store: Store) -> tuple[str, Provider]:
    if not (settings := store.settings.payments):
        raise ChannelError(NOT_SET_UP.format("a provider"))
    return settings.provider, provider_for(settings)


def _run_errand(store: Store, entry: Entry, call: Callable[[], News] | ChannelError) -> None:
    try:
        with noting(store, "payments"):
            if isinstance(call, ChannelError):
                raise call
            news = call()
    except ChannelError as error:
        with store.lane() as board:
            errands.failed(board, entry, error.permanent, timedelta(seconds=error.retry_after))
    else:
        refunds = selling.earlier_refunds(store, news)
        with store.lane() as board:
            errands.answered(board, entry, news)
            for each in refunds:
                errands.hear(board, each)
