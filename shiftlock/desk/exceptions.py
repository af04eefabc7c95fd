"""What waits for a person, urgent first, and the answers to it."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from pydantic import Field

from connectors.database import desk, outbox, reports, selling
from connectors.database.coordinating import link_sender
from domain import replies, review
from domain.deals import Question
from domain.house import days_from
from domain.journal import Cause
from domain.payments import refunds
from domain.payments.terms import given_up
from domain.schedule import in_order
from domain.text import one_line
from domain.turn import Turn
from shiftlock.desk.editing import person_named
from shiftlock.desk.visit import Entered, Id, PageNumber, Ticked, Visiting

A_PAGE = 40
DAYS_OFFERED = 14
# Whether it is urgent, the item or notice, and the sender and text of the message behind it.
Entry = tuple[bool, Question | outbox.Stored, str, str]
router = APIRouter()


@router.get("/exceptions")
def exceptions(visit: Visiting, choose: int = 0, page: PageNumber = 1) -> Response:
    items = reports.open_items(visit.store)
    entries: list[Entry] = [(item.urgent, item, sender, text) for item, sender, text in items]
    entries += [(row.urgent, row, "", row.text) for row in visit.notices]
    entries.sort(key=lambda entry: not entry[0])
    with visit.store.look() as board:
        turn = Turn(board, Cause("coordinator"))
        cards = [
            {"it": it, "sender": sender, "text": text}
            | (_item(turn, it, it.id == choose) if isinstance(it, Question) else _notice(turn, it))
            for _, it, sender, text in entries[(page - 1) * A_PAGE :][:A_PAGE]
        ]
        payments = {
            each.id: refunds.in_words(turn, replies.PAYMENT_EXCEPTION, each)
            for each in selling.listed(visit.store, "exception")
        }
    return visit.page(
        "exceptions",
        payments=payments,
        cards=cards,
        count=len(entries) + len(payments),
        urgent=sum(entry[0] for entry in entries),
        page=page,
        more=len(entries) > page * A_PAGE,
    )


def _item(turn: Turn, item: Question, choosing: bool) -> dict[str, Any]:
    board, person = turn.board, turn.house.people.get(item.asker or 0)
    card: dict[str, Any] = {
        "kind": item.kind,
        "person": person,
        "at": item.opened_at,
        "why": f"{replies.DOUBTS[item.reason]}." if item.kind == "review" else "",
        "options": [turn.describe(deal, None) for deal in item.options],
        "paid": item.kind == "approval" and [each.price for each in given_up(board, item.deal)],
    }
    if choosing and person:
        days = days_from(turn.house.day_of(turn.now), DAYS_OFFERED)
        vacant = sorted(board.suited_to(person, days, vacant=True), key=in_order)
        card["choices"] = {
            verb: {s.id: turn.words.shift(s) for s in shifts if s.end > turn.now}
            for verb, shifts in (("drop", board.held_by(person.id)), ("take", vacant))
        }
    return card


def _notice(turn: Turn, row: outbox.Stored) -> dict[str, Any]:
    is_alert = row.recipient == "coordinator"
    named = (turn.board.get(id_) for id_ in replies.shifts_named(row.body)[:3] if is_alert)
    return {
        "kind": "alert" if is_alert else "undelivered",
        "person": turn.house.people.get(row.person_id or 0),
        "at": row.created_at,
        "shifts": [shift for shift in named if shift],
    }


@router.post("/resolve")
def resolve(
    visit: Visiting,
    item: Id,
    option: Annotated[int | None, Form()] = None,
    take: Entered = "",
    drop: Entered = "",
    dismiss: Ticked = False,
    note: Entered = "",
    override: Ticked = False,
) -> Response:
    with visit.turn() as turn:
        question, deal = review.for_coordinator(turn, item, "review"), None
        if option is not None:
            deal = review.option(turn, question, option)
        elif not dismiss:
            deal = review.chosen(turn, question, [take] if take else [], [drop] if drop else [])
        review.settle(turn, question, deal, one_line(note), override)
    return visit.done(f"Review {item} is closed.")


@router.post("/approve")
def approve(visit: Visiting, item: Id, override: Ticked = False) -> Response:
    with visit.turn() as turn:
        review.approve(turn, review.for_coordinator(turn, item, "approval"), override)
    return visit.done()


@router.post("/deny")
def deny(visit: Visiting, item: Id, note: Entered = "") -> Response:
    with visit.turn() as turn:
        review.deny(turn, review.for_coordinator(turn, item, "approval"), one_line(note))
    return visit.done(f"Approval {item} is turned down.")


@router.post("/refund-request")
def refund_request(visit: Visiting, item: Id) -> Response:
    with visit.turn() as turn:
        refunds.refund_request(turn, review.for_coordinator(turn, item, "approval"))
    return visit.done()


@router.post("/payment")
def answer_payment(visit: Visiting, payment: Entered, refund: Ticked = False) -> Response:
    with visit.turn() as turn:
        (refunds.refund_by_order if refund else refunds.settle)(turn, payment)
    return visit.done()


@router.post("/link")
def link(visit: Visiting, item: Id, person: Entered) -> Response:
    email = person_named(visit.house, person).email
    linked = link_sender(visit.store, item, email, visit.manager.email)
    return visit.done(f"Linked to {linked.name}. The message is being read again.")


@router.post("/resend")
def resend(visit: Visiting, notice: Id) -> Response:
    outbox.send_again(visit.store, notice)
    return visit.done(f"Notice {notice} is queued again.")


@router.post("/seen")
def seen(
    visit: Visiting, notice: Annotated[list[Annotated[int, Field(ge=1, lt=2**31)]], Form()]
) -> Response:
    desk.mark_seen(visit.store, notice)
    return visit.done(f"Cleared {replies.counted(len(notice), 'notice')}.")
