"""What can be known from outside: what people wrote, and what they received."""

import re
from dataclasses import dataclass

from domain import replies


def sentences(*templates):
    """Finds a line that starts with any of these of our sentences."""
    patterns = (re.sub(r"\\{\w+\\}", ".*", re.escape(template)) for template in templates)
    return re.compile(f"^(?:{'|'.join(patterns)})", re.MULTILINE)


ON, OFF = sentences(replies.ON), sentences(replies.OFF)
ASKS_CONSENT = sentences(replies.CONSENT_SWAP, replies.CONSENT_GIVE)
ENDED = sentences(replies.DECLINED, replies.EXPIRED, replies.LAPSED)
# Only the asker of a trade hears of the other side.
TRADED = sentences(replies.OTHER_ON)
_UNPROMPTED = sentences(
    replies.NO_LONGER_NEEDED, replies.OFFER, replies.OFFER_EXPIRED, replies.REVIEW_EXPIRED
)


@dataclass(frozen=True)
class Message:
    id: str
    person: str
    door: str
    # take, drop, swap, give, model, question, consent or refusal
    kind: str
    text: str
    # Just before it left the person's hands.
    at: float
    gives: str | None = None
    gets: str | None = None


@dataclass(frozen=True)
class Letter:
    # Two copies of one notice share it: it is in a post's first block and in a mail's Message-ID.
    id: str
    person: str
    door: str
    text: str
    at: float
    # The message that it says it answers. Slack's posts do not say.
    answers: str | None = None

    @property
    def changes(self):
        """Each shift that it puts its reader on or off, and whether on."""
        lines = (line for line in self.text.splitlines() if ON.match(line) or OFF.match(line))
        return [(replies.shifts_named(line)[0], bool(ON.match(line))) for line in lines]

    @property
    def is_reply(self):
        opens_as_news = any(each.match(self.text) for each in (ASKS_CONSENT, ENDED, _UNPROMPTED))
        return not (opens_as_news or TRADED.search(self.text))

    @property
    def only_says_to_wait(self):
        return self.text in ("", replies.AWAITS_HUBSPOT)
