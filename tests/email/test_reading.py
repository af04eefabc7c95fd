"""Which words of a mail count, whose they are, and whether to believe it. No server is needed."""

from datetime import UTC, datetime, timedelta
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.email import EmailSettings
from config.settings import Settings
from connectors.database.setup import initialize
from connectors.email.incoming import arrival_of
from connectors.email.mailbox import Fetched
from tests.email.servers import PROVIDER, mail
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop

NOW = datetime(2031, 3, 3, 18, tzinfo=UTC)
MORNING = datetime(2031, 3, 3, 15, 12, tzinfo=UTC)
TAKE, DROP = "Can I take Saturday open?", "I can't make Thursday"
WROTE = "On Mon, Mar 3, 2031 at 9:12 AM Ana Silva <ana@example.com> wrote:"
BLOCK = "From: Ana Silva <ana@example.com>\nSent: {}\nTo: Mia Torres\nSubject: Hello\n\n"
OUTLOOK = BLOCK.format("Monday, March 3, 2031 9:12 AM")
MARK = "---------- Forwarded message ---------\n"
BOX = {"address": "shifts@example.com", "imap_host": "x", "smtp_host": "x"}
OTHER = EmailSettings(**BOX, password="x", authserv_id=PROVIDER)
GMAIL = EmailSettings(**BOX, password="x", provider="gmail")
MICROSOFT = EmailSettings(
    **BOX, provider="microsoft", tenant_id="t", client_id="c", client_secret="s"
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    shop = Shop(initialize(Settings(home=tmp_path_factory.mktemp("home")), ZONE))
    shop.load(PEOPLE, SHIFTS)
    house = shop.store.house()
    shop.store.engine.dispose()

    def read_(message, settings=OTHER):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        return arrival_of(Fetched(NOW, raw, True), house, settings)

    return read_


def doubt(arrival):
    return arrival.reading and arrival.reading.doubt


def raw(headers, body=TAKE):
    return f"{headers}\nFrom: ana@example.com\n\n{body}".encode()


def vouched(rest):
    verdict = f"Authentication-Results: {PROVIDER}; dmarc=pass header.from=example.com"
    return f"{verdict}\nFrom: ana@example.com\n".encode() + rest


@pytest.mark.parametrize(
    "body",
    [
        f"{TAKE}\n\n{WROTE}\n> {DROP}",
        f"{TAKE}\n{WROTE.replace('<', '<' + chr(10))}\n\n> {DROP}",
        f"{WROTE}\n> {DROP}\n\n{TAKE}",
        f"{TAKE}\n\n{WROTE}\n{DROP}",
        f"{TAKE}\n\nAm 03.03.2031 um 09:12 schrieb Ana:\n> {DROP}",
        f"{TAKE}\n\nGet Outlook for iOS<https://example.com>\n{'_' * 32}\n{OUTLOOK}{DROP}",
        f"{TAKE}\n\nVon: Ana\nGesendet: Montag\nAn: Mia\n\n{DROP}",
        f"{TAKE}\n-----Original Message-----\n{DROP}",
        f"{TAKE}\n\n{OUTLOOK}{MARK}{OUTLOOK}{DROP}",
        f"{TAKE}\n\nSent from my iPhone",
        f"{TAKE}\n-- \nAna\n{DROP}",
        f"{TAKE}\nAna Silva\nBarista, Elm Street\nOpen 7-3",
        f"{TAKE}\n\nThis email is confidential.\nIf it is not for you, drop it.",
        f"CAUTION: This email originated from outside. Do not click links.\n\n{TAKE}",
    ],
)
def test_only_the_new_words_count(read, body):
    arrival = read(mail("ana", body, f"Re: {DROP}"))
    assert (arrival.text, doubt(arrival)) == (TAKE, None)


@pytest.mark.parametrize(
    "html",
    [
        "<style>p {}</style><p>Can I <b>take</b>\nSaturday&nbsp;open?</p>",
        f"<div>{TAKE}</div><div>{WROTE}</div><blockquote><p>{DROP}</p></blockquote>",
        f"<blockquote>{DROP}<blockquote>x</blockquote>{DROP}</blockquote>{TAKE}",
        f"{TAKE}<hr><div>{OUTLOOK.replace('<', '&lt;').replace(chr(10), '<br>')}</div>{DROP}",
        "Can I take <s>Friday</s> Saturday open?",
        f'{TAKE}<div style="display: none">{DROP}</div>',
        f'{TAKE}<div class="gmail_signature">{DROP}</div>',
        f"<html><body></body></html>{TAKE}",
    ],
)
def test_html_alone_is_read(read, html):
    arrival = read(mail("ana", html, "Re: hello", subtype="html"))
    assert (arrival.text, doubt(arrival)) == (TAKE, None)


@pytest.mark.parametrize(
    "body",
    [
        "I need time off\nFrom: Monday\nTo: Friday",
        "Please drop these:\n- Thursday\n- Friday",
        f"Thanks,\n{TAKE}",
        f"On Thursday I can't come.\n{TAKE}",
    ],
)
def test_own_words_that_look_like_a_quote_or_signature_are_kept(read, body):
    assert read(mail("ana", body)).text == body


def test_a_postscript_is_kept(read):
    arrival = read(mail("ana", f"{TAKE}\n-- \nAna\nBarista\nPS only if my exam moves"))
    assert arrival.text == f"{TAKE}\nPS only if my exam moves"


@pytest.mark.parametrize(
    "body",
    [
        f"{TAKE}\nAna\nActually, make it Sunday",
        f"Hello\nAna Silva\n{DROP}",
        f"On Monday you wrote:\n{TAKE}",
        f"{WROTE}\n> {DROP}",
        "",
    ],
)
def test_doubtful_or_missing_words_go_to_a_person_whole(read, body):
    arrival = read(mail("ana", body, "Re: take SAT1"))
    assert doubt(arrival) == "not_understood"
    assert body in arrival.text


def test_wrapped_lines_are_put_together(read):
    first = "My plans have changed again, so whatever I said on the phone please don't"
    assert read(mail("ana", f"{first}\ndrop my Thursday")).text == f"{first} drop my Thursday"
    flowed = b"Content-Type: text/plain; format=flowed\n\nPlease don't \ndrop my Thursday"
    assert read(vouched(flowed)).text == "Please don't drop my Thursday"


def test_text_on_both_sides_of_a_picture_is_read(read):
    message = mail("ana", TAKE)
    message.add_attachment(b"x", "image", "png", disposition="inline")
    message.add_attachment("Only if my exam moves", disposition="inline")
    message.add_attachment(DROP, filename="notes.txt")
    assert read(message).text == f"{TAKE}\nOnly if my exam moves"


@pytest.mark.parametrize(
    ("subject", "body", "headers", "text"),
    [
        (TAKE, "", {}, TAKE),
        (f"[EXTERNAL] {TAKE}", "Sent from my iPhone", {}, TAKE),
        ("Can’t make Thursday", "Sorry, I'm ill", {}, "Can’t make Thursday\nSorry, I'm ill"),
        ("Maybe", TAKE, {}, f"Maybe\n{TAKE}"),
        ("Quick question", TAKE, {}, TAKE),
        ("Weekend", "What's open?", {}, "What's open?"),
        (f"[EXTERNAL] RE: {TAKE}", "Thanks", {}, "Thanks"),
        (TAKE, "Thanks", {"In-Reply-To": "<old@example.com>"}, "Thanks"),
    ],
)
def test_only_a_new_mails_subject_counts(read, subject, body, headers, text):
    assert read(mail("ana", body, subject, headers=headers)).text == text


def test_a_mail_is_never_dated_after_its_receipt(read):
    assert read(mail("ana", TAKE, at=MORNING)).sent_at == MORNING
    assert read(mail("ana", TAKE, at=NOW + timedelta(days=9))).sent_at == NOW
    assert read(vouched(b"Date: soon\n\nHello")).sent_at == NOW


def forward(body, by="mia", **options):
    return mail(by, body, "Fwd: Hello", **{"at": NOW} | options)


@pytest.mark.parametrize(
    "body",
    [
        MARK + BLOCK.replace("Sent", "Date").format("Mon, Mar 3, 2031 at 9:12\u202fAM") + TAKE,
        f"Can you sort this one out? Thanks\nMia\n\n{'_' * 32}\n{OUTLOOK}{TAKE}\n\nAna",
        BLOCK.format("03 March 2031 09:12") + f"{TAKE}\n\n{WROTE}\n> {DROP}",
        BLOCK.format("Monday, March 3, 2031 9:12:00 AM (UTC-06:00) Central Time") + TAKE,
        MARK + BLOCK.format("Mon, 3 Mar 2031 16:12:00 +0100") + TAKE,
        "FYI\n\nBegin forwarded message:\n\n> From: Ana Silva <ana@example.com>\n"
        f"> Date: March 3, 2031 at 9:12:00 AM CST\n> Subject: {TAKE}\n>\n",
    ],
)
def test_a_managers_forward_is_its_authors_from_its_date(read, body):
    arrival = read(forward(body))
    assert (arrival.sender, arrival.sent_at) == ("ana@example.com", MORNING)
    assert (arrival.text, doubt(arrival), arrival.context["thread"]) == (TAKE, None, None)


def test_a_mail_that_is_forwarded_twice_is_one_message(read):
    twice = [forward(note) for note in ("See attached", "FYI")]
    for message in twice:
        message.add_attachment(mail("ana", TAKE, at=MORNING))
    assert read(twice[0]).id == read(twice[1]).id


def test_a_forward_may_be_an_attachment(read):
    message = forward("See attached")
    message.add_attachment(mail("ana", TAKE, at=MORNING, vouched=False))
    arrival = read(message)
    assert (arrival.sender, arrival.sent_at, arrival.text) == ("ana@example.com", MORNING, TAKE)
    assert doubt(arrival) is None
    message.add_attachment(mail("ben", TAKE, at=MORNING))
    assert doubt(read(message)) == "forwarded"


@pytest.mark.parametrize(
    ("message", "sender", "why"),
    [
        (forward(TAKE), "mia", "forwarded"),
        (forward(OUTLOOK.replace(" <ana@example.com>", "") + TAKE), "mia", "forwarded"),
        (forward(OUTLOOK.replace("ana@", "mia@") + TAKE), "mia", "forwarded"),
        (forward(OUTLOOK.replace("Ana Silva", "ben@example.com") + TAKE), "mia", "forwarded"),
        (forward(OUTLOOK.replace("example", "x" * 400) + TAKE), "mia", "forwarded"),
        (forward(BLOCK.format("3/2/2031 9:12") + TAKE), "mia", "forwarded"),
        (forward(BLOCK.format("3 March 2031 09:12 IST") + TAKE), "mia", "forwarded"),
        (forward(BLOCK.format("9 March 2031 09:12") + TAKE), "mia", "forwarded"),
        (forward(MARK + OUTLOOK + MARK + OUTLOOK + TAKE), "mia", "forwarded"),
        (forward(f"{MARK}{indent(OUTLOOK + TAKE, '> ')}\nNot yet"), "mia", "forwarded"),
        (forward(f"Don't book this yet\n\n{OUTLOOK}{TAKE}"), "ana", "not_understood"),
        (forward(OUTLOOK + TAKE, by="ben"), "ben", "reported"),
        (forward(OUTLOOK + TAKE, vouched=False), "mia", "unverified"),
    ],
)
def test_any_other_forward_goes_to_a_person(read, message, sender, why):
    arrival = read(message)
    assert (arrival.sender, doubt(arrival)) == (f"{sender}@example.com", why)
    assert TAKE in arrival.text


@pytest.mark.parametrize(
    "headers",
    [
        "Auto-Submitted: auto-replied (vacation)",
        "Return-Path: <>\nX-MS-Exchange-Inbox-Rules-Loop: ana@example.com",
        "X-Apple-Action: VACATION",
        "Subject: Automatic reply: Your request is confirmed",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_a_robots_mail_is_passed_over(read, headers):
    assert read(raw(headers, DROP)) is None


@pytest.mark.parametrize("sender", ["mailer-daemon", "postmaster", "no-reply", "shifts"])
def test_so_is_a_servers_and_our_own(read, sender):
    assert read(mail(sender, TAKE)) is None


@pytest.mark.parametrize(
    "headers", [{"List-Id": "<staff>"}, {"List-Unsubscribe": "<x>"}, {"Precedence": "bulk"}]
)
def test_list_mail_is_kept_only_from_staff_and_is_not_answered(read, headers):
    assert read(mail("news@example.org", TAKE, headers=headers)) is None
    arrival = read(mail("ana", TAKE, headers=headers))
    assert (doubt(arrival), arrival.context["answer"]) == ("unverified", False)


@pytest.mark.parametrize("headers", [{"X-Auto-Response-Suppress": "All"}, {"Auto-Submitted": "no"}])
def test_false_signs_of_a_robot_are_ignored(read, headers):
    assert doubt(read(mail("ana", TAKE, headers=headers))) is None


AR = "Authentication-Results: "
PASS = "dmarc=pass header.from=example.com"
INTERNAL = "X-MS-Exchange-Organization-AuthAs: Internal"


@pytest.mark.parametrize(
    ("settings", "headers", "believed"),
    [
        (GMAIL, f"{AR}mx.google.com;\n dkim=pass header.i=@example.com header.s=a", True),
        (GMAIL, f"{AR}mx.google.com; dmarc=pass (p=NONE; (x)) header.from=example.com", True),
        (OTHER, f'{AR}{PROVIDER} 1; dkim=pass header.d="example.com"', True),
        (MICROSOFT, f"{AR}spf=pass (ip) smtp.mailfrom=x;{PASS};compauth=pass", True),
        (MICROSOFT, f"{AR}spf=pass; dmarc=bestguesspass action=none header.from=example.com", True),
        (MICROSOFT, f"{AR}dkim=none (not signed) header.d=none\n{INTERNAL}", True),
        (GMAIL, INTERNAL, False),
        (GMAIL, "Subject: Hello", False),
        (GMAIL, f"{AR}{PASS}", False),
        (GMAIL, f"{AR}mx.google.com.example.org; {PASS}", False),
        (GMAIL, f"{AR}mx.google.com; dmarc=fail\n{AR}mx.google.com; {PASS}", False),
        (GMAIL, f"{AR}mx.google.com; spf=pass smtp.mailfrom=ana@example.com", False),
        (GMAIL, f"{AR}mx.google.com; dkim=pass header.i=@notexample.com", False),
        (GMAIL, f"{AR}mx.google.com; dmarc=pass header.from=example.org", False),
        (GMAIL, f"{AR}mx.google.com; spf=pass (from (x); {PASS} ) smtp.mailfrom=x", False),
        (GMAIL, f'{AR}mx.google.com; spf=pass smtp.mailfrom="; {PASS} "@example.org', False),
        (GMAIL, f"{AR}mx.google.com; spf=pass (from x); {PASS} ;) smtp.mailfrom=x", False),
        (GMAIL, f"{AR}mx.google.com; spf=pass (x); {PASS} ; {'x' * 9000})", False),
        (GMAIL, f"{AR}mx.google.com; {PASS}\nFrom: ben@example.com", False),
        (OTHER.model_copy(update={"authserv_id": None}), f"{AR}; {PASS}", False),
    ],
)
def test_a_from_line_is_not_proof(read, settings, headers, believed):
    assert doubt(read(raw(headers), settings)) == (None if believed else "unverified")


def test_a_display_name_is_not_an_address(read):
    message = mail("ben", TAKE, headers={"From": '"ana@example.com" <ben@example.com>'})
    assert read(message).sender == "ben@example.com"


def nested(depth):
    opening = "Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"
    return "".join(map(opening.format, range(depth))).encode() + b"\ntake SAT1"


@pytest.mark.parametrize(
    "rest",
    [
        pytest.param(nested(5_000), id="deep"),
        pytest.param(b"Content-Type: message/rfc822\n\n" * 5_000, id="mail in mail"),
        pytest.param(nested(1) + b"\n--b0\n" * 500, id="many parts"),
        pytest.param(b"\n" * 1_000_000, id="many lines"),
        pytest.param(b'Content-Type: text/plain; a="' + b";" * 10**6 + b"\n\nx", id="long header"),
        pytest.param(b"Content-Type: text/html\n\n" + b"<div>" * 5_000, id="deep html"),
        pytest.param(b"Content-Type: text/html\n\n" + b"<a " * 300_000, id="many tags"),
        pytest.param(b"Content-Transfer-Encoding: base64\n\ntake SAT1!!!x", id="bad base64"),
        pytest.param(b"Content-Type: multipart/mixed\n\ntake SAT1", id="no boundary"),
    ],
)
def test_what_cannot_be_read_is_set_aside_with_its_sender(read, rest):
    arrival = read(vouched(b"Subject: take SAT1\n" + rest))
    assert (arrival.sender, doubt(arrival)) == ("ana@example.com", "unreadable")


@pytest.mark.parametrize(("charset", "text"), [("iso-8859-1", "can’t"), ("utf-8", "can\ufffdt")])
def test_characters_are_decoded_or_marked(read, charset, text):
    head = f"Content-Type: text/plain; charset={charset}\n\n".encode()
    assert read(vouched(head + b"can\x92t")).text == text


def test_an_unknown_character_set_goes_to_a_person(read):
    assert doubt(read(vouched(b"Content-Type: text/plain; charset=punycode\n\nhi"))) == "unreadable"


def test_a_subject_may_mix_plain_and_encoded_words(read):
    subject = "Subject: Café =?utf-8?q?tomorrow?=\n\n".encode()
    assert read(vouched(subject)).text == "Café tomorrow"


PIECES = [b"From: ", b"Subject: ", b"Date: ", b"Content-Type: ", b"Message-ID: ", b"\n", b"\r"]
PIECES += [b"=?utf-8?b?", b"?=", b"<", b">", b"(", b'"', b"@", b"\xff", b"\0", b"ana@example.com"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=30).map(b"".join))
def test_no_bytes_stop_the_mailbox(read, junk):
    assert doubt(read(junk)) == "unverified"


def test_one_mail_has_one_key_and_another_has_its_own(read):
    def key(sender, text, **headers):
        message = mail(sender, text, at=NOW, headers={"Message-ID": "<1@example.com>"} | headers)
        return read(message).id

    assert key("ana", TAKE) == key("ana", TAKE, Received="by another relay")
    assert len({key("ana", TAKE), key("ana", DROP), key("ben", TAKE)}) == 3
