"""Finds the clauses of a message that the grammar understands."""

from dataclasses import dataclass, field
from itertools import takewhile

from domain.reading.meaning import Mention, Words
from domain.reading.notation import captures, rule, rules_named, search, words_of
from domain.reading.phrases import each_shift, is_anchored, mentions
from domain.reading.tokens import Token, code_of

REQUESTS = ("take", "drop", "absent", "cover", "swap", "give", "terms")
_PAUSES = {"STOP", "QUERY", "COMMA", "BULLET"}
_FIRST_PERSON = {"i", "ill", "me", "my", "myself"}
THAT_DAY = Mention("it", "that day")
MAX_CLAUSES = 60


@dataclass(slots=True)
class Clause:
    kind: str
    tokens: range
    labels: dict[str, range]
    shifts: list[Words] = field(default_factory=list)
    for_shift: Words = ()
    person: Mention | None = None
    colleague: Mention | None = None
    # It has no "I", "me" or "my", and names nobody.
    implied: bool = False


def find_clauses(tokens: list[Token], code: str) -> list[Clause]:
    """Left to right, the longest clause that starts and ends where a clause can."""
    clauses: list[Clause] = []
    at, fresh = 0, True
    while at < len(tokens) and len(clauses) <= MAX_CLAUSES:
        anywhere = (
            fresh or rule("sure_start", code).match(code, 2 * at) or _runs_on(tokens, code, at)
        )
        clause = None if tokens[at].tag in _PAUSES else _longest(code, at, bool(anywhere))
        if (
            clause
            and clause.kind == "topic"
            and at
            and rule("afterword", code).match(code, 2 * at - 2)
        ):
            clause = None
        if clause:
            clauses.append(clause)
            at, fresh = clause.tokens.stop, True
        elif filler := rule("filler", code).match(code, 2 * at):
            links = tokens[at].word in words_of("link") and tokens[at - 1].word not in ("is", "are")
            at, fresh = filler.end() // 2, fresh or links
        else:
            ends = tokens[at].tag in _PAUSES or rule("afterword", code).match(code, 2 * at)
            at, fresh = at + 1, bool(ends or (fresh and rule("friend", code).match(code, 2 * at)))
    # "Tomorrow I'm at the dentist" starts like a topic, but leads to no request.
    starts = {clause.tokens.start for clause in clauses}
    clauses = [
        clause
        for clause in clauses
        if clause.kind != "topic"
        or clause.tokens.stop in starts
        or all(t.tag in _PAUSES or t.word == "please" for t in tokens[clause.tokens.stop :][:1])
    ]
    for clause in clauses:
        _fill(clause, tokens, clauses)
    return clauses


def _runs_on(tokens: list[Token], code: str, at: int) -> bool:
    """ "car's dead can't get in" is about its writer; "my sister can't come" is not."""
    if not rule("no_subject", code).match(code, 2 * at):
        return False
    before = list(
        takewhile(lambda token: token.tag not in _PAUSES, reversed(tokens[max(0, at - 3) : at]))
    )
    return len(before) > 1 and not any(
        t.word in words_of("someone_else") or t.tag != "WORD" for t in before
    )


