"""What is the same for every provider: our keys, failures, and the doctor's findings."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from config.payments import PaymentSettings
from connectors.channel import ChannelError, Finding
from connectors.payments import BadWebhook, Order
from domain.payments.news import RefundNews

# The name under which a refund carries our key, in its metadata or notes.
KEY_NAME = "shiftlock_key"
# What reading JSON of the wrong shape raises.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
THOUSANDTHS = {"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"}
LONGEST_WAIT_SECONDS = 3600


class Refused(ChannelError):
    """The provider has understood the request, and will not do it."""

    def __init__(self, text: str, code: str = "") -> None:
        super().__init__(text, permanent=True)
        self.code = code


def our_key(value: object) -> str:
    """Empty if it belongs to something else in the account."""
    ours = isinstance(value, str) and re.fullmatch(r"shiftlock-[0-9a-f]{24}", value)
    return str(value) if ours else ""


def require_round_price(name: str, order: Order, step: int = 1) -> None:
    """Card networks carry two decimals at most."""
    step = 10 if order.currency in THOUSANDTHS else step
    if order.amount % step:
        raise Refused(f"{name} takes {order.currency} only in steps of {step} minor units.")


def failure(name: str, status: int, code: object, retry_after: str | None) -> ChannelError:
    """A provider's own messages quote values and keys, so only its code is kept."""
    code = code if isinstance(code, str) and re.fullmatch(r"[A-Za-z_]{1,60}", code) else ""
    if status == 401:
        return ChannelError(f"{name} does not accept the key. Check the [payments] settings.")
    if status == 403:
        return ChannelError(f"{name} does not let the key do this. Check its permissions.")
    # Without a code, the answer may be a proxy's.
    if status in (400, 402, 404, 422) and code:
        return Refused(f"{name} refused a request with {status} {code}.", code)
    wait = float(retry_after) if retry_after and retry_after.isdecimal() else 0
    return ChannelError(f"{name} answered {status}.", retry_after=min(wait, LONGEST_WAIT_SECONDS))


@contextmanager
def answered_by(name: str, *faults: type[Exception]) -> Iterator[None]:
    unusable: tuple[type[Exception], ...] = (*faults, *MALFORMED)
    try:
        yield
    except unusable as error:
        raise ChannelError(f"{name} gave no usable answer ({type(error).__name__}).") from None


@contextmanager
def reading_webhook(settings: PaymentSettings) -> Iterator[str]:
    """Yields the secret that it must be signed with."""
    if not settings.webhook_secret:
        raise BadWebhook("No webhook_secret is set, so every webhook is refused.")
    try:
        yield settings.webhook_secret.get_secret_value()
    except MALFORMED:
        raise BadWebhook("The webhook is not an event that can be read.") from None


def refund_with(key: str, refunds: list[RefundNews]) -> RefundNews | None:
    return next((refund for refund in refunds if refund.key == key), None)


def standing(refunds: list[RefundNews]) -> list[RefundNews]:
    """Those that have not failed. Any that must still be followed come first."""
    alive = (refund for refund in refunds if refund.state != "failed")
    return sorted(alive, key=lambda refund: refund.state != "pending")


def findings(
    name: str, settings: PaymentSettings, live: bool, read: Callable[[], object]
) -> list[Finding]:
    try:
        read()
    except ChannelError as error:
        key = Finding("payments", False, str(error))
    else:
        kind = "a live key: buyers pay real money" if live else "a test key: no money moves"
        key = Finding("payments", True, f"{name} accepts the key. It is {kind}.")
    if settings.webhook_secret:
        return [key, Finding("payment webhooks", True, "A webhook secret is set.")]
    advice = f"Add a webhook in {name}, and set webhook_secret. Until then payments show late."
    return [key, Finding("payment webhooks", False, f"No webhook secret is set. {advice}")]
