"""Text as it is compared and shown."""

import re
import unicodedata
from functools import lru_cache

# Letters whose accent Unicode does not split off.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


@lru_cache(maxsize=65_536)
def fold(text: str) -> str:
    """Lower case without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def one_line(text: str) -> str:
    """Text with single spaces, and nothing that a terminal would obey."""
    return " ".join(_CONTROL.sub(" ", text).split())
