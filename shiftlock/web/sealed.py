"""The routes behind sealed links and calendar feeds. They face the internet and need no token."""

import logging
from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response

from connectors import sealed
from connectors.database.store import Store
from shiftlock.desk.feeds import calendar_for
from shiftlock.web.listening import listen_on, server_for
from tasks.failures import describe

log = logging.getLogger(__name__)
MAX_AT_ONCE = 500
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_TYPES = {"page.html": "text/html", "page.css": "text/css", "page.js": "text/javascript"}
_FILES = {name: (Path(__file__).with_name("sealed_page") / name).read_bytes() for name in _TYPES}

router = APIRouter(prefix="/c", include_in_schema=False)


@router.api_route("/{name}", methods=["GET", "HEAD"])
async def page(name: str) -> Response:
    """Every link gets the same page, so that a preview learns nothing."""
    name = name if name in _FILES else "page.html"
    return Response(_FILES[name], headers=HEADERS, media_type=_TYPES[name])


@router.get("/{id_}/sealed")
def ciphertext(id_: str, request: Request) -> Response:
    return _found(sealed.ciphertext_of, request, id_, "application/octet-stream")


@router.api_route("/feed/{secret}.ics", methods=["GET", "HEAD"])
def feed(secret: str, request: Request) -> Response:
    return _found(calendar_for, request, secret, "text/calendar")


def _found(
    find: Callable[[Store, str], bytes | None], request: Request, key: str, media_type: str
) -> Response:
    try:
        found = find(request.app.state.store, key)
    except Exception as error:
        # Its text names the database, which is not for the public.
        log.error("A link could not be read: %s", describe(error))
        return Response(status_code=503, headers=HEADERS)
    # Not 404, which a proxy that is set up wrongly would answer too.
    return Response(found, 200 if found else 410, HEADERS, media_type)


def serve_alone(store: Store, host: str, port: int) -> None:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.store = store
    app.include_router(router)
    listener = listen_on(host, port)
    print(f"Sealed links: http://{host}:{listener.getsockname()[1]}", flush=True)
    server_for(app, limit_concurrency=MAX_AT_ONCE).run([listener])
