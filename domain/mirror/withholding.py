"""Holds back what a turn says until HubSpot shows its changes, and lets it go in order."""

from collections import defaultdict
from datetime import timedelta

from domain import replies
from domain.aftermath import turn_of
from domain.deals import Move
from domain.journal import Change, Notice
from domain.messages import DIRECT
from domain.mirror.links import HUBSPOT, Mirror, Parcel

# After this long, a sender is told that their request waits.
PATIENCE = timedelta(seconds=15)
# The message behind a turn, and the one person where each is told apart.
Group = tuple[int | None, int | None]


def withhold(mirror: Mirror) -> None:
    """The last thing that the lane does before it writes."""
    mirror.notice_changes(list(mirror.board.originals))
    _offer_to_the_refused(mirror)
    _wrap(mirror)
    release(mirror)
    tell_to_wait(mirror, PATIENCE)
    mirror.board.journal.notices += mirror.cleared


def _offer_to_the_refused(mirror: Mirror) -> None:
    board = mirror.board
    lost = [attempt for attempt in board.journal.attempts if attempt.outcome == "taken"]
    mirror.shifts.need(attempt.shift_id for attempt in lost)
    for attempt in lost:
        for link in mirror.of(attempt.shift_id):
            if link.waiting_since and attempt.message_id:
                link.refused.setdefault(attempt.person_id, attempt.message_id)
    with turn_of(board, HUBSPOT) as turn:
        for shift in map(board.shift, list(board.originals)):
            for link in mirror.of(shift.id):
                if link.refused and (seat := link.seat_in(shift)) and seat.holder is None:
                    for person, place in link.refused.items():
                        if not board.waitlists.get(shift.id, {}).get(person):
                            board.set_place(shift.id, person, place)
                    link.refused, turn.touched[shift.id] = {}, None


def _wrap(mirror: Mirror) -> None:
    board, journal = mirror.board, mirror.board.journal
    in_bulk = any(
        change.source == "import" or (change.kind == "added" and change.source != HUBSPOT.source)
        for change in journal.changes
    )

    def group(message: int | None, person: int | None) -> Group:
        return (message, None) if message or not in_bulk else (None, person)

    changes: dict[Group, list[Change]] = defaultdict(list)
    for change in journal.changes:
        changes[group(change.message_id, change.person_id)].append(change)
    told: dict[Group, list[Notice]] = defaultdict(list)
    # The coordinator and strangers are promised no seat, so what they hear never waits.
    personal = [notice for notice in journal.notices if notice.person_id]
    journal.notices = [notice for notice in journal.notices if not notice.person_id]
    waiting = {person for parcel in mirror.parcels for person in parcel.people}
    for notice in personal:
        key = group(notice.message_id, notice.person_id)
        # What promises no seat waits only for its own reader, so that no wait spreads.
        if notice.kind == "question" or not changes[key]:
            key = notice.message_id, notice.person_id
        # A reminder is made afresh until it is queued.
        if not (notice.key and notice.person_id in waiting):
            told[key].append(notice)

    moved = {change.shift_id: change for change in journal.changes if change.kind == "changed"}
    last = max((parcel.id for parcel in mirror.parcels), default=0)
    for id_, key in enumerate(sorted(told, key=lambda key: key[0] or float("inf")), last + 1):
        booked = (shift for notice in told[key] for shift, _ in notice.bookings or ())
        changes[key] += (moved[shift] for shift in booked if shift in moved)
        ours = [change for change in changes[key] if change.source != HUBSPOT.source]
        moves = [Move(c.person_id, c.shift_id, c.kind == "assigned") for c in ours if c.person_id]
        shifts = {change.shift_id for change in changes[key]}
        parcel = Parcel(id_, board.now, board.now if ours else None, moves, shifts, told[key])
        if key[0] in journal.results and key[0] and parcel.reply:
            parcel.message_id, parcel.outcome = key[0], journal.results[key[0]].outcome
            mirror.answers[key[0]] = "pending", None
        mirror.parcels.append(parcel)


def release(mirror: Mirror, regardless: bool = False) -> None:
    """No parcel passes an earlier one that is for the same person, or about the same shift."""
    mirror.shifts.need(shift for parcel in mirror.parcels for shift in parcel.shifts)
    blocked: set[int | str] = set()
    kept = []
    for parcel in mirror.parcels:
        concerns = parcel.people | parcel.shifts
        if regardless or (blocked.isdisjoint(concerns) and _is_verified(mirror, parcel)):
            _hand_over(mirror, parcel)
        else:
            blocked |= concerns
            kept.append(parcel)
    mirror.parcels = kept


def _is_verified(mirror: Mirror, parcel: Parcel) -> bool:
    return not parcel.needs or not any(
        link.waiting_since and link.waiting_since <= parcel.needs
        for shift in parcel.shifts
        for link in mirror.of(shift)
    )


def _hand_over(mirror: Mirror, parcel: Parcel) -> None:
    for notice in parcel.notices:
        if notice.kind == "reply" and parcel.message_id:
            mirror.answers[parcel.message_id] = parcel.outcome, notice.body
            if parcel.told_to_wait and notice.route in DIRECT:
                notice = notice._replace(kind="notice", route="any")
            elif parcel.told_to_wait:
                notice = notice._replace(kind="followup")
        mirror.cleared.append(notice)


def tell_to_wait(mirror: Mirror, after: timedelta = timedelta()) -> None:
    for parcel in mirror.parcels:
        overdue = not parcel.told_to_wait and mirror.board.now - parcel.made_at >= after
        if overdue and parcel.message_id and (reply := parcel.reply):
            parcel.told_to_wait = True
            mirror.answers[parcel.message_id] = "pending", replies.AWAITS_HUBSPOT
            word = Notice("reply", reply.person_id, replies.AWAITS_HUBSPOT, parcel.message_id)
            mirror.cleared.append(word._replace(route=reply.route, public=True))
