"""Tells the new words of a mail from quotations, banners and signatures, line by line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from domain.text import fold, one_line

# No attribution, header or signature line is longer, so no pattern need look further.
_SHORT = 300
# New words come early. What follows so many lines can only be read by a person.
MAX_LINES = 2_000

FIELD = re.compile(r"\*?(from|sent|date|to|cc|subject|reply-to|importance) ?:\*? ?(.*)", re.I)
FORWARD_MARK = re.compile(r"-+ ?forwarded (message|by).*|begin forwarded message:", re.I)
_ORIGINAL_MARK = re.compile(r"-+ ?(original|reply) message ?-+|-+ on .* wrote ?-+", re.I)
_FOREIGN_FROM = re.compile(r"\*?(von|de|van|da|od|fra|från|от) ?:", re.I)
_ANY_FIELD = re.compile(r"\*?[^\W\d][\w ]{0,14}:.*")
_WROTE = re.compile(r"\b(wrote|writes|schrieb|schreef|a écrit|escribió|escreveu|ha scritto)\b")
_DATED = re.compile(r"\b(19|20)\d\d\b|\d[/.-]\d\d?[/.-]\d|\d:\d\d|\S@\w")
_OPENS_ATTRIBUTION = re.compile(r"(On|Am|Op|Le|El|Em|Il) |\d+[./-]\d+[./-]\d")
_NOISE = re.compile(
    r"[_=*-]{3,}|\[(cid|image):.*\]|(sent (from|via|with) (my |the )?[\w ,-]{0,20}"
    r"(phone|ipad|android|galaxy|samsung|outlook|mail|mobile|device|tablet)|get outlook for)"
    r"( ?(for|on|ios|android|iphone|ipad|windows|mobile|app|smartphone|device|secure email|\d+))*"
    r"\.? ?(<\S+>)?|\[?you don't often get email from .*",
    re.I,
)
_BANNER = re.compile(
    r"\W*(caution|warning|external)\b.*\b(originated|came|sent|is) from outside\b", re.I
)
_FOOTER = re.compile(
    r"--$|\W*(confidentiality notice|disclaimer|please consider the environment)\b"
    r"|(this|the information (contained )?in this) (e-?mail|message)\b"
    r".*\b(confidential|intended (only|solely))\b",
    re.I,
)
_CLOSING = re.compile(
    r"((many )?thanks|thank you|((kind|best|warm) )?regards|best( wishes)?|cheers|sincerely)[,.!]?",
    re.I,
)
_POSTSCRIPT = re.compile(r"(p\.? ?)+s\b|(edit|update|correction):", re.I)
_AFTERTHOUGHT = re.compile(
    r"\b((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?s?|today|tomorrow|tonight|week"
    r"|actually|sorry|oops|wait|never ?mind|instead|ignore|scratch|forget|cancel|unless|if|only"
    r"|maybe|but|no|not|\w+n['’]t|take|drop|swap|make|also|too|i)\b",
    re.I,
)
_BULLET = re.compile(r"[-*•]|\d+[.)] ")


class Words(NamedTuple):
    text: str
    # Some of the text may be a signature, or somebody else's.
    in_doubt: bool = False


def lines_of(text: str) -> list[str]:
    return [one_line(line) for line in text.split("\n", MAX_LINES)]


def history_at(lines: Sequence[str]) -> int:
    """Where an earlier mail begins that has no ">" before its lines."""
    for at, line in enumerate(lines):
        if not line or len(line) > _SHORT or line.startswith(">"):
            continue
        if FORWARD_MARK.fullmatch(line) or _ORIGINAL_MARK.fullmatch(line):
            return at
        if _opens_headers(lines, at):
            return at
        if (length := _attribution(lines, at)) and not _quote_follows(lines, at + length):
            return at
    return len(lines)


def new_words(lines: Sequence[str], names: Sequence[str] = ()) -> Words:
    """`names` are those that the writer may sign with."""
    lines, own, at = lines[: history_at(lines)], [], 0
    while at < len(lines):
        line, length = lines[at], _attribution(lines, at)
        noise = len(line) <= _SHORT and _NOISE.fullmatch(line)
        own.append("" if length or noise or line.startswith(">") else line)
        at += length or 1
    own = [line for line in _unwrapped(own) if not _BANNER.match(line[:_SHORT])]

    signed = {fold(name) for name in names}
    first = next((at for at, line in enumerate(own) if line), 0)
    marked = next((at for at, line in enumerate(own) if _FOOTER.match(line[:_SHORT])), len(own))
    named = (at for at in range(first, marked) if fold(own[at][:_SHORT]).strip("-~ .") in signed)
    end = next(named, marked)
    postscript = next((at for at in range(end, len(own)) if _POSTSCRIPT.match(own[at])), len(own))
    runs_on = any(_AFTERTHOUGHT.search(line) for line in own[end + 1 : min(marked, postscript)])
    if runs_on or any(line.endswith(":") and _WROTE.search(line) for line in own[:end]):
        return Words(_joined(own), in_doubt=True)
    body = list(filter(None, own[:end]))
    if len(body) > 1 and _CLOSING.fullmatch(body[-1]):
        body.pop()
    return Words(_joined(body + own[postscript:]))


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))


def _unwrapped(lines: Sequence[str]) -> list[str]:
    """A line's end stops a sentence, so "please don't / drop me" must be put together again."""
    whole: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        was_full = len(before) <= 80 and len(before) + len(line.partition(" ")[0]) >= 64
        runs_on = line[:1].islower() or not before.endswith((".", "?", "!"))
        if before and line and was_full and runs_on and not _BULLET.match(line):
            whole[-1].append(line)
        else:
            whole.append([line])
    return [" ".join(pieces) for pieces in whole]


def _opens_headers(lines: Sequence[str], at: int) -> bool:
    """A typed "From: Monday", "To: Friday" names no address and no time of sending."""
    if not _ANY_FIELD.fullmatch(lines[at]):
        return False
    near = [line[:_SHORT] for line in lines[at : at + 12] if line][:6]
    fields = {found[1].lower(): found[2] for line in near if (found := FIELD.fullmatch(line))}
    if FIELD.fullmatch(lines[at]):
        stamped = "sent" in fields or "subject" in fields or "@" in fields.get("from", "")
        return "from" in fields and len(fields) > 1 and stamped
    in_a_run = len(near) >= 3 and all(map(_ANY_FIELD.fullmatch, near[:3]))
    return in_a_run and bool(_FOREIGN_FROM.match(near[0]))


def _attribution(lines: Sequence[str], at: int) -> int:
    """How many lines "On <date>, <someone> wrote:" takes up here, if any."""
    if not lines[at] or lines[at].startswith(">"):
        return 0
    for length in (1, 2, 3) if _OPENS_ATTRIBUTION.match(lines[at]) else (1,):
        last = lines[at + length - 1] if at + length <= len(lines) else ""
        text = " ".join(lines[at : at + length])
        if not last or len(text) > _SHORT or (length > 1 and _OPENS_ATTRIBUTION.match(last)):
            break
        if text.endswith(":"):
            wrote, dated = _WROTE.search(text), _DATED.search(text)
            foreign = "@" in text and re.search(r"\d:\d\d", text)
            terse = len(text.split()) <= 4
            quoted = (foreign or (wrote and terse)) and _quote_follows(lines, at + length)
            return length if (wrote and dated) or quoted else 0
        if last.endswith((".", "?", "!")):
            break
    return 0


def _quote_follows(lines: Sequence[str], at: int) -> bool:
    return next(filter(None, lines[at : at + 6]), "").startswith(">")
