"""What the rules say to staff and coordinators. A channel keeps the sentences that are its own."""

import re
from collections.abc import Iterable
from datetime import datetime

from domain.deals import Action, Deal
from domain.house import House
from domain.messages import MAX_TEXT
from domain.schedule import Shift

# Changes
ON = "You're on: {shift}."
OFF = "You're off: {shift}."
OTHER_ON = "{name} is on: {shift}."
OTHER_OFF = "{name} is off: {shift}."
STILL_ON = "You still have: {shift}."
OTHER_STILL_ON = "{name} still has: {shift}."
CHANGED_BY = "{name} has changed your schedule."
COVERED = "{name} is covering for you."
MOVED = "Your shift has changed. It was {before}."
CANCELLED = "This shift has been cancelled."
NOTHING_CHANGED = "Nothing in that message was changed, as its parts go together."

# Why not. {whose} is "your" or a name; a colleague hears only the rule's name.
OBSTACLES = {
    "full": "Sorry, this shift is already taken: {shift}.",
    "held": "Sorry, the last seat is held for someone else until {detail}: {shift}.",
    "cancelled": "Sorry, this shift has been cancelled: {shift}.",
    "started": "Sorry, this shift has already started: {shift}.",
    "not_held": "This shift is not on {whose} schedule: {shift}.",
    "already": "This shift is already on {whose} schedule: {shift}.",
    "inactive": "Sorry, {whose} account is no longer active.",
    "overlap": "Sorry, {shift} overlaps {whose} shift on {detail} (overlap rule).",
    "role": "Sorry, {shift} needs the {detail} role, which is not among {whose} roles (role rule).",
    "time_off": "Sorry, {shift} falls in {whose} time off (time off rule).",
    "rest": "Sorry, {shift} is too close to {whose} shift on {detail} (rest rule).",
    "weekly_hours": "Sorry, {shift} would bring {whose} week to {detail} (weekly hours rule).",
    "cutoff": "Sorry, {shift} starts within {detail}, so only a manager can change it "
    "(cut-off rule).",
    "staff_only": "Sorry, this shift is for staff only: {shift}.",
    "priced": 'A seat with a price is booked by itself. Reply "take {detail}" for {shift}.',
    "unpaid_holds": 'Please pay for the seats that are held for you ({detail}), or "withdraw" '
    "from one, before you ask for {shift}.",
    "unpaid_overlap": "Sorry, {shift} overlaps {detail}, which you have yet to pay for. Reply "
    '"withdraw {detail}" to let that go.',
    "no_trader": "Sorry, nobody on {shift} can trade. It has a free seat, so you can ask to move.",
}
COLLEAGUE_CANNOT = "Sorry, {name} can't work {shift} ({rule} rule)."
OPEN_INSTEAD = 'These are open to you; reply "take {example}" for the first:'
NOTHING_ELSE_OPEN = "Nothing else is open to you in the two weeks around it."
WAITLIST_HINT = 'Reply "waitlist" to be offered a seat if one comes free.'
OVERRIDE_HINT = 'As a manager you can reply "yes" to override the rule. That is logged.'

# Waiting on someone
CONSENT_SWAP = "{name} would like to trade. You would give {gives} and get {gets}."
CONSENT_GIVE = "{name} would like to give you {gets}."
ANSWER_BY = 'Reply "yes" or "no" by {until}.'
ASKED = "I've asked {names} and will tell you by {until}. Nothing changes until then."
DECLINED = "{name} has said no, so this request has ended: {deal}."
AGREED = "Thanks. That now waits for someone else, and I'll tell you if it goes ahead."
NO_NOTED = "No problem. Nothing has changed."
AWAITS_APPROVAL = "That needs a manager's approval. I'll tell you when they answer."
SEAT_HELD = "A seat is held until {until}: {shift}."
APPROVED = "A manager has approved this request: {deal}."
DENIED = "A manager has turned down this request: {deal}."
STILL_WAITING = "I already have that request, and it is still waiting for an answer."
EXPIRED = "No answer came in time, so this request has ended: {deal}."
LAPSED = "The schedule has changed, so this request has ended: {deal}."
NO_LONGER_NEEDED = "Your answer is no longer needed: {deal}."
TOO_LATE = "Sorry, that is no longer open, so nothing has changed: {deal}."
NOT_YOUR_QUESTION = "That question is settled, or was not put to you. Nothing has changed."
HOLD_RELEASED = "No seat is held for you now: {shift}."
WITHDRAWN = "Withdrawn: {deal}."

