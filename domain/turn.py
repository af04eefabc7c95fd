"""One message or command at work on the board. Every change to a seat is made here."""

from collections import defaultdict
from datetime import datetime
from hashlib import sha256

from domain import replies
from domain.board import Board
from domain.deals import Deal, Question, QuestionKind
from domain.house import House
from domain.journal import Cause, Change, ChangeKind, Notice
from domain.payments.till import Checkout
from domain.schedule import Seat, Shift


class Turn:
    def __init__(self, board: Board, cause: Cause) -> None:
        self.board, self.cause = board, cause
        self.now = board.now
        self.actor = cause.actor.id if cause.actor else None
        self.message_id = cause.message.id if cause.message else None
        # Whoever wrote the message hears all in one reply. A command has no such person.
        self.speaker = self.actor if cause.message else None
        self.answer: list[str] = []
        self.answer_asks: int | None = None
        # The checkout whose link belongs in the reply.
        self.checkout: Checkout | None = None
        # What this turn has disturbed, for `aftermath` to look at.
        self.touched: dict[str, None] = {}
        self.affected: dict[int, None] = {}
        self.bookings: dict[int, dict[str, bool]] = defaultdict(dict)
        self._told: dict[tuple[int, int | None], list[str]] = defaultdict(list)

    @property
    def house(self) -> House:
        return self.board.house

    @property
    def words(self) -> replies.Wording:
        return replies.Wording(self.board.house)

    def assign(self, person: int, shift: Shift, seat: Seat, note: str = "") -> None:
        self.put(shift.with_seat(Seat(seat.number, holder=person)))
        self.record("assigned", shift, person, note)

    def release(self, person: int, shift: Shift, note: str = "") -> None:
        if seat := shift.seat_of(person):
            self.put(shift.with_seat(seat._replace(holder=None, cover_wanted=False)))
            self.record("released", shift, person, note)

    def hold(self, person: int, shift: Shift, until: datetime, relieves: int | None = None) -> None:
        if seat := shift.seat_for(person, self.now, relieves):
            if seat.held_until and self.board.till.keeps_hold(person, shift):
                until = max(until, seat.held_until)
            self.put(shift.with_seat(seat._replace(held_for=person, held_until=until)))

    def unhold(self, person: int, shift: Shift) -> None:
        if seat := next((seat for seat in shift.seats if seat.held_for == person), None):
            self.put(shift.with_seat(seat._replace(held_for=None, held_until=None)))

    def put(self, shift: Shift) -> None:
        self.board.put(shift)
        self.touched[shift.id] = None

    def record(self, kind: ChangeKind, shift: Shift, person: int | None, note: str = "") -> None:
        if person is not None:
            self.affected[person] = None
            self.bookings[person][shift.id] = kind == "assigned"
        source = self.cause.source
        change = Change(self.now, kind, shift.id, person, self.actor, self.message_id, source, note)
        self.board.journal.changes.append(change)

    def ask(
        self,
        kind: QuestionKind,
        asked: int | None,
        options: tuple[Deal, ...],
        until: datetime,
        asker: int | None = None,
        reason: str = "",
    ) -> Question:
        message = self.cause.message
        question = Question(
            id=self.board.questions.next_id(),
            kind=kind,
            asker=asker,
            asked=asked,
            message_id=self.message_id,
            options=options,
            terms=self.terms_of(options),
            reason=reason,
            # An answer that is queued right behind its question still comes after it.
            opened_at=min(message.sent_at, self.now) if message else self.now,
            due_at=until,
            expires_at=until,
        )
        self.board.questions.save(question)
        return question

    def terms_of(self, options: tuple[Deal, ...]) -> str:
        terms = [self.board.shift(id_).terms for deal in options for id_ in deal.shifts]
        return sha256(" ".join(str(t) for each in terms for t in each).encode()).hexdigest()[:16]

    def describe(self, deal: Deal, reader: int | None) -> str:
        return self.words.deal(deal, {id_: self.board.shift(id_) for id_ in deal.shifts}, reader)

    def reply(self, text: str) -> None:
        self.answer.append(text)

    def tell(self, person: int | None, text: str, question: Question | None = None) -> None:
        """Say something to a person, or with None to whoever ran the command."""
        if person is None or person == self.speaker:
            self.reply(text)
            self.answer_asks = question.id if question else self.answer_asks
        else:
            self._told[person, question.id if question else None].append(text)

    def alert(
        self,
        text: str,
        urgent: bool = False,
        question: Question | None = None,
        key: str | None = None,
    ) -> None:
        """Say something to the coordinator: with a key, only once."""
        message_id, question_id = (
            (question.message_id, question.id) if question else (self.message_id, None)
        )
        notice = Notice("alert", None, text, message_id, question_id, urgent=urgent, key=key)
        self.board.journal.notices.append(notice)

    def send(self) -> None:
        """Gather what each person was told into one notice."""
        for (person, question), lines in self._told.items():
            body = "\n".join(lines)
            notice = Notice(
                "question" if question else "notice", person, body, self.message_id, question
            )
            bookings = None if question else self.bookings_of(person)
            self.board.journal.notices.append(notice._replace(bookings=bookings))
        self._told.clear()

    def bookings_of(self, person: int | None) -> tuple[tuple[str, bool], ...] | None:
        return tuple(self.bookings.get(person or 0, {}).items()) or None
