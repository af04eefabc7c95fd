"""Splits a message into normal words, and tags its days, times, shift words and people."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.reading import calendar
from domain.reading.notation import WORDS, encode, words_of
from domain.reading.vocabulary import Vocabulary, bare, stem
from domain.text import fold

_DATA = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))
SPELLINGS: dict[str, str] = {
    form: normal for normal, forms in _DATA["spellings"].items() for form in forms.split()
}
IDIOMS = {form: idiom for idiom, forms in _DATA["idioms"].items() for form in forms}
_APOSTROPHE_MATTERS = {"ill": "i will", "wed": "we would", "were": "we are", "well": "we will"}
_IDIOM_STARTS = {form.split()[0] for form in IDIOMS}
_PLURAL_DAYS = {f"{day}s": day for day in calendar.WEEKDAYS}
_OFTEN_MISTYPED = sorted({*calendar.WEEKDAYS, *words_of("often_mistyped")})
_PARTS = words_of("time_of_day")
_DAY_STARTS = {*calendar.WEEKDAYS, *words_of("day_start")}
LONGEST_PHRASE = 5

_ID = re.compile(r"(?<![\w@])\w{1,40}(?:[-./:]\w{1,40}){0,6}")
_PIECE = re.compile(
    r"""(?P<skip>^[ \t]{0,8}(?:>|&gt;).*|^On[ ].{5,200}[ ]wrote:
        |~[^~\n]{1,200}~|<(?:https?:|[!\#])[^>\n]{0,500}>
        |https?://\S+|[\#*_`]|@(?=\w))
    |(?P<person><@\w{1,30}(?:\|[^>\n]{0,80})?>|(?<![\w.+-])[\w.+-]{1,64}@\w[\w-]{0,60}(?:\.[\w-]+)+)
        (?P<owns>['’]s)?
    |(?P<bullet>^[ \t]{0,8}(?:[-•*]|\d[.)])[ \t]|(?<!\S)\d\)[ ])
    |(?P<emoji>(?<!\d):[a-z+-][\w+-]{0,40}:|[:;]-?[()DP](?!\w))
    |(?P<word>\d{4}-\d\d-\d\d|2(?:day|mor|moz|mrw|nit|nig)[a-z]*|(?:any|some|sum)1|\bw/|&amp;
        |\d\d?h\d\d|\d{1,9}(?:[:./]\d{1,4}){0,2}|[ap]\.m\b\.?|(?:[^\W\d_]|[\u0300-\u036f])+(?:['’‘ʼ´][^\W\d_]+)*)
    |(?P<joined>(?<=[^\W\d])-(?=[^\W\d])|(?<=[^\n.!?,]{50})\r?\n(?=[a-z])|(?<=\bst)\.)
    |(?P<STOP>[.!\n;…]+)|(?P<QUERY>\?+)|(?P<COMMA>[,:()\[\]–—-]+)|(?P<QUOTE>["“”])|(?P<sign>\S)""",
    re.X | re.M,
)


class Token(NamedTuple):
    word: str
    tag: str
    start: int
    end: int
    # The word as written, or a tagged phrase in its normal form.
    text: str


def possible_ids(text: str) -> set[str]:
    """The words of a text that might be a shift's id, for the schedule to confirm."""
    return {word for word in map(fold, _ID.findall(text)) if word not in WORDS}


def code_of(tokens: Iterable[Token]) -> str:
    return encode((token.word, token.tag) for token in tokens)


def tokenize(text: str, vocabulary: Vocabulary, ids: Collection[str]) -> list[Token]:
    words = list(_words(text, vocabulary, ids))
    line = " " + "".join(f"{token.word} " for token in words)
    offsets = list(accumulate((len(token.word) + 1 for token in words), initial=1))
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        length, tag, normal = 1, words[at].tag, words[at].text
        if tag == "WORD":
            found = _phrases(text, words, at, line, offsets[at], vocabulary)
            length, tag, normal = max(found, key=lambda each: each[0], default=(1, tag, normal))
        word = words[at].word if length == 1 else normal if tag == "WORD" else ""
        token = Token(word, tag, words[at].start, words[at + length - 1].end, normal)
        at += length
        if tag == "OWNER" and at < len(words) and words[at].word in words_of("after_is"):
            tokens += token._replace(tag="PERSON"), Token("is", "WORD", token.end, token.end, "is")
        else:
            tokens.append(token)
    return tokens


def _words(text: str, vocabulary: Vocabulary, ids: Collection[str]) -> Iterator[Token]:
    id_ends = {m.start(): m.end() for m in _ID.finditer(text) if _is_id(m, ids)} if ids else {}
    done = 0
    for piece in _PIECE.finditer(text):
        kind, (start, end), written = piece.lastgroup or "", piece.span(), piece[0]
        if start < done or kind in ("skip", "joined"):
            continue
        if start in id_ends:
            done = id_ends[start]
            yield Token("", "ID", start, done, fold(text[start:done]))
        elif kind in ("person", "owns"):
            name = re.sub(r"[<>]|\|.*", "", piece["person"]).lower()
            yield Token("", "OWNER" if piece["owns"] else "PERSON", start, end, name)
        elif kind == "word":
            for word in _normal(written, vocabulary).split():
                yield Token(word, "WORD", start, end, bare(written))
        elif kind in ("emoji", "sign"):
            for word in SPELLINGS.get(written, "").split():
                yield Token(word, "WORD", start, end, word)
        else:
            dash = written in ("-", "–", "—")
            yield Token(
                "-" if dash else "," if kind == "COMMA" else "", kind.upper(), start, end, ""
            )


def _is_id(word: re.Match[str], ids: Collection[str]) -> bool:
    """A bare number is an id only where it cannot be an hour, a date or a choice."""
    marked = word.string[max(0, word.start() - 6) : word.start()].lower().endswith(("#", "shift "))
    number = re.fullmatch(r"\d{1,2}|[0-2]?\d[:.]?[03]0|\d\d?[-/]\d\d?", word[0])
    return fold(word[0]) in ids and (marked or not number)


@lru_cache(maxsize=65_536)
def _normal(written: str, vocabulary: Vocabulary) -> str:
    word = bare(written).replace("&amp;", "&")
    if re.fullmatch(r"[ap]\.m\.?", word):
        return word.replace(".", "")
    if re.fullmatch(r"\d\d?h\d\d", word):
        return word.replace("h", ":")
    if fold(written) != word:
        word = _APOSTROPHE_MATTERS.get(word, word)
        word = _PLURAL_DAYS.get(word) or (word.endswith("s") and SPELLINGS.get(word[:-1])) or word
    known = (WORDS, _PLURAL_DAYS, vocabulary.first_names, vocabulary.term_words)
    stretched = re.sub(r"(\D)\1\1+", r"\1\1", word), re.sub(r"(\D)\1+$|(\D)\2\2+", r"\1\2", word)
    for form in (word, *stretched, re.sub("(?<=...)in$", "ing", word)):
        if form in SPELLINGS or any(form in words for words in known):
            return SPELLINGS.get(form, form)
    if word.removesuffix("s") in vocabulary.first_names or stem(word) in vocabulary.first_stems:
        return word
    return word if word in vocabulary.shortened else _corrected(word, vocabulary)


def _corrected(word: str, vocabulary: Vocabulary) -> str:
    """One slip is forgiven in a long word; in a short one, only two letters changing places."""
    targets = [*_OFTEN_MISTYPED, *vocabulary.term_words]
    near = {
        target
        for target, _, _ in process.extract(
            word, targets, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8)
        )
        if target[0] == word[0]
        and target.isalpha()
        and (len(target) > 5 or (len(word) > 3 and sorted(word) == sorted(target)))
        # "Mondays" and "dropped" are other words, not slips.
        and not word.startswith(target)
    }
    return near.pop() if len(near) == 1 else word


def _phrases(
    text: str, words: list[Token], at: int, line: str, offset: int, vocabulary: Vocabulary
) -> Iterator[tuple[int, str, str]]:
    """The length, tag and normal form of all that could start at a word, likeliest first."""
    first = words[at]
    numeric = first.word[0].isdigit()
    if numeric or first.word in _DAY_STARTS or first.word[:3] in calendar.MONTHS:
        if day := calendar.DAY.match(line, offset):
            normal = "today" if day[0] == "this " else day[0].strip()
            yield day[0].count(" "), "PAST" if day.lastgroup == "past" else "DAY", normal
        time = calendar.TIME.match(line, offset)
        # "Midnight" may be the name of a shift.
        if time and (numeric or time[0].count(" ") > 1 or stem(first.word) not in vocabulary.terms):
            yield time[0].count(" "), "TIME", time[0].strip()
    if first.word in _PLURAL_DAYS:
        yield 1, "WEEKDAYS", _PLURAL_DAYS[first.word]
    if first.word == "am" and at and words[at - 1].word in ("i", "sorry", "and", "but"):
        return
    if first.word in _PARTS:
        yield 1, "PART", first.word
    may_be_term = stem(first.word) in vocabulary.first_stems or first.word in vocabulary.shortened
    may_be_name = not vocabulary.first_names.isdisjoint((first.text, first.text[:-1]))
    if may_be_term or may_be_name or first.word in _IDIOM_STARTS:
        for length in range(1, min(LONGEST_PHRASE, len(words) - at) + 1):
            run = words[at : at + length]
            if run[-1].tag == "WORD":
                yield from _named(run, text[first.start].isupper(), vocabulary)
    if first.word in words_of("usual_name"):
        yield 1, "TERM", first.word
    if numeric:
        yield 1, "NUMBER", first.word
    elif not first.word.isascii():
        yield 1, "FOREIGN", first.word


def _named(
    run: list[Token], capital: bool, vocabulary: Vocabulary
) -> Iterator[tuple[int, str, str]]:
    words = [token.word for token in run if token.word != "-"]
    written = " ".join(token.text for token in run)
    common = len(run) == 1 and words[0] in WORDS
    if idiom := IDIOMS.get(" ".join(words)):
        yield len(run), "WORD", idiom
    term = vocabulary.terms.get(" ".join(map(stem, words)))
    term = term or vocabulary.terms.get(stem("".join(words))) or vocabulary.shortened.get(written)
    if term and (not common or words[0] not in words_of("never_a_name") or words[0] == term):
        yield len(run), "TERM", term
    if written in vocabulary.names:
        yield len(run), "MAYBE_PERSON" if common and not capital else "PERSON", written
    elif written[-1:] == "s" and written[:-1] in vocabulary.names and not common:
        yield len(run), "OWNER", written[:-1]
