"""The tables of paid seats. `domain/payments/till.py` says what their columns mean."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from connectors.database.tables import metadata, partial_index


class CheckoutRow(SQLModel, table=True):
    __tablename__ = "checkouts"
    __table_args__ = (
        partial_index("checkouts_by_shift", "shift_id", where="state <> 'closed'"),
        partial_index("checkouts_by_person", "person_id", where="state <> 'closed'"),
    )

    key: str = Field(primary_key=True)
    shift_id: str = Field(foreign_key="shifts.id")
    person_id: int = Field(foreign_key="people.id")
    deal: dict[str, Any] = Field(sa_type=JSON)
    terms: str
    amount: int
    currency: str
    made_at: datetime
    expires_at: datetime
    due_at: datetime | None = Field(index=True)
    state: str
    provider: str
    parameters: dict[str, Any] | None = Field(sa_type=JSON(none_as_null=True))
    page_id: str
    url: str
    used: bool
    message_id: int | None
    route: str
    reply: str


class PaymentRow(SQLModel, table=True):
    __tablename__ = "payments"

    id: str = Field(primary_key=True)
    provider: str
    checkout_key: str = Field(foreign_key="checkouts.key")
    payer: int = Field(foreign_key="people.id")
    amount: int
    currency: str
    paid_at: datetime
    shift_id: str = Field(foreign_key="shifts.id", index=True)
    holder: int = Field(foreign_key="people.id")
    changed_at: datetime
    state: str = Field(index=True)
    reason: str
    refund_key: str
    refund_id: str
    refund_state: str
    due_at: datetime | None = Field(index=True)


class EventRow(SQLModel, table=True):
    """What a webhook said. Its body names the buyer, and is not kept."""

    __tablename__ = "payment_events"
    __table_args__ = (partial_index("events_waiting", "received_at", where="applied_at IS NULL"),)

    id: str = Field(primary_key=True)
    news: str
    checkout_key: str | None
    charge: str | None = Field(index=True)
    received_at: datetime
    applied_at: datetime | None


checkouts = metadata.tables["checkouts"]
payments = metadata.tables["payments"]
payment_events = metadata.tables["payment_events"]
