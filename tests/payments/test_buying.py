"""From a take to a confirmed seat, and every way that a hold ends."""

import re
from datetime import date
from itertools import permutations

import pytest

from connectors.database import selling
from connectors.database.setup import set_rules
from domain import editing, review
from domain.messages import Envelope
from domain.price import Price
from tasks import hubspot, payments, pipeline
from tests.hubspot.fake import running_hubspot
from tests.hubspot.support import connect, disagreements
from tests.payments.support import SHIFTS, Counter, once

pytestmark = pytest.mark.payments


def test_a_take_holds_the_seat_and_payment_confirms_it(counter, fake):
    result = counter.say("ben", "can I have the chair on Saturday?")

    assert (result.outcome, [result.payment_url]) == ("pending", fake.links)
    assert "pay 25.00 USD" in result.reply and result.reply.endswith(result.payment_url)
    assert counter.holders("C1") == [] and counter.say("cleo", "take C1").outcome == "taken"
    assert counter.link("ben") == result.payment_url

    fake.pay(result.payment_url)
    counter.deliver()

    assert (counter.holders("C1"), counter.states(), counter.held()) == (["ben"], ["seated"], 0)
    confirmations = counter.sql("SELECT body, public FROM outbox WHERE bookings IS NOT NULL")
    assert [("You're on" in body, bool(public)) for body, public in confirmations] == [
        (True, False)
    ]
    assert len(fake.links) == 1


def test_the_request_is_stored_before_the_first_call(counter, fake):
    seen = []
    fake.before = lambda _: seen.extend(counter.sql("SELECT key, parameters FROM checkouts"))
    counter.link("ben")

    [(key, parameters)] = seen
    assert key in str(parameters) and "2500" in str(parameters)


def test_events_thrice_and_in_every_order_book_once(counter, fake):
    """A page that expires and is paid late, and then a refund of a second payment."""
    names, days = counter.hire(6), range(11, 17)
    rows = (f"D{d},Desk,,Studio,2031-03-{d} 09:00,2031-03-{d} 17:00,1,,9 USD" for d in days)
    counter.load(shifts=SHIFTS + "\n".join(rows))
    for name, day, order in zip(names, days, permutations(range(3)), strict=True):
        link = counter.link(name, f"D{day}")
        fake.expire(link)
        fake.pay(link, late=True)
        events = fake.take_events()
        assert len(events) >= 2
        counter.deliver([events[n % len(events)] for n in order * 3] + events)

        assert counter.holders(f"D{day}") == [name]
        assert counter.heard(name, "You're on") == 1
    assert counter.states() == ["seated"] * 6 and not fake.refunds


def test_a_payment_whose_webhook_never_comes_is_found(counter, fake):
    fake.pay(counter.link("ben"))
    counter.wait(minutes=2)

    assert (counter.holders("C1"), counter.states()) == (["ben"], ["seated"])
    counter.deliver()
    assert counter.heard("ben", "You're on") == 1


def test_a_payment_in_the_last_minute_is_never_told_that_it_is_too_late(counter, fake):
    link = counter.link("ben")
    counter.wait(minutes=34)
    fake.pay(link)
    counter.wait(minutes=2)

    assert counter.holders("C1") == ["ben"] and not counter.heard("ben", "don't pay")


@once
def test_a_late_payment_at_an_old_price_is_refunded(counter, fake):
    link = counter.link("ben")
    counter.load(shifts=SHIFTS.replace("25.00 USD", ""))
    counter.say("ben", "take C1")
    fake.pay(link, late=True)
    counter.deliver()

    assert (counter.holders("C1"), counter.states()) == (["ben"], ["refunding"])


@once
def test_no_answer_waits_for_a_routine_look_at_anothers_page(counter, fake):
    counter.link("ben")
    counter.clock.advance(minutes=2)
    counter.link("cleo", "C2")

    assert fake.calls == ["open", "open"]


def test_the_hold_outlives_the_page(counter, fake):
    link = counter.link("ben")
    counter.say("cleo", "take C1"), counter.say("cleo", "waitlist")
    counter.clock.advance(minutes=36)
    assert not fake.is_open(link) and counter.held() == 1

    counter.wait()

    assert counter.heard("ben", "no longer held") == 1
    assert counter.heard("cleo", "A seat has come free") == 1
    assert counter.say("cleo", "yes").payment_url == fake.links[1]


