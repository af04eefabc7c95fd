"""Whether a deal can go ahead, and if not, the first reason why."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from domain import replies
from domain.board import Board
from domain.deals import Action, Deal, Question
from domain.payments.terms import is_for_coordinator, to_pay_for
from domain.schedule import Person, Shift

OVERRIDABLE = {"role", "time_off", "rest", "weekly_hours", "cutoff", "started"}
ASKED_IN_TIME = {"cutoff", "started"}
# A colleague hears only the name of these, as their details give away a schedule.
PRIVATE = {"overlap", "time_off", "rest", "weekly_hours"}
NO_SEAT = {"full", "held"}
HOUR = timedelta(hours=1)


class Obstacle(NamedTuple):
    reason: str
    person: int
    shift: Shift
    detail: str = ""


def obstacle(board: Board, deal: Deal) -> Obstacle | None:
    set_aside = OVERRIDABLE if deal.override else ASKED_IN_TIME if deal.paid else ()
    return next((each for each in obstacles(board, deal) if each.reason not in set_aside), None)


def can_take(board: Board, person: int, shift: Shift) -> bool:
    return obstacle(board, Deal.take(person, shift.id)) is None


def obstacles(board: Board, deal: Deal) -> Iterator[Obstacle]:
    """Rules come before seats, so that only someone who could have had a seat counts as demand."""
    moves = deal.moves
    losses = [(person, board.shift(id_)) for person, id_, gained in moves if not gained]
    gains = [(person, board.shift(id_)) for person, id_, gained in moves if gained]
    covers = [(a.person, board.shift(a.shift)) for a in deal.actions if a.is_cover]

    for person, shift in losses + covers + gains:
        if shift.cancelled:
            yield Obstacle("cancelled", person, shift)
        if shift.start <= board.now:
            yield Obstacle("started", person, shift)

    given_up: set[tuple[int, str]] = set()
    for person, shift in losses + covers:
        if not shift.seat_of(person) or (person, shift.id) in given_up:
            yield Obstacle("not_held", person, shift)
        given_up.add((person, shift.id))

    schedules: dict[int, list[Shift]] = {}
    for person, shift in gains:
        if person not in schedules:
            lost = {each.id for loser, each in losses if loser == person}
            schedules[person] = [held for held in board.held_by(person) if held.id not in lost]
        if deal.asker is not None and board.house.people[person].buyer and not shift.cost:
            yield Obstacle("staff_only", person, shift)
        yield from _breaches(board, board.house.people[person], shift, schedules[person])
        schedules[person].append(shift)

    if hours := board.house.rules.cutoff_hours:
        for person, shift in losses + gains:
            if shift.start - board.now < hours * HOUR:
                yield Obstacle("cutoff", person, shift, f"{hours:g} hours")

    if priced := to_pay_for(board, deal):
        yield from _bars_to_buying(board, deal, priced)
    yield from _missing_seats(board, deal)


def _breaches(board: Board, person: Person, shift: Shift, held: list[Shift]) -> Iterator[Obstacle]:
    house, words = board.house, replies.Wording(board.house)

    def breach(reason: str, detail: str = "") -> Obstacle:
        return Obstacle(reason, person.id, shift, detail)

    if not person.active:
        yield breach("inactive")
    if shift.seat_of(person.id):
        yield breach("already")
    if not person.can_work(shift.role):
        yield breach("role", shift.role)
    for other in held:
        if other.overlaps(shift.start, shift.end):
            yield breach("overlap", words.hours(other))
    if any(shift.overlaps(leave.start, leave.end) for leave in board.time_off(person.id)):
        yield breach("time_off")
    if rest := house.rules.rest_hours:
        for other in held:
            if other.overlaps(shift.start - rest * HOUR, shift.end + rest * HOUR):
                yield breach("rest", f"{words.hours(other)}; the house asks for {rest:g} hours off")
    if cap := house.rules.weekly_hours:
        week = house.week_of(shift.start)

        def hours_of(shifts: list[Shift]) -> float:
            return sum(s.length / HOUR for s in shifts if house.week_of(s.start) == week)

        # Someone whom a manager has put over the cap may still trade like for like.
        hours = hours_of([*held, shift])
        if hours > max(cap, hours_of(board.held_by(person.id))) + 1e-9:
            yield breach("weekly_hours", f"{hours:g} hours, over the limit of {cap:g}")


def _bars_to_buying(board: Board, deal: Deal, shift: Shift) -> Iterator[Obstacle]:
    first, *others = deal.actions
    if others or first.verb != "take":
        yield Obstacle("priced", first.person, shift, shift.id)
    held = [q.deal.shifts[0] for q in board.questions.open_of(first.person) if _is_unpaid(board, q)]
    unpaid = [*map(board.shift, sorted({*held, *board.till.unpaid(first.person, board.now)}))]
    if shift not in unpaid:
        for other in (each for each in unpaid if each.overlaps(shift.start, shift.end)):
            yield Obstacle("unpaid_overlap", first.person, shift, other.id)
        if len(unpaid) >= board.house.rules.unpaid_holds:
            yield Obstacle("unpaid_holds", first.person, shift, ", ".join(s.id for s in unpaid))


def _is_unpaid(board: Board, question: Question) -> bool:
    return question.kind in ("hold", "approval") and bool(to_pay_for(board, question.deal))


def _missing_seats(board: Board, deal: Deal) -> Iterator[Obstacle]:
    """A trade or a give brings its own seats; any other gain must find one."""
    draft: dict[str, Shift] = {}
    moves = [move for action in deal.actions if action.colleague is None for move in action.moves]
    for person, id_, gained in sorted(moves, key=lambda move: move.gained):
        shift = draft.get(id_) or board.shift(id_)
        if seat := shift.seat_for(person, board.now) if gained else shift.seat_of(person):
            holder = person if gained else None
            draft[id_] = shift.with_seat(seat._replace(holder=holder, cover_wanted=False))
        elif holds := [s.held_until for s in shift.seats if s.on_offer and s.held_until]:
            yield Obstacle("held", person, shift, replies.Wording(board.house).moment(min(holds)))
        else:
            yield Obstacle("full", person, shift)


def is_paying(board: Board, deal: Deal) -> bool:
    """Whoever has a checkout has had any approval that it needed."""
    shift = to_pay_for(board, deal)
    return shift is not None and shift.id in board.till.unpaid(deal.asker or 0, board.now)


def needs_approval(board: Board, deal: Deal) -> bool:
    rules = board.house.rules
    if deal.approved or deal.asker is None:
        return False
    if is_for_coordinator(board, deal):
        return True
    if board.house.people[deal.asker].manager or is_paying(board, deal):
        return False

    def is_checked(action: Action) -> bool:
        # Taking over a seat is a drop by its holder, and as good as a give.
        seat = board.shift(action.shift).seat_for(action.person, board.now, action.relieves)
        if action.verb == "take" and seat and seat.holder is not None:
            return rules.approve_takes or rules.approve_drops or rules.approve_swaps
        needed = {"take": rules.approve_takes, "drop": rules.approve_drops}
        return needed.get(action.verb, rules.approve_swaps)

    return any(is_checked(action) for action in deal.actions if not action.is_cover)
