"""A manager's way into the lane, for every interface."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from connectors.database import inbox, reports
from connectors.database.store import Store
from domain import questions, review
from domain.aftermath import turn_of
from domain.errors import ShiftlockError
from domain.journal import Cause
from domain.schedule import Person
from domain.turn import Turn


@contextmanager
def managers_turn(store: Store, email: str | None, source: str = "coordinator") -> Iterator[Turn]:
    """With no email, whoever can run the command line is the coordinator."""
    with store.lane() as board:
        actor = board.house.person(email) if email else None
        if actor and not actor.can_manage:
            raise ShiftlockError(f"{actor.name} is not a manager.")
        with turn_of(board, Cause(source, actor)) as turn:
            yield turn


def link_sender(store: Store, item: int, email: str, manager: str | None) -> Person:
    """Give an unknown sender's address to a person, and queue their message again."""
    with managers_turn(store, manager) as turn:
        question, person = review.for_coordinator(turn, item, "review"), turn.house.person(email)
        if question.reason != "unknown_sender" or (message := question.message_id) is None:
            raise ShiftlockError(f"Review {item} is not from an unknown sender.")
        address = reports.sender_of(store, message)
        owner = turn.house.by_email.get(address, person)
        if owner != person or not person.active:
            raise ShiftlockError(f"{owner.name} is deactivated, or already has that address.")
        turn.board.save_person(replace(person, addresses=tuple({*person.addresses, address})))
    # The item closes last, so that a crash in between leaves it to be done again.
    inbox.run_again(store, message)
    with managers_turn(store, manager) as turn:
        questions.close(turn, review.for_coordinator(turn, item, "review"))
    return person
