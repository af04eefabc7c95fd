"""The service with Prefect recording: idle, and its rate and memory through a long rush."""

import os
import time
from itertools import islice
from pathlib import Path

from benchmarks.measuring import (
    CLIENTS,
    median_when_idle,
    megabytes,
    post_all,
    print_table,
    seconds_of,
)
from benchmarks.workload import Business, databases
from tests.support.postgres import running_postgres
from tests.support.programs import eventually, processes_with
from tests.support.service import serving

IDLE_SECONDS, SINGLES, RUSH = 10, 30, 10_000


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(shop, api, messages, rushes):
    eventually(lambda: api.get("/healthz").json()["recording"])
    time.sleep(3)
    home = shop.store.settings.home
    processes = [api.process.pid, *processes_with(f"PREFECT_HOME={home / 'prefect'}")]
    before = [cpu_seconds(pid) for pid in processes]
    time.sleep(IDLE_SECONDS)
    idle = ((cpu_seconds(p) - b) / IDLE_SECONDS for p, b in zip(processes, before, strict=True))
    yield "Idle, share of a core: ours, and Prefect's server's", "{:.1%}, {:.1%}".format(*idle)

    one = median_when_idle(lambda m: api.post("/api/messages", json=m), islice(messages, SINGLES))
    yield "One message over HTTP, median", f"{one * 1000:.0f} ms"
    for done in range(RUSH, RUSH * rushes + 1, RUSH):
        rate = RUSH / seconds_of(post_all, api, list(islice(messages, RUSH)))
        memory = megabytes(api.process.pid, "VmRSS")
        yield f"{CLIENTS} clients, up to message {done:,}", f"{rate:,.0f} a second, {memory:.0f} MB"
        assert api.get("/healthz").json()["recording"]
    assert shop.breaches() == []


def main(rushes=3):
    business, columns = Business(people=2_000, shifts=5_000), {}
    with running_postgres(durable=True) as postgres:
        for name, server in databases(postgres):
            with business.installed(server) as shop, serving(shop, PREFECT_API_URL="") as api:
                messages = business.messages(SINGLES + RUSH * rushes)
                columns[name] = dict(measure(shop, api, messages, rushes))
    rows = ((row, *(each[row] for each in columns.values())) for row in columns[name])
    print_table(("", *columns), rows)
