"""Dropped sockets, backlogs, and a service that is killed."""

import time

import pytest

from connectors.channel import ChannelError
from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.slack import live as socket_mode
from connectors.slack import open_channel
from tests.slack.running import (
    channel_of,
    poll,
    running_service,
    wait_until_listening,
    wait_until_sent,
)
from tests.slack.workspace import BOT, GENERAL, SHIFTS
from tests.support.programs import eventually, free_port
from tests.support.shop import PEOPLE

pytestmark = pytest.mark.slack


def texts(shop):
    return [text for (text,) in shop.sql("SELECT text FROM inbox ORDER BY id")]


def test_a_new_installation_replays_nothing(open_shop, slack):
    slack.dm("U0ANA", "take SAT1")
    slack.write(SHIFTS, "U0BEN", "take SUN1")
    shop = open_shop(slack=slack.settings())
    poll(shop)
    poll(shop)
    assert texts(shop) == []


def test_nor_does_a_channel_that_is_newly_watched(shop, slack):
    slack.write(GENERAL, "U0ANA", "take SAT1")
    settings = shop.store.settings.model_copy(update={"slack": slack.settings(channels=GENERAL)})
    channel = open_channel(Store(settings))
    channel.poll()
    slack.write(GENERAL, "U0BEN", "take SUN1")
    channel.poll()
    assert texts(shop) == ["take SUN1"]


def test_a_backlog_is_stored_once_in_the_order_it_was_written(shop, slack):
    slack.page_size = 2
    old = slack.dm("U0DEV", "hello", ts=f"{time.time() - 5 * 86_400:.6f}")
    slack.dm("U0DEV", "take SAT1", thread_ts=old["ts"])
    slack.write(GENERAL, "U0CLEO", f"<@{BOT}> can I take SAT1")
    slack.dm("U0BEN", "SAT1 please")
    for words in ("thanks", "thank you", "cheers"):
        slack.dm("U0ANA", words)
    slack.write(SHIFTS, "U0ANA", "I'll take SAT1")
    poll(shop)
    poll(shop)
    assert texts(shop) == [
        *("take SAT1", "can I take SAT1", "SAT1 please"),
        *("thanks", "thank you", "cheers", "I'll take SAT1"),
    ]
    assert shop.holders("SAT1") == ["dev"]


def test_a_rate_limit_cannot_keep_a_backlog_from_ending(shop, slack):
    for n in range(4):
        slack.dm("U0ANA", f"reply {n}", thread_ts=slack.dm("U0ANA", f"top {n}")["ts"])
    slack.fail("conversations.replies", None, None, 7, None, None, 7)
    with pytest.raises(ChannelError) as refusal:
        channel_of(shop).poll()
    assert refusal.value.retry_after == 7
    channel_of(shop).poll()
    assert sorted(texts(shop)) == [f"{kind} {n}" for kind in ("reply", "top") for n in range(4)]


@pytest.mark.parametrize("how", ["refresh_requested", "warning", "link_disabled", "close", "cut"])
def test_what_is_written_between_two_sockets_comes_first(shop, slack, how, monkeypatch):
    monkeypatch.setattr(socket_mode, "PING_SECONDS", 0.25 if how == "cut" else 2)
    with running_service(shop, slack):
        slack.disconnect(how)
        slack.dm("U0ANA", "take SAT1")
        slack.wait(lambda: slack.is_connected)
        slack.dm("U0BEN", "take SAT1")
        assert "already taken" in slack.next_dm("U0BEN").words
    assert shop.holders("SAT1") == ["ana"]


def test_slack_is_polled_while_the_socket_cannot_be_opened(shop, slack, monkeypatch):
    monkeypatch.setattr(socket_mode, "POLL_SECONDS", 0)
    slack.fail("apps.connections.open", 600)
    slack.dm("U0ANA", "take SAT1")
    with running_service(shop):
        assert "You're on" in slack.next_dm("U0ANA").words
    assert slack.count("apps.connections.open") == 1


