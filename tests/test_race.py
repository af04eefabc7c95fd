"""Two people must never both hear yes."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest
from sqlalchemy import update

from connectors.database import tables, writes
from connectors.database.setup import MIGRATIONS, set_rules
from domain import booking
from domain.aftermath import turn_of
from domain.deals import Action, Deal
from domain.journal import Cause
from tests.support.shop import lines, results

pytestmark = pytest.mark.workers


def race(shop, messages, processes=4):
    """Each process gets its share of (name, text), and handles them a few at a time."""
    numbered = [(f"race-{n}", *message) for n, message in enumerate(messages)]
    env = {"SHIFTLOCK_BATCH_SIZE": "3"}
    racers = [shop.start("ingest", "-", "--json", env=env) for _ in range(processes)]
    for n, racer in enumerate(racers):
        # Each has answered something before any gets the race itself.
        racer.stdin.write(lines(*((f"warm-{n}-{k}", "ana", "help") for k in range(3))))
        racer.stdin.flush()
    for racer in racers:
        assert all(racer.stdout.readline() for _ in range(3))
    with ThreadPoolExecutor(processes) as pool:
        shares = (lines(*numbered[n::processes]) for n in range(processes))
        outputs = list(pool.map(lambda racer, share: racer.communicate(share), racers, shares))
    assert [racer.returncode for racer in racers] == [0] * processes
    assert not any("ERROR" in errors for _, errors in outputs)
    answers = {answer["id"]: answer for out, _ in outputs for answer in results(out)}
    assert shop.breaches() == []
    return [answers[id_] for id_, _, _ in numbered]


def outcomes(answers):
    return Counter(answer["outcome"] for answer in answers)


def test_200_claims_on_one_seat_get_one_yes(shop):
    names = shop.hire(200)
    answers = race(shop, [(name, "take SAT1") for name in names])

    assert outcomes(answers) == {"confirmed": 1, "taken": 199}
    assert shop.sql("SELECT count(*) FROM attempts WHERE shift_id = 'SAT1'") == [(200,)]
    winners = [n for n, a in zip(names, answers, strict=True) if a["outcome"] == "confirmed"]
    assert shop.holders("SAT1") == winners
    first = shop.sql("SELECT sender FROM inbox WHERE text = 'take SAT1' ORDER BY id LIMIT 1")
    assert first == [(f"{winners[0]}@example.com",)]


def test_three_seats_go_to_three_people_though_each_asks_twice(shop):
    names = shop.hire(20)
    answers = race(shop, [(name, "take SAT2") for name in names for _ in range(2)])

    assert outcomes(answers) == {"confirmed": 3, "refused": 3, "taken": 34}
    assert len(set(shop.holders("SAT2"))) == 3


def test_one_person_gets_one_of_two_overlapping_shifts_and_no_free_seat_is_refused(shop):
    names = shop.hire(30)
    rows = [
        f"{s},{s},barista,2031-04-01 {h}:00,2031-04-01 20:00,30"
        for s, h in (("A1", 10), ("B1", 12))
    ]
    shop.load(shifts="\n".join(["id,name,role,start,end,seats", *rows]))
    answers = race(shop, [(name, f"take {shift}") for name in names for shift in ("A1", "B1")])

    assert outcomes(answers) == {"confirmed": 30, "refused": 30}
    assert sorted(shop.holders("A1") + shop.holders("B1")) == sorted(names)


def test_takes_racing_a_weekly_cap_stay_under_it(shop):
    set_rules(shop.store, {"weekly_hours": 12})
    shifts = ("TUE1", "FRI2", "SAT1", "SUN1")
    answers = race(shop, [("cleo", f"take {shift}") for shift in shifts])

    assert outcomes(answers) == {"confirmed": 2, "refused": 2}


def test_crossed_swaps_trade_once(shop):
    answers = race(shop, [("ana", "swap THU1 for FRI1"), ("ben", "swap FRI1 for THU1")], 2)

    # Asking for the very trade that a colleague has proposed agrees to it.
    assert outcomes(answers) == {"pending": 1, "confirmed": 1}
    assert (shop.holders("THU1"), shop.holders("FRI1")) == (["ben"], ["ana"])


def test_two_approvals_of_one_seat_give_it_once(shop):
    set_rules(shop.store, {"approve_takes": True, "hold_hours": 1e-9})
    assert [shop.say(name, "take SAT1").outcome for name in ("ana", "ben")] == ["pending"] * 2
    approvers = [shop.start("review", "approve", item) for item in (1, 2)]
    said = sorted(approver.communicate()[0].split(":")[0] for approver in approvers)

    assert said == ["Confirmed", "Taken"]
    assert len(shop.holders("SAT1")) == 1
    assert shop.breaches() == []


@pytest.mark.parametrize("guard", [None, "lane", "condition", "constraints"])
def test_each_guard_alone_stops_the_double_booking_that_happens_with_none(shop, guard, monkeypatch):
    store, both_have_looked = shop.store, Barrier(2)

    @contextmanager
    def laneless():
        with store.connect() as connection:
            yield (board := store.board(connection))
            both_have_looked.wait(30)
            writes.write(connection, board)

    if guard != "lane":
        monkeypatch.setattr(store, "lane", laneless)
    if guard != "condition":
        monkeypatch.setattr(writes, "SET_SEAT", update(tables.seats).where(*writes.THE_SEAT))
    if guard != "constraints":
        remove_constraints(shop)

    def hears_yes(person):
        try:
            with store.lane() as board, turn_of(board, Cause("test")) as turn:
                outcome = booking.attempt(turn, Deal((Action("take", person, "SAT1"),), person))
        except Exception:
            return False
        return outcome == "confirmed"

    with ThreadPoolExecutor(2) as pool:
        yeses = sum(pool.map(hears_yes, (1, 2)))

    assert yeses == (1 if guard else 2)
    assert any("history says otherwise" in breach for breach in shop.breaches()) == (not guard)


def remove_constraints(shop):
    dialect = shop.store.engine.dialect.name
    lock = (MIGRATIONS / f"lock.{dialect}.sql").read_text()
    for trigger in re.findall(r"CREATE TRIGGER (\w+)", lock):
        shop.sql(f"DROP TRIGGER {trigger}" + " ON seats" * (dialect == "postgresql"))
    for constraint in re.findall(r"ADD CONSTRAINT (\w+)", lock):
        shop.sql(f"ALTER TABLE seats DROP CONSTRAINT {constraint}")
