"""The decision on one message, at its turn."""

from collections.abc import Sequence
from datetime import timedelta

from domain import (
    answers,
    booking,
    enquiries,
    questions,
    replies,
    review,
    second_thoughts,
    waitlist,
)
from domain.aftermath import turn_of
from domain.answers import Verdict
from domain.board import Board
from domain.deals import Deal
from domain.journal import Cause, Notice
from domain.messages import Outcome, Result
from domain.payments import checkouts
from domain.policy import obstacle
from domain.requests import Understood, Wanted
from domain.resolving import Resolution
from domain.schedule import Person
from domain.turn import Turn

LATE_AFTER = timedelta(days=1)


def read_ahead(board: Board, batch: Sequence[Understood]) -> None:
    """Load what a batch will touch in a few queries. The decisions are the same without it."""
    requests = [request for each in batch for request in each.requests]
    wanted = [words for request in requests for words in (request.shift, request.for_shift)]
    people = {each.sender.id for each in batch if each.sender}
    people.update(p.id for request in requests for p in request.people + request.colleagues)
    board.days.need(day for words in wanted for day in words.days)
    board.ids.need(id_ for words in wanted for id_ in words.ids)
    board.people.need(people)
    board.questions.people.need(people)


def decide(board: Board, understood: Understood) -> Result:
    message, sender = understood.message, understood.sender
    with turn_of(board, Cause(message.source, sender, message)) as turn:
        outcome, deal = _respond(turn, understood)
    actions = [action.as_json(board.house) for action in deal.actions] if deal else []
    result = board.journal.results[message.id] = Result(outcome, actions, "\n".join(turn.answer))
    if (checkout := turn.checkout) and checkout.state == "opening":
        checkout.message_id, checkout.route = message.id, message.source
        checkout.reply, board.till.answers[message.id] = result.reply, (None, None)
    elif result.reply:
        reply = Notice("reply", turn.speaker, result.reply, message.id, turn.answer_asks)
        reply = reply._replace(route=message.source, bookings=turn.bookings_of(turn.speaker))
        public = _is_public(understood, outcome, deal) and not turn.answer_asks
        if checkout and checkout.state == "open":
            board.till.answers[message.id] = result.reply, checkout.url
            reply = reply._replace(payment_url=checkout.url)
        board.journal.notices.append(reply._replace(public=public))
    return result


def _is_public(understood: Understood, outcome: Outcome, deal: Deal | None) -> bool:
    """Whether a reply is sure to name no shift that anyone is known to hold."""
    if deal:
        return outcome == "taken" and all(action.verb == "take" for action in deal.actions)
    return outcome == "review" or understood.intent in ("open", "help", "late")


def plan(board: Board, understood: Understood) -> Result:
    """What a message asks for, read alone at the time it was sent. Nothing is changed."""
    message, sender = understood.message, understood.sender
    turn = Turn(board, Cause(message.source, sender, message))
    doubt = understood.doubt or "no_question"
    if sender and understood.requests:
        found = Resolution(board, message, sender, understood.requests, alone=True)
        doubt = found.doubt
        if not doubt and found.out_of_reach and (stop := obstacle(board, found.deals[0])):
            return Result("refused", [], booking.explain(turn, stop, sender.id))
        if not doubt and not found.out_of_reach:
            actions = [action.as_json(board.house) for action in found.deals[0].actions]
            return Result("planned", actions, f"Would {turn.describe(found.deals[0], sender.id)}.")
    elif sender and understood.intent in ("chat", "ack"):
        return Result("ignored", [], "")
    elif sender and understood.intent in ("open", "mine", "help", "late"):
        return Result(_respond(turn, understood)[0], [], "\n".join(turn.answer))
    return Result("review", [], f"{replies.DOUBTS[doubt or 'no_shift']}.")


