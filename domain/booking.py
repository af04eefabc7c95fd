"""The one path from a deal to the schedule: refuse it, wait for someone, or commit it."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, product

from domain import cover, openings, questions, replies
from domain.board import Board
from domain.deals import Action, Deal, Move
from domain.errors import Overridable, ShiftlockError
from domain.journal import Attempt
from domain.messages import Outcome
from domain.payments import checkouts, refunds
from domain.payments.terms import to_pay_for
from domain.policy import (
    HOUR,
    NO_SEAT,
    OVERRIDABLE,
    PRIVATE,
    Obstacle,
    is_paying,
    needs_approval,
    obstacle,
    obstacles,
)
from domain.turn import Turn

MAX_TRADE_PARTNERS = 50


def attempt(turn: Turn, deal: Deal, note: str = "") -> Outcome:
    board, first = turn.board, deal.actions[0]
    if deal.actions == (Action("drop", deal.asker or 0, first.shift),) and checkouts.withdraw(
        turn, first.person, board.shift(first.shift)
    ):
        return "answered"
    ways = [way for way in _ways(board, deal) if not obstacle(board, way)]
    outcome: Outcome = "pending"
    stop = None
    if not ways:
        stop = obstacle(board, deal) or _no_trader(board, deal)
        outcome = _refuse(turn, deal, stop)
    elif ways[0].awaits is None and not needs_approval(board, deal):
        if priced := to_pay_for(board, ways[0]):
            checkouts.begin(turn, ways[0], priced)
        else:
            outcome = _commit(turn, ways[0], note)
    elif _already_waiting(board, ways):
        turn.tell(deal.asker, replies.STILL_WAITING)
    elif ways[0].awaits is not None:
        _seek_consent(turn, ways)
    else:
        _seek_approval(turn, ways[0])
    if deal.asker is not None:
        log(turn, deal, outcome, stop)
        _alert_drops(turn, deal, outcome)
    return outcome


def reserve(turn: Turn, deal: Deal, minutes: int) -> Outcome:
    """Hold a seat for a take that a program will confirm. Asking again renews the hold."""
    stop = obstacle(turn.board, deal)
    outcome = _refuse(turn, deal, stop) if stop else "pending"
    if not stop and (priced := to_pay_for(turn.board, deal)) and is_paying(turn.board, deal):
        checkouts.begin(turn, deal, priced)
    elif not stop:
        let_go(turn, deal)
        until = min(turn.now + timedelta(minutes=minutes), _first_start(turn.board, deal))
        turn.ask("hold", deal.asker, (deal,), until)
        _hold_seats(turn, deal, until)
    log(turn, deal, outcome, stop)
    return outcome


def let_go(turn: Turn, deal: Deal) -> None:
    for question in turn.board.questions.open_of(deal.asker or 0):
        if question.kind == "hold" and question.deal == deal:
            questions.close(turn, question)


def _ways(board: Board, deal: Deal) -> list[Deal]:
    """A swap that is not a move into a free seat is a trade with any one of the holders."""

    def ways_of(action: Action) -> list[Action]:
        if not action.for_shift or action.colleague is not None:
            return [action]
        wanted = board.shift(action.for_shift)
        if not action.anyone and wanted.seat_for(action.person, board.now):
            return [action]
        # Buyers are strangers to each other and to the staff, so they are in no trade.
        staff = [p for p in (action.person, *wanted.holders) if not board.house.people[p].buyer]
        others = [holder for holder in staff if holder != action.person and action.person in staff]
        return [replace(action, colleague=holder) for holder in others] or [action]

    choices = islice(product(*map(ways_of, deal.actions)), MAX_TRADE_PARTNERS)
    return [replace(deal, actions=actions) for actions in choices]


def _no_trader(board: Board, deal: Deal) -> Obstacle:
    swap = next(action for action in deal.actions if action.for_shift)
    return Obstacle("no_trader", swap.person, board.shift(swap.for_shift or ""))


def explain(turn: Turn, stop: Obstacle, reader: int | None) -> str:
    shift, name = turn.words.shift(stop.shift), turn.words.name(stop.person)
    private = stop.reason in PRIVATE
    if private and reader not in (None, stop.person) and not turn.house.people[reader or 0].manager:
        return replies.COLLEAGUE_CANNOT.format(
            name=name, shift=shift, rule=stop.reason.replace("_", " ")
        )
    whose = turn.words.whose(stop.person, reader)
    return replies.OBSTACLES[stop.reason].format(shift=shift, whose=whose, detail=stop.detail)


def objection(turn: Turn, deal: Deal, stop: Obstacle) -> ShiftlockError:
    """Why a coordinator's command cannot go ahead."""
    why = explain(turn, stop, None).removeprefix("Sorry, ")
    if not obstacle(turn.board, replace(deal, override=True)):
        return Overridable(why)
    holds = (seat.hold(turn.now) for seat in stop.shift.seats if stop.reason == "held")
    names = " and ".join(turn.words.name(person) for person in holds if person)
    return ShiftlockError(f"{why} It is held for {names}; you can add a seat." if names else why)


