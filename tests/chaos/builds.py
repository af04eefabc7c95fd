"""`shiftlock`, patched from outside: `python -m tests.chaos.builds hasty|lockless serve ...`."""

import os
import sys
import time
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import update

from connectors.database import inbox, outbox, tables, writes
from connectors.database.engine import Lock
from connectors.database.records import StoredRecords
from connectors.database.store import Store
from connectors.hubspot import reconciler
from flows import recorder
from shiftlock import cli, service
from tasks import delivery


def hasty():
    """Only the waits are shorter, so that a run need not sit out a dead worker's leases."""
    outbox.LEASE = reconciler.LEASE = timedelta(seconds=4)
    delivery.FIRST_RETRY = delivery.LONGEST_WAIT = timedelta(seconds=0.5)
    reconciler.PAUSE_SECONDS = recorder.CHECK_SECONDS = 1
    service.UPKEEP_SECONDS = service.SYNC_SECONDS = 2


def lockless():
    """No lane and no conditional write: two workers each take half of the messages."""
    hasty()

    @contextmanager
    def laneless(store, **_):
        with store.connect() as connection:
            yield (board := store.board(connection))
            if board.journal.results:
                _wait_until_both_have_looked(connection)
        # Only the look is unguarded. Writes side by side could deadlock, which undoes one of them.
        with store.locked(Lock.LANE) as connection:
            writes.write(connection, board)

    # In small batches they race many times.
    os.environ["SHIFTLOCK_BATCH_SIZE"] = "8"
    Store.lane = laneless
    writes.SET_SEAT = update(tables.seats).where(*writes.THE_SEAT)
    inbox._HEAD = inbox._HEAD.where(tables.inbox.c.id % 2 == int(os.environ["WORKER"]))
    StoredRecords.undecided = lambda self, n: [each.id for each in inbox.head(self.connection, n)]


def _wait_until_both_have_looked(connection):
    """So that the race does not depend on luck. The other worker may have nothing to do."""
    connection.exec_driver_sql("SELECT pg_advisory_lock_shared(1)")
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 1"
    deadline = time.monotonic() + 3
    while connection.exec_driver_sql(waiting).scalar() < 2 and time.monotonic() < deadline:
        time.sleep(0.02)
    time.sleep(0.2)
    connection.exec_driver_sql("SELECT pg_advisory_unlock_shared(1)")


if __name__ == "__main__":
    {"hasty": hasty, "lockless": lockless}[sys.argv.pop(1)]()
    cli.main()
