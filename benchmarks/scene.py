"""What the timed commands and routes act on. Nothing here is timed."""

from datetime import timedelta
from itertools import count, cycle

from connectors.database.setup import set_rules
from tests.support.shop import email

ANA, BEN, MIA = map(email, ("ana", "ben", "mia"))
CAST = f"""name,email,roles,manager
Ana Silva,{ANA},barista,
Ben Okoro,{BEN},barista,
Mia Torres,{MIA},barista,yes"""
# A person with a past.
VETERAN = email("p5")


class Scene:
    def __init__(self, shop, business, periods):
        self.shop, self.business, self.home = shop, business, shop.store.settings.home
        self.periods, self.provider = periods, shop.fake
        self.today = business.shifts[0]["date"] - timedelta(days=8)
        one_a_day = {each["date"]: each for each in business.shifts if each["role"] == "barista"}
        self._shifts, self._numbers = cycle(one_a_day.values()), count()
        lost = "SELECT shift_id, message_id FROM attempts WHERE outcome = 'taken' ORDER BY id DESC"
        [(self.contested, self.lost_message)] = shop.sql(f"{lost} LIMIT 1")

    def shift(self):
        """One with a free seat, on a day that the cast has free."""
        return next(self._shifts)

    def unique(self, word):
        return f"{word}{next(self._numbers)}"

    def file(self, name, content):
        (self.home / name).write_text(content)
        return self.home / name

    def days(self, count):
        """The first and last of so many days, up to a week from today."""
        last = self.today + timedelta(days=7)
        return last - timedelta(days=count - 1), last

    def review(self, sender=ANA):
        return self._item(sender, "about the thing we discussed", "review")

    def unknown_sender(self):
        return self.review(self.unique("stranger"))

    def approval(self):
        set_rules(self.shop.store, {"approve_takes": True})
        item = self._item(ANA, f"take {self.shift()['id']}", "pending")
        set_rules(self.shop.store, {"approve_takes": False})
        return item

    def failed_notice(self):
        [(id_,)] = self.shop.sql("SELECT max(id) FROM outbox")
        self.shop.sql(f"UPDATE outbox SET state = 'failed' WHERE id = {id_}")
        return id_

    def chair(self):
        """A new shift with a price."""
        id_, day = self.unique("C"), self.shift()["date"]
        self.shop.load(shifts=f"id,name,start,end,price\n{id_},Chair,{day} 01:00,02:00,25 USD")
        return id_

    def paid_seat(self):
        """The shift, and its payment."""
        chair = self.chair()
        payment = self.provider.pay(self.shop.link(BEN, chair))
        self.shop.deliver()
        return chair, payment

    def wrong_payment(self):
        payment = self.provider.pay(self.shop.link(BEN, self.chair()), amount=1)
        self.shop.deliver()
        return payment

    def refund_request(self):
        return self._item(BEN, f"drop {self.paid_seat()[0]}", "pending")

    def _item(self, sender, text, outcome):
        assert self.shop.say(sender, text).outcome == outcome
        return self.shop.sql("SELECT max(id) FROM questions")[0][0]
