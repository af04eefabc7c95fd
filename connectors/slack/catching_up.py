"""Reads what was written while nobody listened."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import Connection

from connectors.channel import ChannelError
from connectors.database import inbox, state
from connectors.database.chunks import chunks
from connectors.slack.hearing import Hearing
from connectors.slack.workspace import NAME, SKEW, Json, Workspace, moment_of, ts_of
from domain.messages import Arrival

log = logging.getLogger(__name__)
# History lists a reply only under its thread's first message, so we look this far back for those.
THREADS_LAST = timedelta(days=14)
READERS = 4
MALFORMED = AttributeError, LookupError, OverflowError, TypeError, ValueError


def catch_up(workspace: Workspace, since: str | None = None) -> None:
    """Stores the backlog in the order it was written. What one call leaves, the next reads first.

    With `since`, a conversation that has been read after that time is left alone.
    """
    store, first, now = workspace.store, ts_of(workspace.first_run()), workspace.now()
    with store.connect() as connection:
        hearing = Hearing(workspace, store.house(connection))
        saved = state.starting_with(connection, NAME, "place ")
    places: dict[str, Json] = {}
    kinds = {"types": "im,public_channel,private_channel", "exclude_archived": True}
    for conversation in workspace.each("users.conversations", "channels", **kinds):
        watched = conversation["id"] in workspace.settings.channels
        place = saved.get(conversation["id"], {"from": first, "read": "", "watched": False})
        if watched and not place["watched"]:
            # What was posted before the settings named a channel was not meant for us.
            place = place | {"from": ts_of(now)}
        places[conversation["id"]] = place | {"watched": watched}
    failures: list[ChannelError] = []

    def read(channel: str) -> list[tuple[str, Arrival]]:
        place = places[channel]
        if (since and place["read"] > since) or any(each.retry_after for each in failures):
            return []
        found: list[tuple[str, Arrival]] = []
        threads = dict(place.get("threads", {}))
        try:
            found.extend(_arrivals(hearing, channel, place["from"], threads))
            place = place | {"from": max(place["from"], ts_of(now - SKEW)), "read": ts_of(now)}
        except ChannelError as error:
            failures.extend([] if error.permanent else [error])
        # Without these, a channel with more threads than the rate limit allows would never end.
        recent = {ts: latest for ts, latest in threads.items() if latest > place["from"]}
        places[channel] = place | {"threads": recent}
        return found

    def save_places(connection: Connection) -> None:
        for channel, place in places.items():
            if place != saved.get(channel):
                state.put(connection, NAME, f"place {channel}", place)

    with ThreadPoolExecutor(READERS) as pool:
        found = pool.map(read, sorted(places, key=lambda channel: places[channel]["read"]))
        backlog = sorted((pair for pairs in found for pair in pairs), key=lambda pair: pair[0])
    *most, last = [*chunks(arrival for _, arrival in backlog)] or [[]]
    for some in most:
        inbox.receive(store, some, NAME)
    inbox.receive(store, last, NAME, also=save_places)
    if failures:
        raise max(failures, key=lambda failure: failure.retry_after)


def _arrivals(
    hearing: Hearing, channel: str, start: str, threads: dict[str, str]
) -> Iterator[tuple[str, Arrival]]:
    for message in _messages(hearing.workspace, channel, start, threads):
        try:
            if arrival := hearing.arrival(channel, message):
                yield message["ts"], arrival
        except MALFORMED as error:
            log.error("A Slack message was passed over: %s.", type(error).__name__)


def _messages(
    workspace: Workspace, channel: str, start: str, threads: dict[str, str]
) -> Iterator[Json]:
    """`threads` gains the last reply of each that is read. A `ts` sorts as text."""
    oldest = ts_of(moment_of(start) - THREADS_LAST)
    tops = [*workspace.each("conversations.history", "messages", channel=channel, oldest=oldest)]
    yield from (top for top in reversed(tops) if top["ts"] > start)
    for top in reversed(tops):
        if top.get("latest_reply", "") > threads.get(top["ts"], start):
            thread = {"channel": channel, "ts": top["ts"], "oldest": start}
            replies = workspace.each("conversations.replies", "messages", **thread)
            yield from (reply for reply in replies if reply["ts"] != top["ts"])
            threads[top["ts"]] = top["latest_reply"]
