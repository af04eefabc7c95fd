"""Puts the routes together, and runs them beside the service."""

import os
import signal
import sys
import time
from collections.abc import Callable
from datetime import datetime
from importlib.metadata import version
from threading import Event, Thread
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from connectors.database import health, interlock, sessions
from connectors.database.store import Store
from connectors.payments import provider_for
from domain.errors import ShiftlockError
from flows.recorder import Recorder
from shiftlock.desk.app import make_desk
from shiftlock.service import Service
from shiftlock.web import api, payments, sealed
from shiftlock.web.guard import MAX_BODY_BYTES, Guard
from shiftlock.web.listening import listen_on, server_for


class Demo(NamedTuple):
    """What the demo does once the service listens, and once it has stopped."""

    started: Callable[[], None]
    stopped: Callable[[], None]


def make_app(service: Service, recorder: Recorder, is_demo: bool = False) -> FastAPI:
    # The interactive pages would load scripts from elsewhere.
    app = FastAPI(
        title="Shiftlock",
        version=version("shiftlock"),
        docs_url=None,
        redoc_url=None,
        responses=api.REFUSALS,
    )
    app.state.service, app.state.store = service, service.store
    app.include_router(api.router)
    app.include_router(payments.router)
    app.include_router(sealed.router)
    app.mount("/desk", make_desk(service, is_demo))
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    open_paths = "/healthz", "/c/", "/desk", payments.WEBHOOK
    app.add_middleware(Guard, token=service.store.settings.api_token, open_paths=open_paths)

    @app.get("/healthz")
    async def healthz() -> JSONResponse:
        """200 while messages are being handled. It needs no token."""
        status = {"ok": service.is_healthy, "recording": recorder.is_recording}
        return JSONResponse(status, 200 if status["ok"] else 503)

    @app.get("/metrics", response_class=PlainTextResponse, dependencies=api.NEEDS_TOKEN)
    def metrics() -> Response:
        """`shiftlock status`, for Prometheus."""
        return Response(_metrics(service.store), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(ShiftlockError)
    async def unavailable(_: Request, error: ShiftlockError) -> JSONResponse:
        return JSONResponse({"detail": f"{error} It is safe to send this again."}, 503)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = [{key: fault[key] for key in ("loc", "msg", "type")} for fault in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    return app


def _metrics(store: Store) -> bytes:
    status, registry = health.status(store), CollectorRegistry()

    def gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> None:
        family = Gauge(f"shiftlock_{name}", meaning, [label], registry=registry)
        for key, value in values.items():
            family.labels(key).set(value)

    for measure, meaning in (("depth", "Items waiting"), ("age_seconds", "Age of the oldest")):
        values = {name: queue[measure] for name, queue in status["queues"].items()}
        gauge(f"queue_{measure}", meaning, "queue", values)
    gauge("messages_last_day", "Messages decided", "outcome", status["outcomes_last_day"])
    gauge("latency_seconds", "From storing to deciding", "quantile", status["latency_seconds"])
    errors = {
        name: datetime.fromisoformat(e["at"]).timestamp()
        for name, e in status["last_errors"].items()
    }
    gauge("last_error_timestamp_seconds", "When a connector last failed", "connector", errors)
    return generate_latest(registry)


def serve(store: Store, host: str, port: int, demo: Demo | None = None) -> None:
    # The recorder adds the address of a Prefect server, which ends with this process.
    environment = dict(os.environ)
    listener = listen_on(host, port)
    if store.settings.payments:
        provider_for(store.settings.payments)  # Or else the first webhook waits for the import.
    os.environ.setdefault("PREFECT_LOGGING_LEVEL", "WARNING")
    recorder = Recorder(store, store.settings.home / "prefect", lambda url: _say(f"Prefect: {url}"))
    service = Service(store, recorder)
    server = server_for(make_app(service, recorder, is_demo=bool(demo)))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    port, local = listener.getsockname()[1], {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    local = f"[{local}]" if ":" in local else local
    sessions.set_address(store, "listening", f"http://{local}:{port}")
    _say(f"Shiftlock: http://{host}:{port}")
    if demo:
        demo.started()
    else:
        _say(f"Desk: {sessions.address(store)}/desk/ (sign in with `shiftlock desk link EMAIL`)")
        if not store.settings.api_token:
            _say("The API refuses everything until SHIFTLOCK_API_TOKEN is set.")
    service.start()
    restoring = Event()
    if store.file:
        Thread(target=_make_way, args=(store, server, restoring), daemon=True).start()
    try:
        server.run([listener])
    finally:
        service.stop()
    if restoring.is_set():
        # Nothing that this process remembers would be true of the restored data.
        _say("Restarting, once the restore is done.")
        os.execve(sys.executable, sys.orig_argv, environment)
    if demo:
        demo.stopped()
    _say("Stopped.")
    os._exit(0)


def _make_way(store: Store, server: uvicorn.Server, restoring: Event) -> None:
    # With no database to wait for, a restore can come and go between two looks.
    while not (interlock.is_being_restored(store.settings.home) or store.is_replaced):
        time.sleep(1)
    if not server.should_exit:
        restoring.set()
        server.should_exit = True


def _say(line: str) -> None:
    print(line, flush=True)
