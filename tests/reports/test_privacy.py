import json
from datetime import date

import pytest

from connectors.database import erasure, inbox, privacy, reports, tables, views
from domain import editing
from domain.errors import ShiftlockError
from domain.messages import Arrival
from tasks import pipeline
from tasks.upkeep import keep_up
from tests.support.shop import email

on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


def everything(shop):
    return str([shop.sql(f"SELECT * FROM {name}") for name in tables.metadata.tables]).lower()


def counts(shop):
    found = (views.rows(shop.store, name, views.Filter()) for name in views.REPORTS)
    return [
        [value for key, value in row.items() if not key.startswith("person")]
        for rows in found
        for row in rows
    ]


def deactivate(shop, name):
    with shop.turn() as turn:
        editing.deactivate(turn, turn.house.person(email(name)))


def test_text_is_erased_after_90_days_and_the_counts_stay(week, clock):
    before = counts(week)
    clock.set("2031-05-31 12:00")
    week.say("ana", "thanks!")
    keep_up(week.store)
    assert "zebrafish" in everything(week)
    clock.advance(days=1)
    keep_up(week.store)
    assert "zebrafish" not in everything(week)
    assert week.sql("SELECT text FROM inbox WHERE text <> ''") == [("thanks!",)]
    assert (counts(week), week.breaches()) == (before, [])


@on_sqlite
def test_text_outlasts_its_time_only_while_it_is_needed(open_shop, clock, monkeypatch):
    monkeypatch.setattr(privacy, "ERASED_AT_ONCE", 1)
    shop = open_shop(keep_text_days=1)
    first = shop.say("ana", "take SAT1", id="first")
    shop.say("ben", "take SAT1")
    assert shop.say("ben", "about that thing").outcome == "review"
    inbox.receive(shop.store, [Arrival(id="x", sender=email("dev"), text="take SUN1")], "slack")
    clock.advance(days=2)
    keep_up(shop.store)
    kept = shop.sql("SELECT text FROM inbox ORDER BY id")
    assert kept == [("",), ("",), ("about that thing",), ("take SUN1",)]
    assert shop.say("ana", "take SAT1", id="first") == first


def test_an_erased_person_leaves_no_trace_but_their_counts(week, clock):
    week.load(shifts="id,role,start,end,assigned\nX1,cook,2031-03-20 07:00,13:00,dev@example.com")
    assert week.say("dev", "give X1 to Emil").outcome == "pending"
    assert week.say("ana", "is Dev Patel (dev@example.com) in on the thing").outcome == "review"
    week.say("ben", "is <@U0DEV> in on the thing")
    forwarded = Arrival(id="f", sender=email("ben"), text="help", context={"from": email("dev")})
    inbox.receive(week.store, [forwarded], "email")
    pipeline.drain(week.store)
    with week.turn() as turn:
        day = date(2031, 4, 1)
        editing.record_time_off(turn, turn.house.person(email("dev")), day, day, False)
    with pytest.raises(ShiftlockError, match="deactivate"):
        erasure.erase_person(week.store, email("dev"))
    deactivate(week, "dev")
    before, traces = counts(week), ("dev patel", "dev@", "u0dev", "zebrafish")
    assert all(trace in everything(week) for trace in traces)

    erasure.erase_person(week.store, email("dev"))
    assert [trace for trace in traces if trace in everything(week)] == []
    assert (counts(week), week.breaches()) == (before, [])
    assert week.sql("SELECT id FROM time_off") == []
    waiting = [sender for _, sender, _ in reports.open_items(week.store)]
    assert sorted(waiting) == [email("ana"), email("ben")]
    assert "Erased person 4" in week.told("emil")[-2]
    if file := week.store.file:
        week.store.engine.dispose()
        assert b"zebrafish" not in file.read_bytes()


@on_sqlite
@pytest.mark.parametrize("name", ["March", "Ana", "Ana Silva"])
def test_erasing_a_namesake_changes_nothing_that_others_were_told(shop, clock, name):
    shop.load(people=f"name,email\n{name},a@example.com")
    shop.say("mia", "put ana@example.com on SAT1")
    told = shop.told("mia")
    assert name in told[0]
    deactivate(shop, "a")
    erasure.erase_person(shop.store, email("a"))
    assert shop.told("mia") == told
    assert "ana@example.com" in shop.sql("SELECT actions FROM inbox")[0][0]


@on_sqlite
def test_the_commands_export_a_person_and_ask_before_they_erase(week):
    dev = json.loads(week.run("people", "export", "DEV@example.com").stdout)
    assert dev["person"]["name"] == "Dev Patel"
    assert [each["text"][:9] for each in dev["messages"]] == [
        "take SAT1",
        "take BAKE",
        "take SUN1",
        "the thing",
    ]
    assert [each["shift_id"] for each in dev["seats"]] == ["TUE1", "BAKE1"]
    assert [each["shift_id"] for each in dev["attempts"]] == ["SAT1", "TUE1", "BAKE1", "SUN1"]

    deactivate(week, "dev")
    assert week.run("people", "erase", email("dev"), input="n\n").returncode == 1
    assert "dev patel" in everything(week)
    assert week.run("people", "erase", email("dev"), input="y\n").returncode == 0
    assert "dev patel" not in everything(week)


@on_sqlite
def test_erasing_a_one_word_name_spares_the_word(shop, clock):
    shop.load(people="name,email\nWill,w@example.com")
    shop.say("ana", "Will will do the thing")
    deactivate(shop, "w")
    nobody = erasure.erase_person(shop.store, email("w"))
    assert shop.sql("SELECT text FROM inbox") == [(f"{nobody.name} will do the thing",)]


def test_a_name_or_an_address_is_erased_in_any_case(shop, clock):
    shop.load(people="name,email\nÉlodie Roux,elo@example.com")
    for words in ("Elo@Example.com", "élodie roux", "ÉLODIE ROUX"):
        assert shop.say("ana", f"is {words} in on the thing").outcome == "review"
    shop.sql("UPDATE inbox SET reading = text")
    deactivate(shop, "elo")
    nobody = erasure.erase_person(shop.store, email("elo"))
    assert [trace for trace in ("elo@", "roux") if trace in everything(shop)] == []
    assert shop.sql("SELECT text FROM inbox ORDER BY id") == [
        (f"is {words} in on the thing",) for words in (nobody.email, nobody.name, nobody.name)
    ]
