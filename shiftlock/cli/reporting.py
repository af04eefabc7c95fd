"""Commands that only look."""

from datetime import datetime
from typing import Annotated

import typer

from connectors.database import audit
from connectors.database.store import Store
from shiftlock import views
from shiftlock.cli.common import Format, FormatOption, JsonOption, open_store, show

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


@reports.command(epilog="Example: shiftlock report contested --format csv")
def contested(form: FormatOption = "table") -> None:
    """Shifts that people asked for and did not get, most wanted first."""
    show_contested(open_store(), form)


def show_contested(store: Store, form: Format) -> None:
    columns = ("shift", "start", "name", "role", "location", "seats", "won", "lost")
    show(views.contested(store), columns, form, "No shift has been contested.")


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
