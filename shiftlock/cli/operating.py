"""Commands for whoever keeps Shiftlock running."""

import json
import time
from typing import Annotated

import typer

from config.settings import load_settings
from connectors.database import health, interlock, outbox
from domain import replies
from domain.text import one_line
from shiftlock.cli.common import JsonOption, open_store, send_notices
from tasks.upkeep import keep_up

app = typer.Typer()


@app.command(epilog="Example: SHIFTLOCK_API_TOKEN=... shiftlock serve --port 8080")
def serve(
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8080,
    host: Annotated[str, typer.Option(help="0.0.0.0 opens it to the network.")] = "127.0.0.1",
) -> None:
    """Run the channels, the pipeline, the timed work and the HTTP API."""
    from shiftlock.web import app

    while interlock.is_being_restored(load_settings().home):
        time.sleep(0.1)
    app.serve(open_store(), host, port)


@app.command(epilog="Example: shiftlock doctor")
def doctor(
    scratch: Annotated[
        bool, typer.Option("--scratch-record", help="Also try HubSpot on a record of its own.")
    ] = False,
) -> None:
    """Try each part that is set up. Exits 1 if one fails."""
    from shiftlock.doctor import examine

    healthy = True
    for part, ok, text in examine(scratch):
        print(f"{'ok  ' if ok else 'FAIL'}  {part}: {text}", flush=True)
        healthy &= ok
    raise typer.Exit(0 if healthy else 1)


@app.command(epilog="Example: shiftlock status --json")
def status(as_json: JsonOption = False) -> None:
    """Show the queues, the last day's outcomes and latency, and each connector's last error."""
    found = health.status(open_store())
    if as_json:
        print(json.dumps(found))
        return
    for name, queue in found["queues"].items():
        age = f", the oldest for {queue['age_seconds']:,.0f} s" if queue["depth"] else ""
        print(f"{name}: {queue['depth']:,} waiting{age}")
    outcomes = ", ".join(f"{n:,} {outcome}" for outcome, n in found["outcomes_last_day"].items())
    print(f"last day: {outcomes or 'no messages'}")
    if latency := found["latency_seconds"]:
        print(
            f"latency: median {latency['0.5'] * 1000:,.0f} ms, 95% {latency['0.95'] * 1000:,.0f} ms"
        )
    for name, error in found["last_errors"].items():
        print(f"{name}: last error at {error['at']}: {error['text']}")


@app.command(epilog="Example: shiftlock notices --for ana@example.com")
def notices(
    person: Annotated[str | None, typer.Option("--for", metavar="EMAIL")] = None,
    failed: Annotated[
        bool, typer.Option("--failed", help="Those that were not delivered.")
    ] = False,
    last: Annotated[int, typer.Option(min=1, max=100_000)] = 20,
) -> None:
    """Do the timed work, then show the newest notices to the coordinator or to one person."""
    store = open_store()
    keep_up(store)
    house = store.house()
    words, reader = replies.Wording(house), house.person(person).id if person else None
    rows = outbox.failed(store, last) if failed else outbox.notices_for(store, reader, last)
    for row in rows:
        to = f" to {words.name(row.person_id)}" if failed and row.person_id else ""
        state = f"{row.state}: {row.error}" if row.error and row.state != "sent" else row.state
        print(
            f"{'URGENT ' * row.urgent}Notice {row.id}{to}, {words.moment(row.created_at)} ({state})"
        )
        said = [f"They wrote: {one_line(row.text)[:1000]}"] if row.text else []
        print("\n".join(f"    {line}" for line in row.body.splitlines() + said))
    if not rows:
        print("No notices.")


@app.command(epilog="Example: shiftlock resend 42")
def resend(
    id_: Annotated[int | None, typer.Argument(metavar="[ID]", min=1, max=2**31 - 1)] = None,
) -> None:
    """Send a notice that was not delivered again, or all of them."""
    print(
        f"Queued {replies.counted(outbox.send_again(open_store(), id_), 'notice')} again.",
        flush=True,
    )
    send_notices()
