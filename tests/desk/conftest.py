import pytest

from tests.desk.support import Desk


@pytest.fixture
def stranger(shop, clock):
    return Desk(shop)


@pytest.fixture
def desk(shop, clock):
    return Desk(shop).sign_in("mia")
