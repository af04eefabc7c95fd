"""The inbox: each message is stored once, in order, before anything else happens to it."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from connectors.database import tables as t
from connectors.database.chunks import chunks
from connectors.database.engine import Lock, upsert_into
from connectors.database.store import Store
from domain.messages import DIRECT, Arrival, Envelope, Message, Result
from domain.reading.meaning import READING

_MESSAGE = t.inbox.c[
    "id", "source", "sender", "text", "sent_at", "received_at", "reading", "reading_until"
]
UNDECIDED = t.inbox.c.outcome.is_(None)
_HEAD = select(*_MESSAGE).where(UNDECIDED).order_by(t.inbox.c.id)


def key_of(envelope_id: str, source: str) -> str:
    """The command line and the API share their ids. A channel has its own."""
    return f"{'direct' if source in DIRECT else source}:{envelope_id}"


def receive(
    store: Store,
    envelopes: Sequence[Envelope],
    source: str,
    also: Callable[[Connection], None] | None = None,
) -> list[bool]:
    """Store what is new. False marks an id that another message already has.

    `also` runs in the same transaction, for a channel to save its position.
    """
    keys = [key_of(envelope.id, source) for envelope in envelopes]
    # The lock makes ids follow the order of commits, which is what "first" means.
    with store.locked(Lock.INBOX) as connection:
        now, zone = store.now(connection), store.house(connection).zone
        known = select(t.inbox.c.key, t.inbox.c.digest).where(t.inbox.c.key.in_(keys))
        digests = {row.key: row.digest for row in connection.execute(known)}
        rows, accepted = [], []
        for key, envelope in zip(keys, envelopes, strict=True):
            row = _row(envelope, envelope.as_message(source, now, zone)) | {"key": key}
            if key not in digests:
                digests[key] = row["digest"]
                rows.append(row)
            accepted.append(digests[key] == row["digest"])
        if rows:
            connection.execute(insert(t.inbox), rows)
        if also:
            also(connection)
    return accepted


def _row(envelope: Envelope, message: Message) -> dict[str, Any]:
    row = {column.name: getattr(message, column.name) for column in _MESSAGE if column.name != "id"}
    whole = f"{message.sender}\n{envelope.text}".encode(errors="replace")
    row.update(digest=sha256(whole).hexdigest(), context=None)
    if isinstance(envelope, Arrival):
        reading = envelope.reading and READING.dump_json(envelope.reading).decode()
        row.update(context=envelope.context, reading=reading)
    return row


def run_again(store: Store, message_id: int) -> None:
    """Put a copy of a message at the back of the line, as it was first written."""
    with store.locked(Lock.INBOX) as connection:
        old = connection.execute(select(t.inbox).where(t.inbox.c.id == message_id)).mappings().one()
        kept = ("digest", "source", "sender", "text", "sent_at", "context", "reading")
        copy = {name: old[name] for name in kept}
        copy.update(key=f"{old['key']} again", received_at=store.now(connection))
        connection.execute(upsert_into(connection, t.inbox).values(copy).on_conflict_do_nothing())


def head(connection: Connection, count: int) -> list[Message]:
    return [Message(*row) for row in connection.execute(_HEAD.limit(count))]


def results(store: Store, keys: Collection[str]) -> dict[str, Result | None]:
    """None for a message that is stored but not decided, or whose answer waits for a service."""
    columns = t.inbox.c["key", "outcome", "actions", "reply", "payment_url"]
    query = select(*columns).where(t.inbox.c.key.in_(keys))
    with store.connect() as connection:
        return {
            key: Result(outcome, json.loads(actions), reply, url) if reply is not None else None
            for key, outcome, actions, reply, url in connection.execute(query)
        }


def known_ids(connection: Connection, words: Iterable[str]) -> set[str]:
    column = t.shifts.c.folded_id
    return {
        id_
        for some in chunks(words)
        for id_ in connection.scalars(select(column).where(column.in_(some)))
    }


def lease(store: Store, messages: Sequence[Message]) -> tuple[list[Message], list[Message]]:
    """Reserve messages for the model. Returns those won, and those over their sender's cap."""
    settings, i = store.settings, t.inbox.c
    with store.locked(Lock.INBOX) as connection:
        now = store.now(connection)
        ids = [message.id for message in messages]
        free = set(
            connection.scalars(
                select(i.id).where(i.id.in_(ids), i.reading_until.is_(None), UNDECIDED)
            )
        )
        recent = (
            i.sender.in_({m.sender for m in messages}),
            i.reading_until > now - timedelta(hours=1),
        )
        by_sender = select(i.sender, func.count()).where(*recent).group_by(i.sender)
        calls = Counter({row[0]: row[1] for row in connection.execute(by_sender)})
        won: list[Message] = []
        capped: list[Message] = []
        for message in (message for message in messages if message.id in free):
            calls[message.sender] += 1
            over = calls[message.sender] > settings.model_calls_per_sender_hour
            (capped if over else won).append(message)
        until = now + timedelta(seconds=settings.reading_seconds)
        connection.execute(
            update(t.inbox).where(i.id.in_([m.id for m in won])).values(reading_until=until)
        )
    return won, capped


def save_readings(store: Store, readings: dict[int, str]) -> None:
    rows = [{"message": id_, "reading": reading} for id_, reading in readings.items()]
    if rows:
        # Under the lane's lock, as the lane writes to the same rows.
        with store.locked(Lock.LANE) as connection:
            connection.execute(
                update(t.inbox).where(t.inbox.c.id == bindparam("message"), UNDECIDED), rows
            )
