"""Personal data: how long text is kept, and exporting or erasing a person's."""

import re
from calendar import day_name, month_name
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from json import dumps
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    String,
    bindparam,
    delete,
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
from connectors.database.writes import write
from domain.errors import ShiftlockError
from domain.house import House
from domain.schedule import Person

# Bookings wait while text is erased, so a backlog is spread over several rounds of upkeep.
ERASED_AT_ONCE, ROUNDS = 2_000, 25
NO_TEXT = {"text": "", "reading": None}
ERASING_SECONDS = 600
m, o, q, h = t.inbox.c, t.outbox.c, t.questions.c, t.history.c


@contextmanager
def _erasing(store: Store, seconds: int = IDLE_SECONDS) -> Iterator[Connection]:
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
        with _erasing(store) as connection:
            connection.execute(update(t.inbox).where(m.id.in_(ids)).values(NO_TEXT))


def _addresses(person: Person) -> set[str]:
    slack = [f"slack:{person.slack_id.lower()}"] if person.slack_id else []
    return {person.email, *person.addresses, *slack}


def _written_by(person: Person) -> ColumnElement[bool]:
    answered = select(o.message_id).where(o.person_id == person.id, o.kind == "reply")
    return or_(m.sender.in_(_addresses(person)), m.id.in_(answered))


def export_person(store: Store, email: str) -> Record:
    """What they wrote, did and were told. Colleagues' messages are the colleagues' own."""
    person = store.house().person(email)
    a, off, id_ = t.attempts.c, t.time_off.c, person.id
    parts: dict[str, Any] = {
        "messages": select(*m["received_at", "source", "sender", "text", "outcome", "reply"])
        .where(_written_by(person))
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


def erase_person(store: Store, email: str) -> Person:
    """Their id stays, under a name that is nobody's, so that every count stays too."""
    from connectors.database.mirror import erase_from_mirror

    with _erasing(store, ERASING_SECONDS) as connection:
        board = store.board(connection)
        person = board.house.person(email)
        if person.active:
            raise ShiftlockError(
                f"{person.name} is active. Run `shiftlock people deactivate {person.email}` first."
            )
        # Found once, as it takes a pass over the inbox. Written out, ids have no limit in number.
        ids = connection.scalars(select(m.id).where(_written_by(person))).all()
        messages = bindparam("ids", ids, type_=m.id.type, expanding=True, literal_execute=True)
        theirs = m.id.in_(messages)
        if connection.scalar(select(m.id).where(m.outcome.is_(None), theirs).limit(1)):
            raise ShiftlockError(f"A message from {person.name} is being handled. Try again soon.")
        erase_from_mirror(connection, board, person)
        address = f"erased-{person.id}@erased.invalid"
        nobody = Person(person.id, address, f"Erased person {person.id}", active=False)

        open_items = update(t.questions).where(q.message_id.in_(messages), q.closed_at.is_(None))
        connection.execute(open_items.values(state="lapsed", closed_at=board.now))
        told = or_(
            o.person_id == person.id,
            o.kind.in_(("reply", "followup")) & o.message_id.in_(messages),
        )
        unsent = update(t.outbox).where(told, o.state.in_(("waiting", "failed")))
        connection.execute(unsent.values(state="stale", finished_at=board.now))
        connection.execute(
            update(t.outbox).where(told).values(body="", bookings=None, payment_url=None)
        )
        blank = NO_TEXT | {
            "sender": address,
            "digest": "",
            "context": None,
            "reply": "",
            "payment_url": None,
        }
        connection.execute(update(t.inbox).where(theirs).values(blank))
        about_them = m.actions.contains(dumps(person.email), autoescape=True)
        connection.execute(update(t.inbox).where(about_them).values(NO_TEXT))
        # A mail that they forwarded has their address in its context.
        forwards = (
            m.context.cast(String).contains(dumps(a), autoescape=True) for a in _addresses(person)
        )
        connection.execute(update(t.inbox).where(or_(*forwards)).values(context=None))
        _rename(connection, board.house, person, nobody)

        for table in (t.time_off, t.waitlist, t.sealed):
            connection.execute(delete(table).where(table.c.person_id == person.id))
        state.put(connection, "smime", str(person.id), None)
        board.save_person(nobody)
        write(connection, board)
    return nobody


def _rename(connection: Connection, house: House, person: Person, nobody: Person) -> None:
    """In what others wrote and were told. A name that could be another's, or a date, is kept."""
    # A message's actions are JSON, in which an accented letter is escaped.
    new = dict.fromkeys({*_addresses(person), dumps(person.email)[1:-1]}, nobody.email)
    if person.slack_id:
        new[f"@{person.slack_id}"] = nobody.name
    others = [each.name for each in house.people.values() if each.id != person.id]
    known = (*others, *house.terms, *day_name, *month_name)
    if not any(f" {person.name} ".lower() in f" {words} ".lower() for words in known):
        new.setdefault(person.name, nobody.name)
    olds = sorted(new, key=len, reverse=True)
    # A one-word name keeps its case, or erasing Will would take every "will".
    either = "|".join(f"((?{'i' * (not old.isalpha())}:{re.escape(old)}))" for old in olds)
    whole = re.compile(rf"(?<![\w.+-])(?:{either})(?![\w@]|[.-]\w)")
    # SQLite ignores the case of ASCII letters only.
    accented = [old for old in olds if not old.isascii()]
    spellings = {*olds, *(case(old) for old in accented for case in (str.lower, str.upper))}

    def replaced(found: re.Match[str]) -> str:
        return new[olds[(found.lastindex or 1) - 1]]

    columns: tuple[Column[str], ...] = m.text, m.reading, m.reply, m.actions, o.body
    for column in columns:
        id_ = column.table.c.id
        mentions = or_(*(column.icontains(old, autoescape=True) for old in spellings))
        rows = [
            {"row": row, column.name: whole.sub(replaced, words)}
            for row, words in connection.execute(select(id_, column).where(mentions))
        ]
        if rows:
            connection.execute(update(column.table).where(id_ == bindparam("row")), rows)
