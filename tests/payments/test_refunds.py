"""Every payment has a seat, a refund or an open exception."""

from itertools import permutations

import pytest

from domain import editing, review
from domain.errors import ShiftlockError
from domain.payments import refunds
from tests.desk.support import Desk
from tests.payments.support import once

pytestmark = pytest.mark.payments


def cancel(counter, shift):
    with counter.turn() as turn:
        editing.cancel(turn, turn.board.shift(shift))
    counter.wait()


def approval(counter, turn):
    [(id_,)] = counter.sql("SELECT max(id) FROM questions WHERE kind = 'approval'")
    return review.for_coordinator(turn, id_, "approval")


def test_cancelling_refunds_those_who_paid_and_follows_each_refund(counter, fake):
    charges = counter.buy("ben", "C3"), counter.buy("cleo", "C3")
    counter.say("mia", "put Dev on C3")
    assert counter.holders("C3") == ["ben", "cleo", "dev"]
    cancel(counter, "C3")

    by_charge = {each.charge: each.id for each in fake.refunds}
    assert sorted(each.charge for each in fake.refunds) == sorted(charges)
    fake.settle_refund(by_charge[charges[0]], "succeeded")
    fake.settle_refund(by_charge[charges[1]], "failed")
    counter.wait(minutes=6)  # No webhook comes.
    assert counter.states() == ["refunded", "exception"]
    assert counter.heard(None, "its refund has failed") == counter.heard("cleo", "failed") == 1

    stale = fake.take_events()
    with counter.turn() as turn:
        refunds.refund_by_order(turn, charges[1])
    counter.wait()
    counter.deliver(stale)
    assert counter.states() == ["refunded", "refunding"] and len(fake.refunds) == 3


def test_a_refunds_events_end_the_same_in_every_order(counter, fake):
    for order, name in zip(permutations(range(3)), counter.hire(6), strict=True):
        with counter.turn() as turn:
            editing.resize(turn, turn.board.shift("C1"), 1)
        counter.buy(name)
        cancel(counter, "C1")
        stages = [fake.take_events()]
        for state in ("succeeded", "failed"):
            fake.settle_refund(fake.refunds[-1].id, state)
            stages.append(fake.take_events())
        counter.deliver([event for n in order * 2 for event in stages[n]])

        assert counter.heard(name, "its refund has failed") == 1
        assert "has failed" in counter.told(name)[-1]
    assert counter.states() == ["exception"] * 6


@pytest.mark.parametrize("refund_first", [False, True])
def test_a_refund_made_at_the_provider_is_noticed_and_not_repeated(counter, fake, refund_first):
    charge = fake.pay(counter.link("ben"))
    paid = fake.take_events()
    fake.refund_by_hand(charge)
    counter.deliver(fake.take_events() + paid if refund_first else paid + fake.take_events())
    assert counter.heard(None, "was refunded at the provider") == 1

    cancel(counter, "C1")
    assert len(fake.refunds) == 1 and counter.states()[0].startswith("refund")


def test_a_refund_that_the_provider_never_accepts_goes_to_the_coordinator(counter, fake):
    counter.buy("ben")
    fake.before = lambda call: 500
    cancel(counter, "C1")
    counter.wait(minutes=61)

    assert counter.states() == ["exception"] and counter.heard(None, "not gone through") == 1


@once
@pytest.mark.parametrize(
    "texts",
    [
        [("ben", "drop C1")],
        [("ben", "can anyone cover C1?")],
        [("ben", "swap C1 for C2")],
        [("ben", "give C1 to Cleo"), ("cleo", "yes")],
        [("mia", "take Ben off C1")],
    ],
)
def test_giving_up_a_paid_seat_goes_to_the_coordinator_who_refunds_in_one_step(
    counter, fake, texts
):
    charge = counter.buy("ben")
    assert [counter.say(*each).outcome for each in texts][-1] == "pending"
    assert counter.holders("C1") == ["ben"] and counter.heard(None, "review refund") == 1

    with counter.turn() as turn:
        refunds.refund_request(turn, approval(counter, turn))
    counter.wait()

    assert (counter.holders("C1"), counter.holders("C2"), counter.held()) == ([], [], 0)
    assert [each.charge for each in fake.refunds] == [charge] and counter.states() == ["refunding"]


