"""What counts as a request, and whose it is."""

import time

import pytest

from tests.slack.running import channel_of, poll, running_service, wait_until_sent
from tests.slack.workspace import BOT, COORDINATORS, GENERAL, SHIFTS
from tests.support.shop import PEOPLE

pytestmark = pytest.mark.slack
WITHOUT_IDS = PEOPLE.replace("U0ANA", "").replace("U0BEN", "")


def stored(shop):
    return shop.sql("SELECT sender, text, outcome FROM inbox ORDER BY id")


def share_of(author, text, **changes):
    original = {"author_id": author, "channel_id": "D0THEIRS", "ts": f"{time.time() - 60:.6f}"}
    return [{"is_share": True, "is_msg_unfurl": True, "text": text, **original, **changes}]


def test_a_dm_is_answered_with_the_shift(live, slack):
    slack.dm("U0ANA", "take SAT1")
    assert "You're on: Saturday 8 March 2031, 07:00 to 13:00" in slack.next_dm("U0ANA").words
    assert live.holders("SAT1") == ["ana"]


def test_a_mention_that_comes_many_times_acts_once_and_is_answered_by_dm(live, slack):
    slack.copies = 3
    slack.write(GENERAL, "U0ANA", f"<@{BOT}>: take SAT1")
    slack.write(SHIFTS, "U0BEN", f"<@{BOT}> take SUN1")
    slack.dm("U0CLEO", f"<@{BOT}> take TUE1")
    slack.wait_for_acks()
    wait_until_sent(live)
    assert [text for _, text, _ in stored(live)] == ["take SAT1", "take SUN1", "take TUE1"]
    assert [len(slack.dms(user)) for user in ("U0ANA", "U0BEN", "U0CLEO")] == [1, 1, 1]
    assert slack.posts(GENERAL) == slack.posts(SHIFTS) == []


def test_only_requests_are_taken_from_a_watched_channel_and_nothing_from_another(live, slack):
    for chat in ("Morning all!", "Saturday was busy", "yes", "what's open?", "x " * 9_000):
        slack.write(SHIFTS, "U0ANA", chat)
    slack.write(GENERAL, "U0ANA", "take SAT1")
    slack.write(SHIFTS, "U0BEN", "Can I take SAT1?")
    slack.write(SHIFTS, "U0CLEO", "I can take SUN1 if my exam moves")
    slack.wait_for_acks()
    wait_until_sent(live)
    outcomes = [(sender, outcome) for sender, _, outcome in stored(live)]
    assert outcomes == [("ben@example.com", "confirmed"), ("cleo@example.com", "review")]
    assert slack.dms("U0ANA") == []


def test_bots_and_slacks_own_messages_book_nothing(live, slack):
    slack.write(SHIFTS, "U0ANA", "take SAT1", bot_id="B0OTHER")
    slack.write(SHIFTS, "U0ANA", "take SAT1", subtype="channel_topic")
    slack.write(SHIFTS, "USLACKBOT", "take SAT1")
    slack.write(SHIFTS, None, "take SAT1", subtype="bot_message")
    slack.wait_for_acks()
    channel_of(live).poll()
    assert stored(live) == []


def test_files_and_thread_replies_are_by_hand(live, slack):
    first = slack.dm("U0ANA", "take SAT1", subtype="file_share")
    slack.dm("U0ANA", "take SUN1", thread_ts=first["ts"])
    slack.dm("U0ANA", "take TUE1", thread_ts=first["ts"], subtype="thread_broadcast")
    slack.wait_for_acks()
    channel_of(live).poll()
    wait_until_sent(live)
    assert [outcome for _, _, outcome in stored(live)] == ["confirmed"] * 3


def test_edits_and_deletions_change_nothing_and_a_real_edit_is_told_so_once(live, slack):
    post = slack.dm("U0ANA", "take SAT1")
    slack.next_dm("U0ANA")
    slack.edit(post, "take SAT1")  # A link's preview.
    slack.wait_for_acks()
    assert len(live.told("ana")) == 1
    slack.copies = 2
    slack.edit(post, "take SUN1")
    assert "Editing a message changes nothing" in slack.next_dm("U0ANA").words
    channel_of(live).poll()
    slack.delete(post)
    slack.wait_for_acks()
    wait_until_sent(live)
    assert (live.holders("SAT1"), live.holders("SUN1")) == (["ana"], [])
    assert len(slack.dms("U0ANA")) == 2


def test_a_message_first_seen_after_its_edit_goes_to_review(shop, slack):
    slack.edit(slack.dm("U0ANA", "hello"), "take SAT1")
    poll(shop)
    assert shop.holders("SAT1") == []
    assert "edited" in slack.next_dm("U0ANA").words


def test_people_without_an_id_are_known_by_their_slack_email(open_shop, slack):
    shop = open_shop(people=WITHOUT_IDS, slack=slack.settings())
    slack.add_user("U0ANA", "Ana@Example.com", is_ultra_restricted=True)
    poll(shop)
    slack.dm("U0ANA", "give THU1 to <@U0BEN>")
    poll(shop)
    assert "Ana Silva would like to give you" in slack.next_dm("U0BEN").words


