"""Slack's lines in `shiftlock doctor`. Nothing is posted."""

from collections.abc import Iterator

from connectors.channel import ChannelError, Finding
from connectors.slack import people
from connectors.slack.cards import is_private
from connectors.slack.workspace import NAME, Workspace
from domain.replies import counted

SCOPES = {
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "users:read",
    "users:read.email",
}


def examine(workspace: Workspace) -> Iterator[Finding]:
    settings = workspace.settings
    try:
        me = workspace.call("auth.test")
    except ChannelError as error:
        yield Finding(NAME, False, f"{error} Check the network and slack.bot_token.")
        return
    yield Finding(NAME, True, "The bot token works.")
    granted = {name.lower(): value for name, value in me.headers.items()}.get("x-oauth-scopes")
    if granted and (missing := SCOPES - set(granted.replace(",", " ").split())):
        advice = "Paste the manifest again, and reinstall the app."
        yield Finding(NAME, False, f"The app lacks {', '.join(sorted(missing))}. {advice}")
        return
    yield _socket(workspace)
    for channel in settings.channels:
        yield _channel(workspace, channel, "Every post in {} is read.")
    if settings.coordinators_channel:
        yield _channel(workspace, settings.coordinators_channel, "Cards go to {}.", private=True)
    else:
        yield Finding(NAME, True, "slack.coordinators_channel is not set, so no cards are posted.")
    if settings.link_only and not workspace.store.settings.public_url:
        yield Finding(NAME, False, "slack.link_only needs public_url. Until then DMs lack details.")
    yield _staff(workspace)


def _socket(workspace: Workspace) -> Finding:
    if not (token := workspace.settings.app_token):
        return Finding(NAME, True, "No app token is set: Slack is polled, and has no buttons.")
    try:
        workspace.call("apps.connections.open", app_token=token.get_secret_value())
    except ChannelError as error:
        return Finding(NAME, False, f"{error} slack.app_token needs the scope connections:write.")
    return Finding(NAME, True, "The app token works for Socket Mode.")


def _channel(workspace: Workspace, id_: str, fine: str, private: bool = False) -> Finding:
    invite = f"Check the id {id_}, and type /invite @Shiftlock in that channel."
    try:
        channel = workspace.call("conversations.info", channel=id_)["channel"]
    except ChannelError as error:
        return Finding(NAME, False, f"{error} {invite}")
    if not channel.get("is_member") or channel.get("is_archived"):
        return Finding(NAME, False, f"The app is not in the channel. {invite}")
    if private and not is_private(channel):
        trouble = "its members see every change, and its cards leave out the message"
        return Finding(NAME, False, f"{id_} is public or shared: {trouble}. Use a private channel.")
    return Finding(NAME, True, fine.format(id_))


def _staff(workspace: Workspace) -> Finding:
    members = workspace.each("users.list", "members")
    accounts = [account for account in members if not account.get("deleted")]
    ids = {account["id"] for account in accounts}
    emails = {((account.get("profile") or {}).get("email") or "").lower() for account in accounts}
    staff = [person for person in workspace.store.house().people.values() if person.active]
    if wrong := sum(person.slack_id not in ids for person in staff if person.slack_id):
        advice = "Mend the slack_id column, and import the people again."
        return Finding(NAME, False, f"Slack does not list {counted(wrong, 'roster id')}. {advice}")
    found = sum(
        bool(person.slack_id or person.email in emails or people.linked_account(person))
        for person in staff
    )
    return Finding(NAME, True, f"{found} of {len(staff)} on the roster have a Slack account.")
