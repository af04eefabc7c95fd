import json

import pytest

from connectors.hubspot.account import set_up
from connectors.hubspot.client import Pace
from connectors.hubspot.doctor import examine
from domain.errors import ShiftlockError
from tasks import hubspot
from tests.hubspot.fake import HOLDER, KEY
from tests.hubspot.support import connect
from tests.support.programs import eventually
from tests.support.service import serving

pytestmark = [pytest.mark.hubspot, pytest.mark.parametrize("database", ["sqlite"])]


def test_from_setup_to_the_service_and_back(shop, fake):
    def run(*arguments):
        done = shop.run(*arguments, env=fake.environment())
        return done.stdout + done.stderr

    assert "hubspot setup" in run("target", "hubspot")
    assert HOLDER in run("hubspot", "setup")
    assert run("target", "hubspot") == "The target is hubspot.\n"
    answer = json.loads(run("ask", "--as", "ana@example.com", "take SAT1", "--json"))
    assert answer["outcome"] == "confirmed" and fake.holders("SAT1") == ["ana"]
    run("assign", "FRI2", "dev@example.com")
    assert fake.holders("FRI2") == ["dev"] and "You're on" in shop.told("dev")[-1]
    fake.edit(fake.ids("SUN1")[0], **{HOLDER: "Cleo"})
    with serving(shop, **fake.environment()) as client:
        message = {"id": "1", "sender": "ben@example.com", "text": "take TUE1"}
        client.post("/api/messages", json=message)
        assert (
            eventually(lambda: client.get("/api/messages/1").json().get("outcome")) == "confirmed"
        )
        eventually(lambda: fake.holders("SUN1") == ["cleo"])
    assert fake.holders("TUE1") == ["ben"] and KEY not in client.log.read_text()
    assert run("target", "database") == "The target is database.\n"
    assert not shop.breaches()


def test_the_doctor_tries_a_scratch_record(linked, fake):
    before = fake.live()
    assert all(finding.ok for finding in examine(linked.store, scratch=True))
    fake.faults.extend([None, None, None, "stale"])
    failed = [finding.text for finding in examine(linked.store, scratch=True) if not finding.ok]
    assert failed == ["21 of 22 reads showed the last write. Raise beat_seconds."]
    assert fake.live() == before


def test_every_missing_scope_is_named(open_shop, fake):
    fake.lacking = {"crm.schemas.appointments.write", "crm.objects.appointments.read"}
    with pytest.raises(ShiftlockError) as raised:
        set_up(open_shop(hubspot=fake.settings()).store)
    assert all(scope in str(raised.value) for scope in fake.lacking)


def test_a_custom_object_with_a_mapped_property(open_shop, fake):
    shop = open_shop(hubspot=fake.settings(object_type="2-77", properties={"holder": "worker"}))
    with pytest.raises(ShiftlockError, match="no property worker"):
        set_up(shop.store)
    fake.properties["2-77"]["worker"] = {"name": "worker", "type": "string"}
    connect(shop)
    assert set_up(shop.store) == []
    assert fake.values(fake.ids("THU1")[0])["worker"].startswith("ana@example.com [k")


def test_a_second_installation_is_refused_unless_it_takes_over(linked, open_shop, fake):
    second = open_shop(hubspot=fake.settings())
    with pytest.raises(ShiftlockError, match="Another installation"):
        set_up(second.store)
    linked.say("ana", "take SAT1")
    set_up(second.store, take_over=True)
    connect(second)
    assert second.holders("SAT1") == ["ana"] and len(fake.live()) == 10
    assert linked.say("ben", "take SUN1").outcome == "pending" and not fake.holders("SUN1")


def test_leaving_hubspot_waits_for_agreement_unless_forced(linked, fake):
    fake.down = 502
    linked.say("ana", "take SAT1")
    with pytest.raises(ShiftlockError, match="502"):
        hubspot.set_target(linked.store, "database")
    hubspot.set_target(linked.store, "database", force=True)
    assert linked.told("ana")[-1].startswith("You're on") and not linked.breaches()


def test_the_pace_keeps_to_its_window(database, monkeypatch):
    pace, times = Pace(3, 10), [0.0]
    monkeypatch.setattr("time.monotonic", lambda: times[-1])
    monkeypatch.setattr("time.sleep", lambda seconds: times.append(times[-1] + seconds))
    for _ in range(7):
        pace.wait()
        pace.count()
    assert times[1:] == [0, 0, 0, 10, 10, 10, 20]
