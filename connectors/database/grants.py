"""Who may hold a sign-in link, a session or a calendar feed."""

from collections.abc import Mapping

from sqlalchemy import Connection

from connectors.database import state
from domain.schedule import Person

NAME = "desk"


def may_have(person: Person, kind: str) -> bool:
    return person.active if kind == "feed" else person.can_manage


def end_lost(connection: Connection, changed: Mapping[int, Person]) -> None:
    """They end with the right to them, so that giving it back does not revive them."""
    for kind in ("link", "session", "feed") if changed else ():
        for digest, grant in state.starting_with(connection, NAME, f"{kind} ").items():
            if (person := changed.get(grant["person"])) and not may_have(person, kind):
                state.put(connection, NAME, f"{kind} {digest}", None)
