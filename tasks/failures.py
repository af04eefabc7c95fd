"""Exceptions quote data, so none leaves a step with its own text."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from connectors.channel import ChannelError
from connectors.database import state
from connectors.database.engine import DatabaseUnavailable
from connectors.database.store import Store
from domain.errors import ShiftlockError

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def describe(error: BaseException) -> str:
    """The kind of error and where it arose. The database's trouble is told in full."""
    if isinstance(error, DatabaseUnavailable):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames[::-1][:12])
    return f"{type(error).__name__} at {' < '.join(places)}"


@contextmanager
def noting(store: Store, connector: str) -> Iterator[None]:
    """Keeps a connector's last error for `shiftlock status`, and lets out only `ChannelError`."""
    try:
        yield
        return
    except DatabaseUnavailable:
        raise
    except ChannelError as error:
        failure = error
    except Exception as error:
        failure = ChannelError(describe(error))
    log.warning("%s: %s", connector, failure)
    state.note_error(store, connector, str(failure))
    raise failure


def discreet(step: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    @wraps(step)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        try:
            return step(*args, **kwargs)
        except DatabaseUnavailable as error:
            failure: ShiftlockError = DatabaseUnavailable(str(error))
        except Exception as error:
            failure = ShiftlockError(f"The step {step.__name__} failed: {describe(error)}")
        # Raised out here, it does not carry the first error along as its context.
        raise failure

    return run
