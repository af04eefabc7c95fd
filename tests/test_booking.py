"""Takes and drops, and the house rules on them."""

from datetime import date

import pytest

from connectors.database.setup import set_rules
from domain import editing, review
from domain.errors import ShiftlockError
from tasks.upkeep import keep_up

pytestmark = pytest.mark.usefixtures("clock")
SAT1 = "Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1]"
NIGHTS = """id,name,role,start,end
SPRING,Night,barista,2031-03-08 22:00,2031-03-09 06:00
AUTUMN,Night,barista,2031-11-01 22:00,2031-11-02 06:00
MON22,Night,barista,2031-03-10 22:00,2031-03-11 04:00
MON02,Bake,barista,2031-03-10 02:00,2031-03-10 08:00
TUE02,Bake,barista,2031-03-11 02:00,2031-03-11 08:00
"""


def test_a_winner_reads_the_shift_back(shop):
    assert shop.say("ana", "can I have the Saturday open?").reply == f"You're on: {SAT1}."


def test_a_loser_hears_only_of_shifts_that_they_can_take(shop):
    shop.say("ana", "take SAT1")
    shop.say("cleo", "take FRI2")
    lost = shop.say("ben", "take SAT1")

    assert lost.outcome == "taken"
    offered = [line[-5:-1] for line in lost.reply.splitlines() if line.startswith("- ")]
    assert offered == ["SAT2", "SUN1", "TUE1"]
    assert "Ana" not in lost.reply
    assert {shop.say("ben", f"take {shift}").outcome for shift in offered} == {"confirmed"}


def test_a_drop_frees_the_seat_at_once(shop):
    assert shop.say("ana", "I can't make Thursday").outcome == "confirmed"
    assert shop.say("ben", "take THU1").outcome == "confirmed"


@pytest.mark.parametrize(
    ("text", "why"),
    [("take SAT3", "role rule"), ("take THU1", "already on your"), ("drop FRI1", "not on your")],
)
def test_a_refusal_says_why(shop, text, why):
    answer = shop.say("ana", text)
    assert (answer.outcome, why in answer.reply) == ("refused", True)


def test_a_shift_that_has_started_cannot_be_taken(shop, clock):
    clock.set("2031-03-08 07:01")
    assert "already started" in shop.say("ana", "take SAT1").reply


def test_nights_over_both_clock_changes_have_their_true_length(shop):
    shop.load(shifts=NIGHTS)
    with shop.store.look() as board:
        hours = [board.shift(id_).length.total_seconds() / 3600 for id_ in ("SPRING", "AUTUMN")]

    assert hours == [7, 9]
    assert "22:00 CST to Sunday 06:00 CDT" in shop.say("ana", "take Saturday night").reply
    assert "22:00 CDT to Sunday 06:00 CST" in shop.say("ana", "take the night on November 1").reply


def test_overlap_is_judged_across_midnight(shop):
    shop.load(shifts=NIGHTS)
    answers = [shop.say("ana", f"take {id_}") for id_ in ("MON22", "MON02", "TUE02")]
    assert [answer.outcome for answer in answers] == ["confirmed", "confirmed", "refused"]
    assert "overlap rule" in answers[2].reply


def test_two_shifts_on_a_day_pass_until_a_rest_is_set(shop):
    assert shop.say("ben", "take FRI2").outcome == "confirmed"
    shop.say("ben", "drop FRI2")
    set_rules(shop.store, {"rest_hours": 11})
    assert "(rest rule)" in shop.say("ben", "take FRI2").reply


def test_the_weekly_cap_counts_monday_to_sunday_and_binds_trades_too(shop):
    shop.load(shifts=NIGHTS)
    set_rules(shop.store, {"weekly_hours": 6})
    assert "12 hours, over the limit of 6" in shop.say("ana", "take SUN1").reply
    assert "(weekly hours rule)" in shop.say("ben", "give my Friday to Ana").reply
    assert shop.say("ana", "take MON02").outcome == "confirmed"
    assert shop.say("ana", "swap THU1 for SUN1").outcome == "confirmed"


def test_time_off_bars_a_take_until_it_is_taken_back(shop):
    for remove, outcome in ((False, "refused"), (True, "confirmed")):
        with shop.turn() as turn:
            ana = turn.house.person("ana@example.com")
            editing.record_time_off(turn, ana, date(2031, 3, 8), date(2031, 3, 8), remove)
        assert shop.say("ana", "take SAT1").outcome == outcome


def test_several_actions_commit_together_or_say_what_stays(shop):
    shop.say("ben", "take SAT1")
    answer = shop.say("ana", "drop Thursday and take Saturday open")

    assert answer.outcome == "taken"
    assert "You still have: Thursday 6 March" in answer.reply
    assert shop.holders("THU1") == ["ana"]
    assert shop.say("ana", "drop Thursday and take Sunday").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("SUN1")) == ([], ["ana"])


