import pytest

from tests.payments.fakes import running_fake
from tests.payments.support import SHIFTS, Counter


@pytest.fixture(params=["stripe", "razorpay"])
def provider(request):
    return request.param


@pytest.fixture
def fake(provider):
    with running_fake(provider) as server:
        yield server


@pytest.fixture
def live(open_shop, fake):
    """A shop that sells chairs, on the real clock."""
    return Counter(open_shop(shifts=SHIFTS, payments=fake.settings).store, fake)


@pytest.fixture
def counter(clock, live):
    live.clock, live.fake.now = clock, clock.read
    return live
