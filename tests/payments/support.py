"""The usual cafe, which also rents out chairs."""

import pytest

from connectors.database import selling
from connectors.payments import provider_for
from tasks import payments
from tests.support.shop import Shop

SHIFTS = """id,name,role,location,start,end,seats,assigned,price
THU1,Open,barista,Elm Street,2031-03-06 07:00,2031-03-06 13:00,1,ana@example.com,
SAT1,Open,barista,Elm Street,2031-03-08 07:00,2031-03-08 13:00,1,,
C1,Chair,,Studio,2031-03-08 09:00,2031-03-08 17:00,1,,25.00 USD
C2,Chair,,Studio,2031-03-09 09:00,2031-03-09 17:00,1,,25.00 USD
C3,Chair,,Studio,2031-03-10 09:00,2031-03-10 17:00,3,,40.00 USD
"""


def once(test):
    """For rules that neither the provider nor the database has a part in."""
    return pytest.mark.parametrize(("database", "provider"), [("sqlite", "stripe")])(test)


class Counter(Shop):
    def __init__(self, store, fake):
        super().__init__(store)
        self.fake, self.clock = fake, None

    def link(self, name, shift="C1"):
        result = self.say(name, f"take {shift}")
        assert result.outcome == "pending", result
        return result.payment_url

    def deliver(self, events=None):
        """As the webhook's route does, one at a time."""
        for body, headers in self.fake.take_events() if events is None else events:
            lower = {name.lower(): value for name, value in headers.items()}
            event = provider_for(self.store.settings.payments).event(body, lower)
            if event.news:
                selling.store_event(self.store, event.id, event.news)
            payments.settle(self.store)

    def buy(self, name, shift="C1"):
        charge = self.fake.pay(self.link(name, shift))
        self.deliver()
        assert name in self.holders(shift)
        return charge

    def wait(self, **span):
        self.clock.advance(**span)
        payments.settle(self.store)

    def states(self):
        assert self.breaches() == []
        return [payment.state for payment in selling.listed(self.store)]

    def held(self):
        with self.store.look() as board:
            seats = (seat for id_ in ("C1", "C2", "C3") for seat in board.shift(id_).seats)
            return sum(seat.hold(board.now) is not None for seat in seats)

    def heard(self, name, words):
        return sum(words in notice for notice in self.told(name))

    def environment(self, **more):
        return super().environment(**self.fake.environment | more)
