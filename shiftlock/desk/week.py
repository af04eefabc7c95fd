"""The week: a row for each location and role, and a panel for the shift in hand."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from domain.board import Board
from domain.house import days_from, monday_of
from domain.schedule import YEARS, Shift, in_order
from shiftlock.desk.visit import Asked, PageNumber, Visiting, url

SHIFTS_A_PAGE = 300
Day = Annotated[date | None, Query(ge=date(YEARS.start, 1, 1), lt=date(YEARS.stop, 1, 1))]
router = APIRouter()


@router.get("/")
def home() -> Response:
    return RedirectResponse(url("week"), 303)


@router.get("/week")
def week(
    visit: Visiting,
    day: Day = None,
    role: Asked = "",
    location: Asked = "",
    gaps: bool = False,
    shift: Asked = "",
    add: bool = False,
    page: PageNumber = 1,
) -> Response:
    with visit.store.look() as board:
        house, chosen = board.house, board.shift(shift) if shift else None
        monday = monday_of(day or house.day_of(chosen.start if chosen else board.now))
        days = days_from(monday, 7)
        every = [each for each in board.records.shifts_on(days) if not each.cancelled]
        shifts = [
            each
            for each in every
            if role in ("", each.role)
            and location in ("", each.location)
            and (not gaps or any(seat.on_offer for seat in each.seats))
        ]
        shifts.sort(key=lambda each: (_post(each), in_order(each)))
        shown = shifts[(page - 1) * SHIFTS_A_PAGE :][:SHIFTS_A_PAGE]
        lines = {each.id: _waitlist(board, each) for each in [*shown, chosen] if each}
    return visit.page(
        "week",
        days=days,
        today=house.day_of(board.now),
        a_week=timedelta(weeks=1),
        rows=[(post, _by_day(board, row)) for post, row in groupby(shown, _post)],
        totals=_totals(board, shifts),
        waitlists=lines,
        free_seats=lambda shift: sum(seat.is_free(board.now) for seat in shift.seats),
        roles={each.role for each in every} | {role},
        locations={each.location for each in every} | {location},
        chosen=chosen,
        adding=add,
        filtered=bool(role or location or gaps),
        gaps=gaps,
        page=page,
        more=len(shifts) > page * SHIFTS_A_PAGE,
    )


def _post(shift: Shift) -> tuple[str, str]:
    return shift.location, shift.role


def _by_day(board: Board, shifts: Iterable[Shift]) -> dict[date, list[Shift]]:
    days = groupby(shifts, lambda shift: board.house.day_of(shift.start))
    return {day: list(each) for day, each in days}


def _waitlist(board: Board, shift: Shift) -> list[int]:
    places = board.waitlists.get(shift.id, {})
    return sorted(filter(places.get, places), key=lambda person: places[person] or 0)


def _totals(board: Board, shifts: list[Shift]) -> Counter[str]:
    seats = [seat for shift in shifts for seat in shift.seats]
    return Counter(
        shifts=len(shifts),
        seats=len(seats),
        filled=sum(seat.holder is not None for seat in seats),
        open=sum(seat.is_free(board.now) for seat in seats),
        held=sum(seat.hold(board.now) is not None for seat in seats),
        waiting=sum(len(_waitlist(board, s)) for s in shifts if s.id in board.waitlists),
    )
