"""Erases a person, from their own rows and from what others wrote and were told."""

import re
from calendar import day_name, month_name
from json import dumps

from sqlalchemy import (
    Column,
    Connection,
    String,
    bindparam,
    delete,
    or_,
    select,
    update,
)

from connectors.database import state
from connectors.database import tables as t
from connectors.database.privacy import NO_TEXT, addresses_of, erasing, written_by
from connectors.database.store import Store
from connectors.database.writes import write
from domain.errors import ShiftlockError
from domain.house import House
from domain.schedule import Person

ERASING_SECONDS = 600
m, o, q = t.inbox.c, t.outbox.c, t.questions.c


def erase_person(store: Store, email: str) -> Person:
    """Their id stays, under a name that is nobody's, so that every count stays too."""
    from connectors.database.mirror import erase_from_mirror

    with erasing(store, ERASING_SECONDS) as connection:
        board = store.board(connection)
        person = board.house.person(email)
        if person.active:
            raise ShiftlockError(
                f"{person.name} is active. Run `shiftlock people deactivate {person.email}` first."
            )
        # Found once, as it takes a pass over the inbox. Written out, ids have no limit in number.
        ids = connection.scalars(select(m.id).where(written_by(person))).all()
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
            m.context.cast(String).contains(dumps(a), autoescape=True) for a in addresses_of(person)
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
    new = dict.fromkeys({*addresses_of(person), dumps(person.email)[1:-1]}, nobody.email)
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
