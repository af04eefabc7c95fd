"""What the database refuses whoever writes, and what `check` notices."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from connectors.database import tables
from connectors.database.setup import MIGRATIONS, initialize
from connectors.database.store import SCHEMA, Store
from domain.errors import ShiftlockError

ANA, BEN = 1, 2
COPY_OF_THU1 = """SELECT shift_id, {}, starts_at, ends_at, {}, NULL, NULL, false
    FROM seats WHERE shift_id = 'THU1'"""
FORBIDDEN = {
    "overlapping seats": [
        f"UPDATE seats SET holder = {ANA} WHERE shift_id = 'SAT1'",
        f"UPDATE seats SET holder = {ANA} WHERE shift_id = 'SAT2' AND number = 1",
    ],
    "two seats of a shift": [f"UPDATE seats SET holder = {ANA} WHERE shift_id = 'SAT2'"],
    "a second seat, inserted": [f"INSERT INTO seats {COPY_OF_THU1.format(2, ANA)}"],
    "overwriting a holder": [f"UPDATE seats SET holder = {BEN} WHERE shift_id = 'THU1'"],
    "deleting a taken seat": ["DELETE FROM seats WHERE shift_id = 'THU1'"],
    "deleting its shift": ["DELETE FROM shifts WHERE id = 'THU1'"],
    "a seat with its own times": [
        "UPDATE seats SET ends_at = '2031-03-06 14:00:00' WHERE shift_id = 'THU1'"
    ],
    "stretching a shift over another": [
        f"UPDATE seats SET holder = {ANA} WHERE shift_id = 'SAT1'",
        "UPDATE shifts SET ends_at = '2031-03-09 00:00:00' WHERE id = 'THU1'",
    ],
}


def connect(shop):
    """As any other program would, with none of our settings."""
    if shop.store.file:
        return closing(sqlite3.connect(shop.store.file, isolation_level=None))
    return psycopg.connect(shop.store.settings.database_url.get_secret_value(), autocommit=True)


def test_raw_sql_cannot_double_book(shop):
    wholesale = (
        f"REPLACE INTO seats {COPY_OF_THU1.format(1, BEN)}" if shop.store.file else "TRUNCATE seats"
    )
    with connect(shop) as connection:
        for *setup, forbidden in [*FORBIDDEN.values(), [wholesale]]:
            connection.execute("BEGIN")
            for statement in setup:
                connection.execute(statement)
            with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
                connection.execute(forbidden)
            connection.execute("ROLLBACK")
    assert shop.holders("THU1") == ["ana"]


def test_back_to_back_shifts_do_not_overlap(shop):
    shop.load(shifts="id,role,start,end\nNEXT1,barista,2031-03-06 13:00,2031-03-06 15:00")
    assert shop.say("ana", "take NEXT1").outcome == "confirmed"


@pytest.mark.parametrize(
    ("tampering", "breach"),
    [
        (
            "UPDATE seats SET holder = NULL WHERE shift_id = 'THU1'",
            "ana@example.com does not hold THU1",
        ),
        (f"UPDATE seats SET holder = {BEN} WHERE shift_id = 'SUN1'", "ben@example.com holds SUN1"),
        ("DELETE FROM attempts", "no attempt is logged"),
        ("DELETE FROM outbox", "has 0 replies"),
        ("UPDATE inbox SET outcome = NULL WHERE id = 1", "passed over for a later one"),
        ("UPDATE inbox SET outcome = 'confirmed'", "answered yes, but changed nothing"),
    ],
)
def test_check_reports_tampering(shop, tampering, breach):
    shop.say("ana", "take SAT1")
    shop.say("ben", "take SAT1")
    assert shop.breaches() == []
    shop.sql(tampering)
    assert any(breach in each for each in shop.breaches())


def test_check_exits_1_when_a_guard_is_gone(shop):
    assert shop.run("check").returncode == 0
    shop.sql("DROP TRIGGER taken_seat_is_not_deleted" + " ON seats" * (not shop.store.file))
    run = shop.run("check")
    assert (run.returncode, "taken_seat_is_not_deleted" in run.stdout) == (1, True)


def test_the_migrations_make_the_declared_tables(shop):
    with shop.store.connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": "shiftlock_version"}
        )
        differences = compare_metadata(context, tables.metadata)
    assert differences == []
    assert max(path.name[:4] for path in MIGRATIONS.glob("versions/0*.py")) == SCHEMA


def test_init_is_safe_to_repeat_but_keeps_the_zone(shop):
    initialize(shop.store.settings, "america/chicago")
    assert shop.holders("THU1") == ["ana"]
    with pytest.raises(ShiftlockError, match="would change their hours"):
        initialize(shop.store.settings, "Europe/London")


def test_a_database_from_a_newer_release_is_refused(shop):
    shop.sql("UPDATE shiftlock_version SET version_num = '9999'")
    with pytest.raises(ShiftlockError, match="newer release"):
        Store(shop.store.settings)
