"""The service and the deployments, with a real Prefect server."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import httpx
import pytest

from connectors.database import inbox
from connectors.database.engine import Lock
from domain.messages import Envelope
from tests.support.programs import eventually, processes_with
from tests.support.service import serving
from tests.support.shop import email

pytestmark = [
    pytest.mark.workers,
    pytest.mark.chaos,
    pytest.mark.postgres,
    pytest.mark.parametrize("database", ["postgres"]),
]
PREFECT = str(Path(sys.executable).with_name("prefect"))
STEPS = {"trigger", "parse", "validate", "claim", "notify"}
MARK = "zebrafish"


class PrefectClient(httpx.Client):
    def send(self, request, **options):
        """The server says 503 while its SQLite file is busy, for the client to try again."""
        send = super().send
        return eventually(lambda: (r := send(request, **options)).status_code != 503 and r)


def local_server(api):
    address = eventually(lambda: re.search(r"Prefect: (\S+)\n", api.log.read_text()))[1]
    eventually(lambda: api.get("/healthz").json()["recording"], 180)
    return PrefectClient(base_url=f"{address}/api", timeout=60, headers={"Connection": "close"})


def say(api, name, text):
    body = {"id": os.urandom(8).hex(), "sender": email(name), "text": text}
    return eventually(lambda: api.post("/api/messages", json=body).json().get("outcome"))


def listed(prefect, what):
    return prefect.post(f"/{what}/filter", json={}).json()


def server_process(shop):
    [server] = processes_with(f"PREFECT_HOME={shop.store.settings.home / 'prefect'}")
    return server


def all_that_was_kept(shop, *logs):
    home = shop.store.settings.home
    with closing(sqlite3.connect(home / "prefect" / "prefect.db")) as records:
        dump = "\n".join(records.iterdump())
    return dump + "".join(log.read_text() for log in (*logs, home / "prefect" / "server.log"))


def assert_private(kept, *secrets):
    for private in (MARK, "Ana Silva", "ana@example.com", "a-token-for-the-tests", *secrets):
        assert private not in kept


def test_bookings_go_on_whatever_becomes_of_prefects_server(shop, tmp_path):
    with serving(shop, PREFECT_API_URL="", HOME=str(tmp_path)) as api:
        assert say(api, "ana", "take SAT1") == "confirmed"
        prefect = local_server(api)
        assert say(api, "ben", f"take SAT1, my {MARK} is hungry") == "taken"
        eventually(
            lambda: {run["name"].split("-")[0] for run in listed(prefect, "task_runs")} == STEPS
        )
        assert httpx.get(prefect.base_url.join("/"), follow_redirects=True).is_success

        # A failure in a step, with the text in the database's own error.
        shop.sql(f"ALTER TABLE inbox ADD CHECK (outcome IS NULL OR text NOT LIKE 'fail {MARK}')")
        api.post("/api/messages", json={"id": "f", "sender": email("ana"), "text": f"fail {MARK}"})
        eventually(
            lambda: any(run["state_type"] == "FAILED" for run in listed(prefect, "task_runs"))
        )
        shop.sql("ALTER TABLE inbox DROP CONSTRAINT inbox_check")

        os.kill(server_process(shop), signal.SIGSTOP)
        assert say(api, "cleo", "take SUN1") == "confirmed"
        eventually(lambda: not api.get("/healthz").json()["recording"])
        os.kill(server_process(shop), signal.SIGKILL)
        assert say(api, "dev", "take SAT3") == "confirmed"

        local_server(api)
        assert say(api, "ana", "drop SAT1") == "confirmed"
        newest = max(listed(prefect, "flow_runs"), key=lambda run: run["created"])["id"]
        eventually(
            lambda: any(run["flow_run_id"] == newest for run in listed(prefect, "task_runs"))
        )
        api.process.terminate()
        assert api.process.wait(60) == 0

    assert processes_with(f"HOME={tmp_path}") == []
    kept = all_that_was_kept(shop, api.log)
    assert "The step claim failed: IntegrityError" in kept
    assert_private(kept)


def test_two_workers_beside_a_service_decide_each_message_once_and_in_order(shop, tmp_path):
    names, url = (
        shop.hire(120),
        shop.environment()["SHIFTLOCK_DATABASE_URL"].replace("postgres@", "postgres:hunter2@"),
    )
    crowded, plain = tmp_path / "crowded", tmp_path / "plain"
    (crowded / "flows").mkdir(parents=True)
    plain.mkdir()
    for impostor in ("config.py", "flows/__init__.py", "flows/requests.py"):
        (crowded / impostor).write_text("raise SystemExit('the wrong module')")
    shutil.copy(Path(__file__).parents[1] / "prefect.yaml", plain)

    with serving(shop, PREFECT_API_URL="", HOME=str(tmp_path)) as api:
        prefect = local_server(api)
        env = os.environ | {
            "HOME": str(tmp_path / "workers"),
            "DO_NOT_TRACK": "1",
            "PREFECT_API_URL": str(prefect.base_url),
            "PREFECT_WORKER_QUERY_SECONDS": "1",
            "SHIFTLOCK_WORK_POOL": "shifts",
            "SHIFTLOCK_BATCH_SIZE": "2",
        }
        prefect.post("/work_pools/", json={"name": "shifts", "type": "process", "is_paused": True})
        workers = []
        (tmp_path / "workers").mkdir()
        for folder in (crowded, plain):
            with (folder / "worker.log").open("w") as log:
                command = [PREFECT, "worker", "start", "--pool", "shifts", "--limit", "1"]
                workers.append(
                    subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
                )
        try:
            save = "from prefect.blocks.system import Secret; "
            save += f"Secret(value={{'database_url': {url!r}}}).save('shiftlock')"
            subprocess.run([sys.executable, "-c", save], env=env, cwd=plain, check=True)
            subprocess.run(
                [PREFECT, "deploy", "--all"],
                env=env,
                cwd=plain,
                check=True,
                stdin=subprocess.DEVNULL,
            )
            deployments = {each["name"]: each for each in listed(prefect, "deployments")}
            assert all(each["schedules"] for each in deployments.values())
            for each in deployments.values():
                prefect.post(f"/deployments/{each['id']}/pause_deployment")

            def run(name):
                return prefect.post(
                    f"/deployments/{deployments[name]['id']}/create_flow_run", json={}
                ).json()["id"]

            def ended(run_id):
                state = prefect.get(f"/flow_runs/{run_id}").json()["state_type"]
                return state if state in ("COMPLETED", "FAILED", "CRASHED") else None

            # Both workers read their first batch and wait at the lane, as does the service.
            with shop.store.locked(Lock.LANE, idle_seconds=600):
                texts = [
                    Envelope(id=n, sender=email(n), text=f"take SAT2, my {MARK} is hungry")
                    for n in names
                ]
                inbox.receive(shop.store, texts, "api")
                runs = [run("handle-requests") for _ in workers]
                prefect.patch("/work_pools/shifts", json={"is_paused": False})
                eventually(
                    lambda: all(
                        prefect.get(f"/flow_runs/{id_}").json()["state_type"] == "RUNNING"
                        for id_ in runs
                    ),
                    180,
                )
                eventually(
                    lambda: all(
                        any(
                            t["name"].startswith("claim") and t["flow_run_id"] == id_
                            for t in listed(prefect, "task_runs")
                        )
                        for id_ in runs
                    )
                )
                killed, paused = (processes_with(f"PREFECT__FLOW_RUN_ID={id_}")[-1] for id_ in runs)
                os.kill(killed, signal.SIGKILL)
                os.kill(paused, signal.SIGSTOP)
            eventually(lambda: shop.sql("SELECT count(outcome) FROM inbox") == [(len(names),)])
            before = (
                shop.sql("SELECT * FROM inbox ORDER BY id"),
                shop.sql("SELECT * FROM attempts ORDER BY id"),
            )
            os.kill(paused, signal.SIGCONT)
            eventually(lambda: ended(runs[1]))
            assert before == (
                shop.sql("SELECT * FROM inbox ORDER BY id"),
                shop.sql("SELECT * FROM attempts ORDER BY id"),
            )

            old = (datetime.now(UTC) - timedelta(days=8)).isoformat()
            finished = {"type": "COMPLETED"}
            for flow in ("shiftlock-service", "someone-elses"):
                flow_id = prefect.post("/flows/", json={"name": flow}).json()["id"]
                prefect.post(
                    "/flow_runs/",
                    json={
                        "flow_id": flow_id,
                        "name": f"old {flow}",
                        "state": {"type": "SCHEDULED", "state_details": {"scheduled_time": old}},
                    },
                )
            for each in listed(prefect, "flow_runs"):
                if each["name"].startswith("old "):
                    prefect.post(
                        f"/flow_runs/{each['id']}/set_state",
                        json={"state": finished, "force": True},
                    )
            later = [run(name) for name in deployments if name != "handle-requests"]
            assert [eventually(partial(ended, id_), 180) for id_ in later] == ["COMPLETED"] * 4
            assert [
                each["name"]
                for each in listed(prefect, "flow_runs")
                if each["name"].startswith("old ")
            ] == ["old someone-elses"]
            [report] = [
                each
                for each in listed(prefect, "artifacts")
                if each["key"] == "shiftlock-contested"
            ]
            assert '"lost": 117' in report["data"]
        finally:
            for process in processes_with(f"HOME={tmp_path / 'workers'}"):
                os.kill(process, signal.SIGKILL)
            for worker in workers:
                worker.wait()

    assert shop.holders("SAT2") == sorted(names[:3])
    assert Counter(outcome for (outcome,) in shop.sql("SELECT outcome FROM attempts")) == {
        "confirmed": 3,
        "taken": 117,
    }
    assert shop.breaches() == []
    assert_private(
        all_that_was_kept(shop, api.log, crowded / "worker.log", plain / "worker.log"),
        "hunter2",
        "p0@example.com",
    )
