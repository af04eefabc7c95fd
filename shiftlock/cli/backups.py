"""Commands that save an installation, and bring it back."""

import os
from pathlib import Path
from typing import Annotated

import typer

from config.settings import FILE_NAME, load_settings
from domain.errors import ShiftlockError
from shiftlock.cli.common import Progress
from shiftlock.cli.installing import File

app = typer.Typer()


@app.command(epilog="Example: shiftlock backup /var/backups")
def backup(
    target: Annotated[str, typer.Argument(metavar="PATH", help="A new file, or a folder.")],
) -> None:
    """Save the SQLite database and the settings, keys included. The service can keep running."""
    from connectors.database.backups import back_up

    if target.endswith("/") and not Path(target).is_dir():
        raise ShiftlockError(f"There is no folder {target}.")
    with Progress("Backing up"):
        file = back_up(load_settings(), Path(target))
    print(f"Saved {file} ({file.stat().st_size:,} bytes). It holds keys and messages: guard it.")
    ours = (name for name, value in os.environ.items() if value and name != "SHIFTLOCK_HOME")
    if names := sorted(name for name in ours if name.startswith(("SHIFTLOCK_", "OPENAI_"))):
        print(f"Not in it, as they are set in the environment: {', '.join(names)}.")


@app.command(epilog="Example: shiftlock restore shiftlock-20310303T020000Z.zip")
def restore(
    file: File,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the installation here. A copy is kept.")
    ] = False,
) -> None:
    """Bring back a backup, and migrate it if it is older. A running service waits, and restarts."""
    from connectors.database import restoring

    try:
        settings = load_settings()
    except ShiftlockError as error:
        raise ShiftlockError(
            f"{error}\nMend that, or move {FILE_NAME} away, and restore."
        ) from None
    with Progress(f"Restoring {file.name}"):
        done = restoring.restore(settings, file, replace)
    print(done.summary)
    if done.settings_changed:
        print(f"{FILE_NAME} is the backup's now, which differs from the one that was here.")
    if done.kept:
        print(f"What was replaced is kept in {done.kept}.")
    print("Once it runs, `shiftlock serve` sends the notices and catches up with the channels.")
