"""Replies by mail that HubSpot has kept waiting."""

import pytest

from connectors.database import outbox
from tasks import hubspot
from tests.email.servers import mail_servers, post  # noqa: F401
from tests.hubspot.support import connect
from tests.support.shop import SHIFTS

pytestmark = [
    pytest.mark.hubspot,
    pytest.mark.email,
    pytest.mark.parametrize("database", ["sqlite"]),
]


def test_they_come_in_their_threads_with_true_subjects_even_if_their_question_has_closed(
    open_shop, fake, clock, monkeypatch, post,  # noqa: F811
):  # fmt: skip
    clock.set("2025-03-03 09:00")
    fake.now = post.now = clock.read
    shifts = SHIFTS.replace("2031", "2025")
    shop = connect(open_shop(shifts=shifts, hubspot=fake.settings(), email=post.settings()))
    post.exchange(shop)

    with monkeypatch.context() as jam:
        jam.setattr(outbox, "next_due", lambda *_: None)
        asked = [post.write("cleo", text) for text in ("take TUE1", "take Saturday")]
        post.exchange(shop)
        fake.down = 502
        hubspot.settle(shop.store)
        fake.down = None
        clock.advance(days=30)
        hubspot.settle(shop.store)
    post.exchange(shop)

    take, unclear = (mail["Message-ID"] for mail in asked)
    assert [(mail["In-Reply-To"], mail["Subject"]) for mail in post.sent_to("cleo")][:4] == [
        (take, "Your request is waiting for an answer"),
        (unclear, "Your request is waiting for an answer"),
        (take, "Your request is confirmed"),
        (unclear, "Nothing has changed yet"),
    ]
