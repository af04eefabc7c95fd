from contextlib import suppress

from connectors import sealed
from connectors.channel import ChannelError
from connectors.database import outbox, privacy
from connectors.database.store import Store
from domain.upkeep import look_ahead
from tasks.delivery import courier_of
from tasks.failures import noting


def keep_up(store: Store) -> None:
    """Do the timed work: end what has expired, chase what is open, queue reminders and alerts."""
    with store.lane() as board:
        look_ahead(board)
    outbox.drop_old(store)
    sealed.delete_expired(store)
    privacy.erase_old_text(store)
    for channel in courier_of(store).channels:
        with suppress(ChannelError), noting(store, channel.name):
            channel.tend()
