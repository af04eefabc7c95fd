"""Ways to spoil a well-formed input."""

import re

# Letters and digits that change their length or their kind when folded, and what is not text.
ODD = [
    *"\0\t\r\n\x0b\x1b\x1c\x85\xa0\xad\u0301\u200b\u200d\u2028\u202e\ufeff\ufffd\uffff",
    *"\xdf\u0130\u0131\u017f\u0149\u01c5\u02bc\u037a\u212a\ufb01\ufdfa\uff9e\u4e94\U0001f44d",
    *"\xb2\xbd\u0663\u0967\u2167\u2460\uff13\U0001d7d7",
    *"\"'`\\/|,;:.!?-+*#@&%$_=~^<>()[]{}\u2019\u2013\u2026",
    *("{0}", "%s", "&amp;", "'s", "<@U0BEN>", ":+1:"),
]
NUMBERS = ["0", "00", "-1", "12", "13", "24", "25", "29", "31", "60", "99", "0000", "1999", "2199"]
NUMBERS += ["2400", "9999", "1e9", "1e999", "nan", "0.5", str(2**31), str(2**63), "9" * 5_000]


def pieces_of(text):
    return re.findall(r"\d+|[^\W\d]+|.", text, re.S)


def mutated(random, text, words):
    """With a few pieces dropped, swapped, doubled or replaced, some of them by `words`."""
    pieces = pieces_of(text) or [""]
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
        digits = [n for n, piece in enumerate(pieces) if piece.isdigit()] or [at]
        match random.randrange(8):
            case 0:
                pieces[at] = ""
            case 1:
                pieces[at], pieces[other] = pieces[other], pieces[at]
            case 2:
                pieces[at:at] = pieces[other : other + random.randrange(12)]
            case 3:
                pieces[random.choice(digits)] = random.choice(NUMBERS)
            case 4:
                pieces[at] = random.choice(words)
            case 5:
                pieces.insert(at, f" {random.choice(words)} ")
            case 6:
                pieces[at] = random.choice((pieces[at], "")) + random.choice(ODD)
            case _:
                pieces.insert(at, chr(random.choice((random.randrange(0xD800), 0x1F300 + at))))
    return "".join(pieces)


def pumped(random, text, size):
    """With a short run repeated up to the size, which is what makes a pattern backtrack."""
    pieces = pieces_of(text) or [" "]
    start = random.randrange(len(pieces))
    end = start + random.choice((1, 1, 2, 2, 3, 4, 6, 12))
    run = "".join(pieces[start:end])
    more = run * ((size - len(text.encode())) // len(run.encode()))
    return "".join([*pieces[:start], more, *pieces[start:]])
