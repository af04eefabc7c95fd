"""Small values that connectors keep between runs, as JSON."""

from typing import Any

from sqlalchemy import Connection, delete, select

from connectors.database import tables as t
from connectors.database.engine import Database, upsert_into

_STATE = t.connector_state.c


def get(connection: Connection, connector: str, key: str) -> Any:
    query = select(_STATE.value).where(_STATE.connector == connector, _STATE.key == key)
    return connection.scalar(query)


def starting_with(connection: Connection, connector: str, prefix: str) -> dict[str, Any]:
    wanted = _STATE.connector == connector, _STATE.key.startswith(prefix, autoescape=True)
    rows = connection.execute(select(_STATE.key, _STATE.value).where(*wanted))
    return {row.key.removeprefix(prefix): row.value for row in rows}


def put(connection: Connection, connector: str, key: str, value: Any) -> None:
    """None forgets the key."""
    if value is None:
        known = _STATE.connector == connector, _STATE.key == key
        connection.execute(delete(t.connector_state).where(*known))
        return
    row = upsert_into(connection, t.connector_state).values(
        connector=connector, key=key, value=value
    )
    keys = t.connector_state.primary_key
    connection.execute(row.on_conflict_do_update(index_elements=keys, set_={"value": value}))


def note_error(database: Database, connector: str, text: str) -> None:
    with database.connect() as connection:
        error = {"at": database.now(connection).isoformat(timespec="seconds"), "text": text}
        put(connection, "errors", connector, error)


def last_errors(connection: Connection) -> dict[str, dict[str, str]]:
    return starting_with(connection, "errors", "")
