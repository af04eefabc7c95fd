"""Loads and saves a mirror, in the lane's transaction."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, delete, or_, select, update

from connectors.database import tables as t
from connectors.database.chunks import chunks
from connectors.database.mirror_tables import links, parcels
from connectors.database.writes import upsert, write
from domain.board import Board
from domain.mirror import erasing
from domain.mirror.links import Link, Mirror, Parcel
from domain.mirror.withholding import withhold
from domain.schedule import Person

LINK, PARCEL = TypeAdapter(Link), TypeAdapter(Parcel)
_ANSWER = update(t.inbox).where(t.inbox.c.id == bindparam("message"))


@contextmanager
def mirrored(connection: Connection, board: Board) -> Iterator[Mirror]:
    """Writes the board at the end, less what must wait for HubSpot."""
    ledger = StoredLedger(connection)
    mirror = Mirror(board, ledger)
    yield mirror
    withhold(mirror)
    write(connection, board)
    ledger.save(mirror)


def erase_from_mirror(connection: Connection, board: Board, person: Person) -> None:
    ledger = StoredLedger(connection)
    mirror = Mirror(board, ledger)
    erasing.check_nothing_waits(mirror.parcels, person)
    words = person.email, person.name, *person.addresses
    naming = or_(*(links.c.link.icontains(each, autoescape=True) for each in words))
    for row in connection.execute(select(*links.primary_key).where(naming)).all():
        erasing.forget(mirror.link(row.shift_id, row.number), person)
    ledger.save(mirror)


class StoredLedger:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # As they were read, so that only what has changed is written.
        self._links: dict[tuple[str, int], str] = {}
        self._parcels: dict[int, Parcel] = {}

    def links_of(self, shifts: Collection[str]) -> list[Link]:
        return [link for some in chunks(shifts) for link in self._where(links.c.shift_id.in_(some))]

    def links_to(self, records: Collection[str]) -> list[Link]:
        wanted = (links.c.record_id.in_(some) for some in chunks(records))
        return [link for condition in wanted for link in self._where(condition)]

    def troubled(self) -> list[Link]:
        return self._where(links.c.troubled.is_(True))

    def _where(self, condition: ColumnElement[bool]) -> list[Link]:
        query = select(*links.c["shift_id", "number", "link"]).where(condition)
        rows = self._connection.execute(query.order_by(*links.primary_key)).all()
        self._links.update(((row.shift_id, row.number), row.link) for row in rows)
        return [LINK.validate_json(row.link) for row in rows]

    def parcels(self) -> list[Parcel]:
        stored = self._connection.scalars(select(parcels.c.parcel).order_by(parcels.c.id)).all()
        self._parcels = {each.id: each for each in map(PARCEL.validate_json, stored)}
        return list(map(PARCEL.validate_json, stored))

    def save(self, mirror: Mirror) -> None:
        connection, searched = self._connection, [c.name for c in links.c if c.name != "link"]
        rows = [
            {name: getattr(link, name) for name in searched} | {"link": text}
            for link in (link for each in mirror.links.values() for link in each.values())
            if (text := LINK.dump_json(link).decode())
            != self._links.get((link.shift_id, link.number))
        ]
        upsert(connection, links, rows)
        for some in chunks(self._parcels.keys() - {parcel.id for parcel in mirror.parcels}):
            connection.execute(delete(parcels).where(parcels.c.id.in_(some)))
        rows = [
            {"id": p.id, "message_id": p.message_id, "parcel": PARCEL.dump_json(p).decode()}
            for p in mirror.parcels
            if p != self._parcels.get(p.id)
        ]
        upsert(connection, parcels, rows)
        answers = mirror.answers.items()
        if rows := [{"message": id_, "outcome": o, "reply": r} for id_, (o, r) in answers]:
            connection.execute(_ANSWER, rows)
        for message, outcome in mirror.put_back.items():
            # In the end the message changed nothing, and its claim counts as lost.
            tried = update(t.attempts).where(t.attempts.c.message_id == message)
            connection.execute(tried.values(outcome=outcome, reason="hubspot"))
            changed = update(t.history).where(t.history.c.message_id == message)
            connection.execute(changed.values(message_id=None, note="never confirmed"))
