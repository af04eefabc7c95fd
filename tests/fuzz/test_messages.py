import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from domain.messages import MAX_TEXT, Envelope
from domain.reading.notation import WORDS
from domain.reading.tokens import SPELLINGS
from tasks import pipeline
from tasks.rehearsal import rehearse
from tests.fuzz.conftest import TIMES
from tests.fuzz.mutations import mutated, pumped

SETS = Path(__file__).parents[1] / "messages"
CASES = [json.loads(line) for file in sorted(SETS.glob("*/*.jsonl")) for line in file.open()]
WHEN = ["2031-03-09", "2199-12-31", "31/12", "29 feb", "9.3.2031", "31st", "2:30am", "7-3", "0700"]
NAMES = ["Zoe", "will's", "priya@example.com", "S019", "#19", "Elm Street", "barista", "mid"]
VOCABULARY = [*sorted(WORDS), *SPELLINGS, *(WHEN + NAMES) * 30]
ANSWERS = ["yes", "no", "1", "2", "the second", "waitlist", "undo", "never mind", "drop it", "help"]
# The ends of the years that are allowed, and the nights on which Chicago's clocks change.
MOMENTS = [
    "2000-01-01T00:00+14:00",
    "2199-12-31T23:59-12:00",
    "2031-03-09T02:30",
    "2031-11-02T01:30",
]


@pytest.fixture
def cafe(open_shop, clock):
    return open_shop(*((SETS / "cafe" / name).read_text() for name in ("people.csv", "shifts.csv")))


def text_for(random):
    first, second = (random.choice(CASES)["text"] for _ in range(2))
    soup = " ".join(random.choices(VOCABULARY, k=random.randrange(1, 12)))
    spliced = (
        first[: random.randrange(len(first) + 1)] + second[random.randrange(len(second) + 1) :]
    )
    return mutated(random, random.choice((first, first, spliced, soup)), VOCABULARY)


def envelope(random, cafe, text, sent_at=None):
    sender = random.choice(list(cafe.store.house().by_email))
    return Envelope(id=random.getrandbits(64), sender=sender, text=text, sent_at=sent_at)


def test_any_message_is_read(cafe, random, trying):
    for _ in range(1_000 * TIMES):
        sent_at = random.choice((*MOMENTS, *[random.choice(CASES)["sent_at"]] * 20))
        message = envelope(random, cafe, text_for(random), sent_at)
        with trying((message.text, message.sender, sent_at)):
            rehearse(cafe.store, [message])


def test_a_message_of_full_length_is_read(cafe, random, trying):
    for _ in range(20 * TIMES):
        text = pumped(random, text_for(random), random.choice((300, MAX_TEXT)))
        with trying(text):
            rehearse(cafe.store, [envelope(random, cafe, text)])


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def test_any_conversation_is_decided_and_keeps_the_promises(cafe, clock, random, trying):
    ours = [case["text"] for case in CASES if case["id"].startswith("cafe")]
    for round_ in range(5 * TIMES):
        clock.now = datetime(2031, 3, 3, tzinfo=UTC) + timedelta(minutes=round_ * 2_000 // TIMES)
        texts = [random.choice(random.choice((ours, ANSWERS))) for _ in range(40)]
        texts = [random.choice((text, mutated(random, text, VOCABULARY))) for text in texts]
        with trying(texts):
            assert all(pipeline.answer(cafe.store, [envelope(random, cafe, t) for t in texts]))
    assert cafe.breaches() == [] and cafe.sql("SELECT id FROM inbox WHERE outcome = 'confirmed'")


@pytest.mark.parametrize(
    "text", ["7-\u02bc3", "Busi will work my Saturday and I will work Thursday.her Thursday."]
)
def test_what_once_crashed_the_reader(cafe, trying, text):
    with trying(text):
        assert cafe.say("will", text).outcome == "review"