@pytest.mark.parametrize(
    "account",
    [
        {"email": "ana@example.com", "team_id": "T0OTHER"},
        {"email": "ana@example.com", "is_stranger": True},
        {"email": "cleo@example.com"},  # The roster names another account for her.
        {"email": None},
        {"email": None, "profile": None},
    ],
)
def test_any_other_account_is_unknown(open_shop, slack, account):
    shop = open_shop(people=WITHOUT_IDS, slack=slack.settings())
    slack.add_user("U0OTHER", **account)
    poll(shop)
    slack.dm("U0OTHER", "take SAT1")
    poll(shop)
    assert stored(shop) == [("slack:u0other", "take SAT1", "review")]
    assert "I don't recognise" in slack.next_dm("U0OTHER").words


def test_a_stranger_in_a_channel_gets_a_card_but_no_dm(shop, slack):
    slack.add_user("U0OTHER", None)
    slack.write(SHIFTS, "U0OTHER", "take SAT1")
    poll(shop)
    assert "unknown sender" in slack.next_post(COORDINATORS).words
    assert slack.dms("U0OTHER") == []


def test_slacks_markup_is_undone(shop, slack):
    slack.dm("U0ANA", "give THU1 to <mailto:ben@example.com|ben@example.com>")
    slack.dm("U0BEN", "give FRI1 to <@U0CLEO>")
    slack.dm("U0CLEO", "fish &amp; chips &lt;3 &amp;lt; &copy;")
    poll(shop)
    assert [row[1:] for row in stored(shop)[:2]] == [
        ("give THU1 to ben@example.com", "pending"),
        ("give FRI1 to <@U0CLEO>", "pending"),
    ]
    assert stored(shop)[2][1] == "fish & chips <3 &lt; &copy;"


def test_the_shortcut_passes_a_message_on_as_its_authors_once(live, slack):
    ts = f"{time.time() - 3_600:.6f}"
    slack.shortcut("U0MIA", "U0ANA", "Can I take SAT1?", ts=ts)
    assert "You're on" in slack.next_dm("U0ANA").words
    assert "Passed on" in slack.next_dm("U0MIA").words
    slack.shortcut("U0MIA", "U0ANA", "Can I take SAT1?", ts=ts)
    assert "already have" in slack.next_dm("U0MIA").words
    assert stored(live) == [("ana@example.com", "Can I take SAT1?", "confirmed")]
    slack.shortcut("U0MIA", "U0BEN", "take SUN1", ts=f"{time.time() - 200_000:.6f}")
    assert "more than a day after it was sent" in slack.next_dm("U0BEN").words


def test_the_shortcut_is_for_managers_and_for_a_colleagues_words(live, slack):
    slack.shortcut("U0BEN", "U0ANA", "drop THU1")
    assert "Only a manager" in slack.next_dm("U0BEN").words
    slack.shortcut("U0MIA", "U0MIA", "take SAT1")
    slack.shortcut("U0MIA", "U0ANA", "drop THU1", bot_id="B0OTHER")
    for _ in range(2):
        assert "Only a colleague's own" in slack.next_dm("U0MIA").words
    assert stored(live) == []


def test_an_edited_message_that_is_passed_on_books_nothing(live, slack):
    slack.shortcut("U0MIA", "U0ANA", "take SAT1", edited={"user": "U0ANA"})
    assert "was edited" in slack.next_dm("U0ANA").words
    assert live.holders("SAT1") == []


@pytest.mark.parametrize("comment", ["", "fyi"])
def test_a_managers_share_is_its_authors(shop, slack, comment):
    slack.dm("U0MIA", comment, attachments=share_of("U0ANA", "take SAT1"))
    poll(shop)
    assert shop.holders("SAT1") == ["ana"]
    assert "You're on" in slack.next_dm("U0ANA").words


def test_any_other_share_goes_to_review(shop, slack):
    slack.dm("U0BEN", "", attachments=share_of("U0ANA", "take SAT1"))
    slack.dm("U0MIA", "", attachments=share_of(None, "take SAT1"))
    slack.dm("U0MIA", "", attachments=share_of("U0MIA", "take SAT1"))
    for comment in ("no", "don't do this one", "take SUN1"):
        slack.dm("U0MIA", comment, attachments=share_of("U0ANA", "take SAT1"))
    channel_of(shop).poll()
    shop.say("dev", "thanks")
    assert shop.sql("SELECT reason FROM questions") == [("forwarded",)] * 6
    assert shop.holders("SAT1") == shop.holders("SUN1") == []


def test_without_an_app_token_the_service_polls_and_offers_no_buttons(open_shop, slack):
    shop = open_shop(slack=slack.settings(app_token=None))
    channel_of(shop).tend()
    slack.dm("U0ANA", "give THU1 to Ben")
    with running_service(shop):
        question = slack.next_dm("U0BEN")
    assert 'Reply "yes" or "no"' in question.words
    assert question.controls == {}
