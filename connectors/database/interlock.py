"""How a restore asks a running service to step aside: it locks the home folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def _locked(home: Path, how: int) -> Iterator[None]:
    descriptor = os.open(home, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def restore_under_way(home: Path) -> Iterator[None]:
    with _locked(home, fcntl.LOCK_EX):
        yield


def is_being_restored(home: Path) -> bool:
    try:
        with _locked(home, fcntl.LOCK_SH | fcntl.LOCK_NB):
            return False
    except OSError as error:
        return isinstance(error, BlockingIOError)
