"""Each operation, and `ask` as a whole process, with 1,000 shifts stored and with 100,000."""

import time
from collections import defaultdict
from statistics import median

from benchmarks.workload import Business, databases
from domain import editing
from domain.aftermath import turn_of
from domain.journal import Cause
from tasks.upkeep import keep_up
from tests.support.postgres import running_postgres

ROUNDS = 15
SIZES = {
    "1,000": {"shifts": 1_000},
    "100,000, most past": {"shifts": 1_000, "past": 99_000},
    "100,000, all ahead": {"shifts": 100_000, "days": 2_800},
}


def measure(shop, business):
    times = defaultdict(list)

    def timed(operation, work, *arguments, expect=None):
        started = time.perf_counter()
        result = work(*arguments)
        times[operation].append(time.perf_counter() - started)
        assert expect is None or result.outcome == expect, (operation, result)

    def edit(change, shift, *arguments):
        with shop.store.lane() as board, turn_of(board, Cause("coordinator")) as turn:
            change(turn, board.shift(shift), *arguments)

    baristas = [email for email, role in business.people if role == "barista"]
    shifts = [s for s in business.coming[:1_000] if s["role"] == "barista"]
    for n in range(ROUNDS):
        one, other = shifts[n * 8], shifts[n * 8 + 1]
        busy = {s["holder"] for s in business.coming if s["date"] in (one["date"], other["date"])}
        ana, ben = [email for email in baristas if email not in busy][n * 2 : n * 2 + 2]
        for operation, name, text, outcome in (
            ("take", ana, "take the {name} at {place} on {day}".format(**one), "confirmed"),
            ("lose", ben, f"take {one['id']}", "taken"),
            ("waitlist", ben, "waitlist", "answered"),
            ("move, and offer", ana, f"swap {one['id']} for {other['id']}", "confirmed"),
            ("decline", ben, f"no to {one['id']}", "answered"),
            ("undo", ana, "undo", "confirmed"),
            ("give", ana, f"give {one['id']} to {ben}", "pending"),
            ("consent", ben, f"yes to {one['id']}", "confirmed"),
            ("cover", ben, f"can anyone cover my {one['id']}?", "pending"),
            ("drop", ben, f"drop {one['id']}", "confirmed"),
        ):
            timed(operation, shop.say, name, text, expect=outcome)
        timed("resize", edit, editing.resize, one["id"], 3)
        timed("timed work", keep_up, shop.store)
    for _ in range(5):
        timed("`ask`, whole process", shop.run, "ask", "--as", ana, f"take {one['id']}")
    return {operation: median(each) * 1000 for operation, each in times.items()}


def main():
    with running_postgres(durable=True) as postgres:
        for name, server in databases(postgres):
            columns = []
            for size in SIZES.values():
                business = Business(people=2_000, **size)
                started = time.perf_counter()
                with business.installed(server) as shop:
                    loaded = {"import": (time.perf_counter() - started) * 1000}
                    columns.append(measure(shop, business) | loaded)
            print(f"| {name}, median ms | {' | '.join(SIZES)} |")
            for operation in columns[0]:
                print(f"| {operation} | {' | '.join(f'{c[operation]:,.0f}' for c in columns)} |")
