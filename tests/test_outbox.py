"""Delivery, through a channel that does as each test tells it."""

from threading import Event

import pytest
from sqlalchemy import event

from connectors.channel import ChannelError
from connectors.database import health, inbox, outbox
from connectors.database.engine import DatabaseUnavailable
from domain import editing
from domain.messages import Envelope
from tasks.claim import claim
from tasks.delivery import Courier
from tasks.parse import parse
from tasks.trigger import trigger
from tasks.upkeep import keep_up
from tasks.validate import validate
from tests.support.programs import eventually
from tests.support.shop import email

pytestmark = pytest.mark.usefixtures("clock")


class Pigeon:
    seconds_apart = 0

    def __init__(self, name="pigeon", before=lambda letter: None):
        self.name, self.before, self.sent = name, before, []

    def reaches(self, letter):
        return not letter.person or letter.person.name != "Emil Weiss"

    def send(self, letter):
        whole = self.before(letter)
        self.sent.append(
            (letter.person.name.split()[0] if letter.person else None, letter.notice.body)
        )
        return whole

    def to(self, name):
        return [body for person, body in self.sent if person == name]


def deliver(shop, *channels):
    courier = Courier(shop.store, list(channels))
    courier.start()
    courier.finish(60)


def assign(shop, name, *shifts):
    for shift in shifts:
        with shop.turn() as turn:
            editing.book(
                turn,
                "take",
                turn.house.person(f"{name}@example.com"),
                turn.board.shift(shift),
                False,
            )


def failing_for(name, **how):
    def before(letter):
        if letter.person and letter.person.name.startswith(name):
            raise ChannelError("It is down.", **how)

    return before


def test_a_failing_address_is_retried_in_order_and_holds_up_nobody(shop, clock):
    assign(shop, "ana", "TUE1", "SAT1")
    assign(shop, "cleo", "SUN1")
    pigeon = Pigeon(before=failing_for("Ana"))
    for seconds, tries in ((0, 1), (1, 1), (2, 2), (3, 2), (2, 3)):
        clock.advance(seconds=seconds)
        deliver(shop, pigeon)
        assert shop.sql("SELECT tries FROM outbox ORDER BY id") == [(tries,), (0,), (1,)]
    assert (pigeon.to("Ana"), len(pigeon.to("Cleo"))) == ([], 1)
    assert health.status(shop.store)["last_errors"]["pigeon"]["text"] == "It is down."

    clock.advance(minutes=1)
    deliver(shop, pigeon := Pigeon())
    assert pigeon.to("Ana") == shop.told("ana")


def test_an_address_that_hangs_holds_up_nobody(shop):
    assign(shop, "ana", "TUE1")
    assign(shop, "cleo", "SUN1")
    released = Event()
    pigeon = Pigeon(before=lambda letter: letter.person.name != "Ana Silva" or released.wait(60))
    courier = Courier(shop.store, [pigeon])
    courier.start()
    eventually(lambda: pigeon.to("Cleo"))
    assert pigeon.to("Ana") == []
    released.set()
    courier.finish(60)


def test_a_rate_limit_pauses_the_channel_for_every_worker(shop, clock):
    assign(shop, "ana", "TUE1")
    deliver(shop, Pigeon(before=failing_for("Ana", retry_after=30)))
    assign(shop, "cleo", "SUN1")
    deliver(shop, pigeon := Pigeon())
    assert pigeon.sent == []
    clock.advance(seconds=31)
    deliver(shop, pigeon)
    assert len(pigeon.sent) == 2


def test_what_cannot_be_delivered_goes_to_the_coordinator_and_can_be_sent_again(shop, clock):
    assign(shop, "ana", "TUE1")
    assign(shop, "emil", "SAT3")
    clock.advance(hours=7)
    deliver(shop, pigeon := Pigeon(before=failing_for("Ana")))
    assert sorted(pigeon.to(None)) == [
        "Notice 1 to Ana Silva could not be delivered: It is down.",
        "Notice 2 to Emil Weiss could not be delivered: No channel reaches them.",
    ]
    assert outbox.send_again(shop.store, 1) == 1
    deliver(shop, pigeon := Pigeon())
    assert len(pigeon.to("Ana")) == 1


def test_details_that_one_channel_cannot_carry_go_by_another(shop):
    assign(shop, "ana", "TUE1")
    deliver(shop, clear := Pigeon("clear", lambda _: False), safe := Pigeon("safe"))
    assert len(clear.sent) == len(safe.sent) == 1


