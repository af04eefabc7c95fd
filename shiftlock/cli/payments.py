"""Commands for paid seats."""

from typing import Annotated

import typer

import tasks.payments
from connectors.database import selling
from domain import replies
from domain.payments import refunds
from domain.payments.till import PaymentState
from shiftlock.cli.common import (
    FormatOption,
    ManagerOption,
    coordinators_turn,
    open_store,
    send_notices,
    show,
)
from shiftlock.views import local

app = typer.Typer()
payments = typer.Typer(help="List, refund and settle payments for seats.", no_args_is_help=True)
app.add_typer(payments, name="payments")

PaymentId = Annotated[str, typer.Argument(metavar="PAYMENT", help="The provider's id for it.")]
COLUMNS = ("id", "paid", "payer", "price", "shift", "state", "why")


@payments.command("list", epilog="Example: shiftlock payments list --state exception")
def list_payments(
    state: Annotated[PaymentState | None, typer.Option()] = None, form: FormatOption = "table"
) -> None:
    """Ask the provider about those that are due a look, then show each payment."""
    tasks.payments.settle(open_store())
    found, house = selling.listed(open_store(), state), open_store().house()
    rows = (
        (
            *(each.id, local(each.paid_at, house), house.people[each.payer].email),
            *(str(each.price), each.shift_id, each.state),
            replies.PAYMENT_TROUBLES.get(each.reason, ""),
        )
        for each in found
    )
    show((dict(zip(COLUMNS, row, strict=True)) for row in rows), COLUMNS, form, "No payments.")
    send_notices()


@payments.command(epilog="Example: shiftlock payments refund pi_3QxT2e")
def refund(id_: PaymentId, manager: ManagerOption = None) -> None:
    """Give a payment back in full, and free its seat."""
    with coordinators_turn(manager) as turn:
        refunds.refund_by_order(turn, id_)


@payments.command(epilog="Example: shiftlock payments settle pi_3QxT2e")
def settle(id_: PaymentId, manager: ManagerOption = None) -> None:
    """Close an exception without a refund: the money is kept, or went back some other way."""
    with coordinators_turn(manager) as turn:
        refunds.settle(turn, id_)
