import csv
import json
from uuid import uuid4

import psycopg
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text

from config.settings import Settings
from connectors.database import analysts, tables, views
from connectors.database.engine import Database, Lock
from connectors.database.setup import MIGRATIONS, initialize
from domain.errors import ShiftlockError
from shiftlock.cli import reporting
from tests.support.shop import ZONE, Shop

on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


@on_sqlite
def test_the_command_filters_and_refuses_bad_filters(week):
    only = "--from 2031-03-07 --to 2031-03-07 --role barista --format json"
    [shift] = json.loads(week.run("report", "contested", *only.split()).stdout)
    assert (shift["shift"], shift["won"], shift["lost"]) == ("FRI1", 1, 1)
    for bad, complaint in {
        "--location Elm": "No shift has the location 'Elm'",
        "--from 2031-03-08 --to 2031-03-07": "is before the first",
        "--to 9999-12-31": "from 2000 to 2199",
    }.items():
        run = week.run("report", "time-to-answer", "--format", "csv", *bad.split())
        assert (run.returncode, run.stdout, complaint in run.stderr) == (1, "", True)


def test_the_formats_agree_and_formulas_stay_text(week, capsys, monkeypatch):
    week.load(people="name,email\n=cmd(),cleo@example.com")
    monkeypatch.setattr(views, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(reporting, "MAX_TABLE_ROWS", 5)

    def shown(name, form):
        reporting.show_report(week.store, name, views.Filter(), form)
        return capsys.readouterr()

    for name in views.REPORTS:
        records = json.loads(shown(name, "json").out)
        as_text = [{k: str(v).replace("=", "'=") for k, v in each.items()} for each in records]
        assert list(csv.DictReader(shown(name, "csv").out.splitlines())) == as_text != []
        table = shown(name, "table")
        assert len(table.out.splitlines()) == 1 + min(len(records), 5)
        assert ("first 5 rows" in table.err) == (len(records) > 5)
    assert ",'=cmd()," in shown("missed-out", "csv").out
    # A report that was cut short has left no transaction behind.
    assert week.say("ana", "help").outcome == "answered"


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_an_analyst_reads_the_views_and_nothing_else(week):
    role = f"analysts_{uuid4().hex}"
    analysts.grant_views(week.store, role)
    assert week.run("report", "grant", role).returncode == 0
    week.sql(f"CREATE USER one_of_{role} IN ROLE {role}")
    url = week.store.settings.database_url.get_secret_value()
    with psycopg.connect(url, user=f"one_of_{role}", autocommit=True) as analyst:
        for view in views.VIEWS:
            seen = analyst.execute(f"SELECT * FROM {view.name}").fetchall()
            assert seen and "zebrafish" not in str(seen)
        forbidden = [f"SELECT * FROM {name}" for name in (*tables.metadata.tables, "attempt_facts")]
        for statement in (*forbidden, "DELETE FROM report_time_to_answer"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                analyst.execute(statement)
    for name, complaint in {"postgres": "can already reach", "a b": "lower-case"}.items():
        with pytest.raises(ShiftlockError, match=complaint):
            analysts.grant_views(week.store, name)


def test_an_upgrade_works_out_the_local_start_of_every_shift(request, database, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else None
    settings = Settings(home=tmp_path, database_url=url)
    old, utc = Database(settings), "+00" if url else ""
    with old.locked(Lock.LANE) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        connection.execute(text(f"INSERT INTO house VALUES (1, 1, '{ZONE}', '{{}}')"))
        for id_, day in (("A", "2031-03-08"), ("B", "2031-03-10")):
            times = f"'{day} 04:30:00.000000{utc}', '{day} 09:00:00.000000{utc}'"
            values = f"'{id_}', '{id_}', '', '', '', {times}, ''"
            connection.exec_driver_sql(f"INSERT INTO shifts VALUES ({values})")
    old.engine.dispose()
    shop = Shop(initialize(settings, None))
    starts = shop.sql("SELECT weekday, time FROM shift_facts ORDER BY shift")
    shop.store.engine.dispose()
    assert starts == [(5, "22:30"), (7, "23:30")]
