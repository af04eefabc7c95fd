"""Commands that let managers in to the desk, and give people calendar feeds."""

import re
from typing import Annotated

import typer

from connectors.database import sessions
from domain import replies
from domain.errors import ShiftlockError
from shiftlock.cli.common import Email, open_store
from shiftlock.desk import links

app = typer.Typer()
desk = typer.Typer(help="Sign managers in to the desk, and out.", no_args_is_help=True)
feeds = typer.Typer(help="Private calendar feeds.", no_args_is_help=True)
app.add_typer(desk, name="desk")
app.add_typer(feeds, name="feed")

Send = Annotated[bool, typer.Option("--send", help="Send it to them instead of printing it.")]
ADDRESS = re.compile(r"https?://[^\s/?#@]+/?")


@desk.command(epilog="Example: shiftlock desk link dana@example.com")
def link(email: Email, send: Send = False) -> None:
    """Make a sign-in link for a manager. It works once, for 15 minutes."""
    store = open_store()
    manager = store.house().person(email)
    made = links.sign_in_link(store, manager)
    print(f"Sent by {links.send_sign_in(store, manager, made)}." if send else made)


@desk.command("sign-out", epilog="Example: shiftlock desk sign-out dana@example.com")
def sign_out(email: Email) -> None:
    """End a manager's sessions and unused links."""
    store = open_store()
    person = store.house().person(email)
    sessions.revoke(store, person, "link")
    print(f"Ended {replies.counted(sessions.revoke(store, person, 'session'), 'session')}.")


@desk.command(epilog="Example: shiftlock desk address https://desk.example.com")
def address(url: Annotated[str | None, typer.Argument(metavar="[URL|off]")] = None) -> None:
    """Show or set where managers reach the desk. Unset, it is where `serve` last listened."""
    if url and url != "off" and not ADDRESS.fullmatch(url):
        raise ShiftlockError("Write it like https://desk.example.com, with no path.")
    if url:
        sessions.set_address(open_store(), "chosen", None if url == "off" else url.rstrip("/"))
    print(f"{sessions.address(open_store())}/desk/")


@feeds.command(epilog="Example: shiftlock feed new ana@example.com --send")
def new(email: Email, send: Send = False) -> None:
    """Make a person's calendar feed. Their earlier one ends."""
    store = open_store()
    person = store.house().person(email)
    print(f"Sent by {links.send_feed(store, person)}." if send else links.feed_link(store, person))


@feeds.command(epilog="Example: shiftlock feed revoke ana@example.com")
def revoke(email: Email) -> None:
    """End a person's calendar feed."""
    ended = sessions.revoke(open_store(), open_store().house().person(email), "feed")
    print("Their feed has ended." if ended else "They have no feed.")
