"""HubSpot as the record, against the fake on loopback: calls, time, and seeded schedules.

Run it with `python -m benchmarks hubspot [SCHEDULES [FIRST_SEED]]`.
"""

import copy
import shutil
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.measuring import print_table
from config.settings import Settings
from connectors.database.engine import Database
from connectors.database.setup import initialize
from connectors.database.store import Store
from tasks import hubspot, pipeline
from tests.conftest import Clock
from tests.hubspot import schedules
from tests.hubspot.fake import running_hubspot
from tests.hubspot.support import connect, disagreements
from tests.support.shop import PEOPLE, ZONE, Shop, email

CLAIMS, LATENCY_SECONDS = 200, 0.15


@contextmanager
def installed(fake, shifts, **chosen):
    with TemporaryDirectory() as home:
        settings = Settings(home=Path(home), hubspot=fake.settings(**chosen))
        shop = Shop(initialize(settings, ZONE))
        shop.load(PEOPLE, shifts)
        yield connect(shop)


def speed(fake):
    rows = (f"S{n},Open,2031-03-08 07:00,2031-03-08 13:00,1" for n in range(CLAIMS))
    contested = f"S{CLAIMS},Open,2031-03-09 07:00,2031-03-09 13:00,1"
    fake.limit, fake.interval, fake.latency = 100, 10, LATENCY_SECONDS
    shifts = "\n".join(["id,name,start,end,seats", *rows, contested])
    with installed(fake, shifts, beat_seconds=0.5, calls_per_ten_seconds=100) as shop:
        names = shop.hire(CLAIMS)
        for title, seats in ("one seat", [CLAIMS] * CLAIMS), ("different seats", range(CLAIMS)):
            asked = [
                pipeline.envelope_of(email(name), f"take S{seat}")
                for name, seat in zip(names, seats, strict=True)
            ]
            calls, start = len(fake.calls), time.perf_counter()
            outcomes = Counter(result.outcome for result in pipeline.answer(shop.store, asked))
            seconds, made = time.perf_counter() - start, len(fake.calls) - calls
            told = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
            yield title, str(made), f"{seconds:.1f}", str(fake.statuses.count(429)), told
        assert not disagreements(shop, fake) and not shop.breaches()


def safety(fake, seeds):
    clock, totals = Clock(), Counter()
    fake.reset(clock.read)
    protocols = {
        "ours": schedules.play,
        "plain": partial(schedules.play_plain, look_first=False),
        "plain with a look first": partial(schedules.play_plain, look_first=True),
    }
    ticking = patch.object(Database, "now", lambda *_: clock.read())
    with ticking, installed(fake, schedules.SHIFTS) as first, TemporaryDirectory() as home:
        first.store.engine.dispose()
        records, began = copy.deepcopy(fake.records), clock.now
        store = Store(first.store.settings)
        settings = store.settings.model_copy(update={"home": Path(home)})
        shutil.copytree(store.settings.home, home, dirs_exist_ok=True)
        shop = Shop(Store(settings))
        for seed in seeds:
            if seed % 100 == 0:
                print(f"Before seed {seed}: {dict(totals)}", file=sys.stderr, flush=True)
            shop.store.engine.dispose()
            shutil.copy(store.file, shop.store.file)
            for name, play in protocols.items():
                fake.records, fake.late, clock.now = copy.deepcopy(records), [], began
                hubspot.reconciler_of.cache_clear()
                if wrong := play(shop, fake, clock, seed):
                    totals[name] += 1
                    if name == "ours":
                        print(f"Seed {seed}: {wrong}", flush=True)
    heading = "Protocol", f"Of {len(seeds):,} schedules, those that broke a promise"
    print_table(heading, ((name, str(totals[name])) for name in protocols))


def main(count=100, first_seed=0):
    with running_hubspot() as fake:
        if not first_seed:
            heading = f"{CLAIMS} claims on", "Calls", "Seconds", "429s", "Outcomes"
            print_table(heading, list(speed(fake)))
        safety(fake, range(first_seed, first_seed + count))
