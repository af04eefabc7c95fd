"""Puts the desk's pages together. The service mounts them at /desk."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from connectors.database.engine import DatabaseUnavailable
from domain.errors import Overridable, ShiftlockError
from shiftlock.desk import demand, editing, exceptions, history, playing, signing_in, upload, week
from shiftlock.desk.gate import Gate
from shiftlock.desk.visit import CHECKED, Flash, Visit
from shiftlock.service import Service


def make_desk(service: Service, is_demo: bool) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[CHECKED], redirect_slashes=False)
    app.state.service, app.state.store, app.state.is_demo = service, service.store, is_demo
    app.state.flashes, app.state.uploads = {}, {}
    for pages in (signing_in, week, editing, upload, exceptions, demand, history):
        app.include_router(pages.router)
    if is_demo:
        app.include_router(playing.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Gate)

    @app.exception_handler(ShiftlockError)
    def refused(request: Request, error: ShiftlockError) -> Response:
        if isinstance(error, DatabaseUnavailable):
            raise error
        return _explain(request, str(error), isinstance(error, Overridable))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{str(f['loc'][-1]).capitalize()}: {f['msg']}." for f in error.errors())
        return _explain(request, "\n".join(faults))

    @app.exception_handler(HTTPException)
    def not_served(request: Request, error: HTTPException) -> Response:
        return Visit(request).trouble(error.detail, error.status_code)

    return app


def _explain(request: Request, why: str, can_override: bool = False) -> Response:
    """A form goes back to its page, with what was typed."""
    if not (fields := getattr(request.state, "fields", None)):
        return Visit(request).trouble(why, 400)
    flash = Flash(why.splitlines(), True, request.url.path, fields, can_override)
    return Visit(request).go_back(flash)
