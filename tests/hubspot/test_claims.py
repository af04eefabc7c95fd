from functools import partial

import pytest

from connectors.database.engine import DatabaseUnavailable
from tasks import hubspot
from tests.hubspot import schedules
from tests.hubspot.fake import HOLDER
from tests.hubspot.support import connect, decide, disagreements, outcomes

pytestmark = [pytest.mark.hubspot, pytest.mark.parametrize("database", ["sqlite"])]


def test_a_race_costs_three_calls_on_one_connection(linked, fake):
    names = linked.hire(50)
    fake.calls.clear()
    keys = decide(linked, *((name, "take SAT1") for name in names))
    assert outcomes(linked, keys) == [None] + ["taken"] * 49
    assert not linked.told("p0") and not linked.breaches()
    hubspot.settle(linked.store)
    assert outcomes(linked, keys[:1]) == ["confirmed"] and fake.holders("SAT1") == ["p0"]
    assert fake.calls == ["batch/read", "batch/update", "batch/read"]
    assert fake.connections == 2  # One was the setup's.


@pytest.mark.parametrize("fault", ["lost", "late", "stale", 429, 502])
def test_a_passing_fault_only_delays_the_yes(linked, fake, fault):
    fake.faults.extend([fault, None, fault, fault])
    assert linked.say("ana", "take SAT1").outcome == "confirmed"
    assert fake.holders("SAT1") == ["ana"] and not fake.faults


def test_a_lease_that_could_not_be_given_up_does_not_keep_its_own_worker_out(
    linked, fake, monkeypatch
):
    keys = decide(linked, ("ana", "take SAT1"))

    def go_away(*_):
        raise DatabaseUnavailable("It is away.")

    with monkeypatch.context() as outage, pytest.raises(DatabaseUnavailable):
        fake.faults.append(lambda: outage.setattr(linked.store, "connect", go_away))
        hubspot.settle(linked.store)
    hubspot.settle(linked.store)
    assert outcomes(linked, keys) == ["confirmed"]


def test_a_late_write_is_not_taken_for_an_edit(linked, fake):
    fake.faults.extend([None, "late"])
    for line in ("ana", "take SAT1"), ("ana", "drop SAT1"), ("ben", "take SAT1"):
        linked.say(*line)
    fake.land_late_writes()
    assert fake.holders("SAT1") == ["ana"]
    hubspot.sync(linked.store)
    assert fake.holders("SAT1") == linked.holders("SAT1") == ["ben"]


@pytest.mark.parametrize("outage", [502, 477, "daily", "slow"])
def test_requests_wait_in_order_through_an_outage(open_shop, fake, clock, outage):
    shop = connect(open_shop(hubspot=fake.settings(timeout_seconds=0.4)))
    fake.down = outage
    first = shop.say("ana", "take SAT1", id="first")
    assert first.outcome == "pending" and "HubSpot" in first.reply
    assert shop.say("ben", "take SAT1").outcome == "taken"
    assert shop.say("ana", "when do I work?").outcome == "pending"
    assert "SAT1" not in "".join(shop.told("ana")) and not shop.breaches()
    fake.down = None
    clock.advance(hours=2)
    hubspot.sync(shop.store)
    assert [told[:10] for told in shop.told("ana")[-2:]] == ["You're on:", "Your shift"]
    assert shop.say("ana", "take SAT1", id="first").outcome == "confirmed"
    assert not shop.breaches() and not disagreements(shop, fake)


def test_a_claim_that_covers_a_managers_edit_loses(linked, fake):
    fake.faults.extend([None, partial(edit, fake, "SAT1", "Ben Okoro")])
    assert linked.say("ana", "take SAT1").outcome == "taken"
    hubspot.settle(linked.store)
    assert fake.holders("SAT1") == ["ben"] and "You're on" not in linked.told("ana")[-1]
    assert not linked.breaches()


def edit(fake, shift, typed):
    fake.edit(fake.ids(shift)[0], **{HOLDER: typed})


def test_a_claim_that_loses_its_record_gets_another_seat(linked, fake):
    edit(fake, "SAT2", "ben")
    assert linked.say("ana", "take SAT2").outcome == "confirmed"
    assert fake.holders("SAT2") == ["ana", "ben"]


