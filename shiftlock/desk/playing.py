"""The demo's box for writing as any sample person. A real desk has no such page."""

from concurrent.futures import wait

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from connectors.database import desk
from shiftlock.desk.visit import Asked, Entered, Visiting, url
from shiftlock.service import Service
from shiftlock.web.api import ANSWER_SECONDS
from tasks.pipeline import envelope_of

SHOWN = 8
router = APIRouter()


@router.get("/try")
def conversation(visit: Visiting, person: Asked = "") -> Response:
    writer = visit.house.person(person) if person else next(iter(visit.house.people.values()))
    told = desk.told(visit.store, writer.id, SHOWN)
    wrote = desk.messages(visit.store, [row.message_id for row in told if row.kind == "reply"])
    return visit.page("try", writer=writer, told=told[::-1], wrote=wrote)


@router.post("/try")
def write(visit: Visiting, person: Entered, text: Entered) -> Response:
    service: Service = visit.request.app.state.service
    envelope = envelope_of(visit.house.person(person).email, text)
    service.submit(envelope).result()
    wait([service.result(envelope.id)], ANSWER_SECONDS)
    return RedirectResponse(url("try", person=person), 303)
