"""The coordinator's exceptions and house rules."""

from typing import Annotated

import typer

from connectors.database import reports, selling
from connectors.database.coordinating import link_sender
from connectors.database.setup import set_rules
from domain import questions, replies, review
from domain.errors import ShiftlockError
from domain.house import Rules
from domain.journal import Cause
from domain.payments import refunds
from domain.text import one_line
from domain.turn import Turn
from shiftlock.cli.common import (
    ManagerOption,
    OverrideOption,
    coordinators_turn,
    open_store,
    send_notices,
    show,
)
from tasks import pipeline

app = typer.Typer()
reviews = typer.Typer(help="Unclear messages and approvals.", no_args_is_help=True)
app.add_typer(reviews, name="review")

CAN_BE_OFF = ("rest_hours", "weekly_hours", "cutoff_hours", "reminder_hours")

Item = Annotated[int, typer.Argument(metavar="ID")]
Note = Annotated[str, typer.Option("--say", help="A note for the sender.")]
Shifts = Annotated[list[str] | None, typer.Option(metavar="SHIFT")]


@reviews.command("list", epilog="Example: shiftlock review list")
def list_items() -> None:
    """Show what waits for you, urgent first."""
    store = open_store()
    with store.lane():
        pass  # Entering the lane ends whatever has expired.
    items, payments = reports.open_items(store), selling.listed(store, "exception")
    with store.look() as board:
        turn = Turn(board, Cause("coordinator"))
        for item, sender, text in items:
            print(f"{'URGENT ' * item.urgent}{questions.summary(turn, item)}")
            sent = turn.words.moment(item.opened_at)
            print(f"    {one_line(sender)}, {sent}: {one_line(text)[:1000]}")
            for number, deal in enumerate(item.options if item.kind == "review" else (), 1):
                print(f"    {number}. {turn.describe(deal, None)}")
        for payment in payments:
            print(refunds.in_words(turn, replies.PAYMENT_ALERT, payment))
    if not (items or payments):
        print("Nothing waits for you.")


@reviews.command(epilog="Example: shiftlock review resolve 12 --take S041")
def resolve(
    id_: Item,
    option: Annotated[int | None, typer.Option(help="One of the item's numbered options.")] = None,
    take: Shifts = None,
    drop: Shifts = None,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Change nothing.")] = False,
    note: Note = "",
    override: OverrideOption = False,
    manager: ManagerOption = None,
) -> None:
    """Say what an unclear message meant. Its sender is told."""
    if [option is not None, bool(take or drop), dismiss].count(True) != 1:
        raise ShiftlockError("Give one of --option, --take and --drop, or --dismiss.")
    with coordinators_turn(manager) as turn:
        item = review.for_coordinator(turn, id_, "review")
        deal = None if option is None else review.option(turn, item, option)
        if take or drop:
            deal = review.chosen(turn, item, take or (), drop or ())
        review.settle(turn, item, deal, one_line(note), override)
        turn.reply(f"Review {id_} is closed.")


@reviews.command(epilog="Example: shiftlock review approve 12 --as dana@example.com")
def approve(id_: Item, override: OverrideOption = False, manager: ManagerOption = None) -> None:
    """Let a request go ahead. The rules and the seat are checked again."""
    with coordinators_turn(manager) as turn:
        review.approve(turn, review.for_coordinator(turn, id_, "approval"), override)


@reviews.command(epilog='Example: shiftlock review deny 12 --say "We are short that day"')
def deny(id_: Item, note: Note = "", manager: ManagerOption = None) -> None:
    """Turn a request down."""
    with coordinators_turn(manager) as turn:
        review.deny(turn, review.for_coordinator(turn, id_, "approval"), one_line(note))
        turn.reply(f"Approval {id_} is turned down.")


@reviews.command(epilog="Example: shiftlock review refund 12")
def refund(id_: Item, manager: ManagerOption = None) -> None:
    """Answer a drop, swap or give of a paid seat: free the seat, and refund it."""
    with coordinators_turn(manager) as turn:
        refunds.refund_request(turn, review.for_coordinator(turn, id_, "approval"))


@reviews.command(epilog="Example: shiftlock review link 12 ana@example.com")
def link(id_: Item, email: str, manager: ManagerOption = None) -> None:
    """Say who an unknown sender is. The address becomes theirs, and the message is run again."""
    person = link_sender(open_store(), id_, email, manager)
    pipeline.drain(open_store())
    print(f"Linked to {person.name}, and the message has been run again.", flush=True)
    send_notices()


@app.command(epilog="Example: shiftlock rules rest-hours=11 approve-swaps=on weekly-hours=off")
def rules(
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
) -> None:
    """Show the house rules and waiting times, or set some."""
    store, wanted = open_store(), {}
    for change in changes or ():
        name, _, value = change.partition("=")
        name = name.replace("-", "_")
        if name not in Rules.model_fields or not value:
            names = ", ".join(Rules.model_fields).replace("_", "-")
            raise ShiftlockError(f"Write NAME=VALUE, not {change!r}. The names are {names}.")
        wanted[name] = None if value == "off" and name in CAN_BE_OFF else value
    current = set_rules(store, wanted) if wanted else store.house().rules
    rows = [
        {
            "rule": name.replace("_", "-"),
            "value": "on" if value is True else f"{value:g}" if value else "off",
            "meaning": Rules.model_fields[name].description,
        }
        for name, value in current
        if name != "unpaid_holds" or store.settings.payments or name in current.model_fields_set
    ]
    show(rows, ("rule", "value", "meaning"), "table", "")
