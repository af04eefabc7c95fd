"""Mail going out, to a real SMTP server."""

import json
import logging
import re
import subprocess
from datetime import UTC, datetime
from email import policy

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from connectors import sealed, smime
from connectors.database import outbox
from connectors.database.coordinating import link_sender
from tasks.delivery import courier_of
from tests.email.servers import mail
from tests.support.programs import find_program

pytestmark = pytest.mark.email
DETAILS = re.compile(rb"(Satur|Thurs|Tues)day|March|SAT1|THU1|TUE1|Elm Street|barista|07:00|VEVENT")
BOSS = "boss@example.com"


def opened(shop, message):
    id_, key = re.search(r"/c/(\w+)#(\w+)", message.get_content()).groups()
    data = sealed.ciphertext_of(shop.store, id_)
    return json.loads(AESGCM(bytes.fromhex(key)).decrypt(data[:12], data[12:], id_.encode()))


def states(shop):
    return [state for (state,) in shop.sql("SELECT state FROM outbox WHERE kind = 'reply'")]


def test_a_confirmation_is_a_sealed_link_in_the_senders_thread(post, shop):
    headers = {"Reply-To": "eve@example.org", "Message-ID": f"<{'x' * 90}@example.com>"}
    request = mail("ana", "", "Can I take Saturday open?", post.now(), headers)
    post.deliver(request.as_bytes(policy=policy.SMTP.clone(max_line_length=998)))
    post.exchange(shop)
    [reply], [raw] = post.sent_to("ana"), post.raw_to("ana")
    assert len(post.relay.envelopes) == 1
    assert reply["Subject"] == "Your request is confirmed"
    assert reply["References"] == headers["Message-ID"]
    assert f"In-Reply-To: {headers['Message-ID']}".encode() in raw
    assert reply["Auto-Submitted"] == "auto-replied"
    assert reply["X-Auto-Response-Suppress"] == "OOF, AutoReply"
    assert not DETAILS.search(raw)
    inside = opened(shop, reply)
    assert "Saturday 8 March" in inside["text"]
    assert "BEGIN:VEVENT" in inside["calendar"]


def test_the_loser_hears_in_clear_what_is_open(post, shop):
    post.write("ana", "take SAT1")
    post.write("ben", "take SAT1")
    post.exchange(shop)
    text = post.sent_to("ben")[0].get_content()
    assert "already taken" in text
    assert "[SAT2]" in text
    assert "Ana" not in text


@pytest.mark.parametrize("public_url", ["https://shifts.example.com", None])
def test_no_mail_names_a_held_shift_in_clear(post, open_mail_shop, public_url):
    shop = open_mail_shop(public_url, coordinator=BOSS)
    for words in ("When do I work?", "take TUE1", "Give my Thursday to Ben", "drop TUE1"):
        post.write("ana", words)
    post.exchange(shop)
    assert [len(post.sent_to(name)) for name in ("ana", "ben", BOSS)] == [4, 1, 1]
    for envelope in post.relay.envelopes:
        assert not DETAILS.search(envelope.content)
        assert (b"https://" in envelope.content) == bool(public_url)
    # Ana's mail led to the question, but Ben is not in her thread.
    assert post.sent_to("ben")[0]["In-Reply-To"] is None


def test_a_colleague_answers_by_replying(post, shop):
    post.write("ana", "Give my Thursday to Ben")
    post.exchange(shop)
    [question] = post.sent_to("ben")
    quoted = "".join(f"> {line}\n" for line in question.get_content().splitlines())
    post.write("ben", f"Yes\n\nKind regards,\nBen\n\n{quoted}", f"Re: {question['Subject']}")
    post.exchange(shop)
    assert shop.holders("THU1") == ["ben"]
    assert post.sent_to("ana")[-1]["Subject"] == "Your schedule has changed"


class Elsewhere:
    name, seconds_apart = "slack", 0

    def __init__(self):
        self.bodies = []

    def poll(self):
        pass

    def reaches(self, letter):
        return True

    def send(self, letter):
        self.bodies.append(letter.notice.body)


@pytest.mark.parametrize(("public_url", "copies"), [("https://shifts.example.com", 0), (None, 1)])
def test_details_go_another_way_only_without_an_address(post, open_mail_shop, public_url, copies):
    shop, other = open_mail_shop(public_url), Elsewhere()
    courier = courier_of(shop.store)
    courier.__init__(shop.store, [*courier.channels, other])
    post.write("ana", "take SAT1")
    post.exchange(shop)
    assert post.sent_to("ana")[0]["Subject"] == "Your request is confirmed"
    assert other.bodies == shop.told("ana")[:copies]


def register(shop, key_file):
    key = rsa.generate_private_key(65_537, 2_048)
    name = x509.Name([x509.NameAttribute(x509.NameOID.EMAIL_ADDRESS, "ana@example.com")])
    span = datetime(2020, 1, 1, tzinfo=UTC), datetime(2025, 3, 4, tzinfo=UTC)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *span).sign(
        key, SHA256()
    )
    ana = shop.store.house().person("ana@example.com")
    smime.register(shop.store, ana, certificate.public_bytes(Encoding.PEM))
    key_file.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))


def test_smime_is_used_until_the_certificate_expires(post, open_mail_shop, clock, tmp_path):
    shop = open_mail_shop(None)
    register(shop, tmp_path / "key")
    post.write("ana", "take SAT1")
    post.exchange(shop)
    command = [find_program("openssl"), "cms", "-decrypt", "-inkey", tmp_path / "key"]
    inner = subprocess.check_output(command, input=post.raw_to("ana")[0])
    assert b"Saturday 8 March" in inner
    assert b"text/calendar" in inner

    clock.advance(days=1)
    post.write("ana", "drop SAT1")
    post.exchange(shop)
    assert "not sent in clear" in post.sent_to("ana")[1].get_content()
    assert not any(map(DETAILS.search, post.raw_to("ana")))


