"""No message is lost, none acts twice, and batches change nothing."""

import random
import subprocess
import sys

import pytest

from connectors.database import inbox
from connectors.database.store import Store
from domain import deciding
from domain.messages import MAX_TEXT, Envelope
from tasks import pipeline
from tests.support.shop import Shop, email, lines, results

SHIFTS = ["TUE1", "THU1", "FRI1", "FRI2", "SAT1", "SAT2", "SUN1", "Saturday", "Friday close"]
TEXTS = [
    *("take {0}", "take {0}", "take {0}", "drop {0}", "actually, drop it", "swap {0} for {1}"),
    *("give my {0} to Cleo", "can anyone cover my {0}?", "yes", "yes", "no", "1", "2", "waitlist"),
    *("undo", "withdraw", "what's open?", "take {0} and {1}", "mumble"),
]


def test_batches_of_any_size_give_the_same_answers(open_shop, clock):
    dice, names = random.Random(5), ["ana", "ben", "cleo", "dev", "mia"]
    envelopes = [
        Envelope(
            id=str(n),
            sender=email(dice.choice(names)),
            text=dice.choice(TEXTS).format(*dice.sample(SHIFTS, 2)),
        )
        for n in range(300)
    ]
    runs = []
    for size in (1, 7, 250):
        shop = open_shop(batch_size=size)
        runs.append((pipeline.answer(shop.store, envelopes), [shop.told(name) for name in names]))
        assert shop.breaches() == []

    assert runs[0] == runs[1] == runs[2]
    assert len({result.outcome for result in runs[0][0]}) >= 6


def test_a_rush_sees_what_another_worker_has_changed_between_its_batches(shop, clock):
    def rush(*messages):
        sent = [pipeline.envelope_of(email(name), text) for name, text in messages]
        return [result.outcome for result in pipeline.answer(shop.store, sent)]

    other = Shop(Store(shop.store.settings))
    assert rush(("ana", "take SAT1"), ("ben", "take SAT1")) == ["confirmed", "taken"]
    other.say("ana", "drop SAT1")
    assert rush(("ben", "take SAT1"), ("cleo", "take SAT1")) == ["confirmed", "taken"]


def test_it_refers_to_the_message_before_even_in_one_batch(shop, clock):
    texts = ["take Saturday open", "actually, drop it"]
    envelopes = [Envelope(id=text, sender=email("ana"), text=text) for text in texts]
    assert [r.outcome for r in pipeline.answer(shop.store, envelopes)] == ["confirmed"] * 2
    assert shop.holders("SAT1") == []


def test_brackets_in_a_shifts_name_do_not_hide_what_it_refers_to(shop, clock):
    shop.load(shifts="id,name,start,end\nB1,Bar [upstairs],2031-03-05 18:00,2031-03-05 23:00")
    shop.say("ana", "take B1")
    assert shop.say("ana", "actually, drop it").outcome == "confirmed"


def test_the_same_message_three_times_acts_and_replies_once(shop):
    first = shop.say("ana", "take SAT1", id="m")
    shop.say("ana", "drop SAT1")
    run = shop.run("ingest", "-", "--json", input=lines(*[("m", "ana", "take SAT1")] * 2))

    assert results(run.stdout) == [first.as_json("m")] * 2
    assert shop.holders("SAT1") == []
    assert shop.told("ana").count(first.reply) == 1


def test_a_reused_id_is_an_error_that_reveals_nothing(shop):
    shop.say("ana", "take SAT1", id="m")
    run = shop.run(
        "ingest", "-", "--json", input=lines(("m", "ben", "take SAT1"), ("n", "ben", "hi"))
    )

    assert run.returncode == 1
    assert [answer["id"] for answer in results(run.stdout)] == ["n"]
    assert "line 1" in run.stderr
    assert "ana" not in run.stderr and "SAT1" not in run.stderr