@pytest.mark.parametrize("words", ["withdraw", "undo", "drop C1"])
def test_a_seat_that_is_given_up_stays_held_until_its_page_is_closed(counter, fake, words):
    link = counter.link("ben")
    fake.before = lambda call: 503
    assert "no longer held" in counter.say("ben", words).reply
    assert fake.is_open(link) and counter.say("cleo", "take C1").outcome == "taken"

    fake.before = lambda call: None
    counter.wait(minutes=1)

    assert not fake.is_open(link) and counter.held() == 0


def test_a_page_that_was_paid_just_before_its_closing_books_the_seat(counter, fake):
    fake.pay(counter.link("ben"))
    counter.say("ben", "withdraw")

    assert (counter.holders("C1"), counter.states()) == (["ben"], ["seated"])


def test_a_late_payment_gets_a_free_seat_or_its_money_back(counter, fake):
    links = counter.link("ben", "C1"), counter.link("ben", "C2")
    counter.wait(minutes=41)
    counter.link("cleo", "C2")
    _, lost = (fake.pay(link, late=True) for link in links)
    counter.deliver()

    assert (counter.holders("C1"), counter.holders("C2")) == (["ben"], [])
    assert [(each.charge, each.amount) for each in fake.refunds] == [(lost, 2500)]
    assert counter.heard("ben", "I'm refunding your payment of 25.00 USD") == 1
    fake.settle_refund(fake.refunds[0].id, "succeeded")
    counter.deliver()
    assert sorted(counter.states()) == ["refunded", "seated"]
    assert counter.heard("ben", "has been refunded") == 1


def test_a_second_payment_for_one_booking_is_refunded(counter, fake):
    first = counter.link("ben")
    counter.wait(minutes=41)
    counter.buy("ben")
    second = fake.pay(first, late=True)
    counter.deliver()

    assert [each.charge for each in fake.refunds] == [second]
    assert (counter.holders("C1"), counter.states()) == (["ben"], ["seated", "refunding"])


@pytest.mark.parametrize("wrong", [{"amount": 2499}, {"currency": "EUR"}])
def test_a_wrong_amount_books_nothing(counter, fake, wrong):
    fake.pay(counter.link("ben"), **wrong)
    counter.deliver()

    assert (counter.holders("C1"), counter.states(), counter.held()) == ([], ["exception"], 0)
    assert counter.heard(None, "not the price that was asked") == 1


def test_while_the_provider_is_down_the_link_follows_or_the_hold_ends(counter, fake):
    fake.before = lambda call: 503
    assert "send the link" in counter.say("ben", "take C1").reply
    counter.wait(minutes=5)
    assert counter.held() == 0 and counter.heard("ben", "can't take payments") == 1
    assert counter.heard(None, "No payment page") == 1

    assert counter.link("ben") is None
    fake.before = lambda call: None
    counter.wait(minutes=1)
    assert counter.heard("ben", fake.links[0]) == 1 and counter.breaches() == []


def test_a_price_that_the_provider_cannot_take_ends_the_hold_at_once(counter, fake):
    counter.load(shifts=SHIFTS.replace("25.00 USD", "1.001 KWD"))

    assert "can't take payments" in counter.say("ben", "take C1").reply
    assert (counter.held(), fake.links) == (0, [])


@once
def test_with_hubspot_as_the_record_the_yes_waits_for_it_too(open_shop, fake, clock):
    with running_hubspot() as crm:
        crm.now = fake.now = clock.read
        shop = open_shop(shifts=SHIFTS, payments=fake.settings, hubspot=crm.settings())
        counter = Counter(connect(shop).store, fake)
        counter.buy("ben")
        assert not counter.heard("ben", "You're on")

        hubspot.settle(counter.store)
        assert counter.heard("ben", "You're on") == 1 and disagreements(counter, crm) == []
        assert counter.states() == ["seated"]


@once
def test_a_take_and_its_withdrawal_in_one_batch_are_both_answered(counter, fake):
    texts = "take C1", "take C1", "drop C1"
    sent = [Envelope(id=str(n), sender="ben@example.com", text=t) for n, t in enumerate(texts)]
    results = pipeline.answer(counter.store, sent)

    assert ["no longer held" in result.reply for result in results] == [True, False, True]
    assert (fake.links, counter.held(), counter.breaches()) == ([], 0, [])


