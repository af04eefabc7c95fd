"""The queries behind a till."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Select, Table, select, text

from connectors.database.payment_tables import checkouts, payments
from domain.payments.till import Checkout, Entry, Payment

STORED_AS: dict[type, tuple[Table, TypeAdapter[Any]]] = {
    Checkout: (checkouts, TypeAdapter(Checkout)),
    Payment: (payments, TypeAdapter(Payment)),
}
# Written out, so that the partial indexes are seen to fit.
LIVE = text("state <> 'closed'")
LINKED = "seated", "exception"
c, p = checkouts.c, payments.c


def due_at(now: datetime, routine: bool) -> list[Select[Any]]:
    """Someone is waiting for a page to open or close, and for a refund to begin."""
    awaited = {checkouts: c.state.in_(("opening", "closing")), payments: p.refund_id == ""}
    return [
        select(table)
        .where(table.c.due_at <= now, *[] if routine else [urgent])
        .order_by(table.c.due_at)
        for table, urgent in awaited.items()
    ]


class StoredTill:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def live_on(self, shifts: Collection[str]) -> list[Entry]:
        live = self._read(Checkout, select(checkouts).where(LIVE, c.shift_id.in_(shifts)))
        return [*live, *self.payments_where(p.shift_id.in_(shifts), p.state.in_(LINKED))]

    def checkouts_of(self, people: Collection[int]) -> list[Checkout]:
        return self._read(Checkout, select(checkouts).where(LIVE, c.person_id.in_(people)))

    def checkout(self, key: str) -> list[Checkout]:
        return self._read(Checkout, select(checkouts).where(c.key == key))

    def payment(self, id_: str) -> list[Payment]:
        return self.payments_where(p.id == id_)

    def payments_where(self, *conditions: ColumnElement[bool]) -> list[Payment]:
        return self._read(Payment, select(payments).where(*conditions).order_by(p.paid_at, p.id))

    def due(self, now: datetime, count: int, routine: bool) -> list[Entry]:
        pages, refunds = (query.limit(count) for query in due_at(now, routine))
        return [*self._read(Checkout, pages), *self._read(Payment, refunds)]

    def _read(self, kind: type, query: Select[Any]) -> list[Any]:
        rows = self._connection.execute(query).mappings()
        return [STORED_AS[kind][1].validate_python(dict(row)) for row in rows]
