from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def chunks(items: Iterable[Item], size: int = 5_000) -> Iterator[list[Item]]:
    """Both databases limit the parameters of one statement, as services do the items of a call."""
    every = list(items)
    return (every[at : at + size] for at in range(0, len(every), size))