@once
def test_an_approved_give_or_move_takes_the_payment_along(counter, fake):
    charge = counter.buy("ben")
    for texts in [("ben", "give C1 to Cleo"), ("cleo", "yes")], [("cleo", "swap C1 for C2")]:
        assert [counter.say(*each).outcome for each in texts][-1] == "pending"
        with counter.turn() as turn:
            review.approve(turn, approval(counter, turn))
        assert counter.states() == ["seated"]
    assert (counter.holders("C1"), counter.holders("C2")) == ([], ["cleo"])

    cancel(counter, "C2")
    assert [each.charge for each in fake.refunds] == [charge]
    assert (counter.heard("ben", "refunding"), counter.heard("cleo", "refunding")) == (1, 0)


@once
def test_after_a_trade_a_cancelled_shift_refunds_the_one_who_loses_it(counter, fake):
    _, cleos = counter.buy("ben", "C1"), counter.buy("cleo", "C2")
    counter.say("ben", "swap C1 for C2"), counter.say("cleo", "yes")
    with counter.turn() as turn:
        review.approve(turn, approval(counter, turn))
    cancel(counter, "C1")

    assert (counter.holders("C2"), [each.charge for each in fake.refunds]) == (["ben"], [cleos])


@once
def test_a_payer_who_is_put_back_has_a_paid_seat_again(counter):
    counter.buy("ben")
    for verb, state in ("drop", "exception"), ("take", "seated"):
        with counter.turn() as turn:
            ben = turn.house.person("ben@example.com")
            editing.book(turn, verb, ben, turn.board.shift("C1"), False)
        assert counter.states() == [state]


@once
def test_a_seat_freed_without_a_refund_is_an_exception_on_the_desk(counter, fake):
    kept, returned = counter.buy("ben", "C1"), counter.buy("cleo", "C2")
    desk = Desk(counter).sign_in("mia")
    desk.do("price", shift="C1", price="")
    counter.say("ben", "drop C1")
    assert "Free the seat and refund 25.00 USD" in desk.read("exceptions")
    desk.do("approve", item=1)
    desk.do("book", verb="drop", shift="C2", person="cleo@example.com")
    assert counter.states() == ["exception"] * 2 and not fake.refunds
    assert desk.read("exceptions").count("A payment without a seat") == 2

    assert "no refund" in desk.do("payment", payment=kept)
    assert "Refunding 25.00 USD to Cleo" in desk.do("payment", payment=returned, refund="on")
    counter.wait()
    assert counter.states() == ["settled", "refunding"] and len(fake.refunds) == 1
    with pytest.raises(ShiftlockError, match="is refunding"), counter.turn() as turn:
        refunds.refund_by_order(turn, returned)


@pytest.mark.parametrize("provider", ["stripe"])
@pytest.mark.parametrize(
    ("damage", "breach"),
    [
        ("UPDATE payments SET holder = 1", "has no seat, no refund and no open exception"),
        ("UPDATE payments SET state = 'refunding'", "has no seat, no refund"),
        ("UPDATE payments SET state = 'refunded'", "has no seat, no refund"),
        ("UPDATE payments SET state = 'settled'", "has no seat, no refund"),
        ("DELETE FROM payments", "reported by the provider, but is not recorded"),
    ],
)
def test_check_finds_a_payment_that_is_not_accounted_for(counter, damage, breach):
    counter.buy("ben")
    counter.sql(damage)

    assert [breach in each for each in counter.breaches()] == [True]
