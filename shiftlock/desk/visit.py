"""One request to the desk: who makes it, the page that it gets, and its turn in the lane."""

import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Form, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import StringConstraints

from connectors.database import desk, outbox
from connectors.database.coordinating import managers_turn
from connectors.database.store import Store
from domain.house import House
from domain.replies import counted
from domain.schedule import Person
from domain.turn import Turn

COOKIE = "shiftlock_desk"
NO_SEAT = "No seat was left, so nothing has changed. They have been told."
# No database takes NUL.
_TEXT = StringConstraints(strip_whitespace=True, max_length=1_000, pattern=r"^[^\x00]*$")
Entered = Annotated[str, Form(), _TEXT]
Asked = Annotated[str, Query(), _TEXT]
Ticked = Annotated[bool, Form()]
Id = Annotated[int, Form(ge=1, lt=2**31)]
PageNumber = Annotated[int, Query(ge=1, le=100_000)]
_COMMAND_LINE_HINT = re.compile(r" See `shiftlock [^`]*`\.| Add --override to do it anyway\.")


def url(page: str, /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value})
    return f"/desk/{page}{'?' * bool(given)}{given}"


TEMPLATES = Environment(
    loader=PackageLoader("shiftlock.desk"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(url=url, counted=counted)


@dataclass
class Flash:
    """What became of a form, shown once on the next page."""

    lines: list[str]
    failed: bool = False
    # A form that failed, so that nothing need be typed again.
    action: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    can_override: bool = False


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.store: Store = request.app.state.store
        self.is_demo: bool = request.app.state.is_demo
        self._flashes: dict[str, Flash] = request.app.state.flashes
        self._said: list[str] = []
        self._found_no_seat = False

    @property
    def manager(self) -> Person:
        manager: Person = self.request.state.manager
        return manager

    @property
    def is_signed_in(self) -> bool:
        return bool(getattr(self.request.state, "manager", None))

    @cached_property
    def house(self) -> House:
        return self.store.house()

    @cached_property
    def now(self) -> datetime:
        with self.store.connect() as connection:
            return self.store.now(connection)

    @cached_property
    def csrf(self) -> str:
        """Only a page that was given the session's cookie can know it."""
        secret = self.request.cookies.get(COOKIE, "").encode(errors="replace")
        return hmac.digest(secret, b"csrf", "sha256").hex()

    @cached_property
    def flash(self) -> Flash | None:
        """A page that refreshes itself leaves it for the page that it was meant for."""
        return None if "x-refresh" in self.request.headers else self._flashes.pop(self.csrf, None)

    @property
    def here(self) -> str:
        return f"{self.request.url.path}?{self.request.url.query}".removesuffix("?")

    def but(self, **changes: object) -> str:
        """This page's address, with some of its query changed."""
        query = {**self.request.query_params, **changes}
        return self.request.url.path + url("", **query).removeprefix("/desk/")

    def entered(self, action: str, name: str, otherwise: object = "") -> object:
        flash = self.flash
        failed = flash.fields if flash and flash.action == f"/desk/{action}" else {}
        return failed.get(name, otherwise)

    def local(self, moment: datetime, form: str = "%a %-d %b, %H:%M") -> str:
        return moment.astimezone(self.house.zone).strftime(form)

    def waiting(self) -> int:
        return desk.count_open_items(self.store) + len(self.notices)

    @cached_property
    def notices(self) -> list[outbox.Stored]:
        return desk.unseen_notices(self.store)

    def page(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        page = TEMPLATES.get_template(f"{template}.html")
        return HTMLResponse(page.render(values, visit=self), status)

    def trouble(self, why: str, status: int) -> HTMLResponse:
        return self.page("trouble", status, why=_COMMAND_LINE_HINT.sub("", why))

    @contextmanager
    def turn(self) -> Iterator[Turn]:
        with managers_turn(self.store, self.manager.email) as turn:
            yield turn
        self._said += turn.answer
        self._found_no_seat = any(a.outcome == "taken" for a in turn.board.journal.attempts)

    def done(self, *lines: str, to: str | None = None) -> RedirectResponse:
        if self._found_no_seat:
            return self.go_back(Flash([NO_SEAT, *lines], failed=True), to)
        return self.go_back(Flash([*self._said, *lines]), to)

    def go_back(self, flash: Flash, to: str | None = None) -> RedirectResponse:
        flash.lines = [_COMMAND_LINE_HINT.sub("", line) for line in flash.lines]
        self._flashes[self.csrf] = flash
        back = to or self.request.state.fields.get("back", "")
        return RedirectResponse(back if back.startswith("/desk/") else url("week"), 303)


async def _visit(request: Request) -> Visit:
    visit = Visit(request)
    if request.method == "POST" and visit.is_signed_in:
        form = await request.form()
        if not hmac.compare_digest(str(form.get("csrf")).encode(), visit.csrf.encode()):
            raise HTTPException(403, "That form is out of date. Load the page again.")
        request.state.fields = {k: v for k, v in form.items() if isinstance(v, str)}
    return visit


CHECKED = Depends(_visit)
Visiting = Annotated[Visit, CHECKED]
