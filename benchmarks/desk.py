"""Each page of the desk over HTTP, with 2,000 people and 1,000,000 attempts."""

import time
from statistics import median

from benchmarks.reports import crowded
from benchmarks.workload import databases
from shiftlock.desk.links import feed_link
from tests.desk.support import link_for
from tests.support.postgres import running_postgres
from tests.support.service import serving

ROUNDS = 11
OPEN_ITEMS = 100


def measure(shop):
    shop.load(people="name,email,manager\nMia Torres,mia@example.com,yes")
    for n in range(OPEN_ITEMS):
        assert shop.say(f"p{n}", "about the thing we discussed").outcome == "review"
    [(shift, message)] = shop.sql(
        "SELECT shift_id, message_id FROM attempts WHERE outcome = 'taken' ORDER BY id DESC LIMIT 1"
    )
    with serving(shop) as client:
        time.sleep(10)  # The service is still importing Prefect.
        client.post(link_for(shop, "mia"))
        pages = {
            "Week": "/desk/week",
            "Week, with a shift's panel": f"/desk/week?shift={shift}",
            f"Exceptions, {OPEN_ITEMS} open": "/desk/exceptions",
            "Demand, four weeks": "/desk/demand",
            "History, latest": "/desk/history",
            "History of a shift": f"/desk/history?shift={shift}",
            "History of a person": "/desk/history?find=p7@example.com",
            "History of a message": f"/desk/history?message={message}",
            "A calendar feed": feed_link(shop.store, shop.store.house().person("p7@example.com")),
        }
        for page, address in pages.items():
            times = []
            for _ in range(ROUNDS):
                started = time.perf_counter()
                client.get(address).raise_for_status()
                times.append((time.perf_counter() - started) * 1000)
            print(f"| {page} | {median(times):,.0f} | {max(times):,.0f} |", flush=True)


def main():
    with running_postgres() as postgres:
        for name, server in databases(postgres):
            with crowded(server) as shop:
                print(f"| {name} | Median, ms | Slowest of {ROUNDS} |")
                measure(shop)
