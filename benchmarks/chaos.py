"""Chaos: 10,000 messages over Slack, email and HTTP while everything fails, judged from outside.

`python -m benchmarks.chaos --help` has the options. It exits 1 on a breach.
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter

from tests.chaos.evidence import TRADED
from tests.chaos.judge import VERDICTS, first_copies
from tests.chaos.processes import running_prefect
from tests.chaos.run import Plan, run

TARGETS = ("database", "hubspot")
PROGRESS_SECONDS = 30


def main(targets=TARGETS, **chosen):
    with running_prefect() as prefect:
        reports = [one_run(Plan(target, **chosen), prefect) for target in targets]
    if any(report.breaches or report.audit for report in reports):
        sys.exit(1)


def one_run(plan, prefect):
    started, shown = time.monotonic(), 0

    def progress(messages, letters):
        nonlocal shown
        if (seconds := time.monotonic() - started) > shown + PROGRESS_SECONDS:
            shown = seconds
            print(f"  {seconds:.0f} s: {len(messages):,} sent, {len(letters):,} heard", flush=True)

    print(f"Target {plan.target}, seed {plan.seed}, {plan.workers} workers", flush=True)
    report = run(plan, prefect, progress)
    letters = first_copies(report.letters)
    posted = [letter for letter in letters if letter.door != "http"]
    counts = {
        "messages": Counter(message.kind for message in report.messages),
        "received": Counter(letter.door for letter in letters),
        "seats": Counter("on" if on else "off" for each in posted for _, on in each.changes),
        "trades": Counter(letter.door for letter in posted if TRADED.search(letter.text)),
        "faults": Counter({fault.__name__: count for fault, count in report.struck.items()}),
        "repeated notices": report.repeats,
    }
    for name, counter in counts.items():
        parts = ", ".join(f"{count:,} {kind}" for kind, count in counter.most_common())
        print(f"{name}: {counter.total():,} ({parts})")
    found = dict.fromkeys(VERDICTS, ()) | report.breaches | {"shiftlock check": report.audit}
    for verdict, breaches in found.items():
        print(f"{verdict}: {len(breaches):,}", *breaches[:5], sep="\n    ")
    print(f"{time.monotonic() - started:.0f} s", flush=True)
    return report


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--targets", nargs="+", choices=TARGETS, default=TARGETS)
    parser.add_argument("--messages", type=int, default=Plan.messages)
    parser.add_argument("--seed", type=int, default=Plan.seed)
    main(**vars(parser.parse_args()))
