"""The schedule as one transaction sees it: read when first needed, changed in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import chain
from typing import Protocol

from domain.deals import Question
from domain.errors import ShiftlockError
from domain.house import House
from domain.journal import Attempt, Change, Journal
from domain.once import Once
from domain.payments.till import Till, TillRecords
from domain.replies import shifts_named
from domain.schedule import Person, Shift, TimeOff, in_order
from domain.shelf import Shelf
from domain.text import fold

# Each shift's waitlist: every person's place in line, or None once they have had their turn.
Waitlists = dict[str, dict[int, int | None]]

# Far enough back for this week's hours and the longest rest.
LOOKBACK = timedelta(days=11)
# How long "it", "waitlist" and a late answer refer to what went before.
MEMORY = timedelta(days=3)


class Records(Protocol):
    """Where a board reads from. Lists of history are oldest first."""

    @property
    def till(self) -> TillRecords: ...
    def undecided(self, count: int) -> list[int]: ...
    def shifts(self, folded_ids: Collection[str]) -> Iterable[Shift]: ...
    def shifts_on(self, days: Collection[date]) -> Iterable[Shift]: ...
    def held_by(self, people: Collection[int], since: datetime) -> Iterable[str]: ...
    def time_off(self, people: Collection[int], since: datetime) -> Iterable[TimeOff]: ...
    def waitlists(self, since: datetime) -> Waitlists: ...
    def questions_of(self, people: Collection[int], since: datetime) -> Iterable[Question]: ...
    def questions_due(self, now: datetime) -> Iterable[Question]: ...
    def question(self, id_: int) -> Iterable[Question]: ...
    def last_question_id(self) -> int: ...
    def attempts_by(self, person: int, since: datetime) -> list[Attempt]: ...
    def changes_by(self, person: int, since: datetime) -> list[Change]: ...
    def last_naming_a_shift(self, person: int, since: datetime) -> Iterable[str]: ...
    def changes_to(self, shifts: Collection[str]) -> list[Change]: ...


class Board:
    def __init__(
        self,
        records: Records,
        house: House,
        now: datetime,
        since: datetime | None = None,
        shelf: Shelf | None = None,
    ) -> None:
        self.records, self.house, self.now = records, house, now
        self.since = min(since or now, now) - LOOKBACK
        self.journal = Journal()
        self.questions = Questions(records, now)
        self.till = Till(records.till)
        # Each changed shift as it was stored, or None for a new one.
        self.originals: dict[str, Shift | None] = {}
        self.waitlist_changes: set[tuple[str, int]] = set()

        self.shelf = shelf or Shelf(house.zone)
        self._shifts = self.shelf.shifts
        self._time_off: dict[int, list[TimeOff]] = defaultdict(list)
        self.ids = Once(lambda ids: self._remember(records.shifts(ids)), self.shelf.ids)
        self.days = Once(lambda days: self._remember(records.shifts_on(days)), self.shelf.days)
        self.people: Once[int] = Once(self._load_people)

    def get(self, id_: str) -> Shift | None:
        """Ids are the same whatever their case."""
        self.ids.need([fold(id_)])
        return self._shifts.get(fold(id_))

    def shift(self, id_: str) -> Shift:
        if shift := self._shifts.get(fold(id_)) or self.get(id_):
            return shift
        raise ShiftlockError(f"No shift has the id {id_!r}. See `shiftlock schedule`.")

    def on(self, *days: date) -> list[Shift]:
        self.days.need(days)
        return [self._shifts[key] for day in days for key in self.shelf.on_day[day]]

    def suited_to(self, person: Person, days: Sequence[date], vacant: bool = False) -> list[Shift]:
        """Those days' shifts in a person's roles, or only the ones that want somebody."""
        self.days.need(days)
        index = self.shelf.vacant if vacant else self.shelf.for_role
        roles = {"", *map(fold, person.roles)}
        return [self._shifts[key] for day in days for role in roles for key in index[day, role]]

    def held_by(self, person: int) -> list[Shift]:
        self.people.need([person])
        return sorted((self._shifts[key] for key in self.shelf.held_by[person]), key=in_order)

    def time_off(self, person: int) -> Sequence[TimeOff]:
        self.people.need([person])
        return self._time_off[person]

    def put(self, shift: Shift) -> None:
        self.originals.setdefault(shift.id, self.get(shift.id))
        self.shelf.put(shift)

    def save_person(self, *people: Person) -> None:
        saved = {person.id: person for person in people}
        self.journal.people.update(saved)
        self.house = replace(self.house, people={**self.house.people, **saved})

    @cached_property
    def waitlists(self) -> Waitlists:
        return self.records.waitlists(self.now)

    def set_place(self, shift: str, person: int, place: int | None) -> None:
        self.waitlists.setdefault(shift, {})[person] = place
        self.waitlist_changes.add((shift, person))

    def attempts_by(self, person: int) -> list[Attempt]:
        stored = self.records.attempts_by(person, self.now - MEMORY)
        return stored + [a for a in self.journal.attempts if a.person_id == person]

    def changes_by(self, person: int) -> list[Change]:
        stored = self.records.changes_by(person, self.now - MEMORY)
        return stored + [c for c in self.journal.changes if person in (c.actor_id, c.person_id)]

    def last_named_to(self, person: int, within: timedelta = MEMORY) -> set[str]:
        """The shifts in the last thing that we told a person about any."""
        fresh = (n.body for n in reversed(self.journal.notices) if n.person_id == person)
        told = chain(fresh, self.records.last_naming_a_shift(person, self.now - within))
        # A shift's own name may hold brackets too.
        named = ({id_ for id_ in shifts_named(text) if self.get(id_)} for text in told)
        return next(filter(None, named), set())

    def _load_people(self, people: set[int]) -> None:
        self.ids.need(map(fold, self.records.held_by(people, self.since)))
        for leave in self.records.time_off(people, self.since):
            self._time_off[leave.person].append(leave)

    def _remember(self, stored: Iterable[Shift]) -> None:
        for shift in stored:
            if fold(shift.id) not in self._shifts:
                self.shelf.put(shift)


class Questions:
    """The open questions that a transaction has met, and those that ended unanswered of late."""

    def __init__(self, records: Records, now: datetime) -> None:
        self._records, self._now = records, now
        self._all: dict[int, Question] = {}
        self._of: dict[int, list[Question]] = defaultdict(list)
        self._last_id: int | None = None
        self.changed: dict[int, Question] = {}
        self.people: Once[int] = Once(
            lambda people: self._remember(records.questions_of(people, now - MEMORY))
        )

    def of(self, person: int) -> list[Question]:
        """Those put to a person, or asked for them. The coordinator's reviews are left out."""
        self.people.need([person])
        theirs = (q for q in self._of[person] if q.kind != "review" or q.asked == person)
        return sorted(theirs, key=lambda question: question.id)

    def open_of(self, person: int) -> list[Question]:
        return [question for question in self.of(person) if question.is_open]

    def get(self, id_: int) -> Question | None:
        self._remember(self._records.question(id_))
        return self._all.get(id_)

    def due(self) -> list[Question]:
        return self._remember(self._records.questions_due(self._now))

    def next_id(self) -> int:
        self._last_id = (self._last_id or self._records.last_question_id()) + 1
        return self._last_id

    def save(self, question: Question) -> None:
        self._remember([question])
        self.changed[question.id] = question

    def _remember(self, questions: Iterable[Question]) -> list[Question]:
        known = []
        for question in questions:
            if question.id not in self._all:
                self._all[question.id] = question
                asker = None if question.kind == "review" else question.asker
                for person in {asker, question.asked}:
                    if person is not None:
                        self._of[person].append(question)
            known.append(self._all[question.id])
        return known
