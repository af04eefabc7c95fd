"""The target, and what is kept while HubSpot is the record."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "house", sa.Column("target", sa.String(), nullable=False, server_default="database")
    )
    op.create_table(
        "hubspot_links",
        sa.Column("shift_id", sa.String(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("record_id", sa.String(), index=True),
        sa.Column("due", sa.Boolean(), nullable=False, index=True),
        sa.Column("troubled", sa.Boolean(), nullable=False, index=True),
        sa.Column("waiting_since", sa.DateTime(timezone=True), index=True),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("link", sa.String(), nullable=False),
    )
    op.create_table(
        "hubspot_parcels",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("message_id", sa.Integer()),
        sa.Column("parcel", sa.String(), nullable=False),
    )
