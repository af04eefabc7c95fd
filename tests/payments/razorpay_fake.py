"""Razorpay's payment links and refunds, as its docs describe them."""

import json
import re
from base64 import b64encode
from typing import ClassVar

from tests.payments.base_fake import Answer, Failure, Fake, find, new_id

LINK_STATES = {"open": "created", "complete": "paid"}
LINK_FIELDS = {
    *("amount", "currency", "accept_partial", "description", "reference_id", "expire_by"),
    *("customer", "notify", "notes", "callback_url", "callback_method", "reminder_enable"),
    "options",
}


class FakeRazorpay(Fake):
    SETTINGS: ClassVar = {"provider": "razorpay", "key_id": "rzp_test_ForTheTests"}
    KEY_PREFIX, CHARGE_PREFIX, REFUND_PREFIX = "secret", "pay", "rfnd"
    KEY_HEADER, MISMATCH, TAKES_SECOND_PAYMENTS = "X-Refund-Idempotency", 409, True
    ROUTES: ClassVar = {
        r"POST /v1/payment_links": ("open", "_create"),
        r"GET /v1/payment_links": (None, "_list"),
        r"GET /v1/payment_links/(\w+)": ("read", "_read"),
        r"POST /v1/payment_links/(\w+)/cancel": ("close", "_cancel"),
        r"GET /v1/orders/order_(\w+)/payments": (None, "_list_payments"),
        r"GET /v1/payments/(\w+)": (None, "_read_payment"),
        r"POST /v1/payments/(\w+)/refund": ("refund", "_create_refund"),
        r"GET /v1/payments/(\w+)/refunds": (None, "_list_refunds"),
        r"GET /v1/refunds/(\w+)": ("read refund", "_read_refund"),
    }
    # The docs do not say whether a closed link lists a late payment, or sends an event for it.
    links_tell_of_late_payments = True

    def sign(self, body, id_=None):
        named = {"x-razorpay-event-id": id_} if id_ else {}
        return body, {"x-razorpay-signature": self._digest(body), **named}

    def _authorization(self):
        return "Basic " + b64encode(f"{self.SETTINGS['key_id']}:{self.key}".encode()).decode()

    def _parameters(self, request):
        return json.loads(request.body)

    def _error(self, status, code, text):
        kind = "SERVER_ERROR" if status >= 500 else "BAD_REQUEST_ERROR"
        status = 400 if code == "resource_missing" else status
        return Answer(status, {"error": {"code": kind, "description": text}})

    def _create(self, request):
        given = self._parameters(request)
        key = given.get("reference_id", "")
        if set(given) - LINK_FIELDS or len(key) > 40 or len(given["description"]) > 2048:
            raise Failure(400, None, "Wrong input fields sent")
        if "callback_url" in given and given.get("callback_method") != "get":
            raise Failure(400, None, "The callback_method is required")
        if given["expire_by"] - self.now().timestamp() <= 15 * 60:
            raise Failure(400, None, "The timestamp must be at least 15 minutes ahead")
        if key and any(page.key == key for page in self.pages.values()):
            raise Failure(400, None, f"A link with the reference {key} exists")
        details = key, given["amount"], given["currency"], given["expire_by"], given
        return self._link(self._add_page("plink", *details))

    def _list(self, request):
        key = request.query["reference_id"]
        return {"payment_links": [self._link(p) for p in self.pages.values() if p.key == key]}

    def _read(self, request, id_):
        return self._link(find(self.pages.values(), id_))

    def _cancel(self, request, id_):
        self._close(self._open_page(id_), "cancelled")
        return self._read(request, id_)

    def _list_payments(self, request, id_):
        url = find(self.pages.values(), f"plink_{id_}").url
        return {"items": [self._payment(charge) for charge in self._charges_at(url)]}

    def _read_payment(self, request, id_):
        return self._payment(find(self.charges, id_))

    def _create_refund(self, request, id_):
        if not re.fullmatch(r"[\w-]{10,}", request.headers.get(self.KEY_HEADER, "-" * 10)):
            raise Failure(400, None, "The idempotency key is not valid")
        given = self._parameters(request)
        return self._refund(self._give_back(id_, given.get("amount"), given.get("notes")))

    def _list_refunds(self, request, id_):
        refunds = self._refunds_of(id_)[: int(request.query.get("count", 10))]
        return {"items": [self._refund(refund) for refund in refunds]}

    def _read_refund(self, request, id_):
        return self._refund(find(self.refunds, id_))

    def _close(self, page, state):
        page.state = state
        self._emit(f"payment_link.{state}", payment_link=self._link(page, listing=False))

    def _paid(self, page, charge, late):
        if page.state == "open" or self.links_tell_of_late_payments:
            page.state = "complete"
            page.charges.append(charge)
            link = self._link(page, listing=False)
            self._emit("payment_link.paid", payment_link=link, payment=self._payment(charge))

    def _refund_changed(self, refund, new=False):
        entity = self._refund(refund)
        self._emit(f"refund.{'created' if new else entity['status']}", refund=entity)

    def _emit(self, kind, **entities):
        payload = {name: {"entity": entity} for name, entity in entities.items()}
        self._events.append((new_id("evt"), {"entity": "event", "event": kind, "payload": payload}))

    def _charges_at(self, url):
        return [charge for charge in self.charges if charge.url == url]

    def _link(self, page, listing=True):
        link = {
            "id": page.id,
            "reference_id": page.key,
            "short_url": page.url,
            "status": LINK_STATES.get(page.state, page.state),
            "amount": page.amount,
            "currency": page.currency,
            "expire_by": page.expires_at,
        }
        # A link gets its order when somebody tries to pay.
        if self._charges_at(page.url):
            link["order_id"] = page.id.replace("plink", "order")
        payments = [
            {"payment_id": charge.id, "amount": charge.amount, "status": "captured"}
            for charge in page.charges
        ]
        return link | ({"payments": payments or None} if listing else {})

    def _payment(self, charge):
        captured = charge.state == "succeeded"
        return {
            "id": charge.id,
            "entity": "payment",
            "amount": charge.amount,
            "currency": charge.currency,
            "status": "captured" if captured else charge.state,
            "captured": captured,
        }

    def _refund(self, refund):
        return {
            "id": refund.id,
            "entity": "refund",
            "payment_id": refund.charge,
            "amount": refund.amount,
            "currency": refund.currency,
            "notes": refund.notes or [],
            "status": "processed" if refund.state == "succeeded" else refund.state,
        }
