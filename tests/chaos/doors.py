"""How people's messages go in, and how their letters come out."""

import json
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes, policy

import httpx
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.chaos.evidence import Letter
from tests.confirmations.support import parts_of
from tests.support.service import TOKEN

_LINK = re.compile(r"https://\S+")


class SlackDoor:
    def __init__(self, slack, accounts):
        self._slack, self._accounts, self._seen = slack, accounts, Counter()
        self._retried = time.monotonic()

    def send(self, message):
        self._slack.dm(self._accounts[message.person], message.text)

    def collect(self):
        if time.monotonic() - self._retried > 10:
            self._retried = time.monotonic()
            self._slack.retry()
        for person, user in self._accounts.items():
            for post in self._slack.dms(user)[self._seen[user] :]:
                self._seen[user] += 1
                id_ = post["blocks"][0]["block_id"].removeprefix("letter ")
                yield Letter(id_, person, "slack", post.words, float(post["ts"]))


class MailDoor:
    def __init__(self, post, web):
        self._post, self._web, self._seen, self._unopened = post, web, 0, []

    def send(self, message):
        thread = {"Message-ID": f"<{message.id}@example.com>"}
        self._post.write(message.person, message.text, headers=thread)

    def collect(self):
        """A mail counts once its link has been opened. Until then, so does none behind it."""
        arrived = self._post.relay.envelopes[self._seen :]
        self._seen += len(arrived)
        self._unopened += map(_letter_in, arrived)
        with suppress(httpx.HTTPError):
            while self._unopened:
                yield self._opened(self._unopened[0])
                del self._unopened[0]

    def _opened(self, letter):
        if not (link := _LINK.search(letter.text)):
            return letter
        id_, key = parts_of(link[0])
        sealed = self._web.get(f"/c/{id_}/sealed").raise_for_status().content
        plain = AESGCM(bytes.fromhex(key)).decrypt(sealed[:12], sealed[12:], id_.encode())
        return replace(letter, text=json.loads(plain)["text"])


def _letter_in(envelope):
    mail = message_from_bytes(envelope.content, policy=policy.compat32)
    text = mail.get_payload(decode=True).decode().replace("\r\n", "\n").strip()
    answers = mail["In-Reply-To"] and mail["In-Reply-To"].strip("<").partition("@")[0]
    id_, [person] = mail["Message-ID"].split(".")[1], envelope.rcpt_tos
    return Letter(id_, person, "email", text, envelope.received_at, answers)


class HttpDoor:
    """A program that sends a message until it is acknowledged, and from then on only asks."""

    def __init__(self, web):
        self._web, self._callers = web, ThreadPoolExecutor(32)
        self._calls, self._waiting, self._is_closed = {}, {}, False

    def send(self, message):
        self._calls[message] = self._callers.submit(self._post, message)

    def collect(self):
        for message in [message for message, call in self._calls.items() if call.done()]:
            yield from self._heard(message, self._calls.pop(message).result())
        with suppress(httpx.HTTPError):
            for message in list(self._waiting)[:50]:
                response = self._web.get(f"/api/messages/{message.id}")
                if response.status_code == 404:
                    del self._waiting[message]
                else:
                    yield from self._heard(message, response.raise_for_status())

    def close(self):
        self._is_closed = True
        self._callers.shutdown()

    def _post(self, message):
        body = {"id": message.id, "sender": message.person, "text": message.text}
        while not self._is_closed:
            with suppress(httpx.TransportError):
                if (response := self._web.post("/api/messages", body)).status_code != 503:
                    return response.raise_for_status()
            time.sleep(0.3)
        return None

    def _heard(self, message, response):
        text = response.json().get("reply", "")
        letter = Letter(
            f"{message.id} {text}", message.person, "http", text, time.time(), message.id
        )
        before = self._waiting.pop(message, None)
        if letter.only_says_to_wait:
            self._waiting[message] = text
        if text != before:
            yield letter


class Web:
    """Messages go to any worker, dead or alive. Reading goes to one that is thought to be up."""

    def __init__(self, workers):
        self._workers = workers
        headers = {"Authorization": f"Bearer {TOKEN}"}
        self.client = httpx.Client(headers=headers, trust_env=False, timeout=8)

    def post(self, path, body):
        return self.client.post(random.choice(self._workers).address + path, json=body)

    def get(self, path):
        worker = max(self._workers, key=lambda each: (not each.is_paused, each.age))
        return self.client.get(worker.address + path, timeout=3)
