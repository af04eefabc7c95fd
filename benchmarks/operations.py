"""Every command, API route and desk page, at 20, 2,000 and 20,000 people, on both databases.

The lists come from the program itself, and whatever has no timing is named at the end. A command is
timed once, after start-up, in a fork whose memory leaves out library code that it does not use. A
route's figure is the median of three, with no Prefect server. Commits are durable, and HubSpot and
Stripe are fakes.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context

from benchmarks.commands import Commands, every_command
from benchmarks.crowd import add_past, attempts_a_day, shifts_a_day
from benchmarks.measuring import print_table
from benchmarks.routes import Routes, every_route
from benchmarks.scene import Scene
from benchmarks.workload import Business, databases, empty_shop
from tests.payments.fakes import running_fake
from tests.payments.support import Counter
from tests.support.postgres import running_postgres

# People, and days of history. The middle one goes far beyond proportion, to a million attempts.
SIZES = {20: 730, 2_000: 730, 20_000: 28}
PERIODS = {28: "four weeks", 91: "a quarter"}
NEW_DAYS = 35


def scenes(people, postgres, stack):
    business = Business(people, shifts_a_day(people) * NEW_DAYS, NEW_DAYS, ahead=8)
    shops = {}
    for name, server in databases(postgres):
        provider = stack.enter_context(running_fake("stripe"))
        shop = stack.enter_context(empty_shop(server, payments=provider.settings))
        shops[name] = Counter(shop.store, provider)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for shop in shops.values():
            shop.load(business.people_csv())
        filling = [
            pool.submit(add_past, shop.store.settings, people, SIZES[people])
            for shop in shops.values()
        ]
        for each in filling:
            each.result()
    periods = {days: case for days, case in PERIODS.items() if days <= SIZES[people]}
    return {name: Scene(shop, business, periods) for name, shop in shops.items()}


def report(title, columns, known):
    """Returns those of the `known` that have no timing."""

    def cell(seconds=None, memory=None):
        return (
            ""
            if seconds is None
            else f"{seconds * 1000:,.0f}" + (f" ({memory:.0f})" if memory else "")
        )

    keys = sorted({key: 0 for column in columns.values() for key in column}, key=lambda key: key[0])
    names = sorted(columns, key=lambda name: name[0] != "SQLite")
    print_table(
        (title, *(f"{database}, {people:,}" for database, people in names)),
        (
            (
                f"`{what}`{', ' * bool(case)}{case}",
                *(cell(*columns[n].get((what, case), ())) for n in names),
            )
            for what, case in keys
        ),
    )
    return sorted({*known} - {what for what, _ in keys})


def measure(people, postgres, commands, routes):
    """Adds a column for each database. Returns the routes that the program has."""
    days = SIZES[people]
    print(
        f"{people:,} people: {days} days with {days * shifts_a_day(people):,} shifts and"
        f" {days * attempts_a_day(people):,} attempts, then five new weeks of"
        f" {NEW_DAYS * shifts_a_day(people):,} shifts.",
        flush=True,
    )
    with ExitStack() as stack:
        for database, scene in scenes(people, postgres, stack).items():
            print(f"Timing on {database} ...", file=sys.stderr, flush=True)
            timed = Commands(scene)
            commands[database, people] = timed.figures
            timed.one_at_a_time()
            routes[database, people] = Routes(scene).time_all()
            timed.in_bulk()
            if len(commands) == 1:
                timed("demo", case="on its own sample")
        return every_route(scene.shop.store)


def main(*sizes):
    commands, routes, known_routes = {}, {}, ()
    try:
        with running_postgres(durable=True) as postgres:
            for people in sizes or SIZES:
                known_routes = measure(people, postgres, commands, routes)
    finally:
        # A run that fails or is stopped still shows what it has.
        untimed = report("Command: ms (MB)", commands, every_command())
        untimed += report("Route: ms", routes, known_routes)
    print(f"NOT TIMED: {', '.join(untimed)}" if untimed else "Every command and route is timed.")
