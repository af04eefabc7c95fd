"""The service, killed at a chosen call: `python -m tests.email.doomed before|after DOTTED.NAME`."""

import os
import signal
import sys
import time
from pkgutil import resolve_name

from config.settings import load_settings
from connectors.database.store import Store
from shiftlock import service
from tasks.pipeline import run_batch


class Unrecorded:
    """The steps, as the service runs them until Prefect is ready."""

    def __init__(self, store):
        self.store = store

    def start(self):
        pass

    def run_batch(self):
        run_batch(self.store)


def main(when, target):
    path, _, name = target.rpartition(".")
    owner = resolve_name(path)
    real = getattr(owner, name)

    def fatal(*arguments, **options):
        if when == "after":
            real(*arguments, **options)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(owner, name, fatal)
    # Timed work takes the lane too, and must not be what trips the kill.
    service.keep_up = lambda store: None
    store = Store(load_settings())
    service.Service(store, Unrecorded(store)).start()
    time.sleep(60)


if __name__ == "__main__":
    main(*sys.argv[1:])
