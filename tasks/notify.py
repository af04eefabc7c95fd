from connectors.database import outbox
from connectors.database.store import Store
from tasks.batch import Batch
from tasks.delivery import courier_of


def notify(batch: Batch) -> Batch:
    """Start sending what the claim has committed. No booking waits for a channel."""
    send(batch.store)
    return batch


def send(store: Store) -> None:
    courier = courier_of(store)
    outbox.hand_over_direct_replies(store, confirm=bool(courier.channels))
    courier.start()
