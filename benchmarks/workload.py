"""A made-up business of any size, and a rush of messages to it. Seeded."""

import random
import shutil
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg

from config.settings import Settings
from connectors.database.setup import initialize
from connectors.database.store import Store
from tests.support.shop import ZONE, Shop

ROLES = ["barista", "cook", "server", "host", "porter"]
NAMES = {"Open": 6, "Mid": 11, "Close": 16}
SYLLABLES = "ka lo mi ra ten vu shi bor nel gu dar po wen zi"
WORDS = ["".join(parts).title() for parts in product(SYLLABLES.split(), repeat=3)]
POSTS = list(product(WORDS, NAMES, ROLES))
TAKES = [
    "can I take the {name} at {place} on {day}?",
    "Hi! I'd love to pick up {day} {name} at {place}, rent is due. Thanks",
    "put me on {day} {name} at {place} pls",
    "take {id}",
]
DROPS = ["I can't make {day}, sorry. My car is in the shop", "please drop my {name} on {day}"]
OTHERS = ["thanks!", "what's open on {day}?", "when do I work?", "might be able to do {day}"]


class Business:
    """Its shifts run for `days` days, from `ahead` days after today."""

    def __init__(self, people, shifts, days=28, ahead=3):
        self.people = [(f"p{n}@example.com", ROLES[n % len(ROLES)]) for n in range(people)]
        first, each_day = date.today() + timedelta(days=ahead), -(-shifts // days)  # noqa: DTZ011
        self.shifts = []
        for n in range(shifts):
            offset, slot = divmod(n, each_day)
            place, name, role = POSTS[slot]
            day = first + timedelta(days=offset)
            # One of the two seats goes to someone who has no other shift that day.
            rank, staff = slot // len(ROLES), people // len(ROLES)
            holder = (rank + offset * 37) % staff * len(ROLES) + slot % len(ROLES)
            holder = self.people[holder][0] if rank < staff else ""
            shift = {"id": f"S{n}", "name": name, "role": role, "place": place}
            self.shifts.append(
                shift | {"date": day, "day": f"{day:%B} {day.day}", "holder": holder}
            )

    def people_csv(self):
        rows = (
            f"{WORDS[-1 - n % 900]} {WORDS[-1000 - n // 900]},{email},{role}"
            for n, (email, role) in enumerate(self.people)
        )
        return "\n".join(["name,email,roles", *rows])

    def shifts_csv(self):
        row = "{id},{name},{role},{place},{date},{0:02}:00-{1:02}:00,2,{holder}"
        rows = (row.format(NAMES[s["name"]], NAMES[s["name"]] + 6, **s) for s in self.shifts)
        return "\n".join(["id,name,role,location,date,time,seats,assigned", *rows])

    def messages(self, count, seed=1):
        """Four in five are takes, of which many lose; the rest are drops, questions and chat."""
        dice = random.Random(seed)
        staff = {role: [email for email, own in self.people if own == role] for role in ROLES}
        for n in range(count):
            shift = dice.choice(self.shifts)
            forms = dice.choices([TAKES, DROPS, OTHERS], [80, 12, 8])[0]
            sender = (forms is DROPS and shift["holder"]) or dice.choice(staff[shift["role"]])
            yield {
                "id": f"{seed}-{n}",
                "sender": sender,
                "text": dice.choice(forms).format(**shift),
            }

    @contextmanager
    def installed(self, postgres=None):
        with empty_shop(postgres) as shop:
            shop.load(self.people_csv(), self.shifts_csv())
            if postgres:
                # As its autovacuum would. Nothing gathers statistics on SQLite.
                shop.sql("VACUUM ANALYZE")
            yield shop


@contextmanager
def empty_shop(postgres=None, **settings):
    with TemporaryDirectory() as home:
        url = postgres.new_database() if postgres else None
        shop = Shop(initialize(Settings(home=Path(home), database_url=url, **settings), ZONE))
        yield shop
        shop.store.engine.dispose()


@contextmanager
def copy_of(original, postgres):
    """A new installation with the same data, on the same PostgreSQL."""
    name, engine = f"copy_{uuid4().hex}", original.store.engine
    engine.dispose()
    with TemporaryDirectory() as home, psycopg.connect(postgres.url(), autocommit=True) as server:
        shutil.copytree(original.store.settings.home, home, dirs_exist_ok=True)
        server.execute(f"CREATE DATABASE {name} TEMPLATE {engine.url.database}")
        shop = Shop(Store(Settings(home=Path(home), database_url=postgres.url(name))))
        yield shop
        shop.store.engine.dispose()
        # Or it would be vacuumed in someone else's time.
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def databases(postgres):
    return (("SQLite", None), ("PostgreSQL", postgres))
