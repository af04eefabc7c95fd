"""A mail's headers and text. Limits are checked on the bytes, before a parser can choke on them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import Message
from email.parser import HeaderParser
from email.utils import getaddresses, parsedate_to_datetime

import webencodings

from connectors.email.markup import Unreadable, text_of_html
from domain.schedule import YEARS
from domain.text import one_line

HEAD_BYTES = 65_536
MAX_PARTS = 100
MAX_CONTAINERS = 20
MAX_LINES = 50_000
MAX_HEADER = 2_000

_CONTAINER = re.compile(rb"^content-type:\s*(?:multipart|message)/", re.I | re.M)
_CONTENT_HEADER = re.compile(rb"^content-.*(?:\n[ \t].*)*", re.I | re.M)


def head_of(raw: bytes) -> Message:
    head = re.split(rb"\n\r?\n", raw[:HEAD_BYTES], maxsplit=1)[0]
    return HeaderParser().parsestr(head.decode(errors="replace"))


def parsed(raw: bytes) -> Message:
    raw = raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (
        raw.count(b"\n") > MAX_LINES
        or raw.count(b"\n--") > 10 * MAX_PARTS
        or len(headers := _CONTENT_HEADER.findall(raw)) > 10 * MAX_PARTS
        or any(len(each) > MAX_HEADER for each in headers)
        or len(_CONTAINER.findall(raw)) > MAX_CONTAINERS
    ):
        raise Unreadable("it is too long or too deeply nested")
    mail = message_from_bytes(raw)
    if sum(1 for _ in mail.walk()) > MAX_PARTS:
        raise Unreadable("it has too many parts")
    return mail


def header(mail: Message, name: str) -> str:
    return one_line(str(mail.get(name, ""))[:MAX_HEADER])


def subject_of(mail: Message) -> str:
    raw = next((value for name, value in mail.raw_items() if name.lower() == "subject"), "")
    subject = header(mail, "Subject")
    with suppress(Exception):
        subject = str(policy.default.header_fetch_parse("Subject", raw[:MAX_HEADER]))
    return one_line(subject)


def sender_of(mail: Message) -> str | None:
    """None unless the mail has exactly one From address."""
    values = [str(value) for value in mail.get_all("From", [])]
    if len(values) != 1 or len(values[0]) > MAX_HEADER or values[0].count("(") > 10:
        return None
    with suppress(RecursionError):
        # An unquoted "Silva, Ana <ana@...>" reads as two, one of them without an @.
        found = {address.lower() for _, address in getaddresses(values) if "@" in address}
        if len(found) == 1 and re.fullmatch(r'[^\s@"]{1,64}@[\w.-]{1,255}', min(found)):
            return one_line(min(found))
    return None


def date_of(mail: Message) -> datetime | None:
    with suppress(Exception):
        moment = parsedate_to_datetime(header(mail, "Date"))
        if moment.year in YEARS:
            return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None


def text_of(part: Message) -> str:
    """What a mail program would show, with quoted lines behind ">"."""
    kind = part.get_content_type()
    if kind.startswith("multipart/"):
        if not part.is_multipart():
            raise Unreadable("its parts cannot be told apart")
        if kind != "multipart/alternative":
            return "\n".join(filter(None, map(text_of, _children(part))))
        plain_first = sorted(_children(part), key=lambda p: p.get_content_type() != "text/plain")
        return next((text for text in map(text_of, plain_first) if text.strip()), "")
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        return ""
    content = part.get_payload(decode=True)
    broken = any("Base64" in type(defect).__name__ for defect in part.defects)
    if broken or not isinstance(content, bytes):
        raise Unreadable("its text cannot be decoded")
    text = _decoded(content, part.get_content_charset()).replace("\r\n", "\n")
    if kind == "text/html":
        return text_of_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"^(?!>|-- $)(.*\S) \n(?=[^>\n])(?!-- \n)", rf"\1{space}", text, flags=re.M)
    return text


def attached_mails(part: Message) -> Iterator[Message]:
    if part.get_content_type() == "message/rfc822":
        yield from _children(part)
    elif part.get_content_maintype() == "multipart":
        for child in _children(part):
            yield from attached_mails(child)


def _children(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [p for p in payload if isinstance(p, Message)] if isinstance(payload, list) else []


def _decoded(content: bytes, charset: str | None) -> str:
    """By the labels that mail programs use. A bad byte becomes U+FFFD, on which no reader acts."""
    try:
        return str(webencodings.decode(content, charset or "utf-8")[0])
    except LookupError:
        raise Unreadable("its character set is unknown") from None
