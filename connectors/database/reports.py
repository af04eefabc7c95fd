"""Read-only questions about the schedule and its past."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, literal, null, or_, select, union_all

from connectors.database import tables as t
from connectors.database.records import StoredRecords
from connectors.database.store import Store
from domain.deals import Question
from domain.schedule import Shift, in_order


def coming_shifts(store: Store, until: datetime | None = None) -> list[Shift]:
    """Those under way count too."""
    with store.connect() as connection:
        wanted = t.shifts.c.ends_at > store.now(connection)
        if until:
            wanted &= t.shifts.c.starts_at < until
        shifts = StoredRecords(connection, store.house(connection)).shifts_where(wanted)
    return sorted((shift for shift in shifts if not shift.cancelled), key=in_order)


def sender_of(store: Store, message_id: int) -> str:
    with store.connect() as connection:
        sender = select(t.inbox.c.sender).where(t.inbox.c.id == message_id)
        return str(connection.execute(sender).scalar_one())


def open_items(store: Store) -> list[tuple[Question, str, str]]:
    """Reviews and approvals, urgent first, each with its message's sender and text."""
    q = t.questions.c
    is_open = q.closed_at.is_(None), q.kind.in_(("review", "approval"))
    with store.connect() as connection:
        items = StoredRecords(connection, store.house(connection)).questions_where(*is_open)
        behind = select(q.id, *t.inbox.c["sender", "text"]).join(
            t.inbox, t.inbox.c.id == q.message_id
        )
        said = {
            id_: (sender, text) for id_, sender, text in connection.execute(behind.where(*is_open))
        }
    items.sort(key=lambda item: (not item.urgent, item.id))
    return [(item, *said.get(item.id, ("", ""))) for item in items]


def history(store: Store, shift: str | None, person: int | None) -> Sequence[Row[*tuple[Any, ...]]]:
    """Every change, and every attempt that changed nothing, oldest first."""
    h, a = t.history.c, t.attempts.c
    changes = select(
        *h["at", "id"],
        h.kind.label("event"),
        *h["shift_id", "person_id", "actor_id", "message_id"],
        *h["source", "note"],
    ).where(h.shift_id == shift if shift else or_(h.person_id == person, h.actor_id == person))
    attempts = select(
        *a["at", "id"],
        a.action + literal(": ") + a.outcome,
        *a["shift_id", "person_id"],
        null(),
        *a["message_id", "source", "reason"],
    ).where(a.shift_id == shift if shift else a.person_id == person, a.outcome != "confirmed")
    events = union_all(changes, attempts).subquery()
    query = select(events, *t.inbox.c["key", "sender"]).outerjoin(
        t.inbox, t.inbox.c.id == events.c.message_id
    )
    with store.connect() as connection:
        return connection.execute(query.order_by(*events.c["at", "message_id", "id"])).all()
