"""Seeded schedules of requests, faults, crashes and edits, for our protocol and the plain one."""

import json
import random
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from connectors.channel import ChannelError
from tasks import hubspot
from tests.hubspot.fake import HOLDER
from tests.hubspot.support import decide, disagreements
from tests.support.shop import email

STAFF = ["ana", "ben", "cleo", "dev"]
SEATS = {"S1": 1, "S2": 1, "S3": 2}
# S1 and S2 overlap.
SHIFTS = """id,name,start,end,seats,assigned
S1,Open,2031-03-08 07:00,2031-03-08 13:00,1,
S2,Mid,2031-03-08 11:00,2031-03-08 17:00,1,
S3,Close,2031-03-09 15:00,2031-03-09 21:00,2,ana@example.com
"""
FAULTS = [None] * 7 + ["lost", "late", "late", "stale", 429, 502, "edit", "edit", "crash"]


class Crash(BaseException):
    """Nothing catches it, so nothing is tidied up, as when a process is killed."""


class Round(NamedTuple):
    requests: list
    # One for each call in turn: a fault, a crash, or a manager's edit just ahead of the call.
    faults: list
    lands_late_writes: bool
    polls: bool


def schedule(seed):
    dice = random.Random(seed)

    def request():
        verb = dice.choices(["take", "drop", "swap", "give"], [6, 2, 2, 1])[0]
        return verb, *dice.sample(STAFF, 2), *dice.sample(list(SEATS), 2)

    def fault():
        shift, typed = dice.choice(list(SEATS)), dice.choice([*map(email, STAFF), "", "Zed"])
        kind = dice.choice(FAULTS)
        return (shift, dice.randrange(SEATS[shift]), typed) if kind == "edit" else kind

    return [
        Round(
            [request() for _ in range(dice.randint(2, 4))],
            [fault() for _ in range(4)],
            dice.random() < 0.5,
            dice.random() < 0.3,
        )
        for _ in range(3)
    ]


class Stage:
    """Plays a round's faults on the fake, and on the client that calls it."""

    def __init__(self, shop, fake, clock, seed):
        self.shop, self.fake, self.clock, self.edits = shop, fake, clock, []
        self.ids = {shift: fake.ids(shift) for shift in SEATS}
        fake.tie_seconds, fake.same_value_adds = seed % 2 * 60, seed % 3 == 0
        fake.search_lag = seed % 5 * 10
        self.records = hubspot.reconciler_of(shop.store).records
        self.records.client.search_pace.calls = 10**6
        self._crashing, call = False, self.records.client.call

        def call_then_crash(*arguments):
            try:
                return call(*arguments)
            finally:
                crashing, self._crashing = self._crashing, False
                if crashing:
                    raise Crash

        self.records.client.call = call_then_crash

    def begin(self, round_):
        self.fake.faults.clear()
        for fault in round_.faults:
            if isinstance(fault, tuple):
                fault = partial(self._edit, *fault)
            crash = partial(setattr, self, "_crashing", True)
            self.fake.faults.append(crash if fault == "crash" else fault)

    def _edit(self, shift, seat, typed):
        id_ = self.ids[shift][seat]
        if self.fake.values(id_)[HOLDER] != typed:
            changes, notices = (
                self.shop.sql(f"SELECT coalesce(max(id), 0) FROM {table}")[0][0]
                for table in ("history", "outbox")
            )
            self.edits.append((id_, shift, typed, changes, notices))
            self.fake.edit(id_, **{HOLDER: typed})


def play(shop, fake, clock, seed):
    """Returns what went wrong under our protocol."""
    stage = Stage(shop, fake, clock, seed)
    for round_ in schedule(seed):
        stage.begin(round_)
        decide(shop, *(line for request in round_.requests for line in _words(*request)))
        with suppress(Crash, ChannelError):
            (hubspot.sync if round_.polls else hubspot.settle)(shop.store)
        if round_.lands_late_writes:
            fake.land_late_writes()
        clock.advance(seconds=61)
    fake.faults.clear()
    for _ in range(2):
        hubspot.sync(shop.store)
        fake.land_late_writes()
        clock.advance(minutes=3)
    hubspot.sync(shop.store)
    found = {
        "two hold a yes": _false_yeses(shop),
        "edit lost in silence": _lost_edits(shop, stage.edits),
        "sides disagree": disagreements(shop, fake) or shop.sql("SELECT id FROM hubspot_parcels"),
        "check fails": shop.breaches(),
    }
    return {name: details for name, details in found.items() if details}


