"""Who may come in, checked for every path before a request's body is read."""

import logging

from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from connectors.database import sessions
from connectors.spreadsheets import MAX_BYTES
from shiftlock.desk.visit import COOKIE, Visit
from shiftlock.web import sealed
from shiftlock.web.guard import MAX_BODY_BYTES
from tasks.failures import describe

log = logging.getLogger(__name__)
OPEN_PATHS = ("/desk/sign-in", "/desk/static/")
HEADERS = sealed.HEADERS | {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
}


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        answering = False

        async def with_headers(message: Message) -> None:
            nonlocal answering
            answering = True
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope)
        try:
            admitted = await run_in_threadpool(self._admit, request)
            await admitted(scope, receive, with_headers)
        except Exception as error:
            if answering:
                raise
            # Its own text may quote a message, or name the database.
            log.error("The desk: %s", describe(error))
            why = "That did not work, and the service's log says where. Please try again."
            await Visit(request).trouble(why, 503)(scope, receive, with_headers)

    def _admit(self, request: Request) -> ASGIApp:
        visit, path = Visit(request), request.scope["path"]
        site = request.headers.get("sec-fetch-site", "same-origin")
        if request.method not in ("GET", "HEAD") and site != "same-origin":
            return visit.trouble("That form came from another site, so nothing was done.", 403)
        if path.startswith(OPEN_PATHS):
            return self._app
        secret = request.cookies.get(COOKIE)
        request.state.manager = secret and sessions.owner(visit.store, "session", secret)
        if not request.state.manager:
            return visit.page("sign_in", 401)
        if path == "/desk/upload":
            return RequestBodyLimitMiddleware(self._app, MAX_BYTES + MAX_BODY_BYTES)
        return self._app
