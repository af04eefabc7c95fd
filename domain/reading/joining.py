"""Joins the clauses of a message into requests: "I can't do Friday. Please take me off it." """

from dataclasses import replace

from domain.deals import Verb
from domain.reading.clauses import REQUESTS, THAT_DAY, Clause
from domain.reading.meaning import Ask, Mention, Words
from domain.reading.phrases import days_in, is_anchored, mentions
from domain.reading.tokens import Token

VERBS: dict[str, Verb] = {
    "take": "take",
    "drop": "drop",
    "absent": "drop",
    "cover": "drop",
    "swap": "swap",
    "terms": "swap",
    "give": "give",
}
TOPICS = ("topic", "holding", "vacancy")


class Unclear(Exception):
    """The clauses are each understood, but not how they go together."""


def join(clauses: list[Clause], tokens: list[Token]) -> list[Ask]:
    groups = [_asks(clause, tokens) for clause in clauses if clause.kind in REQUESTS]
    sick = [clause for clause in clauses if clause.kind == "sick"]
    topics = [clause for clause in clauses if clause.kind in TOPICS and clause.shifts]
    pair = next((clause for clause in clauses if clause.kind == "pair"), None)
    if sick and not any(group[0].verb != "take" for group in groups):
        if groups:
            raise Unclear
        groups = [_asks(replace(sick[0], kind="absent"), tokens)]
    if not groups and len(topics) == 1 and _is_plea(topics[0], tokens):
        groups, topics = [_asks(replace(topics[0], kind="take"), tokens)], []
    for before, clause in zip([None, *clauses], clauses, strict=False):
        # "Ana on Friday" asks for something only with "please", or after "put Ben on Thursday".
        follows = before and before.kind == "take" and before.person
        if "elided" in clause.labels and not (follows or _says_please(clause, tokens)):
            raise Unclear
        # "Put Ana on it instead" needs someone for Ana to stand in for.
        if "stands_in" in clause.labels and not (before and before.kind in REQUESTS):
            raise Unclear
        if clause.kind == "terms" and not (pair or (before and before.kind == "swap")):
            raise Unclear
    if pair:
        groups.insert(0, _asks(replace(pair, kind="swap"), tokens))

    groups = _with_topics(_merged(_traded(groups)), topics)
    asks = [completed(ask) for group in groups for ask in group]
    asks = [_under_heading(ask, clauses, tokens) for ask in asks]
    verbs = {ask.verb for ask in asks}
    offers = any("offer" in clause.labels for clause in clauses)
    if "take" in verbs and ("give" in verbs or (offers and len(verbs) > 1)):
        # "I can't do Friday but can do Saturday" may be two requests, a swap, or only one.
        raise Unclear
    if any(_who(clause.person) != _who(ask.person) for clause in sick for ask in asks[:1]):
        raise Unclear
    unwell = bool(sick) or any(clause.kind == "absent" for clause in clauses)
    return [
        replace(ask, anyone=False, absent=True) if unwell and ask.verb == "drop" else ask
        for ask in asks
    ]


def _under_heading(ask: Ask, clauses: list[Clause], tokens: list[Token]) -> Ask:
    """A subject line with the same weekday gives the date: "Subject: Thursday 15th"."""
    heading = [tokens[at] for clause in clauses if clause.kind == "heading" for at in clause.tokens]
    days = days_in(mentions(heading))
    shared = {day.text for day in days} & {day.text for day in days_in(ask.shift)}
    return replace(ask, shift=ask.shift + days) if shared else ask


def _is_plea(topic: Clause, tokens: list[Token]) -> bool:
    """ "Monday dinner please" asks for that shift."""
    words = [token.word for token in tokens[topic.tokens.start : topic.tokens.stop]]
    return topic.kind == "topic" and _says_please(topic, tokens) and "my" not in words


def _says_please(clause: Clause, tokens: list[Token]) -> bool:
    after = [token.word for token in tokens[clause.tokens.stop :][:2] if token.tag != "COMMA"]
    return after[:1] == ["please"]


def _who(person: Mention | None) -> str | None:
    return person.text if person else None