def test_an_event_that_cannot_be_stored_yet_is_not_acknowledged(open_shop, slack):
    shop = open_shop(people=PEOPLE.replace("U0ANA", ""), slack=slack.settings())
    with running_service(shop, slack):
        slack.fail("users.info", "drop")
        slack.fail("users.conversations", 600)
        slack.dm("U0ANA", "take SAT1")
        slack.wait(lambda: slack.count("users.conversations") == 2)
        assert len(slack.unacknowledged) == 1 and texts(shop) == []
        slack.retry()  # The retry is the only copy that we get.
        assert "You're on" in slack.next_dm("U0ANA").words


def test_malformed_frames_hold_nothing_up(live, slack, caplog):
    slack.send_frame("not JSON")
    slack.send_frame("[1]")
    slack.event({"type": "message", "user": "U0ANA", "text": "a secret"})
    slack.event({"type": "message", "user": "U0ANA", "channel": "D0ANA", "ts": "a secret"})
    slack.dm("U0BEN", "take SAT1 " * 4_000)
    assert "over the limit" in slack.next_dm("U0BEN").words
    slack.wait_for_acks()
    assert "passed over" in caplog.text and "secret" not in caplog.text


def test_a_burst_keeps_its_order(live, slack):
    words = [f"thanks {'!' * (n % 40)} {n}" for n in range(400)]
    slack.copies = 2
    for each in words:
        slack.dm("U0ANA", each)
    eventually(lambda: len(texts(live)) >= len(words))
    assert texts(live) == words


@pytest.mark.chaos
@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_a_kill_at_any_point_loses_nothing_and_repeats_nothing(shop, slack):
    env = slack.environment() | {"PREFECT_API_URL": f"http://127.0.0.1:{free_port()}/api"}
    processes = []

    def restart():
        """Slack tries again, and the dead worker's lease runs out."""
        shop.sql("UPDATE outbox SET next_try_at = created_at WHERE finished_at IS NULL")
        connections = slack.connections
        processes.append(shop.start("serve", "--port", 0, env=env))
        wait_until_listening(slack, connections)
        slack.retry()
        slack.wait_for_acks()
        wait_until_sent(shop)
        # The digest of the last booking must not meet the next fault.
        channel_of(shop).tend()
        wait_until_sent(shop)

    def kill():
        processes[-1].kill()
        processes[-1].communicate()
        slack.wait(lambda: not slack.is_connected)

    def blocked_on(lock):
        waiting = f"locktype = 'advisory' AND objid = {lock.value} AND NOT granted"
        return shop.sql(f"SELECT pid FROM pg_locks WHERE {waiting}")

    try:
        restart()
        with shop.store.locked(Lock.INBOX, 120):  # Received, and not stored.
            slack.dm("U0ANA", "take SAT1")
            eventually(lambda: blocked_on(Lock.INBOX))
            kill()
            assert slack.unacknowledged and texts(shop) == []
        restart()
        with shop.store.locked(Lock.LANE, 120):  # Stored, and neither acknowledged nor decided.
            slack.hears_acks = False
            slack.dm("U0BEN", "take SUN1")
            eventually(lambda: len(texts(shop)) == 2 and blocked_on(Lock.LANE))
            kill()
            slack.hears_acks = True
            assert shop.holders("SUN1") == []
        # Decided, and not posted; then posted, without our hearing so.
        for user, words, fault in (
            ("U0CLEO", "take TUE1", "hang"),
            ("U0DEV", "take SAT3", "hang after"),
        ):
            restart()
            posted = slack.count("chat.postMessage")
            slack.fail("chat.postMessage", fault)
            slack.dm(user, words)
            slack.wait(lambda posted=posted: slack.count("chat.postMessage") > posted)
            kill()
            assert len(slack.dms(user)) == (fault == "hang after")
        restart()
    finally:
        for process in processes:
            process.kill()
            process.wait()

    assert shop.sql("SELECT outcome FROM inbox") == [("confirmed",)] * 4
    assert len(shop.sql("SELECT id FROM attempts")) == 4
    for user in ("U0ANA", "U0BEN", "U0CLEO", "U0DEV"):
        assert [post.words[:9] for post in slack.dms(user)] == ["You're on"]
    assert shop.breaches() == []
