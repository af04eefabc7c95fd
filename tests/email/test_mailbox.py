"""Mail coming in, from a real Dovecot."""

from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread

import pytest
from imapclient import IMAPClient

from connectors.channel import ChannelError
from connectors.database import coordinating
from connectors.email import mailbox, open_channel
from tests.email.servers import mail
from tests.support.programs import eventually

pytestmark = pytest.mark.email


def stored(shop):
    return [text for (text,) in shop.sql("SELECT text FROM inbox ORDER BY id")]


def test_a_new_mailbox_starts_from_now(post, open_mail_shop):
    post.write("ben", "take SAT1")
    shop = open_mail_shop()
    post.exchange(shop)
    assert stored(shop) == []
    post.write("ana", "take SAT1")
    post.exchange(shop)
    assert shop.holders("SAT1") == ["ana"]


def test_seen_is_neither_set_nor_heeded(post, shop):
    post.write("ana", "take SAT1")
    post.write("ben", "take SUN1")
    post.imap.select_folder("INBOX")
    post.imap.add_flags([1], [b"\\Seen"])
    post.exchange(shop)
    assert (shop.holders("SAT1"), shop.holders("SUN1")) == (["ana"], ["ben"])
    assert post.imap.search("UNSEEN") == [2]


def test_the_newest_mail_is_not_fetched_again(post, shop, monkeypatch):
    post.write("ana", "take SAT1")
    post.exchange(shop)
    monkeypatch.setattr(IMAPClient, "fetch", lambda *_: pytest.fail("fetched again"))
    post.exchange(shop)
    assert len(post.sent_to("ana")) == 1


@pytest.mark.parametrize("headers", [{}, {"Message-ID": None}])
def test_a_mail_delivered_twice_acts_once(post, shop, headers):
    message = post.write("ana", "take SAT1", headers=headers)
    post.deliver(message)
    post.exchange(shop)
    post.deliver(message)
    post.exchange(shop)
    assert (stored(shop), len(post.sent_to("ana"))) == (["take SAT1"], 1)


def test_a_backlog_goes_by_receipt_not_by_uid_or_date(post, shop, clock, monkeypatch):
    monkeypatch.setattr(mailbox, "BATCH_MAILS", 1)
    start = clock.read()
    clock.advance(hours=1)
    post.deliver(mail("ben", "take SAT1", at=start), start + timedelta(minutes=30))
    post.deliver(mail("ana", "take SAT1", at=clock.read()), start + timedelta(minutes=20))
    post.exchange(shop)
    assert shop.holders("SAT1") == ["ana"]


def test_a_failure_between_batches_skips_nothing(post, shop, clock, monkeypatch):
    monkeypatch.setattr(mailbox, "BATCH_MAILS", 1)
    post.deliver(mail("ben", "second"), clock.read() + timedelta(minutes=1))
    post.deliver(mail("ana", "first"))
    real = mailbox._fetched

    def fails_later(client, batch):
        if stored(shop):
            raise ConnectionResetError
        return real(client, batch)

    with monkeypatch.context() as patch, pytest.raises(ChannelError):
        patch.setattr(mailbox, "_fetched", fails_later)
        post.exchange(shop)
    post.exchange(shop)
    assert stored(shop) == ["first", "second"]


def test_new_uids_lose_nothing_and_replay_nothing(post, open_mail_shop, clock):
    old = mail("cleo", "take TUE1"), clock.read() - timedelta(minutes=5)
    for _ in range(3):
        post.deliver(*old)
    shop = open_mail_shop()
    read = post.write("ana", "take SAT1")
    post.exchange(shop)

    post.imap.select_folder("INBOX")
    post.imap.delete_messages(post.imap.search("ALL"))
    post.imap.close_folder()
    post.deliver(*old)
    post.deliver(read)
    post.write("ben", "take SUN1")
    post.servers.doveadm("mailbox", "update", "-u", post.address, "--uid-validity", "7", "INBOX")
    post.exchange(shop)
    post.exchange(shop)
    assert stored(shop) == ["take SAT1", "take SUN1"]


