"""One chaos run: people write while things break, and then the judge is asked."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.chaos import faults
from tests.chaos.judge import first_copies, judge
from tests.chaos.staff import Staff
from tests.chaos.stage import staged

TICK_SECONDS = 0.2


@dataclass(frozen=True)
class Plan:
    """The defaults are the long run's."""

    target: str = "database"
    seed: int = 1
    messages: int = 10_000
    per_second: float = 40
    # People wait while this many have had no reply, so that faults strike work to its end.
    most_unanswered: int = 600
    people: int = 300
    workers: int = 3
    # A name from `builds`, or None for the `shiftlock` command itself.
    build: str | None = None
    # The range of a fault's length, and of the calm after it. None for no faults.
    fault_seconds: tuple[float, float] | None = (1, 6)
    calm_seconds: tuple[float, float] = (8, 25)
    # Added to a pause: nothing, past the lane's eviction, and past every lease.
    long_pauses: tuple[float, ...] = (0, 0, 20, 130)
    consent_seconds: float = 90
    reading_seconds: float = 10
    # With nothing heard for so long, no more is coming.
    patience_seconds: float = 300
    # For a build that is known to be broken: the verdicts that end the waiting.
    expected: frozenset[str] = frozenset()


@dataclass
class Report:
    messages: list
    letters: list
    struck: Counter
    breaches: dict
    # What `shiftlock check` says, and what the workers logged. The judge sees neither.
    audit: list
    logs: str

    @property
    def repeats(self):
        """Second and later copies of a notice, by the way that they came."""
        doors = Counter(letter.door for letter in self.letters)
        return doors - Counter(letter.door for letter in first_copies(self.letters))


def run(plan, prefect, progress=lambda messages, letters: None):
    staff = Staff(plan.people, plan.seed)
    with staged(plan, staff, prefect) as stage:
        stage.slack.pick = random.Random(plan.seed).choice
        return _Run(plan, staff, stage, progress).report()


class _Run:
    def __init__(self, plan, staff, stage, progress):
        self._plan, self._staff, self._stage, self._progress = plan, staff, stage, progress
        self._messages, self._letters, self._struck = [], [], Counter()
        self._replies, self._heard_at = 0, time.monotonic()

    def report(self):
        lists = [faults.WORKERS, faults.SERVERS, faults.CHANNELS]
        lists += [faults.HUBSPOT] * (self._plan.target == "hubspot")
        with ThreadPoolExecutor(len(lists)) as pool:
            strikes = [
                pool.submit(self._strike, each) for each in lists if self._plan.fault_seconds
            ]
            try:
                self._write()
            finally:
                self._stage.all_sent.set()
            while not all(strike.done() for strike in strikes):
                self._collect()
        for strike in strikes:
            strike.result()
        breaches, stage = self._settle(), self._stage
        logs = "".join(worker.log.read_text() for worker in stage.workers)
        audit = stage.shop.breaches()
        return Report(self._messages, self._letters, self._struck, breaches, audit, logs)

    def _strike(self, list_):
        """Each fault once at least, in a seeded order, and on until everyone has written."""
        plan, dice = self._plan, random.Random(f"{self._plan.seed} {list_[0].__name__}")
        while True:
            for fault in dice.sample(list_, len(list_)):
                is_over = self._stage.all_sent.wait(dice.uniform(*plan.calm_seconds))
                if is_over and all(self._struck[each] for each in list_):
                    return
                with fault(self._stage, dice):
                    time.sleep(dice.uniform(*plan.fault_seconds))
                self._struck[fault] += 1

    def _write(self):
        plan, messages = self._plan, self._messages
        while len(messages) < plan.messages and self._has_patience:
            backlog = len(messages) - self._replies
            due = plan.per_second * TICK_SECONDS * (backlog < plan.most_unanswered)
            goal = min(len(messages) + due, plan.messages)
            while len(messages) < goal:
                for message in self._staff.write()[: plan.messages - len(messages)]:
                    messages.append(message)
                    self._stage.doors[message.door].send(message)
            self._collect()

    @property
    def _has_patience(self):
        return time.monotonic() - self._heard_at < self._plan.patience_seconds

    def _collect(self):
        time.sleep(TICK_SECONDS)
        for worker in self._stage.workers:
            worker.supervise()
        for letter in (each for door in self._stage.doors.values() for each in door.collect()):
            self._letters.append(letter)
            self._staff.read(letter)
            self._heard_at = time.monotonic()
            is_own = letter.door == self._staff.door[letter.person]
            self._replies += is_own and letter.is_reply and not letter.only_says_to_wait
        self._progress(self._messages, self._letters)

    def _settle(self):
        """Judges at each lull, until all is well and nothing is left to send, or patience ends."""
        stage = self._stage
        while True:
            self._collect()
            if time.monotonic() - self._heard_at < 1:
                continue
            is_idle, heard = stage.is_idle(), len(self._letters)
            if not is_idle and self._has_patience:
                time.sleep(1)
                continue
            schedule, records = stage.schedule(), stage.records()
            self._collect()
            if len(self._letters) == heard:
                breaches = judge(self._messages, self._letters, schedule, records)
                expected = self._plan.expected
                is_settled = breaches.keys() >= expected if expected else not breaches
                if is_settled or not self._has_patience:
                    return breaches