def test_when_sealing_fails_nothing_is_sent(post, shop, monkeypatch):
    monkeypatch.setattr(sealed, "link_for", lambda *_: 1 / 0)
    post.write("ana", "take SAT1")
    post.exchange(shop)
    assert (post.relay.envelopes, states(shop)) == ([], ["waiting"])


def test_mail_goes_only_to_the_roster(post, shop):
    post.write("ana@example.org", "take SAT1")
    post.write("ben", "take SUN1", headers={"List-Id": "<staff>"})
    post.exchange(shop)
    assert (post.relay.envelopes, states(shop)) == ([], ["sent", "sent"])
    link_sender(shop.store, 1, "ana@example.com", None)
    post.exchange(shop)
    assert [envelope.rcpt_tos for envelope in post.relay.envelopes] == [["ana@example.com"]]
    assert shop.holders("SAT1") == ["ana"]


def test_a_message_id_cannot_add_a_header(post, shop):
    sly = "<=?utf-8?q?a=0D=0ABcc:_eve@example.org?=>"
    post.deliver(f"Message-ID: {sly}\r\nFrom: ana@example.com\r\n\r\nhelp".encode())
    post.exchange(shop)
    assert b"eve" not in post.raw_to("ana")[0].partition(b"\r\n\r\n")[0]


def test_an_alert_reaches_the_coordinator_sealed(post, open_mail_shop):
    shop = open_mail_shop(coordinator=BOSS)
    post.write("ana", "I'm running late")
    post.exchange(shop)
    [alert] = post.sent_to(BOSS)
    assert alert["Subject"] == "Urgent: Something needs the coordinator"
    assert opened(shop, alert)["text"] == "Ana Silva is running late."


def test_a_retry_keeps_its_message_id(post, shop, clock):
    post.relay.refusals, post.relay.hangs_up = ["451 Not now"], True
    post.write("ana", "take SAT1")
    for _ in range(3):
        post.exchange(shop)
        clock.advance(minutes=1)
    first, second = post.sent_to("ana")
    assert first["Message-ID"] == second["Message-ID"]
    assert states(shop) == ["sent"]


def test_a_daily_limit_is_waited_out(post, shop, clock):
    post.relay.refusals = ["550 5.4.5 Daily limit"]
    post.write("ana", "take SAT1")
    post.exchange(shop)
    clock.advance(hours=1)
    post.exchange(shop)
    assert states(shop) == ["sent"]


def test_a_refused_recipient_is_reported_and_logs_stay_clean(post, shop, caplog):
    caplog.set_level(logging.DEBUG)
    post.relay.refusals = ["550 No mailbox ana@example.com"]
    post.write("ana", "My migraine is back, can I take SAT1?")
    post.exchange(shop)
    assert states(shop) == ["failed"]
    assert shop.told()[-1].endswith("The SMTP server refused the recipient (550).")
    ours = " ".join(each.getMessage() for each in caplog.records if each.name != "mail.log")
    assert "(550)" in ours
    assert not re.search("ana@|migraine|secret", ours)


def report(returned, action="failed"):
    return (
        "From: mailer-daemon@example.net\r\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n"
        f"--b\r\nContent-Type: message/delivery-status\r\n\r\nAction: {action}\r\n\r\n"
        "--b\r\nContent-Type: message/rfc822\r\n\r\n"
    ).encode() + returned


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def test_a_bounce_of_ours_reaches_the_coordinator_once(post, open_mail_shop):
    shop = open_mail_shop(coordinator=BOSS)
    post.write("ana", "take SAT1")
    post.exchange(shop)
    [ours] = post.raw_to("ana")
    post.deliver(report(ours, "delayed"))
    post.deliver(report(re.sub(rb"(shiftlock\.\d+\.)", rb"\g<1>9", ours)))
    post.write("ana", ours.decode(), headers={"Auto-Submitted": "auto-replied"})
    post.exchange(shop)
    assert shop.told() == []

    post.deliver(report(ours))
    post.deliver(report(ours))
    post.exchange(shop)
    post.deliver(report(post.raw_to(BOSS)[0]))
    post.exchange(shop)
    [alert] = shop.told()
    assert "Ana Silva could not be delivered: The mail bounced" in alert
    assert len(post.relay.envelopes) == 2

    outbox.send_again(shop.store, 1)
    post.exchange(shop)
    assert len({each["Message-ID"] for each in post.sent_to("ana")}) == 2


@pytest.mark.parametrize("robot", ["ana", BOSS])
def test_an_exchange_with_an_unmarked_robot_ends(post, open_mail_shop, robot):
    shop = open_mail_shop(coordinator=BOSS, replies_per_sender_hour=2)
    for _ in range(4):
        post.write(robot, "I am away until Monday, and may not read this.")
        post.exchange(shop)
    assert len(post.sent_to(robot)) == 2


def test_the_cap_spares_confirmations_and_lifts(post, open_mail_shop, clock):
    shop = open_mail_shop(replies_per_sender_hour=1)
    for words in ("help", "help me", "take SAT1"):
        post.write("ana", words)
    post.exchange(shop)
    clock.advance(minutes=61)
    post.write("ana", "help")
    post.exchange(shop)
    assert states(shop) == ["sent", "failed", "sent", "sent"]
    assert "mail loop" in shop.told()[-1]
