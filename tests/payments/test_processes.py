"""Real processes: many at once, killed, and behind HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest

from connectors.database import selling
from domain import editing
from tasks import payments
from tests.payments.support import once
from tests.support.programs import eventually
from tests.support.service import serving
from tests.test_race import outcomes, race

pytestmark = [pytest.mark.payments, pytest.mark.workers]


def test_300_buyers_on_one_seat_get_one_link(live, fake):
    for n in range(300):
        selling.register_buyer(live.store, f"b{n}@example.com", f"Buyer {n}", ())
    answers = race(live, [(f"b{n}", "take C1") for n in range(300)], processes=2)

    assert outcomes(answers) == {"pending": 1, "taken": 299}
    assert [each["payment_url"] for each in answers if "payment_url" in each] == fake.links
    assert len(fake.links) == 1


def test_a_late_payment_that_races_a_new_buyer_leaves_one_of_them_the_seat(counter, fake):
    names = counter.hire(8)
    for late, new in zip(names[::2], names[1::2], strict=True):
        link = counter.link(late)
        counter.wait(minutes=41)
        charge, start = fake.pay(link, late=True), Barrier(2)
        with ThreadPoolExecutor(1) as pool:
            delivery = pool.submit(lambda start=start: (start.wait(), counter.deliver()))
            start.wait()
            outcome = counter.say(new, "take C1").outcome
            delivery.result()
        refunded = charge in [each.charge for each in fake.refunds]

        assert (outcome, counter.holders("C1"), refunded) in [
            ("taken", [late], False),
            ("pending", [], True),
        ]
        with counter.turn() as turn:
            editing.cancel(turn, turn.board.shift("C1"))
        with counter.turn() as turn:
            editing.resize(turn, turn.board.shift("C1"), 1)
    assert counter.breaches() == []


def killed_at(live, moment, call, *command):
    def kill(name):
        if name == call:
            process.kill()
            process.wait()
            # Killed before the call, its request never arrives.
            return 503 if moment == "before" else None
        return None

    setattr(live.fake, moment, kill)
    process = live.start(*command)
    process.communicate()
    setattr(live.fake, moment, lambda name: None)
    assert process.returncode == -9 and live.breaches() == []
    end_leases(live)
    payments.settle(live.store)


def end_leases(live):
    live.sql("UPDATE checkouts SET due_at = made_at WHERE state <> 'closed'")
    live.sql("UPDATE payments SET due_at = paid_at WHERE due_at IS NOT NULL")


@pytest.mark.chaos
@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_kill_around_each_call_neither_repeats_it_nor_strands_a_seat(live, fake, moment):
    ask = "ask", "--as", "ben@example.com"
    killed_at(live, moment, "open", *ask, "take C1")
    assert len(fake.links) == live.heard("ben", fake.links[0]) == 1

    killed_at(live, moment, "close", *ask, "withdraw")
    assert not fake.is_open(fake.links[0]) and live.held() == 0

    charge = fake.pay(live.link("ben"))
    end_leases(live)
    killed_at(live, moment, "read", "payments", "list")
    assert live.holders("C1") == ["ben"] and live.heard("ben", "You're on") == 1

    killed_at(live, moment, "refund", "shift", "cancel", "C1")
    fake.settle_refund(fake.refunds[0].id, "succeeded")
    end_leases(live)
    killed_at(live, moment, "read refund", "payments", "list")
    live.deliver()

    assert [each.charge for each in fake.refunds] == [charge] and len(fake.charges) == 1
    assert (live.states(), live.held(), len(fake.links)) == (["refunded"], 0, 2)


def test_a_buyer_books_over_http_and_only_a_signed_webhook_counts(live, fake):
    with serving(live) as api, httpx.Client(base_url=api.base_url) as provider:
        zoe = {"email": "Zoe@example.com", "name": "Zoe"}
        assert provider.post("/api/buyers", json=zoe).status_code == 401
        assert api.post("/api/buyers", json=zoe | {"email": "zoe"}).status_code == 422
        assert api.post("/api/buyers", json=zoe).json()["buyer"] is True
        assert not api.post("/api/buyers", json=zoe | {"email": "ana@example.com"}).json()["buyer"]
        booking = {"person": "zoe@example.com", "shift": "C1"}
        for verb in ("hold", "confirm", "hold"):
            api.post(f"/api/{verb}", json=booking, headers={"Idempotency-Key": verb})
        answer = eventually(lambda: api.get("/api/messages/confirm").json().get("payment_url"))
        fake.pay(answer)
        events = fake.take_events()

        for body, headers in events:
            forged = body.replace(b"2500", b"2501")
            for content, signed in ((forged, headers), (body, {}), (b"\xff", headers)):
                sent = provider.post("/webhooks/payments", content=content, headers=signed)
                assert sent.status_code == 400
        assert live.sql("SELECT id FROM payment_events") == []

        for body, headers in events * 3:
            assert provider.post("/webhooks/payments", content=body, headers=headers).is_success
        eventually(lambda: live.holders("C1"))
        chair = next(each for each in api.get("/api/schedule").json() if each["id"] == "C1")

    assert (chair["assigned"], chair["price"]) == (["zoe@example.com"], "25.00 USD")
    assert 1 <= len(live.sql("SELECT id FROM payment_events")) <= len(events)
    assert live.heard("zoe", "You're on") == 1 and live.states() == ["seated"]


@once
def test_the_commands_price_list_and_refund(live, fake):
    assert "12.50 EUR" in live.run("shift", "price", "C2", "12,50 eur").stdout
    charge = live.buy("ben", "C2")
    live.say("ben", "drop C2")
    assert "review refund 1" in live.run("review", "list").stdout
    assert "Refunding 12.50 EUR to Ben" in live.run("review", "refund", "1").stdout

    [listed] = json.loads(live.run("payments", "list", "--format", "json").stdout)
    assert (listed["id"], listed["state"], len(fake.refunds)) == (charge, "refunding", 1)
    assert "is refunding" in live.run("payments", "refund", charge).stderr
