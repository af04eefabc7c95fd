"""Mail that no person wrote. None of it is answered."""

import re
from email.message import Message
from typing import Literal

from connectors.email.mime import header, sender_of, subject_of

_AUTO_SUBJECT = re.compile(r"(\[[^\]]*\] ?)?(automatic reply|auto[- ]?(reply|response))\b", re.I)
_AUTO_HEADERS = ("X-Autoreply", "X-Autorespond")


def robot_kind(head: Message) -> Literal["report", "auto-reply", "bulk"] | None:
    mailbox = (sender_of(head) or header(head, "From").lower()).partition("@")[0].strip("<>")
    submitted = re.split(r"[ ;(]", header(head, "Auto-Submitted").lower())[0]
    precedence, subject = header(head, "Precedence").lower(), subject_of(head)
    if (
        head.get_content_type() == "multipart/report"
        or mailbox in ("mailer-daemon", "postmaster")
        or "X-Failed-Recipients" in head
    ):
        return "report"
    if (
        submitted == "auto-replied"
        or precedence == "auto_reply"
        or header(head, "Return-Path") == "<>"
        or header(head, "X-Apple-Action").lower() == "vacation"
        or any(name in head for name in _AUTO_HEADERS)
        or _AUTO_SUBJECT.match(subject)
    ):
        return "auto-reply"
    if (
        submitted not in ("", "no")
        or precedence in ("bulk", "list", "junk")
        or "List-Id" in head
        or "List-Unsubscribe" in head
        or re.fullmatch(r"(no|do.?not).?reply", mailbox)
        # A person may type this too, so it is not thrown away.
        or subject.lower().startswith("out of office")
    ):
        return "bulk"
    return None
