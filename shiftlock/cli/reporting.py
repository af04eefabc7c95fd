"""Commands that only look."""

import sys
from datetime import datetime
from itertools import islice
from typing import Annotated

import typer

from connectors.database import analysts, audit
from connectors.database.store import Store
from connectors.database.views import Filter, columns_of, rows
from shiftlock import views
from shiftlock.cli.common import Format, FormatOption, JsonOption, open_store, show

MAX_TABLE_ROWS = 1_000
app = typer.Typer()
reports = typer.Typer(help="Reports for analysts.", no_args_is_help=True)
app.add_typer(reports, name="report")


@app.command(epilog="Example: shiftlock schedule --days 7")
def schedule(
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Look no further.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the coming shifts and who holds them."""
    show_schedule(open_store(), days, "json" if as_json else "table")


def show_schedule(store: Store, days: int | None, form: Format) -> None:
    shifts, people = views.schedule(store, days), store.house().by_email
    for shift in shifts if form == "table" else []:
        start, end = (datetime.fromisoformat(shift[edge]) for edge in ("start", "end"))
        free = shift["seats"] - len(shift["assigned"]) - shift["held"]
        gaps = {"free": free, "held": shift["held"], "seeking cover": shift["cover_wanted"]}
        who = [people[email].name for email in shift["assigned"]]
        who += [f"({count} {what})" for what, count in gaps.items() if count]
        shift.update(when=f"{start:%a %Y-%m-%d %H:%M}-{end:%H:%M}", who=", ".join(who))
    show(shifts, ("id", "when", "name", "role", "location", "who"), form, "No coming shifts.")


def _add_report(name: str, summary: str) -> None:
    @reports.command(
        name,
        help=summary,
        epilog=f"Example: shiftlock report {name} --from 2031-01-01 --format csv",
    )
    def report(
        first: Annotated[datetime | None, _day("--from", "The first local day.")] = None,
        last: Annotated[datetime | None, _day("--to", "The last local day.")] = None,
        role: Annotated[str | None, typer.Option(help="Only shifts for this role.")] = None,
        location: Annotated[str | None, typer.Option(help="Only shifts at this place.")] = None,
        form: FormatOption = "table",
    ) -> None:
        days = (first.date() if first else None, last.date() if last else None)
        show_report(open_store(), name, Filter(*days, role, location), form)


def _day(flag: str, meaning: str) -> object:
    return typer.Option(flag, formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=meaning)


_add_report("attempts", "Every request for a change, with its source, and why it failed.")
_add_report("contested", "Shifts that people asked for and did not get, most lost first.")
_add_report("missed-out", "People who were too late and never got the seat, most often first.")
_add_report("fill-rate", "Each shift's seats, and how many are filled.")
_add_report("time-to-answer", "How soon each source was answered, and how often with no human.")


def show_report(store: Store, name: str, wanted: Filter, form: Format) -> None:
    """A table is held in memory whole, so it is cut."""
    records = rows(store, name, wanted)
    shown = islice(records, MAX_TABLE_ROWS if form == "table" else None)
    show(shown, columns_of(store, name), form, "Nothing to report.")
    if next(records, None):
        more = f"These are the first {MAX_TABLE_ROWS:,} rows. For all, add --format csv."
        print(more, file=sys.stderr)


@reports.command(epilog="Example: shiftlock report grant analysts")
def grant(role: str) -> None:
    """Make a PostgreSQL role that can read the report views, and no table."""
    analysts.grant_views(open_store(), role)
    print(f"{role} can read the report views. To let someone in:")
    print(f"  CREATE USER their_name PASSWORD '...' IN ROLE {role};")


@app.command(epilog="Example: shiftlock history S041")
def history(
    subject: Annotated[str, typer.Argument(metavar="SHIFT|EMAIL")], form: FormatOption = "table"
) -> None:
    """Who did what, when and through which message, for a shift or a person."""
    columns = ("at", "event", "shift", "person", "by", "source", "message", "note")
    show(views.history(open_store(), subject), columns, form, "Nothing has happened yet.")


@app.command(epilog="Example: shiftlock check")
def check() -> None:
    """Audit the stored data against the promises. Exits 1 on a breach."""
    breaches = audit.breaches(open_store())
    print("\n".join(f"Breach: {breach}." for breach in breaches) or "All promises hold.")
    raise typer.Exit(1 if breaches else 0)