def test_huge_and_broken_mail_does_not_block_the_rest(post, shop):
    huge = mail("ana", "take SAT1", at=post.now())
    huge.add_attachment(bytes(3_000_000), "image", "jpeg")
    post.deliver(huge)
    post.deliver(b"Content-Type: message/rfc822\r\n\r\n" * 2_000)
    post.deliver(b"\xff\xfe\x01")
    post.write("ben", "take SAT1")
    post.exchange(shop)
    outcomes = [outcome for (outcome,) in shop.sql("SELECT outcome FROM inbox ORDER BY id")]
    assert outcomes == ["review", "review", "review", "confirmed"]
    assert "too large" in shop.told("ana")[0]
    assert "over 2,000,000 bytes" in stored(shop)[0]
    assert stored(shop)[0].endswith("take SAT1")


def test_unauthenticated_mail_books_nothing_even_once_linked(post, shop):
    post.write("ana", "drop THU1", vouched=False)
    post.write("ana@example.org", "drop THU1", vouched=False)
    post.exchange(shop)
    coordinating.link_sender(shop.store, 2, "ana@example.com", None)
    post.exchange(shop)
    assert shop.holders("THU1") == ["ana"]
    assert sum("from you" in alert for alert in shop.told()) == 2


def test_a_forward_books_for_its_author_by_its_date(post, shop, clock):
    clock.set("2025-03-04 06:00")
    original = "From: ana@example.com\nDate: 3 March 2025 at 20:00\nSubject: Hi\n\n"
    post.write("mia", f"FYI\n\n{original}Can I take tomorrow's open?", "Fwd: Hi")
    post.exchange(shop)
    assert shop.holders("TUE1") == ["ana"]
    assert post.sent_to("ana")[0]["In-Reply-To"] is None


@pytest.mark.parametrize(
    ("subject", "body", "holders"),
    [
        ("Can I take Saturday open?", "", ["ana"]),
        ("Take Saturday open", "Hi, can I take Saturday open?\n\nThanks,\nAna", ["ana"]),
        ("Take Saturday open", "Only if my exam moves", []),
        ("Next week", "Can I take Saturday open?", []),
        ("Re: Can I take Saturday open?", "Thanks!", []),
    ],
)
def test_subject_and_body_are_read_together(post, shop, subject, body, holders):
    post.write("ana", body, subject)
    post.exchange(shop)
    assert shop.holders("SAT1") == holders


@contextmanager
def listening(shop):
    """Yields the errors that ended it."""
    stop, errors = Event(), []

    def listen():
        try:
            open_channel(shop.store).listen(lambda: None, stop)
        except ChannelError as error:
            errors.append(error)

    thread = Thread(target=listen)
    thread.start()
    try:
        yield errors
    finally:
        stop.set()
        thread.join()


@pytest.fixture
def idling(monkeypatch):
    """Set once the listener is in an IDLE that only the server can end."""
    event, wait, check = Event(), mailbox.wait_for_news, IMAPClient.idle_check
    monkeypatch.setattr(mailbox, "wait_for_news", lambda client, _, stop: wait(client, 600, stop))
    monkeypatch.setattr(IMAPClient, "idle_check", lambda *a, **k: event.set() or check(*a, **k))
    return event


def test_idle_wakes_the_listener(post, shop, idling):
    with listening(shop) as errors:
        eventually(idling.is_set)
        post.write("ana", "take SAT1")
        assert eventually(lambda: stored(shop)) == ["take SAT1"]
    assert errors == []


def test_a_dropped_connection_is_noticed(post, shop, idling):
    with listening(shop) as errors:
        eventually(idling.is_set)
        post.servers.doveadm("kick", post.address)
        assert "IMAP connection failed" in str(eventually(lambda: errors)[0])


def test_a_mail_that_lands_just_before_idle_is_found(post, shop, monkeypatch):
    idle, once = IMAPClient.idle, [mail("ana", "take SAT1")]

    def late(client):
        if once:
            post.deliver(once.pop())
            client.noop()
        idle(client)

    monkeypatch.setattr(IMAPClient, "idle", late)
    with listening(shop):
        assert eventually(lambda: stored(shop)) == ["take SAT1"]


def test_a_server_without_idle_is_polled(post, open_mail_shop, monkeypatch):
    shop, asked = open_mail_shop(poll_seconds=0.1), Event()
    monkeypatch.setattr(IMAPClient, "has_capability", lambda *_: asked.set())
    with listening(shop) as errors:
        eventually(asked.is_set)
        post.write("ana", "take SAT1")
        assert eventually(lambda: stored(shop)) == ["take SAT1"]
    assert errors == []
