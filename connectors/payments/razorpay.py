"""Razorpay. A page is a payment link, and a charge is a captured payment."""

import hashlib
import hmac
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import httpx

from config.payments import PaymentSettings
from connectors.channel import ChannelError, Finding
from connectors.payments import BadWebhook, Event, Order, Provider, common
from connectors.payments.common import KEY_NAME, Refused, our_key
from domain.payments.news import Charge, News, PageNews, RefundNews, RefundState

NAME = "Razorpay"
PAGE_EVENTS = ("payment_link.paid", "payment_link.expired", "payment_link.cancelled")
REFUND_EVENTS = ("refund.created", "refund.processed", "refund.failed")
EVENTS = PAGE_EVENTS + REFUND_EVENTS
LONGEST_DESCRIPTION = 2048
# Bank transfers settle after a hold has ended.
INSTANT_METHODS = ("upi", "card", "netbanking", "wallet")
STATES: dict[str, RefundState] = {"processed": "succeeded", "failed": "failed"}
# Razorpay gives these the code of any bad request, and does not promise a 401.
WRONG_KEY = re.compile(r"api (key|secret)|authentication failed", re.IGNORECASE)

_calling = common.answered_by(NAME, httpx.HTTPError)


class Razorpay:
    def __init__(self, settings: PaymentSettings) -> None:
        self.settings = settings
        self._http = httpx.Client(
            base_url=settings.api_url or "https://api.razorpay.com",
            auth=(settings.key_id, settings.secret_key.get_secret_value()),
            timeout=settings.timeout_seconds,
        )

    def parameters(self, order: Order) -> dict[str, Any]:
        common.require_round_price(NAME, order)
        back = self.settings.return_url
        methods = [{"method": method} for method in INSTANT_METHODS]
        display = {
            "blocks": {"instant": {"name": "Pay now", "instruments": methods}},
            "sequence": ["block.instant"],
            "preferences": {"show_default_blocks": False},
        }
        return {
            "reference_id": order.key,
            "notes": {KEY_NAME: order.key},
            "amount": order.amount,
            "currency": order.currency,
            "description": order.description[:LONGEST_DESCRIPTION],
            "expire_by": int(order.expires_at.timestamp()),
            "accept_partial": False,
            "notify": {"sms": False, "email": False},
            "reminder_enable": False,
            "options": {"checkout": {"config": {"display": display}}},
        } | ({"callback_url": back, "callback_method": "get"} if back else {})

    @_calling
    def open_page(self, key: str, parameters: dict[str, Any]) -> PageNews:
        try:
            return _page(self._send("POST", "payment_links", json=parameters))
        except Refused:
            # A reference_id that is in use is refused with the same code as anything else.
            listed = self._send("GET", "payment_links", params={"reference_id": key})
            for link in listed["payment_links"]:
                if link["reference_id"] == key:
                    return self._whole_page(link)
            raise

    @_calling
    def page(self, id_: str) -> PageNews:
        return self._whole_page(self._send("GET", "payment_links", id_))

    @_calling
    def close_page(self, id_: str) -> PageNews:
        with suppress(Refused):
            return self._whole_page(self._send("POST", "payment_links", id_, "cancel"))
        return self.page(id_)

    @_calling
    def refund(self, key: str, charge: str) -> RefundNews:
        paid = self._send("GET", "payments", charge)["amount"]
        made, left = self._refunded(key, charge, paid)
        if made:
            return made
        body, once = {"amount": left, "notes": {KEY_NAME: key}}, {"X-Refund-Idempotency": key}
        try:
            return _refund(
                self._send("POST", "payments", charge, "refund", json=body, headers=once)
            )
        except Refused:
            # Somebody may have refunded it since we looked.
            made, now_left = self._refunded(key, charge, paid)
            if made:
                return made
            if now_left != left:
                raise ChannelError("Another refund of the same payment came first.") from None
            raise

    @_calling
    def refund_news(self, id_: str) -> RefundNews:
        return _refund(self._send("GET", "refunds", id_))

    def event(self, body: bytes, headers: Mapping[str, str]) -> Event:
        with common.reading_webhook(self.settings) as secret:
            expected = hmac.new(secret.encode(), body, "sha256").hexdigest()
            given = headers.get("x-razorpay-signature", "")
            if not hmac.compare_digest(expected.encode(), given.encode()):
                raise BadWebhook("The webhook's signature is missing or wrong.")
            id_ = headers.get("x-razorpay-event-id", "")
            # The signature does not cover this header.
            if not re.fullmatch(r"[\w-]{1,64}", id_, re.ASCII):
                id_ = hashlib.sha256(body).hexdigest()
            return Event(id_, _news(json.loads(body)))

    def examine(self) -> list[Finding]:
        live, nothing = self.settings.key_id.startswith("rzp_live_"), {"reference_id": "shiftlock"}
        read = _calling(lambda: self._send("GET", "payment_links", params=nothing)["payment_links"])
        return common.findings(NAME, self.settings, live, read)

    def _whole_page(self, link: dict[str, Any]) -> PageNews:
        """A closed link is not promised to list a late payment, but its order lists them all."""
        order = link.get("order_id")
        payments = self._send("GET", "orders", order, "payments")["items"] if order else []
        return _page(link, *payments)

    def _refunded(self, key: str, charge: str, paid: int) -> tuple[RefundNews | None, int]:
        """The refund that makes a new one needless, if any, and how much is left to give back."""
        listed = self._send("GET", "payments", charge, "refunds", params={"count": 100})
        refunds = [_refund(refund) for refund in listed["items"]]
        standing = common.standing(refunds)
        left = paid - sum(refund.amount for refund in standing)
        return common.refund_with(key, refunds) or (standing[0] if left <= 0 else None), left

    def _send(self, method: str, *path: str, **request: Any) -> Any:
        url = "/v1/" + "/".join(quote(part, safe="") for part in path)
        response = self._http.request(method, url, **request)
        if response.is_success:
            return response.json()
        status, code = response.status_code, None
        with suppress(*common.MALFORMED):
            error = response.json()["error"]
            code = error["code"]
            if status == 400 and WRONG_KEY.search(error["description"]):
                status = 401
        raise common.failure(NAME, status, code, response.headers.get("retry-after"))


