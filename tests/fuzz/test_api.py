"""Schemathesis, on the OpenAPI document of a real `shiftlock serve`."""

import subprocess
from pathlib import Path

import pytest

from tests.fuzz.conftest import SEED, TIMES
from tests.support.programs import SHIFTLOCK
from tests.support.service import TOKEN, serving

# Real names among the made-up ones, or no request would get past a 404.
CONFIG = """
[dictionaries.people]
values = ["ana@example.com", "ben@example.com", "cleo@example.com", "DEV@example.com"]
[dictionaries.buyers]
values = ["ana@example.com", "Zoe <zoe@example.com>", "yan@example.com", "xia@example.com"]
[dictionaries.shifts]
values = ["THU1", "FRI1", "SAT1", "sat2", "SAT3", "PAID"]
[parameters]
"body.person" = { dictionary = "people", probability = 0.8 }
"body.sender" = { dictionary = "people", probability = 0.8 }
"body.email" = { dictionary = "buyers", probability = 0.8 }
"body.with" = { dictionary = "people", probability = 0.8 }
"body.shift" = { dictionary = "shifts", probability = 0.8 }
"body.for_shift" = { dictionary = "shifts", probability = 0.8 }
# A schema cannot say that a year is plausible, or that a name is not blank.
[checks.positive_data_acceptance]
enabled = false
# A number is taken for a string, as many programs' ids are numbers.
[[operations]]
include-path = "/api/messages"
checks.negative_data_rejection.enabled = false
"""


@pytest.mark.workers
@pytest.mark.parametrize("database", [pytest.param("postgres", marks=pytest.mark.postgres)])
def test_the_api_keeps_to_its_document(shop, tmp_path):
    shop.load(shifts="id,start,end,price\nPAID,2031-04-01 09:00,2031-04-01 10:00,5 USD")
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    with serving(shop) as client:
        command = [
            Path(SHIFTLOCK).with_name("schemathesis"),
            "run",
            f"{client.base_url}/openapi.json",
        ]
        command += ["--header", f"Authorization: Bearer {TOKEN}", "--seed", str(SEED)]
        command += ["--max-examples", str(10 * TIMES), "--suppress-health-check", "all"]
        command += ["--phases", "fuzzing" if TIMES == 1 else "coverage,fuzzing,stateful"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0 and "ERROR" not in client.log.read_text()
    assert shop.sql("SELECT id FROM attempts") and shop.breaches() == []
