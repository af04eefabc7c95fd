"""The short chaos runs. `python -m benchmarks chaos` is the long one."""

from dataclasses import replace

import pytest

from tests.chaos.processes import running_prefect
from tests.chaos.run import Plan, run

pytestmark = [
    pytest.mark.chaos,
    pytest.mark.workers,
    pytest.mark.postgres,
    pytest.mark.slack,
    pytest.mark.email,
]
SHORT = Plan(
    messages=150,
    per_second=20,
    people=24,
    workers=2,
    build="hasty",
    fault_seconds=(0.5, 1),
    calm_seconds=(0.5, 1.5),
    long_pauses=(0,),
    consent_seconds=4,
    reading_seconds=2,
    patience_seconds=120,
)


@pytest.fixture(scope="module")
def prefect():
    with running_prefect() as server:
        yield server


def test_the_judge_catches_a_build_without_the_lock(prefect):
    expected = frozenset({"double booking", "false yes"})
    plan = replace(SHORT, build="lockless", fault_seconds=None, per_second=60, people=60)
    assert run(replace(plan, expected=expected), prefect).breaches.keys() >= expected


@pytest.mark.parametrize("target", ["database", pytest.param("hubspot", marks=pytest.mark.hubspot)])
def test_the_promises_hold_while_everything_fails(prefect, target):
    report = run(replace(SHORT, target=target), prefect)

    assert (report.breaches, report.audit) == ({}, [])
    assert len(report.messages) == SHORT.messages
    assert {letter.door for letter in report.letters if letter.changes} == {
        "slack",
        "email",
        "http",
    }
    assert not any(private in report.logs for private in ("@example.com", "take S0"))
