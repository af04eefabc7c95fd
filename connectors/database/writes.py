"""Writes what a board has decided, in bulk."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Executable, Table, bindparam, delete, insert, update

from connectors.database import grants
from connectors.database import tables as t
from connectors.database.chunks import chunks
from connectors.database.engine import upsert_into
from connectors.database.records import QUESTION
from connectors.database.till import STORED_AS
from domain.board import Board
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.payments.till import Till
from domain.schedule import Seat, Shift
from domain.text import fold

Row = dict[str, Any]
THE_SEAT = t.seats.c.shift_id == bindparam("shift"), t.seats.c.number == bindparam("seat")
# The conditional write: a seat changes only if it is still as the lane read it.
SET_SEAT = update(t.seats).where(
    *THE_SEAT,
    t.seats.c.holder.is_not_distinct_from(bindparam("was_holder", type_=t.people.c.id.type)),
    t.seats.c.held_for.is_not_distinct_from(bindparam("was_held_for", type_=t.people.c.id.type)),
)
_DECIDE = update(t.inbox).where(t.inbox.c.id == bindparam("message"), t.inbox.c.outcome.is_(None))
_COUNT = update(t.house).values(
    edition=t.house.c.edition + bindparam("editions"),
    revision=t.house.c.revision + bindparam("revisions"),
)


class Conflict(ShiftlockError):
    def __init__(self) -> None:
        super().__init__("Something else wrote to the schedule meanwhile. Please try again.")


def write(connection: Connection, board: Board) -> None:
    journal = board.journal
    upsert(connection, t.people, [asdict(person) for person in journal.people.values()])
    grants.end_lost(connection, journal.people)
    reworded = _write_shifts(connection, board)
    if board.originals or journal.people:
        counts = {
            "editions": int(bool(board.originals)),
            "revisions": int(reworded or bool(journal.people)),
        }
        connection.execute(_COUNT, counts)

    _many(connection, insert(t.history), [change._asdict() for change in journal.changes])
    _many(connection, insert(t.attempts), [attempt._asdict() for attempt in journal.attempts])
    for person, start, end in journal.back_at_work:
        leave = t.time_off.c
        touched = leave.person_id == person, leave.starts_at < end, leave.ends_at > start
        connection.execute(delete(t.time_off).where(*touched))
    leaves = [{"person_id": p, "starts_at": s, "ends_at": e} for p, s, e in journal.time_off]
    _many(connection, insert(t.time_off), leaves)
    questions = [QUESTION.dump_python(each) for each in board.questions.changed.values()]
    upsert(connection, t.questions, questions)
    places = [
        {"shift_id": shift, "person_id": person, "place": board.waitlists[shift][person]}
        for shift, person in board.waitlist_changes
    ]
    upsert(connection, t.waitlist, places)

    enqueue(connection, journal.notices, board.now)
    decisions = [
        {
            "message": id_,
            "outcome": result.outcome,
            "actions": json.dumps(result.actions),
            "reply": result.reply,
            "decided_at": board.now,
        }
        for id_, result in journal.results.items()
    ]
    _all_or_conflict(connection, _DECIDE, decisions)
    _write_till(connection, board.till)


def _write_till(connection: Connection, till: Till) -> None:
    for kind, (table, adapter) in STORED_AS.items():
        upsert(connection, table, [adapter.dump_python(e) for e in till.changed if type(e) is kind])
    answers = [
        {"message": id_, "reply": reply, "payment_url": url}
        for id_, (reply, url) in till.answers.items()
    ]
    _many(connection, update(t.inbox).where(t.inbox.c.id == bindparam("message")), answers)


def enqueue(connection: Connection, notices: Sequence[Notice], now: datetime) -> None:
    queued = {"created_at": now, "next_try_at": now, "state": "waiting", "tries": 0}
    rows = [notice._asdict() | queued | {"recipient": notice.recipient} for notice in notices]
    _many(connection, upsert_into(connection, t.outbox).on_conflict_do_nothing(), rows)


def _write_shifts(connection: Connection, board: Board) -> bool:
    """Free seats, then move shifts, then fill seats: no step between can break a constraint."""
    freed, removed, shifts, added, filled = [], [], [], [], []
    reworded = False
    for id_, before in board.originals.items():
        after = board.shift(id_)
        moved = before is None or before.terms != after.terms
        reworded |= moved
        if moved or (before and (before.imported, before.price) != (after.imported, after.price)):
            shifts.append(_shift_row(after, board.house.zone))
        stored = {seat.number: seat for seat in before.seats} if before else {}
        wanted = {seat.number: seat for seat in after.seats}
        for number, seat in stored.items():
            stays = number in wanted and wanted[number].holder == seat.holder and not moved
            if seat.holder is not None and not stays:
                stored[number] = seat._replace(holder=None)
                freed.append(_seat_row(id_, seat, stored[number]))
            if number not in wanted:
                removed.append({"shift": id_, "seat": number})
        for number, seat in wanted.items():
            if number not in stored:
                times = {"starts_at": after.start, "ends_at": after.end}
                added.append(seat._asdict() | times | {"shift_id": id_})
            elif seat != stored[number]:
                filled.append(_seat_row(id_, stored[number], seat))
    _all_or_conflict(connection, SET_SEAT, freed)
    _many(connection, delete(t.seats).where(*THE_SEAT), removed)
    upsert(connection, t.shifts, shifts)
    _many(connection, insert(t.seats), added)
    _all_or_conflict(connection, SET_SEAT, filled)
    return reworded


def _shift_row(shift: Shift, zone: ZoneInfo) -> Row:
    row: Row = dict(
        zip(("name", "role", "location", "starts_at", "ends_at"), shift.terms, strict=True)
    )
    start = shift.start.astimezone(zone)
    row.update(local_day=start.date(), local_time=f"{start:%H:%M}")
    row["price"], row["currency"] = shift.price or (None, None)
    return row | {"id": shift.id, "folded_id": fold(shift.id), "imported": shift.imported}


def _seat_row(shift: str, was: Seat, seat: Seat) -> Row:
    row = seat._asdict() | {"shift": shift, "was_holder": was.holder, "was_held_for": was.held_for}
    row["seat"] = row.pop("number")
    return row


def _many(connection: Connection, statement: Executable, rows: Sequence[Row]) -> int:
    """In chunks, as SQLAlchemy makes three copies of what it is given. Returns the row count."""
    return sum(connection.execute(statement, some).rowcount for some in chunks(rows))


def _all_or_conflict(connection: Connection, statement: Executable, rows: Sequence[Row]) -> None:
    if _many(connection, statement, rows) != len(rows):
        raise Conflict


def upsert(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        statement = upsert_into(connection, table)
        others = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
        key = table.primary_key
        _many(connection, statement.on_conflict_do_update(index_elements=key, set_=others), rows)
