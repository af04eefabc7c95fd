"""Calls to Slack's Web API, each tried once: the outbox owns the retries."""

import logging
import re
import ssl
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property
from http.client import HTTPException
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.web import SlackResponse

from config.slack import SlackSettings
from connectors.channel import ChannelError, Letter
from connectors.database import state
from connectors.database.store import Store

Json = dict[str, Any]
NAME = "slack"
TIMEOUT_SECONDS = 15
# How far Slack's clock and ours may differ.
SKEW = timedelta(minutes=5)
# Trouble with one person, place or post. Anything else may pass, or be mended.
PERMANENT = {
    "cannot_dm_bot",
    "cant_update_message",
    "channel_not_found",
    "edit_window_closed",
    "invalid_blocks",
    "is_archived",
    "message_not_found",
    "msg_blocks_too_long",
    "msg_too_long",
    "not_in_channel",
    "thread_not_found",
    "user_disabled",
    "user_not_found",
    "user_not_visible",
    "users_not_found",
}
# The SDK's own log quotes payloads.
SILENT = logging.Logger("slack_sdk", logging.CRITICAL + 1)


class Workspace:
    def __init__(self, store: Store, settings: SlackSettings) -> None:
        self.store, self.settings = store, settings
        # What Slack has said of people, and until when we believe it.
        self.remembered: dict[tuple[str, str], tuple[float, str]] = {}

    @cached_property
    def client(self) -> WebClient:
        # With its retry handlers, the SDK posts a second time when a connection drops.
        return WebClient(
            self.settings.bot_token.get_secret_value(),
            self.settings.api_url,
            TIMEOUT_SECONDS,
            ssl.create_default_context(),
            logger=SILENT,
            retry_handlers=[],
        )

    @cached_property
    def me(self) -> SlackResponse:
        return self.call("auth.test")

    def call(self, method: str, **arguments: Any) -> SlackResponse:
        try:
            response: SlackResponse = getattr(self.client, method.replace(".", "_"))(**arguments)
            return response
        except SlackApiError as error:
            failure = _refusal(method, error.response)
        except (OSError, HTTPException) as error:
            failure = ChannelError(f"Slack gave no answer to {method}: {type(error).__name__}.")
        raise failure

    def each(self, method: str, field: str, **arguments: Any) -> Iterator[Json]:
        cursor = None
        while True:
            page = self.call(method, cursor=cursor, limit=200, **arguments)
            yield from page[field]
            if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
                return

    def post(self, channel: str, content: Json, letter: Letter | None = None) -> str:
        """Returns the post's `ts`. Other apps can read metadata, so it holds only an id."""
        mark = _mark(letter.id) if letter else None
        if letter:
            # Slack drops metadata that it dislikes with a mere warning. A block's id always stays.
            content["blocks"][0]["block_id"] = f"letter {letter.id}"
        quiet = {"unfurl_links": False, "unfurl_media": False, "mrkdwn": False}
        posted = self.call("chat.postMessage", channel=channel, metadata=mark, **quiet, **content)
        return str(posted["ts"])

    def earlier_try(self, channel: str, letter: Letter) -> str | None:
        return self.find(channel, letter.id, letter.created_at) if letter.tries > 1 else None

    def find(self, channel: str, letter_id: int, since: datetime) -> str | None:
        """The `ts` of a letter that has been posted."""
        wanted = {"channel": channel, "oldest": ts_of(since - SKEW), "include_all_metadata": True}
        for post in self.each("conversations.history", "messages", **wanted):
            ids = [block.get("block_id") for block in post.get("blocks") or ()]
            marked = post.get("metadata") == _mark(letter_id) or f"letter {letter_id}" in ids
            if marked and post.get("user") == self.me["user_id"]:
                return str(post["ts"])
        return None

    def now(self) -> datetime:
        with self.store.connect() as connection:
            return self.store.now(connection)

    def first_run(self) -> datetime:
        """A new installation starts from now, and replays nothing."""
        with self.store.connect() as connection:
            if not (since := state.get(connection, NAME, "since")):
                since = self.store.now(connection).isoformat()
                state.put(connection, NAME, "since", since)
        return datetime.fromisoformat(since)


def ts_of(moment: datetime) -> str:
    return f"{moment.timestamp():.6f}"


def moment_of(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


def _mark(letter_id: int) -> Json:
    # A dot in the type would make Slack drop the metadata.
    return {"event_type": "shiftlock_letter", "event_payload": {"id": str(letter_id)}}


def _refusal(method: str, response: SlackResponse) -> ChannelError:
    if response.status_code == 429:
        wait = str(response.headers.get("Retry-After"))
        seconds = max(int(wait), 1) if wait.isdecimal() else 30
        return ChannelError(f"Slack's rate limit for {method} was reached.", retry_after=seconds)
    # A proxy's error page arrives in the same field, and may quote anything.
    code = str(response.get("error"))
    code = code if re.fullmatch("[a-z_]{1,60}", code) else f"HTTP {response.status_code}"
    return ChannelError(f"Slack refused {method}: {code}.", permanent=code in PERMANENT)
