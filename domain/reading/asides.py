"""Whether the words around the requests could change what they mean."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from domain.reading import calendar
from domain.reading.clauses import REQUESTS, Clause
from domain.reading.meaning import Ask, Mention
from domain.reading.notation import NO_WORD, TAGS, rules_named, search
from domain.reading.phrases import days_in, is_anchored
from domain.reading.tokens import Token

_BREAKS = "".join(TAGS[tag] for tag in ("STOP", "QUERY", "COMMA", "BULLET", "READ"))
_BLANKS = re.compile(f"({NO_WORD}[{TAGS['READ']}{TAGS['STOP']}])\\1+")
_BREAK = re.compile(f".[{_BREAKS}]")
_VETOES = [
    (name, *re.sub("_(take|drop)$", r" \1", name.removeprefix("veto_")).partition(" ")[::2])
    for name in rules_named("veto_")
]
_RETURNS = ("back", "see")
_DATES = ("iso", "slashed", "dated", "ordinal")


def doubt(tokens: list[Token], code: str, clauses: list[Clause], asks: list[Ask]) -> str:
    rest = blanked(code, clauses)
    # A run of blanks says no more than one does, and is quicker to search.
    if veto := vetoed(_BLANKS.sub(r"\1", rest), {ask.verb for ask in asks}):
        return veto
    for clause in (clause for clause in clauses if clause.kind in REQUESTS):
        if search("reporting", rest[: 2 * clause.tokens.start]) and not clause.person:
            return "reported"
        if _only_asks_whether(clause, tokens):
            return "hedge"

    says_only_ill = all(c.kind not in REQUESTS or "only_ill" in c.labels for c in clauses)
    # "I'm sick" is a sick call, but not in "I'm sick but I'll be there".
    if (
        says_only_ill
        and any(ask.absent for ask in asks)
        and (search("still_coming", rest) or any(clause.kind == "unchanged" for clause in clauses))
    ):
        return "negation"

    # A shift word that the requests have too says nothing new.
    said = {each.text for ask in asks for each in ask.shift + ask.for_shift}
    news = [at for at, token in enumerate(tokens) if token.tag == "WORD" or token.text not in said]
    fresh = "".join(rest[2 * at : 2 * at + 2] for at in news)
    if any(search("loaded", each) and not search("content", each) for each in _BREAK.split(fresh)):
        return "not_understood"
    heading = {at for clause in clauses if clause.kind == "heading" for at in clause.tokens}
    days = [
        tokens[at]
        for at in news
        if tokens[at].tag == "DAY" and (rest[2 * at + 1] == TAGS["DAY"] or at in heading)
    ]
    return "which_day" if any(could_move(days, ask) for ask in asks) else ""


def noted(asks: list[Ask], tokens: list[Token], clauses: list[Clause]) -> tuple[Ask, ...]:
    """Hands the asides' names and days on to validation, which knows who and when they are."""
    implied = any(clause.implied for clause in clauses if clause.kind in REQUESTS)
    settled = {
        at
        for clause in clauses
        # "Hi Ben can't make Thursday" may greet Ben, or be about him.
        if clause.kind != "introduction" and not (clause.kind == "hello" and implied)
        if not any(tokens[at].word in _RETURNS for at in clause.tokens) or clause.kind in REQUESTS
        for at in clause.tokens
    }
    parties = [who.text for ask in asks for who in (ask.person, ask.colleague) if who]
    parties += [each.text for ask in asks for each in ask.shift if each.kind == "owner"]
    around = []
    for at, token in enumerate(tokens):
        if at in settled:
            continue
        if token.tag == "DAY":
            returns = any(each.word in _RETURNS for each in tokens[max(0, at - 3) : at])
            around.append(
                Mention("return" if returns else "day", token.text, token.start, token.end)
            )
        elif token.tag in ("PERSON", "OWNER") and not any(
            token.text in p or p in token.text for p in parties
        ):
            around.append(Mention("person", token.text, token.start, token.end))
    return tuple(replace(ask, around=tuple(around)) for ask in asks)


def blanked(code: str, clauses: Iterable[Clause]) -> str:
    """The message without its understood clauses."""
    letters = list(code)
    for clause in clauses:
        blank = NO_WORD + TAGS["READ" if clause.kind in REQUESTS else "STOP"]
        letters[2 * clause.tokens.start : 2 * clause.tokens.stop] = blank * len(clause.tokens)
    return "".join(letters)


def vetoed(rest: str, verbs: Collection[str], but_for: str = "") -> str:
    for name, doubt, verb in _VETOES:
        if doubt != but_for and (not verb or verb in verbs) and search(name, rest):
            return doubt
    return ""


def _only_asks_whether(clause: Clause, tokens: list[Token]) -> bool:
    """A statement with a question mark: "So Ben is taking my Friday?" """
    first, second = (tokens[at] for at in (clause.tokens.start, clause.tokens[:2][-1]))
    states = first.tag == "PERSON" or first.word in ("he", "she") or second.word == "am"
    states &= second.word != "i" and "addressed" not in clause.labels
    return states and any(token.tag == "QUERY" for token in tokens[clause.tokens.stop :][:1])


def could_move(spare_days: Sequence[Token], ask: Ask) -> bool:
    """In "I'm away next week, so drop Tuesday", the aside says which Tuesday."""
    if not is_anchored(ask.shift):
        return any(day.text not in ("today", "tonight") for day in spare_days)
    days = days_in(ask.shift)
    if not days or any(calendar.kind_of(day.text) != "weekday" for day in days):
        return False
    return any(
        day.text.startswith("next")
        or (calendar.kind_of(day.text) in _DATES and day.start < days[0].start)
        for day in spare_days
    )
