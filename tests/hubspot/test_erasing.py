import pytest

from connectors.database.erasure import erase_person
from domain import editing
from domain.errors import ShiftlockError
from tasks import hubspot
from tests.hubspot.support import disagreements
from tests.support.shop import email

pytestmark = pytest.mark.hubspot


def test_an_erased_person_leaves_our_notes_and_a_late_write_of_theirs_is_still_ours(linked, fake):
    fake.faults.extend([None, "late"])
    linked.say("ana", "take SAT1")
    with linked.turn() as turn:
        editing.deactivate(turn, turn.house.person(email("ana")))
    with pytest.raises(ShiftlockError, match="waiting for HubSpot"):
        erase_person(linked.store, email("ana"))
    hubspot.settle(linked.store)
    linked.say("ben", "take SAT1")

    assert "ana@" in str(linked.sql("SELECT link FROM hubspot_links"))
    erase_person(linked.store, email("ana"))
    alerts = linked.told()
    fake.land_late_writes()
    assert fake.holders("SAT1") == ["ana"]
    hubspot.sync(linked.store)

    assert "ana@" not in str(linked.sql("SELECT link FROM hubspot_links"))
    assert (fake.holders("SAT1"), disagreements(linked, fake)) == (["ben"], [])
    assert linked.told() == alerts
