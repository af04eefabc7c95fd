"""How the queues stand."""

from datetime import datetime, timedelta
from statistics import quantiles
from typing import Any

from sqlalchemy import func, select

from connectors.database import state
from connectors.database import tables as t
from connectors.database.payment_tables import checkouts, payment_events, payments
from connectors.database.store import Store

LATENCY_SAMPLE = 1_000


def status(store: Store) -> dict[str, Any]:
    i, o, q = t.inbox.c, t.outbox.c, t.questions.c
    with store.connect() as connection:
        now = store.now(connection)

        def queue(since: Any, *conditions: Any) -> dict[str, float]:
            oldest: datetime | None
            query = select(func.count(), func.min(since)).where(*conditions)
            count, oldest = connection.execute(query).one()
            return {"depth": count, "age_seconds": (now - (oldest or now)).total_seconds()}

        recent = i.received_at > now - timedelta(days=1), i.outcome.is_not(None)
        outcomes = select(i.outcome, func.count()).where(*recent).group_by(i.outcome)
        last = select(i.received_at, i.decided_at).where(*recent).order_by(i.received_at.desc())
        waits = [(b - a).total_seconds() for a, b in connection.execute(last.limit(LATENCY_SAMPLE))]
        cuts = quantiles(waits * 2, n=20, method="inclusive") if waits else []
        p, e = payments.c, payment_events.c
        selling = {
            "webhooks": queue(e.received_at, e.applied_at.is_(None)),
            "refunds": queue(p.changed_at, p.state == "refunding"),
            "payment exceptions": queue(p.changed_at, p.state == "exception"),
        }
        return {
            "queues": {
                "inbox": queue(i.received_at, i.outcome.is_(None)),
                "outbox": queue(o.created_at, o.finished_at.is_(None)),
                "undelivered": queue(o.created_at, o.state == "failed"),
                "review": queue(q.opened_at, q.closed_at.is_(None), q.with_coordinator),
            }
            | (selling if connection.scalar(select(checkouts.c.key).limit(1)) else {}),
            "outcomes_last_day": {row[0]: row[1] for row in connection.execute(outcomes)},
            "latency_seconds": {"0.5": cuts[9], "0.95": cuts[18]} if cuts else {},
            "last_errors": state.last_errors(connection),
        }
