"""The model's path, through the real SDK, against a scripted server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest

from connectors.database import inbox
from domain.messages import Envelope
from tasks import pipeline
from tests.support.model import action, completion, running_model
from tests.support.programs import eventually, free_port
from tests.support.shop import email

pytestmark = pytest.mark.usefixtures("clock")
on_sqlite = pytest.mark.parametrize("database", ["sqlite"])
ODD = "Sunday has my name all over it"


@pytest.fixture
def model():
    with running_model() as server:
        yield server


@on_sqlite
def test_the_model_reads_only_what_the_grammar_cannot_and_sees_no_staff(open_shop, model):
    shop = open_shop(**model.settings)
    for text in ("take SAT1", "maybe I'll take Sunday", "thanks"):
        shop.say("ana", text)
    shop.say("stranger", ODD)
    assert model.calls == []

    assert shop.say("ana", ODD).outcome == "confirmed"
    sent = json.dumps(model.calls[0])
    assert ODD in sent and "Elm Street" in sent and model.calls[0]["store"] is False
    assert not any(private in sent for private in ("Ana", "Okoro", "@example.com", "THU1"))


@on_sqlite
def test_without_a_model_name_no_text_is_sent(open_shop, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert open_shop(model_url=model.settings["model_url"]).say("ana", ODD).outcome == "review"
    assert model.calls == []


FAILURES = {
    "outage": (500, {"error": {"message": ODD}}),
    "rate limit": (429, {"error": {"message": "slow down"}}),
    "refusal": completion(content=None, refusal="I cannot"),
    "cut off": completion(content='{"actions": [', finish="length"),
    "filtered": completion(content=None, finish="content_filter"),
    "prose": completion(content=f"Sure! {ODD}"),
    "no choices": (200, {"choices": []}),
    "another shape": (200, {"result": 1}),
    "not json": (200, b"<html>"),
    "not confident": completion(action(), confident=False),
}


@on_sqlite
def test_each_failure_sends_the_message_to_review_and_logs_none_of_it(open_shop, model, caplog):
    shop = open_shop(**model.settings)
    for failure, answer in FAILURES.items():
        model.script = lambda answer=answer: answer
        assert shop.say("ana", ODD).outcome == "review", failure
    assert len(model.calls) == len(FAILURES)
    assert "The model failed" in caplog.text and "Sunday" not in caplog.text


@on_sqlite
def test_a_server_that_is_down_or_silent_sends_it_to_review(open_shop, model):
    down = open_shop(**model.settings | {"model_url": f"http://127.0.0.1:{free_port()}/v1"})
    assert down.say("ana", ODD).outcome == "review"
    released = Event()
    model.script = lambda: (released.wait(60), completion(action()))[1]
    assert (
        open_shop(**model.settings | {"reading_seconds": 0.3}).say("ana", ODD).outcome == "review"
    )
    released.set()


@on_sqlite
@pytest.mark.parametrize(
    ("text", "lie"),
    [
        (ODD, completion(action(shift_words="Tuesday"))),
        (ODD, completion(action(action_words="I will take"))),
        (ODD, completion(action(shift_words="Sun"))),
        ("Sunday hasn't got my name on it", completion(action(action_words="got my name on it"))),
        (
            "Sunday hasn't got my name on it",
            completion(action(action_words="hasn't got my name on it")),
        ),
        ("Tuesday then Sunday has my name all over it", completion(action())),
        (
            "Tuesday then Sunday has my name all over it",
            completion(action(), reasons=["Tuesday then"]),
        ),
        ("Sunday evening has my name all over it", completion(action())),
        ("Saturday has my name all over it", completion(action(shift_words="Saturday"))),
        (
            "Sunday has Ben written all over it",
            completion(action(action_words="written all over it")),
        ),
        (
            "Sunday has Ben written all over it",
            completion(action(action_words="written all over it", person_words="Ben")),
        ),
        ("who nabbed Sunday", completion(action(action_words="nabbed"))),
        (
            "gonna ditch Thursday pronto-ish",
            completion(action(action_words="ditch", shift_words="Thursday")),
        ),
    ],
)
def test_a_lying_answer_books_nothing(open_shop, model, text, lie):
    shop, model.script = open_shop(**model.settings), lambda: lie
    assert (shop.say("cleo", text).outcome, len(model.calls)) == ("review", 1)


@on_sqlite
def test_a_reason_may_name_another_day(open_shop, model):
    reason = "rent is due Monday"
    model.script = lambda: completion(action(), reasons=[reason])
    assert open_shop(**model.settings).say("cleo", f"{ODD}, {reason}").outcome == "confirmed"


@on_sqlite
def test_each_sender_has_a_cap(open_shop, model, clock):
    shop = open_shop(**model.settings, model_calls_per_sender_hour=2)
    for name in ("ana", "ana", "ana", "ben"):
        shop.say(name, ODD)
    assert len(model.calls) == 3
    clock.advance(hours=2)
    shop.say("ana", ODD)
    assert len(model.calls) == 4


@on_sqlite
def test_calls_run_side_by_side(open_shop, model):
    shop, together = open_shop(**model.settings), Barrier(3)
    model.script = lambda: (together.wait(30), completion(action()))[1]
    envelopes = [Envelope(id=name, sender=email(name), text=ODD) for name in ("ana", "ben", "cleo")]
    assert [r.outcome for r in pipeline.answer(shop.store, envelopes)] == [
        "confirmed",
        "taken",
        "taken",
    ]


@pytest.mark.parametrize(("seconds", "winner"), [(1, "ana"), (61, "ben")])
def test_a_message_with_the_model_keeps_its_place_but_not_for_ever(
    open_shop, model, clock, seconds, winner
):
    shop, released = open_shop(**model.settings), Event()
    model.script = lambda: (released.wait(60), completion(action()))[1]
    with ThreadPoolExecutor(1) as other_worker:
        slow = other_worker.submit(shop.say, "ana", ODD)
        eventually(lambda: model.calls)
        inbox.receive(shop.store, [Envelope(id="m", sender=email("ben"), text="take SUN1")], "cli")
        clock.advance(seconds=seconds)
        pipeline.run_batch(shop.store)
        assert shop.holders("SUN1") == ["ben"] * (winner == "ben")
        released.set()
        assert slow.result().outcome == ("confirmed" if winner == "ana" else "review")
    pipeline.drain(shop.store)
    assert (shop.holders("SUN1"), len(model.calls)) == ([winner], 1)