@once
def test_a_person_has_a_limit_on_unpaid_holds(counter, fake):
    link, _ = counter.link("ben", "C1"), counter.link("ben", "C2")
    refused = counter.say("ben", "take C3")
    assert refused.outcome == "refused" and "(C1, C2)" in refused.reply

    fake.pay(link)
    counter.deliver()
    set_rules(counter.store, {"approve_takes": True})
    assert counter.link("ben", "C3") is None
    counter.load(shifts="id,name,start,end,price\nC4,Chair,2031-03-11 09:00,2031-03-11 17:00,5 USD")
    assert "(C2, C3)" in counter.say("ben", "take C4").reply


@once
@pytest.mark.parametrize("text", ["take C1 and C2", "swap THU1 for C1"])
def test_no_other_request_gets_a_priced_seat_for_nothing(counter, text):
    result = counter.say("ana", text)

    assert result.outcome == "refused" and "booked by itself" in result.reply
    assert (counter.holders("C1"), counter.holders("THU1")) == ([], ["ana"])


@once
def test_one_paid_seat_opens_no_other_and_is_not_repeated(counter):
    counter.buy("ana")
    assert counter.say("ana", "swap C1 for C2 and swap THU1 for C3").outcome == "refused"

    with counter.turn() as turn:
        copies = editing.repeat_week(turn, date(2031, 3, 8), 1, with_people=True)
        chairs = [turn.board.shift(each.id) for each in copies if each.name == "Chair"]
    assert [(each.cost, each.holders) for each in chairs] == [((2500, "USD"), [])] * 2


@once
def test_a_buyer_gets_only_seats_with_a_price(counter):
    selling.register_buyer(counter.store, "zoe@example.com", "Ben Zoe", ("barista",))

    assert "staff only" in counter.say("zoe", "take SAT1").reply
    assert "SAT1" not in counter.say("zoe", "what's open on Saturday?").reply
    assert "asked Ben Okoro" in counter.say("ana", "give my Thursday to Ben").reply
    counter.buy("zoe"), counter.buy("cleo", "C2")
    for name, text in (
        ("zoe", "give C1 to Ana"),
        ("zoe", "swap C1 for C2"),
        ("cleo", "swap C2 for C1"),
    ):
        result = counter.say(name, text)
        assert result.outcome != "pending" and not re.search("Silva|Novak|Zoe", result.reply)


@once
def test_an_approval_comes_before_the_link_and_only_once(counter, fake):
    set_rules(counter.store, {"approve_takes": True, "cutoff_hours": 1})
    counter.clock.set("2031-03-08 07:50")
    assert counter.link("ben") is None
    with counter.turn() as turn:
        review.approve(turn, review.for_coordinator(turn, 1, "approval"))
    counter.wait()
    assert counter.heard("ben", fake.links[0]) == 1 and counter.link("ben") == fake.links[0]

    counter.clock.advance(minutes=20)
    fake.pay(fake.links[0])
    counter.deliver()
    assert counter.holders("C1") == ["ben"]


@once
@pytest.mark.parametrize("change", ["cancel", "reprice", "assign", "deactivate", "start", "clash"])
def test_a_page_is_closed_once_its_offer_no_longer_stands(counter, fake, change):
    counter.clock.set("2031-03-08 08:50")
    link = counter.link("ben")
    with counter.turn() as turn:
        shift, ben = turn.board.shift("C1"), turn.house.person("ben@example.com")
        {
            "cancel": lambda: editing.cancel(turn, shift),
            "reprice": lambda: editing.change(turn, shift.priced(Price(3000, "USD"))),
            "assign": lambda: editing.book(turn, "take", ben, shift, False),
            "deactivate": lambda: editing.deactivate(turn, ben),
            "clash": lambda: editing.book(turn, "take", ben, turn.board.shift("SAT1"), True),
            "start": lambda: counter.clock.advance(minutes=10),
        }[change]()
    counter.wait(minutes=1)

    assert not fake.is_open(link) and counter.held() == 0
    assert counter.heard("ben", "pay for it") == 1


@pytest.mark.parametrize("database", ["sqlite"])
def test_without_a_provider_no_seat_is_sold_or_left_held(open_shop, clock):
    shop = open_shop(shifts=SHIFTS)
    result = shop.say("ben", "take C1")

    assert "send the link" in result.reply
    assert "Add [payments]" in shop.run("doctor").stdout
    clock.advance(minutes=5)
    payments.settle(shop.store)
    assert "can't take payments" in "".join(shop.told("ben")) and shop.holders("C1") == []