def _asks(clause: Clause, tokens: list[Token]) -> list[Ask]:
    words = {token.word for token in tokens[clause.tokens.start : clause.tokens.stop]}
    ask = Ask(
        VERBS[clause.kind],
        for_shift=clause.for_shift,
        person=clause.person,
        colleague=clause.colleague,
        anyone=clause.kind == "cover" or "anyone" in clause.labels,
        absent=clause.kind == "absent",
        addressed="addressed" in clause.labels,
        impersonal=not clause.person and _could_be_for_anyone(clause, words),
    )
    people = [clause.person]
    people += [
        Mention("person", tokens[at].text, *tokens[at][2:4]) for at in clause.labels.get("also", ())
    ]
    shifts = clause.shifts or [()]
    if "stands_in" in clause.labels and not clause.person:
        # "... and put me on Sunday instead" is the second half of a swap.
        if len(shifts) > 1:
            raise Unclear
        return [replace(ask, verb="swap", for_shift=_plus(shifts[0], ()))]
    return [_owned(replace(ask, shift=s, person=person)) for person in people for s in shifts]


def _could_be_for_anyone(clause: Clause, words: set[str]) -> bool:
    """From a manager, "cancel Sunday" or "can I get a server" is not about their own seat."""
    by_id = any(each.kind == "id" for shift in clause.shifts for each in shift)
    if clause.kind == "take":
        return not words.isdisjoint(("a", "an"))
    return (
        words.isdisjoint(("my", "me"))
        if clause.kind in ("cover", "give")
        else clause.implied and not by_id
    )


def _owned(ask: Ask) -> Ask:
    """ "Drop Ben's Friday" is about Ben."""
    owner = next((each for each in ask.shift if each.kind == "owner"), None)
    if not owner or ask.verb == "take":
        return ask
    person = owner._replace(kind="person")
    if ask.person and person.text not in ("", ask.person.text):
        raise Unclear
    shift = tuple(each for each in ask.shift if each is not owner)
    return replace(ask, shift=shift, person=ask.person or person, impersonal=False)


def _plus(words: Words, more: Words) -> Words:
    both = words + more
    return tuple(each for each in both if each.kind != "it") or both[:1]


def _merged(groups: list[list[Ask]]) -> list[list[Ask]]:
    """A clause with no day of its own says more about the clause next to it."""
    merged: list[list[Ask]] = []
    for group in groups:
        last = merged[-1] if merged else []
        if len(last) == 1 and THAT_DAY in group[0].shift and last[0].verb == "take":
            group = [replace(ask, shift=_plus(ask.shift, days_in(last[0].shift))) for ask in group]
        if not last or (is_anchored(group[0].shift) and is_anchored(last[0].shift)):
            merged.append(group)
            continue
        if len(last) > 1 and len(group) > 1:
            raise Unclear
        if len(last) == len(group) == 1 and (stand_in := _stand_in(last[0], group[0])):
            merged.append([stand_in])
            continue
        merged[-1] = [_one_of(earlier, later) for earlier in last for later in group]
    return merged


def _stand_in(drop: Ask, take: Ask) -> Ask | None:
    """ "Ben can't make Friday, put Ana on it" is two requests about one shift."""
    if (drop.verb, take.verb) != ("drop", "take") or not (drop.person and take.person):
        return None
    if _who(drop.person) == _who(take.person) or not is_anchored(drop.shift):
        raise Unclear
    return replace(take, shift=_plus(drop.shift, (*take.shift, drop.person._replace(kind="owner"))))


def _one_of(earlier: Ask, later: Ask) -> Ask:
    if (earlier.verb, later.verb) == ("swap", "take") and not (earlier.for_shift or later.person):
        return replace(earlier, for_shift=later.shift)
    if later.verb == "take" and later.person and earlier.verb != "take" and not earlier.person:
        # "I can't do Sunday. Ben wants it."
        later = replace(later, verb="give", person=None, colleague=later.person)
    verbs = {earlier.verb, later.verb}
    same_person = _who(earlier.person) == _who(later.person) or (
        later.impersonal and not later.person
    )
    if not same_person or (len(verbs) > 1 and verbs not in ({"drop", "give"}, {"drop", "swap"})):
        raise Unclear
    if len({_who(ask.colleague) for ask in (earlier, later) if ask.colleague}) > 1:
        raise Unclear
    firmer = earlier if later.verb == "drop" else later
    return replace(
        firmer,
        person=earlier.person,
        colleague=earlier.colleague or later.colleague,
        shift=_plus(earlier.shift, later.shift),
        for_shift=earlier.for_shift + later.for_shift,
        anyone=earlier.anyone and later.anyone if verbs == {"drop"} else firmer.anyone,
        absent=earlier.absent or later.absent,
        impersonal=earlier.impersonal and later.impersonal,
    )


