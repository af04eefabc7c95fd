"""What the fake Slack holds: accounts, conversations and their messages."""

from collections import defaultdict
from pathlib import Path
from threading import Condition

import yaml

import config
from tests.support.shop import PEOPLE

MANIFEST = yaml.safe_load(Path(config.__file__).with_name("slack-manifest.yaml").read_text())
BOT_TOKEN, APP_TOKEN = "xoxb-for-the-tests", "xapp-for-the-tests"
TEAM, BOT = "T0CAFE", "U0BOT"
# Public and watched; public; private.
SHIFTS, GENERAL, COORDINATORS = "C0SHIFTS", "C0GENERAL", "C0COORD"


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


class Workspace:
    def __init__(self, now):
        self.now, self.users, self.channels, self.history = now, {}, {}, defaultdict(list)
        self._changed, self._last_ts = Condition(), 0
        for row in PEOPLE.splitlines()[1:]:
            self.add_user(row.split(",")[2], row.split(",")[1])
        self.add_user(BOT, None, is_bot=True)
        for id_ in (SHIFTS, GENERAL, COORDINATORS):
            self.channels[id_] = {"id": id_, "is_member": True, "is_private": id_ == COORDINATORS}

    def add_user(self, id_, email, **fields):
        self.users[id_] = {"id": id_, "team_id": TEAM, "profile": {"email": email}, **fields}

    def dm_of(self, user):
        id_ = f"D{user[1:]}"
        self.channels.setdefault(id_, {"id": id_, "is_im": True, "is_member": True, "user": user})
        return id_

    def wait(self, condition, seconds=60):
        with self._changed:
            assert self._changed.wait_for(condition, seconds), "it never came true"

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

    def _find(self, channel, ts):
        for post in self.history[channel]:
            if post["ts"] == ts:
                return post
        raise Refused("message_not_found")

    def _kind(self, channel):
        found = self.channels.get(channel, {})
        return "im" if found.get("is_im") else "groups" if found.get("is_private") else "channels"
