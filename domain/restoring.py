"""Who must be told that the schedule has gone back in time."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from domain import replies
from domain.board import Board
from domain.house import House
from domain.journal import Notice


class Standing(NamedTuple):
    """What people count on. They go by their email, which outlasts a restore as an id may not."""

    shifts: dict[str, list[str]]
    # Each payment's state, by its id.
    payments: dict[str, str]
    # Each page that can still be paid on, by its id: its buyer and its shift.
    pages: dict[str, tuple[str, str]]


def coming_shifts(board: Board) -> dict[str, list[str]]:
    people, words = board.house.people, replies.Wording(board.house)
    board.people.need(people)
    return {
        person.email: [words.shift(shift) for shift in board.held_by(id_) if shift.end > board.now]
        for id_, person in people.items()
    }


def notices(
    house: House, made_at: datetime, before: Standing | None, after: Standing
) -> list[Notice]:
    """The last is for the coordinator. `before` is what was replaced, if that could be read."""
    opening = replies.RESTORED.format(moment=replies.Wording(house).moment(made_at))
    if before is None:
        return [Notice("alert", None, f"{opening} {replies.CHANGES_UNKNOWN}", urgent=True)]
    told, strangers = [], []
    pages, unpaid = sorted(before.pages.keys() - after.pages.keys()), defaultdict(list)
    for email, shift in (before.pages[page] for page in pages):
        unpaid[email].append(replies.DO_NOT_PAY.format(shift=shift))
    for email in sorted({*before.shifts, *after.shifts}):
        was, now = before.shifts.get(email, []), after.shifts.get(email, [])
        lines = [replies.NO_LONGER_ON.format(shift=shift) for shift in was if shift not in now]
        lines += [replies.ON_AGAIN.format(shift=shift) for shift in now if shift not in was]
        lines += unpaid[email]
        if lines and (person := house.by_email.get(email)):
            told.append(
                Notice("notice", person.id, "\n".join([opening, *lines, replies.ASK_AGAIN]))
            )
        elif lines:
            strangers.append(email)
    count = len(told) + len(strangers)
    paid = sorted(id_ for id_, _ in before.payments.items() - after.payments.items())
    summary = [
        opening,
        replies.SEATS_CHANGED.format(people="1 person" if count == 1 else f"{count} people"),
        replies.NOT_ON_ROSTER.format(people=", ".join(strangers)) if strangers else "",
        replies.PAYMENTS_CHANGED.format(ids=", ".join(paid)) if paid else "",
        replies.PAGES_FORGOTTEN.format(ids=", ".join(pages)) if pages else "",
    ]
    alert = Notice("alert", None, " ".join(filter(None, summary)), urgent=bool(count or paid))
    return [*told, alert]
