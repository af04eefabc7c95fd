"""Commands that set Shiftlock up and load its data."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from config.settings import load_settings
from connectors.database.setup import initialize
from domain.errors import ShiftlockError
from domain.importing.moments import DateOrder
from domain.importing.table import Report, Row
from shiftlock.cli.common import Progress, open_store, send_notices

app = typer.Typer()
importing = typer.Typer(help="Load people or shifts from CSV or XLSX.", no_args_is_help=True)
app.add_typer(importing, name="import")

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change.")]


@app.command(epilog="Example: shiftlock demo")
def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Open the desk on it instead.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="By default, a free one.")] = 0,
) -> None:
    """Watch the whole story on sample data. Your settings and data are not touched."""
    from shiftlock.demo import run_demo, serve_demo

    if serve:
        serve_demo(port)
    else:
        run_demo()


@app.command(epilog="Example: shiftlock init --timezone America/Chicago")
def init(timezone: Annotated[str | None, typer.Option(metavar="ZONE")] = None) -> None:
    """Make the home folder and the tables, or bring them up to date. Safe to repeat."""
    store = initialize(load_settings(), timezone)
    print(f"Ready: {store.name}, in the time zone {store.house().zone}.")


@importing.command(epilog="Example: shiftlock import people people.csv")
def people(file: File, dry_run: DryRun = False) -> None:
    """Add and update people: name, email, slack_id, roles, aliases, manager."""
    from tasks.importing import import_people

    with Progress(f"Importing {file.name}"):
        report = import_people(open_store(), _content(file), dry_run)
    _print(report, "People", dry_run)


@importing.command(epilog="Example: shiftlock import shifts rota.xlsx --dry-run")
def shifts(
    file: File,
    dry_run: DryRun = False,
    date_order: Annotated[DateOrder | None, typer.Option(help="How to read 3/4/2031.")] = None,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Move and cancel shifts that seem moved or missing.")
    ] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave such shifts as they are.")] = False,
) -> None:
    """Add and update shifts: id, name, role, location, start, end, seats, assigned."""
    from tasks.importing import import_shifts

    def track(rows: list[Row]) -> Iterator[Row]:
        for number, row in enumerate(rows):
            progress.status = f"Read {number:,} of {len(rows):,} rows"
            yield row
        progress.status = f"Comparing and saving {len(rows):,} rows"

    if confirm and keep:
        raise ShiftlockError("Choose --confirm or --keep, not both.")
    with Progress(f"Opening {file.name}") as progress:
        report = import_shifts(
            open_store(),
            _content(file),
            dry_run,
            date_order,
            "confirm" if confirm else "keep" if keep else None,
            track,
        )
    _print(report, "Shifts", dry_run)
    if not dry_run:
        send_notices()


def _content(file: Path) -> bytes:
    from connectors.spreadsheets import MAX_BYTES

    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _print(report: Report, subject: str, dry_run: bool) -> None:
    shown = [line for line in report.changes if dry_run or not line.startswith(report.ROUTINE)]
    ending = " Dry run: nothing was saved." if dry_run else ""
    print("\n".join([*shown, *report.notes, f"{subject}: {report.summary}.{ending}"]))
