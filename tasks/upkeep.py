from connectors.database.store import Store
from domain.upkeep import look_ahead


def keep_up(store: Store) -> None:
    """Do the timed work: end what has expired, chase what is open, queue reminders and alerts."""
    with store.lane() as board:
        look_ahead(board)
