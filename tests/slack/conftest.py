import pytest

from tests.slack.fake import PROXIES, running_slack
from tests.slack.running import channel_of, running_service


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def slack(monkeypatch):
    # The SDK sends even loopback calls to a proxy.
    for name in PROXIES:
        monkeypatch.delenv(name, raising=False)
    with running_slack() as fake:
        yield fake


@pytest.fixture
def shop(open_shop, slack):
    """It has polled once, so it hears what is written from now on."""
    shop = open_shop(slack=slack.settings())
    channel_of(shop).poll()
    return shop


@pytest.fixture
def live(shop, slack):
    with running_service(shop, slack):
        yield shop
