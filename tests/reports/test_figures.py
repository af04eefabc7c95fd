"""Every expected figure here was worked out from the script in conftest.py, not from the views."""

import re
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import inspect

from connectors.database import views
from connectors.database.coordinating import managers_turn
from connectors.database.setup import set_rules
from connectors.database.views import Filter
from domain import editing, review
from domain.messages import Envelope
from tasks import pipeline
from tests.support.shop import email

MANUAL = (Path(__file__).parents[2] / "docs" / "reports.md").read_text("utf-8")
MONDAY, FRIDAY, SATURDAY = (date(2031, 3, day) for day in (3, 7, 8))


def picked(records, columns):
    return [tuple(record[name] for name in columns.split()) for record in records]


def report(shop, name, columns, **wanted):
    return picked(views.rows(shop.store, name, Filter(**wanted)), columns)


def test_each_report_gives_the_weeks_figures(week):
    assert report(week, "contested", "shift start seats wanted won lost missed") == [
        ("SAT1", "2031-03-08T07:00:00-06:00", 1, 4, 2, 3, 2),
        ("TUE1", "2031-03-04T07:00:00-06:00", 1, 1, 0, 1, 1),
        ("FRI1", "2031-03-07T07:00:00-06:00", 1, 2, 1, 1, 1),
        ("BAKE1", "2031-03-07T22:00:00-06:00", 2, 2, 1, 1, 0),
        ("SUN1", "2031-03-09T07:00:00-05:00", 1, 2, 1, 1, 1),
    ]
    assert report(week, "missed-out", "person missed last_missed") == [
        ("cleo@example.com", 3, "2031-03-08"),
        ("dev@example.com", 2, "2031-03-09"),
    ]
    assert report(week, "fill-rate", "shift filled empty fill_rate", first=SATURDAY) == [
        ("SAT1", 1, 0, 1),
        ("SAT3", 0, 1, 0),
        ("SAT2", 1, 2, 0.333),
        ("SUN1", 1, 0, 1),
    ]
    speed = "source requests without_human median_seconds p95_seconds"
    assert report(week, "time-to-answer", speed) == [
        ("email", 5, 4, pytest.approx(90, abs=0.01), pytest.approx(150, abs=0.01)),
        ("slack", 16, 16, pytest.approx(8, abs=0.01), pytest.approx(16, abs=0.01)),
    ]
    attempts = report(week, "attempts", "shift person action source outcome reason claim got_later")
    assert [each for each in attempts if each[0] in ("THU1", "BAKE1", "SAT1")] == [
        ("THU1", email("cleo"), "take", "slack", "taken", "full", 0, 0),
        ("BAKE1", email("emil"), "take", "email", "confirmed", "", 1, 0),
        ("BAKE1", email("dev"), "take", "email", "taken", "full", 1, 1),
        ("SAT1", email("ana"), "take", "slack", "confirmed", "", 1, 0),
        ("SAT1", email("ben"), "take", "slack", "taken", "full", 1, 1),
        ("SAT1", email("ben"), "take", "slack", "taken", "full", 1, 1),
        ("SAT1", email("cleo"), "take", "slack", "taken", "full", 1, 0),
        ("SAT1", email("dev"), "take", "slack", "taken", "full", 1, 0),
        ("SAT1", email("emil"), "take", "slack", "refused", "role", 0, 0),
        ("SAT1", email("ana"), "drop", "slack", "confirmed", "", 0, 0),
        ("SAT1", email("cleo"), "take", "slack", "taken", "held", 1, 0),
        ("SAT1", email("ben"), "take", "slack", "confirmed", "", 1, 0),
    ]

    assert report(week, "contested", "shift", first=FRIDAY, last=FRIDAY) == [("FRI1",), ("BAKE1",)]
    assert report(week, "contested", "shift", role="COOK") == [("BAKE1",)]
    assert report(week, "missed-out", "missed", last=FRIDAY, location="elm street") == [(2,)]
    assert report(week, "time-to-answer", "requests", last=MONDAY, role="cook") == [(2,)]
    assert report(week, "time-to-answer", "requests", first=FRIDAY) == []