def test_a_managers_relay_logs_both_names_and_tells_the_person(shop):
    assert shop.say("ben", "Ana can't make Thursday").outcome == "review"
    assert shop.say("mia", "Ana can't make Thursday").outcome == "confirmed"
    assert shop.sql("SELECT person_id, actor_id FROM history WHERE kind = 'released'") == [(1, 6)]
    assert shop.told("ana")[-1].startswith("Mia Torres has changed your schedule.\nYou're off:")


def test_a_manager_may_override_any_rule_but_overlap(shop):
    assert shop.say("mia", "put Ana on SAT3").outcome == "refused"
    assert shop.say("mia", "yes").outcome == "confirmed"
    assert shop.sql("SELECT note FROM history WHERE note <> ''") == [("override: role",)]
    with pytest.raises(ShiftlockError, match="overlap rule"), shop.turn() as turn:
        editing.book(turn, "take", turn.house.people[1], turn.board.shift("SAT1"), override=True)


@pytest.mark.parametrize(
    ("rules", "text", "outcome", "alert"),
    [
        ({}, "I'm sick, can't come in", "confirmed", "has dropped"),
        ({"cutoff_hours": 12}, "I'm sick, can't come in", "refused", "That was refused"),
        ({"approve_drops": True}, "I'm sick, can't come in", "pending", "still holds it"),
        ({}, "can anyone cover my Thursday?", "pending", "still holds it"),
    ],
)
def test_a_late_drop_is_urgent_whatever_becomes_of_it(shop, clock, rules, text, outcome, alert):
    set_rules(shop.store, rules)
    clock.set("2031-03-05 21:00")
    assert shop.say("ana", text).outcome == outcome
    assert any(each.startswith("URGENT Ana Silva") and alert in each for each in shop.told())


def test_an_early_drop_troubles_nobody(shop):
    shop.say("ana", "drop Thursday")
    assert shop.told() == []


def approve(shop, item, override=False):
    with shop.turn() as turn:
        review.approve(turn, review.for_coordinator(turn, item, "approval"), override)


def test_a_seat_is_held_for_an_approval_and_the_next_person_is_told_until_when(shop):
    set_rules(shop.store, {"approve_takes": True})
    assert shop.say("ana", "take SAT1").outcome == "pending"
    assert "still waiting" in shop.say("ana", "take SAT1").reply
    assert (
        "held for someone else until Monday 3 March 2031, 21:00 CST"
        in shop.say("ben", "take SAT1").reply
    )

    approve(shop, 1)
    assert f"You're on: {SAT1}" in shop.told("ana")[-1]
    with pytest.raises(ShiftlockError, match="Mia Torres has already answered"):
        approve(shop, 1)


def test_after_a_hold_runs_out_the_first_approval_wins_and_the_second_is_told(shop, clock):
    set_rules(shop.store, {"approve_takes": True})
    shop.say("ana", "take SAT1")
    clock.advance(hours=13)
    shop.say("ben", "take SAT1")
    clock.advance(hours=13)
    approve(shop, 1)
    approve(shop, 2)

    assert shop.holders("SAT1") == ["ana"]
    assert "already taken" in shop.told("ben")[-1]


def test_rules_are_checked_again_on_approval(shop):
    set_rules(shop.store, {"approve_takes": True})
    shop.say("ana", "take SAT1")
    set_rules(shop.store, {"weekly_hours": 8})
    with pytest.raises(ShiftlockError, match=r"weekly hours rule.*--override"):
        approve(shop, 1)
    approve(shop, 1, override=True)
    assert shop.holders("SAT1") == ["ana"]


def test_an_approval_that_is_denied_or_never_comes_frees_the_seat_and_tells_the_asker(shop, clock):
    set_rules(shop.store, {"approve_takes": True})
    shop.say("ana", "take SAT1")
    shop.say("ben", "take TUE1")
    with shop.turn() as turn:
        review.deny(turn, review.for_coordinator(turn, 1, "approval"), "We {are} fine")
    assert shop.say("mia", "take SAT1").outcome == "confirmed"
    assert "turned down" in shop.told("ana")[-1] and "We {are} fine" in shop.told("ana")[-1]

    clock.set("2031-03-04 07:00")
    keep_up(shop.store)
    assert "No answer came in time" in shop.told("ben")[-1]


def test_undo_reverses_the_last_change_once(shop):
    shop.say("ana", "swap THU1 for SAT1")
    assert shop.say("ana", "undo").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("SAT1")) == (["ana"], [])
    assert "already undone" in shop.say("ana", "undo").reply


def test_undo_says_why_it_cannot(shop, clock):
    assert "no change" in shop.say("cleo", "undo").reply
    assert "no change" in shop.say("ana", "undo").reply
    shop.say("ana", "drop THU1")
    shop.say("cleo", "take THU1")
    assert "already taken" in shop.say("ana", "undo").reply
    clock.advance(minutes=11)
    assert "over ten minutes old" in shop.say("cleo", "undo").reply
    shop.say("ben", "give my Friday to Ana")
    shop.say("ana", "yes")
    assert "involved someone else" in shop.say("ana", "undo").reply
    assert shop.holders("FRI1") == ["ana"]
