"""Makes or migrates the database, and keeps what decides a booking."""

from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from pydantic import ValidationError
from rapidfuzz import process, utils
from sqlalchemy import insert, select, update

from config.settings import EXAMPLE, FILE_NAME, Settings
from connectors.database import tables as t
from connectors.database.engine import Database, Lock
from connectors.database.store import Store, schema_version
from domain.errors import ShiftlockError
from domain.house import Rules
from domain.messages import faults

MIGRATIONS = Path(__file__).with_name("migrations")


def initialize(settings: Settings, timezone: str | None) -> Store:
    from alembic import command
    from alembic.config import Config

    zone = _zone(timezone) if timezone else None
    database = Database(settings)
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (file := settings.home / FILE_NAME).exists():
        file.touch(mode=0o600)
        file.write_bytes(EXAMPLE.read_bytes())
    if database.file:
        database.file.touch(mode=0o600)
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with database.locked(Lock.LANE, idle_seconds=600) as connection:
        schema_version(connection)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        stored = connection.scalar(select(t.house.c.timezone))
        if not stored and not zone:
            raise ShiftlockError(
                "Name the time zone, as in `shiftlock init --timezone Europe/London`."
            )
        if not stored:
            connection.execute(insert(t.house).values(id=1, revision=1, timezone=zone, rules={}))
        elif zone not in (None, stored):
            if connection.scalar(select(t.shifts.c.id).limit(1)):
                raise ShiftlockError(
                    f"The shifts are in {stored}; {zone} would change their hours."
                )
            connection.execute(
                update(t.house).values(timezone=zone, revision=t.house.c.revision + 1)
            )
    database.engine.dispose()
    return Store(settings)


def _zone(name: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() in zones:
        return zones[name.lower()]
    nearest = process.extract(
        name, sorted(zones.values()), processor=utils.default_process, limit=1
    )
    raise ShiftlockError(f"{name!r} is not a time zone. Did you mean {nearest[0][0]}?")


def set_rules(store: Store, changes: dict[str, Any]) -> Rules:
    with store.locked(Lock.LANE) as connection:
        try:
            rules = Rules(**store.house(connection).rules.model_dump(exclude_unset=True) | changes)
        except ValidationError as error:
            raise ShiftlockError(faults(error).replace("_", "-")) from None
        saved = rules.model_dump(exclude_unset=True)
        connection.execute(update(t.house).values(rules=saved, revision=t.house.c.revision + 1))
    return rules