# Cover and the waitlist
COVER_CALL = '{name} is looking for cover: {shift}. Reply "yes" to take it.'
COVER_ASKED = (
    "I've asked {count} to cover. It stays on {whose} schedule until someone takes it: {shift}. "
    'Reply "withdraw" to stop looking.'
)
COVER_NOT_NEEDED = "Cover is no longer needed."
COVER_WITHDRAWN = "I've stopped looking for cover."
WAITLISTED = "You're number {place} on the waitlist for {shift}."
LEFT_WAITLIST = "You're no longer on the waitlist for {shift}."
NO_WAITLIST = 'Ask for the shift first. If it is taken, reply "waitlist".'
OFFER = "A seat has come free, and is held for you: {shift}."
OFFER_EXPIRED = "The seat is no longer held for you: {shift}. You can still take it if it is free."
SEAT_IS_FREE = 'A seat is free right now. Reply "take {id}" to have it: {shift}.'

# Undo
NOTHING_TO_UNDO = "I have no change of yours to undo."
UNDO_TOO_LATE = "That change is over ten minutes old, so I can't undo it. Ask for what you need."
UNDO_NOT_YOURS = "That change involved someone else, so I can't undo it. Ask for what you need."
ALREADY_UNDONE = "Your last change is already undone."

# Questions
DOUBTS = {
    "unknown_sender": "I don't recognise this address, or it is deactivated",
    "unverified": "I can't be sure that this message is from you",
    "forwarded": "I can't tell who wrote the forwarded message, or when",
    "edited": "That message was edited before I read it",
    "too_big": "That mail is too large for me to read",
    "which_change": "I'm not sure what you want undone",
    "too_long": f"That message is over the limit of {MAX_TEXT:,} characters",
    "unreadable": "That message has characters that I can't read",
    "not_understood": "I'm not sure what you are asking for",
    "hedge": "That doesn't sound settled yet",
    "condition": "That seems to depend on something else",
    "negation": "I can't tell whether you want that or not",
    "choice": "That seems to leave a choice open",
    "partial": "That seems to be about part of a shift",
    "standing": "That seems to be about more than one day",
    "reported": "That seems to pass on what someone else said",
    "orders": "That asks for more than a change of shift",
    "on_behalf": "Only a manager can change someone else's shifts",
    "unknown_name": "I can't tell who is meant",
    "which_person": "That name fits more than one person",
    "no_day": "I can't tell which day you mean",
    "which_day": "That day could be read in two ways",
    "no_shift": "I can't find a shift that fits",
    "which_shift": "More than one shift fits",
    "under_way": "That may be about a shift that has already started",
    "late": "That message reached me more than a day after it was sent",
    "no_question": "I have no open question that this answers",
    "failed": "Something went wrong on my side",
}
TO_COORDINATOR = "{doubt}, so I've changed nothing and passed it to the coordinator."
DID_YOU_MEAN = '{doubt}, so I\'ve changed nothing yet. Shall I {deal}? Reply "yes" or "no".'
WHICH_ONE = "{doubt}, so I've changed nothing yet. Which do you mean? Reply with its number."
WHICH_QUESTION = 'Which is that "{answer}" for? Reply with its number.'
PICK_A_NUMBER = "Please reply with one of these numbers:"
SAY_YES_OR_NO = 'To be sure, please reply "yes" or "no": {deal}.'
COORDINATOR_KNOWS = "I've told the coordinator."
COORDINATOR_HAS_IT = "Nothing has changed. I've passed it to the coordinator."
REVIEW_SETTLED = "The coordinator has read your message of {when}."
REVIEW_DISMISSED = "The coordinator has read your message of {when}, and has changed nothing."
REVIEW_EXPIRED = (
    "Nobody has settled your message of {when}, so nothing has changed. "
    "Please speak to the coordinator."
)
COORDINATOR_SAYS = "The coordinator says: {note}"
EMPTY = 'Your message was empty. Write "help" to see what I can do.'
OPEN_SHIFTS = 'Open to you; reply "take {example}" for the first:'
NO_OPEN_SHIFTS = "Nothing is open to you {when}."
YOUR_SHIFTS = "Your shifts:"
NO_SHIFTS = "You have no shifts {when}."
AND_MORE = "... and {count} more. Name a day to see them."
LATE_NOTED = "Thanks, I've told the coordinator. Your shift is unchanged."
HELP = """Write as you would to a person:
- "Can I take Saturday morning?" or "take S041"
- "I can't make Thursday" frees your seat; "Can anyone cover my Thursday?" keeps it until then
- "Swap my Friday for Saturday", or "Give my Friday to Ben"
- "What's open this weekend?" or "When do I work?"
- "waitlist" after a no, "withdraw" while a request waits, "undo" within ten minutes
Anything else goes to the coordinator."""
REMINDER = "Reminder of your shift: {shift}."
TIME_OFF_NOTED = "Time off is recorded: {days}."
TIME_OFF_REMOVED = "Time off is taken back: {days}."