def _news(event: dict[str, Any]) -> News | None:
    if event["event"] not in EVENTS:
        return None
    parts = event["payload"]
    if event["event"] in REFUND_EVENTS:
        return _refund(parts["refund"]["entity"])
    link = parts["payment_link"]["entity"]
    if not our_key(link.get("reference_id")):
        return None
    return _page(link, parts["payment"]["entity"]) if "payment" in parts else _page(link)


def _page(link: dict[str, Any], *payments: dict[str, Any]) -> PageNews:
    listed = [
        Charge(payment["payment_id"], int(payment["amount"]), link["currency"])
        for payment in link.get("payments") or []
        if payment["status"] == "captured"
    ]
    # Razorpay itself returns money that was authorised but never captured.
    given = [
        Charge(payment["id"], int(payment["amount"]), payment["currency"])
        for payment in payments
        if payment["captured"]
    ]
    return PageNews(
        our_key(link["reference_id"]),
        link["id"],
        link.get("short_url") or "",
        link["status"] in ("paid", "expired", "cancelled"),
        tuple({charge.id: charge for charge in listed + given}.values()),
    )


def _refund(refund: dict[str, Any]) -> RefundNews:
    # Empty notes come as a list.
    key = our_key((refund.get("notes") or {}).get(KEY_NAME))
    state = STATES.get(refund["status"], "pending")
    return RefundNews(key, refund["id"], refund["payment_id"], int(refund["amount"]), state)


def open_provider(settings: PaymentSettings) -> Provider:
    return Razorpay(settings)
