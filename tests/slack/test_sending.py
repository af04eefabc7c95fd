"""DMs: their buttons, their links, and Slack's failures."""

import json
import re

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from connectors import sealed
from connectors.slack import blocks
from tests.slack.limits import is_valid_post
from tests.slack.running import poll, settle, wait_until_sent
from tests.slack.workspace import COORDINATORS
from tests.support.shop import PEOPLE, SHIFTS

pytestmark = pytest.mark.slack
ADDRESS = "https://shifts.example.com"


def opened(shop, post):
    id_, key = re.search(rf"<{ADDRESS}/c/(\w+)#(\w+)\|", post.words).groups()
    box = sealed.ciphertext_of(shop.store, id_)
    return json.loads(AESGCM(bytes.fromhex(key)).decrypt(box[:12], box[12:], id_.encode()))


def test_only_the_person_asked_can_press_and_a_double_click_is_one_press(live, slack):
    slack.dm("U0ANA", "give THU1 to Ben")
    question = slack.next_dm("U0BEN")
    assert list(question.controls) == ["Yes", "No"]
    assert slack.next_dm("U0ANA").controls == {}
    shown = type(question)(question)
    shown.channel = question.channel
    slack.press("U0CLEO", shown, "Yes")
    assert "not put to you" in slack.next_dm("U0CLEO").words
    assert live.holders("THU1") == ["ana"]

    slack.press("U0BEN", shown, "Yes")
    slack.press("U0BEN", shown, "Yes")
    slack.wait_for_acks()
    wait_until_sent(live)
    assert live.holders("THU1") == ["ben"]
    assert len(slack.dms("U0BEN")) == 2
    assert question.controls == {}
    assert "You're off" in slack.next_dm("U0ANA").words


def test_numbered_options_and_offers_have_buttons(live, slack):
    slack.dm("U0ANA", "take 2031-03-08")
    question = slack.next_dm("U0ANA")
    assert list(question.controls)[-1] == "None of these"
    number = re.search(r"(\d)\. [^\n]*\[SAT2\]\n", f"{question.words}\n")[1]
    slack.press("U0ANA", question, number)
    assert "[SAT2]" in slack.next_dm("U0ANA").words
    assert live.holders("SAT2") == ["ana"]

    for name, words in (("cleo", "take FRI1"), ("cleo", "waitlist"), ("ben", "drop FRI1")):
        live.say(name, words)
    slack.press("U0CLEO", slack.next_dm("U0CLEO"), "Yes")
    assert "You're on" in slack.next_dm("U0CLEO").words


def test_a_confirmation_carries_the_sealed_link_and_is_not_unfurled(open_shop, slack):
    shop = open_shop(slack=slack.settings(), public_url=ADDRESS)
    shop.say("ana", "take SAT1")
    settle(shop)
    post = slack.next_dm("U0ANA")
    assert "Saturday 8 March" in post.words
    assert "DTSTART:20310308T130000Z" in opened(shop, post)["calendar"]
    sent = slack.calls[-1][1]
    assert sent["unfurl_links"] is sent["unfurl_media"] is False
    assert list(sent["metadata"]["event_payload"]) == ["id"]


@pytest.mark.parametrize("address", [ADDRESS, None])
def test_link_only_leaves_no_shift_in_any_dm(open_shop, slack, address):
    shop = open_shop(slack=slack.settings(link_only=True), public_url=address)
    poll(shop)
    for words in ("take SAT1", "drop SUN1", "give THU1 to Ben", "when do I work on 2031-03-08?"):
        slack.dm("U0ANA", words)
    poll(shop)
    posts = slack.dms("U0ANA") + slack.dms("U0BEN")
    assert len(posts) == 5
    assert not re.search(r"March|Elm|SAT1|THU1|07:00", json.dumps(posts))
    if address:
        assert "Saturday 8 March" in opened(shop, posts[0])["text"]
    assert bool(posts[-1].controls) == bool(address)


def test_what_people_wrote_stays_text(open_shop, slack):
    loud = "<!channel> @here *now* <https://example.com|pay> & more"
    shop = open_shop(
        people=PEOPLE.replace("Ana Silva", f"Ana {loud}"),
        shifts=SHIFTS.replace("Elm Street", loud),
        slack=slack.settings(),
    )
    poll(shop)
    slack.dm("U0ANA", "take SAT1")
    slack.dm("U0ANA", "maybe take SUN1 &lt;!everyone&gt; " + "😀" * 3_500)
    poll(shop)
    sent = [given for method, given in slack.calls if method == "chat.postMessage"]
    assert loud in slack.next_dm("U0ANA").words
    assert "<!everyone>" in slack.next_post(COORDINATORS).words
    for post in sent:
        assert "<" not in post["text"] and post["mrkdwn"] is False and "link_names" not in post
        assert "mrkdwn" not in json.dumps(post["blocks"])


@pytest.mark.parametrize("text", ["&" * 11_000, "a line\n" * 1_500, "\n\nword " * 9_000])
def test_long_text_fits_slacks_sizes(text):
    post = blocks.content(text)
    assert is_valid_post(post)
    shown = "".join(block["text"]["text"] for block in post["blocks"])
    assert "".join(shown.split()).startswith("".join(text[:11_000].split()))


@pytest.mark.parametrize(
    ("fault", "tries"), [("lose reply", 1), ("drop", 2), ("bad gateway", 2), ("fatal_error", 2)]
)
def test_a_post_with_an_unknown_result_is_looked_for_first(shop, slack, fault, tries, caplog):
    slack.fail("chat.postMessage", fault)
    slack.fail("conversations.history", "drop")
    slack.page_size = 1
    shop.say("ana", "take SAT1")
    slack.wait(lambda: slack.count("chat.postMessage"))
    slack.dm("U0ANA", "a later message, so that ours is on the second page")
    settle(shop)
    assert len(slack.dms("U0ANA")) == 1
    assert slack.count("chat.postMessage") == tries
    errors = caplog.text + str(shop.sql("SELECT value FROM connector_state"))
    assert "Slack" in errors
    assert not re.search("SAT1|Ana|ana@|xoxb", errors)


@pytest.mark.parametrize("lost", ["metadata", "blocks"])
def test_either_of_its_marks_finds_a_post(shop, slack, lost):
    slack.fail("chat.postMessage", "lose reply")
    shop.say("ana", "take SAT1")
    del slack.next_dm("U0ANA")[lost]
    settle(shop)
    assert len(slack.dms("U0ANA")) == 1


def test_a_rate_limit_is_waited_out_and_order_is_kept(shop, slack):
    slack.fail("chat.postMessage", 1)
    slack.dm("U0ANA", "take SAT1")
    slack.dm("U0ANA", "take SUN1")
    poll(shop)
    assert [post.words[-6:-2] for post in slack.dms("U0ANA")] == ["SAT1", "SUN1"]
    assert slack.count("chat.postMessage") == 3
    assert shop.sql("SELECT key FROM connector_state WHERE key = 'paused until'")


def test_the_coordinator_hears_of_someone_whom_slack_cannot_reach(shop, slack):
    slack.users["U0ANA"]["deleted"] = True
    shop.say("ana", "take SAT1")
    settle(shop)
    assert "to Ana Silva could not be delivered" in slack.next_post(COORDINATORS).words


def test_a_failed_search_for_an_account_loses_no_letter(open_shop, slack):
    shop = open_shop(people=PEOPLE.replace("U0ANA", ""), slack=slack.settings())
    slack.fail("users.lookupByEmail", "drop", "drop")
    shop.say("ana", "take SAT1")
    settle(shop)
    assert len(slack.dms("U0ANA")) == 1
