"""Unclear messages, questions and chat."""

import pytest

from connectors.database import reports
from connectors.database.coordinating import link_sender
from domain import review
from domain.errors import ShiftlockError
from tasks import pipeline
from tasks.upkeep import keep_up

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    ("answer", "shift"),
    [
        ("2", "SAT2"),
        ("the early one", "SAT1"),
        ("the mid please", "SAT2"),
        ("the 7am", "SAT1"),
        ("the last one", "SAT2"),
    ],
)
def test_the_sender_settles_which_shift(shop, answer, shift):
    assert "2. put you on Saturday" in shop.say("ana", "can I work Saturday?").reply
    assert shop.told() == []
    assert shop.say("ana", answer).outcome == "confirmed"
    assert shop.holders(shift) == ["ana"]
    assert reports.open_items(shop.store) == []


@pytest.mark.parametrize("answer", ["3", "0", "yes", "the close"])
def test_an_answer_that_fits_no_option_is_asked_again(shop, answer):
    shop.say("ana", "can I work Saturday?")
    assert "one of these numbers" in shop.say("ana", answer).reply


def test_the_shift_and_a_please_answers_a_drop_and_takes_nothing(shop):
    shop.say("ben", "take FRI2")
    assert "3. take you off" in shop.say("ben", "can't do Friday").reply
    assert shop.say("ben", "Friday close please").actions[0]["action"] == "drop"


def test_the_coordinator_is_asked_after_a_wait_then_chased_and_the_sender_is_told_the_end(
    shop, clock
):
    shop.say("cleo", "can I work Saturday?")
    for wait, alerts in (({"minutes": 14}, 0), ({"minutes": 2}, 1), ({"hours": 2}, 2)):
        clock.advance(**wait)
        keep_up(shop.store)
        assert sum("Review 1, from Cleo Novak" in alert for alert in shop.told()) == alerts
    clock.advance(days=7)
    keep_up(shop.store)
    assert "Nobody has settled your message" in shop.told("cleo")[-1]


def test_the_first_answer_closes_an_item(shop):
    shop.say("cleo", "can I work Saturday?")
    with shop.turn() as turn:
        item = review.for_coordinator(turn, 1, "review")
        review.settle(turn, item, review.option(turn, item, 1))

    assert "You're on: Saturday 8 March 2031, 07:00" in shop.told("cleo")[-1]
    assert shop.say("cleo", "2").outcome == "review"
    with pytest.raises(ShiftlockError, match="already answered"), shop.turn() as turn:
        review.for_coordinator(turn, 1, "review")


def test_whatever_might_be_a_request_reaches_a_person_and_is_urgent_before_a_shift(shop, clock):
    assert shop.say("ana", "the car broke down").outcome == "review"
    clock.set("2031-03-05 20:00")
    shop.say("ana", "no puedo ir mañana")
    assert [alert.startswith("URGENT Review") for alert in shop.told() if "Still" not in alert] == [
        False,
        True,
    ]


def test_a_drop_during_a_shift_books_nothing_and_is_urgent(shop, clock):
    shop.say("ben", "take FRI2")
    clock.set("2031-03-07 08:00")
    assert shop.say("ben", "I can't work today").outcome == "review"
    assert shop.told()[-1].startswith("URGENT")


def test_a_message_over_a_day_late_is_confirmed_first(shop):
    assert "more than a day" in shop.say("ana", "take SAT1", sent_at="2031-03-01 09:00").reply
    assert shop.holders("SAT1") == []
    assert shop.say("ana", "yes").outcome == "confirmed"


def test_questions_are_answered(shop):
    weekend = shop.say("ana", "What's open this weekend?")
    assert weekend.outcome == "answered"
    assert [line[-5:-1] for line in weekend.reply.splitlines()[1:]] == ["SAT1", "SAT2", "SUN1"]
    assert shop.say("ana", "when do I work?").reply.endswith("[THU1]")
    assert shop.say("ana", "am I on tomorrow?").reply == "You have no shifts on Tuesday 4 March."
    assert "waitlist" in shop.say("ana", "help").reply
    assert shop.told() == []


def test_running_late_is_passed_on(shop):
    assert shop.say("ana", "running about 10 mins late, sorry").outcome == "answered"
    assert shop.told() == ["URGENT Ana Silva is running late."]


@pytest.mark.parametrize(
    "text",
    ["thanks!", "ok 👍", "Thank you so much Mia", "lol", "🎉", "thanks for putting me on Thursday"],
)
def test_thanks_and_chat_are_left_alone(shop, text):
    assert (shop.say("ana", text).outcome, shop.told()) == ("ignored", [])


def test_linking_an_unknown_sender_runs_their_message_again(shop):
    assert shop.say("ana.home@example.org", "take SAT1").outcome == "review"
    link_sender(shop.store, 1, "ana@example.com", "mia@example.com")

    assert pipeline.drain(shop.store) == {"confirmed": 1}
    assert shop.holders("SAT1") == ["ana"]
    assert reports.open_items(shop.store) == []


@pytest.mark.parametrize("charset", ["cp1252", "latin-1"])
def test_an_apostrophe_in_the_wrong_character_set_hides_no_refusal(shop, clock, charset):
    assert shop.say("ana", "don’t put me on SAT1".encode().decode(charset)).outcome == "review"


def test_todays_weekday_with_no_shift_today_asks_about_next_weeks(shop, clock):
    clock.set("2031-03-01 09:00")
    assert "Shall I put you on Saturday 8 March" in shop.say("emil", "can I do Saturday?").reply
