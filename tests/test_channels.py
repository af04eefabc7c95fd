"""Slack and email together, under one running service."""

import pytest

from connectors.database.engine import Lock
from tests.email.servers import mail_servers, post  # noqa: F401
from tests.slack.fake import running_slack
from tests.slack.running import wait_until_listening
from tests.support.programs import eventually
from tests.support.service import serving

pytestmark = [pytest.mark.slack, pytest.mark.email, pytest.mark.workers]
REQUEST = "Can I take the open on 2031-03-08?"


def text_of(mail):
    return mail.get_body(("plain",)).get_content()


@pytest.mark.parametrize("database", [pytest.param("postgres", marks=pytest.mark.postgres)])
@pytest.mark.parametrize("first", ["slack", "email"])
def test_slack_and_email_race_for_a_seat_and_each_gets_a_true_answer(open_shop, post, first):  # noqa: F811
    shop = open_shop(email=post.settings())
    post.exchange(shop)
    with running_slack() as slack, serving(shop, **slack.environment(), **post.environment()):
        wait_until_listening(slack)
        asks = {
            "slack": lambda: slack.dm("U0ANA", REQUEST),
            "email": lambda: post.write("ben", REQUEST),
        }
        # Both are stored before either is decided.
        with shop.store.locked(Lock.LANE, idle_seconds=120):
            for count, ask in enumerate((asks.pop(first), *asks.values()), 1):
                ask()
                eventually(lambda count=count: shop.sql("SELECT count(*) FROM inbox") == [(count,)])
        by_slack, [by_mail] = slack.next_dm("U0ANA").words, eventually(lambda: post.sent_to("ben"))

        if first == "slack":
            assert "You're on: Saturday 8 March" in by_slack
            assert "already taken" in text_of(by_mail) and "[SAT2]" in text_of(by_mail)
        else:
            assert "already taken" in by_slack and "[SAT2]" in by_slack
            # With no public address the mail gives the outcome alone, and Slack the details.
            assert "Saturday" not in by_mail.as_string() and "SAT1" not in by_mail.as_string()
            assert "You're on: Saturday 8 March" in slack.next_dm("U0BEN").words
    assert shop.holders("SAT1") == ["ana" if first == "slack" else "ben"]
    assert shop.breaches() == []
