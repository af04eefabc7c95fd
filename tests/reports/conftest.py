import pytest

from connectors.database import inbox
from domain import editing
from domain.messages import Envelope
from tasks import pipeline
from tests.support.shop import email

# It starts on Friday in Chicago, and on Saturday in UTC.
NIGHT = "id,name,role,location,start,end\nBAKE1,Bake,cook,Riverside,2031-03-07 22:00,02:00"
# Who wrote, what, the outcome, and how many seconds the answer took.
SLACK = [
    ("ana", "take SAT1", "confirmed", 1),
    ("ben", "take SAT1", "taken", 2),
    ("ben", "take SAT1", "taken", 3),
    ("cleo", "take SAT1", "taken", 4),
    ("dev", "take SAT1", "taken", 5),
    ("emil", "take SAT1", "refused", 6),
    ("ben", "waitlist", "answered", 7),
    ("ana", "drop SAT1", "confirmed", 8),
    ("cleo", "take SAT1", "taken", 9),
    ("ben", "yes", "confirmed", 10),
    ("mia", "put Cleo on THU1", "taken", 11),
    ("mia", "put Dev on TUE1", "confirmed", 12),
    ("cleo", "take TUE1", "taken", 13),
    ("ana", "swap THU1 for FRI1", "pending", 14),
    ("ben", "yes", "confirmed", 15),
    ("cleo", "take FRI1", "taken", 16),
    ("cleo", "thanks!", "ignored", 500),
]
EMAIL = [
    ("emil", "take BAKE1", "confirmed", 30),
    ("dev", "take BAKE1", "taken", 60),
    ("cleo", "take SUN1", "confirmed", 90),
    ("dev", "take SUN1, my zebrafish needs feeding", "taken", 120),
    ("dev", "the thing we spoke of regarding my zebrafish", "review", 150),
]


@pytest.fixture
def week(shop, clock):
    """A scripted week, seen on its Sunday at noon. The clocks went forward that morning."""
    shop.load(shifts=NIGHT)
    for source, script in (("slack", SLACK), ("email", EMAIL)):
        for n, (name, words, outcome, seconds) in enumerate(script):
            inbox.receive(shop.store, [Envelope(id=n, sender=email(name), text=words)], source)
            clock.advance(seconds=seconds)
            pipeline.drain(shop.store)
            assert shop.sql("SELECT outcome FROM inbox ORDER BY id")[-1] == (outcome,), words
    with shop.turn() as turn:
        editing.change(turn, turn.board.shift("BAKE1").resized(2))
        editing.book(
            turn, "take", turn.house.person(email("dev")), turn.board.shift("BAKE1"), False
        )
        editing.book(turn, "take", turn.house.person(email("mia")), turn.board.shift("SAT2"), False)
    clock.set("2031-03-09 12:00")
    return shop