def _respond(turn: Turn, understood: Understood) -> Verdict:
    sender, about = understood.sender, understood.about
    if sender is None or understood.intent == "unclear":
        return review.open_review(turn, understood.doubt), None
    match understood.intent:
        case "yes" | "no" | "choice" if understood.question:
            return answers.pressed(turn, understood.question, understood.intent, about)
        case "hold" | "release":
            shift = turn.board.shift(about.ids[0])
            deal = Deal.take(sender.id, shift.id)
            if understood.intent == "hold":
                return booking.reserve(turn, deal, understood.hold_minutes), deal
            booking.let_go(turn, deal)
            if not checkouts.withdraw(turn, sender.id, shift):
                turn.reply(replies.HOLD_RELEASED.format(shift=turn.words.shift(shift)))
        case "choice" if numbered := review.numbered_question(turn):
            return answers.choose(turn, numbered, about)
        case "request" | "choice" if understood.requests:
            return _request(turn, sender, understood)
        case "choice":
            return review.open_review(turn, "not_understood"), None
        case "yes" | "no":
            return answers.yes_or_no(turn, understood.intent == "yes", about)
        case "undo":
            return second_thoughts.undo(turn, sender.id)
        case "withdraw":
            return second_thoughts.withdraw(turn, sender.id, about)
        case "waitlist":
            _join_waitlist(turn, sender, about)
        case "open":
            enquiries.what_is_open(turn, sender, about)
        case "mine":
            enquiries.when_do_i_work(turn, sender, about)
        case "help":
            turn.reply(replies.HELP if understood.message.text.strip() else replies.EMPTY)
        case "late":
            turn.alert(replies.LATE_ALERT.format(name=sender.name), urgent=True)
            turn.reply(replies.LATE_NOTED)
        case "ack" if (numbered := review.numbered_question(turn)) and numbered.options[1:]:
            return answers.ask_again(turn, numbered)
        case "ack" if asked := [q for q in answers.answerable(turn, about) if q.is_open]:
            turn.reply(replies.SAY_YES_OR_NO.format(deal=turn.describe(asked[-1].deal, sender.id)))
        case _:
            return "ignored", None
    return "answered", None


def _request(turn: Turn, sender: Person, understood: Understood) -> Verdict:
    message, first = understood.message, understood.requests[0]
    asked = [q for q in answers.answerable(turn, Wanted()) if q.kind != "review"]
    takes_it = first.verb == "take" and first.shift.it and first.people == (sender,)
    in_view = (
        bool(asked) and not first.shift.days and any(answers.is_in_view(turn, q) for q in asked)
    )
    if takes_it and in_view and len(understood.requests) == 1:
        return answers.yes_or_no(turn, True, Wanted())

    found = Resolution(turn.board, message, sender, understood.requests)
    late = message.received_at - message.sent_at > LATE_AFTER
    # "Sorry, I can't make it" may be a no to a question, not a sick call.
    declines = first.verb == "drop" and not first.shift.ids
    doubt = found.doubt or ("late" if late else "no_day" if declines and in_view else "")
    if doubt:
        return review.open_review(turn, doubt, found.deals), None

    deal = found.deals[0]
    for question in (question for question in asked if question.is_open):
        # Asking for the very thing that a colleague has put to them is a yes to that colleague.
        theirs = {move for move in question.deal.moves if move.person == sender.id}
        if question.kind in ("consent", "cover") and set(deal.moves) in (
            theirs,
            set(question.deal.moves),
        ):
            return answers.answer(turn, question, True)
    for shift in deal.shifts:
        # A hold may have run out just now, and the line comes before a newcomer.
        waitlist.offer_free_seats(turn, shift)
    numbered = review.numbered_question(turn)
    if numbered and numbered.kind == "review" and deal in numbered.options:
        questions.close(turn, numbered)
    return booking.attempt(turn, deal), deal


def _join_waitlist(turn: Turn, sender: Person, about: Wanted) -> None:
    lost = [
        attempt
        for attempt in turn.board.attempts_by(sender.id)
        if attempt.outcome == "taken"
        and turn.board.shift(attempt.shift_id).start > turn.now
        and answers.fits(turn, [attempt.shift_id], about)
    ]
    if not lost:
        turn.reply(replies.NO_WAITLIST)
        return
    shift = turn.board.shift(lost[-1].shift_id)
    if shift.seat_of(sender.id):
        turn.reply(replies.STILL_ON.format(shift=turn.words.shift(shift)))
        return
    first = next(attempt for attempt in lost if attempt.shift_id == shift.id)
    waitlist.join(turn, sender.id, shift, first.message_id or turn.message_id or 0)
