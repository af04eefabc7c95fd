"""Keeps HubSpot and the schedule in step. With the target at `database` none of it runs."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from connectors.channel import ChannelError
from connectors.database import inbox
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.house import Target
from domain.replies import counted
from tasks.failures import noting
from tasks.notify import send

if TYPE_CHECKING:
    from connectors.hubspot.reconciler import Reconciler

SETTLE_SECONDS = 20
SYNC_SECONDS = 240


@lru_cache(maxsize=8)
def reconciler_of(store: Store) -> "Reconciler":
    from connectors.hubspot.reconciler import Reconciler

    return Reconciler(store)


def settle(store: Store, seconds: float = SETTLE_SECONDS) -> bool:
    """Verify the seats that wait. Returns whether this worker had any to work on."""
    if store.settings.hubspot and store.house().target == "hubspot" and reconciler_of(store).due():
        with suppress(ChannelError):
            return _run(store, seconds)
    return False


def sync(store: Store, everything: bool = False, seconds: float = SYNC_SECONDS) -> bool:
    """Look for outside edits too. Returns whether this worker did."""
    return store.house().target == "hubspot" and _run(store, seconds, True, everything)


def _run(store: Store, seconds: float, poll: bool = False, everything: bool = False) -> bool:
    try:
        with noting(store, "hubspot"):
            return reconciler_of(store).run(seconds, poll, everything)
    finally:
        send(store)


def sync_now(store: Store) -> None:
    """Compare everything, once any other worker has finished its spell."""
    while store.house().target == "hubspot" and not sync(store, everything=True):
        time.sleep(0.1)


def see_through(store: Store, keys: Collection[str], patient_until: float) -> None:
    """A step towards these messages' verified answers, or else towards `pending`."""
    from connectors.hubspot.reconciler import mirror_lane
    from domain.mirror.withholding import tell_to_wait

    if all(inbox.results(store, keys).values()):
        return
    if time.monotonic() < patient_until and reconciler_of(store).due():
        if not settle(store, seconds=0):
            time.sleep(0.05)  # Another worker has the lease.
        return
    with mirror_lane(store) as (_, mirror):
        tell_to_wait(mirror)


def unsettled(store: Store) -> int:
    from connectors.hubspot import reconciler

    with store.connect() as connection:
        return reconciler.unsettled(connection)


def set_target(store: Store, target: Target, force: bool = False) -> None:
    from connectors.hubspot import account, reconciler

    was = store.house().target
    if target == "hubspot":
        account.verify(store, reconciler_of(store).records.client)
        if was != target:
            reconciler.switch(store, target)
    if target == "hubspot" or not force:
        sync_now(store)
    if target == "database" and was != target and (left := reconciler.switch(store, target, force)):
        raise ShiftlockError(
            f"HubSpot has yet to agree on {counted(left, 'seat')}. See `shiftlock hubspot deleted`"
            " and try again in two minutes, or add --force to go by the database."
        )
