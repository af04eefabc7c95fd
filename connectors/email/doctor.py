"""What `shiftlock doctor` says about email."""

from collections.abc import Container, Iterator

from config.email import EmailSettings
from connectors.channel import ChannelError, Finding
from connectors.database.store import Store
from connectors.email import mailbox, mime
from connectors.email.authentication import is_authentic, verdicts
from connectors.email.robots import robot_kind
from connectors.email.servers import Servers

LOOK_BACK = 100


def examine(store: Store, settings: EmailSettings, servers: Servers) -> Iterator[Finding]:
    try:
        with servers.imap() as client:
            heads = mailbox.newest_heads(client, settings.folder, LOOK_BACK)
            pushed = client.has_capability("IDLE")
    except ChannelError as error:
        yield Finding("email in", False, str(error))
    else:
        how = "as it comes" if pushed else f"within {settings.poll_seconds:g} s"
        yield Finding("email in", True, f"Signed in over verified TLS. Mail is read {how}.")
        yield Finding("email senders", *_senders(heads, store.house().by_email, settings))
    try:
        with servers.smtp():
            pass
    except ChannelError as error:
        yield Finding("email out", False, str(error))
    else:
        yield Finding("email out", True, "Signed in over verified TLS. Nothing was sent.")

    if store.settings.public_url:
        yield Finding("email details", True, "Details go by sealed link or S/MIME.")
    else:
        others = "go by Slack DM where they can" if store.settings.slack else "are left out"
        text = f"No public address is set, so mail gives the outcome alone. Details {others},"
        yield Finding("email details", False, f"{text} except under S/MIME. Set public_url.")
    if settings.coordinator:
        yield Finding("email alerts", True, "A coordinator's address is set.")
    else:
        yield Finding("email alerts", True, "Off. Set email.coordinator to get alerts by mail.")


def _senders(
    heads: list[bytes], staff: Container[str], settings: EmailSettings
) -> tuple[bool, str]:
    """Providers differ in what they write, so only a real mail can show that it is enough."""
    for head in map(mime.head_of, heads):
        sender = mime.sender_of(head) or ""
        if sender not in staff or sender == settings.address or robot_kind(head):
            continue
        if is_authentic(head, sender, settings):
            return True, "The provider vouches for the newest staff mail."
        server, results = verdicts(head)
        if not results:
            why = "It has no Authentication-Results header. Ask your provider to add one."
        elif server != (settings.authserv_id or "").lower() and settings.provider == "other":
            why = (
                "Open its source. If your provider wrote the topmost Authentication-Results "
                "header, set email.authserv_id to that header's first word."
            )
        else:
            why = "It passed neither DMARC nor DKIM for its From domain. Turn on DKIM there."
        return False, f"The newest staff mail would go to review. {why}"
    return False, "No recent mail is from staff. Have someone on the roster write, and try again."
