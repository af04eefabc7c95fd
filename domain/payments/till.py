"""Checkouts and payments, as one transaction sees them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, Protocol
from uuid import uuid4

from domain.deals import Deal
from domain.once import Once
from domain.payments.news import RefundState
from domain.price import Price
from domain.schedule import Shift

# A coordinator has "settled" an exception that needed no refund from us.
PaymentState = Literal["seated", "refunding", "refunded", "exception", "settled"]


def new_key() -> str:
    return f"shiftlock-{uuid4().hex[-24:]}"


@dataclass(slots=True, eq=False)
class Checkout:
    """One chance to pay for one seat. The seat is held until its page is closed."""

    key: str
    shift_id: str
    person_id: int
    deal: Deal
    # A digest of the shift as it was offered.
    terms: str
    amount: int
    currency: str
    made_at: datetime
    # The buyer's last moment to pay: when the page expires, or the shift starts.
    expires_at: datetime
    # When the provider is next to be called, if ever.
    due_at: datetime | None
    state: Literal["opening", "open", "closing", "closed"] = "opening"
    # Both are stored before the first call.
    provider: str = ""
    parameters: dict[str, Any] | None = None
    page_id: str = ""
    url: str = ""
    # It has bought its seat, so any further payment on it is one too many.
    used: bool = False
    # A message whose reply waits for the link: its id, its source and the reply so far.
    message_id: int | None = None
    route: str = ""
    reply: str = ""

    @property
    def price(self) -> Price:
        return Price(self.amount, self.currency)

    @property
    def paid_deal(self) -> Deal:
        return replace(self.deal, approved=True, paid=True)

    def is_payable(self, now: datetime) -> bool:
        return self.state in ("opening", "open") and now < self.expires_at


@dataclass(slots=True, eq=False)
class Payment:
    # The provider's own id.
    id: str
    provider: str
    checkout_key: str
    payer: int
    amount: int
    currency: str
    paid_at: datetime
    # The seat that it pays for, or last did. An approved give or swap changes it.
    shift_id: str
    holder: int
    changed_at: datetime
    state: PaymentState = "seated"
    reason: str = ""
    refund_key: str = ""
    refund_id: str = ""
    refund_state: RefundState = "pending"
    due_at: datetime | None = None

    @property
    def price(self) -> Price:
        return Price(self.amount, self.currency)


Entry = Checkout | Payment


class TillRecords(Protocol):
    def live_on(self, shifts: Collection[str]) -> Iterable[Entry]:
        """Checkouts that are not closed, and payments that are seated or exceptions."""

    def checkouts_of(self, people: Collection[int]) -> Iterable[Checkout]: ...
    def checkout(self, key: str) -> Iterable[Checkout]: ...
    def payment(self, id_: str) -> Iterable[Payment]: ...
    def due(self, now: datetime, count: int, routine: bool) -> Iterable[Entry]: ...


class Till:
    def __init__(self, records: TillRecords) -> None:
        self._records = records
        self._known: dict[str, Entry] = {}
        self._on: dict[str, dict[Entry, None]] = defaultdict(dict)
        self._of: dict[int, dict[Checkout, None]] = defaultdict(dict)
        self._shifts: Once[str] = Once(lambda ids: self._remember(records.live_on(ids)))
        self._people: Once[int] = Once(lambda ids: self._remember(records.checkouts_of(ids)))
        self.changed: dict[Entry, None] = {}
        # For each message, its reply (None while that waits for a link) and the link.
        self.answers: dict[int, tuple[str | None, str | None]] = {}

    def checkouts_on(self, shift: Shift) -> list[Checkout]:
        return [e for e in self._entries(shift) if isinstance(e, Checkout) and e.state != "closed"]

    def payments_on(self, shift: Shift) -> list[Payment]:
        return [e for e in self._entries(shift) if isinstance(e, Payment) and e.state == "seated"]

    def unseated_from(self, shift: Shift) -> list[Payment]:
        payments = (entry for entry in self._entries(shift) if isinstance(entry, Payment))
        return [each for each in payments if (each.state, each.reason) == ("exception", "unseated")]

    def payment_for(self, person: int, shift: Shift) -> Payment | None:
        return next((each for each in self.payments_on(shift) if each.holder == person), None)

    def keeps_hold(self, person: int, shift: Shift) -> bool:
        return any(each.person_id == person for each in self.checkouts_on(shift))

    def unpaid(self, person: int, now: datetime) -> dict[str, Checkout]:
        """What a person can still pay for, by shift."""
        self._people.need([person])
        return {each.shift_id: each for each in self._of[person] if each.is_payable(now)}

    def checkout(self, key: str) -> Checkout | None:
        self._remember(self._records.checkout(key))
        return found if isinstance(found := self._known.get(key), Checkout) else None

    def payment(self, id_: str) -> Payment | None:
        self._remember(self._records.payment(id_))
        return found if isinstance(found := self._known.get(id_), Payment) else None

    def due(self, now: datetime, count: int, routine: bool) -> list[Entry]:
        return self._remember(self._records.due(now, count, routine))

    def save(self, entry: Entry) -> None:
        self._remember([entry])
        self.changed[entry] = None

    def _entries(self, shift: Shift) -> list[Entry]:
        if shift.price is None:
            return []
        self._shifts.need([shift.id])
        return [entry for entry in self._on[shift.id] if entry.shift_id == shift.id]

    def _remember(self, entries: Iterable[Entry]) -> list[Entry]:
        known = [
            self._known.setdefault(entry.key if isinstance(entry, Checkout) else entry.id, entry)
            for entry in entries
        ]
        for entry in known:
            self._on[entry.shift_id][entry] = None
            if isinstance(entry, Checkout):
                self._of[entry.person_id][entry] = None
        return known