def test_a_reminder_goes_once_and_only_to_whoever_holds_the_seat_when_it_is_sent(shop, clock):
    clock.set("2031-03-05 20:00")
    keep_up(shop.store)
    shop.say("ana", "give my Thursday to Cleo")
    shop.say("cleo", "yes")
    keep_up(shop.store)
    keep_up(shop.store)
    deliver(shop, pigeon := Pigeon())

    reminders = [(name, body) for name, body in pigeon.sent if body.startswith("Reminder")]
    assert [name for name, _ in reminders] == ["Cleo"]
    assert "Thursday 6 March 2031, 07:00 to 13:00 CST" in reminders[0][1]
    assert not any("would like to give" in body for body in pigeon.to("Cleo"))


@pytest.mark.parametrize(("filled", "alerts"), [(False, 1), (True, 0)])
def test_a_short_shift_is_flagged_a_day_ahead_unless_it_fills_first(shop, filled, alerts):
    keep_up(shop.store)
    if filled:
        shop.say("ana", "take TUE1")
    keep_up(shop.store)
    deliver(shop, pigeon := Pigeon())
    assert sum("Still short of staff: Tuesday" in body for body in pigeon.to(None)) == alerts


def test_a_worker_that_wakes_after_its_lease_changes_nothing(shop, clock):
    assign(shop, "ana", "TUE1")
    slept_on = outbox.lease(shop.store)
    assert outbox.lease(shop.store) is None
    clock.advance(minutes=3)
    deliver(shop, Pigeon())
    outbox.finish(shop.store, slept_on, "failed")
    assert shop.sql("SELECT state, tries FROM outbox") == [("sent", 2)]


def test_a_channel_that_hangs_leaves_the_other_its_senders(shop):
    shop.load(shifts="id,start,end,seats\nBIG1,2031-04-01 07:00,15:00,20")
    for name in shop.hire(15):
        assign(shop, name, "BIG1")
    assign(shop, "ana", "TUE1")
    released = Event()
    hung, well = Pigeon("hung", lambda _: released.wait(60)), Pigeon("well")
    hung.reaches = lambda letter: letter.person.name != "Ana Silva"
    courier = Courier(shop.store, [hung, well])
    courier.start()
    eventually(lambda: well.to("Ana"))
    assert hung.sent == []
    released.set()
    courier.finish(60)
    assert len(hung.sent) == 15


def test_an_alert_that_one_channel_cannot_deliver_goes_by_another(shop):
    def gone(_):
        raise ChannelError("Not in that channel.", permanent=True)

    shop.say("ana", "mumble")
    deliver(shop, Pigeon("broken", gone), well := Pigeon("well"))
    assert well.to(None) == shop.told()


def test_a_confirmation_that_is_no_longer_true_is_not_sent_again(shop):
    assign(shop, "ana", "TUE1")
    deliver(shop, Pigeon(before=failing_for("Ana", permanent=True)))
    shop.say("ana", "drop TUE1")
    outbox.send_again(shop.store, 1)
    deliver(shop, pigeon := Pigeon())
    assert pigeon.to("Ana") == []


def test_an_answer_over_the_api_does_not_cost_its_reader_the_notices_that_wait(shop):
    assign(shop, "ana", "TUE1")
    with shop.turn() as turn:
        editing.book(turn, "drop", turn.house.person(email("ana")), turn.board.shift("TUE1"), False)
    shop.say("ana", "help")
    deliver(shop, pigeon := Pigeon())
    assert [("You're on" in body, "You're off" in body) for body in pigeon.to("Ana")] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("has_gone", [False, True])
def test_an_outage_of_the_database_costs_no_second_copy_and_no_wait_for_the_lease(
    shop, clock, monkeypatch, has_gone
):
    assign(shop, "ana", "TUE1")
    connect, outages = shop.store.connect, []

    def flaky():
        if outages:
            raise outages.pop()
        return connect()

    def go_away(letter):
        outages.append(DatabaseUnavailable("It is away."))
        if not has_gone:
            raise outages[0]

    monkeypatch.setattr(shop.store, "connect", flaky)
    deliver(shop, first := Pigeon(before=go_away))
    clock.advance(seconds=3)
    deliver(shop, second := Pigeon())
    assert (len(first.sent), len(second.sent)) == (has_gone, not has_gone)
    assert shop.sql("SELECT state FROM outbox") == [("sent",)]


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_a_booking_made_while_direct_replies_are_handed_over_is_confirmed_by_a_channel(shop):
    inbox.receive(shop.store, [Envelope(id="1", sender=email("ana"), text="take TUE1")], "api")
    undecided = [validate(parse(trigger(shop.store)))]

    @event.listens_for(shop.store.engine, "after_cursor_execute")
    def decide_meanwhile(connection, cursor, statement, *_):
        if statement.startswith("UPDATE outbox") and undecided:
            claim(undecided.pop())

    for _ in range(2):
        outbox.hand_over_direct_replies(shop.store, confirm=True)
    deliver(shop, pigeon := Pigeon())
    assert len(pigeon.to("Ana")) == 1
