from connectors.database import outbox
from tasks.batch import Batch


def notify(batch: Batch) -> Batch:
    """Hand over the replies that the claim has committed."""
    outbox.hand_over_direct_replies(batch.store)
    return batch
