import os
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, settings

from config.settings import Settings
from connectors.database.engine import Database
from connectors.database.setup import initialize
from tests.support.postgres import running_postgres
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Whoever runs the tests may have a real installation.
for name in [name for name in os.environ if name.startswith(("SHIFTLOCK_", "PREFECT_", "OPENAI_"))]:
    del os.environ[name]


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database(request):
    """A test that needs only one says `@pytest.mark.parametrize("database", ["sqlite"])`."""
    return request.param


@pytest.fixture
def open_shop(request, database, tmp_path):
    """Makes a new installation each time. Other keywords are settings."""
    shops, numbers = [], count()

    def open_(people=PEOPLE, shifts=SHIFTS, zone=ZONE, **chosen):
        url = request.getfixturevalue("postgres").new_database() if database == "postgres" else None
        home = tmp_path / f"home{next(numbers)}"
        shops.append(Shop(initialize(Settings(home=home, database_url=url, **chosen), zone)))
        if people:
            shops[-1].load(people, shifts)
        return shops[-1]

    yield open_
    for each in shops:
        each.store.engine.dispose()


@pytest.fixture
def shop(open_shop):
    return open_shop()


class Clock:
    def __init__(self):
        self.set("2031-03-03 09:00")

    def set(self, local):
        self.now = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(ZONE)).astimezone(UTC)

    def advance(self, **span):
        self.now += timedelta(**span)

    def read(self):
        self.advance(microseconds=1)
        return self.now


@pytest.fixture
def clock(monkeypatch):
    """The database's clock in this process, from Monday morning of the shop's week."""
    clock = Clock()
    monkeypatch.setattr(Database, "now", lambda *_: clock.read())
    return clock
