"""Keeps a database that this release has made, for later releases' migrations to open.

python -m tests.releases
"""

import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from config.settings import Settings
from connectors import sealed
from connectors.channel import Letter
from connectors.database import sessions
from connectors.database.engine import Database
from connectors.database.setup import initialize, set_rules
from connectors.database.store import SCHEMA
from domain import editing
from domain.journal import Notice
from tests.conftest import Clock
from tests.hubspot.fake import running_hubspot
from tests.hubspot.support import connect, decide
from tests.payments.fakes import running_fake
from tests.payments.support import Counter
from tests.releases.rows import rows_in
from tests.support.postgres import running_postgres
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop

PAID = "id,name,start,end,price\nYOGA,Yoga,2031-03-10 18:00,2031-03-10 19:00,12.50 USD"
MESSAGES = [
    ("cleo", "Can I take SAT1? Merci, à bientôt 👋"),
    ("dev", "take SAT1"),
    ("dev", "waitlist"),
    ("ben", "swap FRI1 for THU1"),
    ("emil", "I'm sick today"),
    ("ana", "about that thing; it's 100% 'fine' \\ --"),
]


def lived_in(home, url):
    """Every table gets its rows from the product."""
    clock = Clock()
    with (
        patch.object(Database, "now", lambda *_: clock.read()),
        running_hubspot() as hubspot,
        running_fake("stripe") as stripe,
    ):
        hubspot.now = stripe.now = clock.read
        chosen = {"hubspot": hubspot.settings(), "public_url": "https://shifts.example.com"}
        chosen["payments"] = stripe.settings
        shop = Shop(store := initialize(Settings(home=home, database_url=url, **chosen), ZONE))
        shop.load(PEOPLE, SHIFTS)
        set_rules(store, {"weekly_hours": 40})
        shop.load(shifts=PAID)
        Counter(store, stripe).buy("ana", "YOGA")
        for name, text in MESSAGES:
            shop.say(name, text)
        house = store.house()
        ana = house.person("ana@example.com")
        with shop.turn() as turn:
            editing.record_time_off(turn, ana, date(2031, 4, 1), date(2031, 4, 2), remove=False)
        sessions.issue(store, "feed", ana)
        notice = Notice("notice", ana.id, "A private notice.")
        sealed.link_for(store, Letter(1, notice, 1, clock.read(), house, ana, None, None, ()))
        # This yes is left waiting for HubSpot.
        decide(connect(shop), ("cleo", "take TUE1"))
        assert shop.breaches() == []
    assert not [table for table, rows in rows_in(store).items() if not rows]
    store.engine.dispose()
    return store


def main():
    with TemporaryDirectory() as scratch, running_postgres() as server:
        with closing(sqlite3.connect(lived_in(Path(scratch, "a"), None).file)) as database:
            keep("sqlite", "\n".join(database.iterdump()))
        lived_in(Path(scratch, "b"), url := server.new_database())
        command = [server.programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        # Comments, and the commands that only psql knows.
        keep("postgres", re.sub(r"(?m)^(--.*|\\(un)?restrict .*|)\n", "", dump))


def keep(database, dump):
    file = Path(__file__).with_name(f"{SCHEMA}.{database}.sql")
    file.write_text(f"-- Made by `python -m tests.releases`. Do not edit.\n{dump.strip()}\n")
    print(f"Wrote {file}.")


if __name__ == "__main__":
    main()
