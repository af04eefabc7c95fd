"""Webhooks and buyers, which are stored outside the lane's board, and the list of payments."""

from dataclasses import asdict

from pydantic import TypeAdapter
from sqlalchemy import exists, insert, or_, select, update

from connectors.database import tables as t
from connectors.database.engine import Lock, upsert_into
from connectors.database.payment_tables import payment_events, payments
from connectors.database.store import Store
from connectors.database.till import StoredTill, due_at
from domain.payments.news import News, PageNews
from domain.payments.till import Payment
from domain.schedule import Person

NEWS: TypeAdapter[News] = TypeAdapter(News)
e = payment_events.c
WAITING = e.applied_at.is_(None)


def store_event(store: Store, id_: str, news: News) -> None:
    """An event that comes again changes nothing."""
    row = {"id": id_, "news": NEWS.dump_json(news).decode(), "checkout_key": None}
    if isinstance(news, PageNews):
        row.update(checkout_key=news.key, charge=news.charges[0].id if news.charges else None)
    else:
        row.update(charge=news.charge)
    with store.connect() as connection:
        stored = upsert_into(connection, payment_events).on_conflict_do_nothing()
        connection.execute(stored, row | {"received_at": store.now(connection)})


def has_work(store: Store, routine: bool = True) -> bool:
    with store.connect() as connection:
        due = (query.exists() for query in due_at(store.now(connection), routine))
        return bool(connection.scalar(select(or_(exists().where(WAITING), *due))))


def waiting_events(store: Store, count: int) -> dict[str, News]:
    query = select(e.id, e.news).where(WAITING).order_by(e.received_at).limit(count)
    with store.connect() as connection:
        return {id_: NEWS.validate_json(news) for id_, news in connection.execute(query)}


def mark_applied(store: Store, ids: list[str]) -> None:
    with store.locked(Lock.LANE) as connection:
        applied = {"applied_at": store.now(connection)}
        connection.execute(update(payment_events).where(e.id.in_(ids)).values(applied))


def earlier_refunds(store: Store, news: News) -> list[News]:
    """Word of a refund can overtake word of its payment, and is then heard again after it."""
    charges = [charge.id for charge in news.charges] if isinstance(news, PageNews) else []
    query = select(e.news).where(e.charge.in_(charges), e.checkout_key.is_(None))
    with store.connect() as connection:
        return list(map(NEWS.validate_json, connection.scalars(query).all())) if charges else []


def register_buyer(store: Store, email: str, name: str, roles: tuple[str, ...]) -> Person:
    """Someone who is known already stays as they are."""
    with store.locked(Lock.LANE) as connection:
        house = store.house(connection)
        if known := house.by_email.get(email):
            return known
        buyer = Person(house.next_person_id, email, name, roles=roles, buyer=True)
        connection.execute(insert(t.people), asdict(buyer))
    return buyer


def has_prices(store: Store) -> bool:
    with store.connect() as connection:
        priced = exists().where(t.shifts.c.price > 0, t.shifts.c.ends_at > store.now(connection))
        return bool(connection.scalar(select(priced)))


def listed(store: Store, state: str | None = None) -> list[Payment]:
    with store.connect() as connection:
        return StoredTill(connection).payments_where(*[payments.c.state == state] if state else [])
