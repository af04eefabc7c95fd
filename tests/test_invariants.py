"""Whatever happens in whatever order, `check` passes and nobody has been told what is not so."""

import re
from contextlib import suppress
from datetime import timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from connectors.database import reports
from connectors.database.setup import set_rules
from domain import editing, review
from domain.errors import ShiftlockError
from tasks.upkeep import keep_up
from tests.support.shop import SHIFTS, email

NAMES = ["ana", "ben", "cleo", "mia"]
IDS = ["THU1", "FRI1", "SAT1", "SAT2"]
people, shifts = st.sampled_from(NAMES), st.sampled_from(IDS)
RULES = [
    {"approve_takes": True},
    {"approve_swaps": True},
    {"approve_drops": True},
    {"weekly_hours": 12},
    {"rest_hours": 20},
    {"approve_takes": False},
]
TOLD = re.compile(r"^(You're on|You still have|You're off): (.*\[(\w+)\])", re.M)


def test_any_mix_of_operations_keeps_the_promises(open_shop, clock, database, caplog):
    class Cafe(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            clock.set("2031-03-03 09:00")
            self.shop, self.sent = open_shop(), []

        def teardown(self):
            self.shop.store.engine.dispose()

        def say(self, name, text):
            id_ = str(len(self.sent))
            self.sent.append((name, text, id_, self.shop.say(name, text, id=id_)))

        def held(self, name, otherwise):
            return next((id_ for id_ in IDS if name in self.shop.holders(id_)), otherwise)

        @rule(name=people, shift=shifts, joins=st.booleans())
        def take(self, name, shift, joins):
            self.say(name, f"take {shift}")
            if joins:
                self.say(name, "waitlist")

        @rule(
            name=people,
            shift=shifts,
            other=people,
            form=st.sampled_from(
                [
                    "drop {mine}",
                    "can anyone cover my {mine}?",
                    "swap {mine} for {shift}",
                    "swap {mine} with whoever has {shift}",
                    "give my {mine} to {other}",
                    "drop {mine} and take {shift}",
                    "put {other} on {shift}",
                    "take Saturday",
                ]
            ),
        )
        def request(self, name, shift, other, form):
            self.say(name, form.format(mine=self.held(name, shift), shift=shift, other=other))

        @rule(text=st.sampled_from(["yes", "yes", "no", "1"]), pick=st.integers(0, 9))
        def answer(self, text, pick):
            asked = self.shop.sql(
                "SELECT asked FROM questions WHERE asked IS NOT NULL ORDER BY id DESC"
            )
            if asked:
                self.say(self.shop.store.house().people[asked[pick % len(asked)][0]].email, text)

        @rule(name=people, text=st.sampled_from(["undo", "withdraw"]))
        def think_again(self, name, text):
            self.say(name, text)

        @rule(pick=st.integers(0, 99))
        def repeat(self, pick):
            if self.sent:
                name, text, id_, answer = self.sent[pick % len(self.sent)]
                assert self.shop.say(name, text, id=id_) == answer

        @rule(hours=st.sampled_from([0.1, 3, 13, 25]), tend=st.booleans())
        def wait(self, hours, tend):
            clock.advance(hours=hours)
            if tend:
                keep_up(self.shop.store)

        @rule(rules=st.sampled_from(RULES))
        def set_rule(self, rules):
            set_rules(self.shop.store, rules)

        @rule(allow=st.booleans())
        def decide(self, allow):
            for item, _, _ in reports.open_items(self.shop.store)[:1]:
                with suppress(ShiftlockError), self.shop.turn() as turn:
                    item = review.for_coordinator(turn, item.id, item.kind)
                    if item.kind == "approval":
                        (review.approve if allow else review.deny)(turn, item)
                    else:
                        review.settle(turn, item, review.option(turn, item, 1) if allow else None)

        @rule(
            edit=st.sampled_from(
                ["take", "drop", "move", "resize", "cancel", "deactivate", "import"]
            ),
            id_=shifts,
            name=people,
        )
        def coordinate(self, edit, id_, name):
            if edit == "import":
                self.shop.load(shifts=SHIFTS)
                return
            with suppress(ShiftlockError), self.shop.turn() as turn:
                shift, person = turn.board.shift(id_), turn.house.person(email(name))
                later = timedelta(hours=4)
                if edit == "move":
                    editing.move(turn, shift, shift.start + later, shift.end + later, False)
                elif edit == "resize":
                    editing.resize(turn, shift, 2)
                elif edit == "cancel":
                    editing.cancel(turn, shift)
                elif edit == "deactivate":
                    editing.deactivate(turn, person)
                else:
                    editing.book(turn, edit, person, shift, override=False)

        @invariant()
        def promises_hold(self):
            assert self.shop.breaches() == []
            assert not caplog.records

        @invariant()
        def each_person_believes_the_schedule(self):
            with self.shop.store.look() as board:
                for name in NAMES:
                    believed = {"ana": {"THU1": None}, "ben": {"FRI1": None}}.get(name, {})
                    for verb, described, id_ in TOLD.findall("\n".join(self.shop.told(name))):
                        believed[id_] = described
                        if verb == "You're off":
                            del believed[id_]
                    words = editing.replies.Wording(board.house)
                    person = board.house.person(email(name)).id
                    held = {
                        id_: board.shift(id_) for id_ in IDS if board.shift(id_).seat_of(person)
                    }
                    assert believed.keys() == held.keys()
                    assert all(believed[id_] in (None, words.shift(held[id_])) for id_ in held)

    examples = 25 if database == "sqlite" else 8
    run_state_machine_as_test(
        Cafe, settings=settings(max_examples=examples, stateful_step_count=50)
    )
