from connectors.database import outbox
from tasks.batch import Batch
from tasks.delivery import courier_of


def notify(batch: Batch) -> Batch:
    """Start sending what the claim has committed. No booking waits for a channel."""
    courier = courier_of(batch.store)
    outbox.hand_over_direct_replies(batch.store, confirm=bool(courier.channels))
    courier.start()
    return batch
