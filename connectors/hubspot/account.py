"""Prepares an account, and makes sure that one installation alone writes to it."""

import re
from contextlib import suppress
from secrets import token_hex
from typing import Any

from connectors.channel import ChannelError
from connectors.database import state
from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.hubspot.client import Client, LacksScope, Refused
from connectors.hubspot.records import Records
from domain.errors import ShiftlockError

NAME, GROUP = "hubspot", "shiftlock"
TEXT, TIME = {"type": "string", "fieldType": "text"}, {"type": "datetime", "fieldType": "date"}
YES_OR_NO = [{"label": "Yes", "value": "true"}, {"label": "No", "value": "false"}]
PROPERTIES: dict[str, dict[str, Any]] = {
    "marked": {
        "label": "Is a shift",
        "type": "bool",
        "fieldType": "booleancheckbox",
        "options": YES_OR_NO,
    },
    "holder": {"label": "Shift holder", "description": "Type an email or a name.", **TEXT},
    "seat": {"label": "Shift seat", **TEXT},
    "name": {"label": "Shift name", **TEXT},
    "role": {"label": "Shift role", **TEXT},
    "location": {"label": "Shift location", **TEXT},
    "start": {"label": "Shift start", **TIME},
    "end": {"label": "Shift end", **TIME},
}
STAMP = "Written by Shiftlock installation {}. Please do not edit."
NOT_SET_UP = "HubSpot is not set up. Give it a service key, then run `shiftlock hubspot setup`."
TAKEN = (
    "Another installation of Shiftlock uses these HubSpot records, and two would double-book. "
    "If it is gone for good, run `shiftlock hubspot setup --take-over`."
)


def open_records(store: Store) -> Records:
    if not store.settings.hubspot:
        raise ChannelError(NOT_SET_UP, permanent=True)
    return Records(Client(store.settings.hubspot))


def installation_of(store: Store) -> str:
    with store.connect() as connection:
        if installation := state.get(connection, NAME, "installation"):
            return str(installation)
    raise ChannelError(NOT_SET_UP, permanent=True)


def set_up(store: Store, take_over: bool = False) -> list[str]:
    """Returns the properties that it has made."""
    records = open_records(store)
    client, names = records.client, records.client.settings.names
    with store.locked(Lock.LANE) as connection:
        installation = state.get(connection, NAME, "installation") or token_hex(4)
        state.put(connection, NAME, "installation", installation)
    _insist_on_scopes(client)
    present = _properties(client)
    for field, wanted in PROPERTIES.items():
        found = present.get(names[field])
        if not found and not names[field].startswith(f"{GROUP}_"):
            raise ShiftlockError(f"HubSpot has no property {names[field]}, for the {field}.")
        if found and found["type"] != wanted["type"]:
            raise ShiftlockError(f"The property {names[field]} must be of type {wanted['type']}.")
    if not take_over and _stamped_by(client, present) not in (None, installation):
        raise ShiftlockError(TAKEN)
    missing = [field for field in PROPERTIES if names[field] not in present]
    if missing:
        with suppress(Refused):  # It is there already.
            client.call("POST", "properties", "/groups", {"name": GROUP, "label": "Shiftlock"})
    for field in missing:
        definition = PROPERTIES[field] | {"name": names[field], "groupName": GROUP}
        client.call("POST", "properties", "", definition, once=True)
    if _stamped_by(client, present) != installation:
        stamp = {"description": STAMP.format(installation)}
        client.call("PATCH", "properties", f"/{names['seat']}", stamp)
    return [names[field] for field in missing]


def verify(store: Store, client: Client) -> None:
    """A read ignores a property that does not exist, so a missing one must be caught here."""
    installation, present = installation_of(store), _properties(client)
    owner = _stamped_by(client, present)
    if not owner or any(client.settings.names[field] not in present for field in PROPERTIES):
        raise ChannelError(NOT_SET_UP, permanent=True)
    if owner != installation:
        raise ChannelError(TAKEN, permanent=True)


def _insist_on_scopes(client: Client) -> None:
    """Names every missing scope at once. The writes are empty, so they change nothing."""
    lacking = []
    nothing: dict[str, list[str]] = {"inputs": []}
    for probe in (
        ("GET", "properties", "", None),
        ("POST", "properties", "/batch/create", nothing),
        ("POST", "objects", "/batch/read", nothing),
        ("POST", "objects", "/batch/update", nothing),
    ):
        try:
            client.call(*probe)
        except Refused:
            continue
        except LacksScope as error:
            lacking.append(str(error))
    if lacking:
        raise ShiftlockError(" ".join(lacking))


def _properties(client: Client) -> dict[str, Any]:
    try:
        return {each["name"]: each for each in client.call("GET", "properties", "")["results"]}
    except Refused:
        advice = "Switch appointments on in its data model settings, or mend object_type."
        text = f"HubSpot has no object {client.settings.object_type}. {advice}"
        raise ChannelError(text, permanent=True) from None


def _stamped_by(client: Client, present: dict[str, Any]) -> str | None:
    description = present.get(client.settings.names["seat"], {}).get("description") or ""
    found = re.search(r"Shiftlock installation (\w+)", description)
    return found[1] if found else None
