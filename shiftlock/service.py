"""The service's threads: the pipeline, the timed work and the channels."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from connectors.channel import Channel
from connectors.database import inbox
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.messages import Envelope, Result
from flows.recorder import Recorder
from tasks import hubspot, payments
from tasks.delivery import courier_of
from tasks.failures import describe, noting
from tasks.upkeep import keep_up

log = logging.getLogger(__name__)
# How soon we notice what another process has stored, or a retry that has come due.
POLL_SECONDS = 1
UPKEEP_SECONDS = 30
SYNC_SECONDS = 15
LOOK_SECONDS = 5
UNHEALTHY_AFTER_SECONDS = 60


class Service:
    def __init__(self, store: Store, recorder: Recorder) -> None:
        self.store, self._recorder = store, recorder
        self._courier = courier_of(store)
        self._incoming: SimpleQueue[tuple[Envelope, Future[bool]]] = SimpleQueue()
        self._waiting: dict[str, Future[Result]] = {}
        self._waiting_lock = Lock()
        self._arrived, self._stop = Event(), Event()
        self._decided, self._sync_at = Event(), 0.0
        self.payments_due = Event()
        self._last_good_pass: float | None = None
        self._threads: list[Thread] = []

    @property
    def is_healthy(self) -> bool:
        last = self._last_good_pass
        return last is not None and time.monotonic() - last < UNHEALTHY_AFTER_SECONDS

    def start(self) -> None:
        self._threads = [self._repeat(self._handle, 0), self._repeat(self._store_incoming, 0)]
        self._repeat(partial(keep_up, self.store), UPKEEP_SECONDS)
        self._repeat(partial(payments.settle, self.store), LOOK_SECONDS)
        for channel in self._courier.channels:
            self._repeat(partial(self._listen, channel), 1)
        self._threads += self._repeat(self._reconcile, 0), self._repeat(self._collect, 0)
        self._recorder.start()

    def stop(self) -> None:
        """Finishes the batch in hand. Whatever is stored behind it waits for the next start."""
        self._stop.set()
        for event in (self._decided, self._arrived, self.payments_due):
            event.set()
        for thread in self._threads:
            thread.join(UNHEALTHY_AFTER_SECONDS)
        self._courier.finish(1)
        self._recorder.stop()

    def submit(self, envelope: Envelope) -> Future[bool]:
        """True once it is stored; False if another message has its id."""
        stored: Future[bool] = Future()
        stored.set_running_or_notify_cancel()
        self._incoming.put((envelope, stored))
        return stored

    def result(self, id_: str) -> Future[Result]:
        """For a message that is stored."""
        with self._waiting_lock:
            key = inbox.key_of(id_, "api")
            if key not in self._waiting:
                self._waiting[key] = Future()
                self._waiting[key].set_running_or_notify_cancel()
            self._arrived.set()
            return self._waiting[key]

    def _repeat(self, work: Callable[[], object], seconds: float) -> Thread:
        def run() -> None:
            pause, failures = 0.0, 0
            while not self._stop.wait(pause):
                try:
                    work()
                    pause, failures = seconds, 0
                except Exception as error:
                    known = isinstance(error, ShiftlockError)
                    log.error("%s", error if known else describe(error))
                    failures += 1
                    pause = max(seconds, min(2 ** (failures - 1), 30 if seconds else 2))

        thread = Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _store_incoming(self) -> None:
        """All that has come since the last commit shares the next."""
        taken = []
        with suppress(Empty):
            taken.append(self._incoming.get(timeout=POLL_SECONDS / 2))
            while len(taken) < self.store.settings.batch_size:
                taken.append(self._incoming.get_nowait())
        try:
            accepted = (
                inbox.receive(self.store, [each for each, _ in taken], "api") if taken else []
            )
        except Exception as error:
            known = isinstance(error, ShiftlockError)
            for _, stored in taken:
                stored.set_exception(error if known else ShiftlockError(describe(error)))
        else:
            for (_, stored), ok in zip(taken, accepted, strict=True):
                stored.set_result(ok)

    def _handle(self) -> None:
        self._arrived.clear()
        try:
            with self.store.connect() as connection:
                busy = bool(inbox.head(connection, 1))
            if busy:
                batch = self._recorder.run_batch()
                if batch.house.target == "hubspot":
                    self._decided.set()
                if batch.needs_provider:
                    self.payments_due.set()
            else:
                self._courier.start()
            self._hand_out_results()
        except Exception:
            self._last_good_pass = None
            raise
        self._last_good_pass = time.monotonic()
        if not busy:
            self._arrived.wait(POLL_SECONDS)

    def _reconcile(self) -> None:
        """Beside the pipeline, so that no decision waits for HubSpot."""
        self._decided.clear()
        if time.monotonic() >= self._sync_at:
            self._sync_at = time.monotonic() + SYNC_SECONDS
            hubspot.sync(self.store, seconds=0)
        if hubspot.settle(self.store, seconds=0):
            self._arrived.set()
        else:
            self._decided.wait(POLL_SECONDS)

    def _collect(self) -> None:
        """Beside the pipeline too, so that no decision waits for the provider."""
        self.payments_due.clear()
        if payments.settle(self.store, seconds=0, routine=False):
            self._arrived.set()
        else:
            self.payments_due.wait(POLL_SECONDS)

    def _hand_out_results(self) -> None:
        with self._waiting_lock:
            keys = list(self._waiting)[:5_000]
        for key, result in inbox.results(self.store, keys).items() if keys else ():
            if result:
                with self._waiting_lock:
                    self._waiting.pop(key).set_result(result)

    def _listen(self, channel: Channel) -> None:
        with noting(self.store, channel.name):
            channel.listen(self._arrived.set, self._stop)
