"""One suite for both targets: once things have settled, the outcomes are the same."""

import pytest

from domain import editing
from domain.messages import Arrival
from domain.reading.meaning import Mention, Reading
from tasks import hubspot, pipeline
from tests.hubspot.support import connect, decide, disagreements, outcomes

pytestmark = pytest.mark.hubspot


@pytest.fixture(params=["database", "hubspot"])
def shop(request, open_shop, fake, clock):
    shop = open_shop(hubspot=fake.settings())
    yield connect(shop) if request.param == "hubspot" else shop
    hubspot.settle(shop.store)
    assert not shop.breaches()
    assert not disagreements(shop, fake) if request.param == "hubspot" else not fake.calls


def test_take_drop_and_undo(shop):
    said = [shop.say("ana", words) for words in ("take SAT1", "drop SAT1", "undo")]
    assert [result.outcome for result in said] == ["confirmed"] * 3
    assert [result.reply[:10] for result in said] == ["You're on:", "You're off", "You're on:"]
    assert shop.holders("SAT1") == ["ana"]


def test_the_first_to_ask_win_and_later_words_build_on_earlier_ones(shop):
    keys = decide(shop, *((name, "take SAT2") for name in ("ana", "ben", "cleo", "dev")))
    keys += decide(shop, ("ana", "actually, drop it"), ("mia", "take SAT2"))
    hubspot.settle(shop.store)
    assert outcomes(shop, keys)[:5] == ["confirmed"] * 3 + ["taken", "confirmed"]
    assert {"ben", "cleo"} <= set(shop.holders("SAT2")) and "ana" not in shop.holders("SAT2")


def test_move_trade_and_give(shop):
    assert shop.say("ana", "swap THU1 for TUE1").outcome == "confirmed"
    assert shop.say("ana", "swap TUE1 for FRI1").outcome == "pending"
    assert shop.say("ben", "yes").outcome == "confirmed"
    assert shop.say("ben", "give TUE1 to Cleo").outcome == "pending"
    assert shop.say("cleo", "yes").outcome == "confirmed"
    assert [shop.holders(id_) for id_ in ("THU1", "TUE1", "FRI1")] == [[], ["cleo"], ["ana"]]


def test_holds_and_the_waitlist(shop):
    reading = Reading("hold", about=(Mention("id", "sat1"),), hold_minutes=5)
    hold = Arrival(id="1", sender="ana@example.com", text="hold", reading=reading)
    assert pipeline.answer(shop.store, [hold])[0].outcome == "pending"
    story = [("ben", "take SAT1"), ("ben", "waitlist"), ("ana", "take SAT1"), ("ana", "drop SAT1")]
    said = [shop.say(*line).outcome for line in (*story, ("ben", "yes"))]
    assert said == ["taken", "answered", "confirmed", "confirmed", "confirmed"]
    assert shop.holders("SAT1") == ["ben"]


def test_a_coordinator_cancels_and_resizes(shop):
    with shop.turn() as turn:
        editing.cancel(turn, turn.board.shift("THU1"))
        editing.resize(turn, turn.board.shift("SAT2"), 1)
        editing.resize(turn, turn.board.shift("SUN1"), 2)
    hubspot.settle(shop.store)
    assert "cancelled" in shop.told("ana")[-1]
