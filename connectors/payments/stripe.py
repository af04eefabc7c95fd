"""Stripe Checkout. A page is a Checkout Session, and a charge is its PaymentIntent."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, cast

from config.payments import PaymentSettings
from connectors.channel import ChannelError, Finding
from connectors.payments import BadWebhook, Event, Order, Provider, common
from connectors.payments.common import KEY_NAME, Refused, our_key
from domain.payments.news import Charge, News, PageNews, RefundNews, RefundState

try:
    import stripe
except ModuleNotFoundError:
    raise ChannelError("Stripe needs its SDK. Install Shiftlock with the extra [stripe].") from None

stripe.enable_telemetry = False
# Below this level the SDK logs whole answers, with what buyers have typed.
logging.getLogger("stripe").setLevel(logging.WARNING)

NAME = "Stripe"
PAGE_EVENTS = (
    "checkout.session.completed",
    "checkout.session.expired",
    "checkout.session.async_payment_succeeded",
    "checkout.session.async_payment_failed",
)
REFUND_EVENTS = ("refund.created", "refund.updated", "refund.failed")
EVENTS = PAGE_EVENTS + REFUND_EVENTS
LONGEST_DESCRIPTION = 250
# Stripe's units in one of ISO 4217's, where they differ.
SCALES = {"ISK": Fraction(100), "MGA": Fraction(1, 100)}
# Stripe's docs give UGX two scales. The rest have no hundredths, which is what Stripe assumes.
UNSAFE_CURRENCIES = {"UGX", "IQD", "LYD", "CLF", "UYI", "UYW"}
STATES: dict[str, RefundState] = {
    "succeeded": "succeeded",
    "failed": "failed",
    "canceled": "failed",
}


class Stripe:
    def __init__(self, settings: PaymentSettings) -> None:
        self.settings = settings
        api = settings.api_url or stripe.DEFAULT_API_BASE
        self._api = stripe.StripeClient(
            settings.secret_key.get_secret_value(),
            base_addresses={"api": api, "connect": api, "files": api, "meter_events": api},
            max_network_retries=0,
            # Unlike the SDK's usual client, this one follows no redirect.
            http_client=stripe.HTTPXClient(settings.timeout_seconds, allow_sync_methods=True),
        ).v1

    def parameters(self, order: Order) -> dict[str, Any]:
        if order.currency in UNSAFE_CURRENCIES:
            raise Refused(f"Prices in {order.currency} cannot safely be sent to Stripe.")
        scale = SCALES.get(order.currency, Fraction(1))
        common.require_round_price(NAME, order, scale.denominator)
        price = {
            "currency": order.currency.lower(),
            "unit_amount": int(order.amount * scale),
            "product_data": {"name": order.description[:LONGEST_DESCRIPTION]},
        }
        return {
            "mode": "payment",
            "client_reference_id": order.key,
            "payment_intent_data": {"metadata": {KEY_NAME: order.key}},
            "line_items": [{"quantity": 1, "price_data": price}],
            "expires_at": int(order.expires_at.timestamp()),
            "success_url": self.settings.return_url,
            # Bank debits and vouchers settle days after a hold has ended.
            "allowed_payment_method_types": ["card"],
            # An account can have these on by default, and they change what is charged.
            "adaptive_pricing": {"enabled": False},
            "managed_payments": {"enabled": False},
        }

    def open_page(self, key: str, parameters: dict[str, Any]) -> PageNews:
        sessions = self._api.checkout.sessions
        with _calling():
            try:
                session = sessions.create(cast(Any, parameters), {"idempotency_key": key})
            except stripe.APIError as error:
                # Stripe repeats a 500 for as long as it knows the key, even if it made the page.
                if (error.headers or {}).get("idempotent-replayed"):
                    for session in sessions.list({"limit": 100}).data:
                        if session.client_reference_id == key:
                            return _page(session.to_dict())
                raise
            return _page(session.to_dict())

    def page(self, id_: str) -> PageNews:
        with _calling():
            return _page(self._api.checkout.sessions.retrieve(id_).to_dict())

    def close_page(self, id_: str) -> PageNews:
        with suppress(Refused), _calling():
            return _page(self._api.checkout.sessions.expire(id_).to_dict())
        return self.page(id_)

    def refund(self, key: str, charge: str) -> RefundNews:
        # Stripe forgets an idempotency key after a day, but keeps the metadata.
        if made := common.refund_with(key, self._refunds(charge)):
            return made
        try:
            with _calling():
                refund = self._api.refunds.create(
                    {"payment_intent": charge, "metadata": {KEY_NAME: key}},
                    {"idempotency_key": key},
                )
                return _refund(refund.to_dict())
        except Refused as refusal:
            if refusal.code == "charge_already_refunded" and (
                others := common.standing(self._refunds(charge))
            ):
                return others[0]
            raise

    def refund_news(self, id_: str) -> RefundNews:
        with _calling():
            return _refund(self._api.refunds.retrieve(id_).to_dict())

    def event(self, body: bytes, headers: Mapping[str, str]) -> Event:
        with common.reading_webhook(self.settings) as secret:
            try:
                stripe.WebhookSignature.verify_header(
                    body, headers.get("stripe-signature"), secret, stripe.Webhook.DEFAULT_TOLERANCE
                )
            except stripe.SignatureVerificationError:
                raise BadWebhook("The webhook's signature is missing, wrong or old.") from None
            event = json.loads(body)
            return Event(str(event["id"]), _news(event))

    def examine(self) -> list[Finding]:
        live = self.settings.secret_key.get_secret_value().split("_")[1] == "live"
        read = _calling()(lambda: self._api.checkout.sessions.list({"limit": 1}).data)
        return common.findings(NAME, self.settings, live, read)

    def _refunds(self, charge: str) -> list[RefundNews]:
        with _calling():
            listed = self._api.refunds.list({"payment_intent": charge, "limit": 100})
            return [_refund(refund.to_dict()) for refund in listed.data]


@contextmanager
def _calling() -> Iterator[None]:
    with common.answered_by(NAME, stripe.StripeError):
        try:
            yield
        except stripe.StripeError as error:
            status = 429 if isinstance(error, stripe.RateLimitError) else error.http_status
            if not status:
                raise
            code = error.code or getattr(error.error, "type", None)
            wait = (error.headers or {}).get("retry-after")
            raise common.failure(NAME, status, code, wait) from None


def _news(event: dict[str, Any]) -> News | None:
    if event["type"] in REFUND_EVENTS:
        return _refund(event["data"]["object"])
    if event["type"] in PAGE_EVENTS and our_key(event["data"]["object"].get("client_reference_id")):
        return _page(event["data"]["object"])
    return None


def _minor_units(amount: int, currency: str) -> int:
    return int(amount / SCALES.get(currency.upper(), Fraction(1)))


def _page(session: dict[str, Any]) -> PageNews:
    charges: tuple[Charge, ...] = ()
    if session["payment_status"] == "paid":
        amount = _minor_units(session["amount_total"], session["currency"])
        charges = (Charge(session["payment_intent"], amount, session["currency"].upper()),)
    key, closed = our_key(session["client_reference_id"]), session["status"] != "open"
    return PageNews(key, session["id"], session.get("url") or "", closed, charges)


def _refund(refund: dict[str, Any]) -> RefundNews:
    return RefundNews(
        our_key((refund.get("metadata") or {}).get(KEY_NAME)),
        refund["id"],
        # Another product in the account may charge without a PaymentIntent.
        refund.get("payment_intent") or "",
        _minor_units(refund["amount"], refund["currency"]),
        STATES.get(refund["status"], "pending"),
    )


def open_provider(settings: PaymentSettings) -> Provider:
    return Stripe(settings)
