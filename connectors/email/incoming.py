"""Turns a mail into a message for the inbox: whose it is, from when, and which words count."""

import logging
import re
from datetime import datetime, timedelta
from email.message import Message
from hashlib import sha256
from typing import NamedTuple

from config.email import EmailSettings
from connectors.email import forwards, mime
from connectors.email.authentication import is_authentic
from connectors.email.forwards import Written
from connectors.email.mailbox import Fetched
from connectors.email.markup import Unreadable
from connectors.email.quoting import new_words
from connectors.email.robots import robot_kind
from domain.house import House
from domain.messages import MAX_MESSAGE_BYTES, MAX_TEXT, Arrival
from domain.reading import grammar
from domain.reading.meaning import unclear
from domain.reading.vocabulary import vocabulary_of
from domain.schedule import YEARS

log = logging.getLogger(__name__)
NO_SENDER = "email:unknown"
CLOCK_SKEW = timedelta(minutes=5)

_MESSAGE_ID = re.compile(r"<(?![^>]*=\?)[!-;=?-~]{1,250}>")
# A subject of these words alone says what kind of mail it is, and nothing about the request.
_LABEL = re.compile(
    r"a|my|no|subject|quick|hi|hey|hello|help|work|shifts?|schedule|rota|roster|availability"
    r"|request|question|change|swap"
)
# A manager's note of these words alone only passes a mail on. Any other might hold it back.
_PASSING_ON = re.compile(
    r"fyi|fya|hi|hello|shiftlock|please|pls|can|could|you|see|below|attached|handle|sort|process"
    r"|book|action|this|that|it|one|out|on|for|from|by|with|me|is|the|request|passing|forwarding"
    r"|ok|okay|fine|approved|thanks?|thx|cheers|best|kind|regards"
)


class Said(NamedTuple):
    sender: str
    sent_at: datetime
    text: str
    doubt: str = ""


def arrival_of(mail: Fetched, house: House, settings: EmailSettings) -> Arrival | None:
    """None for a robot's mail, or our own."""
    head = mime.head_of(mail.raw)
    sender, robot = mime.sender_of(head) or NO_SENDER, robot_kind(head)
    # Staff may write through a mailing list. A person looks at that, and nothing is sent back.
    if sender == settings.address or (robot and (robot != "bulk" or sender not in house.by_email)):
        return None
    authentic = not robot and is_authentic(head, sender, settings)
    sent_at = min(mime.date_of(head) or mail.received_at, mail.received_at)
    own = Said(sender, sent_at if sent_at.year in YEARS else mail.received_at, "")
    try:
        whole = mime.parsed(mail.raw)
        written = forwards.written(whole)
        content = "\n".join(written.lines)
        attached = list(mime.attached_mails(whole))
        if not mail.is_whole:
            said = _too_big(own, head, new_words(written.lines).text)
        elif attached or forwards.is_forward(written):
            said = _forwarded(own, written, attached, authentic, house)
        else:
            said = _said(own, written, house)
    except Exception as error:
        # Whatever is wrong with one mail, those behind it must get through.
        if not isinstance(error, Unreadable):
            log.error("A mail could not be read: %s.", type(error).__name__)
        why = str(error) if isinstance(error, Unreadable) else "it cannot be decoded"
        said = _set_aside(own, head, why, "unreadable") if mail.is_whole else _too_big(own, head)
        content = ""

    doubt = said.doubt if authentic else "unverified"
    person = house.by_email.get(said.sender)
    thread = _MESSAGE_ID.findall(mime.header(head, "Message-ID"))[:1]
    # Some programs reuse a Message-ID or give none, so it cannot be the key alone.
    marks = sender, thread, mime.header(head, "Date"), mime.subject_of(head), content
    if said.sender != sender:
        # However often it is forwarded, and by whom, it is the one message of its author's.
        marks = said.sender, [], f"{said.sent_at.timestamp() // 60}", "", said.text
    return Arrival(
        id=sha256(ascii(marks).encode()).hexdigest(),
        sender=person.email if person else said.sender,
        text=said.text[: MAX_TEXT + 1].encode(errors="replace").decode(),
        sent_at=said.sent_at if said.sent_at.year in YEARS else None,
        reading=unclear(doubt) if doubt else None,
        context={
            "from": sender,
            # The author of a forwarded mail is not in the manager's thread.
            "thread": thread[0] if thread and said.sender == sender else None,
            "answer": not robot,
            "unverified": not authentic,
        },
    )


def _said(by: Said, mail: Written, house: House) -> Said:
    words, in_doubt = new_words(mail.lines, _names(by.sender, house))
    subject = "" if mail.is_reply else forwards.TAGS.sub("", mail.subject, count=1)
    if words and not _subject_counts(subject, words, house):
        subject = ""
    if text := f"{subject}\n{words}".strip():
        return by._replace(text=text, doubt="not_understood" if in_doubt else "")
    return by._replace(text=f"[No new words were found.]\n{_all_of(mail)}", doubt="not_understood")


def _forwarded(
    by: Said, mail: Written, attached: list[Message], authentic: bool, house: House
) -> Said:
    forwarder, unread = house.by_email.get(by.sender), by._replace(text=_all_of(mail))
    if not (authentic and forwarder and forwarder.can_manage):
        return unread._replace(doubt="reported")
    original = forwards.original_of(mail, attached, house.zone)
    if (
        not (original and original.author and original.sent_at)
        or house.by_email.get(original.author) == forwarder
        or original.sent_at > by.sent_at + CLOCK_SKEW
        or forwards.is_forward(original)
    ):
        return unread._replace(doubt="forwarded")
    said = _said(Said(original.author, min(original.sent_at, by.sent_at), ""), original, house)
    note = new_words(mail.lines, _names(by.sender, house)).text
    names = [name.lower() for name in _names(said.sender, house) + _names(by.sender, house)]
    if not all(_PASSING_ON.fullmatch(word) or word in names for word in _words_of(note)):
        text = f"{said.text}\n[{forwarder.name} forwarded this, and added:]\n{note}"
        return said._replace(text=text, doubt="not_understood")
    return said


def _too_big(by: Said, head: Message, start: str = "") -> Said:
    return _set_aside(by, head, f"it is over {MAX_MESSAGE_BYTES:,} bytes", "too_big", start)


def _set_aside(by: Said, head: Message, why: str, doubt: str, start: str = "") -> Said:
    text = f"[This mail was not read, as {why}. It is in the mailbox.]"
    return by._replace(text=f"{text}\nSubject: {mime.subject_of(head)}\n{start}", doubt=doubt)


def _all_of(mail: Written) -> str:
    return "\n".join([f"Subject: {mail.subject}", *filter(None, mail.lines)])


def _names(address: str, house: House) -> list[str]:
    person = house.by_email.get(address)
    return [person.name, *person.name.split()[:1], *person.aliases] if person else []


def _subject_counts(subject: str, body: str, house: House) -> bool:
    """Whether a new mail's subject is read as its first line."""
    if subject.lower() == body.lower() or all(map(_LABEL.fullmatch, _words_of(subject))):
        return False
    above, below = (grammar.read(text, vocabulary_of(house)).intent for text in (subject, body))
    return above == "request" or below not in ("open", "mine", "help")


def _words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
