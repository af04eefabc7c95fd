"""A business with a past. For each 20 people, a day has 3 shifts of 3 seats, and 14 requests.

The rows are made up, seeded, and written straight to the tables, each attempt with its message,
reply and history. People ask a week ahead, so the last of these shifts are a week from today.
"""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import count, zip_longest

from benchmarks.workload import NAMES, POSTS, ROLES
from connectors.database.setup import MIGRATIONS
from connectors.database.store import Store

SEATS, AHEAD = 3, timedelta(days=7)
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


def shifts_a_day(people):
    return people * 3 // 20


def attempts_a_day(people):
    return round(people * 0.685)


def one_day(people, midnight, dice, ids, stamp):
    """Each table's rows. The first three to ask for a shift get it, and no other that day."""
    rows, shifts = defaultdict(list), []
    staff = {role: range(first, people + 1, len(ROLES)) for first, role in enumerate(ROLES, 1)}
    free = {role: dice.sample(each, len(each)) for role, each in staff.items()}
    for place, name, role in POSTS[: shifts_a_day(people)]:
        start = midnight.replace(hour=NAMES[name])
        id_, times = f"R{next(ids['shift'])}", (stamp(start), stamp(start + timedelta(hours=6)))
        local = str(start.date()), f"{start:%H:%M}"
        rows["shifts"].append((id_, id_.lower(), name, role, place, *times, "", *local))
        shifts.append((id_, role, times, []))
    appeal, attempts = [1 + n % 7 for n in range(len(shifts))], attempts_a_day(people)
    opening = (midnight - AHEAD - timedelta(days=1)).astimezone(UTC)
    for n, (shift, role, _, holders) in enumerate(dice.choices(shifts, appeal, k=attempts)):
        id_, sent = next(ids["message"]), opening + timedelta(hours=23 * n / attempts)
        came, at = stamp(sent), stamp(sent + timedelta(seconds=dice.expovariate(10)))
        source, won = dice.choice(("slack", "slack", "email")), len(holders) < SEATS
        person = free[role].pop() if won else dice.choice(staff[role])
        outcome, reason = ("confirmed", "") if won else ("taken", "full")
        said = f"p{person - 1}@example.com", f"Hi, can I please take {shift}? Thanks a lot"
        reply = f"The answer about {shift} is {outcome}. " * 3
        rows["inbox"].append(
            (id_, f"{source}:{id_}", f"{id_:064}", source, *said, came, came, outcome, reply, at)
        )
        rows["attempts"].append((at, "take", shift, person, outcome, reason, id_, source))
        way = source, f"person {person}", False, "sent", 1
        rows["outbox"].append(("reply", person, reply, id_, False, at, *way, at, at))
        if won:
            holders.append(person)
            rows["history"].append((at, "assigned", shift, person, person, id_, source, ""))
        if dice.random() < 0.05:
            asked = id_, "approval", person, id_, "[]", "", "", at, at, at, "[]"
            rows["questions"].append((*asked, False, True, "answered", at))
    for shift, _, times, holders in shifts:
        for number, holder in zip_longest(range(1, SEATS + 1), holders):
            rows["seats"].append((shift, number, *times, holder, False))
    return rows


def add_past(settings, people, days):
    """To an installation that has the people of a `Business`, and no message yet."""
    store, dice, ids = Store(settings), random.Random(1), defaultdict(lambda: count(1))
    last = store.house().at(datetime.now(store.house().zone).date()) + AHEAD
    zone = "" if store.file else "+00"

    def stamp(moment):
        return moment.astimezone(UTC).isoformat(" ", "microseconds")[:26] + zone

    with store.connect() as connection:
        cursor = connection.connection.cursor()
        before, add, after = _SQLITE if store.file else _POSTGRESQL
        for statement in before:
            cursor.execute(statement)
        for back in reversed(range(days)):
            midnight = store.house().at(last.date() - timedelta(days=back))
            rows = one_day(people, midnight.astimezone(store.house().zone), dice, ids, stamp)
            for table, names in COLUMNS.items():
                add(cursor, table, names.split(), rows[table])
        for statement in ("UPDATE house SET revision = revision + 1", *after):
            cursor.execute(statement)
    store.engine.dispose()


def _insert(cursor, table, names, rows):
    marks = ", ".join("?" * len(names))
    cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", rows)


def _copy(cursor, table, names, rows):
    with cursor.copy(f"COPY {table} ({', '.join(names)}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _guard(dialect, name):
    statements = (MIGRATIONS / f"lock.{dialect}.sql").read_text().split("\n\n")
    return next(each for each in statements if name in each)


# Checking each row would take most of the loading time. `shiftlock check` does so afterwards.
_SQLITE = (
    (
        "PRAGMA foreign_keys = OFF",
        "PRAGMA cache_size = -1000000",
        "BEGIN",
        "DROP TRIGGER new_seat_is_checked",
    ),
    _insert,
    (_guard("sqlite", "new_seat_is_checked"), "COMMIT"),
)
_POSTGRESQL = (
    ("BEGIN", "SET LOCAL session_replication_role = replica"),
    _copy,
    ("SELECT setval('inbox_id_seq', max(id)) FROM inbox", "COMMIT", "VACUUM ANALYZE"),
)
