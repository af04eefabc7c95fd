"""Takes an erased person out of our notes of what HubSpot was sent."""

from collections.abc import Iterable

from domain.errors import ShiftlockError
from domain.mirror.edits import MARKER
from domain.mirror.links import Link, Parcel
from domain.schedule import Person
from domain.text import fold


def check_nothing_waits(parcels: Iterable[Parcel], person: Person) -> None:
    for parcel in parcels:
        if person.id in parcel.people or any(person.name in n.body for n in parcel.notices):
            raise ShiftlockError(
                f"A notice about {person.name} is waiting for HubSpot. Try again soon."
            )


def forget(link: Link, person: Person) -> None:
    """A value's marker stays, so that a late write of it is still known as ours."""
    names = {fold(name) for name in (person.email, person.name, *person.addresses)}

    def is_theirs(value: str | None) -> bool:
        return fold(MARKER.sub("", value or "").strip()) in names

    if sent := link.sent.get("holder"):
        link.sent["holder"] = [marker_of(value) if is_theirs(value) else value for value in sent]
    if is_theirs(link.value):
        link.value = None
    # It names nobody who is active, so it would be put back in any case.
    if is_theirs(link.edit.get("holder")):
        del link.edit["holder"]
        link.value, link.due = None, True


def marker_of(value: str) -> str:
    return "".join(MARKER.findall(value))
