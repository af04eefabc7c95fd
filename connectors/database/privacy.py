"""Personal data: how long text is kept, and exporting a person's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    or_,
    select,
    text,
    update,
)

from connectors.database import state
from connectors.database import tables as t
from connectors.database.engine import IDLE_SECONDS, Lock
from connectors.database.payment_tables import payments
from connectors.database.store import Store
from connectors.database.views import Record
from domain.schedule import Person

# Bookings wait while text is erased, so a backlog is spread over several rounds of upkeep.
ERASED_AT_ONCE, ROUNDS = 2_000, 25
NO_TEXT = {"text": "", "reading": None}
m, o, q, h = t.inbox.c, t.outbox.c, t.questions.c, t.history.c


@contextmanager
def erasing(store: Store, seconds: int = IDLE_SECONDS) -> Iterator[Connection]:
    with store.locked(Lock.LANE, seconds) as connection:
        if store.file:
            # Or else the old bytes stay in the file.
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
        yield connection


def erase_old_text(store: Store) -> None:
    """A message that still waits for a decision, or for the coordinator, keeps its text."""
    waiting = select(q.message_id).where(q.closed_at.is_(None), q.message_id.is_not(None))
    with store.connect() as connection:
        before = store.now(connection) - timedelta(days=store.settings.keep_text_days)
    old = select(m.id).where(
        text("text <> ''"), m.received_at < before, m.outcome.is_not(None), m.id.not_in(waiting)
    )
    for _ in range(ROUNDS):
        with store.connect() as connection:
            ids = connection.scalars(old.order_by(m.received_at).limit(ERASED_AT_ONCE)).all()
        if not ids:
            return
        with erasing(store) as connection:
            connection.execute(update(t.inbox).where(m.id.in_(ids)).values(NO_TEXT))


def addresses_of(person: Person) -> set[str]:
    slack = [f"slack:{person.slack_id.lower()}"] if person.slack_id else []
    return {person.email, *person.addresses, *slack}


def written_by(person: Person) -> ColumnElement[bool]:
    answered = select(o.message_id).where(o.person_id == person.id, o.kind == "reply")
    return or_(m.sender.in_(addresses_of(person)), m.id.in_(answered))


def export_person(store: Store, email: str) -> Record:
    """What they wrote, did and were told. Colleagues' messages are the colleagues' own."""
    person = store.house().person(email)
    a, off, id_ = t.attempts.c, t.time_off.c, person.id
    parts: dict[str, Any] = {
        "messages": select(*m["received_at", "source", "sender", "text", "outcome", "reply"])
        .where(written_by(person))
        .order_by(m.id),
        "notices": select(*o["created_at", "kind", "body", "state"])
        .where(o.person_id == id_, o.kind != "reply")
        .order_by(o.id),
        "attempts": select(*a["at", "action", "shift_id", "outcome", "reason", "source"])
        .where(a.person_id == id_)
        .order_by(a.id),
        "history": select(*h["at", "kind", "shift_id", "source", "note"])
        .where(h.person_id == id_)
        .order_by(h.id),
        "questions": select(*q["opened_at", "kind", "state", "closed_at"])
        .where(or_(q.asker == id_, q.asked == id_))
        .order_by(q.id),
        "seats": select(*t.seats.c["shift_id", "starts_at", "ends_at"])
        .where(t.seats.c.holder == id_)
        .order_by(t.seats.c.starts_at),
        "payments": select(*payments.c["id", "paid_at", "shift_id", "amount", "currency", "state"])
        .where(payments.c.payer == id_)
        .order_by(payments.c.paid_at),
        "waitlists": select(t.waitlist.c.shift_id).where(t.waitlist.c.person_id == id_),
        "time_off": select(off.starts_at, off.ends_at).where(off.person_id == id_),
    }
    with store.connect() as connection:
        certificate = state.get(connection, "smime", str(id_))
        return {"person": asdict(person) | {"certificate": certificate}} | {
            name: [row._asdict() for row in connection.execute(query)]
            for name, query in parts.items()
        }