def _with_topics(groups: list[list[Ask]], topics: list[Clause]) -> list[list[Ask]]:
    """ "Wednesday lunch, I'll take it": a topic lends its shift to the one request beside it."""
    asks = [ask for group in groups for ask in group]
    for topic in topics:
        said = {
            each.text.removeprefix("this ") for ask in asks for each in ask.shift + ask.for_shift
        }
        if all(each.text.removeprefix("this ") in said for shift in topic.shifts for each in shift):
            continue
        needy = len(asks) == 1 and (
            not is_anchored(asks[0].shift) or not is_anchored(topic.shifts[0])
        )
        # "... on Friday (17th)" says again which day that is.
        after = asks and asks[0].shift and topic.shifts[0][0].start > asks[0].shift[-1].start
        needy |= (
            bool(after)
            and len(asks) == 1
            and asks[0].verb != "swap"
            and topic.shifts[0][0].text[:1].isdigit()
        )
        fits = needy and (topic.kind, asks[0].verb == "take") not in (
            ("holding", True),
            ("vacancy", False),
        )
        if not fits or (len(topic.shifts) > 1 and asks[0].verb == "swap"):
            raise Unclear
        ask = replace(asks[0], impersonal=asks[0].impersonal and topic.kind != "holding")
        asks = [_owned(replace(ask, shift=_plus(shift, ask.shift))) for shift in topic.shifts]
    return [asks]


def completed(ask: Ask) -> Ask:
    """The two sides of a swap share a day where only one has it."""
    if ask.verb != "swap":
        return ask
    if not (ask.for_shift or ask.colleague) or not any(
        each.kind != "it" for each in ask.shift + ask.for_shift
    ):
        raise Unclear
    shift, other = ask.shift, ask.for_shift
    if not is_anchored(other):
        other += days_in(shift)
    elif shift and not is_anchored(shift) and shift[0].kind != "it":
        shift += days_in(other)
    owner = next((each for each in other if each.kind == "owner"), None)
    colleague = ask.colleague or (owner._replace(kind="person") if owner else None)
    if ask.colleague and owner and not owner.text:
        other = tuple(each for each in other if each is not owner)
    return replace(ask, shift=shift, for_shift=other, colleague=colleague)


def _traded(groups: list[list[Ask]]) -> list[list[Ask]]:
    """ "I'll take his Thursday and he'll take my Wednesday" is one swap."""
    asks = [ask for group in groups for ask in group]
    if len(asks) == 2 and asks[0].verb == asks[1].verb == "give":
        first, second = asks
        if (_who(first.person), _who(first.colleague)) == (
            _who(second.colleague),
            _who(second.person),
        ):
            return [[replace(second, verb="swap", for_shift=first.shift)]]
    by_verb = {ask.verb: ask for ask in asks}
    if len(asks) != len(by_verb) or not {"take", "give"} <= set(by_verb) <= {
        "take",
        "give",
        "swap",
    }:
        return groups
    take, give, announced = by_verb["take"], by_verb["give"], by_verb.get("swap")
    owners = {each.text for each in take.shift if each.kind == "owner"}
    if announced and not announced.for_shift:
        owners.add(_who(announced.colleague) or "")
    elif announced:
        return groups
    if owners != {_who(give.colleague)} or _who(take.person) != _who(give.person):
        return groups
    swap = replace(give, verb="swap", for_shift=take.shift, impersonal=False)
    # "Can we swap next week?" may say which days both halves are on.
    days = days_in(announced.shift) if announced else ()
    weekly = tuple(day for day in days if day.text.endswith("week"))
    shift, other = (
        words + (weekly if is_anchored(words) else days) for words in (swap.shift, swap.for_shift)
    )
    return [[replace(swap, shift=shift, for_shift=other)]]
