"""The history of a shift, a person or a message, and a person's calendar feed."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from connectors.database import desk, reports, sessions
from domain.errors import ShiftlockError
from domain.text import fold
from shiftlock.desk import links
from shiftlock.desk.steps import Step, lines_of, steps_of
from shiftlock.desk.visit import Asked, Entered, PageNumber, Ticked, Visit, Visiting

A_PAGE = 50
Number = Annotated[int, Query(ge=0, lt=2**31)]
router = APIRouter()


@router.get("/history")
def history(
    visit: Visiting,
    find: Asked = "",
    shift: Asked = "",
    person: Number = 0,
    message: Number = 0,
    page: PageNumber = 1,
) -> Response:
    store, skip = visit.store, (page - 1) * A_PAGE
    if find:
        return _search(visit, find, page)
    if message:
        return _message(visit, message)
    if person:
        return _person(visit, person, page)
    if shift:
        return _shift(visit, shift, page)
    latest = [Step(m.received_at, m.id) for m in desk.latest_messages(store, A_PAGE + 1, skip)]
    return _timeline(visit, latest, page)


def _search(visit: Visit, words: str, page: int) -> Response:
    with visit.store.look() as board:
        shift = board.get(words)
    if shift:
        return _shift(visit, shift.id, page)
    if (number := words.removeprefix("#")).isdecimal() and int(number) < 2**31:
        return _message(visit, int(number))
    known = visit.house.by_email.get(words.lower())
    everyone = visit.house.people.values()
    people = [known] if known else [p for p in everyone if fold(words) in fold(p.name)]
    if len(people) == 1:
        return _person(visit, people[0].id, page)
    return _timeline(visit, [], 1, people=people[:A_PAGE])


def _shift(visit: Visit, id_: str, page: int) -> Response:
    with visit.store.look() as board:
        shift = board.shift(id_)
    steps = steps_of(reports.history(visit.store, shift.id, None))
    return _timeline(visit, steps[(page - 1) * A_PAGE :], page, shift=shift)


def _person(visit: Visit, id_: int, page: int) -> Response:
    store = visit.store
    if not (person := visit.house.people.get(id_)):
        raise ShiftlockError("There is no such person.")
    steps = steps_of(reports.history(store, None, id_), desk.answered_to(store, id_))
    has_feed = bool(sessions.held_by(store, person, "feed"))
    return _timeline(visit, steps[(page - 1) * A_PAGE :], page, person=person, has_feed=has_feed)


def _message(visit: Visit, id_: int) -> Response:
    store = visit.store
    if not (message := desk.messages(store, [id_]).get(id_)):
        raise ShiftlockError(f"There is no message {id_}.")
    events = [
        event
        for shift in desk.shifts_asked_for(store, id_)
        for event in reports.history(store, shift, None)
        if event.message_id == id_
    ]
    steps = steps_of(events) or [Step(message.received_at, id_)]
    notices = desk.notices_from(store, id_)
    with store.look() as board:
        asked = map(board.questions.get, sorted({n.question_id for n in notices if n.question_id}))
        items = [item for item in asked if item and item.kind in ("review", "approval")]
    return _timeline(visit, steps, 1, message=message, notices=notices, items=items)


def _timeline(visit: Visit, steps: list[Step], page: int, **subject: Any) -> Response:
    shown = steps[:A_PAGE]
    with visit.store.look() as board:
        board.ids.need(fold(event.shift_id) for step in shown for event in step.events[:A_PAGE])
        lines = lines_of(board, [Step(s.at, s.message_id, s.events[:A_PAGE]) for s in shown])
    return visit.page(
        "history",
        steps=list(zip(shown, lines, strict=True)),
        messages=desk.messages(visit.store, [s.message_id for s in shown if s.message_id]),
        page=page,
        more=len(steps) > A_PAGE,
        **subject,
    )


@router.post("/feed")
def new_feed(visit: Visiting, person: Entered, send: Ticked = False) -> Response:
    owner = visit.house.person(person)
    if send:
        channel = links.send_feed(visit.store, owner)
        return visit.done(f"{owner.name} has been sent a new feed by {channel}.")
    link = links.feed_link(visit.store, owner)
    return visit.done(f"Give this to {owner.name} alone. It is not shown again.", link)


@router.post("/revoke-feed")
def revoke_feed(visit: Visiting, person: Entered) -> Response:
    sessions.revoke(visit.store, owner := visit.house.person(person), "feed")
    return visit.done(f"{owner.name}'s feed has ended.")
