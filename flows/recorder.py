"""Records the service's batches in Prefect, without ever putting its server in their way.

A flow run is opened in the background. Once its body has started, it lends its context to the
service's own loop, which then runs the steps as that run's tasks. Without one, it runs them plain.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from pathlib import Path
from threading import Event, Lock, Thread

from connectors.database import state
from connectors.database.store import Store
from flows.server import LocalServer, configured_url
from tasks import pipeline
from tasks.batch import Batch
from tasks.failures import describe

log = logging.getLogger(__name__)
# A flow's memory grows with its tasks, so each run is replaced after this much.
RUN_SECONDS = 300
RUN_BATCHES = 200
CHECK_SECONDS = 5
OPENING_SECONDS = 20
CLEAR_SECONDS = 600
GRACE_SECONDS = 2


class _Run:
    def __init__(self, context: Context, tasks: pipeline.Steps) -> None:
        self.context, self.tasks = context, tasks
        self.outcomes: Counter[str] = Counter()
        self.batches, self.opened, self.over = 0, time.monotonic(), Event()

    @property
    def is_spent(self) -> bool:
        return self.batches >= RUN_BATCHES or time.monotonic() - self.opened > RUN_SECONDS


class Recorder:
    def __init__(self, store: Store, folder: Path, announce: Callable[[str], None]) -> None:
        self._store, self._folder, self._announce = store, folder, announce
        self._run: _Run | None = None
        self._threads: list[Thread] = []
        self._server: LocalServer | None = None
        self._in_use, self._starting = Lock(), Lock()
        self._stop, self._wake = Event(), Event()

    @property
    def is_recording(self) -> bool:
        return self._run is not None

    def run_batch(self) -> Batch:
        with self._in_use:
            if not (run := self._run):
                return pipeline.run_batch(self._store)
            run.batches += 1
            if run.batches == RUN_BATCHES:
                self._wake.set()
            batch = run.context.run(pipeline.run_batch, self._store, run.tasks)
            run.outcomes += batch.outcomes
            return batch

    def start(self) -> None:
        Thread(target=self._supervise, daemon=True).start()

    def stop(self) -> None:
        """End the process with `os._exit` afterwards: Prefect's exit hooks wait for its server."""
        with self._starting:
            self._stop.set()
        self._use(None)
        deadline = time.monotonic() + GRACE_SECONDS
        if self._threads:
            from flows.wiring import flush_events

            self._threads.append(_in_background(flush_events))
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        if self._server:
            self._server.stop()

    def _use(self, run: _Run | None) -> None:
        with self._in_use:
            old, self._run = self._run, run
        if old:
            old.over.set()

    def _supervise(self) -> None:
        url = configured_url()
        self._server = None if url else LocalServer(self._folder)
        self._announce(self._server.address if self._server else str(url).removesuffix("/api"))
        # Prefect may be imported only now that its address is settled.
        from flows.housekeeping import clear_old_runs
        from flows.wiring import server_answers

        cleared, was_up = -float("inf"), False
        while not self._stop.is_set():
            with self._starting:
                if self._server and not self._stop.is_set():
                    self._server.keep_running()
            up = server_answers()
            if not up:
                # The run is abandoned. It ends by itself if it can, or is marked as crashed later.
                self._use(None)
            elif not self._run or self._run.is_spent:
                self._open_run()
            if up and time.monotonic() - cleared > CLEAR_SECONDS:
                cleared = time.monotonic()
                _in_background(clear_old_runs)
            if was_up and not up:
                log.warning("Prefect's server does not answer. Bookings go on, unrecorded.")
                with suppress(Exception):
                    state.note_error(self._store, "prefect", "Its server does not answer.")
            was_up = up
            self._wake.wait(CHECK_SECONDS if up else 1)
            self._wake.clear()

    def _open_run(self) -> None:
        from flows.requests import run_recorded
        from flows.wiring import TASKS

        opened = Event()

        def lend_context() -> Counter[str]:
            run = _Run(copy_context(), TASKS)
            if not self._stop.is_set():
                self._use(run)
                opened.set()
                run.over.wait()
            return run.outcomes

        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(_in_background(lambda: run_recorded(lend_context)))
        if not opened.wait(OPENING_SECONDS):
            self._use(None)


def _in_background(work: Callable[[], object]) -> Thread:
    def run() -> None:
        try:
            work()
        except Exception as error:
            log.warning("Prefect: %s", describe(error))

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread
