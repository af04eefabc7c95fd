"""The outbox: what people are to be told, committed with the change that it tells of."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, select, update

from connectors.database import tables as t
from connectors.database.engine import Lock
from connectors.database.store import Store
from domain.messages import DIRECT

WAITING = t.outbox.c.finished_at.is_(None)


def hand_over_direct_replies(store: Store) -> None:
    """Their callers read them from the inbox, so they are as good as delivered."""
    with store.locked(Lock.OUTBOX) as connection:
        direct = update(t.outbox).where(WAITING, t.outbox.c.route.in_(DIRECT))
        connection.execute(direct.values(state="sent", finished_at=store.now(connection)))


def notices_for(store: Store, person: int | None, count: int) -> Sequence[Row[Any]]:
    """The newest notices to a person or the coordinator, with the message behind an alert."""
    o = t.outbox.c
    query = (
        select(t.outbox, t.inbox.c.text)
        .outerjoin(t.inbox, (t.inbox.c.id == o.message_id) & (o.kind == "alert"))
        .where(o.person_id == person, o.kind.not_in(("reply", "followup")))
    )
    with store.connect() as connection:
        return connection.execute(query.order_by(o.id.desc()).limit(count)).all()[::-1]
