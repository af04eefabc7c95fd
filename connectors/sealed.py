"""Sealed links: we keep a notice's ciphertext, and its key is only in the link."""

import json
import re
import secrets
from datetime import datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from sqlalchemy import delete, insert, select

from connectors.channel import Letter
from connectors.database import tables as t
from connectors.database.store import Store
from domain.replies import Wording
from domain.schedule import Person
from domain.text import one_line

# For a notice that puts the person on no coming shift. No question stays open for longer.
LIFETIME_WITHOUT_SHIFT = timedelta(days=7)
# Padding keeps the length from telling one shift from another.
BLOCK_BYTES = 2_048
# Hex, since mail and chat apps cut a trailing "-" or "_" from a link.
_ID = re.compile("[0-9a-f]{32}")
_SEALED = t.sealed.c


def link_for(store: Store, letter: Letter) -> str | None:
    """A new link each time, as no key is kept. None without a public address."""
    if not (address := store.settings.public_url):
        return None
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    id_, key, nonce = secrets.token_hex(16), AESGCM.generate_key(256), secrets.token_bytes(12)
    with store.connect() as connection:
        expires_at = _expiry(letter, store.now(connection))
        sealed = AESGCM(key).encrypt(nonce, _contents(letter, expires_at), id_.encode())
        row = {"id": id_, "ciphertext": nonce + sealed, "expires_at": expires_at}
        connection.execute(insert(t.sealed).values(person_id=letter.notice.person_id, **row))
    return f"{address.rstrip('/')}/c/{id_}#{key.hex()}"


def _expiry(letter: Letter, now: datetime) -> datetime:
    ends = (shift.end for shift, on in letter.bookings if on and shift.end > now)
    return max(ends, default=now + LIFETIME_WITHOUT_SHIFT)


def _contents(letter: Letter, expires_at: datetime) -> bytes:
    words, calendar = Wording(letter.house), calendar_of(letter)
    contents = {
        "text": letter.notice.body,
        "calendar": calendar.decode() if calendar else None,
        "pay": letter.notice.payment_url,
        "written": words.moment(letter.created_at),
        "expires": words.moment(expires_at),
    }
    plain = json.dumps(contents).encode()
    return plain + b" " * (-len(plain) % BLOCK_BYTES)


def calendar_of(letter: Letter) -> bytes | None:
    """An iCalendar file of the shifts that the letter confirms. One given up is cancelled."""
    if not (letter.person and letter.bookings):
        return None
    from icalendar import Calendar, Event

    calendar = Calendar(version="2.0", prodid="-//Shiftlock//Confirmations//EN")
    for shift, on in letter.bookings:
        event = Event()
        # With the same UID and a higher sequence, a change replaces the entry that is there.
        booking = f"shiftlock:{letter.person.id}:{letter.person.email}:{shift.id}"
        title = f"{shift.name} ({shift.role})" if shift.role else shift.name
        fields = {
            "uid": str(uuid5(NAMESPACE_URL, booking)),
            "sequence": letter.id,
            "dtstamp": letter.created_at,
            "dtstart": shift.start,
            "dtend": shift.end,
            "summary": one_line(title if on else f"Cancelled: {title}"),
            "location": one_line(shift.location),
            "status": "CONFIRMED" if on else "CANCELLED",
        }
        for name, value in fields.items():
            if value:
                event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def ciphertext_of(store: Store, id_: str) -> bytes | None:
    """The nonce and what it sealed, while the link lasts. Reading it changes nothing."""
    if not _ID.fullmatch(id_):
        return None
    with store.connect() as connection:
        live = _SEALED.id == id_, _SEALED.expires_at > store.now(connection)
        found: bytes | None = connection.scalar(select(_SEALED.ciphertext).where(*live))
    return found


def delete_expired(store: Store) -> None:
    with store.connect() as connection:
        connection.execute(delete(t.sealed).where(_SEALED.expires_at <= store.now(connection)))


def revoke(store: Store, person: Person) -> int:
    """End every link that a person has been sent. Returns how many still worked."""
    delete_expired(store)
    with store.connect() as connection:
        return connection.execute(delete(t.sealed).where(_SEALED.person_id == person.id)).rowcount
