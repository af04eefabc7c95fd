"""The first reader. It acts only when it can account for all that could change the meaning."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import cast

from domain.messages import MAX_TEXT
from domain.reading import asides
from domain.reading.clauses import MAX_CLAUSES, REQUESTS, find_clauses, with_loose_topic
from domain.reading.joining import Unclear, join
from domain.reading.meaning import Intent, Reading, unclear
from domain.reading.notation import captures, rule, rules_named, search
from domain.reading.phrases import mentions
from domain.reading.tokens import Token, code_of, tokenize
from domain.reading.vocabulary import Vocabulary

MAX_ACTIONS = 14
# Short answers and enquiries are matched whole, up to this many tokens.
_SHORT = 24
# In the wrong character set, an apostrophe comes out as one of these, and hides a "don't".
_UNREADABLE = re.compile("[\x00\x80-\x9f\ufffd]|â€|Â´")


def read(text: str, vocabulary: Vocabulary, ids: Collection[str] = ()) -> Reading:
    """`ids` are those of `possible_ids` that the schedule has."""
    if len(text) > MAX_TEXT:
        return unclear("too_long")
    if _UNREADABLE.search(text):
        return unclear("unreadable")
    if not text.strip():
        return Reading("help")
    tokens = tokenize(text, vocabulary, ids)
    if [token.tag for token in tokens if token.tag == "QUOTE"] == ["QUOTE"] * 2:
        tokens = tokens[1:-1] if tokens[0].tag == tokens[-1].tag == "QUOTE" else tokens
    code = code_of(tokens)
    if signed := search("sign_off", code):
        # A job title or a phone number under the name is not about a shift.
        tokens[signed.end() // 2 :] = [
            token._replace(tag="WORD") if token.tag in ("TERM", "TIME", "NUMBER") else token
            for token in tokens[signed.end() // 2 :]
        ]
        code = code_of(tokens)
    short = _short_message(tokens, code) if len(tokens) <= _SHORT else None
    if short and short.intent != "choice":
        return short
    reading = _requests(tokens, code)
    if short and reading.intent == "request":
        return replace(short, asks=reading.asks)
    return short or reading


def _short_message(tokens: list[Token], code: str) -> Reading | None:
    for name in rules_named("only_"):
        if match := rule(name, code).fullmatch(code):
            about = mentions([tokens[at] for at in captures(match).get("about", ())])
            intent = cast(Intent, name.removeprefix("only_"))
            # "Yes?" and "no?" ask; they do not answer.
            if intent in ("yes", "no") and any(token.tag == "QUERY" for token in tokens):
                return unclear("hedge")
            if about or intent != "choice":
                return Reading(intent, about=about)
    return None


def _requests(tokens: list[Token], code: str) -> Reading:
    clauses = with_loose_topic(tokens, code, find_clauses(tokens, code))
    if len(clauses) > MAX_CLAUSES:
        return unclear("too_long")
    if search("running_late", code) and not any(each.kind in REQUESTS for each in clauses):
        return Reading("late")
    try:
        asks = join(clauses, tokens)
    except Unclear:
        asks = []
    if not asks and search("small_talk", code) and not search("might_matter", code):
        return Reading("chat")
    doubt = asides.doubt(tokens, code, clauses, asks)
    if doubt or not 0 < len(asks) <= MAX_ACTIONS:
        return unclear(doubt or "not_understood")
    return Reading("request", asides.noted(asks, tokens, clauses))
