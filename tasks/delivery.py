"""Sends the outbox: side by side, in order for each recipient, and only what is still true."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache, partial
from threading import Event, Lock, Thread

from connectors.channel import Channel, ChannelError, Letter, Origin, configured_channels
from connectors.database import outbox, state
from connectors.database.engine import DatabaseUnavailable
from connectors.database.outbox import Stored
from connectors.database.store import Store
from domain import replies
from domain.journal import Notice
from domain.upkeep import is_stale
from tasks.failures import describe, noting

log = logging.getLogger(__name__)
SENDERS_EACH = 5
TRIES_BEFORE_ANOTHER_CHANNEL = 3
FIRST_RETRY = timedelta(seconds=2)
LONGEST_WAIT = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(hours=6)
OUTAGE_POLL_SECONDS = 0.5


def _once_it_is_back(note: Callable[[], None]) -> None:
    """What an outage kept from the database would cost a whole lease's wait, or a second copy."""
    deadline = time.monotonic() + outbox.LEASE.total_seconds()
    while time.monotonic() < deadline:
        with suppress(DatabaseUnavailable):
            return note()
        time.sleep(OUTAGE_POLL_SECONDS)
    return note()


class Courier:
    def __init__(self, store: Store, channels: list[Channel]) -> None:
        self.store, self.channels = store, channels
        self._senders: list[Thread] = []
        self._sending: Counter[str] = Counter()
        self._free_at = {channel.name: 0.0 for channel in channels}
        self._lock, self._stop = Lock(), Event()

    @property
    def _busy(self) -> list[str]:
        """A channel that is slow or hung has only so many senders, and leaves the others theirs."""
        return [each.name for each in self.channels if self._sending[each.name] >= SENDERS_EACH]

    def start(self) -> None:
        """Add a sender if a notice is due. Each sender calls for another as it gets busy."""
        most = SENDERS_EACH * len(self.channels)
        if sum(sender.is_alive() for sender in self._senders) >= most:
            return
        with self.store.connect() as connection:
            due = outbox.next_due(self.store, connection, self._busy)
        with self._lock:
            self._senders = [sender for sender in self._senders if sender.is_alive()]
            if due and len(self._senders) < most and not self._stop.is_set():
                self._senders.append(Thread(target=self._send_all, daemon=True))
                self._senders[-1].start()

    def send_for(self, seconds: float) -> None:
        self.start()
        self.finish(seconds)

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
            while not self._stop.is_set() and (row := outbox.lease(self.store, self._busy)):
                self.start()
                try:
                    if letter := self._letter(row):
                        self._deliver(row, letter)
                    else:
                        outbox.finish(self.store, row, "stale")
                except DatabaseUnavailable:
                    _once_it_is_back(partial(outbox.postpone, self.store, row, FIRST_RETRY))
                    raise
        except Exception as error:
            log.error("Sending stopped, and will be tried again: %s", describe(error))

    def _letter(self, row: Stored) -> Letter | None:
        """None if it is no longer true."""
        notice = Notice._make(row._mapping[name] for name in Notice._fields)
        with self.store.connect() as connection:
            board = self.store.board(connection)
            bookings = tuple((board.shift(id_), on) for id_, on in notice.bookings or ())
            # In their order, notices of changes end on the truth. Out of it, one could mislead.
            outdated = any(on != bool(shift.seat_of(row.person_id)) for shift, on in bookings)
            if is_stale(board, notice) or (outdated and outbox.is_overtaken(connection, row)):
                return None
            origin = outbox.origin_of(connection, notice.message_id)
            return Letter(
                row.id,
                notice,
                row.tries,
                row.created_at,
                board.house,
                board.house.people.get(notice.person_id or 0),
                Origin._make(origin) if origin else None,
                board.questions.get(notice.question_id) if notice.question_id else None,
                bookings,
            )

    def _deliver(self, row: Stored, letter: Letter) -> None:
        store, notice = self.store, letter.notice
        with store.connect() as connection:
            usual = outbox.last_route_to(connection, notice.person_id) if letter.person else None
            able = (
                c for c in self.channels if notice.route in ("any", c.name) and c.reaches(letter)
            )
            channel = min(able, key=lambda each: each.name != usual, default=None)
            paused = channel and state.get(connection, channel.name, "paused until")
            now = store.now(connection)
        if not channel:
            # Another worker may have the channel that a reply came by.
            error = ChannelError("No channel reaches them.", permanent=notice.route == "any")
            return self._failed(row, letter, None, error)
        if paused and (wait := datetime.fromisoformat(paused) - now) > timedelta():
            return outbox.postpone(store, row, wait, False, error="Waiting out a rate limit.")
        if (start := self._book_sender(channel)) is None:
            return outbox.postpone(store, row, timedelta(), False, via=channel.name)
        try:
            time.sleep(max(0, start - time.monotonic()))
            with noting(store, channel.name):
                whole = channel.send(letter) is not False
        except ChannelError as error:
            return self._failed(row, letter, channel, error)
        finally:
            with self._lock:
                self._sending[channel.name] -= 1
        other = None if whole else self._another(channel, letter)
        copy = notice._replace(kind="notice", route=other, key=None) if other else None
        return _once_it_is_back(partial(outbox.finish, store, row, "sent", then=copy))

    def _book_sender(self, channel: Channel) -> float | None:
        """When the channel's pace allows the letter to go, or None if all its senders are busy."""
        with self._lock:
            if channel.name in self._busy:
                return None
            self._sending[channel.name] += 1
            start = max(self._free_at[channel.name], time.monotonic())
            self._free_at[channel.name] = start + channel.seconds_apart
            return start

    def _another(self, channel: Channel | None, letter: Letter) -> str | None:
        return next((c.name for c in self.channels if c is not channel and c.reaches(letter)), None)

    def _failed(
        self, row: Stored, letter: Letter, channel: Channel | None, error: ChannelError
    ) -> None:
        store = self.store
        with store.connect() as connection:
            now, wait = store.now(connection), timedelta(seconds=error.retry_after)
            if channel and wait:
                state.put(connection, channel.name, "paused until", (now + wait).isoformat())
        hopeless = error.permanent or (letter.tries >= TRIES_BEFORE_ANOTHER_CHANNEL and not wait)
        if hopeless and row.route == "any" and (other := self._another(channel, letter)):
            return outbox.postpone(store, row, timedelta(), route=other, via=other)
        if error.permanent or now - letter.created_at > GIVE_UP_AFTER:
            name = letter.person.name if letter.person else "an unknown sender"
            text = replies.UNDELIVERED_ALERT.format(id=letter.id, name=name, error=error)
            alert = None if letter.notice.is_for_coordinator else Notice("alert", None, text)
            return outbox.finish(store, row, "failed", str(error), alert)
        wait = wait or min(FIRST_RETRY * 2 ** min(letter.tries - 1, 20), LONGEST_WAIT)
        return outbox.postpone(store, row, wait, error=str(error))


@lru_cache(maxsize=8)
def courier_of(store: Store) -> Courier:
    return Courier(store, configured_channels(store))
