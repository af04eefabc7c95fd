"""The week's forms. Each is one turn in the lane."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from domain import editing
from domain.errors import ShiftlockError
from domain.house import House
from domain.price import read_price
from domain.schedule import MAX_SEATS, Person, check_year
from domain.text import fold
from domain.turn import Turn
from shiftlock.desk.visit import Entered, Ticked, Visiting, url

Moment = Annotated[datetime, Form()]
Seats = Annotated[int, Form(ge=1, le=MAX_SEATS)]
router = APIRouter()


def person_named(house: House, words: str) -> Person:
    """By an address, or by a name that only one person has."""
    if "@" in words:
        return house.person(words)
    fitting = [person for person in house.people.values() if fold(person.name) == fold(words)]
    if len(fitting) != 1:
        who = "More than one person" if fitting else "Nobody"
        raise ShiftlockError(f"{who} is called {words!r}. Choose an address from the list.")
    return fitting[0]


@router.post("/book")
def book(
    visit: Visiting,
    verb: Annotated[Literal["take", "drop"], Form()],
    shift: Entered,
    person: Entered,
    override: Ticked = False,
) -> Response:
    with visit.turn() as turn:
        editing.book(
            turn, verb, person_named(turn.house, person), turn.board.shift(shift), override
        )
    return visit.done()


@router.post("/add")
def add(
    visit: Visiting,
    name: Entered,
    start: Moment,
    end: Moment,
    seats: Seats,
    role: Entered = "",
    location: Entered = "",
    price: Entered = "",
) -> Response:
    with visit.turn() as turn:
        start, end = _on_the_clock(turn, start, end)
        shift = editing.add_typed(
            turn, name, role, location, start, end, seats, price=read_price(price)
        )
    return visit.done(to=url("week", shift=shift.id))


@router.post("/move")
def move(
    visit: Visiting, shift: Entered, start: Moment, end: Moment, override: Ticked = False
) -> Response:
    with visit.turn() as turn:
        start, end = _on_the_clock(turn, start, end)
        editing.move(turn, editing.standing(turn, shift), start, end, override)
    return visit.done()


@router.post("/resize")
def resize(visit: Visiting, shift: Entered, seats: Seats) -> Response:
    with visit.turn() as turn:
        editing.resize(turn, turn.board.shift(shift), seats)
    return visit.done()


@router.post("/price")
def set_price(visit: Visiting, shift: Entered, price: Entered = "") -> Response:
    with visit.turn() as turn:
        editing.set_price(turn, editing.standing(turn, shift), read_price(price))
    return visit.done()


@router.post("/cancel")
def cancel(visit: Visiting, shift: Entered) -> Response:
    with visit.turn() as turn:
        editing.cancel(turn, editing.standing(turn, shift))
    return visit.done()


def _on_the_clock(turn: Turn, *moments: datetime) -> list[datetime]:
    check_year(*moments)
    return [editing.on_the_clock(moment, turn.house.zone) for moment in moments]
