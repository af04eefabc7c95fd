from collections import Counter

from connectors.database.store import Store
from domain.house import House
from domain.messages import Message
from domain.reading.meaning import Reading
from domain.requests import Understood


class Batch:
    """What the steps pass along. It is no dataclass, so that Prefect does not look inside."""

    def __init__(self, store: Store, house: House, messages: list[Message]) -> None:
        self.store, self.house, self.messages = store, house, messages
        self.readings: list[Reading] = []
        self.understood: list[Understood] = []
        self.outcomes: Counter[str] = Counter()
        self.needs_provider = False
