"""Seeded and short as a rule. `make fuzz` sets FUZZ_TIMES, for a long run from a new seed."""

import logging
import os
import time
from contextlib import contextmanager
from heapq import nlargest
from random import Random, randrange

import pytest

TIMES = int(os.environ.get("FUZZ_TIMES", 1))
SEED = int(os.environ.get("FUZZ_SEED", randrange(10**6) if TIMES > 1 else 0))
slowest = []


@pytest.fixture
def database():
    return "sqlite"


@pytest.fixture
def random():
    print(f"To repeat this run: FUZZ_SEED={SEED} FUZZ_TIMES={TIMES}")
    return Random(SEED)


@pytest.fixture
def trying(request, caplog):
    """Around the handling of one input. An error that was caught and logged is a crash too."""

    @contextmanager
    def try_(given):
        started = time.process_time()
        try:
            yield
            assert not [each.message for each in caplog.records if each.levelno >= logging.ERROR]
        except Exception as error:
            error.add_note(f"The input: {given!a:.3000}")
            raise
        entry = time.process_time() - started, request.node.name, f"{given!a:.200}"
        slowest[:] = nlargest(10, [*slowest, entry])

    return try_


def pytest_terminal_summary(terminalreporter):
    if TIMES > 1:
        terminalreporter.section(f"The slowest inputs of seed {SEED}, in processor time")
        for seconds, test, given in slowest:
            terminalreporter.line(f"{seconds:.2f} s  {test}  {given}")
