"""Reports on 2,000 people and 1,000,000 attempts over two years.

The rows are made up, seeded, and written straight to the tables, each attempt with its message,
reply and history. Commands are timed whole, start-up included, with their output thrown away.
"""

import random
import re
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count, islice, product
from pathlib import Path
from statistics import median

from benchmarks.workload import NAMES, ROLES, WORDS, Business, databases
from connectors.database.views import REPORTS, Filter, demand
from tests.support.postgres import running_postgres

PEOPLE, ATTEMPTS, DAYS, SEATS = 2_000, 1_000_000, 730, 3
POSTS = list(product(WORDS[:20], NAMES, ROLES))
COLUMNS = {
    "shifts": "id folded_id name role location starts_at ends_at imported local_day local_time",
    "seats": "shift_id number starts_at ends_at holder cover_wanted",
    "inbox": "id key digest source sender text sent_at received_at outcome reply decided_at",
    "attempts": "at action shift_id person_id outcome reason message_id source",
    "history": "at kind shift_id person_id actor_id message_id source note",
    "outbox": "kind person_id body message_id urgent created_at route recipient public state tries"
    " next_try_at finished_at",
    "questions": "id kind asker message_id options terms reason opened_at due_at expires_at refers"
    " urgent with_coordinator state closed_at",
}


def one_day(day, zone, dice, ids, stamp):
    """Each table's rows. The first three to ask for a shift get it, and no other that day."""
    rows = defaultdict(list)
    attempts = ATTEMPTS // DAYS + (next(ids["day"]) <= ATTEMPTS % DAYS)
    wanted = dice.choices(range(len(POSTS)), [1 + n % 7 for n in range(len(POSTS))], k=attempts)
    free, shifts = dice.sample(range(1, PEOPLE + 1), PEOPLE), []
    for place, name, role in POSTS:
        start = datetime(day.year, day.month, day.day, NAMES[name], tzinfo=zone)
        id_, times = f"R{next(ids['shift'])}", (stamp(start), stamp(start + timedelta(hours=6)))
        local = str(day), f"{start:%H:%M}"
        rows["shifts"].append((id_, id_.lower(), name, role, place, *times, "", *local))
        shifts.append((id_, times, []))
    opening = datetime(day.year, day.month, day.day, tzinfo=zone) - timedelta(days=7)
    for n, post in enumerate(wanted):
        (shift, _, holders), id_ = shifts[post], next(ids["message"])
        sent = opening + timedelta(seconds=60 * n)
        came, at = stamp(sent), stamp(sent + timedelta(seconds=dice.expovariate(10)))
        source, won = dice.choice(("slack", "slack", "email")), len(holders) < SEATS
        person, outcome = (free.pop(), "confirmed") if won else (dice.randint(1, PEOPLE), "taken")
        said = f"p{person - 1}@example.com", f"Hi, can I please take {shift}? Thanks a lot"
        reply = f"The answer about {shift} is {outcome}. " * 3
        rows["inbox"].append(
            (id_, f"{source}:{id_}", f"{id_:064}", source, *said, came, came, outcome, reply, at)
        )
        reason = "" if won else "full"
        rows["attempts"].append((at, "take", shift, person, outcome, reason, id_, source))
        way = source, f"person {person}", False, "sent", 1
        rows["outbox"].append(("reply", person, reply, id_, False, at, *way, at, at))
        if won:
            holders.append(person)
            rows["history"].append((at, "assigned", shift, person, person, id_, source, ""))
        if dice.random() < 0.05:
            asked = id_, "approval", person, id_, "[]", "", "", at, at, at, "[]"
            rows["questions"].append((*asked, False, True, "answered", at))
    for shift, times, holders in shifts:
        for number, holder in enumerate(islice([*holders, *[None] * SEATS], SEATS), 1):
            rows["seats"].append((shift, number, *times, holder, False))
    return rows


@contextmanager
def crowded(postgres=None):
    """The last shifts are a week from today."""
    with Business(PEOPLE, 1).installed(postgres) as shop:
        zone, dice, ids = shop.store.house().zone, random.Random(1), defaultdict(lambda: count(1))
        today, offset = datetime.now(zone).date(), "+00" if postgres else ""

        def stamp(moment):
            return moment.astimezone(UTC).isoformat(" ", "microseconds")[:26] + offset

        with shop.store.connect() as connection:
            cursor = connection.connection.cursor()
            cursor.execute("BEGIN")
            # Checking each row would take most of the loading time, and no report gains by it.
            if postgres:
                cursor.execute("SET LOCAL session_replication_role = replica")
                cursor.execute("ALTER TABLE seats DROP CONSTRAINT one_place_at_a_time")
            else:
                cursor.execute("DROP TRIGGER new_seat_is_checked")
            for back in range(DAYS, 0, -1):
                rows = one_day(today + timedelta(days=8 - back), zone, dice, ids, stamp)
                for table, names in COLUMNS.items():
                    into = f"{table} ({', '.join(names.split())})"
                    if postgres:
                        with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                            for row in rows[table]:
                                copy.write_row(row)
                    else:
                        marks = ", ".join("?" * len(names.split()))
                        cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", rows[table])
            cursor.execute("COMMIT")
        shop.sql("UPDATE house SET revision = revision + 1")
        if postgres:
            shop.sql(f"SELECT setval('inbox_id_seq', {ATTEMPTS})")
            shop.sql("VACUUM ANALYZE")
        else:
            # As in use: nothing gathers statistics on SQLite.
            shop.sql("DROP TABLE sqlite_stat1")
            shop.store.engine.dispose()
        yield shop


def command(shop, *arguments):
    """Seconds, and the peak of resident memory in MB, which Linux keeps in /proc."""
    started, peak = time.perf_counter(), 0
    with shop.start("report", *arguments, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
            time.sleep(0.01)
        assert process.returncode == 0, process.stderr.read()
    return time.perf_counter() - started, peak / 1024


def measure(shop):
    today = datetime.now(shop.store.house().zone).date()
    assert shop.sql("SELECT count(*) FROM attempts") == [(ATTEMPTS,)]
    for days in (7, 28, 91):
        wanted, times = Filter(today - timedelta(days=days - 1), today), []
        for _ in range(7):
            started = time.perf_counter()
            found = demand(shop.store, wanted)
            times.append(time.perf_counter() - started)
        print(
            f"  The Demand page's data, {days} days ({found.requests:,} requests,"
            f" {found.lost:,} lost): median {median(times) * 1000:.0f} ms"
        )
    quarter = "--from", wanted.first, "--to", wanted.last
    for name in REPORTS:
        runs = [command(shop, name, *quarter, "--format", "csv") for _ in range(3)]
        seconds, peak = map(median, zip(*runs, strict=True))
        print(f"  report {name}, a quarter as CSV: {seconds:.2f} s, {peak:.0f} MB", flush=True)
    for form in ("csv", "json"):
        seconds, peak = command(shop, "attempts", "--format", form)
        print(f"  report attempts, all as {form}: {seconds:.1f} s, {peak:.0f} MB", flush=True)


def main():
    with running_postgres() as postgres:
        for name, server in databases(postgres):
            print(name, flush=True)
            with crowded(server) as shop:
                measure(shop)
