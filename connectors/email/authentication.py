"""Whether the mailbox's provider vouches for a From address (RFC 8601)."""

import re
from email.message import Message

from config.email import EmailSettings

MAX_CHARACTERS = 8_000

_PAIR = re.compile(r"(?<!\S)([\w.-]+) ?= ?(\S+)")


def is_authentic(head: Message, sender: str, settings: EmailSettings) -> bool:
    microsoft = settings.provider == "microsoft"
    # Only Exchange keeps outsiders from writing this header.
    inside = head.get_all("X-MS-Exchange-Organization-AuthAs", [])
    if microsoft and {str(each).strip().lower() for each in inside} == {"internal"}:
        return True
    server, results = verdicts(head)
    if not (server == (settings.authserv_id or "").lower() if server else microsoft):
        return False
    domain = sender.rpartition("@")[2]
    passes = ("pass", "bestguesspass") if microsoft else ("pass",)
    for (method, result), *details in results:
        about = dict(reversed(details))
        signer = about.get("header.d") or about.get("header.i", "").rpartition("@")[2]
        if method == "dkim" and result == "pass" and signer == domain:
            return True
        if method == "dmarc" and result in passes and about.get("header.from") == domain:
            return True
    return False


def verdicts(head: Message) -> tuple[str, list[list[tuple[str, str]]]]:
    """Who wrote the topmost header, and its results. Lower ones came with the mail."""
    value = " ".join(str(head.get("Authentication-Results", "")).lower().split())
    # Never cut short: its end may be what shows that it has been tampered with.
    clauses = _bare(value if len(value) <= MAX_CHARACTERS else "").split(";")
    # Microsoft may leave out its name.
    server = "" if "=" in clauses[0] else clauses.pop(0).strip().partition(" ")[0]
    return server, [pairs for clause in clauses if (pairs := _PAIR.findall(clause))]


def _bare(value: str) -> str:
    """Without comments, and with quoted strings disarmed: both echo what the sender chose."""
    kept, depth, quoted = [], 0, False
    for piece in re.findall(r"\\.|.", value):
        if piece == '"' and not depth:
            quoted = not quoted
        elif quoted:
            kept.append(piece if re.fullmatch(r"[\w.@-]", piece) else "?")
        elif piece in ("(", ")"):
            depth += 1 if piece == "(" else -1
            if depth < 0:
                return ""
            kept.append(" ")
        elif not depth:
            kept.append(piece if len(piece) == 1 else "?")
    return "" if depth or quoted else "".join(kept)
