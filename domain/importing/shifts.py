"""Applies a schedule file. Only what the file has changed since it was last imported counts,
and what staff or the coordinator have done in between comes first."""

import json
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from typing import Literal

from domain import editing, replies
from domain.errors import ShiftlockError
from domain.importing.pairing import Pairing, as_imported, pair
from domain.importing.shift_rows import Listed
from domain.importing.table import Report
from domain.schedule import Shift
from domain.turn import Turn

SOURCE = "import"
# People are told of a new shift only if it is this near: a first import is no news to them.
SHORT_NOTICE = timedelta(days=2)
Doubts = Literal["confirm", "keep"] | None


def import_shifts(turn: Turn, entries: list[Listed], doubts: Doubts, report: Report) -> None:
    _Import(turn, doubts, report).run(pair(turn.board, entries))


class _Import:
    def __init__(self, turn: Turn, doubts: Doubts, report: Report) -> None:
        self.turn, self.board, self.doubts, self.report = turn, turn.board, doubts, report
        self.describe = turn.words.shift
        # The (shift, person) pairs whose last change did not come from a file.
        self.by_hand: set[tuple[str, int | None]] = set()

    def run(self, pairing: Pairing) -> None:
        board, report = self.board, self.report
        self._settle_doubts(pairing)
        report.notes += [
            f"{e.row.place}: {s.id} stays cancelled." for e, s in pairing.same if s.cancelled
        ]
        edited = [
            (e, s) for e, s in pairing.same if s.imported != as_imported(e) and not s.cancelled
        ]
        report.counts["unchanged"] = len(pairing.same) - len(edited)
        people = {
            p for entry in [*pairing.new, *(e for e, _ in edited)] for p in entry.people or ()
        }
        people.update(holder for _, shift in edited for holder in shift.holders)
        board.people.need(people)
        board.questions.people.need(people)
        self._recall({s.id for _, s in edited} | {s.id for p in people for s in board.held_by(p)})

        entries: dict[str, Listed] = {}
        for entry, shift in edited:
            with report.collecting():
                self._update(entry, shift)
                entries[shift.id] = entry
        for entry in pairing.new:
            added = editing.add(self.turn, replace(entry.shift, imported=as_imported(entry)))
            self._did("added", self.describe(added))
            entries[added.id] = entry
        self._fill(entries, {shift.id for _, shift in edited}, people)
        self._check_overlaps(entries, people)
        report.stop_on_errors()

    def _did(self, verb: str, what: str) -> None:
        self.report.counts[verb] += 1
        self.report.changes.append(f"{verb}: {what}")

    def _settle_doubts(self, pairing: Pairing) -> None:
        if self.doubts == "keep":
            pairing.new += [entry for entry, _ in pairing.moved]
        elif self.doubts == "confirm":
            pairing.same += pairing.moved
            for shift in pairing.missing:
                editing.cancel(self.turn, shift)
                self._did("cancelled", self.describe(shift))
        elif pairing.moved or pairing.missing:
            lines = [
                "Nothing was imported. The file has no ids, so these need your word:",
                *(
                    f"moved? {self.describe(shift)}\n"
                    f"    to {self.describe(replace(entry.shift, id=entry.row.place))}"
                    for entry, shift in pairing.moved
                ),
                *(f"missing? {self.describe(shift)}" for shift in pairing.missing),
                "Add --confirm to move and cancel them, or --keep to leave them and add the rest.",
            ]
            raise ShiftlockError("\n".join(lines))

    def _recall(self, shifts: set[str]) -> None:
        sources = {
            (c.shift_id, c.person_id): c.source for c in self.board.records.changes_to(shifts)
        }
        self.by_hand = {pair for pair, source in sources.items() if source != SOURCE}

    def _update(self, entry: Listed, stored: Shift) -> None:
        board, turn = self.board, self.turn
        for holder in stored.holders:
            if entry.people is None or holder in entry.people:
                continue
            if (stored.id, holder) in self.by_hand:
                self._note(entry, holder, f"stays on {stored.id}, having taken it since")
            else:
                editing.dismiss(turn, holder, board.shift(stored.id), "")
                self._did("released", f"{turn.words.name(holder)} from {stored.id}")

        before = board.shift(stored.id)
        shift = self._merged(entry, before)
        if shift != before:
            editing.change(turn, shift)
            self._did(
                "changed", f"{self.describe(shift)}, {replies.counted(len(shift.seats), 'seat')}"
            )
        board.put(replace(shift, imported=as_imported(entry)))

    def _merged(self, entry: Listed, shift: Shift) -> Shift:
        """Field by field: one that the file lacks, or has not changed, stays as it is."""
        wanted, has, day_of = entry.shift, entry.row.columns, self.turn.house.day_of
        was, seats, _, *price = json.loads(shift.imported or "null") or ([None] * 5, None, None)
        if "price" in has and price != [*(wanted.price or ())]:
            shift = shift.priced(wanted.price)
        changed = [str(term) != before for term, before in zip(wanted.terms, was, strict=True)]
        for at, field in enumerate(("name", "role", "location")):
            if changed[at] and (field in has or not wanted.id):
                shift = replace(shift, **{field: getattr(wanted, field)})

        if any(changed[3:]) and wanted.terms[3:] != shift.terms[3:]:
            if shift.end < self.turn.now and day_of(shift.start) != day_of(wanted.start):
                raise entry.row.error("id", f"{shift.id} is a past shift. Give this one a new id.")
            takers = [
                self.turn.words.name(p) for p in shift.holders if (shift.id, p) in self.by_hand
            ]
            if takers and not self.doubts:
                problem = f"{' and '.join(takers)} took {self.describe(shift)}."
                raise entry.row.error("start", f"{problem} Add --confirm to move it, or --keep.")
            if not takers or self.doubts == "confirm":
                shift = replace(shift, start=wanted.start, end=wanted.end)

        says_seats = "seats" in has or not wanted.id or len(wanted.seats) > len(shift.seats)
        if says_seats and seats != len(wanted.seats):
            shift = shift.resized(len(wanted.seats))
            if len(shift.seats) > len(wanted.seats):
                self.report.notes.append(f"{entry.row.place}: {shift.id} keeps its taken seats.")
        return shift

    def _fill(self, entries: dict[str, Listed], before: set[str], people: set[int]) -> None:
        board, turn = self.board, self.turn
        chosen = {p: [s for s in board.held_by(p) if (s.id, p) in self.by_hand] for p in people}
        for id_, entry in entries.items():
            for person in entry.people or ():
                shift = board.shift(id_)
                seat = next((seat for seat in shift.seats if seat.is_free(turn.now)), None)
                if shift.seat_of(person):
                    continue
                if (id_, person) in self.by_hand:
                    self._note(entry, person, f"stays off {id_}, having left it since")
                elif not turn.house.people[person].active:
                    self._note(entry, person, "is deactivated, and was not assigned")
                elif any(other.overlaps(shift.start, shift.end) for other in chosen[person]):
                    self._note(entry, person, f"has since taken a shift that overlaps {id_}")
                elif seat is None:
                    self._note(entry, person, f"was not assigned: {id_} is taken or held")
                else:
                    away = any(shift.overlaps(*leave[1:]) for leave in board.time_off(person))
                    if away or not turn.house.people[person].can_work(shift.role):
                        why = "in their time off" if away else "outside their roles"
                        self._note(entry, person, f"is on {id_} as listed, though it is {why}")
                    turn.assign(person, shift, seat)
                    if person in entry.cover:
                        offered = seat._replace(holder=person, cover_wanted=True)
                        turn.put(board.shift(id_).with_seat(offered))
                    self._did("assigned", f"{turn.words.name(person)} to {id_}")
                    if id_ in before or turn.now < shift.start < turn.now + SHORT_NOTICE:
                        turn.tell(person, replies.ON.format(shift=self.describe(shift)))

    def _note(self, entry: Listed, person: int, what: str) -> None:
        self.report.notes.append(f"{entry.row.place}: {self.turn.words.name(person)} {what}.")

    def _check_overlaps(self, entries: dict[str, Listed], people: set[int]) -> None:
        for person in sorted(people):
            for one, other in pairwise(self.board.held_by(person)):
                if other.start < one.end:
                    listed, clash = (other, one) if other.id in entries else (one, other)
                    name = self.turn.words.name(person)
                    with self.report.collecting():
                        problem = f"{name} also works {self.describe(clash)}, which overlaps."
                        raise entries[listed.id].row.error("assigned", problem)
