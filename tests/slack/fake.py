"""A Slack on loopback, for the real SDK: the Web API, Socket Mode, and their faults.

    with running_slack() as slack:
        shop = open_shop(slack=slack.settings())    # or serving(shop, **slack.environment())
        with running_service(shop, slack):
            slack.dm("U0ANA", "take SAT1")
            print(slack.next_dm("U0ANA").words)

Its accounts are those of `tests.support.shop.PEOPLE`. The app has the manifest's scopes and events.
"""

import asyncio
import json
import time
from collections import Counter, defaultdict, deque
from contextlib import contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from threading import Condition, Thread
from uuid import uuid4

import yaml
from aiohttp import WSMsgType, web

import config
from config.slack import SlackSettings
from tests.slack.limits import is_valid_post
from tests.support.shop import PEOPLE

MANIFEST = yaml.safe_load(Path(config.__file__).with_name("slack-manifest.yaml").read_text())
BOT_TOKEN, APP_TOKEN = "xoxb-for-the-tests", "xapp-for-the-tests"
TEAM, BOT = "T0CAFE", "U0BOT"
# Public and watched; public; private.
SHIFTS, GENERAL, COORDINATORS = "C0SHIFTS", "C0GENERAL", "C0COORD"
RETRIES = 3
PROXIES = "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"
SCOPE_OF = {
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.history": "{kind}:history",
    "conversations.info": "{kind}:read",
    "conversations.open": "im:write",
    "conversations.replies": "{kind}:history",
    "users.conversations": "im:read",
    "users.info": "users:read",
    "users.list": "users:read",
    "users.lookupByEmail": "users:read.email",
}


class Refused(Exception):
    pass


class Post(dict):
    """A message, as Slack holds it."""

    channel = ""

    @property
    def words(self):
        """All that a reader sees, buttons apart."""
        sections = (b["text"]["text"] for b in self.get("blocks", ()) if b["type"] == "section")
        return "\n".join(sections) or self["text"]

    @property
    def controls(self):
        elements = (e for block in self.get("blocks", ()) for e in block.get("elements", ()))
        return {(e.get("text") or e["placeholder"])["text"]: e for e in elements}


