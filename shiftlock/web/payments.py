"""Buyers, and the provider's webhooks."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from connectors.database import selling
from connectors.payments import BadWebhook, provider_for
from domain.errors import ShiftlockError
from domain.importing.people import email_address
from domain.messages import Label
from domain.text import one_line
from shiftlock.web.api import NEEDS_TOKEN, Running

WEBHOOK = "/webhooks/payments"
router = APIRouter()


class Buyer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    email: Label
    name: Annotated[Label, Field(max_length=200)]
    roles: list[Label] = Field([], max_length=20, description="For shifts that need a role.")


@router.post("/api/buyers", dependencies=NEEDS_TOKEN)
def register_buyer(buyer: Buyer, service: Running) -> dict[str, str | bool]:
    """Let someone who is not on the staff book seats that have a price. Safe to repeat."""
    try:
        email = email_address(buyer.email)
    except ShiftlockError:
        fault = {"loc": ["body", "email"], "msg": "Not an email address", "type": "value_error"}
        raise HTTPException(422, [fault]) from None
    name, roles = one_line(buyer.name) or email, tuple(map(one_line, buyer.roles))
    person = selling.register_buyer(service.store, email, name, roles)
    return {"email": person.email, "buyer": person.buyer, "active": person.active}


@router.post(WEBHOOK, include_in_schema=False)
async def webhook(request: Request, service: Running) -> dict[str, bool]:
    """The signature stands in for the token. An event is stored before it is acknowledged."""
    if not (settings := service.store.settings.payments):
        raise HTTPException(404, "Payments are not set up.")
    try:
        event = provider_for(settings).event(await request.body(), request.headers)
    except BadWebhook as error:
        raise HTTPException(400, str(error)) from None
    if event.news:
        await run_in_threadpool(selling.store_event, service.store, event.id, event.news)
        service.payments_due.set()
    return {"stored": event.news is not None}
