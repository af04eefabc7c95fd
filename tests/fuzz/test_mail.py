"""Whatever a mail holds, it is stored or passed over, and those behind it get through."""

import re
from datetime import UTC, datetime

import pytest

from config.email import EmailSettings
from connectors.database import inbox
from connectors.email import bounces
from connectors.email.incoming import arrival_of
from connectors.email.mailbox import Fetched
from domain.messages import MAX_MESSAGE_BYTES
from tests.email.servers import PROVIDER, mail
from tests.fuzz.conftest import TIMES
from tests.fuzz.mutations import mutated, pumped

NOW = datetime(2031, 3, 3, 18, tzinfo=UTC)
BOX = {"address": "shifts@example.com", "imap_host": "x", "smtp_host": "x", "password": "x"}
SETTINGS = EmailSettings(**BOX, authserv_id=PROVIDER)
ASK = "Can I take Saturday open?\n\nThanks,\nAna\n-- \nSent from my iPhone"
WROTE = "On Mon, Mar 3, 2031 at 9:12 AM Ben Okoro <ben@example.com> wrote:"
FORWARD = (
    "FYI\n\n---------- Forwarded message ---------\nFrom: Ana Silva <ana@example.com>\n"
    "Date: Mon, 3 Mar 2031 at 09:12 (UTC-06:00)\nSubject: Re: Saturday\nTo: Mia\n\n"
)
HTML = (
    '<html><body><div style="color: red">take <s>Friday</s>&nbsp;SAT1<br></div><ul><li>&#233;</ul>'
    f'<pre>a\nb</pre><div class="gmail_signature">Ana</div><p>{WROTE}<blockquote>Hi</blockquote>'
)
BOUNCE = "Action: failed\n\nMessage-ID: <shiftlock.1.1930000000000000@example.com>"
WORDS = ["utf-16", "utf-7", "hex", "rot13", "undefined", "base64", "x-uuencode", "quoted-printable"]
WORDS += ["=?utf-8?b?w6k?=", "=?x?q?=FF?=", "charset*=x''%FF", "name*0*=", "boundary*1=", "=\n"]
WORDS += [
    "multipart",
    "message",
    "rfc822",
    "delivery-status",
    "digest",
    "html",
    "\n\n",
    "\n ",
    "\n>",
]
WORDS += [
    "Fwd:",
    "From:",
    "Sent:",
    "wrote:",
    "PM",
    "GMT+25",
    "<!--",
    "<![CDATA[",
    "</p>",
    "&#xD800;",
]


def samples():
    def by(name, text, subject="", **options):
        headers = {"Message-ID": "<one@example.com>"} | options.pop("headers", {})
        return mail(name, text, subject, NOW, headers, **options)

    both, attached, flowed = by("ana", ASK, "Café"), by("mia", "See below"), by("ana", f"I \n{ASK}")
    both.add_alternative(HTML, subtype="html", cte="base64")
    both.set_boundary("between")
    attached.add_attachment(by("ana", ASK))
    attached.set_boundary("around")
    flowed.set_param("format", "flowed")
    mails = [
        *(both, attached, flowed, by("ana", HTML, subtype="html")),
        by(
            "ana",
            f"{ASK}\n\n{WROTE}\n> Hello",
            "Re: [rota] Hi",
            headers={"From": '"Silva, A" <ana@example.com>'},
        ),
        by("mia", FORWARD + ASK, "Fwd: Saturday"),
        by("mailer-daemon", BOUNCE, "Undelivered"),
    ]
    return [each.as_string() for each in mails]


@pytest.fixture
def read(shop, trying):
    house, arrivals = shop.store.house(), []

    def read_(text, encoding="utf-8", shown=None):
        raw = text.encode(encoding, "replace")
        with trying(shown or raw):
            bounces.bounced_in(raw)
            arrivals.append(arrival_of(Fetched(NOW, raw, True), house, SETTINGS))
            if len(arrivals) % 100 == 0:
                inbox.receive(shop.store, [*filter(None, arrivals[-100:])], "email")

    yield read_
    assert any(each and not each.reading for each in arrivals)


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def test_any_mail_is_read(read, random):
    mails = samples()
    for _ in range(1_000 * TIMES):
        read(mutated(random, random.choice(mails), WORDS), random.choice(("utf-8", "latin-1")))


def test_a_mail_of_full_size_is_read(read, random):
    mails = samples()
    for _ in range(30 * TIMES):
        size = random.choice((2_400, 60_000, MAX_MESSAGE_BYTES))
        text = pumped(random, mutated(random, random.choice(mails), WORDS), size)
        run = re.search(r"(?s)(.{1,99}?)\1{9}", text[:3_000])
        read(text, shown=text[max(run.start() - 60, 0) :][:150] if run else None)
