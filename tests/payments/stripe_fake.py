"""Stripe's Checkout Sessions and refunds, as its docs and SDK describe them."""

import time
from typing import ClassVar
from urllib.parse import parse_qsl

from stripe.params.checkout import SessionCreateParams

from tests.payments.base_fake import Answer, Failure, Fake, find, new_id

PRICE = "line_items[0][price_data]"
REQUIRED = ("mode", "success_url", f"{PRICE}[unit_amount]", f"{PRICE}[product_data][name]")


class FakeStripe(Fake):
    SETTINGS: ClassVar = {"provider": "stripe", "return_url": "https://shop.example/thanks"}
    KEY_PREFIX, CHARGE_PREFIX, REFUND_PREFIX = "sk_test", "pi", "re"
    KEY_HEADER, MISMATCH, TAKES_SECOND_PAYMENTS = "Idempotency-Key", 400, False
    ROUTES: ClassVar = {
        r"POST /v1/checkout/sessions": ("open", "_create"),
        r"GET /v1/checkout/sessions": (None, "_list"),
        r"GET /v1/checkout/sessions/(\w+)": ("read", "_read"),
        r"POST /v1/checkout/sessions/(\w+)/expire": ("close", "_expire"),
        r"POST /v1/refunds": ("refund", "_create_refund"),
        r"GET /v1/refunds": (None, "_list_refunds"),
        r"GET /v1/refunds/(\w+)": ("read refund", "_read_refund"),
    }

    def sign(self, body, id_=None, age=0):
        stamp = int(time.time()) - age
        return body, {"stripe-signature": f"t={stamp},v1={self._digest(b'%d.%s' % (stamp, body))}"}

    def complete_unpaid(self, url):
        """The buyer has chosen a method that settles later."""
        with self._lock:
            page = self._open_page(self.pages[url].id)
            page.state = "complete"
            self._emit("checkout.session.completed", self._session(page))

    def _authorization(self):
        return f"Bearer {self.key}"

    def _parameters(self, request):
        return dict(parse_qsl(request.body.decode()))

    def _error(self, status, code, text):
        kind = "api_error" if status >= 500 else "invalid_request_error"
        named = {"type": code} if code == "idempotency_error" else {"type": kind, "code": code}
        return Answer(status, {"error": {**named, "message": text}})

    def _failed_after(self, request, answer):
        # A 500 is the endpoint's own result, and is kept. Other statuses stand for a gateway's.
        key = request.headers.get(self.KEY_HEADER)
        if answer.status == 500 and key in self._replies:
            asked, _, at = self._replies[key]
            self._replies[key] = asked, answer, at

    def _create(self, request):
        given = self._parameters(request)
        if unknown := {name.split("[")[0] for name in given} - {
            *SessionCreateParams.__annotations__
        }:
            raise Failure(400, "parameter_unknown", f"Unknown: {unknown}")
        if missing := set(REQUIRED) - set(given):
            raise Failure(400, "parameter_missing", f"Missing: {missing}")
        expires_at = int(given["expires_at"])
        if not 30 * 60 <= expires_at - self.now().timestamp() <= 24 * 3600:
            raise Failure(400, None, "expires_at must be 30 minutes to 24 hours ahead")
        amount = int(given[f"{PRICE}[unit_amount]"]) * int(given["line_items[0][quantity]"])
        key, currency = given.get("client_reference_id"), given[f"{PRICE}[currency]"].upper()
        return self._session(self._add_page("cs_test", key, amount, currency, expires_at, given))

    def _list(self, request):
        newest = list(self.pages.values())[::-1][: int(request.query.get("limit", 10))]
        return {"object": "list", "data": [self._session(page) for page in newest]}

    def _read(self, request, id_):
        return self._session(find(self.pages.values(), id_))

    def _expire(self, request, id_):
        self._close(self._open_page(id_), "expired")
        return self._read(request, id_)

    def _create_refund(self, request):
        given = self._parameters(request)
        notes = {name[9:-1]: each for name, each in given.items() if name.startswith("metadata[")}
        amount = int(given.get("amount", 0))
        return self._refund(self._give_back(given["payment_intent"], amount, notes))

    def _list_refunds(self, request):
        refunds = self._refunds_of(request.query["payment_intent"])
        return {"object": "list", "data": [self._refund(refund) for refund in refunds]}

    def _read_refund(self, request, id_):
        return self._refund(find(self.refunds, id_))

    def _close(self, page, state):
        page.state = state
        self._emit("checkout.session.expired", self._session(page))

    def _paid(self, page, charge, late):
        if late and page.state == "open":
            self.complete_unpaid(page.url)
        page.state, page.charges = "complete", [charge]
        kind = "async_payment_succeeded" if late else "completed"
        self._emit(f"checkout.session.{kind}", self._session(page))

    def _refund_changed(self, refund, new=False):
        self._emit("refund.created" if new else "refund.updated", self._refund(refund))
        if refund.state == "failed":
            self._emit("refund.failed", self._refund(refund))

    def _emit(self, kind, subject):
        event = {"id": new_id("evt"), "object": "event", "type": kind, "data": {"object": subject}}
        self._events.append((event["id"], event))

    def _session(self, page):
        price = page.charges[0] if page.charges else page
        return {
            "id": page.id,
            "object": "checkout.session",
            "client_reference_id": page.key,
            "status": page.state,
            "payment_status": "paid" if page.charges else "unpaid",
            "payment_intent": price.id if page.charges else None,
            "amount_total": price.amount,
            "currency": price.currency.lower(),
            "expires_at": page.expires_at,
            "url": page.url if page.state == "open" else None,
        }

    def _refund(self, refund):
        return {
            "id": refund.id,
            "object": "refund",
            "payment_intent": refund.charge,
            "amount": refund.amount,
            "currency": refund.currency.lower(),
            "metadata": refund.notes,
            "status": refund.state,
        }
