"""The words that a schedule brings: names of shifts, roles, places and people."""

import re
from collections import defaultdict
from functools import lru_cache

from domain.house import House
from domain.reading.notation import WORDS, words_of
from domain.schedule import Person
from domain.text import fold

SHORTEST_PREFIX = 4
_APOSTROPHES = re.compile("['’‘ʼ´`]")
_PLAIN_WORD = re.compile(r"\d+|[^\W\d_]+")
_STREETS = {"st": "street", "rd": "road", "ave": "avenue"}
_ENDING = re.compile(r"(?<=\w{3})(?:ers?|ing|e?s|e)$")
_NEVER_A_TERM = words_of("function_word")


def bare(text: str) -> str:
    return _APOSTROPHES.sub("", fold(text.replace("´", "'")))


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(_PLAIN_WORD.findall(bare(text)))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """The same for "close", "closes", "closer" and "closing", or "early" and "earlies"."""
    word = _STREETS.get(word, word)
    root = _ENDING.sub("", re.sub("ies$", "y", word))
    return re.sub(r"([a-z])\1$", r"\1", root) if len(root) > 3 else root


@lru_cache(maxsize=65_536)
def stems(text: str) -> str:
    words = [word for word in plain_words(text) if word not in ("and", "the", "shift")]
    return " ".join(map(stem, words))


class Vocabulary:
    def __init__(self, house: House) -> None:
        self.names: dict[str, list[Person]] = defaultdict(list)
        for person in (each for each in house.people.values() if not each.buyer):
            full = plain_words(person.name)
            names = [full, full[:1], full[-1:], full[1:], *map(plain_words, person.aliases)]
            if len(full) > 1:
                names += (full[0], full[-1]), (full[0], full[-1][0]), full[:-1]
            keys = {" ".join(name) for name in names} | {person.email, f"@{fold(person.slack_id)}"}
            for key in keys - {"", "@"} if person.active else ():
                self.names[key].append(person)
        self.first_names = {name.partition(" ")[0] for name in self.names}

        # Every run of words from a term, by its stems.
        self.terms: dict[str, str] = {}
        self.term_words: set[str] = set()
        for term in sorted(house.terms):
            words = plain_words(term)[:8]
            self.term_words.update(words)
            for run in (
                words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1)
            ):
                edges_count = {run[0], run[-1]}.isdisjoint(_NEVER_A_TERM) or run == words
                if edges_count and not " ".join(run).isdigit() and len("".join(run)) > 1:
                    self.terms[" ".join(map(stem, run))] = " ".join(run)
        self.first_stems = {term.partition(" ")[0] for term in self.terms}

        longer: dict[str, set[str]] = defaultdict(set)
        for word in self.term_words:
            for length in range(SHORTEST_PREFIX, len(word) - 1):
                longer[word[:length]].add(stem(word))
                longer[word[-length:]].add(stem(word))
        # "dish" for dishwasher and "fill" for nightfill, where they can be short for nothing else.
        self.shortened = {
            short: self.terms[full]
            for short, (full, *others) in longer.items()
            if not others and full in self.terms and stem(short) not in self.terms
        }
        # "FOH" for Front of House, and "ASC" for After School (care).
        for words in (words for words in map(plain_words, sorted(house.terms)) if len(words) > 1):
            initials = "".join(word[0] for word in words)
            for short in (initials, f"{initials}c", f"{initials}s"):
                if len(short) > 2 and short not in WORDS and short not in self.term_words:
                    self.shortened.setdefault(short, " ".join(words))


@lru_cache(maxsize=4)
def vocabulary_of(house: House) -> Vocabulary:
    return Vocabulary(house)
