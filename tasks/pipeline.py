"""The five steps in their order. Progress is in the tables, so any step can run again."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid4

from connectors.database import inbox
from connectors.database.engine import DatabaseUnavailable
from connectors.database.store import Store
from domain.messages import Envelope, Result
from tasks import hubspot, payments
from tasks.batch import Batch
from tasks.claim import claim
from tasks.failures import discreet
from tasks.notify import notify
from tasks.parse import parse
from tasks.trigger import trigger
from tasks.validate import validate

Steps = Sequence[Callable[[Any], Batch]]
STEPS: Steps = [discreet(trigger), *map(discreet, (parse, validate, claim, notify))]


def run_batch(store: Store, steps: Steps = STEPS) -> Batch:
    batch = steps[0](store)
    for step in steps[1:]:
        batch = step(batch)
    if batch.messages and not batch.readings:
        time.sleep(0.02)  # Another worker's model is reading the first message.
    return batch


def drain(store: Store, steps: Steps = STEPS, seconds: float = float("inf")) -> Counter[str]:
    """Handle messages until none is left, or the time is up."""
    outcomes, deadline = Counter[str](), time.monotonic() + seconds
    while True:
        batch = run_batch(store, steps)
        outcomes += batch.outcomes
        if not batch.messages or time.monotonic() > deadline:
            return outcomes


def answer(
    store: Store, envelopes: Sequence[Envelope], steps: Steps = STEPS
) -> list[Result | None]:
    """Store messages and see them decided. None marks an id that another message has."""
    accepted = inbox.receive(store, envelopes, "cli")
    keys = [inbox.key_of(envelope.id, "cli") for envelope in envelopes]
    try:
        results = _see_through(store, keys, steps)
    except DatabaseUnavailable as error:
        raise DatabaseUnavailable(
            f"{error} What was sent is stored, and is handled in its turn."
        ) from None
    return [results[key] if ok else None for key, ok in zip(keys, accepted, strict=True)]


def _see_through(store: Store, keys: list[str], steps: Steps) -> dict[str, Result | None]:
    patient_until = time.monotonic() + hubspot.SETTLE_SECONDS
    while True:
        batch = run_batch(store, steps)
        if batch.messages:
            patient_until = time.monotonic() + hubspot.SETTLE_SECONDS
        if batch.needs_provider or not batch.messages:
            payments.settle(store, seconds=0, routine=False)
        if batch.house.target == "hubspot":
            hubspot.see_through(store, keys, patient_until)
        results = inbox.results(store, keys)
        if all(results.values()):
            return results
        if not batch.messages:
            time.sleep(0.02)  # Another worker is waiting for the provider.


def envelope_of(sender: str, text: str) -> Envelope:
    return Envelope(id=uuid4().hex, sender=sender, text=text)
