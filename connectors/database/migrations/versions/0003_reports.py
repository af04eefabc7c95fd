"""Each shift's local start, and the analysts' views with their indexes."""

from datetime import UTC
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

DIALECTS = {
    "sqlite": {
        "weekday": "(CAST(strftime('%w', local_day) AS integer) + 6) % 7 + 1",
        "seconds": "(julianday(m.decided_at) - julianday(m.received_at)) * 86400",
    },
    "postgresql": {
        "weekday": "CAST(date_part('isodow', local_day) AS integer)",
        "seconds": "CAST(date_part('epoch', m.decided_at - m.received_at) AS numeric)",
    },
}


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("shifts", sa.Column("local_day", sa.Date()))
    op.add_column("shifts", sa.Column("local_time", sa.String()))
    _fill_local_starts(connection)

    op.create_index("ix_shifts_local_day", "shifts", ["local_day"])
    op.drop_index("ix_attempts_shift_id", "attempts")
    _index("attempts_by_shift", "attempts", "shift_id outcome person_id action message_id at id")
    _index("history_seated", "history", "shift_id person_id at message_id", "kind = 'assigned'")
    _index("outbox_authors", "outbox", "message_id person_id", "kind = 'reply'")
    _index("questions_for_humans", "questions", "message_id", "kind IN ('review', 'approval')")
    _index("questions_answered", "questions", "closed_at", "state = 'answered'")
    _index("inbox_with_text", "inbox", "received_at", "text <> ''")

    views = (Path(__file__).parents[1] / "views.0003.sql").read_text("utf-8")
    for statement in views.format(**DIALECTS[connection.dialect.name]).split("\n\n"):
        connection.exec_driver_sql(statement)


def _index(name: str, table: str, columns: str, where: str | None = None) -> None:
    only = sa.text(where) if where else None
    op.create_index(name, table, columns.split(), sqlite_where=only, postgresql_where=only)


def _fill_local_starts(connection: sa.Connection) -> None:
    shifts = sa.table(
        "shifts",
        sa.column("starts_at", sa.DateTime(timezone=True)),
        sa.column("local_day", sa.Date()),
        sa.column("local_time"),
    )
    zone = connection.scalar(sa.text("SELECT timezone FROM house"))
    rows = []
    for start in connection.scalars(sa.select(shifts.c.starts_at).distinct()).all():
        local = start.replace(tzinfo=start.tzinfo or UTC).astimezone(ZoneInfo(zone))
        rows.append({"start": start, "local_day": local.date(), "local_time": f"{local:%H:%M}"})
    if rows:
        connection.execute(shifts.update().where(shifts.c.starts_at == sa.bindparam("start")), rows)
