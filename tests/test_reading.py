"""The grammar, on labelled inboxes and on requests that have been unsettled."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.settings import Settings
from connectors.database.setup import initialize
from domain.messages import Envelope
from domain.reading import grammar
from domain.reading.notation import WORDS
from domain.reading.vocabulary import vocabulary_of
from shiftlock.evaluation import Case, Score
from tasks.rehearsal import rehearse
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop, email

MESSAGES = Path(__file__).with_name("messages")
# Much of the last two is in Singlish or Scots, which the grammar does not know.
LEAST_RIGHT = {"cafe": 0.9, "airport": 0.5, "leisure-centre": 0.6}

# Only what the words mean in the world tells these from requests. docs/reading.md quotes some.
STILL_MISREAD = {"b1-226", "b2-112", "b2-382", "b2-143", "b2-236", "b2-181", "b2-258"}


def installed(home, zone, people, shifts):
    shop = Shop(initialize(Settings(home=home), zone))
    shop.load(people, shifts)
    return shop


def workplace(name, home, inbox="cases.jsonl"):
    zone, people, shifts, cases = (
        (MESSAGES / name / file).read_text("utf-8")
        for file in ("timezone.txt", "people.csv", "shifts.csv", inbox)
    )
    store = installed(home, zone.strip(), people, shifts).store
    return store, [Case.model_validate_json(line) for line in cases.splitlines()]


@pytest.mark.parametrize("name", sorted(path.name for path in MESSAGES.iterdir() if path.is_dir()))
def test_an_inbox_is_never_read_wrongly_and_mostly_rightly(name, tmp_path):
    store, cases = workplace(name, tmp_path)
    results = rehearse(store, cases)
    score = Score(cases, results)

    assert list(score.examples(["wrong"])) == []
    assert score.requests_right >= LEAST_RIGHT.get(name, 0.7) * score.requests
    unheard = [
        c.text for c, r, _ in score.judged if c.expect and r.outcome in ("ignored", "answered")
    ]
    assert unheard == []


def test_lookalikes_of_requests_book_nothing_and_no_plea_goes_unheard(tmp_path):
    store, cases = workplace("cafe", tmp_path, "lookalikes.jsonl")
    judged = Score(cases, rehearse(store, cases)).judged

    assert {case.id for case, _, verdict in judged if verdict == "wrong"} <= STILL_MISREAD
    assert [c.text for c, r, _ in judged if c.kind == "unheard" and r.outcome == "ignored"] == []


@pytest.fixture(scope="module")
def cafe(tmp_path_factory):
    store, cases = workplace("cafe", tmp_path_factory.mktemp("cafe"))
    results = rehearse(store, cases)
    booked = [(case, r.actions) for case, r in zip(cases, results, strict=True) if r.actions]
    return lambda pick: (store, *booked[pick % len(booked)])


UNSETTLING = [
    *("{}. Actually no", "{}, not really", "{}... no wait", "{}. Never mind", "{}. Scratch that"),
    *("{}. Just kidding", "{}. No, I can't", "{}. Don't do it", "I never said {}"),
    *("{}, maybe", "{}. Not sure yet though", "Maybe {}", "{}, I think", "{}. I'll confirm later"),
    *("{}, probably", "{}. I need to check with my wife", "{}. Possibly"),
    *(
        "{} if my exam moves",
        "If my exam moves, {}",
        "{}, unless it rains",
        "{}. Only if it pays double",
    ),
    *("{} as long as Sam is off", "{}, depending on the buses", "{} once my sitter confirms"),
    *("{} or {day}", "{}. Or {day}", "{}, or maybe {day}", "{}. {day} works too", "{}, {day}?"),
    *("{}. {day} would be better", "{}, otherwise {day}"),
]


@settings(max_examples=1_500)
@given(pick=st.integers(0, 10**6), form=st.sampled_from(UNSETTLING), day=st.integers(0, 6))
def test_a_negation_hedge_condition_or_second_day_never_leaves_the_same_booking(
    cafe, pick, form, day
):
    store, case, actions = cafe(pick)
    others = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    with store.look() as board:
        taken = {f"{board.house.day_of(board.shift(each['shift']).start):%A}" for each in actions}
    others = [
        other
        for other in others
        if other not in taken and other[:3].lower() not in case.text.lower()
    ]
    text = form.format(case.text.rstrip(".!? "), day=others[day % len(others)])

    assert rehearse(store, [case.model_copy(update={"text": text})])[0].actions != actions, text


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("small"), ZONE, PEOPLE, SHIFTS).store


def planned(store, name, text, sent_at="2031-03-03 09:00"):
    envelope = Envelope(id="m", sender=email(name), text=text, sent_at=sent_at)
    actions = rehearse(store, [envelope])[0].actions
    return [f"{each['action']} {each['shift']}" for each in actions]


@given(
    lead=st.sampled_from(["", "please ", "I want to ", "I can ", "I will ", "can you "]),
    negation=st.sampled_from(["not ", "never ", "don't ", "no longer "]),
    request=st.sampled_from(
        [
            "take Sunday",
            "drop Thursday",
            "put me on Sunday",
            "swap Thursday for Sunday",
            "give my Thursday to Ben",
        ]
    ),
)
def test_a_negated_verb_books_nothing(small, lead, negation, request):
    assert planned(small, "ana", request)
    assert planned(small, "ana", lead + negation + request) == []


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from([*sorted(WORDS), "Ben", "Ana's", "Friday", "7-3", "14th", "?", ",", "\n"]),
        max_size=14,
    ).map(" ".join)
    | st.text()
)
def test_any_text_is_read_and_its_mentions_point_into_it(small, text):
    reading = grammar.read(text, vocabulary_of(small.house()))
    for ask in reading.asks:
        assert all(0 <= each.start <= each.end <= len(text) for each in ask.shift + ask.for_shift)


@pytest.mark.parametrize(
    ("sent_at", "words", "shift"),
    [
        ("2031-03-03 09:00", "tomorrow", "TUE1"),
        ("2031-03-03 03:59", "tomorrow", None),
        ("2031-03-07 09:00", "the day after tomorrow", "SUN1"),
        ("2031-03-09 06:00", "Sunday", "SUN1"),
        ("2031-03-08 08:00", "Saturday open", None),
        ("2031-03-03 09:00", "next Sunday", None),
        ("2031-03-02 09:00", "next Tuesday", "TUE1"),
        ("2031-02-26 09:00", "Sunday next week", "SUN1"),
        ("2031-02-26 09:00", "a week on Sunday", "SUN1"),
        ("2031-02-26 09:00", "the 9th", "SUN1"),
        ("2031-03-03 09:00", "9 March", "SUN1"),
        ("2031-03-03 09:00", "2031-03-09", "SUN1"),
        ("2031-03-03 09:00", "3/9", "SUN1"),
        ("2031-03-03 09:00", "9/3", "SUN1"),
        ("2031-03-03 09:00", "Saturday the 9th", None),
        ("2031-03-03 09:00", "Friday, sorry, Sunday", "SUN1"),
        ("2031-03-03 09:00", "Saturday 11-5", "SAT2"),
        ("2031-03-03 09:00", "Saturday afternoon", "SAT2"),
        ("2031-03-03 09:00", "Saturday morning", None),
        ("2031-03-03 09:00", "the closing shift on firday", "FRI2"),
        ("2031-03-03 09:00", "Ben's Friday", "FRI1"),
        ("2031-03-03 09:00", "Sunday brunch", None),
        ("2031-03-03 09:00", "Sunday at Kingsway", None),
    ],
)
def test_days_and_shift_words(small, sent_at, words, shift):
    assert planned(small, "cleo", f"can I take {words}?", sent_at) == [f"take {shift}"] * bool(
        shift
    )


@pytest.mark.parametrize(
    "text",
    [
        "my sister can't come in Thursday",
        "my son is ill and won't be in Thursday",
        "Ben rang, can't make Thursday",
        "Ben's sick, won't be in Thursday",
        "May need to drop Thursday",
        "do I need to drop Thursday?",
        "no way I can take Sunday",
        "wish I could take Sunday",
        "I'll have a look",
        "I'm away next week so please drop Thursday",
        "> drop Thursday\nwho sent this?",
    ],
)
def test_lookalikes_book_nothing(small, text):
    assert planned(small, "ana", text, "2031-03-05 21:00") == []


def test_a_managers_call_for_cover_is_not_about_their_own_seat(small):
    assert planned(small, "ana", "Can anyone cover Thursday?") == ["drop THU1"]
    Shop(small).say("mia", "take SAT2")
    assert planned(small, "mia", "Can anyone cover Saturday?") == []
    assert planned(small, "mia", "Can anyone cover my Saturday?") == ["drop SAT2"]
