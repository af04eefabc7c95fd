"""What "yes", "no" and "2" do."""

from datetime import timedelta

from domain import booking, questions, replies, review
from domain.aftermath import is_overtaken
from domain.deals import Deal, Question
from domain.matching import narrow
from domain.messages import Outcome
from domain.policy import HOUR, can_take, obstacle
from domain.requests import Wanted
from domain.turn import Turn

Verdict = tuple[Outcome, Deal | None]

# A question that ended this recently may still be the one that a bare "yes" is for.
STILL_IN_MIND = timedelta(hours=12)


def answerable(turn: Turn, about: Wanted) -> list[Question]:
    """The yes-or-no questions that the speaker could be answering."""
    message = turn.cause.message
    asked = [
        question
        for question in turn.board.questions.of(turn.speaker or 0)
        if question.asked == turn.speaker
        and question.state != "answered"
        and len(question.options) == 1
        and message is not None
        and question.opened_at <= message.sent_at
        and fits(turn, question.deal.shifts, about)
    ]
    return [q for q in asked if not q.closed_at or turn.now - q.closed_at < STILL_IN_MIND] or asked


def pressed(turn: Turn, id_: int, intent: str, about: Wanted) -> Verdict:
    """A button names its question. It counts only from the person who was asked."""
    question = turn.board.questions.get(id_)
    if not question or question.asked != turn.speaker or question.state == "answered":
        turn.reply(replies.NOT_YOUR_QUESTION)
        return "refused", None
    if intent != "choice":
        return answer(turn, question, intent == "yes")
    return choose(turn, question, about) if question.is_open else _too_late(turn, question)


def fits(turn: Turn, ids: list[str], about: Wanted) -> bool:
    shifts = map(turn.board.shift, ids)
    on_the_day = [s for s in shifts if not about.days or turn.house.day_of(s.start) in about.days]
    return bool(narrow(on_the_day, about, turn.house.zone))


def is_in_view(turn: Turn, question: Question) -> bool:
    return not turn.board.last_named_to(turn.speaker or 0).isdisjoint(question.deal.shifts)


def yes_or_no(turn: Turn, yes: bool, about: Wanted) -> Verdict:
    candidates = answerable(turn, about)
    if len(candidates) == 1:
        deal = candidates[0].deal
        # If we have spoken of other shifts since, the yes may be about those.
        if yes and about == Wanted() and not is_in_view(turn, candidates[0]):
            turn.reply(replies.SAY_YES_OR_NO.format(deal=turn.describe(deal, turn.speaker)))
            return "answered", None
        return answer(turn, candidates[0], yes)
    if candidates:
        review.retire_numbered(turn)
        word, options = "yes" if yes else "no", tuple(each.deal for each in candidates)
        which = turn.ask("which", turn.speaker, options, turn.now + 24 * HOUR, reason=word)
        which.refers = tuple(each.id for each in candidates)
        turn.tell(turn.speaker, replies.WHICH_QUESTION.format(answer=word), which)
        turn.reply(replies.numbered(turn.describe(deal, turn.speaker) for deal in options))
        return "answered", None
    if numbered := review.numbered_question(turn):
        return ask_again(turn, numbered) if yes else answer(turn, numbered, False)
    return review.open_review(turn, "no_question"), None


def choose(turn: Turn, question: Question, about: Wanted) -> Verdict:
    options = list(enumerate(question.options))
    if about.both:
        picked = [pair for pair in options if len(pair[1].actions) > 1]
    else:
        # "The early one" is not the option that holds every shift.
        fewest = min(len(deal.actions) for deal in question.options)
        plain = [pair for pair in options if len(pair[1].actions) == fewest]
        picked = [pair for pair in plain if fits(turn, pair[1].shifts, about)]
        if about.rank is not None:
            rank = about.rank
            picked = plain[rank:][:1] if rank < 0 else options[rank - 1 : rank] if rank else []
            picked = [pair for pair in picked if fits(turn, pair[1].shifts, about)]
        elif not picked and about.parts in (("early",), ("late",)):
            starts = sorted(plain, key=lambda pair: turn.board.shift(pair[1].shifts[-1]).start)
            times = {turn.board.shift(deal.shifts[-1]).start for _, deal in plain}
            if len(times) == len(plain) and len({turn.house.day_of(t) for t in times}) == 1:
                picked = [starts[0 if about.parts == ("early",) else -1]]
    if len(picked) != 1:
        return ask_again(turn, question)
    index, deal = picked[0]
    if question.kind == "which":
        questions.close(turn, question)
        meant = turn.board.questions.get(question.refers[index])
        return answer(turn, meant or question, question.reason == "yes")
    return _go_ahead(turn, question, deal)


def ask_again(turn: Turn, question: Question) -> Verdict:
    turn.tell(turn.speaker, replies.PICK_A_NUMBER, question)
    turn.reply(replies.numbered(turn.describe(deal, turn.speaker) for deal in question.options))
    return "answered", None


def answer(turn: Turn, question: Question, yes: bool) -> Verdict:
    # A late yes to a free seat is as good as asking for it.
    outlives = question.kind in ("offer", "hold", "cover") and question.state != "answered"
    if not (question.is_open or outlives):
        return _too_late(turn, question) if yes else _noted(turn)
    shift = turn.board.shift(question.deal.shifts[0])
    if (
        yes
        and question.kind == "cover"
        and not question.is_open
        and can_take(turn.board, turn.speaker or 0, shift)
    ):
        questions.close(turn, question)
        turn.reply(replies.COVER_NOT_NEEDED)
        turn.reply(replies.SEAT_IS_FREE.format(id=shift.id, shift=turn.words.shift(shift)))
        return "answered", None
    if yes and question.kind == "consent":
        return _consent(turn, question)
    if yes:
        return _go_ahead(turn, question, question.deal)
    if question.kind == "review" and question.reason != "late":
        review.hand_over(turn, question)
        turn.reply(replies.COORDINATOR_HAS_IT)
        return "review", None
    questions.close(turn, question)
    if question.kind == "consent":
        questions.tell_unchanged(turn, question, replies.DECLINED)
    return _noted(turn)


def _noted(turn: Turn) -> Verdict:
    turn.reply(replies.NO_NOTED)
    return "answered", None


def _too_late(turn: Turn, question: Question) -> Verdict:
    questions.close(turn, question)
    turn.reply(replies.TOO_LATE.format(deal=turn.describe(question.deal, turn.speaker)))
    return "refused", None


def _go_ahead(turn: Turn, question: Question, deal: Deal) -> Verdict:
    demoted = deal.override and not turn.house.people[turn.speaker or 0].manager
    if demoted or question.terms != turn.terms_of(question.options):
        return _too_late(turn, question)
    questions.close(turn, question)
    return booking.attempt(turn, deal), deal


def _consent(turn: Turn, question: Question) -> Verdict:
    deal = question.deal.agreed_by(turn.speaker or 0)
    if is_overtaken(turn, question):
        verdict = _too_late(turn, question)
        questions.tell_unchanged(turn, question, replies.LAPSED)
        return verdict
    stop = obstacle(turn.board, deal)
    questions.close(turn, question)
    if stop:
        turn.reply(booking.explain(turn, stop, turn.speaker))
        questions.tell_unchanged(turn, question, replies.LAPSED)
        return "refused", None
    for other in questions.siblings(turn, question):
        questions.call_off(turn, other)
    outcome = booking.attempt(turn, deal)
    if outcome == "pending":
        turn.reply(replies.AGREED)
    return outcome, deal
