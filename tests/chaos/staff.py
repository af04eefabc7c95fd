"""The people: seeded, and acting on nothing but what they have been told."""

import random
import time
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from itertools import count, product

from benchmarks.workload import WORDS
from domain import replies
from tests.chaos.evidence import ASKS_CONSENT, Message

DOORS = ("slack", "email", "http")
# Each overlaps the next.
HOURS = {"Open": "06:00-12:00", "Mid": "10:00-16:00", "Close": "15:00-21:00"}
ODD = "has my name all over it"
WORDINGS = {
    "take": ["take {gets}", "Can I take {gets} please?", "put me on {gets} pls"],
    "drop": ["drop {gives}", "Sorry, I can't make {gives}"],
    "swap": ["swap {gives} for {gets}"],
    "give": ["give {gives} to {colleague}"],
    "model": [f"{{gets}} {ODD}"],
    "question": ["when do I work?", "what's open?"],
}
ANSWERS = {"yes": "consent", "no": "refusal"}
# A rush is several takes of one shift at once.
MIX = {"rush": 8, "take": 12, "drop": 22, "swap": 12, "give": 8, "model": 7, "question": 8}


class Staff:
    def __init__(self, size, seed):
        self.dice, self._ids = random.Random(seed), count()
        self.door = {f"p{n}@example.com": DOORS[n % len(DOORS)] for n in range(size)}
        self.people, self.shifts = list(self.door), [f"S{n:03}" for n in range(size)]
        # A quarter have no Slack, unless they write by it.
        self.slack_id = {
            person: f"U{n:04}"
            for n, person in enumerate(self.people)
            if n % 4 or self.door[person] == "slack"
        }
        self._holds, self._questions = defaultdict(set), deque()

    def people_csv(self):
        rows = (
            f"{WORDS[n]} {WORDS[-1 - n]},{person},{self.slack_id.get(person, '')},barista"
            for n, person in enumerate(self.people)
        )
        return "\n".join(["name,email,slack_id,roles", *rows])

    def shifts_csv(self):
        days = [datetime.now(UTC).date() + timedelta(days=n) for n in range(3, 13)]
        slots = product(WORDS[1_000:], days, HOURS)
        rows = (
            f"{id_},{name},barista,{place},{day},{HOURS[name]},{self.dice.choice([1, 1, 2, 3])}"
            for id_, (place, day, name) in zip(self.shifts, slots, strict=False)
        )
        return "\n".join(["id,name,role,location,date,time,seats", *rows])

    def read(self, letter):
        for shift, on in letter.changes if letter.door != "http" else ():
            (self._holds[letter.person].add if on else self._holds[letter.person].discard)(shift)
        if ASKS_CONSENT.match(letter.text):
            self._questions.append((letter.person, replies.shifts_named(letter.text)[0]))

    def write(self):
        """The next messages, to be sent at once."""
        dice = self.dice
        if self._questions:
            person, shift = self._questions.popleft()
            # Some never answer.
            if word := dice.choice(["yes", "yes", "yes", "no", None]):
                return [self._message(person, ANSWERS[word], f"{word} to {shift}")]
        [kind], gets = dice.choices(list(MIX), list(MIX.values())), dice.choice(self.shifts)
        if kind == "rush":
            rivals = dice.sample(self.people, dice.randint(3, 8))
            return [self._worded(person, "take", gets=gets) for person in rivals]
        held = sorted((person, shift) for person, own in self._holds.items() for shift in own)
        # While few have a seat, those few are not to write every one of these.
        if kind in ("drop", "swap", "give") and len(held) > dice.random() * len(self.people) / 2:
            person, gives = dice.choice(held)
            others = [shift for shift in self.shifts if shift != gives]
            gets = dice.choice(others) if kind == "swap" else None
            return [self._worded(person, kind, gives, gets)]
        person = dice.choice(self.people)
        if kind == "question":
            return [self._worded(person, kind)]
        return [self._worded(person, kind if kind == "model" else "take", gets=gets)]

    def _worded(self, person, kind, gives=None, gets=None):
        colleague = self.dice.choice([other for other in self.people if other != person])
        text = self.dice.choice(WORDINGS[kind]).format(gives=gives, gets=gets, colleague=colleague)
        return self._message(person, kind, text, gives, gets)

    def _message(self, person, kind, text, *shifts):
        id_ = f"m{next(self._ids)}"
        return Message(id_, person, self.door[person], kind, text, time.time(), *shifts)
