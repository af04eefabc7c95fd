import pytest

from config.settings import Settings
from connectors.database.setup import initialize
from tests.confirmations.support import PUBLIC_URL, serving_links
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop


@pytest.fixture
def shop(open_shop):
    return open_shop(public_url=PUBLIC_URL)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """One shop for a module, with its links served at `served.address`."""
    home = tmp_path_factory.mktemp("served")
    shop = Shop(initialize(Settings(home=home, public_url=PUBLIC_URL), ZONE))
    shop.load(PEOPLE, SHIFTS)
    with serving_links(shop) as shop.address:
        yield shop
    shop.store.engine.dispose()
