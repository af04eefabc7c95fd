"""What a seat costs."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from domain.errors import ShiftlockError

MAX_AMOUNT = 99_999_999


class Price(NamedTuple):
    # In the currency's minor units, such as cents.
    amount: int
    currency: str

    def __str__(self) -> str:
        return f"{Decimal(self.amount).scaleb(-(_decimals(self.currency) or 0)):f} {self.currency}"


@cache
def _decimals(currency: str) -> int | None:
    from iso4217 import Currency

    return next((each.exponent for each in Currency if each.code == currency), None)


def read_price(text: str, currency: str = "") -> Price | None:
    """None is free. A sign such as $ is allowed, but too many currencies share it to go by."""
    code = re.search(r"(?i)^[a-z]{3}(?![a-z])|(?<![a-z])[a-z]{3}$", text := text.strip())
    number = (text.replace(code[0], "", 1) if code else text).strip(" $€£¥₹")
    if re.fullmatch(r"(?i)|free|-", text) or re.fullmatch(r"0+(?:[.,]0+)?", number):
        return None
    named = {each.strip().upper() for each in (code[0] if code else "", currency)} - {""}
    if len(named) != 1 or (decimals := _decimals(currency := named.pop())) is None:
        raise ShiftlockError(f'"{text}" needs one currency code, as in "25.00 USD".')
    grouped = r"\d{1,3}(?:,\d{2,3})*,\d{3}" if decimals < 3 else r"\d{1,3}(?:,\d{3})+(?=\.)"
    if re.fullmatch(rf"(?!0){grouped}(?:\.\d\d?0*)?", number):
        number = number.replace(",", "")
    elif re.fullmatch(r"\d{1,3}(?:\.\d{3})*,\d\d?|\d+,\d\d?", number):
        number = number.replace(".", "").replace(",", ".")
    # 1.250 is a thousand in much of the world, so it passes only where it is the usual form.
    thousands = decimals != 3 and re.fullmatch(r"\d{1,3}\.\d{3}", number)
    if re.fullmatch(r"\d{0,12}\.?\d{0,12}(?<=\d)", number) and not thousands:
        amount = Decimal(number).scaleb(decimals)
        if amount == int(amount) and 0 < amount <= MAX_AMOUNT:
            return Price(int(amount), currency)
    example, most = Price(1250 * 10**decimals, currency), Price(MAX_AMOUNT, currency)
    raise ShiftlockError(f'"{text}" is not a price such as {example}, and up to {most}.')
