import pytest

from tests.hubspot.fake import running_hubspot
from tests.hubspot.support import connect


@pytest.fixture
def fake():
    with running_hubspot() as server:
        yield server


@pytest.fixture
def linked(open_shop, fake, clock):
    """The usual shop, with HubSpot as its record."""
    fake.now = clock.read
    return connect(open_shop(hubspot=fake.settings()))
