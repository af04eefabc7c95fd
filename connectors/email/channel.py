"""The email channel."""

import time
from collections.abc import Callable
from datetime import timedelta
from email.errors import HeaderParseError
from email.headerregistry import Address
from functools import partial
from hashlib import sha256
from threading import Event

from imapclient import IMAPClient
from sqlalchemy import Connection

from connectors.channel import ChannelError, Finding, Letter
from connectors.database import inbox, state
from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.email import bounces, doctor, mailbox
from connectors.email.incoming import arrival_of
from connectors.email.mailbox import Position
from connectors.email.outgoing import compose, context_of, is_reply
from connectors.email.servers import Servers

# Providers end a session when its token does, after about an hour.
SESSION_SECONDS = 25 * 60


class EmailChannel:
    name = "email"

    def __init__(self, store: Store) -> None:
        assert store.settings.email
        self._store, self._settings = store, store.settings.email
        self._servers = Servers(self._settings)
        self.seconds_apart = 60 / self._settings.sends_per_minute
        # Not by host: under a server's other name, the mailbox is still the same one.
        self._place = f"position {self._settings.address} {self._settings.folder}"

    def poll(self) -> None:
        with self._servers.imap() as client:
            self._collect(client, lambda: None)

    def listen(self, arrived: Callable[[], None], stop: Event) -> None:
        ends, pause = time.monotonic() + SESSION_SECONDS, 0.5
        with self._servers.imap() as client:
            while not stop.is_set() and time.monotonic() < ends:
                # IDLE can miss a mail that lands as it starts, so in busy times look again soon.
                busy = self._collect(client, arrived)
                pause = min(1 if busy else 2 * pause, self._settings.poll_seconds)
                mailbox.wait_for_news(client, pause, stop)

    def reaches(self, letter: Letter) -> bool:
        if letter.notice.is_for_coordinator:
            return bool(self._settings.coordinator)
        return bool(letter.person or context_of(letter))

    def send(self, letter: Letter) -> bool:
        settings, notice = self._settings, letter.notice
        on_roster = letter.person.email if letter.person else None
        recipient = settings.coordinator if notice.is_for_coordinator else on_roster
        context, answers = context_of(letter), is_reply(letter)
        if not recipient or (answers and context.get("answer") is False):
            return True
        if not _is_mailable(recipient):
            raise ChannelError("Mail cannot go to their address on the roster.", permanent=True)
        if answers and context.get("unverified"):
            # Forged mail must neither flood its victim nor use up their replies.
            if not self._may_answer(letter, f"unverified {recipient}", 1):
                return True
        elif (
            not notice.bookings
            and (answers or context.get("from") == recipient)
            and not self._may_answer(letter, recipient, settings.replies_per_sender_hour)
        ):
            text = "They have had too many replies this hour, as in a mail loop."
            raise ChannelError(text, permanent=True)
        # Signed in first, so that an outage leaves no trail of unused links.
        with self._servers.smtp() as client:
            mail = compose(self._store, letter, settings.address, recipient)
            client.sendmail(settings.address, [recipient], mail.raw)
        return mail.has_details

    def tend(self) -> None:
        """Email has no timed work."""

    def examine(self) -> list[Finding]:
        return list(doctor.examine(self._store, self._settings, self._servers))

    def _collect(self, client: IMAPClient, arrived: Callable[[], None]) -> bool:
        store, settings, busy = self._store, self._settings, False
        with store.connect() as connection:
            saved, now = state.get(connection, self.name, self._place), store.now(connection)
        start = Position(*saved) if saved else None
        for mails, position in mailbox.unread(client, settings.folder, start, now):
            house = store.house()
            arrivals = [each for mail in mails if (each := arrival_of(mail, house, settings))]
            bounced = [ours for mail in mails if (ours := bounces.bounced_in(mail.raw))]
            inbox.receive(store, arrivals, self.name, partial(self._move_on, position, bounced))
            arrived()
            busy = True
        return busy

    def _move_on(
        self, position: Position, bounced: list[tuple[int, str]], connection: Connection
    ) -> None:
        store = self._store
        for id_, stamp in bounced:
            bounces.report(connection, id_, stamp, store.house(connection), store.now(connection))
        state.put(connection, self.name, self._place, list(position))

    def _may_answer(self, letter: Letter, recipient: str, most: int) -> bool:
        """Not every robot says that it is one. The cap ends an exchange with one that does not."""
        key = f"answers {sha256(recipient.encode()).hexdigest()[:16]}"
        with self._store.locked(Lock.OUTBOX) as connection:
            now = self._store.now(connection)
            earlier = state.get(connection, self.name, key) or {}
            since = (now - timedelta(hours=1)).timestamp()
            recent = {id_: at for id_, at in earlier.items() if at > since}
            recent[str(letter.id)] = now.timestamp()
            if allowed := len(recent) <= most:
                state.put(connection, self.name, key, recent)
        return allowed


def _is_mailable(address: str) -> bool:
    try:
        return address.isascii() and Address(addr_spec=address).addr_spec == address
    except (ValueError, HeaderParseError, IndexError):
        return False
