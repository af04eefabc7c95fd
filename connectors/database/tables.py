"""The tables. The constraints that make the lock are in `migrations/lock.*.sql`."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    ForeignKeyConstraint,
    Index,
    UniqueConstraint,
    false,
    text,
)
from sqlmodel import Field, SQLModel


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


class HouseRow(SQLModel, table=True):
    __tablename__ = "house"
    __table_args__ = (CheckConstraint("id = 1", name="one_house"),)

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    # Goes up when people, rules or the shifts' words change, so that workers read them again.
    revision: int
    # Goes up when the lane changes a shift or a seat.
    edition: int = Field(sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})
    timezone: str
    rules: dict[str, Any] = Field(sa_type=JSON)
    target: str = Field(sa_column_kwargs={"server_default": "database"})


class PersonRow(SQLModel, table=True):
    __tablename__ = "people"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    email: str = Field(unique=True)
    name: str
    slack_id: str
    roles: list[str] = Field(sa_type=JSON)
    aliases: list[str] = Field(sa_type=JSON)
    manager: bool
    active: bool
    addresses: list[str] = Field(sa_type=JSON)
    buyer: bool = Field(sa_column_kwargs={"server_default": false()})


class ShiftRow(SQLModel, table=True):
    __tablename__ = "shifts"
    __table_args__ = (
        UniqueConstraint("id", "starts_at", "ends_at", name="shift_times"),
        CheckConstraint("ends_at > starts_at", name="shift_ends_after_start"),
        Index("shift_words", "name", "role", "location"),
    )

    id: str = Field(primary_key=True)
    folded_id: str = Field(unique=True)
    name: str
    role: str
    location: str
    starts_at: datetime = Field(index=True)
    ends_at: datetime
    imported: str
    # The start on the wall clock, for the reports, as SQLite knows no time zones.
    local_day: date | None = Field(index=True)
    local_time: str | None
    # In the currency's minor units.
    price: int | None
    currency: str | None


class SeatRow(SQLModel, table=True):
    """A cancelled shift has none."""

    __tablename__ = "seats"
    __table_args__ = (
        ForeignKeyConstraint(
            ["shift_id", "starts_at", "ends_at"],
            ["shifts.id", "shifts.starts_at", "shifts.ends_at"],
            name="seat_follows_shift",
            onupdate="CASCADE",
        ),
        CheckConstraint("(held_for IS NULL) = (held_until IS NULL)", name="hold_has_expiry"),
        Index("seats_by_holder", "holder", "ends_at"),
        {"sqlite_with_rowid": False},
    )

    shift_id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    starts_at: datetime
    ends_at: datetime
    holder: int | None = Field(foreign_key="people.id")
    held_for: int | None = Field(foreign_key="people.id")
    held_until: datetime | None
    cover_wanted: bool


class InboxRow(SQLModel, table=True):
    __tablename__ = "inbox"
    __table_args__ = (
        partial_index("inbox_undecided", "id", where="outcome IS NULL"),
        partial_index("inbox_with_text", "received_at", where="text <> ''"),
        partial_index(
            "inbox_model_calls", "sender", "reading_until", where="reading_until IS NOT NULL"
        ),
    )

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    # Of the sender and the whole text, to tell a repeat from another message with the same key.
    digest: str
    source: str
    sender: str
    text: str
    sent_at: datetime
    received_at: datetime = Field(index=True)
    # What the channel needs to answer in the right place.
    context: dict[str, Any] | None = Field(sa_type=JSON(none_as_null=True))
    reading: str | None
    reading_until: datetime | None
    outcome: str | None
    actions: str | None
    reply: str | None
    payment_url: str | None
    decided_at: datetime | None


class AttemptRow(SQLModel, table=True):
    __tablename__ = "attempts"
    __table_args__ = (
        Index("attempts_by_person", "person_id", "at"),
        # It has all that the reports count, so that they need not read the table.
        Index(
            "attempts_by_shift",
            *("shift_id", "outcome", "person_id", "action", "message_id", "at", "id"),
        ),
    )

    id: int = Field(primary_key=True)
    at: datetime
    action: str
    shift_id: str
    person_id: int
    outcome: str
    reason: str
    message_id: int | None = Field(index=True)
    source: str


class ChangeRow(SQLModel, table=True):
    __tablename__ = "history"
    __table_args__ = (
        Index("history_by_person", "person_id", "at"),
        Index("history_by_actor", "actor_id", "at"),
        partial_index(
            "history_seated", "shift_id", "person_id", "at", "message_id", where="kind = 'assigned'"
        ),
    )

    id: int = Field(primary_key=True)
    at: datetime
    kind: str
    shift_id: str = Field(index=True)
    person_id: int | None
    actor_id: int | None
    message_id: int | None
    source: str
    note: str


class QuestionRow(SQLModel, table=True):
    __tablename__ = "questions"
    __table_args__ = (
        partial_index("questions_due", "due_at", where="closed_at IS NULL"),
        partial_index("questions_answered", "closed_at", where="state = 'answered'"),
        partial_index("questions_for_humans", "message_id", where="kind IN ('review', 'approval')"),
    )

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    kind: str
    asker: int | None = Field(index=True)
    asked: int | None = Field(index=True)
    message_id: int | None
    options: list[Any] = Field(sa_type=JSON)
    terms: str
    reason: str
    opened_at: datetime
    due_at: datetime
    expires_at: datetime
    refers: list[int] = Field(sa_type=JSON)
    urgent: bool
    with_coordinator: bool
    state: str
    closed_at: datetime | None
    closed_by: int | None


class WaitlistRow(SQLModel, table=True):
    __tablename__ = "waitlist"

    shift_id: str = Field(primary_key=True, foreign_key="shifts.id")
    person_id: int = Field(primary_key=True, foreign_key="people.id")
    place: int | None


class TimeOffRow(SQLModel, table=True):
    __tablename__ = "time_off"

    id: int = Field(primary_key=True)
    person_id: int = Field(foreign_key="people.id", index=True)
    starts_at: datetime
    ends_at: datetime


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        partial_index("outbox_waiting", "route", "id", where="finished_at IS NULL"),
        partial_index("outbox_queues", "recipient", "id", where="finished_at IS NULL"),
        partial_index("outbox_failed", "id", where="state = 'failed'"),
        partial_index("outbox_authors", "message_id", "person_id", where="kind = 'reply'"),
        Index("outbox_by_person", "person_id", "id"),
    )

    id: int = Field(primary_key=True)
    kind: str
    person_id: int | None
    body: str
    message_id: int | None = Field(index=True)
    question_id: int | None
    shift_id: str | None
    urgent: bool
    key: str | None = Field(unique=True)
    created_at: datetime
    # The source of the message that this replies to, or "any" for a notice.
    route: str
    # Notices to one recipient go out in order.
    recipient: str
    # The channel that a notice for any has been found to go by.
    via: str | None
    public: bool
    bookings: list[Any] | None = Field(sa_type=JSON(none_as_null=True))
    payment_url: str | None
    # waiting, sent, stale or failed
    state: str
    tries: int
    # No worker touches it before then: it is being sent, or waits for its next try.
    next_try_at: datetime
    error: str | None
    finished_at: datetime | None


class ConnectorStateRow(SQLModel, table=True):
    """What a connector remembers between runs, such as its place in a mailbox."""

    __tablename__ = "connector_state"

    connector: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    value: Any = Field(sa_type=JSON, nullable=False)


class SealedRow(SQLModel, table=True):
    """An encrypted confirmation. Its key is only in the link."""

    __tablename__ = "sealed"

    id: str = Field(primary_key=True)
    person_id: int | None = Field(index=True)
    ciphertext: bytes
    expires_at: datetime = Field(index=True)


metadata = SQLModel.metadata
house = metadata.tables["house"]
people = metadata.tables["people"]
shifts = metadata.tables["shifts"]
seats = metadata.tables["seats"]
inbox = metadata.tables["inbox"]
attempts = metadata.tables["attempts"]
history = metadata.tables["history"]
questions = metadata.tables["questions"]
waitlist = metadata.tables["waitlist"]
time_off = metadata.tables["time_off"]
outbox = metadata.tables["outbox"]
connector_state = metadata.tables["connector_state"]
sealed = metadata.tables["sealed"]
