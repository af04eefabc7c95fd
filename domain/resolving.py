"""From a request to the deals that it could mean, given who holds what at its turn."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice, product

from domain.board import Board
from domain.deals import Action, Deal
from domain.house import days_from
from domain.matching import narrow
from domain.messages import Message
from domain.requests import Request, Wanted
from domain.schedule import Person, Shift

MAX_OPTIONS = 6
SICK_CALL_REACH = timedelta(hours=12)
IT_LASTS = timedelta(hours=1)


class Resolution:
    """`deals` are the readings of a message. With no `doubt` there is exactly one."""

    def __init__(
        self,
        board: Board,
        message: Message,
        sender: Person,
        requests: tuple[Request, ...],
        alone: bool = False,
    ) -> None:
        self._board, self._sent_at, self._alone = board, message.sent_at, alone
        self._sender, self.doubt = sender.id, ""
        # The shift is plain, but not one that the person could have or give up.
        self.out_of_reach = False
        choices = [list(islice(self._readings(request), MAX_OPTIONS + 1)) for request in requests]
        self.deals = [
            Deal(_without_repeats(list(chain(*picked))), sender.id)
            for picked in islice(product(*choices), MAX_OPTIONS + 1)
        ]
        if len(self.deals) != 1:
            self._doubt("which_shift" if self.deals else "no_shift")
        elif self._takes_own_shift(self.deals[0]):
            self.out_of_reach = True
            if len(self.deals[0].actions) > 1:
                # "I can't do Friday, but I'll do Saturday" may only say that Saturday stands.
                self._doubt("not_understood")
                self.deals = []
        elif any(self._leaves_more(request, self.deals[0]) for request in requests):
            self._doubt("standing")
            self.deals = []
        if len(self.deals) > MAX_OPTIONS:
            self.deals = []

    def _doubt(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt

    def _takes_own_shift(self, deal: Deal) -> bool:
        return any(m.gained and self._board.shift(m.shift).seat_of(m.person) for m in deal.moves)

    def _leaves_more(self, request: Request, deal: Deal) -> bool:
        """ "Can't come tomorrow, back on Monday" may be about the shifts in between too."""
        until, day_of = request.shift.away_until, self._board.house.day_of
        if request.verb != "drop" or not until:
            return False
        last = max(day_of(self._board.shift(id_).start) for id_ in deal.shifts)
        return any(
            last < day_of(s.start) <= until for s in self._board.held_by(request.people[0].id)
        )

    def _readings(self, request: Request) -> Iterator[tuple[Action, ...]]:
        if len(request.people) > 1 or len(request.colleagues) > 1:
            self._doubt("which_person")
        for person in request.people:
            if request.verb == "take":
                shifts = self._to_take(person, request.shift)
            else:
                shifts = self._to_give_up(person, request.shift, request.absent)
            actions = [a for shift in shifts for a in self._actions(request, person, shift)]
            if request.shift.both and len(actions) == 2 and not request.for_shift.days:
                yield tuple(actions)
                continue
            if request.shift.both:
                self._doubt("which_shift")
            yield from ((action,) for action in actions)
            one_stretch = request.shift.days and not request.shift.day_in_doubt
            if request.verb == "drop" and one_stretch and len(actions) > 1:
                yield tuple(actions)

    def _actions(self, request: Request, person: Person, shift: Shift) -> Iterator[Action]:
        action = Action(request.verb, person.id, shift.id, anyone=request.anyone)
        colleagues = [each.id for each in request.colleagues if each.id != person.id]
        if request.verb == "give":
            yield from (replace(action, colleague=colleague) for colleague in colleagues)
        elif request.verb != "swap":
            yield action
        else:
            for other in self._to_take(person, request.for_shift):
                swap = replace(action, for_shift=other.id)
                if request.colleagues:
                    holders = [c for c in colleagues if other.seat_of(c) and other.id != shift.id]
                    yield from (replace(swap, colleague=holder) for holder in holders)
                elif other.id == shift.id:
                    self._doubt("which_shift")
                else:
                    yield swap

    def _to_take(self, person: Person, wanted: Wanted) -> list[Shift]:
        board = self._board
        if wanted.ids or wanted.it:
            named = self._named(wanted)
            self.out_of_reach |= any(not person.can_work(shift.role) for shift in named)
            return named
        if not wanted.days:
            self._doubt("no_day")
        days = wanted.days or days_from(board.house.day_of(self._sent_at), 7)
        shifts = self._coming(board.suited_to(person, days), wanted)
        if wanted.todays_weekday:
            next_week = self._coming(
                board.suited_to(person, [days[0] + timedelta(weeks=1)]), wanted
            )
            some_begun = shifts != self._fitting(board.suited_to(person, days), wanted)
            if some_begun or (next_week and not shifts):
                self._doubt("which_day")
                shifts += next_week
        if not shifts and wanted.terms and len(named := self._coming(board.on(*days), wanted)) == 1:
            self.out_of_reach = True
            return named
        return shifts

    def _to_give_up(self, person: Person, wanted: Wanted, absent: bool) -> list[Shift]:
        day_of, sent_at = self._board.house.day_of, self._sent_at
        if wanted.ids or (wanted.it and not absent):
            named = self._named(wanted)
            self.out_of_reach |= any(not shift.seat_of(person.id) for shift in named)
            return named
        held = self._board.held_by(person.id)
        under_way = [shift for shift in held if shift.start <= sent_at < shift.end]
        if self._fitting(under_way, wanted) and day_of(sent_at) in (
            wanted.days or [day_of(sent_at)]
        ):
            self._doubt("under_way")
        if not wanted.days:
            coming = self._coming(held, wanted)
            soon = [shift for shift in coming if shift.start - sent_at <= SICK_CALL_REACH]
            if not (absent and soon):
                self._doubt("no_day")
            return soon if absent and soon else coming[: MAX_OPTIONS - 1]
        on_the_day = [shift for shift in held if day_of(shift.start) in wanted.days]
        shifts = self._coming(on_the_day, wanted)
        if wanted.todays_weekday and (not shifts or shifts != self._fitting(on_the_day, wanted)):
            self._doubt("which_day")
            next_week = wanted.days[0] + timedelta(weeks=1)
            shifts += self._coming([s for s in held if day_of(s.start) == next_week], wanted)
        return shifts

    def _named(self, wanted: Wanted) -> list[Shift]:
        """The shift that an id names, or that "it" refers to."""
        board = self._board
        ids = set(wanted.ids)
        if not ids and not self._alone:
            ids = board.last_named_to(self._sender, IT_LASTS)
        if len(ids) != 1:
            self._doubt("which_shift" if ids else "no_day")
        shifts = [shift for id_ in sorted(ids) if (shift := board.get(id_))]
        self.out_of_reach |= any(s.start <= self._sent_at or s.cancelled for s in shifts)
        on_the_day = [s for s in shifts if board.house.day_of(s.start) in wanted.days]
        if wanted.days and not on_the_day:
            self._doubt("which_day")
        return narrow(shifts, replace(wanted, ids=()), board.house.zone)

    def _fitting(self, shifts: list[Shift], wanted: Wanted) -> list[Shift]:
        return narrow(shifts, wanted, self._board.house.zone)

    def _coming(self, shifts: list[Shift], wanted: Wanted) -> list[Shift]:
        if wanted.day_in_doubt:
            self._doubt("which_day")
        return self._fitting([shift for shift in shifts if shift.start > self._sent_at], wanted)


def _without_repeats(actions: list[Action]) -> tuple[Action, ...]:
    """A shift that is let go of twice goes in the firmer way: to someone, dropped, or covered."""

    def firmness(action: Action) -> int:
        return 0 if action.is_cover else 1 if action.verb == "drop" else 2

    def is_outdone(action: Action) -> bool:
        same = (a for a in actions if (a.person, a.shift) == (action.person, action.shift))
        return any(a.verb != "take" and firmness(a) > firmness(action) for a in same)

    return tuple(action for action in dict.fromkeys(actions) if not is_outdone(action))
