"""Sign-in links, sessions and calendar feeds. Only a digest of each secret is stored."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, Literal

from sqlalchemy import delete

from connectors.database import state
from connectors.database import tables as t
from connectors.database.grants import NAME, may_have
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.schedule import Person

Kind = Literal["link", "session", "feed"]
LINK_MINUTES = 15
LIFETIMES = {"link": timedelta(minutes=LINK_MINUTES), "session": timedelta(hours=12)}
DEFAULT_ADDRESS = "http://127.0.0.1:8080"


def issue(store: Store, kind: Kind, person: Person) -> str:
    if not may_have(person, kind):
        lacks = "is not a manager" if person.active else "is deactivated"
        raise ShiftlockError(f"{person.name} {lacks}.")
    # Hex, since mail and chat apps cut a trailing "-" or "_" from a link.
    secret = secrets.token_hex(24)
    with store.connect() as connection:
        now = store.now(connection)
        for digest, grant in state.starting_with(connection, NAME, f"{kind} ").items():
            if _has_ended(grant, now):
                state.put(connection, NAME, f"{kind} {digest}", None)
        until = (now + LIFETIMES[kind]).isoformat() if kind in LIFETIMES else None
        state.put(connection, NAME, _key(kind, secret), {"person": person.id, "until": until})
    return secret


def owner(store: Store, kind: Kind, secret: str) -> Person | None:
    """Asked at every request, so that someone who has lost the right is out at once."""
    with store.connect() as connection:
        grant = state.get(connection, NAME, _key(kind, secret))
        if not grant or _has_ended(grant, store.now(connection)):
            return None
        person = store.house(connection).people.get(grant["person"])
    return person if person and may_have(person, kind) else None


def spend(store: Store, kind: Kind, secret: str) -> bool:
    """True for one caller only, however many try at once."""
    row = t.connector_state.c.connector == NAME, t.connector_state.c.key == _key(kind, secret)
    with store.connect() as connection:
        return bool(connection.execute(delete(t.connector_state).where(*row)).rowcount)


def held_by(store: Store, person: Person, kind: Kind) -> list[str]:
    """The keys of those that have not ended."""
    with store.connect() as connection:
        now, grants = store.now(connection), state.starting_with(connection, NAME, f"{kind} ")
    return [
        f"{kind} {digest}"
        for digest, grant in grants.items()
        if grant["person"] == person.id and not _has_ended(grant, now)
    ]


def revoke(store: Store, person: Person, kind: Kind) -> int:
    return forget(store, held_by(store, person, kind))


def forget(store: Store, keys: list[str]) -> int:
    with store.connect() as connection:
        for key in keys:
            state.put(connection, NAME, key, None)
    return len(keys)


def address(store: Store) -> str:
    """What links start with. Never a request's Host header, which its sender chooses."""
    with store.connect() as connection:
        known = state.starting_with(connection, NAME, "address ")
    return str(known.get("chosen") or known.get("listening") or DEFAULT_ADDRESS)


def set_address(store: Store, which: Literal["chosen", "listening"], url: str | None) -> None:
    with store.connect() as connection:
        state.put(connection, NAME, f"address {which}", url)


def _has_ended(grant: dict[str, Any], now: datetime) -> bool:
    return grant["until"] is not None and datetime.fromisoformat(grant["until"]) <= now


def _key(kind: Kind, secret: str) -> str:
    return f"{kind} {sha256(secret.encode(errors='replace')).hexdigest()}"
