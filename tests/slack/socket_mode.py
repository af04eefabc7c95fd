"""The fake Slack's Socket Mode: envelopes, their acknowledgements, and dropped sockets."""

import asyncio
import json
from contextlib import suppress
from operator import itemgetter
from uuid import uuid4

from aiohttp import WSMsgType, web

from tests.slack.workspace import BOT, MANIFEST, TEAM, Workspace

RETRIES = 3


class SocketMode(Workspace):
    def __init__(self, now):
        super().__init__(now)
        # Envelopes by id, until they are acknowledged.
        self.unacknowledged = {}
        self.copies, self.hears_acks, self.connections, self._sockets = 1, True, 0, []
        # Which of the open sockets gets a frame. Slack may take any.
        self.pick = itemgetter(-1)

    @property
    def is_connected(self):
        return bool(self._sockets)

    def event(self, event):
        callback = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{uuid4().hex}"}
        self._envelope("events_api", callback | {"event": event}, self.copies)

    def edit(self, post, text):
        before = dict(post)
        if text != post["text"]:
            post.update(text=text, edited={"user": post["user"], "ts": self._ts()})
        change = {"subtype": "message_changed", "message": post, "previous_message": before}
        self.event({"type": "message", "channel": post.channel, "ts": self._ts(), **change})

    def send_frame(self, text):
        if sockets := list(self._sockets):
            socket, _ = self.pick(sockets)
            asyncio.run_coroutine_threadsafe(socket.send_str(text), self.loop)

    def wait_for_acks(self):
        self.wait(lambda: not self.unacknowledged)

    def retry(self):
        """Send again each event that was not acknowledged, three times at the most."""
        for id_, envelope in list(self.unacknowledged.items()):
            self.unacknowledged.pop(id_, None)
            if envelope["type"] == "events_api" and envelope["retry_attempt"] < RETRIES:
                self._envelope("events_api", envelope["payload"], 1, envelope["retry_attempt"] + 1)

    def disconnect(self, how):
        """Either "close", "cut" with no closing frame, or the reason in a `disconnect` frame."""

        async def end(socket, transport):
            if how == "cut":
                transport.close()
                return
            if how != "close":
                await socket.send_json({"type": "disconnect", "reason": how})
            await socket.close()

        sockets, self._sockets = self._sockets, []
        for entry in sockets:
            asyncio.run_coroutine_threadsafe(end(*entry), self.loop)

    def _announce(self, post):
        wanted = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
        if f"<@{BOT}>" in post["text"] and "app_mention" in wanted:
            self.event(post | {"type": "app_mention", "channel": post.channel})
        if f"message.{self._kind(post.channel)}" in wanted:
            self.event(post | {"channel": post.channel})

    def _interact(self, kind, user, channel, **fields):
        where = {"user": {"id": user}, "team": {"id": TEAM}, "channel": {"id": channel}}
        self._envelope("interactive", {"type": kind, **where, **fields}, self.copies)

    def _envelope(self, kind, payload, copies, attempt=0):
        for copy in range(copies if self._sockets else 0):
            id_ = str(uuid4())
            envelope = {"type": kind, "envelope_id": id_, "payload": payload}
            self.unacknowledged[id_] = envelope = envelope | {"retry_attempt": attempt + copy}
            self.send_frame(json.dumps(envelope))

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self._sockets) + 1})
        self._sockets.append(entry := (socket, request.transport))
        self.connections += 1
        self._notify()
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT and self.hears_acks:
                    self.unacknowledged.pop(frame.json()["envelope_id"], None)
                    self._notify()
        except ConnectionError:
            pass
        finally:
            with suppress(ValueError):
                self._sockets.remove(entry)
            self._notify()
        return socket
