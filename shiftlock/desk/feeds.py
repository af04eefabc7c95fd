"""A person's shifts as a calendar. It sits beside the sealed links, which staff can reach."""

from connectors import sealed
from connectors.channel import Letter
from connectors.database import desk, sessions
from connectors.database.store import Store
from domain.journal import Notice

# A calendar app takes anything else for a broken subscription.
NO_SHIFTS = b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Shiftlock//Feed//EN\r\nEND:VCALENDAR\r\n"


def calendar_for(store: Store, secret: str) -> bytes | None:
    """The entries are those of the confirmations, with the same ids."""
    if not (person := sessions.owner(store, "feed", secret)):
        return None
    with store.look() as board:
        bookings = tuple((shift, True) for shift in board.held_by(person.id))
    # A change is always told, so the last notice's id serves as the entries' sequence number.
    sequence = max((row.id for row in desk.told(store, person.id, 1)), default=0)
    notice = Notice("notice", person.id, "")
    letter = Letter(sequence, notice, 1, board.now, board.house, person, None, None, bookings)
    return sealed.calendar_of(letter) or NO_SHIFTS
