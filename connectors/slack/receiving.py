"""What each kind of envelope leads to: messages, buttons, and the shortcut."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from connectors.database import inbox
from connectors.database.engine import DatabaseUnavailable
from connectors.database.writes import enqueue
from connectors.slack import blocks, cards, people, wording
from connectors.slack.hearing import Hearing, is_by_hand
from connectors.slack.workspace import NAME, Json, moment_of
from domain.errors import Overridable, ShiftlockError
from domain.journal import Notice
from domain.messages import Arrival
from domain.reading.meaning import Mention, Reading

SHORTCUT = "pass_on"


class Receipt:
    """Gathers a batch of envelopes for one commit."""

    def __init__(self, hearing: Hearing) -> None:
        self._hearing, self._workspace = hearing, hearing.workspace
        self._arrivals: list[Arrival] = []
        self._notices: list[Notice] = []
        # Calls to Slack that follow the acknowledgement. Nothing depends on them.
        self.courtesies: list[Callable[[], object]] = []

    def take(self, envelope: Json) -> None:
        payload = envelope["payload"]
        if envelope["type"] == "events_api":
            self._event(payload["event"])
        elif payload.get("type") == "message_action" and payload["callback_id"] == SHORTCUT:
            self._shortcut(payload)
        elif payload.get("type") == "block_actions":
            action = payload["actions"][0]
            verb, question, *rest = action["action_id"].split()
            if verb == "answer":
                self._answer(payload, int(question), rest[0], action["action_ts"])
            else:
                self._card(payload, verb, int(question), action)

    def store(self) -> None:
        store = self._workspace.store

        def notify(connection: Connection) -> None:
            enqueue(connection, self._notices, store.now(connection))

        if self._arrivals or self._notices:
            inbox.receive(store, self._arrivals, NAME, also=notify if self._notices else None)

    def _event(self, event: Json) -> None:
        if event["type"] not in ("message", "app_mention"):
            return
        if event.get("subtype") == "message_changed":
            if notice := self._hearing.edit_notice(event):
                self._notices.append(notice)
        # A mention that an edit adds comes as an event of its own.
        elif not event.get("edited") and (found := self._hearing.arrival(event["channel"], event)):
            self._arrivals.append(found)

    def _answer(self, payload: Json, question: int, word: str, pressed_at: str) -> None:
        user, channel, post = payload["user"]["id"], payload["channel"]["id"], payload["message"]
        if word.isdecimal():
            reading = Reading("choice", about=(Mention("rank", word),), question=question)
        else:
            reading = Reading("yes" if word == "yes" else "no", question=question)
        press = Arrival(
            # A double click is one press.
            id=f"{channel}:{post['ts']}:{user}:{word}",
            sender=people.sender_of(self._workspace, self._hearing.house, user),
            text=word,
            sent_at=moment_of(pressed_at),
            context={"user": user},
            reading=reading,
        )
        self._arrivals.append(press)
        kept = [block for block in post["blocks"] if block["type"] != "actions"]
        answered = [*kept, blocks.section(wording.YOUR_ANSWER.format(word=word))]
        update = {"channel": channel, "ts": post["ts"], "text": post["text"], "blocks": answered}
        self.courtesies.append(partial(self._workspace.call, "chat.update", **update))

    def _shortcut(self, payload: Json) -> None:
        workspace, user, message = self._workspace, payload["user"]["id"], payload["message"]
        if not self._manager(user):
            said = wording.MANAGERS_ONLY
        elif not is_by_hand(message) or message["user"] == user:
            said = wording.NOT_A_COLLEAGUES
        else:
            arrival = self._hearing.passed_on(payload["channel"]["id"], message)
            known = inbox.results(workspace.store, [inbox.key_of(arrival.id, NAME)])
            said = wording.ALREADY_HAVE_IT if known else wording.PASSED_ON
            self._arrivals.append(arrival)
        # The app cannot post in the conversation that the message came from.
        self.courtesies.append(
            lambda: workspace.post(people.dm_with(workspace, user), blocks.content(said))
        )

    def _card(self, payload: Json, verb: str, item: int, action: Json) -> None:
        workspace, user, more = self._workspace, payload["user"]["id"], []
        manager = self._manager(user)
        try:
            if not manager:
                raise ShiftlockError(wording.MANAGERS_ONLY)
            said = cards.resolve(workspace.store, manager, verb, item, action)
        except DatabaseUnavailable:
            raise
        except ShiftlockError as refusal:
            said = str(refusal)
            if isinstance(refusal, Overridable):
                said = refusal.why
                again = blocks.button(wording.OVERRIDE, f"{action['action_id']} override")
                more.append(blocks.actions([again]))
        aside = {"channel": payload["channel"]["id"], "user": user, **blocks.content(said, *more)}
        self.courtesies.append(partial(cards.close_settled, workspace, item))
        self.courtesies.append(partial(workspace.call, "chat.postEphemeral", **aside))

    def _manager(self, user: str) -> str | None:
        person = people.person_behind(self._workspace, self._hearing.house, user)
        return person.email if person and person.can_manage else None
