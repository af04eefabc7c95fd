"""Who a Slack account belongs to, and which account a person has."""

import time
from collections.abc import Callable

from connectors.channel import ChannelError
from connectors.slack.workspace import Json, Workspace
from domain.house import House
from domain.schedule import Person

PREFIX = "slack:"
REMEMBER_SECONDS = 600


def person_behind(workspace: Workspace, house: House, user: str) -> Person | None:
    """By the roster's Slack id, by a coordinator's link, or else by the account's email."""
    listed = next((person for person in house.people.values() if person.slack_id == user), None)
    if known := listed or house.by_email.get(f"{PREFIX}{user.lower()}"):
        return known

    def ask() -> str:
        account = workspace.call("users.info", user=user)["user"]
        email = (account.get("profile") or {}).get("email") or ""
        return email.lower() if _is_ours(workspace, account) else ""

    person = house.by_email.get(_remembered(workspace, ("email", user), ask))
    # Where the roster names another account, the roster is right.
    return person if person and not person.slack_id else None


def sender_of(workspace: Workspace, house: House, user: str) -> str:
    person = person_behind(workspace, house, user)
    return person.email if person else f"{PREFIX}{user}"


def account_of(workspace: Workspace, person: Person) -> str:
    """Empty if they have none."""

    def ask() -> str:
        account = workspace.call("users.lookupByEmail", email=person.email)["user"]
        return account["id"] if _is_ours(workspace, account) else ""

    known = person.slack_id or linked_account(person)
    return known or _remembered(workspace, ("account", person.email), ask)


def linked_account(person: Person) -> str:
    linked = (address for address in person.addresses if address.startswith(PREFIX))
    return min(linked, default="").removeprefix(PREFIX).upper()


def dm_with(workspace: Workspace, user: str) -> str:
    def ask() -> str:
        return str(workspace.call("conversations.open", users=user)["channel"]["id"])

    if channel := _remembered(workspace, ("dm", user), ask):
        return channel
    raise ChannelError("Slack has no such account, or it is deactivated.", permanent=True)


def _is_ours(workspace: Workspace, account: Json) -> bool:
    """Another workspace's admin can give an account any email. Our own guests count."""
    unfit = any(account.get(flag) for flag in ("is_stranger", "is_bot", "deleted"))
    return not unfit and account.get("team_id") == workspace.me["team_id"]


def _remembered(workspace: Workspace, key: tuple[str, str], ask: Callable[[], str]) -> str:
    until, value = workspace.remembered.get(key, (0, ""))
    if until <= time.monotonic():
        try:
            value = ask()
        except ChannelError as error:
            if not error.permanent:
                raise
            value = ""
        workspace.remembered[key] = time.monotonic() + REMEMBER_SECONDS, value
    return value
