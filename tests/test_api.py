"""The HTTP API of a running service, whose Prefect server is dead throughout."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from connectors.database.engine import Lock
from shiftlock.web.guard import MAX_BODY_BYTES
from tests.support.programs import eventually
from tests.support.service import serving
from tests.support.shop import email

pytestmark = pytest.mark.workers
on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


def message(id_, name, text):
    return {"id": id_, "sender": email(name), "text": text}


def structured(api, verb, key, name, shift, **more):
    body = {"person": email(name), "shift": shift} | more
    return api.post(f"/api/{verb}", json=body, headers={"Idempotency-Key": key})


def test_200_clients_at_once_all_get_a_true_answer(shop):
    names = shop.hire(200)
    with serving(shop) as api, ThreadPoolExecutor(200) as pool:
        sent = pool.map(lambda n: api.post("/api/messages", json=message(n, n, "take SAT2")), names)
        assert {response.status_code for response in sent} <= {200, 202}
        eventually(lambda: shop.sql("SELECT count(outcome) FROM inbox") == [(200,)])
        answers = [api.get(f"/api/messages/{name}").json() for name in names]
        metrics = api.get("/metrics").text

    assert Counter(answer["outcome"] for answer in answers) == {"confirmed": 3, "taken": 197}
    assert shop.holders("SAT2") == sorted(a["id"] for a in answers if a["outcome"] == "confirmed")
    assert 'shiftlock_messages_last_day{outcome="taken"} 197.0' in metrics


@on_sqlite
def test_a_program_holds_confirms_swaps_and_drops(shop):
    with serving(shop) as api:
        steps = [
            ("hold", "ana", "SAT1", "pending"),
            ("take", "ben", "SAT1", "taken"),
            ("release", "ana", "SAT1", "answered"),
            ("hold", "ben", "SAT1", "pending"),
            ("hold", "ben", "SAT1", "pending"),
            ("confirm", "ana", "SAT1", "taken"),
            ("confirm", "ben", "sat1", "confirmed"),
            ("drop", "ben", "FRI1", "confirmed"),
            ("take", "ana", "SAT3", "refused"),
        ]
        for key, (verb, name, shift, outcome) in enumerate(steps):
            assert structured(api, verb, str(key), name, shift).json()["outcome"] == outcome, key
        trade = structured(
            api, "swap", "s", "ana", "THU1", for_shift="SAT1", **{"with": email("ben")}
        )
        assert trade.json()["outcome"] == "pending"
        assert api.get("/api/notices").json()[-1]["to"] == email("ben")

        assert structured(api, "hold", "0", "ana", "SAT1").json()["outcome"] == "pending"
        assert structured(api, "hold", "0", "ana", "SUN1").status_code == 409
        assert structured(api, "take", "0", "ana", "SAT1").status_code == 409
        assert structured(api, "take", "0", "ana", "NONE").status_code == 409
        assert structured(api, "take", "x", "ana", "NONE").status_code == 404
        assert (
            api.post("/api/take", json={"person": email("ana"), "shift": "SUN1"}).status_code == 422
        )
        schedule = {shift["id"]: shift["assigned"] for shift in api.get("/api/schedule").json()}
    assert (schedule["SAT1"], schedule["FRI1"]) == ([email("ben")], [])


@on_sqlite
def test_bad_requests_are_refused_and_a_caller_cannot_supply_a_reading(shop):
    with serving(shop) as api:
        stranger = httpx.Client(base_url=api.base_url, headers={"Authorization": "Bearer wrong"})
        for path in api.get("/openapi.json").json()["paths"]:
            if not path.startswith(("/healthz", "/c/")):
                assert stranger.get(path).status_code == stranger.post(path).status_code == 401
        assert (
            api.post("/api/messages", json=message("big", "ana", "x" * MAX_BODY_BYTES)).status_code
            == 413
        )
        assert api.post("/api/messages", content=b"{").status_code == 422
        assert api.post("/api/messages", json=message("a\0", "ana", "hi")).status_code == 422
        assert api.get("/api/messages/none").status_code == 404
        smuggled = message("m", "ana", "thanks") | {"reading": {"intent": "undo"}}
        assert api.post("/api/messages", json=smuggled).json()["outcome"] == "ignored"


@on_sqlite
def test_with_no_token_set_the_api_refuses_everything(shop):
    with serving(shop, SHIFTLOCK_API_TOKEN="") as api:
        for header in ("Bearer", "Bearer None"):
            refusal = api.get("/api/schedule", headers={"Authorization": header})
            assert (refusal.status_code, "SHIFTLOCK_API_TOKEN" in refusal.text) == (401, True)


@pytest.mark.parametrize("database", [pytest.param("postgres", marks=pytest.mark.postgres)])
def test_a_slow_answer_is_a_202_and_a_stop_finishes_the_batch(shop):
    with serving(shop) as api:
        with shop.store.locked(Lock.LANE, idle_seconds=120):
            slow = api.post("/api/messages", json=message("a/b", "ana", "take SAT1"))
            assert slow.status_code == api.get(slow.headers["location"]).status_code == 202
            api.process.send_signal(signal.SIGINT)
        assert api.process.wait(60) == 0
    assert shop.holders("SAT1") == ["ana"]
    assert "Traceback" not in api.log.read_text()


@pytest.mark.chaos
@pytest.mark.parametrize("database", [pytest.param("postgres", marks=pytest.mark.postgres)])
def test_the_service_rides_out_a_restart_of_the_database(shop, postgres):
    with serving(shop) as api:
        postgres.stop()
        try:
            assert (
                api.post("/api/messages", json=message("m", "ana", "take SAT1")).status_code == 503
            )
            eventually(lambda: api.get("/healthz").status_code == 503)
        finally:
            postgres.start()
        eventually(
            lambda: (
                api.post("/api/messages", json=message("m", "ana", "take SAT1")).status_code == 200
            )
        )
    assert "Traceback" not in api.log.read_text()
