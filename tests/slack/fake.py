"""A Slack on loopback, for the real SDK: the Web API, Socket Mode, and their faults.

    with running_slack() as slack:
        shop = open_shop(slack=slack.settings())    # or serving(shop, **slack.environment())
        with running_service(shop, slack):
            slack.dm("U0ANA", "take SAT1")
            print(slack.next_dm("U0ANA").words)

Its accounts are those of `tests.support.shop.PEOPLE`. The app has the manifest's scopes and events.
"""

import asyncio
import time
from collections import Counter
from contextlib import contextmanager
from threading import Thread

from aiohttp import web

from config.slack import SlackSettings
from tests.slack.web_api import WebApi
from tests.slack.workspace import APP_TOKEN, BOT, BOT_TOKEN, COORDINATORS, MANIFEST, SHIFTS

PROXIES = "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"


class FakeSlack(WebApi):
    def __init__(self, now):
        super().__init__(now)
        self._read = Counter()

    # Setting up

    def settings(self, **changes):
        return SlackSettings(**self._settings() | changes)

    def environment(self):
        named = {f"SHIFTLOCK_SLACK_{name.upper()}": v for name, v in self._settings().items()}
        return named | dict.fromkeys(PROXIES, "")

    def _settings(self):
        tokens = {"bot_token": BOT_TOKEN, "app_token": APP_TOKEN, "api_url": f"{self.url}/api/"}
        return tokens | {"channels": SHIFTS, "coordinators_channel": COORDINATORS}

    # What people do. With no socket open, a message is only in the history.

    def dm(self, user, text, **fields):
        return self.write(self.dm_of(user), user, text, **fields)

    def write(self, channel, user, text, **fields):
        """`text` is in Slack's own form, with `<@U0BEN>` and `&amp;`."""
        post = self._add(channel, {"user": user, "text": text, **fields})
        self._announce(post)
        return post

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
