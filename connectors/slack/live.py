"""Socket Mode: store what comes, and only then acknowledge it."""

import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import timedelta
from queue import Empty, SimpleQueue
from threading import Event

from slack_sdk.errors import SlackClientError
from slack_sdk.socket_mode import SocketModeClient

from connectors.channel import ChannelError
from connectors.database import state
from connectors.slack.catching_up import MALFORMED, catch_up
from connectors.slack.hearing import Hearing
from connectors.slack.receiving import Receipt
from connectors.slack.workspace import NAME, SILENT, Json, Workspace, ts_of

log = logging.getLogger(__name__)
POLL_SECONDS = 30
RETRY_SECONDS = 5
# A dead socket is noticed after about six pings.
PING_SECONDS = 2.0
TICK_SECONDS = 0.25
BATCH = 200


class Backlog:
    """Catching up, which a rate limit may spread over minutes while live events go on."""

    def __init__(self, workspace: Workspace, arrived: Callable[[], None]) -> None:
        self._workspace, self._arrived = workspace, arrived
        self._since: str | None = None
        self.not_before = 0.0

    def may_have_grown(self, fresh_for: float = 0) -> None:
        self._since = ts_of(self._workspace.now() - timedelta(seconds=fresh_for))

    def attend(self) -> None:
        if self._since is None or time.monotonic() < self.not_before:
            return
        try:
            catch_up(self._workspace, self._since)
            self._since = None
        except ChannelError as error:
            self.not_before = time.monotonic() + (error.retry_after or RETRY_SECONDS)
            _note(self._workspace, error)
        self._arrived()


def listen(workspace: Workspace, arrived: Callable[[], None], stop: Event) -> None:
    workspace.first_run()
    backlog, frames = Backlog(workspace, arrived), SimpleQueue[str | None]()
    try:
        socket = _connect(workspace, frames)
    except ChannelError as error:
        _note(workspace, error)
        socket, pause = None, error.retry_after or RETRY_SECONDS
    else:
        pause = POLL_SECONDS
    if not socket:
        # Polling hears everything but buttons and the shortcut.
        backlog.may_have_grown(fresh_for=POLL_SECONDS)
        backlog.attend()
        stop.wait(max(pause, backlog.not_before - time.monotonic()))
        return
    with closing(socket):
        while not stop.is_set():
            batch = list(_waiting(frames))
            if any(frame["type"] == "hello" for frame in batch):
                backlog.may_have_grown()
            # What was written earlier is stored first.
            backlog.attend()
            if not _receive(workspace, socket, batch, arrived):
                backlog.may_have_grown()
            # The SDK holds this lock while it changes sockets at Slack's request.
            if not (batch or socket.connect_operation_lock.locked() or socket.is_connected()):
                return


def _connect(workspace: Workspace, frames: SimpleQueue[str | None]) -> SocketModeClient | None:
    if not workspace.settings.app_token:
        return None
    token = workspace.settings.app_token.get_secret_value()
    address = workspace.call("apps.connections.open", app_token=token)["url"]
    socket = SocketModeClient(
        token,
        SILENT,
        workspace.client,
        auto_reconnect_enabled=False,
        ping_interval=PING_SECONDS,
        # The SDK recurses for each read that ends inside a frame.
        receive_buffer_size=1 << 20,
        # These are called in the order of the frames. Request listeners finish in any order.
        on_message_listeners=[frames.put],
        on_error_listeners=[lambda _: frames.put(None)],
    )
    socket.wss_uri = address
    socket.connect()
    if not socket.is_connected():
        socket.close()
        raise ChannelError("Slack's socket could not be opened.")
    return socket


def _waiting(frames: SimpleQueue[str | None]) -> Iterator[Json]:
    with suppress(Empty):
        for count in range(BATCH):
            if (text := frames.get(timeout=0 if count else TICK_SECONDS)) is None:
                raise ChannelError("Slack's socket failed, and will be opened again.")
            with suppress(ValueError):
                if isinstance(frame := json.loads(text), dict) and "type" in frame:
                    yield frame


def _receive(
    workspace: Workspace, socket: SocketModeClient, batch: list[Json], arrived: Callable[[], None]
) -> bool:
    """False if an envelope is left without its acknowledgement, for Slack to send again."""
    if not (envelopes := [frame for frame in batch if "envelope_id" in frame]):
        return True
    receipt, taken = Receipt(Hearing(workspace, workspace.store.house())), []
    for envelope in envelopes:
        try:
            receipt.take(envelope)
        except ChannelError as error:
            _note(workspace, error)
            continue
        except MALFORMED as error:
            log.error("A Slack event was passed over: %s.", type(error).__name__)
        taken.append(envelope["envelope_id"])
    receipt.store()
    arrived()
    with suppress(SlackClientError):  # A repeat does no harm.
        for id_ in taken:
            socket.send_socket_mode_response({"envelope_id": id_})
    for courtesy in receipt.courtesies:
        with suppress(ChannelError):
            courtesy()
    return len(taken) == len(envelopes)


def _note(workspace: Workspace, error: ChannelError) -> None:
    log.warning("%s: %s", NAME, error)
    state.note_error(workspace.store, NAME, str(error))