def _words(verb, name, colleague, shift, other):
    if verb == "give":
        return [(name, f"give {shift} to {colleague}"), (colleague, "yes")]
    if verb == "swap":
        return [(name, f"swap {shift} for {other}"), (colleague, "yes")]
    return [(name, f"{verb} {shift}")]


def _false_yeses(shop):
    """Goes by what people were told, after each commit, and by the seats at the end."""
    told = """SELECT created_at, email, CAST(bookings AS TEXT) FROM outbox
        JOIN people ON people.id = person_id WHERE bookings IS NOT NULL ORDER BY outbox.id"""
    yeses, found, rows = defaultdict(set, S3={"ana"}), [], shop.sql(told)
    for at, (moment, address, bookings) in enumerate(rows):
        for shift, on in json.loads(bookings):
            (yeses[shift].add if on else yeses[shift].discard)(address.partition("@")[0])
        if at + 1 == len(rows) or rows[at + 1][0] != moment:
            found += [(s, sorted(yeses[s])) for s in SEATS if len(yeses[s]) > SEATS[s]]
    return found + [(s, yeses[s]) for s in SEATS if sorted(yeses[s]) != shop.holders(s)]


def _lost_edits(shop, edits):
    """The last edit of each record came true for a while, or the coordinator heard why not."""
    lost = []
    for _, shift, typed, changes, notices in {edit[0]: edit for edit in edits}.values():
        history = shop.sql(
            "SELECT history.id, at, kind, email FROM history JOIN people ON people.id = person_id"
            f" WHERE shift_id = '{shift}' ORDER BY history.id"
        )
        # By commit: what a transaction overturns before it ends was never true.
        holders, since = set(), {None: set()}
        for id_, at, kind, address in history:
            holders = holders | {address} if kind == "assigned" else holders - {address}
            since = (since if id_ > changes else {}) | {at: holders}
        came_true = any(typed in h if typed else len(h) < SEATS[shift] for h in since.values())
        alerts = shop.sql(f"SELECT body FROM outbox WHERE kind = 'alert' AND id > {notices}")
        if not came_true and not any(f'"{typed}") on' in a and shift in a for (a,) in alerts):
            lost.append((shift, typed))
    return lost


def play_plain(shop, fake, clock, seed, look_first):
    """Whether write, wait and read ever gives one record two yeses. It has takes and drops only.

    It is not blamed for a manager's edit, which here wipes out the yeses for that record.
    """
    stage, dice = Stage(shop, fake, clock, seed), random.Random(seed)
    records, doubled = stage.records, []
    yeses = {id_: set(fake.values(id_)[HOLDER].split("@")[:-1]) for id_ in fake.live()}

    def value(id_):
        found = records.read([id_]).get(id_)
        return found and found.fields["holder"]

    def take(name, shift):
        # People spread over a shift's seats.
        id_ = stage.ids[shift][STAFF.index(name) % SEATS[shift]]
        if look_first and (value(id_) or "(open)").split()[0] != "(open)":
            return
        yield
        records.update({id_: {"holder": (marker := f"{name} {dice.random()}")}})
        yield
        if value(id_) == marker:
            yeses[id_].add(name)
            doubled.append(len(yeses[id_]) > 1)

    def drop(name, shift):
        for id_ in (id_ for id_ in stage.ids[shift] if name in yeses[id_]):
            yeses[id_].discard(name)
            yield
            records.update({id_: {"holder": ""}})

    for round_ in schedule(seed):
        stage.begin(round_)
        ways = {"take": take, "drop": drop}
        running = [ways[v](name, shift) for v, name, _, shift, _ in round_.requests if v in ways]
        while running:
            try:
                next(claimant := dice.choice(running))
            except (StopIteration, Crash, ChannelError):
                running.remove(claimant)
            while stage.edits:
                yeses[stage.edits.pop()[0]].clear()
        if round_.lands_late_writes:
            fake.land_late_writes()
    fake.faults.clear()
    return any(doubled)
