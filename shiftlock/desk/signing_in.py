"""Opening a link only shows a button, so that a mail scanner's visit does not spend it."""

from contextlib import suppress
from threading import Lock

from fastapi import APIRouter, BackgroundTasks, Response
from fastapi.responses import RedirectResponse

from connectors.database import sessions
from connectors.database.store import Store
from domain.errors import ShiftlockError
from shiftlock.desk import links
from shiftlock.desk.visit import COOKIE, Entered, Visiting, url

# Anyone can ask, so this is the most that they can put in a manager's inbox at a time.
MAX_LIVE_LINKS = 3
router = APIRouter()
_counting = Lock()


@router.get("/sign-in")
def form(visit: Visiting) -> Response:
    return visit.page("sign_in")


@router.post("/sign-in")
def ask_for_link(visit: Visiting, email: Entered, later: BackgroundTasks) -> Response:
    """Neither the answer nor its timing says who is a manager."""
    later.add_task(_send_link, visit.store, email)
    return visit.page("sign_in", sent=True, minutes=sessions.LINK_MINUTES)


def _send_link(store: Store, email: str) -> None:
    with suppress(ShiftlockError):
        person = store.house().person(email)
        with _counting:
            if len(sessions.held_by(store, person, "link")) >= MAX_LIVE_LINKS:
                return
            link = links.sign_in_link(store, person)
        links.send_sign_in(store, person, link)


@router.api_route("/sign-in/{secret}", methods=["GET", "HEAD"])
def offer(visit: Visiting, secret: str) -> Response:
    if sessions.owner(visit.store, "link", secret):
        return visit.page("sign_in", offered=True)
    return visit.page("sign_in", 410, spent=True)


@router.post("/sign-in/{secret}")
def sign_in(visit: Visiting, secret: str) -> Response:
    store = visit.store
    manager = sessions.owner(store, "link", secret)
    if not (manager and sessions.spend(store, "link", secret)):
        return visit.page("sign_in", 410, spent=True)
    response = RedirectResponse(url("week"), 303)
    response.set_cookie(
        COOKIE,
        sessions.issue(store, "session", manager),
        max_age=int(sessions.LIFETIMES["session"].total_seconds()),
        path="/desk",
        secure=visit.request.url.scheme == "https" or sessions.address(store).startswith("https:"),
        httponly=True,
        samesite="lax",
    )
    return response


@router.post("/sign-out")
def sign_out(visit: Visiting) -> Response:
    sessions.spend(visit.store, "session", visit.request.cookies[COOKIE])
    response = RedirectResponse(url("sign-in"), 303)
    response.delete_cookie(COOKIE, path="/desk")
    return response
