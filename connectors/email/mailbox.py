"""Our place in the mailbox. It is opened read-only, so people can go on using it."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from threading import Event
from typing import Any, NamedTuple

from imapclient import IMAPClient

from connectors.channel import ChannelError
from connectors.email.mime import HEAD_BYTES
from domain.messages import MAX_MESSAGE_BYTES

BATCH_MAILS = 200
BATCH_BYTES = 10_000_000
RESCAN = timedelta(days=1)


class Position(NamedTuple):
    validity: int
    uid: int
    # When UIDs lose their meaning, mail received from this time on is read again.
    since: float


class Listed(NamedTuple):
    received_at: datetime
    uid: int
    size: int


class Fetched(NamedTuple):
    received_at: datetime
    raw: bytes
    is_whole: bool


def open_folder(client: IMAPClient, folder: str) -> tuple[int, int]:
    """Returns UIDVALIDITY and the highest UID so far."""
    try:
        status = client.select_folder(folder, readonly=True)
    except client.AbortError:
        raise
    except client.Error:
        raise ChannelError("The IMAP server cannot open email.folder.") from None
    following = status.get(b"UIDNEXT") or max(client.search("ALL"), default=0) + 1
    return status[b"UIDVALIDITY"], following - 1


def unread(
    client: IMAPClient, folder: str, position: Position | None, now: datetime
) -> Iterator[tuple[list[Fetched], Position]]:
    """Batches in order of receipt, each with the position that is true once it is stored."""
    validity, highest = open_folder(client, folder)
    if position is None:
        yield [], Position(validity, highest, int(now.timestamp()))
        return
    renumbered = validity != position.validity
    if renumbered:
        # SINCE goes by whole days, in the server's zone.
        day = datetime.fromtimestamp(position.since, now.tzinfo).date() - timedelta(days=1)
        found = _listed(client, client.search(["SINCE", day]))
        waiting = [mail for mail in found if mail.received_at.timestamp() >= position.since]
    else:
        # "n:*" includes the newest mail even when its UID is below n.
        uids = client.search(["UID", f"{position.uid + 1}:*"])
        waiting = _listed(client, [uid for uid in uids if uid > position.uid])
    if not waiting:
        if renumbered:
            yield [], Position(validity, highest, position.since)
        return
    highest = max(highest if renumbered else 0, *(mail.uid for mail in waiting))
    since = (min(waiting[-1].received_at, now) - RESCAN).timestamp()
    while waiting:
        batch = _first_batch(waiting)
        waiting = waiting[len(batch) :]
        if not waiting:
            position = Position(validity, highest, max(position.since, since))
        elif not renumbered:
            position = position._replace(uid=min(mail.uid for mail in waiting) - 1)
        yield _fetched(client, batch), position


def newest_heads(client: IMAPClient, folder: str, count: int) -> list[bytes]:
    """Newest first."""
    highest = open_folder(client, folder)[1]
    uids = sorted(client.search(["UID", f"{max(1, highest - 10 * count)}:*"]))[-count:]
    heads = _bodies(client, uids, f"BODY.PEEK[HEADER]<0.{HEAD_BYTES}>")
    return [heads[uid] for uid in sorted(heads, reverse=True)]


def wait_for_news(client: IMAPClient, seconds: float, stop: Event) -> None:
    if not client.has_capability("IDLE"):
        stop.wait(seconds)
        return
    client.idle()
    deadline = time.monotonic() + seconds
    while not stop.is_set() and (started := time.monotonic()) < deadline:
        # On a closed connection it returns nothing, at once.
        if client.idle_check(timeout=0.5) or time.monotonic() - started < 0.25:
            break
    client.idle_done()


def _listed(client: IMAPClient, uids: Sequence[int]) -> list[Listed]:
    facts: dict[int, dict[bytes, Any]] = {}
    for start in range(0, len(uids), BATCH_MAILS):
        facts |= client.fetch(uids[start : start + BATCH_MAILS], ["INTERNALDATE", "RFC822.SIZE"])
    return sorted(Listed(f[b"INTERNALDATE"], uid, f[b"RFC822.SIZE"]) for uid, f in facts.items())


def _first_batch(waiting: list[Listed]) -> list[Listed]:
    size = 0
    for count, mail in enumerate(waiting[:BATCH_MAILS]):
        size += min(mail.size, MAX_MESSAGE_BYTES)
        if size > BATCH_BYTES:
            return waiting[:count]
    return waiting[:BATCH_MAILS]


def _fetched(client: IMAPClient, batch: list[Listed]) -> list[Fetched]:
    huge = [mail.uid for mail in batch if mail.size > MAX_MESSAGE_BYTES]
    raws = _bodies(client, [mail.uid for mail in batch if mail.uid not in huge], "BODY.PEEK[]")
    raws |= _bodies(client, huge, f"BODY.PEEK[]<0.{HEAD_BYTES}>")
    # One that is missing has been deleted meanwhile.
    return [Fetched(m.received_at, raws[m.uid], m.uid not in huge) for m in batch if m.uid in raws]


def _bodies(client: IMAPClient, uids: Sequence[int], section: str) -> dict[int, bytes]:
    return {
        uid: value or b""
        for uid, items in client.fetch(uids, [section]).items()
        for name, value in items.items()
        if name.startswith(b"BODY[")
    }
