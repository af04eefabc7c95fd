"""Which of a person's messages can have led to a letter, though Slack's posts do not say."""

from collections import Counter
from dataclasses import dataclass, field

from domain import replies
from tests.chaos.evidence import ENDED, TRADED, Message, sentences

_ASKED = sentences(replies.ASKED)


@dataclass
class Exchange:
    """It ends once every message has its reply and every trade its end, so none acts later."""

    messages: list = field(default_factory=list)
    letters: list = field(default_factory=list)
    # By shift: "I've asked Ben, and will tell you", less the times that they were told.
    open_trades: Counter = field(default_factory=Counter)


def exchanges(messages, letters):
    """Of one person, in order."""
    found, doors, unanswered = [Exchange()], {message.door for message in messages}, 0
    for each in sorted([*messages, *letters], key=lambda each: each.at):
        exchange = found[-1]
        if isinstance(each, Message):
            exchange.messages.append(each)
            unanswered += 1
            continue
        exchange.letters.append(each)
        # An HTTP answer that HubSpot has delayed also comes as a letter.
        if each.door in doors:
            unanswered -= each.is_reply and not each.only_says_to_wait
            if _ASKED.match(each.text):
                exchange.open_trades[replies.shifts_named(each.text)[0]] += 1
        for line in each.text.splitlines():
            if ENDED.match(line) or TRADED.match(line):
                exchange.open_trades.subtract(replies.shifts_named(line)[:1])
        if not (unanswered or +exchange.open_trades):
            found.append(Exchange())
    return found


def causes(talk, shift, on):
    """For each time that the person was put on a shift, or off it: the earliest that they asked."""
    for exchange in talk:
        times = sum((shift, on) in letter.changes for letter in exchange.letters)
        # A yes to a colleague may go either way, on any shift.
        yield from [
            message.at
            for message in exchange.messages
            if (message.gets if on else message.gives) == shift or message.kind == "consent"
        ][:times]
