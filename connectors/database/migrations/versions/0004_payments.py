"""Prices, buyers, checkouts, payments and their webhooks."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column(
        "people", sa.Column("buyer", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("shifts", sa.Column("price", sa.Integer()))
    op.add_column("shifts", sa.Column("currency", sa.String()))
    for table in ("inbox", "outbox"):
        op.add_column(table, sa.Column("payment_url", sa.String()))
    op.create_table(
        "checkouts",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("shift_id", sa.String(), sa.ForeignKey("shifts.id"), nullable=False),
        sa.Column("person_id", sa.Integer(), sa.ForeignKey("people.id"), nullable=False),
        *_required(sa.JSON(), "deal"),
        *_required(sa.Integer(), "amount"),
        *_required(sa.String(), "currency terms state provider page_id url route reply"),
        *_required(MOMENT, "made_at expires_at"),
        *_required(sa.Boolean(), "used"),
        sa.Column("due_at", MOMENT, index=True),
        sa.Column("parameters", sa.JSON()),
        sa.Column("message_id", sa.Integer()),
    )
    _index("checkouts_by_shift", "checkouts", "shift_id", "state <> 'closed'")
    _index("checkouts_by_person", "checkouts", "person_id", "state <> 'closed'")
    op.create_table(
        "payments",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("checkout_key", sa.String(), sa.ForeignKey("checkouts.key"), nullable=False),
        sa.Column("payer", sa.Integer(), sa.ForeignKey("people.id"), nullable=False),
        sa.Column("shift_id", sa.String(), sa.ForeignKey("shifts.id"), nullable=False, index=True),
        sa.Column("holder", sa.Integer(), sa.ForeignKey("people.id"), nullable=False),
        sa.Column("state", sa.String(), nullable=False, index=True),
        *_required(sa.Integer(), "amount"),
        *_required(sa.String(), "currency provider reason refund_key refund_id refund_state"),
        *_required(MOMENT, "paid_at changed_at"),
        sa.Column("due_at", MOMENT, index=True),
    )
    op.create_table(
        "payment_events",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("news", sa.String(), nullable=False),
        sa.Column("checkout_key", sa.String()),
        sa.Column("charge", sa.String(), index=True),
        sa.Column("received_at", MOMENT, nullable=False),
        sa.Column("applied_at", MOMENT),
    )
    _index("events_waiting", "payment_events", "received_at", "applied_at IS NULL")


def _required(kind: sa.types.TypeEngine[Any], names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _index(name: str, table: str, column: str, where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, [column], sqlite_where=only, postgresql_where=only)