def _refuse(turn: Turn, deal: Deal, stop: Obstacle) -> Outcome:
    board, asker = turn.board, deal.asker
    turn.tell(asker, explain(turn, stop, asker))
    if len(deal.actions) > 1:
        turn.tell(asker, replies.NOTHING_CHANGED)
    _tell_what_stays(turn, deal)
    if stop.reason in NO_SEAT:
        if stop.person == asker:
            openings.suggest_instead(turn, stop.person, stop.shift)
        return "taken"
    forced = replace(deal, override=True)
    is_manager = asker is not None and turn.house.people[asker].manager
    if is_manager and stop.reason in OVERRIDABLE and not obstacle(board, forced):
        question = turn.ask("override", asker, (forced,), turn.now + HOUR)
        turn.tell(asker, replies.OVERRIDE_HINT, question)
    return "refused"


def _tell_what_stays(turn: Turn, deal: Deal) -> None:
    for action in deal.actions:
        shift = turn.board.shift(action.shift)
        if action.verb != "take" and shift.seat_of(action.person):
            sentence = replies.STILL_ON if action.person == deal.asker else replies.OTHER_STILL_ON
            name = turn.words.name(action.person)
            turn.tell(deal.asker, sentence.format(name=name, shift=turn.words.shift(shift)))


def _already_waiting(board: Board, ways: list[Deal]) -> bool:
    asked = board.questions.open_of(ways[0].asker) if ways[0].asker else []
    return any(q.kind in ("consent", "approval") and q.deal in ways for q in asked)


def _first_start(board: Board, deal: Deal) -> datetime:
    return min(board.shift(id_).start for id_ in deal.shifts)


def _hold_seats(turn: Turn, deal: Deal, until: datetime) -> None:
    for action in deal.actions:
        for person, id_, gained in action.moves:
            if gained and action.colleague is None:
                shift = turn.board.shift(id_)
                turn.hold(person, shift, until, action.relieves)
                held = {"until": turn.words.moment(until), "shift": turn.words.shift(shift)}
                turn.tell(deal.asker, replies.SEAT_HELD.format(**held))


def _seek_consent(turn: Turn, ways: list[Deal]) -> None:
    deal, words, shift = ways[0], turn.words, turn.board.shift
    until = min(turn.now + turn.house.rules.consent_hours * HOUR, _first_start(turn.board, deal))
    colleagues = {way.awaits: way for way in reversed(ways) if way.awaits is not None}
    for colleague, way in sorted(colleagues.items()):
        question = turn.ask("consent", colleague, (way,), until, deal.asker)
        for action in way.actions:
            if action.colleague == colleague:
                sentence = replies.CONSENT_SWAP if action.for_shift else replies.CONSENT_GIVE
                text = sentence.format(
                    name=words.name(action.person),
                    gets=words.shift(shift(action.shift)),
                    gives=words.shift(shift(action.for_shift or action.shift)),
                )
                turn.tell(colleague, text, question)
        turn.tell(colleague, replies.ANSWER_BY.format(until=words.moment(until)), question)
    names = " and ".join(words.name(colleague) for colleague in sorted(colleagues))
    turn.tell(deal.asker, replies.ASKED.format(names=names, until=words.moment(until)))
    _tell_what_stays(turn, deal)
    _hold_seats(turn, deal, until)


