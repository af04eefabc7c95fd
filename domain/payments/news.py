"""What a provider tells us, by webhook or when asked. Each piece may come twice, and in any order.

Amounts are in the currency's ISO 4217 minor units, and currencies in capitals.
"""

from dataclasses import dataclass
from typing import Literal

RefundState = Literal["pending", "succeeded", "failed"]


@dataclass(frozen=True)
class Charge:
    """Money that has been taken."""

    id: str
    amount: int
    currency: str


@dataclass(frozen=True)
class PageNews:
    # Our key for the checkout.
    key: str
    id: str
    # Empty where the provider does not say.
    url: str
    # It can no longer be paid.
    closed: bool
    charges: tuple[Charge, ...] = ()


@dataclass(frozen=True)
class RefundNews:
    # Our key for the refund, or empty for one that was made at the provider.
    key: str
    id: str
    charge: str
    amount: int
    state: RefundState


News = PageNews | RefundNews
