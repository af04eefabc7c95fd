import pytest

from connectors.hubspot.reconciler import mirror_lane
from domain.mirror.deletions import settle_deleted
from tasks import hubspot
from tests.hubspot.fake import END, HOLDER, MARKED, NAME, OWNER, START
from tests.hubspot.support import disagreements

pytestmark = [pytest.mark.hubspot, pytest.mark.parametrize("database", ["sqlite"])]
MONDAY = {NAME: "Stock", START: "2031-03-10T13:00:00Z", END: "1930935600000"}


@pytest.fixture
def sync(linked, clock):
    def after(**span):
        clock.advance(**span)
        hubspot.sync(linked.store)

    yield after
    assert not linked.breaches()


def type_in(fake, shift, **values):
    fake.edit(fake.ids(shift)[0], **values)


def test_an_edit_is_adopted_in_spite_of_lag_and_the_displaced_hear_first(linked, fake, sync):
    fake.search_lag = 40
    type_in(fake, "THU1", **{HOLDER: " cleo NOVAK "})
    sync()
    assert linked.holders("THU1") == ["ana"]
    sync(seconds=41)
    assert linked.holders("THU1") == fake.holders("THU1") == ["cleo"]
    off, on = linked.sql("SELECT body FROM outbox ORDER BY id")[-2:]
    assert "You're off" in off[0] and "You're on" in on[0]
    assert len(linked.sql("SELECT id FROM history WHERE source = 'hubspot'")) == 2


@pytest.mark.parametrize("second_half", [True, False])
def test_an_overlap_waits_two_minutes_for_its_other_half(linked, fake, sync, second_half):
    linked.say("ana", "take SAT1"), linked.say("dev", "take SAT2")
    type_in(fake, "SAT1", **{HOLDER: "dev"})
    sync()
    sync(seconds=100)
    assert linked.holders("SAT1") == ["ana"] and not linked.told()
    if second_half:
        type_in(fake, "SAT2", **{HOLDER: "ana"})
    sync(seconds=21)
    assert fake.holders("SAT1") == (["dev"] if second_half else ["ana"])
    assert ("overlaps" in "".join(linked.told())) != second_half
    assert not disagreements(linked, fake)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({HOLDER: "Zed"}, "not the email or name"),
        ({HOLDER: "Cleo \ud83d"}, "not the email or name"),
        ({OWNER: "7"}, "books nobody"),
        ({END: ""}, "an end"),
    ],
)
def test_the_coordinator_hears_once_why_an_edit_did_nothing(linked, fake, sync, values, reason):
    type_in(fake, "THU1", **values)
    for _ in range(3):
        sync(minutes=3)
    assert [reason in alert for alert in linked.told()] == [True]
    assert fake.holders("THU1") == ["ana"] and fake.values(fake.ids("THU1")[0])[END]


def test_a_rule_that_a_manager_sets_aside_is_logged(linked, fake, sync):
    type_in(fake, "SAT3", **{HOLDER: "ana"})
    sync()
    assert linked.holders("SAT3") == ["ana"] and "rule: role" in linked.told()[-1]


def test_shifts_are_pulled_and_other_records_left_alone(linked, fake, sync):
    customer = fake.add(**MONDAY)
    for holder in "Benny", "":
        fake.add(**MONDAY, **{MARKED: "true", HOLDER: holder})
    fake.add(**{MARKED: "true", NAME: "No times"})
    linked.say("ana", "take SAT2")
    type_in(fake, "SAT2", **{END: "2031-03-09T00:00:00Z"})
    sync()
    sync(minutes=11)
    [(new,)] = linked.sql("SELECT id FROM shifts WHERE name = 'Stock'")
    assert linked.holders(new) == ["ben"] and len(fake.ids(new)) == 2
    assert "11:00 to 18:00" in linked.told("ana")[-1]
    assert {fake.values(id_)[END][:13] for id_ in fake.ids("SAT2")} == {"2031-03-09T00"}
    assert len(fake.records[customer]) == 1
    assert ["is left out" in alert for alert in linked.told()] == [True]


@pytest.mark.parametrize("accept", [True, False])
def test_a_deleted_seat_goes_if_free_and_waits_if_taken(linked, fake, sync, accept):
    fake.archived.update(fake.ids("THU1") + fake.ids("SUN1"))
    sync(minutes=11)
    sync(seconds=30)
    assert not linked.sql("SELECT number FROM seats WHERE shift_id = 'SUN1'")
    assert linked.holders("THU1") == ["ana"] and "was deleted" in linked.told()[-1]
    with mirror_lane(linked.store) as (_, mirror):
        assert settle_deleted(mirror, accept) == 1
    sync()
    assert fake.holders("THU1") == ([] if accept else ["ana"])
    assert ("You're off" in "".join(linked.told("ana"))) == accept
    assert not disagreements(linked, fake) and not hubspot.unsettled(linked.store)


def test_many_records_vanishing_changes_nothing(linked, fake, sync):
    fake.archived.update(fake.records)
    for _ in range(3):
        sync(minutes=11)
    assert len(linked.sql("SELECT number FROM seats")) == 10
    assert [alert[:23] for alert in linked.told()] == ["URGENT 10 shift records"]
    fake.archived.clear()
    sync(minutes=11)
    assert not hubspot.unsettled(linked.store)


def test_a_history_that_is_cut_goes_to_the_coordinator(linked, fake, sync):
    for n in range(21):
        type_in(fake, "SAT1", **{HOLDER: ["ana", "ben"][n % 2]})
    sync()
    assert "may have been missed" in linked.told()[-1] and linked.holders("SAT1") == ["ana"]


@pytest.mark.parametrize("fault", ["lost", "late"])
def test_a_create_whose_fate_is_unknown_leaves_one_record_a_seat(linked, fake, sync, fault):
    linked.load(shifts="id,name,start,end,seats\nBIG,Fair,2031-03-11 07:00,2031-03-11 09:00,210")
    fake.faults.append(fault)
    hubspot.settle(linked.store)
    sync(minutes=1)
    fake.land_late_writes()
    sync(minutes=11)
    assert len(fake.ids("BIG")) == 210 and not disagreements(linked, fake)
