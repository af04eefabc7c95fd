"""One pass: learn from the records just read, then say what is to be written."""

from collections import Counter
from dataclasses import dataclass, field, replace
from secrets import token_hex
from zlib import crc32

from domain import editing, replies
from domain.aftermath import turn_of
from domain.errors import ShiftlockError
from domain.mirror.deletions import follow_deletions
from domain.mirror.edits import MARKER, NOBODY, OutOfRange, adopt_edits, with_terms
from domain.mirror.erasing import marker_of
from domain.mirror.links import HUBSPOT, WATCHED, Entry, Fields, Link, Mirror, Record, terms_of
from domain.schedule import Seat, Shift
from domain.text import fold
from domain.turn import Turn

HISTORY_KEPT = 20
REMEMBERED = 60
SeatKey = tuple[str, int]


@dataclass
class Writes:
    create: dict[SeatKey, Fields] = field(default_factory=dict)
    update: dict[str, Fields] = field(default_factory=dict)
    archive: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.create or self.update or self.archive)


def compare(
    mirror: Mirror, seats: list[SeatKey], records: dict[str, Record], installation: str
) -> Writes:
    """`records` holds what was found of those seats' records, and any that no seat has yet."""
    board, writes = mirror.board, Writes()
    mirror.shifts.need(shift for shift, _ in seats)
    board.ids.need(fold(shift) for shift, _ in seats)
    links = [mirror.link(*seat) for seat in seats]
    known, missed = mirror.by_record(records), []
    with turn_of(board, HUBSPOT) as turn:
        for link in links:
            if record := records.get(link.record_id or ""):
                _learn(turn, link, record)
            elif link.discarded:
                link.forget_record()
            elif link.record_id:
                link.missing_since = link.missing_since or board.now
                missed.append(link)
        for record in (record for record in records.values() if record.id not in known):
            links += _take_in(mirror, turn, record, installation, writes)
    adopt_edits(mirror)
    follow_deletions(mirror, missed)
    mirror.notice_changes(list(board.originals))
    for link in dict.fromkeys(links):
        _plan(mirror, link, records.get(link.record_id or ""), installation, writes)
    return writes


def _is_ours(link: Link, name: str, entry: Entry) -> bool:
    """Of a value that named someone who has been erased, only the marker is kept."""
    sent = link.sent.get(name, ())
    is_marked = name == "holder" and marker_of(entry.value) in sent
    return not entry.by_hand and (entry.value in sent or is_marked)


def _labelled(history: list[Entry]) -> dict[str, Entry]:
    """Oldest first. Entries have no ids, and their times may tie."""
    repeats, labelled = Counter[Entry](), {}
    for entry in reversed(history):
        repeats[entry] += 1
        digest = crc32(entry.value.encode())
        labelled[f"{entry.at.timestamp():.3f} {digest:x} {repeats[entry]}"] = entry
    return labelled


def _learn(turn: Turn, link: Link, record: Record) -> None:
    """Notes each outside entry that is new, even one that a write of ours has since covered."""
    shift, first_read = turn.words.shift(turn.board.shift(link.shift_id)), not link.seen
    link.version, link.missing_since, link.gone = record.version, None, False
    for name in WATCHED:
        history, seen = _labelled(record.history[name]), link.seen.get(name, [])
        new = [label for label in history if label not in seen]
        link.seen[name] = (seen + new)[-REMEMBERED:]
        if len(new) >= HISTORY_KEPT:
            turn.alert(replies.HISTORY_CUT_ALERT.format(shift=shift, field=name))
        outside = [history[label] for label in new if not _is_ours(link, name, history[label])]
        if outside and name != "owner":
            newest = max(reversed(outside), key=lambda e: (e.at, e.value == record.fields[name]))
            link.edit[name], link.edited_at = newest.value, turn.now
        elif any(entry.by_hand or not first_read for entry in outside):
            turn.alert(replies.OWNER_ALERT.format(shift=shift))


