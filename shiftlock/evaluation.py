"""Scores planned actions against labelled cases."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from domain.messages import Envelope, Result
from domain.text import one_line

VERDICTS = ("right", "passed", "wrong")


class Case(Envelope):
    kind: str = "all"
    expect: list[dict[str, Any]]


def _comparable(actions: Sequence[Mapping[str, Any]]) -> list[list[tuple[str, str]]]:
    labelled = ("action", "person", "shift", "for_shift", "to")
    return sorted([(key, str(each.get(key) or "").lower()) for key in labelled] for each in actions)


def verdict(case: Case, result: Result) -> str:
    if _comparable(result.actions) == _comparable(case.expect):
        return "right"
    return "wrong" if result.actions else "passed"


class Score:
    def __init__(self, cases: Sequence[Case], results: Sequence[Result]) -> None:
        self.judged = [(c, r, verdict(c, r)) for c, r in zip(cases, results, strict=True)]
        self.wrong = sum(judged == "wrong" for _, _, judged in self.judged)
        self.requests = sum(bool(case.expect) for case in cases)
        self.requests_right = sum(
            bool(c.expect) and judged == "right" for c, _, judged in self.judged
        )

    def table(self) -> str:
        counts = Counter((one_line(case.kind), judged) for case, _, judged in self.judged)
        lines = [f"{'KIND':<20}{'RIGHT':>7}{'PASSED ON':>11}{'WRONG':>7}"]
        for kind in sorted({kind for kind, _ in counts}):
            right, passed, wrong = (counts[kind, each] for each in VERDICTS)
            lines.append(f"{kind:<20}{right:>7}{passed:>11}{wrong:>7}")
        share = self.requests_right / max(self.requests, 1)
        lines.append(
            f"{self.wrong} wrong of {len(self.judged)} messages; "
            f"{self.requests_right} of {self.requests} requests right ({share:.0%})."
        )
        return "\n".join(lines)

    def examples(self, verdicts: Collection[str]) -> Iterator[str]:
        for case, result, judged in self.judged:
            if judged in verdicts:
                yield f"{judged} {one_line(case.id)}: {one_line(case.text)}\n    {result.reply}"
