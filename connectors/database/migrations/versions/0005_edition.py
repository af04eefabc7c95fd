"""A count of the lane's changes to shifts and seats."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "house", sa.Column("edition", sa.BigInteger(), nullable=False, server_default="0")
    )
