"""What a payment provider is. Its methods are called from several threads."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from config.payments import PaymentSettings
from connectors.channel import Finding
from domain.errors import ShiftlockError
from domain.payments.news import News, PageNews, RefundNews


class BadWebhook(ShiftlockError):
    """It is not signed by the provider, or is not an event."""


class Order(NamedTuple):
    key: str
    amount: int
    currency: str
    description: str
    expires_at: datetime


class Event(NamedTuple):
    id: str
    # None if it is about something else in the same account.
    news: News | None


class Provider(Protocol):
    """Calls raise `ChannelError`, which is permanent only if the provider has refused for good."""

    def parameters(self, order: Order) -> dict[str, Any]:
        """What `open_page` will send, to be stored first. It makes no call."""

    def open_page(self, key: str, parameters: dict[str, Any]) -> PageNews:
        """However often it is called with one key, there is one page."""

    def page(self, id_: str) -> PageNews: ...

    def close_page(self, id_: str) -> PageNews:
        """A page that cannot be closed may just have been paid, so this says how it stands."""

    def refund(self, key: str, charge: str) -> RefundNews:
        """Gives all of a charge back. However often it is called with one key, there is one."""

    def refund_news(self, id_: str) -> RefundNews: ...

    def event(self, body: bytes, headers: Mapping[str, str]) -> Event:
        """Verifies a webhook, or raises `BadWebhook`. It makes no call."""

    def examine(self) -> list[Finding]: ...


@lru_cache(maxsize=8)
def provider_for(settings: PaymentSettings) -> Provider:
    provider: Provider = import_module(f"{__name__}.{settings.provider}").open_provider(settings)
    return provider
