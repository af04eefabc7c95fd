"""From the tokens that describe shifts to one group of mentions for each shift."""

from collections.abc import Sequence

from domain.reading.calendar import WEEKDAYS
from domain.reading.meaning import Mention, MentionKind, Words
from domain.reading.tokens import Token

KINDS: dict[str, MentionKind] = {
    "DAY": "day", "WEEKDAYS": "day", "TIME": "time", "TERM": "term", "PART": "part", "ID": "id",
    "PERSON": "owner", "OWNER": "owner", "NUMBER": "rank",
}  # fmt: skip
RANKS = {"first": "1", "second": "2", "third": "3", "last": "-1"}
COMPARED = {"earlier": "early", "later": "late"}


def mentions(tokens: Sequence[Token], owner: Mention | None = None) -> Words:
    """`owner` is whom "his" or "her" stands for."""
    found: list[Mention] = []
    for at, token in enumerate(tokens):
        where = token.start, token.end
        if token.word == "open" and _means_vacant(tokens[max(0, at - 1) : at + 2]):
            continue
        if token.word in ("sorry", "mean", "wait"):
            # A correction: "Friday, sorry, Saturday" means its last word.
            found = [each for each in found if each.kind != "day"]
        elif token.tag in KINDS:
            found.append(Mention(KINDS[token.tag], token.text, *where))
            if token.text == "tonight":
                found.append(Mention("part", "tonight", *where))
        elif token.word in ("his", "her", "hers", "their"):
            found.append(Mention("owner", owner.text if owner else "", *where))
        elif token.word in RANKS and not any(t.word in ("spot", "seat", "place") for t in tokens):
            found.append(Mention("rank", RANKS[token.word], *where))
        elif token.word in COMPARED:
            found.append(Mention("part", COMPARED[token.word], *where))
        elif token.word == "both":
            found.append(Mention("both", "both", *where))
    pronoun = next(
        (token for token in tokens if token.word in ("it", "that", "this", "them", "mind")), None
    )
    if pronoun and not found:
        return (Mention("it", "it", pronoun.start, pronoun.end),)
    return tuple(found)


def _means_vacant(around: Sequence[Token]) -> bool:
    """ "The open close" is a close that nobody has."""
    if len(around) < 3 or around[0].word not in ("the", "an"):
        return False
    return around[2].tag in ("TERM", "PART") or around[2].word in ("spot", "slot", "seat")


def each_shift(tokens: Sequence[Token], owner: Mention | None = None) -> list[Words]:
    """Splits a list, and shares out what it says once: "the mids on Tuesday and Friday"."""
    is_list = any(token.word in ("and", "or") or token.tag == "BULLET" for token in tokens)
    pieces: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if (
            token.word in ("and", "or")
            or token.tag == "BULLET"
            or (is_list and token.tag == "COMMA" and _starts_another(pieces[-1], tokens[at + 1 :]))
        ):
            pieces.append([])
        elif is_list and _starts_another(pieces[-1], [token]):
            pieces.append([token])
        else:
            pieces[-1].append(token)
    groups = [words for piece in pieces if (words := mentions(piece, owner))]
    if len(groups) < 2:
        return groups
    groups = [tuple(each for each in words if each.kind != "both") for words in groups]
    return [_completed(words, groups) for words in groups if words]


def _starts_another(piece: list[Token], rest: Sequence[Token]) -> bool:
    def has_weekday(tokens: Sequence[Token]) -> bool:
        return any(token.tag == "DAY" and token.text in WEEKDAYS for token in tokens)

    return has_weekday(piece) and has_weekday(rest[:2])


def days_in(words: Words) -> Words:
    return tuple(each for each in words if each.kind == "day")


def is_anchored(words: Words) -> bool:
    """Whether the words say enough to need nothing from another clause."""
    return any(each.kind in ("day", "id") and not each.text.endswith("week") for each in words)


def _completed(words: Words, groups: list[Words]) -> Words:
    first, last = groups[0], groups[-1]
    if not is_anchored(words):
        anchored = [group for group in groups if is_anchored(group)]
        return words + days_in(anchored[0]) if len(anchored) == 1 else words
    if words == days_in(words) and first and last:
        if first[0].kind != "day":
            words += tuple(each for each in first if each.kind != "day")
        elif last[0].kind == "day" and all(each.text != "tonight" for each in last):
            words += tuple(each for each in last if each.kind != "day")
    # "Next" or "next week" on one day of a list may hold for all of them.
    weeks = {each.text for group in groups for each in days_in(group) if "next" in each.text}
    if weeks and not any("next" in each.text or "this" in each.text for each in days_in(words)):
        bare_weekdays = [each for each in days_in(words) if each.text.endswith("day")]
        if len(bare_weekdays) == len(days_in(words)) and bare_weekdays[0].text != "today":
            week = "next week" if "next week" in weeks else f"next {bare_weekdays[0].text}"
            words += (bare_weekdays[0]._replace(text=week),)
    return words
