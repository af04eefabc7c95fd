"""Sign-in links and feed links, and sending one to its owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from connectors.channel import ChannelError, Letter
from connectors.database import sessions
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.schedule import Person
from tasks.delivery import courier_of
from tasks.failures import noting

SIGN_IN = (
    f"Sign in to the Shiftlock desk. This link works once, for {sessions.LINK_MINUTES} minutes. "
    "If you did not ask for it, do nothing.\n{link}"
)
FEED = "Subscribe to this address in your calendar to see your shifts. Keep it private.\n{link}"


def sign_in_link(store: Store, manager: Person) -> str:
    return f"{sessions.address(store)}/desk/sign-in/{sessions.issue(store, 'link', manager)}"


def send_sign_in(store: Store, manager: Person, link: str) -> str:
    return _send(store, manager, SIGN_IN.format(link=link), public=True)


def feed_link(store: Store, person: Person) -> str:
    with _replacing_feed(store, person) as link:
        return link


def send_feed(store: Store, person: Person) -> str:
    with _replacing_feed(store, person) as link:
        return _send(store, person, FEED.format(link=link), public=False)


@contextmanager
def _replacing_feed(store: Store, person: Person) -> Iterator[str]:
    """A person has one feed. The old one ends only once the new one is handed over."""
    old, secret = sessions.held_by(store, person, "feed"), sessions.issue(store, "feed", person)
    address = (store.settings.public_url or sessions.address(store)).rstrip("/")
    try:
        yield f"{address}/c/feed/{secret}.ics"
    except ShiftlockError:
        sessions.spend(store, "feed", secret)
        raise
    sessions.forget(store, old)


def _send(store: Store, person: Person, text: str, public: bool) -> str:
    """Returns the channel's name. It goes past the outbox, which would keep the secret."""
    with store.connect() as connection:
        now, house = store.now(connection), store.house(connection)
    notice = Notice("notice", person.id, text, public=public)
    letter = Letter(0, notice, 1, now, house, person, None, None, ())
    why = "No channel reaches them."
    for channel in courier_of(store).channels:
        try:
            with noting(store, channel.name):
                if channel.reaches(letter):
                    if channel.send(letter) is not False:
                        return channel.name
                    why = "It may not travel in the clear, and sealed links are not set up."
        except ChannelError as error:
            why = str(error)
    raise ShiftlockError(f"The link was not sent. {why}")
