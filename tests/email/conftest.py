import pytest

from tests.email.servers import mail_servers, post  # noqa: F401
from tests.support.shop import SHIFTS


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def open_mail_shop(open_shop, post, clock):  # noqa: F811
    """A shop that has had its first look at the mailbox. Other keywords are email settings."""

    # Dovecot takes no receipt time from the future, and 2025 has the calendar of 2031.
    clock.set("2025-03-03 09:00")
    post.now, shifts = clock.read, SHIFTS.replace("2031", "2025")

    def open_(public_url="https://shifts.example.com", **changes):
        shop = open_shop(shifts=shifts, email=post.settings(**changes), public_url=public_url)
        post.exchange(shop)
        return shop

    return open_


@pytest.fixture
def shop(open_mail_shop):
    return open_mail_shop()
