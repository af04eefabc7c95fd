"""Letters to staff. They go to the person's DM, wherever the request was made."""

from connectors import sealed
from connectors.channel import ChannelError, Letter
from connectors.slack import blocks, people, wording
from connectors.slack.workspace import NAME, Json, Workspace


def reaches(workspace: Workspace, letter: Letter) -> bool:
    try:
        return letter.notice.route == NAME or bool(_account(workspace, letter))
    except ChannelError:
        # Slack can't say just now. If `send` fails too, the outbox tries again, or another way.
        return True


def send(workspace: Workspace, letter: Letter) -> None:
    if not letter.person and not _own_context(letter).get("dm"):
        return  # Someone we don't know is answered only in a DM that they began.
    if not (user := _account(workspace, letter)):
        raise ChannelError("They have no Slack account that we know of.", permanent=True)
    channel = _own_context(letter).get("dm") or people.dm_with(workspace, user)
    if not workspace.earlier_try(channel, letter):
        workspace.post(channel, _content(workspace, letter), letter)


def _own_context(letter: Letter) -> Json:
    """Any other kind of letter may have been caused by a colleague's message."""
    origin = letter.origin
    is_own = letter.notice.kind in ("reply", "followup") and origin and origin.source == NAME
    return (origin.context or {}) if origin and is_own else {}


def _account(workspace: Workspace, letter: Letter) -> str:
    wrote_from: str = _own_context(letter).get("user", "")
    return wrote_from or (people.account_of(workspace, letter.person) if letter.person else "")


def _content(workspace: Workspace, letter: Letter) -> Json:
    text, more = letter.notice.body, []
    hidden = workspace.settings.link_only and not letter.notice.public
    link = sealed.link_for(workspace.store, letter) if hidden or letter.bookings else None
    if hidden:
        text = wording.SEALED if link else wording.SEALED_WITHOUT_LINK
    if link:
        label = wording.OPEN_MESSAGE if hidden else wording.OPEN_CONFIRMATION
        more.append(blocks.link(link, label))
    if letter.notice.payment_url and not hidden:
        more.append(blocks.link(letter.notice.payment_url, wording.OPEN_PAYMENT))
    # Nobody is asked to agree to what they cannot read.
    if workspace.settings.app_token and (link or not hidden) and (buttons := _buttons(letter)):
        more.append(blocks.actions(buttons))
    return blocks.content(text, *more)


def _buttons(letter: Letter) -> list[Json]:
    question = letter.question
    if not (question and question.is_open and question.asked == letter.notice.person_id):
        return []
    count = len(question.options)
    answers = {wording.YES: "yes", wording.NO: "no"}
    if count > 1:
        answers = {str(number): str(number) for number in range(1, count + 1)}
        if question.kind == "review":
            answers[wording.NONE_OF_THESE] = "no"
    return [blocks.button(label, f"answer {question.id} {word}") for label, word in answers.items()]
