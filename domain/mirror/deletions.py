"""Records that have vanished from HubSpot, or are no longer marked as shifts."""

from dataclasses import replace
from datetime import timedelta

from domain import editing, replies
from domain.aftermath import turn_of
from domain.mirror import putting_back
from domain.mirror.links import HUBSPOT, Link, Mirror
from domain.turn import Turn

# One read that misses a record may only be stale.
GONE_AFTER = timedelta(seconds=20)
MANY = 5


def follow_deletions(mirror: Mirror, read: list[Link]) -> None:
    """`read` holds the links whose records the last read has missed."""
    board = mirror.board
    gone = [
        link
        for link in read
        if not link.gone and board.now - (link.missing_since or board.now) >= GONE_AFTER
    ]
    missing = sum(bool(link.missing_since) for link in mirror.troubled()) if gone else 0
    with turn_of(board, HUBSPOT) as turn:
        if missing >= MANY:
            turn.alert(replies.MANY_DELETED_ALERT.format(count=missing), urgent=True)
        for link in gone:
            shift = board.shift(link.shift_id)
            holder = seat.holder if (seat := link.seat_in(shift)) else None
            if missing >= MANY:
                link.gone = True
            elif holder and not putting_back.unheard_claim(mirror, holder, shift.id):
                link.gone = True
                told = {"name": turn.words.name(holder), "shift": turn.words.shift(shift)}
                turn.alert(replies.TAKEN_DELETED_ALERT.format(**told), urgent=True)
            else:
                remove_seat(mirror, turn, link)


def remove_seat(mirror: Mirror, turn: Turn, link: Link) -> None:
    board, id_ = turn.board, link.shift_id
    link.former += [link.record_id] if link.record_id else []
    if seat := link.seat_in(board.shift(id_)):
        if seat.holder and putting_back.unheard_claim(mirror, seat.holder, id_):
            turn.release(seat.holder, board.shift(id_))
            putting_back.rehouse(mirror, turn, seat.holder, id_, seat.number)
        elif seat.holder:
            turn.tell(seat.holder, replies.CHANGED_IN_HUBSPOT)
            editing.dismiss(turn, seat.holder, board.shift(id_), "deleted in HubSpot")
        shift = board.shift(id_)
        if others := tuple(each for each in shift.seats if each.number != seat.number):
            editing.change(turn, replace(shift, seats=others))
        else:
            editing.cancel(turn, shift)
    link.forget_record()


def settle_deleted(mirror: Mirror, accept: bool) -> int:
    """The coordinator's answer: the seats go too, or their records are made again."""
    gone = [link for link in mirror.troubled() if link.gone]
    with turn_of(mirror.board, HUBSPOT) as turn:
        for link in gone:
            if accept:
                remove_seat(mirror, turn, link)
            link.forget_record()
            link.due = True
    return len(gone)
