"""A card for each review item and approval: shown, answered, and cleared of its message."""

import re
from datetime import datetime, timedelta

from connectors.channel import ChannelError, Letter
from connectors.database import state
from connectors.database.coordinating import link_sender, managers_turn
from connectors.database.store import Store
from connectors.slack import blocks, people
from connectors.slack.workspace import NAME, SKEW, Json, Workspace
from domain import questions, replies, review
from domain.deals import Question
from domain.house import House
from domain.journal import Cause
from domain.payments import refunds
from domain.payments.terms import given_up
from domain.turn import Turn

MOST_IN_A_MENU = 100
KEEP_TRYING = timedelta(days=30)
TEXT_WITHHELD = "This channel is not private, so read the message with: shiftlock review list"
OTHER_ANSWERS = "For any other answer: shiftlock review resolve {id}"
LINK_BY_COMMAND = "To say who this is: shiftlock review link {id} EMAIL"
LINK_WARNING = "This address becomes theirs, and the message is run again as their request."
ENDINGS = {
    "answered": "Answered by {name}.",
    "expired": "Nobody answered in time.",
    "lapsed": "It needs no answer now.",
}


def show(workspace: Workspace, channel: str, letter: Letter, question: Question) -> bool:
    """False if an earlier letter has shown the card, so that this one only chases it."""
    key, store = f"card {question.id}", workspace.store
    card = {"channel": channel, "letter": letter.id, "since": letter.created_at.isoformat()}
    with store.connect() as connection:
        known = state.get(connection, NAME, key)
        if known and known.get("ts") and known["letter"] != letter.id:
            return False
        # Noted first, so that its text is cleared even if we never hear that it was posted.
        state.put(connection, NAME, key, card)
    ts = workspace.earlier_try(channel, letter) or workspace.post(
        channel, _card(workspace, channel, letter, question), letter
    )
    with store.connect() as connection:
        state.put(connection, NAME, key, card | {"ts": ts})
    return True


def is_private(channel: Json) -> bool:
    shared = any(channel.get(flag) for flag in ("is_ext_shared", "is_pending_ext_shared"))
    return bool(channel.get("is_private")) and not shared


def _card(workspace: Workspace, channel: str, letter: Letter, question: Question) -> Json:
    more, origin = [], letter.origin
    if not is_private(workspace.call("conversations.info", channel=channel)["channel"]):
        more.append(blocks.section(TEXT_WITHHELD))
    elif origin:
        if account := re.fullmatch(f"{people.PREFIX}([a-z0-9]+)", origin.sender):
            more.append(blocks.markup(f"From <@{account[1].upper()}>"))
        sent = replies.Wording(letter.house).moment(question.opened_at)
        more.append(blocks.section(f"{origin.sender}, {sent}:\n{origin.text}"))
    if question.kind == "approval":
        answers = [
            blocks.button("Approve", f"approve {question.id}"),
            blocks.button("Turn down", f"deny {question.id}"),
        ]
        with workspace.store.look() as board:
            if given_up(board, question.deal):
                answers.append(blocks.button("Free the seat and refund", f"refund {question.id}"))
    else:
        with workspace.store.look() as board:
            turn = Turn(board, Cause(NAME))
            options = [turn.describe(deal, None) for deal in question.options]
        hint = LINK_BY_COMMAND if question.reason == "unknown_sender" else OTHER_ANSWERS
        text = f"{replies.numbered(options)}\n{hint.format(id=question.id)}"
        more += blocks.content(text)["blocks"]
        answers = [blocks.button("Change nothing", f"dismiss {question.id}")]
        answers[:0] = _menu(letter.house, question) or [
            blocks.button(f"Do {number}", f"option {question.id} {number}")
            for number in range(1, len(options) + 1)
        ]
    if workspace.settings.app_token:
        more.append(blocks.actions(answers))
    return blocks.content(heading(letter), *more)


def heading(letter: Letter) -> str:
    return f"{'URGENT. ' * letter.notice.urgent}{letter.notice.body}"


def _menu(house: House, question: Question) -> list[Json]:
    staff = sorted((p for p in house.people.values() if p.active), key=lambda p: p.name)
    if question.reason != "unknown_sender" or not 0 < len(staff) <= MOST_IN_A_MENU:
        return []
    options = [{"text": blocks.plain(f"{p.name}, {p.email}"), "value": str(p.id)} for p in staff]
    confirm = {
        "title": blocks.plain("Link this sender?"),
        "text": blocks.plain(LINK_WARNING, 300),
        "confirm": blocks.plain("Link"),
        "deny": blocks.plain("Cancel"),
    }
    menu = {"type": "static_select", "action_id": f"link {question.id}", "options": options}
    return [menu | {"placeholder": blocks.plain("This is…"), "confirm": confirm}]


def resolve(store: Store, manager: str, verb: str, item: int, action: Json) -> str:
    """Returns what to tell the manager. The lane lets only the first answer count."""
    if verb == "link":
        email = store.house().people[int(action["selected_option"]["value"])].email
        person = link_sender(store, item, email, manager)
        return f"Linked to {person.name}. The message is being run again."
    words = action["action_id"].split()
    override = "override" in words
    kind = "approval" if verb in ("approve", "deny", "refund") else "review"
    with managers_turn(store, manager, NAME) as turn:
        question = review.for_coordinator(turn, item, kind)
        if verb == "approve":
            review.approve(turn, question, override)
        elif verb == "deny":
            review.deny(turn, question)
        elif verb == "refund":
            refunds.refund_request(turn, question)
        else:
            deal = review.option(turn, question, int(words[2])) if verb == "option" else None
            review.settle(turn, question, deal, override=override)
    return "\n".join([*turn.answer, f"{kind.capitalize()} {item} is closed."])


def close_settled(workspace: Workspace, only: int | None = None) -> None:
    """Replace each card whose item has ended, wherever it was answered. Safe to repeat."""
    endings: list[tuple[str, Json, str]] = []
    with workspace.store.connect() as connection:
        turn = Turn(workspace.store.board(connection), Cause(NAME))
        for id_, card in state.starting_with(connection, NAME, "card ").items():
            question = turn.board.questions.get(int(id_)) if only in (None, int(id_)) else None
            if question and not question.is_open:
                name = turn.words.name(question.closed_by) if question.closed_by else None
                ending = ENDINGS[question.state].format(name=name or "the coordinator")
                endings.append((id_, card, f"{questions.summary(turn, question)}\n{ending}"))
    failure = None
    for id_, card, text in endings:
        try:
            if not _replace(workspace, card, text, turn.now):
                continue
        except ChannelError as error:
            if not error.permanent:
                raise
            # The app may be invited back, and the message must still go then.
            gone = "message_not_found" in str(error)
            if not gone and turn.now - datetime.fromisoformat(card["since"]) < KEEP_TRYING:
                failure = error
                continue
        with workspace.store.connect() as connection:
            state.put(connection, NAME, f"card {id_}", None)
    if failure:
        raise failure


def _replace(workspace: Workspace, card: Json, text: str, now: datetime) -> bool:
    """False while the card may still be on its way."""
    since = datetime.fromisoformat(card["since"])
    if ts := card.get("ts") or workspace.find(card["channel"], card["letter"], since):
        workspace.call("chat.update", channel=card["channel"], ts=ts, **blocks.content(text))
    return bool(ts) or now - since > SKEW