# Paid seats
PAY_HERE = (
    "A seat is held for you: {shift}.\n"
    'It is yours once you pay {price}, by {until}. Reply "withdraw {id}" to let it go.\n{url}'
)
LINK_FOLLOWS = "A seat is held for you: {shift}. I'll send the link to pay {price} shortly."
NO_PAGE = "Sorry, I can't take payments just now, so no seat is held: {shift}. Please try later."
HOLD_ENDED = "The seat is no longer held for you, so please don't pay for it: {shift}."
NO_PAYMENT_NEEDED = "That seat is already yours, so please don't pay for it: {shift}."
PAID = "Thanks, your payment of {price} has arrived."
PAYMENT_TROUBLES = {
    "cancelled": "the shift was cancelled",
    "changed": "the shift had changed or ended when it arrived",
    "no_seat": "the seat could not be booked when it arrived",
    "second": "that booking was already paid for",
    "ordered": "the coordinator asked for that",
    "by_hand": "it was refunded at the provider",
    "wrong_amount": "it is not the price that was asked, so it booked nothing",
    "unseated": "its seat was given up",
    "refund_failed": "its refund has failed",
    "refund_stuck": "its refund has not gone through",
}
REFUNDING = "I'm refunding your payment of {price}, as {why}: {shift}."
REFUNDED = "Your payment of {price} has been refunded: {shift}."
REFUNDED_INSTEAD = "The coordinator has refunded the seat instead, so this has ended: {deal}."
PAYMENT_WITH_COORDINATOR = "The coordinator will look at your payment of {price}, as {why}."
PAYMENT_SETTLED = "The payment of {price} is settled, with no refund from here: {shift}."
REFUND_ORDERED = "Refunding {price} to {name}: {shift}."
REFUND_HINT = "That seat is paid for. `shiftlock review refund {id}` frees it and refunds."
PAYMENT_EXCEPTION = "Payment {id}, {price} from {name}: {why}. It was for {shift}."
PAYMENT_ALERT = f"{PAYMENT_EXCEPTION} Use `shiftlock payments refund` or `settle`."
REFUNDED_BY_HAND_ALERT = "Payment {id} was refunded at the provider. Its seat stays taken: {shift}."
UNKNOWN_PAYMENT_ALERT = (
    "Payment {id} is for a checkout that this database does not have. Unless it belongs to "
    "another installation, refund it at the provider."
)
NO_PAGE_ALERT = "No payment page could be made for {shift}. See `shiftlock status` and `doctor`."

# HubSpot
AWAITS_HUBSPOT = (
    "I have your message, and it keeps its place in line. Nothing is confirmed until HubSpot "
    "has recorded it; I'll write again then."
)
LOST_TO_HUBSPOT = "Sorry, that did not go ahead, as a manager changed this shift first: {shift}."
OVERTAKEN = 'The schedule has changed since. Write "when do I work?" to see yours.'
CHANGED_IN_HUBSPOT = "A manager has changed your schedule in HubSpot."
NAMES_NOBODY = "That is not the email or name of anyone on the staff."
NAMES_SEVERAL = "That name fits more than one person; type an email."
WOULD_OVERLAP = "It overlaps a seat that {name} has: {shift}."
INCOMPLETE = "A shift needs a name, a start and an end, and no text over {limit} characters."
OUT_OF_RANGE = "That shift is over a week old, or too far ahead."
SEAT_REMOVED = "That seat has been removed."
EDIT_REFUSED_ALERT = "An edit in HubSpot is put back ({edit}) on {shift}. {why}"
RULES_SET_ASIDE_ALERT = "An edit in HubSpot put {name} on {shift}, in spite of a rule: {rules}."
PUT_BACK_ALERT = "An edit in HubSpot came first, so a change to these is put back: {shifts}."
OWNER_ALERT = (
    "HubSpot's owner was changed on {shift}. That books nobody: "
    'type an email or a name into "Shift holder" instead.'
)
HISTORY_CUT_ALERT = (
    "The {field} of {shift} changed more often than HubSpot's history keeps, so an edit may have "
    "been missed. Please check it."
)
_DELETED_ADVICE = (
    "Nothing changes until you run `shiftlock hubspot deleted --accept` or `--restore`."
)
TAKEN_DELETED_ALERT = "{name}'s seat was deleted in HubSpot: {shift}. " + _DELETED_ADVICE
MANY_DELETED_ALERT = "{count} shift records have vanished from HubSpot. " + _DELETED_ADVICE
NOT_A_SHIFT_ALERT = "HubSpot record {id} is marked as a shift, but is left out. {why}"
DUPLICATE_ALERT = (
    "HubSpot record {id} was a spare copy of {shift}, and is deleted. Someone had edited it: "
    "please make that edit again on the record that is left."
)
WRITE_REFUSED_ALERT = (
    "HubSpot refuses our write to {shift}, so changes to it wait. Look for a required property "
    "or a validation rule."
)

