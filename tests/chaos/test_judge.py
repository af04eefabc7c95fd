"""Each of the judge's verdicts can fail, and an honest story passes."""

import pytest

from domain import replies
from tests.chaos.evidence import Letter, Message
from tests.chaos.judge import VERDICTS, judge

HOURS = {"A": (6, 12), "B": (10, 16)}
WORDS = {
    "on": replies.ON,
    "off": replies.OFF,
    "taken": replies.OBSTACLES["full"],
    "busy": "Sorry, you work elsewhere then: {shift}.",
    "asked": f"{replies.ASKED}\n{replies.STILL_ON}",
    "expired": replies.EXPIRED,
    "wait": replies.AWAITS_HUBSPOT,
}
# In order: a person, what they write or hear, and the shift. After it, who holds what.
STORIES = {
    "ana take A, ben take A, ana on A, ben taken A | ana A": [],
    # Ben's yes overtakes Ana's slower letter.
    "ana take A, ana on A, ana drop A, ben take A, ben on A, ana off A | ben A": [],
    "ana take A, ana wait A, ana on A, ana give A, ana asked A, ana expired A | ana A": [],
    "ana take A, ben take A, ana on A, ben on A | ana A, ben A": ["double booking"],
    "ana take A, ana on A, ana take B, ana on B | ana A, ana B": ["double booking"],
    # It is over by the end.
    "ana take A, ana on A, ben take A, ben on A, ana drop A, ana off A | ben A": ["double booking"],
    # What Ana asked for earlier has ended, and excuses nothing.
    "ana consent B, ana busy B, ana take A, ana on A, ben take A, ben on A, ana drop A, ana off A"
    " | ben A": ["double booking"],
    "ana take A, ana on A, ana give A, ana asked A, ana expired A, ben take A, ben on A,"
    " ana drop A, ana off A | ben A": ["double booking"],
    # Her first drop may be the one that counted.
    "ana take A, ana on A, ana drop A, ben take A, ben on A, ana drop A, ana off A, ana busy A"
    " | ben A": [],
    "ana take A, ana taken A |": ["false no"],
    "ana take A, ana on A, ana drop A, ana off A, ben take A, ben taken A |": ["false no"],
    "ana take A, ana on A, ana drop A, ben take A, ana off A, ben taken A |": [],
    "ana take A, ana on A |": ["false yes"],
    "ana take A, ana on A, ana take A, ana on A | ana A": ["false yes"],
    "ana take A |": ["lost message"],
    "ana take A, ana take A, ana busy A |": ["lost message"],
    "ana take A, ana busy B |": ["lost message", "acted twice or unasked"],
    "ana busy A, ana take A |": ["lost message", "acted twice or unasked"],
    "ana take A, ana wait A |": ["unanswered"],
    "ana take A, ana on A, ana give A, ana asked A | ana A": ["unanswered"],
    "ana take A, ana busy A, ana busy A |": ["acted twice or unasked"],
    "ana take A, ana on A, ana take A, ana off A |": ["acted twice or unasked"],
    "ana consent B, ana busy B, ana take A, ana on A, ana take A, ana off A |": [
        "acted twice or unasked"
    ],
    "ana take A, ana busy A | ana A": ["untold booking"],
}


def evidence(story, door="slack"):
    events, _, holdings = story.partition("|")
    messages, letters = [], []
    for at, (person, word, shift) in enumerate(event.split() for event in events.split(",")):
        if word in WORDS:
            text = WORDS[word].format(shift=f"[{shift}]", deal=f"[{shift}]", names="Ben", until="")
            answers = messages[-1].id if door == "http" else None
            letters.append(Letter(str(at), person, door, text, at, answers))
        else:
            shifts = {"gets" if word == "take" else "gives": shift}
            messages.append(Message(str(at), person, door, word, "", at, **shifts))
    held = [holding.split() for holding in holdings.split(",") if holding]
    schedule = [
        {"id": id_, "start": start, "end": end, "seats": 1}
        | {"assigned": [person for person, shift in held if shift == id_]}
        for id_, (start, end) in HOURS.items()
    ]
    return messages, letters, schedule


@pytest.mark.parametrize("story", STORIES)
def test_verdicts(story):
    assert list(judge(*evidence(story))) == STORIES[story]


def test_the_stories_reach_every_verdict():
    assert {"HubSpot differs"}.union(*STORIES.values()) == set(VERDICTS)


def test_a_yes_over_http_must_be_true_too():
    assert list(judge(*evidence("ana take A, ana on A |", "http"))) == ["false yes"]


def test_hubspot_must_show_the_schedule():
    story = evidence("ana take A, ana on A | ana A")
    assert judge(*story, {"A": ["ana"]}) == {}
    assert judge(*story, {"A": ["ben"]}) == judge(*story, {}) == {"HubSpot differs": ["A"]}


def test_a_second_copy_of_a_letter_is_no_second_answer():
    messages, letters, schedule = evidence("ana take A, ana on A | ana A")
    assert judge(messages, letters * 2, schedule) == {}
