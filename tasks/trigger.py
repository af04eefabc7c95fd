from connectors.database import inbox
from connectors.database.store import Store
from tasks.batch import Batch


def trigger(store: Store) -> Batch:
    """Pick up the oldest undecided messages: one when idle, hundreds in a rush."""
    with store.connect() as connection:
        messages = inbox.head(connection, store.settings.batch_size)
        return Batch(store, store.house(connection), messages)
