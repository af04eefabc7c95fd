"""The same messages through Shiftlock, Prefect flow runs and DBOS workflows, on one PostgreSQL.

Each contender gets a fresh copy of one schedule, some messages one by one, and then the burst. Only
the flow runs stop before its end, as they would need a quarter of an hour. Rounds are interleaved,
as a machine's speed drifts. Shiftlock and the flow runs share a Prefect server on that PostgreSQL.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from importlib.metadata import version
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.measuring import CLIENTS, median_when_idle, post_all, print_table, seconds_of
from benchmarks.peers import SHAPES, Peer, dbos_worker, own_process, prefect_worker
from benchmarks.workload import Business, copy_of
from connectors.database.store import Store
from domain.messages import Envelope
from flows.recorder import Recorder
from shiftlock.service import Service
from tasks.pipeline import STEPS
from tests.support.postgres import running_postgres
from tests.support.programs import eventually, free_port
from tests.support.service import serving

SINGLES, TUNING_SECONDS = 25, 3
OURS = "Shiftlock, in process, Prefect recording"
FLOWS, WORKFLOWS = "A Prefect flow run each", "A DBOS workflow each"
PEER_SECONDS = {FLOWS: 20, WORKFLOWS: float("inf")}
CONDITIONAL_WRITE = """\\set seat random(1, 1000000)
UPDATE bare_seats SET holder = :client_id WHERE id = :seat AND holder IS NULL;
"""


@contextmanager
def prefect_server(postgres):
    """On SQLite, as `serve` starts it, it would slow the flow runs down."""

    def answers():
        with suppress(httpx.HTTPError):
            return recorded_tasks() == 0

    port, url = free_port(), postgres.new_database().replace("://", "+asyncpg://")
    command = [sys.executable, "-m", "uvicorn", "--factory", "prefect.server.api.server:create_app"]
    with TemporaryDirectory() as home:
        os.environ.update(PREFECT_HOME=home, PREFECT_API_URL=f"http://127.0.0.1:{port}/api")
        own = {"PREFECT_SERVER_DATABASE_CONNECTION_URL": url, "PREFECT_SERVER_UI_ENABLED": "false"}
        options = "--port", str(port), "--log-level", "error"
        with subprocess.Popen([*command, *options], env=os.environ | own, cwd=home) as server:
            try:
                eventually(answers, 180)
                yield
            finally:
                server.kill()


def recorded_tasks():
    completed = {"task_runs": {"state": {"type": {"any_": ["COMPLETED"]}}}}
    address = f"{os.environ['PREFECT_API_URL']}/task_runs/count"
    return httpx.post(address, json=completed, timeout=60, trust_env=False).json()


def wait_for_records(at_least):
    """Also lets Prefect's server catch up, so that it takes no time from the next contender."""
    seen = None
    deadline = time.monotonic() + 180
    while (count := recorded_tasks()) < at_least or count != seen:
        assert time.monotonic() < deadline, f"Prefect has {count} task runs of {at_least}"
        seen = count
        time.sleep(1.5)


