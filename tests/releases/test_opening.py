"""The databases that were kept from each release still open, with their data whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from config.settings import Settings
from connectors.database import backups, restoring
from connectors.database.engine import Database
from connectors.database.setup import initialize
from connectors.database.store import SCHEMA, Store
from tests.hubspot.support import decide
from tests.releases.rows import rows_in
from tests.support.shop import Shop

HERE = Path(__file__).parent


@pytest.fixture(params=sorted({file.name[:4] for file in HERE.glob("*.sql")}))
def kept(request, database, tmp_path):
    """The settings of an installation that has one of them."""
    dump = (HERE / f"{request.param}.{database}.sql").read_text()
    if database == "sqlite":
        with closing(sqlite3.connect(tmp_path / "shiftlock.db")) as connection:
            connection.executescript(dump)
        return Settings(home=tmp_path)
    url = request.getfixturevalue("postgres").new_database()
    with psycopg.connect(url) as connection:
        connection.execute(dump)
    return Settings(home=tmp_path, database_url=url)


def assert_whole(store, before):
    after = rows_in(store)
    for table, rows in before.items():
        assert rows and [{name: row[name] for name in rows[0]} for row in after[table]] == rows
    assert_in_use(Shop(store))


def assert_in_use(shop):
    assert (shop.holders("SAT1"), shop.holders("TUE1")) == (["cleo"], ["cleo"])
    # Ben's question is still open, and Dev is still in line.
    decide(shop, ("ana", "yes"), ("cleo", "drop SAT1"))
    assert (shop.holders("THU1"), shop.holders("FRI1")) == (["ben"], ["ana"])
    assert shop.sql("SELECT held_for FROM seats WHERE shift_id = 'SAT1'") == [(4,)]
    assert shop.breaches() == []


def test_a_database_of_this_release_is_kept():
    assert len(list(HERE.glob(f"{SCHEMA}.*.sql"))) == 2, "Run `python -m tests.releases`."


def test_it_is_migrated_with_every_row(kept, clock):
    before = rows_in(old := Database(kept))
    old.engine.dispose()
    clock.advance(minutes=1)
    assert_whole(store := initialize(kept, None), before)
    store.engine.dispose()


@pytest.mark.parametrize("database", ["sqlite"])
def test_it_is_backed_up_as_it_is_and_migrated_by_a_restore(kept, clock, tmp_path):
    settings = Settings(home=tmp_path / "new")
    clock.advance(minutes=1)
    restoring.restore(settings, backups.back_up(kept, tmp_path), replace=False)
    assert_in_use(Shop(Store(settings)))
