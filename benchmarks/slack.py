"""From a Slack event to its reply, through `shiftlock serve` and the fake Slack on loopback.

Prefect's own server runs and records throughout.
"""

import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_table
from config.settings import Settings
from connectors.database.setup import initialize
from tests.slack.fake import running_slack
from tests.slack.running import wait_until_listening
from tests.support.postgres import running_postgres
from tests.support.programs import eventually
from tests.support.service import serving
from tests.support.shop import ZONE, Shop

SINGLES, RUSH = 60, 200
TARGET_MS = 100


def measure(database_url):
    with TemporaryDirectory() as home, running_slack() as slack:
        shop = Shop(initialize(Settings(home=Path(home), database_url=database_url), ZONE))
        numbers = range(SINGLES + RUSH)
        people = (f"Extra {n},p{n}@example.com,U{n}P" for n in numbers)
        shifts = (f"S{n},Open,2031-03-08 07:00,2031-03-08 13:00,1" for n in range(SINGLES + 1))
        shop.load(
            "\n".join(["name,email,slack_id", *people]),
            "\n".join(["id,name,start,end,seats", *shifts]),
        )
        env = slack.environment() | {
            "PREFECT_API_URL": "",
            "SHIFTLOCK_PUBLIC_URL": "https://shifts.example.com",
        }
        with serving(shop, **env) as client:
            eventually(lambda: client.get("/healthz").json()["recording"], 180)
            wait_until_listening(slack)
            times = [one_by_one(slack, n) for n in numbers[:SINGLES]]
            rush = all_at_once(slack, [f"U{n}P" for n in numbers[SINGLES:]])
        assert not shop.breaches()
        shop.store.engine.dispose()
    return times, rush


def one_by_one(slack, number):
    time.sleep(0.2)
    start = time.perf_counter()
    slack.dm(f"U{number}P", f"Can I take S{number}?")
    reply = slack.next_dm(f"U{number}P")
    taken = (time.perf_counter() - start) * 1_000
    assert reply.words.startswith("You're on")
    return taken


def all_at_once(slack, users):
    start = time.perf_counter()
    for user in users:
        slack.dm(user, f"Can I take S{SINGLES}?")
    won = [slack.next_dm(user).words.startswith("You're on") for user in users]
    assert won == [True] + [False] * (len(users) - 1)
    return time.perf_counter() - start


def main():
    rows = []
    with running_postgres(durable=True) as postgres:
        for name, url in ("SQLite", None), ("PostgreSQL", postgres.new_database()):
            times, rush = measure(url)
            one = f"{median(times):.0f} ({quantiles(times, n=20)[-1]:.0f})"
            rows.append((name, one, f"{rush:.1f}"))
    one = f"A booking with its sealed link, median ms (95%); target {TARGET_MS}"
    print_table(("", one, f"{RUSH} people ask for one seat: seconds until all are answered"), rows)
