"""Resolves what either reader found against the records: the sender, the days and the names."""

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
    try:
        requests = tuple(_request(ask, sender, message, house) for ask in reading.asks)
        about = _wanted(reading.about, message, house)
    except _Doubt as doubt:
        return Understood(message, sender, "unclear", doubt=str(doubt))
    given = reading.doubt, reading.question, reading.hold_minutes
    return Understood(message, sender, reading.intent, requests, about, *given)


def _request(ask: Ask, sender: Person, message: Message, house: House) -> Request:
    people = _named(ask.person, house) if ask.person else (sender,)
    # A message that speaks of its own sender as "she" may be from a parent on her phone.
    if ask.person and (people == (sender,) or not sender.manager):
        raise _Doubt("on_behalf")
    colleagues = _named(ask.colleague, house) if ask.colleague else ()
    # Said to a manager, "can you cover my Friday?" may only ask them to find someone.
    if ask.addressed and any(colleague.manager for colleague in colleagues):
        raise _Doubt("not_understood")
    # "Ben rang, can't make it" has no "I". Only a manager's name can be a mere greeting.
    names = vocabulary_of(house).names
    others = [
        p
        for name in (() if ask.person else ask.named_before)
        for p in names.get(name.text, ())
        if p != sender
    ]
    if any(sender.manager or not other.manager for other in others):
        raise _Doubt("not_understood")
    if ask.impersonal and sender.manager:
        raise _Doubt("not_understood")
    return Request(
        ask.verb,
        people,
        colleagues,
        _wanted(ask.shift, message, house),
        _wanted(ask.for_shift, message, house),
        ask.anyone,
        ask.absent,
    )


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