def fewest_tasks(settings, singles, burst):
    return len(STEPS) * (len(singles) + len(burst) // settings.batch_size)


def check(shop, messages):
    """Every message is decided, some won a seat, and the schedule keeps every promise."""
    outcomes = dict(shop.sql("SELECT outcome, count(*) FROM inbox GROUP BY outcome"))
    assert None not in outcomes and sum(outcomes.values()) == messages, outcomes
    assert outcomes["confirmed"] and shop.breaches() == []


def in_process(shop, singles, burst):
    with own_process() as process:
        figures = process.submit(_through_the_service, shop.store.settings, singles, burst).result()
    check(shop, len(singles) + len(burst))
    return figures


def _through_the_service(settings, singles, burst):
    os.environ["PREFECT_LOGGING_LEVEL"] = "WARNING"
    store, before = Store(settings), recorded_tasks()
    recorder = Recorder(store, settings.home / "prefect", lambda _: None)
    service = Service(store, recorder)

    def handle(*messages):
        stored = [(each["id"], service.submit(Envelope(**each))) for each in messages]
        for answer in [service.result(id_) for id_, accepted in stored if accepted.result()]:
            answer.result()

    service.start()
    eventually(lambda: recorder.is_recording)
    one = median_when_idle(handle, singles)
    rate = len(burst) / seconds_of(handle, *burst)
    assert recorder.is_recording
    wait_for_records(before + fewest_tasks(settings, singles, burst))
    service.stop()
    return rate, one


def over_http(shop, singles, burst):
    before = recorded_tasks()
    with serving(shop, PREFECT_API_URL=os.environ["PREFECT_API_URL"]) as api:
        eventually(lambda: api.get("/healthz").json()["recording"])
        one = median_when_idle(lambda each: api.post("/api/messages", json=each), singles)
        rate = len(burst) / seconds_of(post_all, api, burst)
        assert api.get("/healthz").json()["recording"]
        wait_for_records(before + fewest_tasks(shop.store.settings, singles, burst))
    check(shop, len(singles) + len(burst))
    return rate, one


def by_ingest(shop, singles, burst):
    def seconds(messages):
        file = shop.store.settings.home / "messages.jsonl"
        file.write_text("".join(json.dumps(each) + "\n" for each in messages))
        return seconds_of(shop.run, "ingest", file, "--json")

    seconds(singles)
    rate = len(burst) / (seconds(burst) - seconds([]))
    check(shop, len(singles) + len(burst))
    return rate, None


def by_peer(seconds, peer, tasks_each, shop, singles, burst):
    before = recorded_tasks()
    peer.open(shop)
    figures = peer.one_by_one(singles), peer.rush(burst, seconds)
    wait_for_records(before + tasks_each * peer.handled)
    check(shop, peer.handled)
    return figures[::-1]


def tune(name, peer, tasks_each, shop, burst):
    before, rates = recorded_tasks(), {}
    peer.open(shop)
    # The first turn only warms every process up.
    turns = max(SHAPES), *SHAPES
    for turn, peer.shape in enumerate(turns):
        rates[peer.shape] = peer.rush(burst[turn :: len(turns)], TUNING_SECONDS)
    peer.shape = max(rates, key=rates.get)
    wait_for_records(before + tasks_each * peer.handled)
    tried = ", ".join(f"{shape[0]}x{shape[1]}: {rate:,.1f}" for shape, rate in rates.items())
    print(f"{name}, messages a second by processes x threads: {tried}", flush=True)


@cache
def _bare_seats(postgres):
    url = postgres.new_database()
    fill = (
        "CREATE TABLE bare_seats (id int PRIMARY KEY, holder int);"
        " INSERT INTO bare_seats SELECT generate_series(1, 1000000)"
    )
    subprocess.run([postgres.programs / "psql", "-qc", fill, "-c", "VACUUM", url], check=True)
    return url


def by_pgbench(postgres, shop, *_):
    home = shop.store.settings.home
    (home / "write.sql").write_text(CONDITIONAL_WRITE)

    def pgbench(*options):
        command = [postgres.programs / "pgbench", "-nMprepared", "-fwrite.sql", *options]
        return subprocess.check_output([*command, _bare_seats(postgres)], cwd=home, text=True)

    pgbench("-t200", "--log")
    [log] = home.glob("pgbench_log.*")
    one = median(int(line.split()[2]) for line in log.read_text().splitlines()) / 1e6
    return float(re.search(r"tps = ([\d.]+)", pgbench("-T2", "-c16", "-j2"))[1]), one


def report(figures):
    def spread(values, scale):
        if None in values:
            return ""
        low, middle, high = (pick(values) * scale for pick in (min, median, max))
        digits = 1 if middle < 20 else 0
        return f"{middle:,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"

    rates = {name: [rate for rate, _ in rounds] for name, rounds in figures.items()}
    ones = {name: [one for _, one in rounds] for name, rounds in figures.items()}
    fastest = max(median(rates[FLOWS]), median(rates[WORKFLOWS]))
    print_table(
        ("", "Burst, messages a second", "Times the fastest peer", "One message, ms"),
        (
            (
                name,
                spread(rates[name], 1),
                f"{median(rates[name]) / fastest:,.1f}",
                spread(ones[name], 1000),
            )
            for name in figures
        ),
    )
    burst, one = median(rates[OURS]) / fastest, median(ones[OURS])
    of_flow, of_workflow = one / median(ones[FLOWS]), one / median(ones[WORKFLOWS])
    print_table(
        ("Shiftlock, in process", "Measured", "Target", ""),
        (
            ("Burst, times the fastest peer", f"{burst:.1f}", "5, aiming for 10", _met(burst >= 5)),
            ("One message, to a flow run's time", f"{of_flow:.2f}", "0.5", _met(of_flow <= 0.5)),
            (
                "One message, to a DBOS workflow's time",
                f"{of_workflow:.2f}",
                "none",
                "DBOS wins" if of_workflow > 1 else "Shiftlock wins",
            ),
        ),
    )


def _met(reached):
    return "met" if reached else "missed"


def main(rounds=3, messages=10_000):
    business, figures = Business(people=2_000, shifts=5_000), defaultdict(list)
    singles, burst = list(business.messages(SINGLES, seed=2)), list(business.messages(messages))
    with ExitStack() as stack:
        # The server's address goes into the environment, which later benchmarks must not inherit.
        stack.callback(os.environ.update, os.environ.copy())
        stack.callback(os.environ.clear)
        postgres = stack.enter_context(running_postgres(durable=True))
        stack.enter_context(prefect_server(postgres))
        original = stack.enter_context(business.installed(postgres))

        peers = {
            FLOWS: (Peer(prefect_worker, stack), len(STEPS)),
            WORKFLOWS: (Peer(partial(dbos_worker, postgres.new_database()), stack), 0),
        }
        for name, peer in peers.items():
            with copy_of(original, postgres) as shop:
                tune(name, *peer, shop, burst)
        contenders = {
            OURS: in_process,
            **{name: partial(by_peer, PEER_SECONDS[name], *peer) for name, peer in peers.items()},
            f"Shiftlock over HTTP, {CLIENTS} clients, Prefect recording": over_http,
            "`shiftlock ingest`, which does without Prefect": by_ingest,
            "The conditional write alone (pgbench)": partial(by_pgbench, postgres),
        }
        for _ in range(rounds):
            for name, contender in contenders.items():
                with copy_of(original, postgres) as shop:
                    figures[name].append(contender(shop, singles, burst))
                print(f"{name}: {figures[name][-1][0]:,.0f} a second", file=sys.stderr, flush=True)
        print(
            f"\n{messages:,} messages; the median of {rounds} rounds, and their range."
            f" Prefect {version('prefect')}, DBOS {version('dbos')}."
            f" Every schedule is sound, and Prefect holds {recorded_tasks():,} completed task runs."
        )
    report(figures)
