"""Sends the outbox: side by side, in order for each recipient, and only what is still true."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import lru_cache
from threading import Event, Lock, Thread

from connectors.channel import Channel, ChannelError, Letter, Origin, configured_channels
from connectors.database import outbox, state
from connectors.database.engine import DatabaseUnavailable
from connectors.database.outbox import Stored
from connectors.database.store import Store
from domain import replies
from domain.journal import Notice
from domain.upkeep import is_stale
from tasks.failures import describe

log = logging.getLogger(__name__)
SENDERS = 6
FIRST_RETRY = timedelta(seconds=2)
LONGEST_WAIT = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(hours=6)


@contextmanager
def noting(store: Store, connector: str) -> Iterator[None]:
    """Keeps a connector's last error for `shiftlock status`, and lets out only `ChannelError`."""
    try:
        yield
        return
    except DatabaseUnavailable:
        raise
    except ChannelError as error:
        failure = error
    except Exception as error:
        failure = ChannelError(describe(error))
    log.warning("%s: %s", connector, failure)
    state.note_error(store, connector, str(failure))
    raise failure


class Courier:
    def __init__(self, store: Store, channels: list[Channel]) -> None:
        self.store, self.channels = store, channels
        self._senders: list[Thread] = []
        self._free_at = {channel.name: 0.0 for channel in channels}
        self._lock, self._stop = Lock(), Event()

    def start(self) -> None:
        """Add a sender if a notice is due. Each sender calls for another as it gets busy."""
        if not self.channels:
            return
        with self.store.connect() as connection:
            due = outbox.next_due(self.store, connection)
        with self._lock:
            self._senders = [sender for sender in self._senders if sender.is_alive()]
            if due and len(self._senders) < SENDERS and not self._stop.is_set():
                self._senders.append(Thread(target=self._send_all, daemon=True))
                self._senders[-1].start()

    def finish(self, seconds: float) -> None:
        """Go on sending for so long at the most. A letter on its way gets two seconds more."""
        for wait in (seconds, 2):
            deadline = time.monotonic() + wait
            while any(s.is_alive() for s in self._senders) and time.monotonic() < deadline:
                time.sleep(0.01)
            self._stop.set()
        self._stop.clear()

    def _send_all(self) -> None:
        try:
            while not self._stop.is_set() and (row := outbox.lease(self.store)):
                if len(self._senders) < SENDERS:
                    self.start()
                self._deliver(row)
        except Exception as error:
            log.error("Sending stopped, and will be tried again: %s", describe(error))

    def _deliver(self, row: Stored) -> None:
        store, notice = self.store, Notice._make(row._mapping[name] for name in Notice._fields)
        with store.connect() as connection:
            board = store.board(connection)
            if is_stale(board, notice):
                return outbox.finish(store, row, "stale")
            origin = outbox.origin_of(connection, notice.message_id)
            letter = Letter(
                row.id,
                notice,
                row.tries,
                row.created_at,
                board.house,
                board.house.people.get(notice.person_id or 0),
                Origin._make(origin) if origin else None,
                board.questions.get(notice.question_id) if notice.question_id else None,
                tuple((board.shift(id_), on) for id_, on in notice.bookings or ()),
            )
            usual = outbox.last_route_to(connection, notice.person_id) if letter.person else None
            channel = self._route(letter, usual)
            paused = channel and state.get(connection, channel.name, "paused until")
        if paused and (until := datetime.fromisoformat(paused)) > board.now:
            return outbox.postpone(store, row, until, "Waiting out a rate limit.", tried=False)
        try:
            if not channel:
                # Another worker may have the channel that a reply came by.
                raise ChannelError("No channel reaches them.", permanent=notice.route == "any")
            self._pace(channel)
            with noting(store, channel.name):
                whole = channel.send(letter) is not False
        except ChannelError as error:
            return self._failed(row, letter, channel, error, board.now)
        others = (c for c in self.channels if not whole and c is not channel and c.reaches(letter))
        copy = next((notice._replace(kind="notice", route=c.name, key=None) for c in others), None)
        return outbox.finish(store, row, "sent", then=copy)

    def _route(self, letter: Letter, usual: str | None) -> Channel | None:
        route = letter.notice.route
        able = [c for c in self.channels if route in ("any", c.name) and c.reaches(letter)]
        return min(able, key=lambda channel: channel.name != usual, default=None)

    def _pace(self, channel: Channel) -> None:
        with self._lock:
            start = max(self._free_at[channel.name], time.monotonic())
            self._free_at[channel.name] = start + channel.seconds_apart
        time.sleep(max(0, start - time.monotonic()))

    def _failed(
        self,
        row: Stored,
        letter: Letter,
        channel: Channel | None,
        error: ChannelError,
        now: datetime,
    ) -> None:
        if error.permanent or now - letter.created_at > GIVE_UP_AFTER:
            name = letter.person.name if letter.person else "an unknown sender"
            text = replies.UNDELIVERED_ALERT.format(id=letter.id, name=name, error=error)
            alert = None if letter.notice.is_for_coordinator else Notice("alert", None, text)
            return outbox.finish(self.store, row, "failed", str(error), alert)
        wait = min(FIRST_RETRY * 2 ** min(letter.tries - 1, 20), LONGEST_WAIT)
        if channel and error.retry_after:
            with self.store.connect() as connection:
                now, wait = self.store.now(connection), timedelta(seconds=error.retry_after)
                state.put(connection, channel.name, "paused until", (now + wait).isoformat())
        return outbox.postpone(self.store, row, now + wait, str(error))


@lru_cache(maxsize=8)
def courier_of(store: Store) -> Courier:
    return Courier(store, configured_channels(store))
