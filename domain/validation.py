"""Resolves what either reader found against the records: the sender, the days and the names."""

from dataclasses import replace
from datetime import date, timedelta

from domain.house import House
from domain.messages import Message
from domain.reading.calendar import which_days, which_times
from domain.reading.meaning import Ask, Mention, MentionKind, Reading, Words
from domain.reading.vocabulary import vocabulary_of
from domain.requests import Request, Understood, Wanted
from domain.schedule import Person


class _Doubt(Exception):
    pass


def validate(message: Message, reading: Reading, house: House) -> Understood:
    # The channel says who is writing. No reader has a say in it.
    sender = house.by_email.get(message.sender)
    if not sender or not sender.active:
        return Understood(message, None, "unclear", doubt="unknown_sender")
    if sender.buyer and _speaks_of_others(reading):
        return Understood(message, sender, "unclear", doubt="not_understood")
    try:
        requests = tuple(_request(ask, sender, message, house) for ask in reading.asks)
        about = _wanted(reading.about, message, house)
    except _Doubt as doubt:
        return Understood(message, sender, "unclear", doubt=str(doubt))
    given = reading.doubt, reading.question, reading.hold_minutes
    return Understood(message, sender, reading.intent, requests, about, *given)


def _speaks_of_others(reading: Reading) -> bool:
    """Any answer would tell an outsider who is on the staff, or when they work."""
    words = [*reading.about, *(each for ask in reading.asks for each in ask.shift + ask.for_shift)]
    named = any(ask.person or ask.colleague for ask in reading.asks)
    return named or any(each.kind == "owner" for each in words)


def _request(ask: Ask, sender: Person, message: Message, house: House) -> Request:
    people = _named(ask.person, house) if ask.person else (sender,)
    # A message that speaks of its own sender as "she" may be from a parent on her phone.
    if ask.person and (people == (sender,) or not sender.manager):
        raise _Doubt("on_behalf")
    colleagues = _named(ask.colleague, house) if ask.colleague else ()
    # Said to a manager, "can you cover my Friday?" may only ask them to find someone.
    if ask.addressed and any(colleague.manager for colleague in colleagues):
        raise _Doubt("not_understood")
    # "I can't, but Zoe can" asks for more. Only the sender's name, or their manager's, is idle.
    for name in (each for each in ask.around if each.kind == "person"):
        named = vocabulary_of(house).names.get(name.text, ())
        if named and not any(p == sender or (p.manager and not sender.manager) for p in named):
            raise _Doubt("not_understood")
    if ask.impersonal and sender.manager:
        raise _Doubt("not_understood")
    return Request(
        ask.verb,
        people,
        colleagues,
        _in_context(_wanted(ask.shift, message, house), ask, message, house),
        _wanted(ask.for_shift, message, house),
        ask.anyone,
        ask.absent,
    )


def _in_context(wanted: Wanted, ask: Ask, message: Message, house: House) -> Wanted:
    """Other days in a message may mean another week, or a longer absence."""
    others: list[date] = []
    for each in (each for each in ask.around if each.kind != "person"):
        days = which_days([each.text], message.sent_at, house).days
        if each.kind == "return" and days and wanted.days:
            # "Back Tuesday" is the Tuesday after the absence.
            back = days[0] if days[0] > wanted.days[0] else days[0] + timedelta(weeks=1)
            others.append(back - timedelta(days=1))
        else:
            others += days
        twin = len(days) == 1 and any(days[0].weekday() == day.weekday() for day in wanted.days)
        if twin and each.kind == "day" and days[0] not in wanted.days:
            wanted = replace(wanted, days=wanted.days + days, day_in_doubt=True)
    return replace(wanted, away_until=max(others, default=None))


def _named(name: Mention, house: House) -> tuple[Person, ...]:
    if people := vocabulary_of(house).names.get(name.text):
        return tuple(people)
    raise _Doubt("unknown_name")


def _wanted(words: Words, message: Message, house: House) -> Wanted:
    if not words:
        return Wanted()

    def said(kind: MentionKind) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.text for each in words if each.kind == kind))

    owners = {_named(each, house) for each in words if each.kind == "owner"}
    holders = [person.id for people in owners for person in people]
    if len(holders) > 1:
        raise _Doubt("which_person")
    days = which_days(said("day"), message.sent_at, house)
    if said("day") and not days.days:
        raise _Doubt("no_shift")
    return Wanted(
        *days,
        ids=said("id"),
        terms=said("term"),
        parts=said("part"),
        times=tuple(map(which_times, said("time"))),
        holders=tuple(holders),
        it=bool(said("it")),
        both=bool(said("both")),
        rank=next((int(rank) if rank.lstrip("-").isdigit() else 0 for rank in said("rank")), None),
    )
