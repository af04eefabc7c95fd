"""Cover: a seat stays with its holder until a colleague takes it."""

from itertools import islice
from zlib import crc32

from domain import replies
from domain.deals import Action, Deal
from domain.policy import can_take
from domain.schedule import Shift
from domain.turn import Turn

# Anyone may still take the seat; this only bounds how many are written to.
MAX_ASKED = 30


def seek(turn: Turn, holder: int, shift: Shift, asker: int | None) -> None:
    board, words = turn.board, turn.words
    seat = shift.seat_of(holder)
    if not seat or seat.cover_wanted:
        turn.tell(asker, replies.STILL_WAITING)
        return
    shift = shift.with_seat(seat._replace(cover_wanted=True))
    turn.put(shift)

    # The waitlist hears first. The rest go by a lot for each shift, so that all get their turn.
    waiting = board.waitlists.get(shift.id, {})
    suited = [
        p.id
        for p in turn.house.people.values()
        if p.active and not p.buyer and p.can_work(shift.role)
    ]
    suited.sort(key=lambda id_: (not waiting.get(id_), crc32(f"{shift.id} {id_}".encode())))
    board.people.need(suited[: 2 * MAX_ASKED])
    colleagues = list(islice((id_ for id_ in suited if can_take(board, id_, shift)), MAX_ASKED))

    about = {"name": words.name(holder), "shift": words.shift(shift)}
    for colleague in colleagues:
        deal = Deal((Action("take", colleague, shift.id, relieves=holder),), colleague)
        question = turn.ask("cover", colleague, (deal,), shift.start, holder)
        turn.tell(colleague, replies.COVER_CALL.format(**about), question)
    if not colleagues:
        turn.alert(replies.NO_COVER_ALERT.format(**about))
    count = replies.counted(len(colleagues), "colleague") if colleagues else "the coordinator"
    for reader in dict.fromkeys((asker, holder)):
        whose = words.whose(holder, reader)
        turn.tell(reader, replies.COVER_ASKED.format(count=count, whose=whose, **about))


def withdraw(turn: Turn, holder: int, shift: Shift) -> None:
    if seat := shift.seat_of(holder):
        turn.put(shift.with_seat(seat._replace(cover_wanted=False)))
        turn.affected[holder] = None
        turn.tell(holder, replies.COVER_WITHDRAWN)
        turn.tell(holder, replies.STILL_ON.format(shift=turn.words.shift(shift)))
