"""The service over HTTP with Prefect recording: idle, in a rush, and for 50,000 messages."""

import http.client
import json
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from threading import local

from benchmarks.burst import memory
from benchmarks.workload import Business, databases
from tests.support.postgres import running_postgres
from tests.support.programs import eventually, processes_with
from tests.support.service import TOKEN, serving

CLIENTS = 200
IDLE_SECONDS = 20


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(name, shop, api, messages):
    clients = local()

    def post(message):
        # The plainest client, as it shares two cores with what it measures.
        if not hasattr(clients, "connection"):
            clients.connection = http.client.HTTPConnection(api.base_url.host, api.base_url.port)
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        started = time.perf_counter()
        clients.connection.request("POST", "/api/messages", json.dumps(message), headers)
        response = clients.connection.getresponse()
        response.read()
        return response.status, (time.perf_counter() - started) * 1000

    eventually(lambda: api.get("/healthz").json()["recording"])
    time.sleep(5)
    home = shop.store.settings.home
    processes = [api.process.pid, *processes_with(f"PREFECT_HOME={home / 'prefect'}")]
    before = [cpu_seconds(pid) for pid in processes]
    time.sleep(IDLE_SECONDS)
    ours, prefects = (
        (cpu_seconds(p) - b) / IDLE_SECONDS for p, b in zip(processes, before, strict=True)
    )
    print(f"{name}, idle: {ours:.1%} of a core, and {prefects:.1%} for Prefect's server")

    times = [(time.sleep(0.2), post(message))[1][1] for message in islice(messages, 100)]
    print(f"  one message: median {median(times):.0f} ms, 95% {quantiles(times, n=20)[18]:.0f} ms")
    with ThreadPoolExecutor(CLIENTS) as pool:
        for done in range(10_000, 50_001, 10_000):
            started = time.perf_counter()
            answers = list(pool.map(post, islice(messages, 10_000)))
            rate = len(answers) / (time.perf_counter() - started)
            print(
                f"  {CLIENTS} clients, {done:,} messages: {rate:,.0f} a second,"
                f" median {median(ms for _, ms in answers):,.0f} ms,"
                f" statuses {dict(Counter(status for status, _ in answers))},"
                f" {memory(api.process.pid, 'VmRSS'):.0f} MB,"
                f" recording {api.get('/healthz').json()['recording']}"
            )
    assert shop.breaches() == []


def main():
    business = Business(people=2_000, shifts=5_000)
    with running_postgres(durable=True) as postgres:
        for name, server in databases(postgres):
            with business.installed(server) as shop, serving(shop, PREFECT_API_URL="") as api:
                measure(name, shop, api, business.messages(51_000))
