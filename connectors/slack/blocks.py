"""Posts in which words stay words: nothing that anyone wrote is read as markup."""

from collections.abc import Iterator
from html import escape

from connectors.slack.workspace import Json

SECTION_LENGTH = 3_000
LABEL_LENGTH = 75
PREVIEW_LENGTH = 4_000
POST_LENGTH = 12_000
MOST_BUTTONS = 25


def content(text: str, *more: Json) -> Json:
    """`text` is also the notification's preview. What `more` holds is not."""
    sections = [section(part) for part in _parts(cut(text, POST_LENGTH))]
    preview = escape(cut(text, PREVIEW_LENGTH), quote=False)
    return {"text": preview, "blocks": [*sections, *more]}


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def plain(text: str, length: int = LABEL_LENGTH) -> Json:
    return {"type": "plain_text", "text": cut(text, length), "emoji": False}


def section(text: str) -> Json:
    return {"type": "section", "text": plain(text, SECTION_LENGTH)}


def markup(ours: str) -> Json:
    return {"type": "section", "text": {"type": "mrkdwn", "text": ours, "verbatim": True}}


def link(url: str, label: str) -> Json:
    return markup(f"<{escape(url, quote=False)}|{label}>")


def button(label: str, action: str) -> Json:
    return {"type": "button", "text": plain(label), "action_id": action}


def actions(elements: list[Json]) -> Json:
    return {"type": "actions", "elements": elements[:MOST_BUTTONS]}


def _parts(text: str) -> Iterator[str]:
    """Whole lines where they fit."""
    while text := text.strip():
        end = text.rfind("\n", 0, SECTION_LENGTH) if len(text) > SECTION_LENGTH else -1
        end = end if end > 0 else SECTION_LENGTH
        yield text[:end]
        text = text[end:]
