"""The outbox: what people are to be told, committed with the change that it tells of."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, and_, exists, func, select, update

from connectors.database import tables as t
from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.database.writes import enqueue
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.messages import DIRECT

Stored = Row[*tuple[Any, ...]]
LEASE = timedelta(minutes=2)
# What no channel has been tried for in this time is no news any more.
KEPT_WAITING = timedelta(days=3)

o = t.outbox.c
WAITING = o.finished_at.is_(None)
_earlier = t.outbox.alias("earlier").c
_IS_NEXT = ~exists().where(
    _earlier.recipient == o.recipient, _earlier.id < o.id, _earlier.finished_at.is_(None)
)


def hand_over_direct_replies(store: Store, confirm: bool) -> None:
    """Their callers read them from the inbox. With `confirm`, a change also goes by a channel."""
    direct = update(t.outbox).where(WAITING, o.route.in_(DIRECT))
    with store.locked(Lock.OUTBOX) as connection:
        if confirm:
            connection.execute(direct.where(o.bookings.is_not(None)).values(route="any"))
            # The lane may commit more between the two statements.
            direct = direct.where(o.bookings.is_(None))
        connection.execute(direct.values(state="sent", finished_at=store.now(connection)))


def next_due(store: Store, connection: Connection, busy: Collection[str] = ()) -> Stored | None:
    """The oldest notice that may be sent now, with none before it for the same recipient."""
    way = func.coalesce(o.via, o.route)
    due = WAITING, way.not_in((*DIRECT, *busy)), o.next_try_at <= store.now(connection), _IS_NEXT
    return connection.execute(select(t.outbox).where(*due).order_by(o.id).limit(1)).first()


def lease(store: Store, busy: Collection[str] = ()) -> Stored | None:
    """The try is counted first, so that a worker that dies leaves word that it may have sent."""
    with store.locked(Lock.OUTBOX) as connection:
        if not (row := next_due(store, connection, busy)):
            return None
        taken = {"tries": o.tries + 1, "next_try_at": store.now(connection) + LEASE}
        leased = update(t.outbox).where(o.id == row.id).values(taken).returning(t.outbox)
        return connection.execute(leased).one()


def finish(
    store: Store,
    row: Stored,
    state: Literal["sent", "stale", "failed"],
    error: str | None = None,
    then: Notice | None = None,
) -> None:
    with store.locked(Lock.OUTBOX) as connection:
        now = store.now(connection)
        done = update(t.outbox).where(_still_leased(row))
        if connection.execute(done.values(state=state, error=error, finished_at=now)).rowcount:
            enqueue(connection, [then] if then else [], now)


def postpone(store: Store, row: Stored, wait: timedelta, tried: bool = True, **news: str) -> None:
    """`news` is its `error`, the channel that it goes `via`, or a new `route`."""
    with store.locked(Lock.OUTBOX) as connection:
        later = {"next_try_at": store.now(connection) + wait, "tries": row.tries - (not tried)}
        connection.execute(update(t.outbox).where(_still_leased(row)).values(later | news))


def is_overtaken(connection: Connection, row: Stored) -> bool:
    """Whether its recipient has heard from us since, as happens to a notice that is sent again."""
    later = o.person_id == row.person_id, o.id > row.id, o.state == "sent"
    # Direct replies pass every notice that merely waits, and are no reason to drop it.
    in_turn = o.route.not_in(DIRECT) | (o.finished_at < row.created_at)
    return bool(connection.scalar(select(exists().where(*later, in_turn))))


def _still_leased(row: Stored) -> ColumnElement[bool]:
    """A worker that wakes after its lease has passed on changes nothing."""
    return and_(o.id == row.id, o.tries == row.tries, WAITING)


def drop_old(store: Store) -> None:
    with store.locked(Lock.OUTBOX) as connection:
        now = store.now(connection)
        old = update(t.outbox).where(WAITING, o.tries == 0, o.created_at < now - KEPT_WAITING)
        connection.execute(old.values(state="stale", finished_at=now))


def send_again(store: Store, id_: int | None) -> int:
    """Queue one failed notice again, or all of them. Returns how many."""
    with store.locked(Lock.OUTBOX) as connection:
        now = store.now(connection)
        failed = update(t.outbox).where(o.state == "failed", *([o.id == id_] if id_ else []))
        again = {"state": "waiting", "finished_at": None, "created_at": now, "next_try_at": now}
        count = connection.execute(failed.values(again)).rowcount
    if id_ and not count:
        raise ShiftlockError(f"Notice {id_} has not failed. See `shiftlock notices --failed`.")
    return count


def newest(store: Store, count: int, *conditions: ColumnElement[bool]) -> Sequence[Stored]:
    """Oldest first, each alert with the text of the message behind it."""
    behind = (t.inbox.c.id == o.message_id) & (o.kind == "alert")
    query = select(t.outbox, t.inbox.c.text).outerjoin(t.inbox, behind).where(*conditions)
    with store.connect() as connection:
        return connection.execute(query.order_by(o.id.desc()).limit(count)).all()[::-1]


def notices_for(store: Store, person: int | None, count: int) -> Sequence[Stored]:
    return newest(store, count, o.person_id == person, o.kind.not_in(("reply", "followup")))


def failed(store: Store, count: int) -> Sequence[Stored]:
    return newest(store, count, o.state == "failed")


def notices_after(store: Store, id_: int, count: int) -> Sequence[Stored]:
    query = select(t.outbox).where(o.id > id_, o.kind != "reply").order_by(o.id).limit(count)
    with store.connect() as connection:
        return connection.execute(query).all()


def origin_of(connection: Connection, message_id: int | None) -> Stored | None:
    columns = t.inbox.c["source", "sender", "text", "outcome", "context"]
    return connection.execute(select(*columns).where(t.inbox.c.id == message_id)).first()


def last_route_to(connection: Connection, person: int | None) -> str | None:
    """The channel that a person last wrote through."""
    replies = o.person_id == person, o.kind == "reply", o.route.not_in((*DIRECT, "any"))
    last = select(o.route).where(*replies).order_by(o.id.desc()).limit(1)
    return next(map(str, connection.scalars(last).all()), None)
