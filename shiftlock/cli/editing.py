"""Commands that change the schedule and the staff. Everyone affected is told."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated

import typer

from domain import editing, replies
from domain.importing.moments import date_order
from domain.importing.people import email_address
from domain.importing.shift_rows import times_of
from domain.importing.table import Row, listed
from domain.price import read_price
from domain.schedule import MAX_SEATS, Person, check_year
from domain.text import one_line
from domain.turn import Turn
from shiftlock.cli.common import (
    Email,
    ManagerOption,
    OverrideOption,
    coordinators_turn,
    open_store,
    show,
)

app = typer.Typer()
shifts = typer.Typer(help="Add, change, cancel and repeat shifts.", no_args_is_help=True)
people = typer.Typer(help="List, add and deactivate people; record time off.", no_args_is_help=True)
app.add_typer(shifts, name="shift")
app.add_typer(people, name="people")

ShiftId = Annotated[str, typer.Argument(metavar="SHIFT")]
Start = Annotated[str, typer.Option(help='Local time, such as "2031-03-08 07:00".')]
End = Annotated[str, typer.Option(help='A time such as "15:00", with a date if need be.')]
Day = Annotated[datetime, typer.Argument(formats=["%Y-%m-%d"])]


@app.command(epilog="Example: shiftlock assign S041 ana@example.com")
def assign(
    shift: ShiftId, email: Email, override: OverrideOption = False, manager: ManagerOption = None
) -> None:
    """Put a person on a shift."""
    with coordinators_turn(manager) as turn:
        editing.book(turn, "take", turn.house.person(email), turn.board.shift(shift), override)


@app.command(epilog="Example: shiftlock release S041 ana@example.com")
def release(
    shift: ShiftId, email: Email, override: OverrideOption = False, manager: ManagerOption = None
) -> None:
    """Take a person off a shift."""
    with coordinators_turn(manager) as turn:
        editing.book(turn, "drop", turn.house.person(email), turn.board.shift(shift), override)


@shifts.command(
    "add", epilog='Example: shiftlock shift add Open --start "2031-03-08 07:00" --end 15:00'
)
def add_shift(
    name: str,
    start: Start,
    end: End,
    role: Annotated[str, typer.Option(help="Without one, anyone may take it.")] = "",
    location: str = "",
    seats: Annotated[int, typer.Option(min=1, max=MAX_SEATS)] = 1,
    id_: Annotated[str, typer.Option("--id", help="Made up if not given.")] = "",
    price: Annotated[str, typer.Option(help='For each seat, such as "25.00 USD".')] = "",
    manager: ManagerOption = None,
) -> None:
    """Add a shift."""
    with coordinators_turn(manager) as turn:
        opens, closes = _times(turn, start, end)
        editing.add_typed(turn, name, role, location, opens, closes, seats, id_, read_price(price))


@shifts.command(epilog='Example: shiftlock shift move S041 --start "2031-03-08 08:00" --end 16:00')
def move(
    shift: ShiftId,
    start: Start,
    end: End,
    override: OverrideOption = False,
    manager: ManagerOption = None,
) -> None:
    """Give a shift new times. Its holders follow it."""
    with coordinators_turn(manager) as turn:
        editing.move(turn, editing.standing(turn, shift), *_times(turn, start, end), override)


@shifts.command(epilog="Example: shiftlock shift resize S041 3")
def resize(shift: ShiftId, seats: int, manager: ManagerOption = None) -> None:
    """Change the number of seats."""
    with coordinators_turn(manager) as turn:
        editing.resize(turn, turn.board.shift(shift), seats)


@shifts.command(epilog='Example: shiftlock shift price S041 "25.00 USD"')
def price(shift: ShiftId, price: str, manager: ManagerOption = None) -> None:
    """Set what a seat costs, or make it "free". Its holders keep their seats."""
    with coordinators_turn(manager) as turn:
        editing.set_price(turn, editing.standing(turn, shift), read_price(price))


@shifts.command(epilog="Example: shiftlock shift cancel S041")
def cancel(shift: ShiftId, manager: ManagerOption = None) -> None:
    """Cancel a shift, and refund those who paid. `shift resize` brings it back, empty."""
    with coordinators_turn(manager) as turn:
        editing.cancel(turn, editing.standing(turn, shift))


@shifts.command(epilog="Example: shiftlock shift repeat 2031-03-03 --weeks 4")
def repeat(
    day: Day,
    weeks: Annotated[int, typer.Option(min=1, max=52)] = 1,
    with_people: Annotated[bool, typer.Option("--with-people", help="Assign them too.")] = False,
    manager: ManagerOption = None,
) -> None:
    """Copy the week that holds DAY into the weeks after it, by the local clock."""
    with coordinators_turn(manager) as turn:
        added = editing.repeat_week(turn, _date(day), weeks, with_people)
        turn.reply(f"Added {replies.counted(len(added), 'shift')}.")


@people.command("list", epilog="Example: shiftlock people list")
def list_people() -> None:
    """Show everyone."""
    rows = [
        {
            "name": person.name,
            "email": person.email,
            "roles": ", ".join(person.roles),
            "status": "deactivated" * (not person.active)
            or "manager" * person.manager
            or "buyer" * person.buyer,
        }
        for person in open_store().house().people.values()
    ]
    show(rows, ("name", "email", "roles", "status"), "table", "Nobody yet.")


@people.command(
    "add", epilog='Example: shiftlock people add ana@example.com "Ana Silva" --roles cook'
)
def add_person(
    email: Email,
    name: str,
    roles: Annotated[str | None, typer.Option(help="Separated by commas.")] = None,
    aliases: Annotated[str | None, typer.Option(help="Separated by commas.")] = None,
    is_manager: Annotated[bool | None, typer.Option("--manager/--no-manager")] = None,
) -> None:
    """Add a person to the staff, or update and reactivate one."""
    with coordinators_turn(None) as turn:
        address = email_address(email.strip())
        person = turn.house.by_email.get(address) or Person(turn.house.next_person_id, address, "")
        person = replace(
            person,
            name=one_line(name)[:200] or address,
            roles=person.roles if roles is None else listed(one_line(roles)),
            aliases=person.aliases if aliases is None else listed(one_line(aliases)),
            manager=person.manager if is_manager is None else is_manager,
            active=True,
            buyer=False,
        )
        turn.board.save_person(person)
        turn.reply(f"Saved: {person.name} <{person.email}>.")


@people.command(epilog="Example: shiftlock people deactivate ana@example.com")
def deactivate(email: Email, manager: ManagerOption = None) -> None:
    """Stop hearing a person, and free their coming seats."""
    with coordinators_turn(manager) as turn:
        freed = editing.deactivate(turn, person := turn.house.person(email))
        turn.reply(f"Deactivated {person.name}, which freed {replies.counted(len(freed), 'seat')}.")
        turn.answer += [f"- {turn.words.shift(shift)}" for shift in freed]


@people.command(
    "time-off", epilog="Example: shiftlock people time-off ana@example.com 2031-03-10 2031-03-14"
)
def time_off(
    email: Email,
    first: Day,
    last: Day,
    remove: Annotated[bool, typer.Option("--remove", help="Take these days back.")] = False,
    manager: ManagerOption = None,
) -> None:
    """Record whole days on which a person cannot take shifts."""
    with coordinators_turn(manager) as turn:
        person = turn.house.person(email)
        editing.record_time_off(turn, person, _date(first), _date(last), remove)


def _date(day: datetime) -> date:
    check_year(day)
    return day.date()


def _times(turn: Turn, start: str, end: str) -> tuple[datetime, datetime]:
    """Read as a file's would be."""
    row = Row("", [start, end], {"start": [(0, "--start")], "end": [(1, "--end")]})
    order = date_order([row], row.columns, None, "Write it like 2031-03-08.")
    return times_of(row, turn.house.zone, order)
