"""What the desk reads besides the board and the reports."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select

from connectors.database import outbox, state
from connectors.database import tables as t
from connectors.database.grants import NAME
from connectors.database.outbox import Stored
from connectors.database.payment_tables import payments
from connectors.database.store import Store
from domain.journal import Notice
from domain.text import fold
from domain.upkeep import SHORT_NOTICE, is_stale

RECENT = timedelta(days=7)
MAX_NOTICES = 500
_MESSAGES = select(
    *t.inbox.c["id", "source", "sender", "text", "received_at", "outcome", "reply", "decided_at"]
)
o = t.outbox.c


def unseen_notices(store: Store) -> list[Stored]:
    """Recent alerts that belong to no item, and notices that were not delivered. Newest first."""
    with store.connect() as connection:
        seen = [int(id_) for id_ in state.starting_with(connection, NAME, "seen ")]
        now = store.now(connection)

    def newest(within: timedelta, *kind: ColumnElement[bool]) -> list[Stored]:
        fresh = o.created_at > now - within, o.id.not_in(seen)
        return list(outbox.newest(store, MAX_NOTICES, *kind, *fresh))

    rows = newest(RECENT, o.person_id.is_(None), o.kind == "alert", o.question_id.is_(None))
    rows += newest(RECENT, o.state == "failed", o.recipient != "coordinator")
    short = newest(SHORT_NOTICE, o.person_id.is_(None), o.kind == "short")
    with store.look() as board:
        board.ids.need(fold(row.shift_id) for row in short)
        for row in short:
            if not is_stale(board, Notice("short", None, "", shift_id=row.shift_id, key=row.key)):
                rows.append(row)
    return sorted(rows, key=lambda row: -row.id)


def mark_seen(store: Store, notices: Collection[int]) -> None:
    with store.connect() as connection:
        now = store.now(connection)
        for id_, at in state.starting_with(connection, NAME, "seen ").items():
            if datetime.fromisoformat(at) < now - RECENT:
                state.put(connection, NAME, f"seen {id_}", None)
        for notice in notices:
            state.put(connection, NAME, f"seen {notice}", now.isoformat())


def count_open_items(store: Store) -> int:
    q = t.questions.c
    items = select(func.count()).where(q.closed_at.is_(None), q.kind.in_(("review", "approval")))
    seatless = select(func.count()).where(payments.c.state == "exception")
    with store.connect() as connection:
        return sum(connection.execute(query).scalar_one() for query in (items, seatless))


def messages(store: Store, ids: Collection[int]) -> dict[int, Stored]:
    with store.connect() as connection:
        return {row.id: row for row in connection.execute(_MESSAGES.where(t.inbox.c.id.in_(ids)))}


def latest_messages(store: Store, count: int, skip: int) -> Sequence[Stored]:
    query = _MESSAGES.order_by(t.inbox.c.id.desc()).limit(count).offset(skip)
    with store.connect() as connection:
        return connection.execute(query).all()


def answered_to(store: Store, person: int) -> Sequence[Stored]:
    """When each of a person's messages was answered, and its id."""
    query = select(o.created_at, o.message_id).where(o.person_id == person, o.kind == "reply")
    with store.connect() as connection:
        return connection.execute(query).all()


def shifts_asked_for(store: Store, message: int) -> list[str]:
    query = select(t.attempts.c.shift_id).where(t.attempts.c.message_id == message).distinct()
    with store.connect() as connection:
        return list(connection.scalars(query))


def notices_from(store: Store, message: int) -> Sequence[Stored]:
    return outbox.newest(store, MAX_NOTICES, o.message_id == message)


def told(store: Store, person: int, count: int) -> Sequence[Stored]:
    return outbox.newest(store, count, o.person_id == person)
