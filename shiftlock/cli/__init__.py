"""The `shiftlock` command."""

import gc
import logging
import os
import sys

import typer

from domain.errors import ShiftlockError
from shiftlock.cli import (
    backups,
    confirmations,
    coordinating,
    desk,
    editing,
    hubspot,
    installing,
    messaging,
    operating,
    payments,
    privacy,
    reporting,
)

app = typer.Typer(
    help="Staff ask for shifts in their own words; the database picks one winner.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (
    *(installing, messaging, reporting, coordinating, editing),
    *(operating, backups, confirmations, hubspot, payments, desk),
):
    app.add_typer(commands.app)
editing.people.add_typer(privacy.app)


def main() -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    # By default, a tenth of a rush and of a command's exit goes on looking for garbage.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ShiftlockError, OSError) as error:
        sys.exit(f"Error: {error}")
