"""Commands for a person's own data."""

import json
from datetime import datetime
from typing import Annotated

import typer

from connectors.database import erasure, privacy
from shiftlock.cli.common import Email, open_store

app = typer.Typer()


@app.command(epilog="Example: shiftlock people export ana@example.com > ana.json")
def export(email: Email) -> None:
    """Print what is stored about a person, as JSON."""
    record = privacy.export_person(open_store(), email)
    print(json.dumps(record, indent=2, default=datetime.isoformat))


@app.command(epilog="Example: shiftlock people erase ana@example.com")
def erase(
    email: Email, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Erase a deactivated person's name, addresses and messages for good. The counts stay."""
    person = open_store().house().person(email)
    if not (yes or person.active):
        typer.confirm(f"Erase {person.name} <{person.email}>? This cannot be undone", abort=True)
    nobody = erasure.erase_person(open_store(), email)
    print(f"Erased. Their shifts and attempts now belong to {nobody.name}.")
