"""The HTTP API. A structured request is a message too, and waits its turn in the same line."""

import asyncio
import json
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from connectors.database import inbox, outbox
from domain.errors import ShiftlockError
from domain.messages import Arrival, Envelope, Label, Outcome, Result
from domain.reading.meaning import Ask, Mention, Reading
from domain.text import fold
from shiftlock import views
from shiftlock.service import Service

ANSWER_SECONDS = 5
MAX_NOTICES = 500
# The guard checks the token; this only puts it in the OpenAPI document.
NEEDS_TOKEN = [Depends(HTTPBearer(auto_error=False))]
router = APIRouter(prefix="/api", dependencies=NEEDS_TOKEN)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Running = Annotated[Service, Depends(_service)]
Key = Annotated[Label, Header(alias="Idempotency-Key", description="The message's id.")]


class Answer(BaseModel):
    id: str
    outcome: Outcome
    actions: list[dict[str, str | bool]]
    reply: str
    payment_url: str | None = Field(None, description="Where to pay for a seat that is held.")


class Booking(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    person: Label = Field(description="Their email.")
    shift: Label = Field(description="Its id.")


class Swap(Booking):
    for_shift: Label
    colleague: Label | None = Field(None, alias="with", description="Whom to trade with.")


class Hold(Booking):
    minutes: int = Field(15, ge=1, le=24 * 60)


REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"description": "The body is not text."},
    401: {"description": "The token is missing or wrong."},
    413: {"description": "The body is too large."},
    429: {"description": "Too many calls. Wait for `Retry-After`."},
    503: {"description": "The database cannot be reached. It is safe to send this again."},
}
ANSWERS: dict[int | str, dict[str, Any]] = {
    200: {"model": Answer, "description": "Decided. A no is a 200 too: see `outcome`."},
    202: {"description": "Stored, but not decided yet. Ask at the address in `Location`."},
    404: {"description": "There is no such person, shift or message. Nothing was stored."},
    409: {"description": "Another message has this id or key."},
}


@router.post("/messages", responses=ANSWERS)
async def post_message(message: Envelope, service: Running) -> JSONResponse:
    """Hand over what someone wrote. The same id, sender and text always get the same answer."""
    if not await asyncio.wrap_future(service.submit(message)):
        raise HTTPException(409, "Another message already has this id or key.")
    answer = asyncio.wrap_future(service.result(message.id))
    await asyncio.wait([answer], timeout=ANSWER_SECONDS)
    return _answer(message.id, answer.result() if answer.done() else None)


@router.get("/messages/{id:path}", responses=ANSWERS)
def get_message(id: Label, service: Running) -> JSONResponse:
    """The answer to a message or to a structured request."""
    for result in inbox.results(service.store, [inbox.key_of(id, "api")]).values():
        return _answer(id, result)
    raise HTTPException(404, "No message has this id.")


def _answer(id_: str, result: Result | None) -> JSONResponse:
    if result:
        return JSONResponse(result.as_json(id_))
    return JSONResponse({"id": id_}, 202, {"Location": f"/api/messages/{quote(id_, safe='')}"})


@router.post("/take", responses=ANSWERS)
async def take(booking: Booking, key: Key, service: Running) -> JSONResponse:
    """Claim a seat. One with a price is held, and the outcome is `pending`."""
    return await _structured("take", booking, key, service)


@router.post("/drop", responses=ANSWERS)
async def drop(booking: Booking, key: Key, service: Running) -> JSONResponse:
    """Free a seat."""
    return await _structured("drop", booking, key, service)


@router.post("/swap", responses=ANSWERS)
async def swap(booking: Swap, key: Key, service: Running) -> JSONResponse:
    """Move into a free seat, or else ask a holder to trade."""
    return await _structured("swap", booking, key, service)


@router.post("/hold", responses=ANSWERS)
async def hold(booking: Hold, key: Key, service: Running) -> JSONResponse:
    """Keep a seat for some minutes. The outcome is `pending` if it is held."""
    return await _structured("hold", booking, key, service)


@router.post("/confirm", responses=ANSWERS)
async def confirm(booking: Booking, key: Key, service: Running) -> JSONResponse:
    """Take a held seat. After the hold has run out, this still succeeds if a seat is free."""
    return await _structured("confirm", booking, key, service)


@router.post("/release", responses=ANSWERS)
async def release(booking: Booking, key: Key, service: Running) -> JSONResponse:
    """Give up a hold. A confirmed seat is freed by `drop`."""
    return await _structured("release", booking, key, service)


async def _structured(
    verb: Literal["take", "drop", "swap", "hold", "confirm", "release"],
    booking: Booking,
    key: str,
    service: Service,
) -> JSONResponse:
    await run_in_threadpool(_check_names, booking, key, service)
    shift = (Mention("id", fold(booking.shift)),)
    if verb == "hold" or verb == "release":
        reading = Reading(verb, about=shift, hold_minutes=getattr(booking, "minutes", 0))
    elif isinstance(booking, Swap):
        colleague = Mention("person", booking.colleague.lower()) if booking.colleague else None
        wanted = (Mention("id", fold(booking.for_shift)),)
        reading = Reading("request", (Ask("swap", shift, wanted, colleague=colleague),))
    else:
        reading = Reading("request", (Ask("drop" if verb == "drop" else "take", shift),))
    text = f"{verb} {json.dumps(booking.model_dump(by_alias=True))}"
    return await post_message(
        Arrival(id=key, sender=booking.person, text=text, reading=reading), service
    )


def _check_names(booking: Booking, key: str, service: Service) -> None:
    """A program's slip is an error for the program, not a question for the coordinator."""
    with service.store.look() as board:
        try:
            board.house.person(booking.person)
            board.shift(booking.shift)
            if isinstance(booking, Swap):
                board.house.person(booking.colleague or booking.person)
                board.shift(booking.for_shift)
        except ShiftlockError as error:
            if not inbox.results(service.store, [inbox.key_of(key, "api")]):
                raise HTTPException(404, str(error)) from None


@router.get("/schedule")
def schedule(
    service: Running, days: Annotated[int | None, Query(ge=1, le=36_500)] = None
) -> JSONResponse:
    """The coming shifts, as `shiftlock schedule --json` gives them."""
    return JSONResponse(views.schedule(service.store, days))


@router.get("/notices")
def notices(service: Running, after: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> JSONResponse:
    """What people are to be told besides replies, in order. A null `to` is the coordinator."""
    rows = outbox.notices_after(service.store, after, MAX_NOTICES)
    return JSONResponse(views.notices(service.store, rows))
