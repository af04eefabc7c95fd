"""Holds what people were told against the final schedule. It never sees the database."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from domain import replies
from tests.chaos.evidence import sentences
from tests.chaos.exchanges import causes, exchanges

VERDICTS = (
    "double booking",
    "false yes",
    "false no",
    "lost message",
    "unanswered",
    "acted twice or unasked",
    "untold booking",
    "HubSpot differs",
)
NEVER = float("inf")
_FULL = sentences(replies.OBSTACLES["full"])
_LISTS = sentences(
    replies.YOUR_SHIFTS, replies.NO_SHIFTS, replies.OPEN_SHIFTS, replies.NO_OPEN_SHIFTS
)


class Hold(NamedTuple):
    """The seat was surely theirs between the inner two times, and surely not outside the outer."""

    person: str
    shift: str
    asked_on: float
    heard_on: float
    asked_off: float = NEVER
    heard_off: float = NEVER


def judge(messages, letters, schedule, hubspot=None):
    """Returns the breaches under each verdict that has any.

    `schedule` is what `shiftlock schedule --json` gives, and every seat was free at first.
    `hubspot` has the holders that the records name, by shift.
    """
    wrote, read = _by_person(messages), _by_person(first_copies(letters))
    shifts, found, holds, talks = {shift["id"]: shift for shift in schedule}, [], [], []
    for person in sorted({*wrote, *read, *(p for shift in schedule for p in shift["assigned"])}):
        has = {shift["id"] for shift in schedule if person in shift["assigned"]}
        found += _replies(wrote[person], read[person])
        talks.append(talk := exchanges(wrote[person], read[person]))
        found += [("unanswered", f"{person} waits to trade {id_}") for id_ in +talk[-1].open_trades]
        found += _bookings(person, wrote[person], read[person], talk, has, holds)
    found += _double_bookings(holds, shifts)
    found += _false_noes(talks, holds, shifts)
    for id_, shift in shifts.items() if hubspot is not None else ():
        if sorted(hubspot.get(id_, ())) != sorted(shift["assigned"]):
            found.append(("HubSpot differs", id_))
    return {
        verdict: breaches
        for verdict in VERDICTS
        if (breaches := [what for kind, what in found if kind == verdict])
    }


def first_copies(letters):
    first = {}
    for letter in sorted(letters, key=lambda letter: letter.at):
        first.setdefault(letter.id, letter)
    return list(first.values())


def _by_person(items):
    grouped = defaultdict(list)
    for item in items:
        grouped[item.person].append(item)
    return grouped


def _replies(messages, letters):
    """Each message needs a reply of its own, by the way that it came."""
    doors = {message.door for message in messages}
    heard = [letter for letter in letters if letter.is_reply and letter.door in doors]
    final = [letter for letter in heard if not letter.only_says_to_wait]
    answered = _pair(messages, final)
    rest = [message for message in messages if message not in answered.values()]
    waiting = _pair(rest, [letter for letter in heard if letter.only_says_to_wait]).values()
    for message in rest:
        yield "unanswered" if message in waiting else "lost message", str(message)
    yield from (("acted twice or unasked", str(each)) for each in final if each not in answered)


def _pair(messages, letters):
    """As many as can be, each letter with one message that it could answer."""
    candidates = {m: [letter for letter in letters if _could_answer(letter, m)] for m in messages}
    pairs = {}

    def place(message, tried):
        for letter in sorted(candidates[message], key=pairs.__contains__):
            if letter not in tried:
                tried.add(letter)
                if letter not in pairs or place(pairs[letter], tried):
                    pairs[letter] = message
                    return True
        return False

    for message in messages:
        place(message, set())
    return pairs


def _could_answer(letter, message):
    if letter.at < message.at or letter.answers not in (None, message.id):
        return False
    if letter.only_says_to_wait:
        return True
    if (message.kind == "question") != bool(_LISTS.match(letter.text)):
        return False
    named, about = replies.shifts_named(letter.text), {message.gives, message.gets} - {None}
    return not (named and about) or not about.isdisjoint(named)


def _bookings(person, messages, letters, talk, has, holds):
    """Letters come in order, so they must go on, off, on, and end as the schedule does.

    Adds to `holds` each time that the person had a seat.
    """
    told = defaultdict(list)
    for letter in (letter for letter in letters if letter.door != "http"):
        for shift, on in letter.changes:
            told[shift].append((on, letter.at))
    for shift in sorted(told.keys() | has):
        who, believes = f"{person} on {shift}", False
        asking = {on: causes(talk, shift, on) for on in (True, False)}
        for on, at in told[shift]:
            if on == believes:
                yield "false yes" if on else "untold booking", f"{who} heard the same twice"
            if (asked := next(asking[on], NEVER)) > at:
                yield "acted twice or unasked", f"{who} changed more often than they asked"
            if on:
                holds.append(Hold(person, shift, min(asked, at), at))
            elif believes:
                holds[-1] = holds[-1]._replace(asked_off=min(asked, at), heard_off=at)
            believes = on
        if believes != (shift in has):
            yield "false yes" if believes else "untold booking", who
        if shift in has and not believes:
            holds.append(Hold(person, shift, asked_on=0, heard_on=NEVER))
    # An HTTP answer has no place in that order.
    asked_at = {message.id: message.at for message in messages}
    for letter in (letter for letter in letters if letter.door == "http"):
        for shift, on in letter.changes:
            undone = any(was != on and at > asked_at[letter.answers] for was, at in told[shift])
            if on != (shift in has) and not undone:
                yield "false yes", f"{person} on {shift}, over HTTP"


def _double_bookings(holds, shifts):
    """At any moment of the run, or in the final schedule."""
    sure = [(h.person, h.shift, h.heard_on, h.asked_off) for h in holds if h.heard_on < NEVER]
    end = max((start for _, _, start, _ in sure), default=0)
    final = [(p, id_, end, NEVER) for id_, shift in shifts.items() for p in shift["assigned"]]
    on_shift, of_person = defaultdict(list), defaultdict(list)
    for person, id_, start, until in sure + final:
        on_shift[id_].append((person, start, until))
        of_person[person].append((shifts[id_], start, until))
    for id_, spans in on_shift.items():
        crowds = ({p for p, start, until in spans if start <= at < until} for _, at, _ in spans)
        if len(crowd := max(crowds, key=len)) > shifts[id_]["seats"]:
            yield "double booking", f"{id_} had {sorted(crowd)}"
    for person, spans in of_person.items():
        for (a, a_from, a_until), (b, b_from, b_until) in combinations(spans, 2):
            overlap = a is not b and a["start"] < b["end"] and b["start"] < a["end"]
            if overlap and max(a_from, b_from) < min(a_until, b_until):
                yield "double booking", f"{person} had {a['id']} and {b['id']}"


def _false_noes(talks, holds, shifts):
    """A shift was not full unless enough people may have had it, between the asking and the no."""
    on_shift = defaultdict(list)
    for hold in holds:
        on_shift[hold.shift].append(hold)
    for exchange in (each for talk in talks for each in talk if each.messages):
        asked = exchange.messages[0].at
        for letter in exchange.letters:
            if letter.door == exchange.messages[0].door and _FULL.match(letter.text):
                id_ = replies.shifts_named(letter.text)[0]
                maybe = (h for h in on_shift[id_] if h.asked_on < letter.at and asked < h.heard_off)
                if len({hold.person for hold in maybe}) < shifts[id_]["seats"]:
                    yield "false no", f"{letter.person} on {id_}"
