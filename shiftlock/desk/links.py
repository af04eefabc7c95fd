"""Sign-in links and feed links, and sending one to its owner."""

from connectors.channel import ChannelError, Letter
from connectors.database import sessions
from connectors.database.store import Store
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.schedule import Person
from tasks.delivery import courier_of, noting

SIGN_IN = (
    f"Sign in to the Shiftlock desk. This link works once, for {sessions.LINK_MINUTES} minutes. "
    "If you did not ask for it, do nothing.\n{link}"
)
FEED = "Subscribe to this address in your calendar to see your shifts. Keep it private.\n{link}"


def sign_in_link(store: Store, manager: Person) -> str:
    return f"{sessions.address(store)}/desk/sign-in/{sessions.issue(store, 'link', manager)}"


def feed_link(store: Store, person: Person) -> str:
    """A person has one feed, so this ends the one before."""
    sessions.revoke(store, person, "feed")
    address = (store.settings.public_url or sessions.address(store)).rstrip("/")
    return f"{address}/c/feed/{sessions.issue(store, 'feed', person)}.ics"


def send(store: Store, person: Person, text: str, public: bool) -> str:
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