def test_a_swap_that_fails_halfway_is_put_back(linked, fake):
    fake.faults.extend([None, partial(edit, fake, "TUE1", "dev")])
    keys = decide(linked, ("ana", "swap THU1 for TUE1"), ("cleo", "take THU1"))
    hubspot.settle(linked.store)
    assert outcomes(linked, keys) == ["taken", "taken"]
    assert (fake.holders("THU1"), fake.holders("TUE1")) == (["ana"], ["dev"])
    assert "You still have" in linked.told("ana")[-1] and "put back" in linked.told()[-1]
    assert not linked.breaches()


@pytest.mark.parametrize("words", ["give THU1 to Cleo", "swap THU1 for TUE1"])
def test_putting_back_does_not_refill_a_seat_that_a_manager_has_cleared(linked, fake, words):
    edit(fake, "THU1", "")
    fake.faults.extend([None, partial(edit, fake, "TUE1", "dev")])
    decide(linked, ("ana", words), ("cleo", "yes"))
    hubspot.settle(linked.store)
    assert linked.holders("THU1") == fake.holders("THU1") == []
    assert linked.told("ana")[-1].startswith("You're off") and not linked.breaches()


def test_the_refused_are_offered_an_unverified_seat_in_order(linked, fake):
    decide(linked, *((name, "take SAT1") for name in ("ana", "ben", "cleo")))
    edit(fake, "SAT1", "")
    hubspot.settle(linked.store)
    assert "held for you" in linked.told("ben")[-1]
    linked.say("ben", "no")
    assert linked.say("cleo", "yes").outcome == "confirmed"


def test_a_record_that_hubspot_refuses_holds_up_no_other(linked, fake):
    fake.locked_records = set(fake.ids("SAT1"))
    keys = decide(linked, ("ana", "take SAT1"), ("ben", "take SUN1"))
    hubspot.settle(linked.store)
    assert outcomes(linked, keys) == [None, "confirmed"] and "refuses" in linked.told()[-1]
    fake.locked_records = set()
    hubspot.sync(linked.store)
    assert outcomes(linked, keys) == ["confirmed"] * 2


def test_a_call_for_cover_does_not_spread_one_persons_wait(linked, fake):
    fake.locked_records = set(fake.ids("SAT1"))
    linked.say("cleo", "take SAT1")
    assert "THU1" in linked.say("ana", "can anyone cover THU1?").reply
    assert "THU1" in linked.told("dev")[-1] and "THU1" not in linked.told("cleo")[-1]
    assert linked.say("ben", "take SUN1").outcome == "confirmed"


def test_an_offer_does_not_run_out_unseen_in_an_outage(linked, fake):
    decide(linked, ("ben", "take THU1"), ("ben", "waitlist"))
    fake.down = 502
    assert linked.say("ana", "drop THU1").outcome == "pending"
    assert "held for you" in linked.told("ben")[-1]
    assert linked.say("ben", "yes").outcome == "pending"
    fake.down = None
    hubspot.sync_now(linked.store)
    assert fake.holders("THU1") == ["ben"] and linked.told("ben")[-1].startswith("You're on")


def test_an_imported_move_is_told_once_hubspot_shows_it(linked):
    linked.load(shifts="id,name,start,end\nTHU1,Open,2031-03-06 08:00,2031-03-06 13:00")
    assert not linked.told("ana")
    hubspot.settle(linked.store)
    assert "08:00 to 13:00" in linked.told("ana")[-1]


@pytest.mark.parametrize("seed", range(8))
def test_seeded_schedules(open_shop, fake, clock, seed):
    fake.now = clock.read
    shop = connect(open_shop(shifts=schedules.SHIFTS, hubspot=fake.settings()))
    assert schedules.play(shop, fake, clock, seed) == {}


def test_the_schedules_catch_a_sync_that_ignores_edits(open_shop, fake, clock, monkeypatch):
    monkeypatch.setattr("domain.mirror.comparing.adopt_edits", lambda _: None)
    fake.now = clock.read
    shop = connect(open_shop(shifts=schedules.SHIFTS, hubspot=fake.settings()))
    assert any("sides disagree" in schedules.play(shop, fake, clock, seed) for seed in range(8))
