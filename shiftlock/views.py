"""The schedule and the reports as plain records, the same for every interface."""

from collections.abc import Iterable
from datetime import timedelta

from connectors.database import outbox, reports
from connectors.database.store import Store
from connectors.database.views import Record as Record
from connectors.database.views import local as local


def schedule(store: Store, days: int | None = None) -> list[Record]:
    with store.connect() as connection:
        now = store.now(connection)
    shifts = reports.coming_shifts(store, now + timedelta(days=days) if days else None)
    house = store.house()
    return [
        {
            "id": shift.id,
            "name": shift.name,
            "role": shift.role,
            "location": shift.location,
            "start": local(shift.start, house),
            "end": local(shift.end, house),
            "seats": len(shift.seats),
            "assigned": [house.people[holder].email for holder in shift.holders],
            "held": sum(s.holder is None and s.hold(now) is not None for s in shift.seats),
            "cover_wanted": sum(seat.cover_wanted for seat in shift.seats),
        }
        | ({"price": str(shift.cost)} if shift.cost else {})
        for shift in shifts
    ]


def history(store: Store, subject: str) -> list[Record]:
    """`subject` is a shift's id or a person's email."""
    with store.look() as board:
        house, shift = board.house, board.get(subject)
        person = house.person(subject).id if "@" in subject and not shift else None
        rows = reports.history(store, None if person else board.shift(subject).id, person)
    emails = {id_: person.email for id_, person in house.people.items()}
    return [
        {
            "at": local(row.at, house),
            "event": row.event,
            "shift": row.shift_id,
            "person": emails.get(row.person_id, ""),
            "by": emails.get(row.actor_id) or row.sender or "",
            "source": row.source,
            "message": (row.key or "").partition(":")[2],
            "note": row.note,
        }
        for row in rows
    ]


def notices(store: Store, rows: Iterable[outbox.Stored]) -> list[Record]:
    house = store.house()
    return [
        {
            "id": row.id,
            "at": local(row.created_at, house),
            "to": house.people[row.person_id].email if row.person_id else None,
            "kind": row.kind,
            "urgent": row.urgent,
            "state": row.state,
            "text": row.body,
        }
        | ({"payment_url": row.payment_url} if row.payment_url else {})
        for row in rows
    ]