class FakeSlack:
    def __init__(self, now=time.time):
        self.now, self.page_size = now, 200
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.users, self.channels, self.history = {}, {}, defaultdict(list)
        self.calls, self.ephemeral = [], defaultdict(list)
        # Envelopes by id, until they are acknowledged.
        self.unacknowledged = {}
        self.copies, self.hears_acks, self.connections = 1, True, 0
        self._faults, self._sockets, self._read = defaultdict(deque), [], Counter()
        # Which of the open sockets gets a frame. Slack may take any.
        self.pick = itemgetter(-1)
        self._changed, self._last_ts = Condition(), 0
        for row in PEOPLE.splitlines()[1:]:
            self.add_user(row.split(",")[2], row.split(",")[1])
        self.add_user(BOT, None, is_bot=True)
        for id_ in (SHIFTS, GENERAL, COORDINATORS):
            self.channels[id_] = {"id": id_, "is_member": True, "is_private": id_ == COORDINATORS}

    # Setting up

    def settings(self, **changes):
        return SlackSettings(**self._settings() | changes)

    def environment(self):
        named = {f"SHIFTLOCK_SLACK_{name.upper()}": v for name, v in self._settings().items()}
        return named | dict.fromkeys(PROXIES, "")

    def _settings(self):
        tokens = {"bot_token": BOT_TOKEN, "app_token": APP_TOKEN, "api_url": f"{self.url}/api/"}
        return tokens | {"channels": SHIFTS, "coordinators_channel": COORDINATORS}

    def add_user(self, id_, email, **fields):
        self.users[id_] = {"id": id_, "team_id": TEAM, "profile": {"email": email}, **fields}

    def dm_of(self, user):
        id_ = f"D{user[1:]}"
        self.channels.setdefault(id_, {"id": id_, "is_im": True, "is_member": True, "user": user})
        return id_

    # What people do. With no socket open, a message is only in the history.

    def dm(self, user, text, **fields):
        return self.write(self.dm_of(user), user, text, **fields)

    def write(self, channel, user, text, **fields):
        """`text` is in Slack's own form, with `<@U0BEN>` and `&amp;`."""
        post = self._add(channel, {"user": user, "text": text, **fields})
        self._announce(post)
        return post

    def edit(self, post, text):
        before = dict(post)
        if text != post["text"]:
            post.update(text=text, edited={"user": post["user"], "ts": self._ts()})
        change = {"subtype": "message_changed", "message": post, "previous_message": before}
        self.event({"type": "message", "channel": post.channel, "ts": self._ts(), **change})

    def delete(self, post):
        self.history[post.channel].remove(post)
        gone = {"subtype": "message_deleted", "deleted_ts": post["ts"], "previous_message": post}
        self.event({"type": "message", "channel": post.channel, "ts": self._ts(), **gone})

    def press(self, user, post, label, choose=None):
        control = post.controls[label]
        action = {name: control[name] for name in ("type", "action_id")} | {"action_ts": self._ts()}
        if choose:
            chosen = (o for o in control["options"] if choose in o["text"]["text"])
            action["selected_option"] = next(chosen)
        shown = {} if post.get("is_ephemeral") else {"message": post}
        self._interact("block_actions", user, post.channel, actions=[action], **shown)

    def shortcut(self, user, author, text, **fields):
        """On a message in a DM between two people, which the app cannot read."""
        message = {"type": "message", "user": author, "text": text, "ts": self._ts(), **fields}
        callback = MANIFEST["features"]["shortcuts"][0]["callback_id"]
        self._interact("message_action", user, "D0THEIRS", callback_id=callback, message=message)
        return message

    def event(self, event):
        callback = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{uuid4().hex}"}
        self._envelope("events_api", callback | {"event": event}, self.copies)

    # What the app has done

    def posts(self, channel):
        return [post for post in self.history[channel] if post.get("user") == BOT]

    def dms(self, user):
        return self.posts(f"D{user[1:]}")

    def next_post(self, channel):
        """Waits for the first of the app's posts that no earlier call has returned."""
        self.wait(lambda: len(self.posts(channel)) > self._read[channel])
        self._read[channel] += 1
        return self.posts(channel)[self._read[channel] - 1]

    def next_dm(self, user):
        return self.next_post(f"D{user[1:]}")

    def next_aside(self, user):
        """An ephemeral post."""
        self.wait(lambda: self.ephemeral[user])
        return self.ephemeral[user].pop(0)

    def count(self, method):
        return sum(name == method for name, _ in self.calls)

    def wait(self, condition, seconds=60):
        with self._changed:
            assert self._changed.wait_for(condition, seconds), "it never came true"

    def wait_for_acks(self):
        self.wait(lambda: not self.unacknowledged)

    @property
    def is_connected(self):
        return bool(self._sockets)

    # Faults

    def fail(self, method, *faults):
        """Each is for one call: None for no fault, seconds for a rate limit, an error's code,
        "bad gateway", "drop" or "hang" before the call's work, "lose reply" or "hang after"."""
        self._faults[method].extend(faults)

    def mend(self):
        self._faults.clear()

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

    # The server

    def _notify(self):
        with self._changed:
            self._changed.notify_all()

    def _ts(self):
        with self._changed:
            self._last_ts = max(self._last_ts + 1, int(self.now() * 1e6) + 1)
            return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def _add(self, channel, fields):
        post = Post({"type": "message", "ts": self._ts()} | fields)
        post.channel = channel
        if "thread_ts" in post:
            self._find(channel, post["thread_ts"]).update(
                thread_ts=post["thread_ts"], latest_reply=post["ts"]
            )
        self.history[channel].append(post)
        return post

    def _kind(self, channel):
        found = self.channels.get(channel, {})
        return "im" if found.get("is_im") else "groups" if found.get("is_private") else "channels"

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

    def send_frame(self, text):
        if sockets := list(self._sockets):
            socket, _ = self.pick(sockets)
            asyncio.run_coroutine_threadsafe(socket.send_str(text), self.loop)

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

    async def _api(self, request):
        method, is_json = request.match_info["method"], request.content_type == "application/json"
        given = await request.json() if is_json else dict(await request.post())
        faults = self._faults[method]
        fault = faults.popleft() if faults else None
        answer = {"ok": False, "error": "ratelimited" if isinstance(fault, int) else fault}
        if fault in (None, "lose reply", "hang after"):
            try:
                answer = {"ok": True} | self._answer(method, request.headers, given)
            except Refused as refusal:
                answer["error"] = str(refusal)
        self.calls.append((method, given))
        self._notify()
        if fault in ("hang", "hang after"):
            await asyncio.Event().wait()
        if fault in ("drop", "lose reply"):
            request.transport.close()
        if fault == "bad gateway":
            return web.Response(status=502, text=f"<html>Could not pass on {given}</html>")
        if isinstance(fault, int):
            return web.json_response(answer, status=429, headers={"Retry-After": str(fault)})
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def _answer(self, method, headers, given):
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        if headers.get("Authorization") != f"Bearer {token}":
            raise Refused("invalid_auth")
        if "channel" in given and given["channel"] not in self.channels:
            raise Refused("channel_not_found")
        scope = SCOPE_OF.get(method, "").format(kind=self._kind(given.get("channel")))
        if scope and scope not in self.scopes:
            raise Refused("missing_scope")
        outside = "channel" in given and not self.channels[given["channel"]]["is_member"]
        if outside and method != "conversations.info":
            raise Refused("not_in_channel")
        if method.startswith("chat.") and not is_valid_post(given):
            raise Refused("invalid_blocks")
        return getattr(self, f"_{method.replace('.', '_').lower()}")(**given)

    def _page(self, field, items, cursor=0, limit=100):
        start = int(cursor)
        end = start + min(int(limit), self.page_size)
        more = {"next_cursor": str(end) if end < len(items) else ""}
        return {field: items[start:end], "response_metadata": more}

    def _find(self, channel, ts):
        for post in self.history[channel]:
            if post["ts"] == ts:
                return post
        raise Refused("message_not_found")

    def _auth_test(self):
        return {"team_id": TEAM, "user_id": BOT, "bot_id": "B0BOT"}

    def _apps_connections_open(self):
        return {"url": f"{self.url.replace('http', 'ws')}/link?ticket={uuid4()}"}

    def _users_info(self, user):
        if user not in self.users:
            raise Refused("user_not_found")
        return {"user": self.users[user]}

    def _users_lookupbyemail(self, email):
        for user in self.users.values():
            if (user["profile"].get("email") or "").lower() == email and not user.get("deleted"):
                return {"user": user}
        raise Refused("users_not_found")

    def _users_list(self, **paging):
        return self._page("members", list(self.users.values()), **paging)

    def _users_conversations(self, types, exclude_archived, **paging):
        names = {"im": "im", "groups": "private_channel", "channels": "public_channel"}
        joined = [c for c in list(self.channels.values()) if c["is_member"]]
        wanted = [c for c in joined if names[self._kind(c["id"])] in types.split(",")]
        return self._page("channels", wanted, **paging)

    def _conversations_info(self, channel):
        return {"channel": self.channels[channel]}

    def _conversations_open(self, users):
        if self._users_info(users)["user"].get("deleted"):
            raise Refused("user_disabled")
        return {"channel": {"id": self.dm_of(users)}}

    def _conversations_history(self, channel, oldest, include_all_metadata="0", **paging):
        tops = [
            post
            if include_all_metadata == "1" or "metadata" not in post
            else post | {"metadata": {"event_type": post["metadata"]["event_type"]}}
            for post in self.history[channel][::-1]
            if post["ts"] > oldest
            if post.get("thread_ts", post["ts"]) == post["ts"]
            or post.get("subtype") == "thread_broadcast"
        ]
        return self._page("messages", tops, **paging)

    def _conversations_replies(self, channel, ts, oldest, **paging):
        thread = [post for post in self.history[channel] if post.get("thread_ts") == ts]
        return self._page(
            "messages", [p for p in thread if p["ts"] > oldest or p["ts"] == ts], **paging
        )

    def _chat_postmessage(self, channel, text, blocks=(), metadata=None, **options):
        kept = {"metadata": metadata} if metadata and "." not in metadata["event_type"] else {}
        post = self._add(
            channel, {"user": BOT, "bot_id": "B0BOT", "text": text, "blocks": blocks, **kept}
        )
        self._announce(post)
        return {"channel": channel, "ts": post["ts"]}

    def _chat_update(self, channel, ts, text, blocks=()):
        post = self._find(channel, ts)
        if post["user"] != BOT:
            raise Refused("cant_update_message")
        post["blocks"] = blocks
        self.edit(post, text)
        return {"channel": channel, "ts": ts}

    def _chat_postephemeral(self, channel, user, text, blocks=()):
        post = Post(text=text, blocks=blocks, is_ephemeral=True)
        post.channel = channel
        self.ephemeral[user].append(post)
        return {"message_ts": self._ts()}


@contextmanager
def running_slack(now=time.time):
    """With the `clock` fixture, pass `lambda: clock.read().timestamp()`."""
    slack, app = FakeSlack(now), web.Application()
    app.add_routes([web.post("/api/{method}", slack._api), web.get("/link", slack._socket)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
    loop = slack.loop = asyncio.new_event_loop()
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    slack.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield slack
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result(30)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
