"""The coordinators' channel."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

from connectors.channel import ChannelError
from connectors.database.setup import set_rules
from connectors.database.store import Store
from connectors.slack import open_channel
from domain import review
from tests.slack.fake import running_slack
from tests.slack.running import channel_of, settle
from tests.slack.workspace import COORDINATORS
from tests.support.shop import PEOPLE

pytestmark = pytest.mark.slack
UNCLEAR = "I might take SAT1, the clinic has not rung yet"


def dismiss(shop, item=1):
    with shop.turn() as turn:
        review.settle(turn, review.for_coordinator(turn, item, "review"), None)


def test_only_a_manager_resolves_a_card_and_the_first_answer_counts(live, slack):
    live.load(people=f"{PEOPLE}Noor Haddad,noor@example.com,U0NOOR,,,yes\n")
    slack.dm("U0BEN", "take 2031-03-08, clinic")
    slack.press("U0BEN", slack.next_dm("U0BEN"), "None of these")
    card = slack.next_post(COORDINATORS)
    shown = copy(card)
    assert "More than one shift fits" in card.words and "clinic" in card.words
    assert "clinic" not in card["text"]

    slack.press("U0BEN", card, "Do 1")
    assert "Only a manager" in slack.next_aside("U0BEN").words
    assert live.holders("SAT1") == [] and card.controls

    slack.press("U0MIA", shown, "Do 1")
    slack.press("U0NOOR", shown, "Do 2")
    assert "Confirmed" in slack.next_aside("U0MIA").words
    assert "Mia Torres has already answered" in slack.next_aside("U0NOOR").words
    assert (live.holders("SAT1"), live.holders("SAT2")) == (["ben"], [])
    assert "Answered by Mia Torres" in card.words
    assert "clinic" not in json.dumps(card) and card.controls == {}


def test_approvals_have_cards_and_a_rule_can_be_overridden(live, slack):
    set_rules(live.store, {"approve_takes": True})
    slack.dm("U0CLEO", "take SUN1")
    slack.press("U0MIA", slack.next_post(COORDINATORS), "Turn down")
    assert "Approval 1 is closed" in slack.next_aside("U0MIA").words
    assert "turned down" in live.told("cleo")[-1]

    slack.dm("U0ANA", "take SAT1")
    card = slack.next_post(COORDINATORS)
    set_rules(live.store, {"weekly_hours": 8})
    slack.press("U0MIA", card, "Approve")
    refusal = slack.next_aside("U0MIA")
    assert "weekly hours rule" in refusal.words and "--override" not in refusal.words
    assert live.holders("SAT1") == [] and card.controls
    slack.press("U0MIA", refusal, "Override the rule")
    assert "Confirmed" in slack.next_aside("U0MIA").words
    assert live.holders("SAT1") == ["ana"] and not card.controls


def test_an_unknown_sender_is_linked_in_one_step(live, slack):
    slack.add_user("U0PHONE", "someone@example.org")
    slack.dm("U0PHONE", "take SAT1")
    slack.next_dm("U0PHONE")
    card = slack.next_post(COORDINATORS)
    assert "<@U0PHONE>" in card.words
    slack.press("U0MIA", card, "This is…", choose="Ana Silva")
    assert "You're on" in slack.next_dm("U0PHONE").words
    slack.dm("U0PHONE", "take SUN1")
    slack.next_dm("U0PHONE")
    assert live.holders("SAT1") == live.holders("SUN1") == ["ana"]


@pytest.mark.parametrize("change", [{"is_private": False}, {"is_ext_shared": True}])
def test_the_message_shows_only_in_a_private_channel(shop, slack, change):
    slack.channels[COORDINATORS] |= change
    shop.say("ana", UNCLEAR)
    settle(shop)
    card = slack.next_post(COORDINATORS)
    assert "clinic" not in json.dumps(card)
    assert "Change nothing" in card.controls


def test_a_card_that_is_answered_elsewhere_loses_its_message(shop, slack):
    shop.say("ana", UNCLEAR)
    settle(shop)
    card = slack.next_post(COORDINATORS)
    channel_of(shop).tend()
    assert "clinic" in card.words
    dismiss(shop)
    channel_of(shop).tend()
    channel_of(shop).tend()
    assert "clinic" not in json.dumps(card) and "Answered by Mia Torres" in card.words
    assert slack.count("chat.update") == 1


def test_a_card_is_cleared_once_the_app_is_back_in_the_channel(shop, slack):
    for name in ("ana", "ben"):
        shop.say(name, UNCLEAR)
    settle(shop)
    deleted, card = slack.posts(COORDINATORS)
    slack.delete(deleted)
    dismiss(shop, 1)
    dismiss(shop, 2)
    slack.channels[COORDINATORS]["is_member"] = False
    with pytest.raises(ChannelError, match="not_in_channel"):
        channel_of(shop).tend()
    slack.channels[COORDINATORS]["is_member"] = True
    channel_of(shop).tend()
    assert "clinic" not in json.dumps(card)
    assert shop.sql("SELECT key FROM connector_state WHERE key LIKE 'card %'") == []


def test_the_message_leaves_a_card_whose_posting_was_never_confirmed(shop, slack):
    slack.fail("chat.postMessage", "lose reply")
    shop.say("ana", UNCLEAR)
    card = slack.next_post(COORDINATORS)
    dismiss(shop)
    settle(shop)
    channel_of(shop).tend()
    assert "clinic" not in json.dumps(slack.posts(COORDINATORS))
    assert "Answered by" in card.words


def test_a_card_is_chased_without_its_message_and_cleared_when_it_expires(open_shop, clock):
    with running_slack(lambda: clock.read().timestamp()) as slack:
        shop = open_shop(slack=slack.settings())
        shop.say("cleo", UNCLEAR)
        settle(shop)
        for span in ({"hours": 3}, {"days": 7}):
            clock.advance(**span)
            shop.say("dev", "thanks")
            settle(shop)
        channel_of(shop).tend()
    card, chase, *_ = slack.posts(COORDINATORS)
    assert "Still open" in chase.words and chase.controls == {}
    assert "Nobody answered in time" in card.words
    assert "clinic" not in json.dumps(slack.posts(COORDINATORS))


def test_a_rush_is_one_digest_without_reasons(shop, slack):
    names = shop.hire(20)
    rows = (
        f"X{n},Open,barista,,2031-03-10 07:00,2031-03-10 13:00,1,p{n}@example.com"
        for n in range(20)
    )
    shop.load(shifts="\n".join(["id,name,role,location,start,end,seats,assigned", *rows]))
    for name in names:
        slack.add_user(f"U{name.upper()}", f"{name}@example.com")
    channel_of(shop).tend()
    settle(shop)
    assert "40 changes" in slack.next_post(COORDINATORS).words

    for name in names:
        assert shop.say(name, f"I can't make X{name[1:]}, migraine").outcome == "confirmed"
        with shop.turn() as turn:
            turn.alert(f"Routine word of {name}.")
    settle(shop)
    channel_of(shop).tend()
    settle(shop)
    _, first, digest = slack.posts(COORDINATORS)
    assert (first.words + digest.words).count("Routine word") == 20
    assert "20 changes" in digest.words and "Extra 19 is off" in digest.words
    assert "migraine" not in json.dumps([first, digest])


def test_an_urgent_alert_waits_for_no_digest(shop, slack):
    with shop.turn() as turn:
        turn.alert("A routine alert.")
    shop.say("ben", "running late")
    settle(shop)
    assert slack.posts(COORDINATORS)[-1].words == "URGENT. Ben Okoro is running late."


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def test_workers_that_tend_at_once_make_one_digest(shop, slack):
    shop.say("ana", "take SAT1")
    settle(shop)
    stores = [Store(shop.store.settings) for _ in range(4)]
    slack.fail("chat.postMessage", "lose reply")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda store: open_channel(store).tend(), stores))
    for store in stores:
        store.engine.dispose()
    settle(shop)
    (digest,) = slack.posts(COORDINATORS)
    assert digest.words.startswith("1 change:\n- Ana Silva is on: Saturday")