DIES_AFTER = """
import os, sys
from connectors.database import inbox, store
from domain.messages import Envelope
from shiftlock.cli.common import open_store
from tasks import pipeline

def die(*_): os.kill(os.getpid(), 9)
message = Envelope(id="m", sender="ana@example.com", text="swap THU1 for SAT1")
inbox.receive(open_store(), [message], "cli")
if sys.argv[1] == "writing":
    write = store.write
    store.write = lambda *arguments: die(write(*arguments))
steps = int(sys.argv[1].replace("writing", "5"))
pipeline.run_batch(open_store(), [*pipeline.STEPS[:steps], die])
"""


@pytest.mark.chaos
@pytest.mark.parametrize("steps_done", ["0", "1", "2", "3", "writing", "4"])
def test_a_rerun_finishes_what_a_killed_process_left(shop, steps_done):
    killed = subprocess.run([sys.executable, "-c", DIES_AFTER, steps_done], env=shop.environment())
    assert killed.returncode == -9
    moved = steps_done == "4"
    assert (shop.holders("THU1"), shop.holders("SAT1")) == (["ana"] * (not moved), ["ana"] * moved)

    assert shop.say("ana", "swap THU1 for SAT1", id="m").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("SAT1")) == ([], ["ana"])
    assert shop.sql("SELECT state FROM outbox") == [("sent",)]
    assert shop.breaches() == []


def test_a_message_that_breaks_the_lane_goes_to_review_alone(shop, monkeypatch, caplog):
    respond = deciding._request

    def fragile(turn, sender, understood):
        verdict = respond(turn, sender, understood)
        if sender.name == "Ben Okoro":
            raise ValueError(understood.message.text)
        return verdict

    monkeypatch.setattr(deciding, "_request", fragile)
    envelopes = [Envelope(id=n, sender=email(n), text="take SAT2") for n in ("ana", "ben", "cleo")]
    answers = pipeline.answer(shop.store, envelopes)

    assert [answer.outcome for answer in answers] == ["confirmed", "review", "confirmed"]
    assert shop.holders("SAT2") == ["ana", "cleo"]
    assert "ValueError" in caplog.text and "SAT2" not in caplog.text


def test_a_batch_read_before_the_people_changed_is_read_again(shop):
    inbox.receive(shop.store, [Envelope(id="m", sender=email("new"), text="take SAT1")], "cli")
    trigger, parse, validate, claim, _ = pipeline.STEPS
    batch = validate(parse(trigger(shop.store)))
    shop.load(people="name,email,roles\nNew Hire,new@example.com,barista")

    assert not claim(batch).outcomes
    assert pipeline.drain(shop.store) == {"confirmed": 1}


def test_bad_input_costs_no_other_message_its_answer(shop):
    text = (
        lines(("stranger", "nobody", "take SAT1"), ("empty", "ana", ""))
        + '{"id": "broken", "sender": \n[]\n{"id": "short"}\n\n'
        + lines(("huge", "ana", "take SAT1 " * 100_000), ("nul", "ana", "take\0 SAT1"))
        + lines(("vast", "ana", "x" * 3_000_000), ("good", "ben", "take SAT1"))
    )
    run = shop.run("ingest", "-", "--json", input=text)
    answers = {answer["id"]: answer for answer in results(run.stdout)}

    assert run.returncode == 1
    assert {id_: answer["outcome"] for id_, answer in answers.items()} == {
        "stranger": "review",
        "empty": "answered",
        "huge": "review",
        "nul": "review",
        "good": "confirmed",
    }
    assert f"{MAX_TEXT:,} characters" in answers["huge"]["reply"]
    for complaint in ("line 3 ", "line 4 ", "line 5 was not handled: sender", "2,000,000 bytes"):
        assert complaint in run.stderr


def test_a_dry_run_reads_each_message_alone_and_writes_nothing(shop):
    messages = lines(
        ("1", "ana", "take SAT1"), ("2", "ben", "take SAT1"), ("3", "ben", "take SAT3")
    )
    answers = results(shop.run("ingest", "-", "--dry-run", "--json", input=messages).stdout)

    assert [answer["outcome"] for answer in answers] == ["planned", "planned", "refused"]
    assert answers[1]["actions"] == [{"action": "take", "person": email("ben"), "shift": "SAT1"}]
    assert shop.sql("SELECT count(*) FROM inbox") == [(0,)]
