"""Who wrote a forwarded mail, when, and what."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.message import Message
from typing import NamedTuple
from zoneinfo import ZoneInfo

from connectors.email import mime
from connectors.email.quoting import FIELD, FORWARD_MARK, history_at, lines_of, new_words
from domain.reading.calendar import MONTHS

_TAGS = r"(?:\[[^\]]{0,30}\] ?|external: ?)*"
TAGS = re.compile(_TAGS, re.I)
_FORWARD = re.compile(_TAGS + r"(fwd?|wg|tr|rv|enc) ?:", re.I)
_REPLY = re.compile(_TAGS + r"(re|aw|sv|antw|res|r)(\[\d+\])? ?:", re.I)
_ADDRESS = re.compile(r"[\w.%+'=-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_MOMENT = re.compile(
    r"(?:[a-z]+,? )?(?:(\d\d?) ([a-z]{3})[a-z]*|([a-z]{3})[a-z]* (\d\d?)),? (20\d\d),? (?:at )?"
    r"(\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)? ?(.*)"
)
_OFFSET = re.compile(r"\(?(?:gmt|utc)?([+-])(\d\d?):?(\d\d)?\b.*")


class Written(NamedTuple):
    """A mail, or one inside it. None marks what cannot be told."""

    author: str | None
    sent_at: datetime | None
    subject: str
    lines: Sequence[str]
    is_reply: bool


def written(mail: Message) -> Written:
    subject = mime.subject_of(mail)
    is_reply = bool(_REPLY.match(subject) or mail["In-Reply-To"] or mail["References"])
    lines = lines_of(mime.text_of(mail))
    return Written(mime.sender_of(mail), mime.date_of(mail), subject, lines, is_reply)


def is_forward(mail: Written) -> bool:
    return bool(_FORWARD.match(mail.subject)) or _marked_at(mail) is not None


def original_of(mail: Written, attached: Sequence[Message], zone: ZoneInfo) -> Written | None:
    if attached:
        alone = len(attached) == 1 and not any(True for _ in mime.attached_mails(attached[0]))
        return written(attached[0]) if alone else None
    start = _marked_at(mail)
    lines = list(mail.lines[history_at(mail.lines) if start is None else start :])
    if lines and not FIELD.fullmatch(lines[0]):
        del lines[0]
    if next(filter(None, lines), "").startswith(">"):
        if new_words(lines).text:
            return None  # The forwarder has written inside it, or below it.
        lines = [line[1:].strip() for line in lines if line.startswith(">")]
    fields: dict[str, str] = {}
    name, at = "", 0
    for at, line in enumerate([*lines, ""]):  # noqa: B007
        if (found := FIELD.fullmatch(line)) and found[1].lower() not in fields:
            name = found[1].lower()
            fields[name] = found[2]
        elif line and name in ("from", "to", "cc") and "@" in line:
            fields[name] += f" {line}"
        elif line or "subject" in fields:
            break
    authors = set(_ADDRESS.findall(fields.get("from", "")[: mime.MAX_HEADER].lower()))
    subject = fields.get("subject", "")[: mime.MAX_HEADER]
    sent_at = _moment(fields.get("sent") or fields.get("date", ""), zone)
    author = authors.pop() if len(authors) == 1 and len(min(authors)) <= 320 else None
    return Written(author, sent_at, subject, lines[at:], bool(_REPLY.match(subject)))


def _marked_at(mail: Written) -> int | None:
    """A mark further down, or quoted in a reply, belongs to the thread's history."""
    for at, line in enumerate(mail.lines[: history_at(mail.lines) + 1]):
        if FORWARD_MARK.fullmatch(line if mail.is_reply else line.removeprefix("> ")):
            return at
    return None


def _moment(text: str, home: ZoneInfo) -> datetime | None:
    """Only a date that names its month: 3/4 has two readings."""
    if found := _MOMENT.fullmatch(text[:200].lower().replace(".", "")):
        day, month = int(found[1] or found[4]), found[2] or found[3]
        hour = int(found[6]) % 12 + 12 * (found[9] == "pm") if found[9] else int(found[6])
        with suppress(ValueError):
            clock = hour, int(found[7]), int(found[8] or 0)
            local = datetime(int(found[5]), MONTHS.index(month) + 1, day, *clock, tzinfo=home)
            return local.replace(tzinfo=_zone(found[10], local))
    return None


def _zone(words: str, local: datetime) -> tzinfo | None:
    if words in ("", str(local.tzname()).lower()):
        return local.tzinfo
    if found := _OFFSET.fullmatch(words):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * int(f"{found[1]}1")
        # Outlook names a zone by its winter offset, all year round.
        winter = (local.utcoffset() or timedelta()) - (local.dst() or timedelta())
        return local.tzinfo if words.startswith("(") and offset == winter else timezone(offset)
    if re.match(r"\(?(gmt|utc)\b", words):
        return UTC
    raise ValueError("An abbreviation from elsewhere may stand for several zones.")