def _seek_approval(turn: Turn, deal: Deal) -> None:
    start = _first_start(turn.board, deal)
    questions.escalate(turn, turn.ask("approval", None, (deal,), start, deal.asker))
    turn.tell(deal.asker, replies.AWAITS_APPROVAL)
    _tell_what_stays(turn, deal)
    _hold_seats(turn, deal, min(turn.now + turn.house.rules.hold_hours * HOUR, start))


def _commit(turn: Turn, deal: Deal, note: str) -> Outcome:
    board = turn.board
    if deal.override and (broken := sorted({each.reason for each in obstacles(board, deal)})):
        note = f"{note} override: {', '.join(broken)}".strip()
    moves = [(move, action) for action in deal.actions for move in action.moves]
    # A seat that changes hands stays the same seat, so a trade touches no other.
    handed = {
        (move.shift, action): board.shift(move.shift).seat_of(move.person)
        for move, action in moves
        if action.colleague is not None and not move.gained
    }
    for (person, id_, gained), action in sorted(
        moves, key=lambda pair: (pair[0].gained, pair[1].colleague is None)
    ):
        shift, why = board.shift(id_), note or ("" if action.colleague is None else "agreed")
        if not gained:
            turn.release(person, shift, why)
        elif seat := handed.get((id_, action)) or shift.seat_for(person, turn.now, action.relieves):
            if action.colleague is None and seat.holder is not None:
                why = "cover"
                turn.release(seat.holder, shift, why)
                turn.tell(seat.holder, replies.COVERED.format(name=turn.words.name(person)))
                _tell_of(turn, Move(seat.holder, id_, gained=False), deal.asker)
            turn.assign(person, board.shift(id_), seat, why)
    _announce(turn, deal)
    for action in deal.actions:
        refunds.hand_on(turn, action)
        if action.is_cover:
            cover.seek(turn, action.person, board.shift(action.shift), deal.asker)
    return "confirmed" if moves else "pending"


def _announce(turn: Turn, deal: Deal) -> None:
    words = turn.words
    consenting = {deal.asker, *(action.colleague for action in deal.actions)}
    for person in dict.fromkeys(move.person for move in deal.moves):
        if person not in consenting:
            turn.tell(person, replies.CHANGED_BY.format(name=words.name(deal.asker or turn.actor)))
    for move in deal.moves:
        _tell_of(turn, move, deal.asker)


def _tell_of(turn: Turn, move: Move, asker: int | None) -> None:
    shift = turn.words.shift(turn.board.shift(move.shift))
    turn.tell(move.person, (replies.ON if move.gained else replies.OFF).format(shift=shift))
    if move.person != asker:
        sentence = replies.OTHER_ON if move.gained else replies.OTHER_OFF
        turn.tell(asker, sentence.format(name=turn.words.name(move.person), shift=shift))


def log(turn: Turn, deal: Deal, outcome: Outcome, stop: Obstacle | None) -> None:
    for action in deal.actions:
        shift, result, reason = action.for_shift or action.shift, outcome, ""
        if stop and stop.shift.id in (action.shift, shift):
            reason = stop.reason
        elif stop:
            result, reason = "refused", "together"
        verb = "cover" if action.is_cover else action.verb
        turn.board.journal.attempts.append(
            Attempt(
                turn.now, verb, shift, action.person, result, reason,
                turn.message_id, turn.cause.source,
            )
        )  # fmt: skip


def _alert_drops(turn: Turn, deal: Deal, outcome: Outcome) -> None:
    """A sick call never goes unheard, whatever became of it."""
    failed = outcome in ("refused", "taken")
    for action in deal.actions:
        shift = turn.board.shift(action.shift)
        soon = shift.start - turn.now < questions.URGENT_WITHIN
        held = shift.seat_of(action.person) is not None
        moved_out = action.for_shift and not held and any(s.holder is None for s in shift.seats)
        if (
            not (action.verb == "drop" or moved_out)
            or not (soon or failed)
            or (failed and not held)
        ):
            continue
        waiting = replies.DROP_REFUSED_ALERT if failed else replies.DROP_WAITING_ALERT
        name = turn.words.name(action.person)
        sentence = waiting if held else replies.DROP_ALERT
        turn.alert(sentence.format(name=name, shift=turn.words.shift(shift)), urgent=soon)
        turn.tell(deal.asker, replies.COORDINATOR_KNOWS)
