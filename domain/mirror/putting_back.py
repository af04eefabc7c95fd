"""A claim that loses its record before anyone has heard yes: another seat, or none of it."""

from domain import replies
from domain.deals import Move
from domain.journal import Notice
from domain.mirror.links import Mirror, Parcel
from domain.schedule import Seat, Shift
from domain.turn import Turn


def unheard_claim(mirror: Mirror, person: int, shift: str) -> Parcel | None:
    claim = Move(person, shift, gained=True)
    return next((parcel for parcel in reversed(mirror.parcels) if claim in parcel.moves), None)


def seat(turn: Turn, person: int, shift: Shift, free: Seat, note: str) -> None:
    """Whoever the seat was held for hears that their offer has ended."""
    if free.held_for:
        turn.affected[free.held_for] = None
    turn.assign(person, shift, free, note)


def rehouse(mirror: Mirror, turn: Turn, person: int, shift_id: str, lost: int) -> None:
    """For a person who has just been taken off the seat numbered `lost`."""
    shift, parcel = turn.board.shift(shift_id), unheard_claim(mirror, person, shift_id)
    if not parcel or shift.seat_of(person):
        return
    others = (s for s in _room_for(mirror, person, shift) if s.number != lost)
    if other := next((each for each in others if each.is_free(turn.now)), None):
        seat(turn, person, shift, other, "another seat")
        parcel.needs = turn.now
    else:
        _put_back(mirror, turn, parcel, shift)


def _room_for(mirror: Mirror, person: int, shift: Shift) -> list[Seat]:
    if any(held.overlaps(shift.start, shift.end) for held in mirror.board.held_by(person)):
        return []
    free = (s for s in shift.seats if not s.holder and not mirror.link(shift.id, s.number).troubled)
    return sorted(free, key=lambda each: each.held_for is not None)


def _with_dependents(mirror: Mirror, first: Parcel) -> list[Parcel]:
    def builds_on(later: Move, move: Move) -> bool:
        took_its_place = later.gained and not move.gained
        return later.shift == move.shift and (later.person == move.person or took_its_place)

    doomed = [first]
    for parcel in mirror.parcels[mirror.parcels.index(first) + 1 :]:
        if any(builds_on(a, b) for a in parcel.moves for each in doomed for b in each.moves):
            doomed.append(parcel)
    return doomed


def _put_back(mirror: Mirror, turn: Turn, first: Parcel, lost: Shift) -> None:
    board, doomed = turn.board, _with_dependents(mirror, first)
    sorry = replies.LOST_TO_HUBSPOT.format(shift=turn.words.shift(lost))
    # Each person's first move on a shift says whether they held it before.
    held_before: dict[tuple[int, str], bool] = {}
    for person, id_, gained in (move for parcel in doomed for move in parcel.moves):
        held_before.setdefault((person, id_), not gained)
    if len(held_before) > 1 or not first.message_id:
        shifts = map(board.shift, sorted({id_ for _, id_ in held_before}))
        turn.alert(replies.PUT_BACK_ALERT.format(shifts="; ".join(map(turn.words.shift, shifts))))
    later = mirror.parcels[mirror.parcels.index(first) :]
    for (person, id_), held in sorted(held_before.items(), key=lambda pair: pair[1]):
        shift = board.shift(id_)
        if not held:
            turn.release(person, shift, "put back")
            for parcel in later:
                parcel.notices = [_without(notice, person, id_) for notice in parcel.notices]
            board.journal.notices = [_without(n, person, id_) for n in board.journal.notices]
            continue
        room = _room_for(mirror, person, shift)
        if room := [
            s for s in room if not mirror.link(id_, s.number).dictated_since(first.made_at)
        ]:
            seat(turn, person, shift, room[0], "put back")
        kept = turn.bookings[person][id_] = board.shift(id_).seat_of(person) is not None
        sentence = replies.STILL_ON if kept else replies.OFF
        turn.tell(person, sentence.format(shift=turn.words.shift(shift)))
    for parcel in doomed:
        _turn_down(mirror, parcel, sorry)


def _turn_down(mirror: Mirror, parcel: Parcel, sorry: str) -> None:
    movers = {move.person for move in parcel.moves}
    parcel.outcome = "taken" if any(move.gained for move in parcel.moves) else "refused"
    parcel.notices = [
        notice._replace(body=sorry, bookings=None, question_id=None)
        if notice.kind == "reply" or (notice.person_id in movers and notice.kind == "notice")
        else notice
        for notice in parcel.notices
    ]
    parcel.moves, parcel.needs = [], None
    if parcel.message_id:
        mirror.put_back[parcel.message_id] = parcel.outcome


def _without(notice: Notice, person: int, shift: str) -> Notice:
    """Nothing that still waits may say that the person has the shift."""
    if notice.person_id != person:
        return notice
    lines = [line for line in notice.body.splitlines() if shift not in replies.shifts_named(line)]
    bookings = tuple(each for each in notice.bookings or () if each[0] != shift)
    return notice._replace(body="\n".join(lines) or replies.OVERTAKEN, bookings=bookings or None)