def _longest(code: str, at: int, anywhere: bool) -> Clause | None:
    best = None
    for name in rules_named("clause_") if anywhere else ["clause_courtesy"]:
        match = rule(name, code).match(code, 2 * at)
        if match and match.end() > (best.end() if best else 2 * at):
            bare = name[7:] in REQUESTS and not captures(match).keys() & {
                "shift",
                "for_shift",
                "mate",
            }
            if bare and not rule("plain_end", code).match(code, match.end()):
                continue
            best, kind = match, name.removeprefix("clause_")
    return Clause(kind, range(at, best.end() // 2), captures(best)) if best else None


def _fill(clause: Clause, tokens: list[Token], clauses: list[Clause]) -> None:
    def under(label: str) -> list[Token]:
        return [tokens[at] for at in clause.labels.get(label, ())]

    def named(label: str) -> Mention | None:
        token = next(iter(under(label)), None)
        if token and token.word in ("he", "she", "him", "her") and token.tag == "WORD":
            return antecedent or Mention("person", "", token.start, token.end)
        return Mention("person", token.text, token.start, token.end) if token else None

    antecedent = _antecedent(tokens[: clause.tokens.stop], clauses)
    clause.person, clause.colleague = named("who"), named("mate")
    words = {tokens[at].word for at in clause.tokens}
    clause.implied = not clause.person and words.isdisjoint(_FIRST_PERSON)
    if (
        clause.implied
        and clause.kind in ("drop", "absent", "sick")
        and _goes_on(tokens, clause, clauses)
    ):
        clause.person, clause.implied = antecedent or Mention("person", ""), False
    clause.shifts = each_shift(under("shift") + under("more"), antecedent)
    if search("that_time", code_of(under("shift"))):
        clause.shifts = [w if is_anchored(w) else (*w, THAT_DAY) for w in clause.shifts or [()]]
    clause.for_shift = mentions(under("for_shift"), antecedent)


def _goes_on(tokens: list[Token], clause: Clause, clauses: list[Clause]) -> bool:
    """Whether it is about someone else: "Ben rang, can't come", "she's ill and can't come"."""
    before = tokens[max(0, clause.tokens.start - 20) : clause.tokens.start]
    sentence = list(takewhile(lambda token: token.tag != "STOP", reversed(before)))
    if any(token.word in words_of("third_party") for token in before):
        return any(token.tag == "PERSON" for token in before) or not _FIRST_PERSON & {
            t.word for t in before
        }
    if not sentence or sentence[0].word != "and":
        return False
    joined = next((each for each in clauses if each.tokens.stop == clause.tokens.start - 1), None)
    if joined and joined.kind in REQUESTS:
        return joined.person is not None
    subject = next(
        (t for t in sentence if t.word in ("i", "he", "she", "my") or t.tag == "PERSON"), None
    )
    return subject is not None and subject.word != "i"


def with_loose_topic(tokens: list[Token], code: str, clauses: list[Clause]) -> list[Clause]:
    """An aside may give the day to a request that has none.

    "I see Sunday has no nurse. I'll take it", or "Dentist on Friday, so I can't work that day".
    """
    requests = [clause for clause in clauses if clause.kind in REQUESTS]
    anchored = (is_anchored(shift) for c in clauses if c.kind != "unchanged" for shift in c.shifts)
    if not requests or any(anchored):
        return clauses
    first, stop = requests[0], requests[0].tokens.start
    aside = [at for at in range(stop) if not any(at in clause.tokens for clause in clauses)]
    before = "".join(code[2 * at : 2 * at + 2] for at in aside)
    if first.kind == "take" and search("on_offer", before) and not search("about_me", before):
        kind, tags = "vacancy", {"DAY", "TIME", "TERM", "PART", "ID"}
    elif search("that_time", code[2 * stop : 2 * first.tokens.stop]) or (
        first.kind != "take"
        and any(first.shifts)
        and first.shifts[0][0].kind != "it"
        and not search("looks_back", before)
    ):
        kind, tags = "topic", {"DAY"}
    else:
        return clauses
    words = mentions([tokens[at] for at in aside if tokens[at].tag in tags])
    # It covers no tokens, so its sentence is still checked as an aside.
    return (
        [*clauses, Clause(kind, range(stop, stop), {}, [words])] if is_anchored(words) else clauses
    )


def _antecedent(tokens: list[Token], clauses: list[Clause]) -> Mention | None:
    """Whom "he" or "her" stands for: the one person named so far, greetings apart."""
    greeted = {
        at for clause in clauses if clause.kind in ("hello", "introduction") for at in clause.tokens
    }
    people = {
        token.text: Mention("person", token.text, token.start, token.end)
        for at, token in enumerate(tokens)
        if token.tag in ("PERSON", "OWNER") and at not in greeted
    }
    # "Karen Smith" and "Karen" are one person.
    fullest = max(people, key=len, default="")
    return people.get(fullest) if all(name in fullest for name in people) else None
