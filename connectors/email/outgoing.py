"""A letter as a mail. Unless the notice is public, its clear part says only the outcome."""

from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from typing import NamedTuple

from connectors import sealed, smime
from connectors.channel import Letter
from connectors.database.store import Store
from connectors.email.bounces import message_id
from domain import replies

OUTCOMES = {
    "confirmed": "Your request is confirmed",
    "taken": "Sorry, no seat was left",
    "refused": "Sorry, your request could not be carried out",
    "pending": "Your request is waiting for an answer",
    "review": "Nothing has changed yet",
}
ANSWER = "An answer to your message"
CHANGED = "Your schedule has changed"
QUESTION = "There is a question for you"
NEWS = "There is a message for you"
ALERT = "Something needs the coordinator"

LINK = "The details are encrypted. Open them here:\n{link}"
NO_DETAILS = "Details are not sent in clear email. Your coordinator has them."
NO_DETAILS_FOR_COORDINATOR = "Details are not sent in clear email. See `shiftlock notices`."

# Folding would turn a long Message-ID into encoded words, which breaks the thread.
_WIRE = policy.SMTP.clone(max_line_length=998)


class Composed(NamedTuple):
    raw: bytes
    has_details: bool


def compose(store: Store, letter: Letter, sender: str, recipient: str) -> Composed:
    outcome, has_details = _outcome(letter), True
    if letter.notice.public:
        mail = _text(letter.notice.body)
    elif (encrypted := smime.encrypted(store, letter, _in_full(letter))) is not None:
        mail = encrypted
    elif link := sealed.link_for(store, letter):
        mail = _text(f"{outcome}.\n\n{LINK.format(link=link)}")
    else:
        why = NO_DETAILS if letter.person else NO_DETAILS_FOR_COORDINATOR
        mail, has_details = _text(f"{outcome}.\n\n{why}"), False

    mail["From"] = Address("Shiftlock", addr_spec=sender)
    mail["To"] = Address(addr_spec=recipient)
    # Never the sender's own subject, which may name the shift.
    mail["Subject"] = f"{'Urgent: ' * letter.notice.urgent}{outcome}"
    mail["Date"] = format_datetime(letter.created_at)
    mail["Message-ID"] = message_id(letter, sender)
    mail["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    mail["Auto-Submitted"] = "auto-replied" if is_reply(letter) else "auto-generated"
    if is_reply(letter) and (thread := context_of(letter).get("thread")):
        mail["In-Reply-To"] = mail["References"] = thread
    return Composed(mail.as_bytes(policy=_WIRE), has_details)


def is_reply(letter: Letter) -> bool:
    """A followup to someone on the roster is the reply that HubSpot kept waiting."""
    return letter.notice.kind == "reply" or bool(letter.notice.kind == "followup" and letter.person)


def context_of(letter: Letter) -> dict[str, object]:
    """What we noted of the mail that led to a letter, if one did."""
    origin = letter.origin
    return origin.context or {} if origin and origin.source == "email" else {}


def _outcome(letter: Letter) -> str:
    notice = letter.notice
    if notice.is_for_coordinator:
        return ALERT
    # By the time that this one goes, its message may have another outcome.
    if notice.body == replies.AWAITS_HUBSPOT:
        return OUTCOMES["pending"]
    if is_reply(letter) and letter.origin:
        return OUTCOMES.get(letter.origin.outcome or "", ANSWER)
    return CHANGED if notice.bookings else QUESTION if letter.question else NEWS


def _in_full(letter: Letter) -> EmailMessage:
    mail = _text(letter.notice.body)
    if calendar := sealed.calendar_of(letter):
        mail.add_attachment(
            calendar, "text", "calendar", filename="shift.ics", params={"charset": "utf-8"}
        )
    return mail


def _text(body: str) -> EmailMessage:
    mail = EmailMessage()
    plain = body.isascii() and max(map(len, body.split("\n"))) < 900
    mail.set_content(body, cte="7bit" if plain else "quoted-printable")
    return mail
