"""The token and the limits, checked before a request's body is read."""

import hmac
from time import monotonic

from pydantic import SecretStr
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MAX_BODY_BYTES = 100_000
REQUESTS_A_SECOND = 2_000
MAX_AT_ONCE = 2_000


class Guard:
    def __init__(self, app: ASGIApp, token: SecretStr | None, open_paths: tuple[str, ...]) -> None:
        self._app, self._open_paths = app, open_paths
        self._token = token.get_secret_value().encode() if token else None
        self._second, self._this_second, self._in_progress = 0, 0, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(self._open_paths):
            return await self._app(scope, receive, send)
        if refusal := self._refusal(Request(scope)):
            return await refusal(scope, receive, send)
        self._in_progress += 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._in_progress -= 1

    def _refusal(self, request: Request) -> JSONResponse | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if not (
            self._token
            and scheme.lower() == "bearer"
            and hmac.compare_digest(token.encode("latin-1"), self._token)
        ):
            why = (
                "Send the bearer token."
                if self._token
                else "Set SHIFTLOCK_API_TOKEN to use the API."
            )
            return JSONResponse({"detail": why}, 401, {"WWW-Authenticate": "Bearer"})
        second = int(monotonic())
        self._second, self._this_second = second, self._this_second * (second == self._second) + 1
        if self._this_second > REQUESTS_A_SECOND or self._in_progress >= MAX_AT_ONCE:
            why = f"The limits are {REQUESTS_A_SECOND:,} calls a second, {MAX_AT_ONCE:,} at once."
            return JSONResponse({"detail": why}, 429, {"Retry-After": "1"})
        return None