def test_demand_sums_up_the_week(week):
    found = views.demand(week.store, Filter(), top=2)
    assert found.heat == {(2, 7): 1, (5, 7): 1, (5, 22): 1, (6, 7): 3, (7, 7): 1}
    assert picked(found.contested, "shift wanted") == [("SAT1", 4), ("TUE1", 1)]
    assert picked(found.unfilled, "shift empty") == [("SAT2", 2), ("SAT3", 1)]
    assert picked(found.missed_out, "person_name missed") == [("Cleo Novak", 3), ("Dev Patel", 2)]
    assert picked(found.more_seats, "weekday time served missed") == [
        (6, "07:00", 1, 2),
        (2, "07:00", 1, 1),
    ]
    assert (found.contested_shifts, found.lost, found.missed, found.unfilled_shifts) == (5, 7, 5, 3)
    assert (found.requests, found.without_human) == (21, 20)
    assert all("of" not in shift for shift in found.unfilled)


def test_the_manuals_questions_give_the_answers_that_it_shows(week):
    worked = re.findall(r"```sql\n(SELECT.*?);\n```\n\n```text\n(.*?)\n```", MANUAL, re.DOTALL)
    assert len(worked) == MANUAL.count("```sql\nSELECT") >= 4
    for query, answer in worked:
        shown = [[cell.strip() for cell in line.split("|")] for line in answer.splitlines()[1:]]
        assert [list(map(str, row)) for row in week.sql(query)] == shown, query


def test_the_views_have_the_columns_that_the_manual_promises(shop):
    with shop.store.connect() as connection:
        for view in views.VIEWS:
            stored = [each["name"] for each in inspect(connection).get_columns(view.name)]
            assert stored == view.c.keys()
            section = MANUAL.split(f"### `{view.name}`")[1].split("\n#")[0]
            shared = MANUAL.split("## The views")[1].split("\n#")[0]
            assert [name for name in stored if f"`{name}`" not in section + shared] == []


def test_a_seat_that_was_given_up_earlier_in_the_batch_was_not_got_later(shop, clock):
    script = [("ana", "take"), ("ana", "drop"), ("ben", "take"), ("ana", "take"), ("cleo", "take")]
    script += [("ben", "drop"), ("cleo", "take")]
    batch = [
        Envelope(id=n, sender=email(name), text=f"{verb} SAT1")
        for n, (name, verb) in enumerate(script)
    ]
    pipeline.answer(shop.store, batch)
    assert len(shop.sql("SELECT DISTINCT at FROM attempts")) == 1
    assert report(shop, "missed-out", "person") == [(email("ana"),)]


def test_an_approved_take_is_a_claim_that_needed_a_human(shop, clock):
    set_rules(shop.store, {"approve_takes": True})
    assert [shop.say(name, "take SAT1").outcome for name in ("ana", "ben")] == ["pending", "taken"]
    with shop.turn() as turn:
        review.approve(turn, review.for_coordinator(turn, 1, "approval"))
    assert report(shop, "contested", "wanted won lost") == [(2, 1, 1)]
    assert report(shop, "time-to-answer", "requests without_human") == [(2, 1)]


def test_a_review_that_the_coordinator_settles_is_a_claim_only_of_its_writer(shop, clock):
    for writer, words in (("mia", "put Dev on Saturday"), ("ben", "can I work Saturday")):
        assert shop.say(writer, words).outcome == "review"
    for item in (1, 2):
        with managers_turn(shop.store, None) as turn:
            question = review.for_coordinator(turn, item, "review")
            review.settle(turn, question, review.option(turn, question, 1))
    assert report(shop, "attempts", "person outcome claim") == [
        (email("dev"), "confirmed", 0),
        (email("ben"), "taken", 1),
    ]
    assert report(shop, "time-to-answer", "requests without_human") == [(2, 0)]


def test_a_moved_shift_takes_its_demand_along_and_a_cancelled_one_needs_no_seat(shop, clock):
    shop.say("cleo", "take THU1")
    shop.load(shifts="id,start,end\nTHU1,2031-03-05 23:30,2031-03-06 03:00")
    assert views.demand(shop.store, Filter()).heat == {(3, 23): 1}
    with shop.turn() as turn:
        editing.cancel(turn, turn.board.shift("THU1"))
    assert views.demand(shop.store, Filter()).more_seats == []
    assert ("THU1",) not in report(shop, "fill-rate", "shift")
