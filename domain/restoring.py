"""Who must be told that the schedule has gone back in time."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from domain import replies
from domain.board import Board
from domain.journal import Notice
from domain.schedule import Shift, in_order

RESTORED = "The schedule has been put back to how it was on {moment}."
NO_LONGER_ON = "You're no longer on: {shift}."
ON_AGAIN = "You're on again: {shift}."
ASK_AGAIN = "If that is not what you want, please ask again."
SEATS_CHANGED = "This changed the coming shifts of {people}."
NOT_ON_ROSTER = "Tell these yourself, as they are no longer on the roster: {people}."
CHANGES_UNKNOWN = (
    "What was changed since then is not known. Slack and email are read again from then on. "
    "Ask staff to check any shift that they were given in another way."
)

# Each person's coming shifts, by their email, which outlasts a restore where an id may not.
Bookings = Mapping[str, Iterable[Shift]]


def coming(board: Board) -> Bookings:
    people = board.house.people
    board.people.need(people)
    return {
        person.email: [shift for shift in board.held_by(id_) if shift.end > board.now]
        for id_, person in people.items()
    }


def notices(board: Board, made_at: datetime, before: Bookings | None) -> list[Notice]:
    """The last is for the coordinator. `before` is what was replaced, if that could be read."""
    words, after = replies.Wording(board.house), coming(board)
    opening = RESTORED.format(moment=words.moment(made_at))
    if before is None:
        return [Notice("alert", None, f"{opening} {CHANGES_UNKNOWN}", urgent=True)]
    told, strangers = [], []
    for email in sorted({*before, *after}):
        was, now = (
            [words.shift(shift) for shift in sorted(each.get(email, ()), key=in_order)]
            for each in (before, after)
        )
        lines = [NO_LONGER_ON.format(shift=shift) for shift in was if shift not in now]
        lines += [ON_AGAIN.format(shift=shift) for shift in now if shift not in was]
        if lines and (person := board.house.by_email.get(email)):
            told.append(Notice("notice", person.id, "\n".join([opening, *lines, ASK_AGAIN])))
        elif lines:
            strangers.append(email)
    count = len(told) + len(strangers)
    summary = [
        opening,
        SEATS_CHANGED.format(people="1 person" if count == 1 else f"{count} people"),
    ]
    summary += [NOT_ON_ROSTER.format(people=", ".join(strangers))] if strangers else []
    return [*told, Notice("alert", None, " ".join(summary), urgent=bool(count))]
