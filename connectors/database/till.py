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
c, p = checkouts.c, payments.c


class StoredTill:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def live_on(self, shifts: Collection[str]) -> list[Entry]:
        live = self._read(Checkout, select(checkouts).where(LIVE, c.shift_id.in_(shifts)))
        return [*live, *self.payments_where(p.shift_id.in_(shifts), p.state == "seated")]

    def checkouts_of(self, people: Collection[int]) -> list[Checkout]:
        return self._read(Checkout, select(checkouts).where(LIVE, c.person_id.in_(people)))

    def checkout(self, key: str) -> list[Checkout]:
        return self._read(Checkout, select(checkouts).where(c.key == key))

    def payment(self, id_: str) -> list[Payment]:
        return self.payments_where(p.id == id_)

    def payments_where(self, *conditions: ColumnElement[bool]) -> list[Payment]:
        return self._read(Payment, select(payments).where(*conditions).order_by(p.paid_at, p.id))

    def due(self, now: datetime, count: int) -> list[Entry]:
        """Whatever a person is waiting for comes before a routine look."""
        order = c.state.not_in(("opening", "closing")), c.due_at
        pages = select(checkouts).where(c.due_at <= now).order_by(*order).limit(count)
        refunds = select(payments).where(p.due_at <= now).order_by(p.due_at).limit(count)
        return [*self._read(Checkout, pages), *self._read(Payment, refunds)]

    def _read(self, kind: type, query: Select[Any]) -> list[Any]:
        rows = self._connection.execute(query).mappings()
        return [STORED_AS[kind][1].validate_python(dict(row)) for row in rows]
