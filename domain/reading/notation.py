"""Compiles `english.grammar`, whose first lines explain its notation, to regular expressions.

A message is matched as a string with two characters for each token: one for its word and one
for its tag. So "will" can be a verb or a person, and the rules decide which.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

TAGS = {
    "DAY": "D", "WEEKDAYS": "W", "PAST": "X", "TIME": "C", "NUMBER": "N", "TERM": "T",
    "PART": "A", "ID": "I", "PERSON": "P", "MAYBE_PERSON": "p", "OWNER": "O", "FOREIGN": "F",
    "STOP": "S", "QUERY": "Q", "COMMA": "c", "BULLET": "B", "QUOTE": "q", "READ": "R", "WORD": "w",
}  # fmt: skip
NO_WORD = "_"
# Every repeat is bounded, so that matching is linear in the length of the text.
_SYMBOLS = {
    "(": "(?:", "[": "(?>", "(!": "(?!", "(=": "(?=", ")": ")", "]": ")", "|": "|",
    "?": "?", "*": "{0,4}", "+": "{1,24}", "END": r"\Z", "START": r"\A", "ANY": "(?:..)",
    "UNKNOWN": f"(?:{NO_WORD}w)",
}  # fmt: skip
_ITEM = re.compile(r"\w+:\(|\([!=]|<\w+>|\w+|\S")
_SOURCE = Path(__file__).with_name("english.grammar").read_text("utf-8")
_RULES = {
    name: _ITEM.findall(body)
    for name, body in re.findall(r"^(\w+) =(.*(?:\n .*)*)", re.sub(" *#.*", "", _SOURCE), re.M)
}
_LITERALS = {item for body in _RULES.values() for item in body if re.fullmatch("[a-z_]+", item)}
# Letters from U+4E00 up, so that no word's character is ever a tag's.
WORDS = {word: chr(0x4E00 + n) for n, word in enumerate(sorted(_LITERALS))}
_NEVER = re.compile("(?!)")
_asked: Counter[str] = Counter()
_compiled: dict[str, re.Pattern[str]] = {}


@cache
def rules_named(prefix: str) -> list[str]:
    return [name for name in _RULES if name.startswith(prefix)]


@cache
def words_of(name: str) -> set[str]:
    """The words in a rule and in those that it names."""
    inner = (words_of(item[1:-1]) for item in _RULES[name] if item.startswith("<"))
    return _LITERALS.intersection(_RULES[name]).union(*inner)


def encode(tokens: Iterable[tuple[str, str]]) -> str:
    return "".join(WORDS.get(word, NO_WORD) + TAGS[tag] for word, tag in tokens)


def rule(name: str, code: str) -> re.Pattern[str]:
    """To try on `code`. Compiling is slow, so it waits for a text that the rule could fit."""
    if name not in _compiled:
        _asked[name] += 1
        # A process that reads many messages is better off with every rule compiled.
        if _asked[name] > 50 or _could_match(name, frozenset(code)):
            _compiled[name] = re.compile(_expand(name, count()))
    return _compiled.get(name, _NEVER)


def search(name: str, code: str) -> re.Match[str] | None:
    match = rule(name, code).search(code)
    while match and match.start() % 2:
        match = match.re.search(code, match.start() + 1)
    return match


@lru_cache(maxsize=1_024)
def _could_match(name: str, present: frozenset[str]) -> bool:
    """Whether some way through a rule needs only these words and tags, in whatever order."""
    items = _RULES[name]
    # For each open bracket: whether an earlier way holds, and whether this one does so far.
    groups = [[False, True]]
    for item, following in zip(items, [*items[1:], ""], strict=True):
        if item.endswith(("(", "[", "(=", "(!")):
            groups.append([item == "(!", True])
        elif item == "|":
            groups[-1] = [any(groups[-1]), True]
        elif item not in ("?", "*", "+"):
            if item in (")", "]"):
                holds = any(groups.pop())
            elif item.startswith("<"):
                holds = _could_match(item[1:-1], present)
            else:
                holds = item in _SYMBOLS or (TAGS.get(item) or WORDS[item]) in present
            groups[-1][1] &= holds or following in ("?", "*")
    return any(groups[0])


def captures(match: re.Match[str]) -> dict[str, range]:
    """The tokens under each label."""
    return {
        name.partition("__")[0]: range(match.start(name) // 2, match.end(name) // 2)
        for name, text in match.groupdict().items()
        if text is not None
    }


def _expand(name: str, serial: Iterator[int]) -> str:
    """Groups are few, and words share a class, to compile quickly."""
    items, pieces = _RULES[name], []
    for item, following in zip(items, [*items[1:], ""], strict=True):
        piece = _item(item, serial)
        is_one_token = len(piece) == 2 and "." in piece
        pieces.append(f"(?:{piece})" if is_one_token and following in ("?", "*", "+") else piece)
    pattern = f"(?:{''.join(pieces)})"
    pattern = re.sub(r"(?<=[|:>!=])\w\.(?:\|\w\.)+(?=[|)])", _word_class, pattern)
    return re.sub(r"(?<=[|:>!=])\.\w(?:\|\.\w)+(?=[|)])", _tag_class, pattern)


def _word_class(words: re.Match[str]) -> str:
    return f"[{words[0][::3]}]."


def _tag_class(tags: re.Match[str]) -> str:
    return f".[{tags[0][1::3]}]"


def _item(item: str, serial: Iterator[int]) -> str:
    if item in _SYMBOLS:
        return _SYMBOLS[item]
    if item in TAGS:
        return f".{TAGS[item]}"
    if item.endswith(":("):
        return f"(?P<{item[:-2]}__{next(serial)}>"
    return _expand(item[1:-1], serial) if item.startswith("<") else f"{WORDS[item]}."
