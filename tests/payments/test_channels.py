"""Paying by email, and refunding from Slack."""

import re

import pytest

from tasks import payments
from tests.confirmations.support import PUBLIC_URL, opened
from tests.email.servers import mail_servers, post  # noqa: F401
from tests.payments.support import SHIFTS, Counter, once
from tests.slack.conftest import slack  # noqa: F401
from tests.slack.running import channel_of, running_service
from tests.slack.workspace import COORDINATORS
from tests.support.programs import eventually

pytestmark = pytest.mark.payments


@once
@pytest.mark.email
def test_by_email_the_link_and_the_confirmation_travel_encrypted(open_shop, fake, post):  # noqa: F811
    chosen = {"payments": fake.settings, "email": post.settings(), "public_url": PUBLIC_URL}
    counter = Counter(open_shop(shifts=SHIFTS, **chosen).store, fake)
    post.exchange(counter)

    def inside(number):
        mail = eventually(lambda: post.sent_to("ben")[number:])[0]
        assert not re.search("Chair|25.00|March", mail.get_content())
        return str(opened(counter, re.search(r"https://\S+", mail.get_content())[0]))

    post.write("ben", "take C1")
    post.exchange(counter)
    payments.settle(counter.store)
    assert fake.links[0] in inside(0)

    fake.pay(fake.links[0])
    counter.deliver()
    assert "You're on" in inside(1) and "BEGIN:VCALENDAR" in inside(1)


@once
@pytest.mark.slack
def test_in_slack_a_buyer_gets_the_link_and_a_manager_refunds_in_one_press(open_shop, fake, slack):  # noqa: F811
    shop = open_shop(shifts=SHIFTS, payments=fake.settings, slack=slack.settings())
    counter = Counter(shop.store, fake)
    channel_of(counter).poll()
    with running_service(counter, slack):
        slack.dm("U0BEN", "take C1")
        blocks = slack.next_dm("U0BEN")["blocks"]
        assert blocks[-1]["text"]["text"] == f"<{fake.links[0]}|Open the payment page>"
        charge = fake.pay(fake.links[0])
        counter.deliver()
        assert "You're on" in slack.next_dm("U0BEN").words

        slack.dm("U0BEN", "drop C1")
        [card] = eventually(lambda: [each for each in slack.posts(COORDINATORS) if each.controls])
        slack.press("U0MIA", card, "Free the seat and refund")
        assert "Refunding 25.00 USD" in slack.next_aside("U0MIA").words
        eventually(lambda: fake.refunds)

    assert (counter.holders("C1"), fake.refunds[0].charge) == ([], charge)
