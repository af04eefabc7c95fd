"""Our Message-IDs, and the reports that bring one back."""

import re
from datetime import datetime

from sqlalchemy import Connection, select, update

from connectors.channel import Letter
from connectors.database import tables as t
from connectors.database.writes import enqueue
from connectors.email import mime
from connectors.email.robots import robot_kind
from domain import replies
from domain.house import House
from domain.journal import Notice

BOUNCED = "The mail bounced. Check their address on the roster."

_OURS = r"<shiftlock\.(\d{1,9})\.(\d{1,20})@"
_RETURNED = re.compile(rf"Message-ID:\s{{0,9}}{_OURS}", re.I)
_ACTION = re.compile(r"^Action: ?(\w+)", re.I | re.M)


def message_id(letter: Letter, address: str) -> str:
    """The same on every try, so that mail programs can drop a second copy."""
    return f"<shiftlock.{letter.id}.{_stamp(letter.created_at)}@{address.partition('@')[2]}>"


def bounced_in(raw: bytes) -> tuple[int, str] | None:
    """The id and stamp of the notice that a mail reports as undeliverable."""
    head = mime.head_of(raw)
    if robot_kind(head) != "report" or "disposition-" in mime.header(head, "Content-Type").lower():
        return None
    text = raw.decode("ascii", errors="replace")
    actions = {action.lower() for action in _ACTION.findall(text)}
    if "failed" not in actions and (actions or "delay" in mime.subject_of(head).lower()):
        return None
    found = _RETURNED.search(text) or re.search(_OURS, mime.header(head, "In-Reply-To"))
    return (int(found[1]), found[2]) if found else None


def report(connection: Connection, id_: int, stamp: str, house: House, now: datetime) -> None:
    """Mark the notice as failed, so that it can be sent again, and tell the coordinator once."""
    o = t.outbox.c
    row = connection.execute(select(o.person_id, o.created_at).where(o.id == id_)).first()
    if not row or _stamp(row.created_at) != stamp:
        return
    failed = {"state": "failed", "error": BOUNCED, "finished_at": now}
    connection.execute(update(t.outbox).where(o.id == id_).values(failed))
    # An alert about a bounced alert would bounce too.
    if person := house.people.get(row.person_id):
        text = replies.UNDELIVERED_ALERT.format(id=id_, name=person.name, error=BOUNCED)
        enqueue(connection, [Notice("alert", None, text, key=f"bounce {id_} {stamp}")], now)


def _stamp(created_at: datetime) -> str:
    """Ties an id to this installation, and is hard for an outsider to guess."""
    return f"{int(created_at.timestamp())}{created_at.microsecond:06}"
