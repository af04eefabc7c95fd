from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Once(Generic[Key]):
    """Loads each key the first time that it is needed, and many keys in one go."""

    def __init__(self, load: Callable[[set[Key]], object], loaded: set[Key] | None = None) -> None:
        self._load = load
        self.loaded: set[Key] = set() if loaded is None else loaded

    def need(self, keys: Iterable[Key]) -> None:
        if missing := {key for key in keys if key not in self.loaded}:
            self.loaded |= missing
            self._load(missing)
