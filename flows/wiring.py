"""What the flows share: the steps as Prefect tasks, the store, and a summary of counts."""

import ssl
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, ParamSpec, TypeVar

import httpx
from prefect import Task, task
from prefect.artifacts import create_table_artifact
from prefect.blocks.system import Secret
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.settings import get_current_settings

from config.settings import load_settings
from connectors.database.store import Store
from domain.errors import ShiftlockError
from tasks.pipeline import STEPS

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
SECRET_BLOCK = "shiftlock"


def as_task(step: Callable[Arguments, Returned]) -> Task[Arguments, Returned]:
    """Nothing that a step takes or gives is hashed, stored or sent to the server."""
    return task(cache_policy=NO_CACHE, persist_result=False)(step)


TASKS = [as_task(step) for step in STEPS]


def named(what: str) -> Callable[[], str]:
    return lambda: f"{what} {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"


def deployed_store() -> Store:
    shared: Any = {}
    with suppress(ValueError):  # There is no such block.
        shared = Secret.load(SECRET_BLOCK, _sync=True).get()  # type: ignore[call-arg,union-attr]
    if not isinstance(shared, dict):
        raise ShiftlockError(
            f"The Secret block {SECRET_BLOCK} must hold a JSON object of settings."
        )
    settings = load_settings(shared)
    if not settings.database_url:
        raise ShiftlockError(
            "A deployed flow needs PostgreSQL. Set SHIFTLOCK_DATABASE_URL on the worker, "
            f"or database_url in the Secret block {SECRET_BLOCK}."
        )
    return Store(settings)


def summarize(outcomes: Counter[str]) -> None:
    if outcomes:
        rows = [{"outcome": name, "messages": count} for name, count in outcomes.most_common()]
        create_table_artifact(rows, key="shiftlock-summary", description="Messages by outcome")


def flush_events() -> None:
    """Task runs reach the server as events, from a queue."""
    EventsWorker.drain_all(timeout=2)


def server_answers() -> bool:
    try:
        return _plain_client().get("/health").is_success
    except httpx.HTTPError:
        return False


@cache
def _plain_client() -> httpx.Client:
    """Prefect's own client retries for minutes."""
    api = get_current_settings().api
    headers = {"Authorization": f"Bearer {api.key.get_secret_value()}"} if api.key else {}
    trust = ssl.create_default_context(cafile=api.ssl_cert_file)
    verify = False if api.tls_insecure_skip_verify else trust
    return httpx.Client(base_url=api.url or "", headers=headers, timeout=5, verify=verify)