def _take_in(
    mirror: Mirror, turn: Turn, record: Record, installation: str, writes: Writes
) -> list[Link]:
    """A record that no seat has: one of ours whose reply was lost, or a manager's new shift."""
    holders = record.history["holder"]
    shift_id = record.fields["seat"].removeprefix(f"{installation}/").rpartition("/")[0]
    for link in mirror.of(shift_id):
        if record.id in link.former or not any(_is_ours(link, "holder", e) for e in holders):
            continue
        if not link.record_id:
            link.record_id = record.id
            _learn(turn, link, record)
            return [link]
        writes.archive.append(record.id)
        if any(not _is_ours(link, name, e) for name in WATCHED for e in record.history[name]):
            shift = turn.words.shift(turn.board.shift(shift_id))
            _alert_once(turn, record.id, replies.DUPLICATE_ALERT.format(shift=shift, id=record.id))
        return []
    try:
        blank = Shift("", "", "", "", turn.now, turn.now, editing.empty_seats(1))
        link = _seat_for(mirror, turn, with_terms(blank, record.fields, turn.now), record)
    except OutOfRange:
        return []
    except ShiftlockError as error:
        _alert_once(turn, record.id, replies.NOT_A_SHIFT_ALERT.format(id=record.id, why=error))
        return []
    link.record_id, link.version = record.id, record.version
    link.seen = {name: list(_labelled(record.history[name])) for name in WATCHED}
    if MARKER.sub("", record.fields["holder"]).strip() not in ("", NOBODY):
        link.edit, link.edited_at = {"holder": record.fields["holder"]}, turn.now
    return [link]


def _seat_for(mirror: Mirror, turn: Turn, new: Shift, record: Record) -> Link:
    """A record with the very terms of a shift is a seat of that shift."""
    twins = [s for s in turn.board.on(turn.house.day_of(new.start)) if s.terms == new.terms]
    if not twins:
        return mirror.link(editing.add(turn, new).id, 1)
    shift, typed = twins[0], record.fields["holder"].lower()

    def fit(holder: int | None) -> tuple[bool, bool]:
        return not holder or turn.house.people[holder].email not in typed, holder is not None

    for seat in sorted(shift.seats, key=lambda seat: fit(seat.holder)):
        if not (link := mirror.link(shift.id, seat.number)).record_id:
            return link
    # A number whose old record is still to be removed cannot be used again.
    number = max(link.number for link in mirror.of(shift.id)) + 1
    editing.change(turn, replace(shift, seats=(*shift.seats, Seat(number))))
    return mirror.link(shift.id, number)


def _alert_once(turn: Turn, record: str, text: str) -> None:
    turn.alert(text, key=f"hubspot {record} {crc32(text.encode())}")


def _plan(
    mirror: Mirror, link: Link, record: Record | None, installation: str, writes: Writes
) -> None:
    """What is to be sent is stored with the link, and so committed before it is sent."""
    shift = mirror.board.shift(link.shift_id)
    seat = link.seat_in(shift)
    if not seat:
        if record:
            link.discarded = True
            writes.archive.append(record.id)
        else:
            link.forget_record()
            link.mark_verified()
        return
    if link.troubled:
        # A record that is missed for the first time is looked for once more straight away.
        link.due = link.missing_since == mirror.board.now
        # A deleted record names nobody, so a drop need not wait for it.
        if link.gone and not seat.holder:
            link.mark_verified()
        return
    holder = mirror.board.house.people[seat.holder].email if seat.holder else NOBODY
    link.value = link.value or f"{holder} [k{token_hex(4)}]"
    key = f"{installation}/{shift.id}/{seat.number}"
    wanted = terms_of(shift) | {"holder": link.value, "seat": key}
    shown = record.fields if record else dict.fromkeys(wanted, "")
    differing = {name: value for name, value in wanted.items() if shown[name] != value}
    for name, value in differing.items():
        earlier = [each for each in link.sent.get(name, []) if each != value]
        link.sent[name] = [*earlier, value][-REMEMBERED:]
    link.due, link.discarded = True, False
    if not record:
        writes.create[shift.id, seat.number] = differing
    elif differing:
        writes.update[record.id] = differing
    else:
        link.mark_verified()