# After a restore
RESTORED = "The schedule has been put back to how it was on {moment}."
NO_LONGER_ON = "You're no longer on: {shift}."
ON_AGAIN = "You're on again: {shift}."
DO_NOT_PAY = "Please do not use your payment link. The seat is no longer held: {shift}."
ASK_AGAIN = "If that is not what you want, please ask again."
SEATS_CHANGED = "This changed the coming shifts of {people}."
NOT_ON_ROSTER = "Tell these yourself, as they are no longer on the roster: {people}."
CHANGES_UNKNOWN = (
    "What was changed since then is not known. Slack and email are read again from then on. "
    "Ask staff to check any shift that they were given in another way. "
    "If seats have prices, compare `shiftlock payments list` with the provider's own list."
)
PAGES_FORGOTTEN = "These payment pages were opened since. Close them at the provider: {ids}."
PAYMENTS_CHANGED = "These payments were made or changed since. See to them at the provider: {ids}."

# To the coordinator
SHIFT_ADDED = "Added: {shift}."
SHIFT_MOVED = "Moved: {shift}."
SHIFT_RESIZED = "{seats}: {shift}."
SHIFT_PRICED = "Saved: {shift}."
SHIFT_CANCELLED = "Cancelled: {shift}."
REVIEW_ALERT = "Review {id}, from {name}: {doubt}."
APPROVAL_ALERT = "Approval {id}, for {name}: {deal}."
CHASE = "Still open. {alert}"
EXPIRED_ALERT = "Nobody answered in time. {alert}"
DROP_ALERT = "{name} has dropped {shift}."
DROP_WAITING_ALERT = "{name} wants to give up {shift}, and still holds it."
DROP_REFUSED_ALERT = "{name} asked to drop {shift}. That was refused, so they still hold it."
WITHDRAWN_ALERT = "{name} has withdrawn this request: {deal}."
UNDO_ALERT = "{name} is back on {shift}."
LATE_ALERT = "{name} is running late."
SHORT_ALERT = "Still short of staff: {shift}."
UNDELIVERED_ALERT = "Notice {id} to {name} could not be delivered: {error}"
NO_COVER_ALERT = "{name} wants cover for {shift}, and no colleague is free."


class Wording:
    """Times, shifts and requests in words that stay true whenever they are read."""

    def __init__(self, house: House) -> None:
        self._house = house

    def name(self, person: int | None) -> str:
        return "The coordinator" if person is None else self._house.people[person].name

    def whose(self, person: int, reader: int | None) -> str:
        return "your" if person == reader else f"{self.name(person)}'s"

    def moment(self, moment: datetime) -> str:
        local = moment.astimezone(self._house.zone)
        return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"

    def hours(self, shift: Shift) -> str:
        start, end = (moment.astimezone(self._house.zone) for moment in (shift.start, shift.end))
        opens = f"{start:%H:%M}" if start.tzname() == end.tzname() else f"{start:%H:%M %Z}"
        closes = f"{end:%H:%M %Z}" if start.date() == end.date() else f"{end:%A %H:%M %Z}"
        return f"{start:%A} {start.day} {start:%B %Y}, {opens} to {closes}"

    def shift(self, shift: Shift) -> str:
        role = f" ({shift.role})" if shift.role.lower() not in ("", shift.name.lower()) else ""
        place = f" at {shift.location}" if shift.location else ""
        price = f", {shift.cost}" if shift.cost else ""
        return f"{self.hours(shift)}, {shift.name}{role}{place}{price} [{shift.id}]"

    def deal(self, deal: Deal, shifts: dict[str, Shift], reader: int | None) -> str:
        """A colleague reads only the part that concerns them."""
        whole = reader in (None, deal.asker)
        theirs = [a for a in deal.actions if reader in (a.person, a.colleague, a.relieves) or whole]
        return " and ".join(self._action(action, shifts, reader) for action in theirs)

    def _action(self, action: Action, shifts: dict[str, Shift], reader: int | None) -> str:
        def who(person: int | None) -> str:
            return "you" if person == reader else self.name(person)

        shift, person = self.shift(shifts[action.shift]), who(action.person)
        if action.for_shift:
            partner = f", trading with {who(action.colleague)}" if action.colleague else ""
            return f"move {person} from {shift} to {self.shift(shifts[action.for_shift])}{partner}"
        if action.verb == "give":
            return f"pass {shift} from {person} to {who(action.colleague)}"
        if action.is_cover:
            return f"find cover for {person} on {shift}"
        if action.relieves:
            return f"put {person} on {shift}, covering for {who(action.relieves)}"
        return f"put {person} on {shift}" if action.verb == "take" else f"take {person} off {shift}"


def shifts_named(text: str) -> list[str]:
    """The ids in some of our own words: `Wording.shift` puts each in brackets."""
    return re.findall(r"\[([^][]+)\]", text)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
