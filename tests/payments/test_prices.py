import pytest

from domain import editing
from domain.errors import ShiftlockError
from domain.price import Price, read_price

HEAD = "id,name,start,end,price,currency\n"
CHAIR = "C1,Chair,2031-03-08 09:00,2031-03-08 17:00"


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("25 USD", (2500, "USD")),
        ("usd 25.5", (2550, "USD")),
        ("$1,250.00 USD", (125000, "USD")),
        ("1.250,50 EUR", (125050, "EUR")),
        ("12,50 € EUR", (1250, "EUR")),
        ("₹1,25,000 INR", (12500000, "INR")),
        ("3000 JPY", (3000, "JPY")),
        ("3,000 JPY", (3000, "JPY")),
        ("3000.0 JPY", (3000, "JPY")),
        ("1.250 KWD", (1250, "KWD")),
        *((free, None) for free in ("", "0", "0.00 USD", "Free", "$0")),
    ],
)
def test_a_price_is_read_as_people_write_it(text, price):
    assert read_price(text) == price
    assert not price or read_price(str(Price(*price))) == price


@pytest.mark.parametrize(
    "text",
    [
        *("25", "$25", "25 ABC", "25 XAU", "-5 USD", "1.250 EUR", "1,250 KWD", "0.001 USD"),
        *("10.5 JPY", "1e3 USD", "9999999 USD", "NaN USD", "25 30 USD", "USD"),
    ],
)
def test_a_price_that_could_be_misread_is_refused(text):
    with pytest.raises(ShiftlockError):
        read_price(text)


def test_a_file_changes_a_price_only_when_its_own_has_changed(open_shop, clock):
    shop = open_shop(shifts=f"{HEAD}{CHAIR},25,usd")

    def cost_after(file):
        shop.load(shifts=file)
        with shop.store.look() as board:
            return board.shift("C1").cost

    with shop.turn() as turn:
        editing.change(turn, turn.board.shift("C1").priced(Price(3000, "USD")))
    assert cost_after(f"{HEAD}{CHAIR},25.00,USD") == (3000, "USD")
    assert cost_after(f"id,name,start,end\n{CHAIR}") == (3000, "USD")
    assert cost_after(f"{HEAD}{CHAIR},40,USD") == (4000, "USD")
    assert cost_after(f"{HEAD}{CHAIR},,USD") is None
    with pytest.raises(ShiftlockError, match="needs one currency"):
        cost_after(f"{HEAD}{CHAIR},40,")
