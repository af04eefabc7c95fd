"""Whatever happens in whatever order, the provider's books and the seats agree."""

import os
import random
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

import pytest

from connectors.database import reports, selling
from connectors.database.setup import set_rules
from domain import editing, review
from domain.errors import ShiftlockError
from domain.messages import Arrival
from domain.payments import refunds
from domain.price import Price
from domain.reading.meaning import Mention, Reading
from tasks import pipeline
from tasks.upkeep import keep_up
from tests.payments.support import SHIFTS
from tests.support.shop import email

pytestmark = pytest.mark.payments
SEEDS, STEPS = range(int(os.environ.get("WALKS", 1))), 120
NAMES, IDS = ["ana", "ben", "cleo", "mia", "zoe"], ["C1", "C2", "C3", "C1", "C2", "SAT1"]
TEXTS = ["take {shift}"] * 7 + ["yes"] * 3 + [
    "waitlist", "waitlist", "no", "undo", "withdraw", "drop {mine}", "can anyone cover {mine}?",
    "swap {mine} for {shift}", "give {mine} to {other}", "put {other} on {shift}",
    "hold", "release",
]  # fmt: skip


class Walk:
    def __init__(self, counter, seed):
        self.shop, self.fake, self.dice = counter, counter.fake, random.Random(seed)
        self.pick, self.events = self.dice.choice, []

    def message(self):
        name, shift, form = self.pick(NAMES), self.pick(IDS), self.pick(TEXTS)
        mine = next((id_ for id_ in IDS if name in self.shop.holders(id_)), shift)
        text, reading = form.format(shift=shift, mine=mine, other=self.pick(NAMES)), None
        if form in ("hold", "release"):
            reading = Reading(form, about=(Mention("id", shift.lower()),), hold_minutes=15)
        return Arrival(id=uuid4().hex, sender=email(name), text=text, reading=reading)

    def talk(self):
        pipeline.answer(self.shop.store, [self.message() for _ in range(self.pick([1, 2, 5]))])

    def pay(self):
        given = [body for (body,) in self.shop.sql("SELECT url FROM checkouts WHERE url <> ''")]
        late = self.dice.random() < 0.3
        if links := [
            url for url in self.fake.links if url in given and (late or self.fake.is_open(url))
        ]:
            with suppress(ValueError):
                self.fake.pay(self.pick(links), self.pick([None] * 15 + [100]), late=late)

    def deliver(self):
        self.events += self.fake.take_events()
        self.shop.deliver(self.dice.sample(self.events[-8:], min(len(self.events), 4)))

    def wait(self):
        self.shop.wait(minutes=self.pick([1, 1, 5, 20, 36, 70]))
        keep_up(self.shop.store)

    def break_provider(self):
        self.fake.before = self.fake.after = lambda call: None
        if self.dice.random() < 0.4:
            status = self.pick([500, 503])
            setattr(self.fake, self.pick(["before", "after"]), lambda call: status)

    def bank(self):
        if alive := [each for each in self.fake.refunds if each.state != "failed"]:
            self.fake.settle_refund(self.pick(alive).id, self.pick(["succeeded", "failed"]))

    def decide(self):
        for item, _, _ in reports.open_items(self.shop.store)[-4:]:
            act = self.pick([review.approve] * 3 + [review.deny, refunds.refund_request])
            with suppress(ShiftlockError), self.shop.turn() as turn:
                act(turn, review.for_coordinator(turn, item.id, "approval"))

    def edit(self):
        paid, hour = [each.id for each in self.fake.charges] or ["none"], timedelta(hours=1)
        with suppress(ShiftlockError), self.shop.turn() as turn:
            shift, who = (
                turn.board.shift(self.pick(IDS)),
                turn.house.person(email(self.pick(NAMES))),
            )
            self.pick([
                lambda: editing.cancel(turn, shift),
                lambda: editing.resize(turn, shift, self.pick([1, 2])),
                lambda: editing.resize(turn, shift, 2),
                lambda: editing.move(turn, shift, shift.start + hour, shift.end + hour, False),
                lambda: editing.change(turn, shift.priced(self.pick([None, Price(900, "USD")]))),
                lambda: editing.book(turn, self.pick(["take", "drop"]), who, shift, False),
                lambda: refunds.refund_by_order(turn, self.pick(paid)),
            ])()  # fmt: skip

    def configure(self):
        set_rules(self.shop.store, {"approve_takes": self.dice.random() < 0.2})
        with suppress(ShiftlockError):
            self.shop.load(shifts=SHIFTS)

    def check(self):
        assert self.shop.breaches() == []
        with self.shop.store.look() as board:
            for url, id_, person, state in self.shop.sql(
                "SELECT url, shift_id, person_id, state FROM checkouts WHERE url <> ''"
            ):
                if self.fake.is_open(url) and state != "closing":
                    assert person in [seat.hold(board.now) for seat in board.shift(id_).seats]

    def finish(self):
        self.fake.before = self.fake.after = lambda call: None
        self.shop.deliver(self.events + self.fake.take_events())
        for _ in range(3):
            self.shop.wait(hours=2)
        self.check()
        states = {each.id: each.state for each in selling.listed(self.shop.store)}
        assert states.keys() == {each.id for each in self.fake.charges}
        for id_, state in states.items():
            back = [r for r in self.fake.refunds if r.charge == id_ and r.state != "failed"]
            assert state == "exception" or len(back) == state.startswith("refund")
        assert not self.shop.sql("SELECT key FROM checkouts WHERE state <> 'closed'")
        assert not self.shop.sql("SELECT id FROM inbox WHERE reply IS NULL")
        assert len({page.key for page in self.fake.pages.values()}) == len(self.fake.pages)


@pytest.mark.parametrize("database", ["sqlite"])
@pytest.mark.parametrize("seed", SEEDS)
def test_money_and_seats_agree_after_any_mix_of_events(counter, seed, caplog):
    selling.register_buyer(counter.store, "zoe@example.com", "Zoe Park", ())
    walk = Walk(counter, seed)
    steps = [walk.talk] * 6 + [walk.pay] * 3 + [walk.deliver, walk.edit] * 2
    steps += [walk.wait, walk.break_provider, walk.bank, walk.decide, walk.configure]
    for _ in range(STEPS):
        walk.pick(steps)()
        walk.check()
    walk.finish()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
