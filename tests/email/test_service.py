"""Email under the service, which may die at any point."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import eventually
from tests.support.service import serving

pytestmark = pytest.mark.email


@pytest.fixture
def shop(open_shop, post):
    """On the real clock, which other processes go by."""
    shop = open_shop(email=post.settings())
    post.exchange(shop)
    return shop


def test_serve_answers_mail_and_outlives_a_dropped_connection(post, shop):
    post.write("ana", "take SAT1")
    with serving(shop, **post.environment()) as client:
        assert eventually(lambda: post.sent_to("ana"))[0]["Subject"] == "Your request is confirmed"
        post.servers.doveadm("kick", post.address)
        post.close()
        post.connect()
        post.write("ben", "take SAT1")
        assert eventually(lambda: post.sent_to("ben"))[0]["Subject"] == "Sorry, no seat was left"
    assert "example.com" not in client.log.read_text()


@pytest.mark.chaos
@pytest.mark.parametrize(
    ("when", "call", "stored", "booked", "copies"),
    [
        pytest.param("before", "connectors.database.inbox.receive", 0, [], 1, id="fetched"),
        pytest.param("after", "connectors.database.state.put", 0, [], 1, id="storing"),
        pytest.param("after", "connectors.database.inbox.receive", 1, [], 1, id="stored"),
        pytest.param("after", "connectors.database.store.write", 1, [], 1, id="booking"),
        pytest.param("before", "connectors.database.outbox.lease", 1, ["ana"], 1, id="booked"),
        pytest.param("before", "smtplib.SMTP.data", 1, ["ana"], 1, id="sending"),
        pytest.param("before", "connectors.database.outbox.finish", 1, ["ana"], 2, id="sent"),
    ],
)
def test_a_kill_loses_nothing_and_books_once(post, shop, when, call, stored, booked, copies):
    post.write("ana", "take SAT2")
    died = subprocess.run(
        [sys.executable, "-m", "tests.email.doomed", when, call],
        env=shop.environment(**post.environment()),
        cwd=Path(__file__).parents[2],
    )
    assert died.returncode == -signal.SIGKILL
    assert (len(shop.sql("SELECT id FROM inbox")), shop.holders("SAT2")) == (stored, booked)

    # The dead sender's lease runs out.
    shop.sql("UPDATE outbox SET next_try_at = created_at")
    post.exchange(shop)
    assert shop.sql("SELECT outcome FROM inbox") == [("confirmed",)]
    assert (shop.holders("SAT2"), shop.breaches()) == (["ana"], [])
    assert len(shop.sql("SELECT id FROM attempts")) == 1
    # SMTP cannot be asked whether a mail went. Its second copy has the same Message-ID.
    ids = [reply["Message-ID"] for reply in post.sent_to("ana")]
    assert (len(ids), len(set(ids))) == (copies, 1)
