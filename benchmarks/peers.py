"""The five steps as one Prefect flow run, or one DBOS workflow, for each message.

A peer is spared some work: it keeps no order between messages, its steps pass their work on in
memory, and it logs, caches and stores no result.
"""

import gc
import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from uuid import uuid4

from sqlalchemy import bindparam, select

from benchmarks.measuring import median_when_idle
from connectors.database import inbox, tables
from connectors.database.store import Store
from domain import deciding
from domain.messages import Envelope
from tasks.batch import Batch
from tasks.notify import notify
from tasks.parse import parse
from tasks.validate import validate

# Processes, and threads in each.
SHAPES = (1, 1), (1, 4), (2, 1), (2, 2), (2, 4), (4, 1)
WARM_UP = 6
STORED = select(*tables.inbox.c["id", "received_at"]).where(tables.inbox.c.key == bindparam("key"))


def trigger(batch, message):
    store, envelope = batch.store, Envelope(**message)
    inbox.receive(store, [envelope], "cli")
    with store.connect() as connection:
        id_, now = connection.execute(STORED, {"key": inbox.key_of(envelope.id, "cli")}).one()
        batch.house = store.house(connection)
    batch.messages = [replace(envelope.as_message("cli", now, batch.house.zone), id=id_)]


def claim(batch):
    with batch.store.lane(rush=True) as board:
        deciding.read_ahead(board, batch.understood)
        deciding.decide(board, *batch.understood)


class Worker:
    """One process of a peer. Each engine's decorators go round the same code."""

    def __init__(self, step, workflow, surroundings=nullcontext):
        self.store, self.surroundings = None, surroundings
        first, *rest = (step(_silent(each)) for each in (trigger, parse, validate, claim, notify))

        def handle(message):
            batch = Batch(self.store, None, [])
            first(batch, message)
            for each in rest:
                each(batch)

        self.handle = workflow(handle)

    def open(self, settings):
        if self.store:
            self.store.engine.dispose()
        self.store = Store(settings)
        for _ in range(WARM_UP):
            self.handle({"id": uuid4().hex, "sender": "p0@example.com", "text": "when do I work?"})

    def one_by_one(self, messages):
        with self.surroundings():
            return median_when_idle(self.handle, messages)

    def rush(self, messages, threads, seconds):
        """How many it handled, and each thread's rate added up, so that no tail counts."""
        waiting = iter(messages)

        def work(_):
            with self.surroundings():
                done, started = 0, time.perf_counter()
                while time.perf_counter() < started + seconds and (message := next(waiting, None)):
                    self.handle(message)
                    done += 1
                return done, done / (time.perf_counter() - started)

        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, range(threads)))


def _silent(step):
    def run(*arguments):
        step(*arguments)

    run.__name__ = run.__qualname__ = step.__name__
    return run


@cache
def prefect_worker():
    os.environ.update(
        PREFECT_LOGGING_LEVEL="ERROR",
        PREFECT_LOGGING_TO_API_ENABLED="false",
        PREFECT_CLIENT_CSRF_SUPPORT_ENABLED="false",
        PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED="false",
    )
    from prefect import flow
    from prefect.context import SyncClientContext

    from flows.wiring import as_task

    # A thread keeps one client, where each flow run would otherwise make its own.
    as_flow = flow(name="peer", persist_result=False, validate_parameters=False)
    return Worker(as_task, as_flow, SyncClientContext.get_or_create)


@cache
def dbos_worker(url):
    from dbos import DBOS

    own = {"executor_id": uuid4().hex, "log_level": "ERROR"}
    DBOS(config={"name": "peer", "system_database_url": url, **own})
    worker = Worker(DBOS.step(), DBOS.workflow())
    DBOS.launch()
    return worker


def _call(make, method, *arguments):
    return getattr(make(), method)(*arguments)


@contextmanager
def own_process():
    """It collects garbage as seldom as `shiftlock` does. It is killed, as exit hooks may hang."""
    with ProcessPoolExecutor(1, get_context("spawn"), gc.set_threshold, (20_000,)) as pool:
        pid = pool.submit(os.getpid).result()
        try:
            yield pool
        finally:
            os.kill(pid, 9)


class Peer:
    """Its processes outlive the rounds, so that it starts each one warm."""

    def __init__(self, make_worker, stack):
        self._make = make_worker
        self._processes = [stack.enter_context(own_process()) for _ in range(max(SHAPES)[0])]
        self.shape, self.handled = max(SHAPES), 0

    def _ask(self, number, method, *arguments):
        return self._processes[number].submit(_call, self._make, method, *arguments)

    def open(self, shop):
        self.handled = 0
        for number in range(self.shape[0]):
            self._ask(number, "open", shop.store.settings).result()
            self.handled += WARM_UP

    def one_by_one(self, messages):
        self.handled += len(messages)
        return self._ask(0, "one_by_one", messages).result()

    def rush(self, messages, seconds):
        processes, threads = self.shape
        shares = [
            self._ask(number, "rush", messages[number::processes], threads, seconds)
            for number in range(processes)
        ]
        done, rates = zip(*(thread for share in shares for thread in share.result()), strict=True)
        self.handled += sum(done)
        return sum(rates)
