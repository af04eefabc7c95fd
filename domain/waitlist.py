"""The waitlist: a freed seat is held for the first person who can take it, and offered once."""

from datetime import datetime, time, timedelta

from domain import replies
from domain.board import Board
from domain.deals import Deal, Question
from domain.policy import HOUR, can_take
from domain.schedule import Shift
from domain.turn import Turn

NIGHT_FROM, NIGHT_UNTIL = time(22), time(9)
NEAR = timedelta(hours=12)
SHORTEST_OFFER = timedelta(minutes=10)


def join(turn: Turn, person: int, shift: Shift, first_asked: int) -> None:
    """A place is the id of the message that first asked for the shift."""
    board, described = turn.board, turn.words.shift(shift)
    if can_take(board, person, shift):
        turn.reply(replies.SEAT_IS_FREE.format(id=shift.id, shift=described))
        return
    places = board.waitlists.get(shift.id, {})
    # Whoever has had their turn starts again at the back.
    place = places.get(person, first_asked) or turn.message_id or first_asked
    board.set_place(shift.id, person, place)
    ahead = sum(1 for other in board.waitlists[shift.id].values() if other and other < place)
    turn.reply(replies.WAITLISTED.format(place=ahead + 1, shift=described))


def restore_place(turn: Turn, offer: Question) -> None:
    """An offer that the schedule has overtaken does not use up a person's turn."""
    take = offer.deal.actions[0]
    shift = turn.board.shift(take.shift)
    if not (shift.cancelled or shift.seat_of(take.person)):
        turn.board.set_place(shift.id, take.person, int(offer.reason))


def offer_free_seats(turn: Turn, shift_id: str) -> None:
    board = turn.board
    waiting = board.waitlists.get(shift_id, {})
    for place, person in sorted((place, person) for person, place in waiting.items() if place):
        shift = board.shift(shift_id)
        if shift.seat_of(person):
            board.set_place(shift_id, person, None)
        elif any(seat.is_free(turn.now) for seat in shift.seats) and can_take(board, person, shift):
            board.set_place(shift_id, person, None)
            until = _offer_ends(board, shift)
            turn.hold(person, shift, until)
            deal = Deal.take(person, shift_id)
            question = turn.ask("offer", person, (deal,), until, reason=str(place))
            turn.tell(person, replies.OFFER.format(shift=turn.words.shift(shift)), question)
            turn.tell(person, replies.ANSWER_BY.format(until=turn.words.moment(until)), question)


def _offer_ends(board: Board, shift: Shift) -> datetime:
    house, now = board.house, board.now
    latest = shift.start - (house.rules.cutoff_hours or 0) * HOUR
    ends = now + house.rules.offer_hours * HOUR
    if latest - now <= NEAR:
        # Half of the time is left for whoever comes next.
        return min(ends, now + max((latest - now) / 2, SHORTEST_OFFER), latest)
    local = ends.astimezone(house.zone)
    if not NIGHT_UNTIL <= local.time() < NIGHT_FROM:
        morning = local.date() + timedelta(days=local.time() >= NIGHT_FROM)
        ends = house.at(morning, NIGHT_UNTIL)
    return min(ends, latest)
