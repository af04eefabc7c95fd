"""What ties each seat to its record, and what waits to be said until the record agrees."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Protocol
from zlib import crc32

from domain.board import Board
from domain.deals import Move
from domain.journal import Cause, Notice
from domain.messages import Outcome
from domain.once import Once
from domain.schedule import Seat, Shift

HUBSPOT = Cause("hubspot")
TERMS = ("name", "role", "location", "start", "end")
# The fields whose history is read.
WATCHED = ("holder", *TERMS, "owner")
Fields = dict[str, str]


class Entry(NamedTuple):
    at: datetime
    value: str
    by_hand: bool


class Record(NamedTuple):
    id: str
    modified: datetime
    fields: Fields
    # Newest first. Search gives none.
    history: dict[str, list[Entry]]

    @property
    def version(self) -> str:
        return f"{self.modified.isoformat()} {crc32(ascii(self.fields).encode()):x}"


@dataclass(eq=False)
class Link:
    shift_id: str
    number: int
    record_id: str | None = None
    # Its record is to be read in the next pass.
    due: bool = True
    # Since when the seat has a change that its record has not shown.
    waiting_since: datetime | None = None
    # The seat as last noticed, and the holder's value with its marker for that state.
    stands_for: str = ""
    value: str | None = None
    # By field: the values that we have sent, and the history entries that we have dealt with.
    sent: dict[str, list[str]] = field(default_factory=dict)
    seen: dict[str, list[str]] = field(default_factory=dict)
    version: str = ""
    # An outside edit that is neither adopted nor put back yet.
    edit: Fields = field(default_factory=dict)
    edited_at: datetime | None = None
    # When a manager's word on its holder was last adopted.
    dictated_at: datetime | None = None
    missing_since: datetime | None = None
    # Its record is deleted, and the coordinator is to say what follows.
    gone: bool = False
    # We are deleting its record, so it is no manager's doing if that goes missing.
    discarded: bool = False
    # Records that a manager deleted, and may yet restore.
    former: list[str] = field(default_factory=list)
    # Who heard "taken" while the seat was unverified, and their places in line.
    refused: dict[int, int] = field(default_factory=dict)

    @property
    def troubled(self) -> bool:
        return bool(self.edit or self.missing_since)

    def seat_in(self, shift: Shift) -> Seat | None:
        return next((seat for seat in shift.seats if seat.number == self.number), None)

    def dictated_since(self, moment: datetime) -> bool:
        return self.dictated_at is not None and self.dictated_at >= moment

    def forget_record(self) -> None:
        self.record_id, self.missing_since, self.gone = None, None, False
        self.seen, self.edit, self.value, self.discarded = {}, {}, None, False

    def mark_verified(self) -> None:
        self.due, self.waiting_since, self.refused = False, None, {}


@dataclass
class Parcel:
    """What one turn says of its changes, or else to one person. It goes out whole."""

    id: int
    made_at: datetime
    # It waits for the changes made to its shifts up to then. With None it only keeps its place.
    needs: datetime | None
    moves: list[Move]
    shifts: set[str]
    notices: list[Notice]
    message_id: int | None = None
    outcome: Outcome = "answered"
    told_to_wait: bool = False

    @property
    def people(self) -> set[int]:
        told = {notice.person_id for notice in self.notices if notice.person_id}
        return told | {move.person for move in self.moves}

    @property
    def reply(self) -> Notice | None:
        return next((notice for notice in self.notices if notice.kind == "reply"), None)


class Ledger(Protocol):
    def links_of(self, shifts: Collection[str]) -> Iterable[Link]: ...
    def links_to(self, records: Collection[str]) -> Iterable[Link]: ...
    def troubled(self) -> Iterable[Link]: ...
    def parcels(self) -> list[Parcel]: ...


class Mirror:
    """The links and parcels as one transaction sees them, beside its board."""

    def __init__(self, board: Board, ledger: Ledger) -> None:
        self.board, self._ledger = board, ledger
        self.links: dict[str, dict[int, Link]] = defaultdict(dict)
        self.shifts: Once[str] = Once(lambda ids: self._remember(ledger.links_of(ids)))
        # The outcome and reply that a message has now. It has no reply while its caller waits.
        self.answers: dict[int, tuple[Outcome, str | None]] = {}
        self.put_back: dict[int, Outcome] = {}
        # What no longer waits, and is to join the outbox.
        self.cleared: list[Notice] = []

    @cached_property
    def parcels(self) -> list[Parcel]:
        return self._ledger.parcels()

    def of(self, shift: str) -> list[Link]:
        self.shifts.need([shift])
        return list(self.links[shift].values())

    def link(self, shift: str, number: int) -> Link:
        self.shifts.need([shift])
        return self.links[shift].setdefault(number, Link(shift, number))

    def by_record(self, records: Collection[str]) -> dict[str | None, Link]:
        return {link.record_id: link for link in self._remember(self._ledger.links_to(records))}

    def troubled(self) -> list[Link]:
        self._remember(self._ledger.troubled())
        return [link for links in self.links.values() for link in links.values() if link.troubled]

    def notice_changes(self, shifts: Collection[str]) -> None:
        """A seat that is no longer as its link knew it waits for its record."""
        self.shifts.need(shifts)
        for shift in map(self.board.shift, shifts):
            holders = {seat.number: seat.holder for seat in shift.seats}
            for number in holders.keys() | self.links[shift.id].keys():
                link = self.link(shift.id, number)
                state = f"{holders[number]} {terms_of(shift)}" if number in holders else ""
                if state != link.stands_for:
                    link.stands_for, link.value, link.due = state, None, True
                    link.waiting_since = link.waiting_since or self.board.now

    def _remember(self, stored: Iterable[Link]) -> list[Link]:
        return [self.links[link.shift_id].setdefault(link.number, link) for link in stored]


def terms_of(shift: Shift) -> Fields:
    values = shift.name, shift.role, shift.location, stamp(shift.start), stamp(shift.end)
    return dict(zip(TERMS, values, strict=True))


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
