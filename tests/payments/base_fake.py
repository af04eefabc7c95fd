"""The books that both fakes keep, and what a test can do with them. Amounts are the provider's."""

import hmac
import json
import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import Message
from threading import RLock
from typing import NamedTuple

KEYS_KEPT_SECONDS = 24 * 3600


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


class Answer(NamedTuple):
    status: int
    body: object
    headers: tuple = ()


class Failure(Exception):
    def __init__(self, status, code, text):
        self.parts = status, code, text


@dataclass
class Page:
    id: str
    url: str
    key: str | None
    amount: int
    currency: str
    expires_at: int
    parameters: dict
    # open, complete, expired or cancelled
    state: str = "open"
    charges: list = field(default_factory=list)


@dataclass
class Charge:
    id: str
    url: str
    amount: int
    currency: str
    state: str = "succeeded"


@dataclass
class Refund:
    id: str
    charge: str
    amount: int
    currency: str
    notes: dict
    state: str = "pending"


def new_id(prefix):
    return f"{prefix}_{secrets.token_hex(7)}"


def find(things, id_):
    for thing in things:
        if thing.id == id_:
            return thing
    raise Failure(404, "resource_missing", f"There is no {id_}")


class Fake:
    """`before` and `after` are given the name of an operation, outside the lock.

    If one returns a status or an `Answer`, that is sent. The look-ups that an operation makes on
    the side have no name: they are in `requests`, but not in `calls`, and meet no hook.
    """

    def __init__(self):
        self.now = lambda: datetime.now(UTC)
        self.before = self.after = lambda name: None
        self.pages, self.charges, self.refunds, self.calls, self.requests = {}, [], [], [], []
        self.key, self.webhook_secret = new_id(self.KEY_PREFIX), new_id("whsec")
        self.url = None
        self._events, self._replies, self._lock = [], {}, RLock()

    @property
    def settings(self):
        return {
            "secret_key": self.key,
            "webhook_secret": self.webhook_secret,
            "api_url": self.url,
            **self.SETTINGS,
        }

    @property
    def environment(self):
        return {f"SHIFTLOCK_PAYMENTS_{name.upper()}": each for name, each in self.settings.items()}

    @property
    def links(self):
        return list(self.pages)

    def is_open(self, url):
        self._pass_time()
        return self.pages[url].state == "open"

    def pay(self, url, amount=None, currency=None, late=False):
        with self._lock:
            page = self.pages[url]
            if not (self.is_open(url) or late):
                raise ValueError(f"The page is {page.state}.")
            if page.charges and not self.TAKES_SECOND_PAYMENTS:
                raise ValueError("The page has its one payment.")
            amount = page.amount if amount is None else amount
            charge = Charge(new_id(self.CHARGE_PREFIX), url, amount, currency or page.currency)
            self.charges.append(charge)
            self._paid(page, charge, late)
            return charge.id

    def expire(self, url):
        with self._lock:
            if self.pages[url].state == "open":
                self._close(self.pages[url], "expired")

    def settle_refund(self, id_, state):
        with self._lock:
            refund = find(self.refunds, id_)
            refund.state = state
            self._refund_changed(refund)

    def refund_by_hand(self, charge, amount=None):
        with self._lock:
            return self._give_back(charge, amount, {}).id

    def forget_keys(self):
        self._replies.clear()

    def take_events(self):
        with self._lock:
            self._pass_time()
            events, self._events = self._events, []
        return [self.sign(json.dumps(event).encode(), id_) for id_, event in events]

    def serve(self, request):
        self.requests.append(request)
        if request.headers.get("Authorization") != self._authorization():
            return self._error(401, None, f"Invalid API key: {request.headers['Authorization']}")
        for route, (name, method) in self.ROUTES.items():
            if match := re.fullmatch(route, f"{request.method} {request.path}"):
                return self._operate(name, getattr(self, method), request, match.groups())
        return self._error(404, None, "There is no such URL")

    def _operate(self, name, act, request, ids):
        if name:
            self.calls.append(name)
            if instead := self._hook(self.before, name):
                return instead
        with self._lock:
            self._pass_time()
            try:
                answer = self._once(request, lambda: act(request, *ids))
            except Failure as failure:
                answer = self._error(*failure.parts)
        if name and (instead := self._hook(self.after, name)):
            self._failed_after(request, instead)
            return instead
        return answer

    def _hook(self, hook, name):
        result = hook(name)
        if type(result) is int:
            return self._error(result, None, "Something has gone wrong for Ada Buyer")
        return result if isinstance(result, Answer) else None

    def _once(self, request, act):
        key, now = request.headers.get(self.KEY_HEADER), self.now().timestamp()
        if not key:
            return Answer(200, act())
        asked = request.path, self._parameters(request)
        first, answer, at = self._replies.get(key, (None, None, 0))
        if first and now - at < KEYS_KEPT_SECONDS:
            if first != asked:
                raise Failure(self.MISMATCH, "idempotency_error", "The key had other parameters")
            return answer._replace(headers=(("Idempotent-Replayed", "true"),))
        answer = Answer(200, act())
        self._replies[key] = asked, answer, now
        return answer

    def _failed_after(self, request, answer):
        pass

    def _pass_time(self):
        with self._lock:
            now = self.now().timestamp()
            for page in self.pages.values():
                if page.state == "open" and page.expires_at <= now:
                    self._close(page, "expired")

    def _add_page(self, prefix, *details):
        id_ = new_id(prefix)
        page = Page(id_, f"https://pay.example/{id_}", *details)
        self.pages[page.url] = page
        return page

    def _open_page(self, id_):
        page = find(self.pages.values(), id_)
        if page.state != "open":
            raise Failure(400, None, f"The page is {page.state}")
        return page

    def _refunds_of(self, charge):
        return [refund for refund in reversed(self.refunds) if refund.charge == charge]

    def _give_back(self, id_, amount, notes):
        charge = find(self.charges, id_)
        gone = (each for each in self._refunds_of(id_) if each.state not in ("failed", "canceled"))
        left = charge.amount - sum(refund.amount for refund in gone)
        if not left:
            raise Failure(400, "charge_already_refunded", "It has been fully refunded already")
        if amount and amount > left:
            raise Failure(400, "amount_too_large", "That is more than is left")
        refund = Refund(new_id(self.REFUND_PREFIX), id_, amount or left, charge.currency, notes)
        self.refunds.append(refund)
        self._refund_changed(refund, new=True)
        return refund

    def _digest(self, signed):
        return hmac.new(self.webhook_secret.encode(), signed, "sha256").hexdigest()
