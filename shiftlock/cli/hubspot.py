"""Commands for keeping the record in HubSpot."""

from typing import Annotated

import typer

from domain import replies
from domain.errors import ShiftlockError
from domain.house import Target
from shiftlock.cli.common import Progress, open_store, send_notices
from tasks import hubspot

app = typer.Typer()
commands = typer.Typer(help="Keep the record in HubSpot.", no_args_is_help=True)
app.add_typer(commands, name="hubspot")


@app.command(epilog="Example: shiftlock target hubspot")
def target(
    where: Annotated[Target | None, typer.Argument(metavar="[database|hubspot]")] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Leave HubSpot without reconciling first.")
    ] = False,
) -> None:
    """Show or set where claims land. Both sides are reconciled as it changes."""
    if where:
        with Progress("Reconciling with HubSpot"):
            hubspot.set_target(open_store(), where, force)
        send_notices()
    print(f"The target is {open_store().house().target}.")


@commands.command(epilog="Example: shiftlock hubspot setup")
def setup(
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Replace an installation that is gone for good.")
    ] = False,
) -> None:
    """Make the properties that are missing, and check the key's scopes. Safe to repeat."""
    from connectors.hubspot.account import set_up

    made = set_up(open_store(), take_over)
    print(f"Made {', '.join(made)}." if made else "HubSpot has every property already.")
    if open_store().house().target != "hubspot":
        print("Run `shiftlock target hubspot` for claims to land there.")


@commands.command(epilog="Example: shiftlock hubspot sync")
def sync() -> None:
    """Compare every record now. The service and the deployment do so by themselves."""
    _insist_on_target()
    with Progress("Comparing with HubSpot"):
        hubspot.sync_now(open_store())
    left = hubspot.unsettled(open_store())
    advice = "Sync again in two minutes, then see `shiftlock notices`."
    print(f"Unsettled: {replies.counted(left, 'seat')}. {advice}" if left else "Both sides agree.")
    send_notices()


@commands.command(epilog="Example: shiftlock hubspot deleted --restore")
def deleted(
    accept: Annotated[
        bool | None,
        typer.Option("--accept/--restore", help="Remove the seats, or make their records again."),
    ] = None,
) -> None:
    """List the seats whose records were deleted in HubSpot, or settle them all."""
    from connectors.hubspot.reconciler import mirror_lane
    from domain.mirror.deletions import settle_deleted

    _insist_on_target()
    with mirror_lane(open_store()) as (_, mirror):
        words, lines = replies.Wording(mirror.board.house), []
        for link in (link for link in mirror.troubled() if link.gone):
            shift = mirror.board.shift(link.shift_id)
            holder = seat.holder if (seat := link.seat_in(shift)) else None
            lines.append(f"{words.shift(shift)}: {words.name(holder) if holder else 'free'}")
        if accept is not None:
            count = replies.counted(settle_deleted(mirror, accept), "seat")
            lines.append(f"{'Removed' if accept else 'Restored'} {count}.")
    print("\n".join(lines) or "No deleted record waits.")
    send_notices()


def _insist_on_target() -> None:
    if open_store().house().target != "hubspot":
        raise ShiftlockError("The target is database. See `shiftlock target --help`.")
