"""The fake Slack's Web API, and its faults."""

import asyncio
from collections import defaultdict, deque
from uuid import uuid4

from aiohttp import web

from tests.slack.limits import is_valid_post
from tests.slack.socket_mode import SocketMode
from tests.slack.workspace import APP_TOKEN, BOT, BOT_TOKEN, MANIFEST, TEAM, Post, Refused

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


class WebApi(SocketMode):
    def __init__(self, now):
        super().__init__(now)
        self.scopes, self.page_size = set(MANIFEST["oauth_config"]["scopes"]["bot"]), 200
        self.calls, self.ephemeral, self._faults = [], defaultdict(list), defaultdict(deque)

    def count(self, method):
        return sum(name == method for name, _ in self.calls)

    def fail(self, method, *faults):
        """Each is for one call: None for no fault, seconds for a rate limit, an error's code,
        "bad gateway", "drop" or "hang" before the call's work, "lose reply" or "hang after"."""
        self._faults[method].extend(faults)

    def mend(self):
        self._faults.clear()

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
