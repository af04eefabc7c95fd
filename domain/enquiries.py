"""Answers that change nothing: what is open, and when someone works."""

from itertools import islice

from domain import replies
from domain.house import days_from
from domain.matching import narrow
from domain.openings import takeable
from domain.requests import Wanted
from domain.schedule import Person
from domain.turn import Turn

MAX_LISTED = 10


def what_is_open(turn: Turn, person: Person, about: Wanted) -> None:
    days = about.days or days_from(turn.house.day_of(turn.now), 14)
    # Day by day, as the first often fills the list. A word must be weighed against them all.
    spans = [days] if about.terms or about.parts else [[day] for day in sorted(days)]
    vacant = (
        shift
        for span in spans
        for shift in narrow(turn.board.suited_to(person, span, vacant=True), about, turn.house.zone)
    )
    if shifts := list(islice(takeable(turn.board, person.id, vacant), MAX_LISTED)):
        turn.reply(replies.OPEN_SHIFTS.format(example=shifts[0].id))
        turn.reply(replies.bullets(map(turn.words.shift, shifts)))
    else:
        turn.reply(replies.NO_OPEN_SHIFTS.format(when=_when(about, "in the next two weeks")))


def when_do_i_work(turn: Turn, person: Person, about: Wanted) -> None:
    shifts = [
        shift
        for shift in turn.board.held_by(person.id)
        if shift.end > turn.now and (not about.days or turn.house.day_of(shift.start) in about.days)
    ]
    if not shifts:
        turn.reply(replies.NO_SHIFTS.format(when=_when(about, "coming up")))
        return
    turn.reply(replies.YOUR_SHIFTS)
    turn.reply(replies.bullets(map(turn.words.shift, shifts[:MAX_LISTED])))
    if len(shifts) > MAX_LISTED:
        turn.reply(replies.AND_MORE.format(count=len(shifts) - MAX_LISTED))


def _when(about: Wanted, otherwise: str) -> str:
    days = [f"{day:%A} {day.day} {day:%B}" for day in about.days]
    if len(days) > 2:
        return f"from {days[0]} to {days[-1]}"
    return f"on {' or '.join(days)}" if days else otherwise
