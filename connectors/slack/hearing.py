"""Which of Slack's messages are for us, whose they are, and what they say."""

import re
from dataclasses import dataclass
from html import unescape

from connectors.database import inbox
from connectors.slack import people, wording
from connectors.slack.workspace import NAME, Json, Workspace, moment_of
from domain.house import House
from domain.journal import Notice
from domain.messages import MAX_TEXT, Arrival
from domain.reading import grammar
from domain.reading.clauses import REQUESTS, find_clauses
from domain.reading.meaning import Reading, unclear
from domain.reading.tokens import code_of, possible_ids, tokenize
from domain.reading.vocabulary import vocabulary_of

WRITTEN_BY_HAND = (None, "file_share", "thread_broadcast", "me_message")
SLACKBOT = "USLACKBOT"
MOST_MENTIONS = 10
_MENTION = re.compile(r"<@(\w{1,30})(?:\|[^>]{0,80})?>")
_EMAIL = re.compile(r"<mailto:([^|>]{1,320})(?:\|[^>]{0,320})?>")
_ESCAPED = re.compile("&(?:amp|lt|gt);")


def is_by_hand(message: Json) -> bool:
    """A bot's post need not have a subtype."""
    by_a_person = message.get("user") not in (None, SLACKBOT) and not message.get("bot_id")
    return by_a_person and message.get("subtype") in WRITTEN_BY_HAND


@dataclass(frozen=True)
class Hearing:
    workspace: Workspace
    house: House

    def arrival(self, channel: str, message: Json) -> Arrival | None:
        """The same for a live event and for history, so that either may come first."""
        if not is_by_hand(message):
            return None
        mentioned = _MENTION.findall(message.get("text") or "")
        if channel.startswith("D") or self.workspace.me["user_id"] in mentioned:
            attached = message.get("attachments") or ()
            shared = [a for a in attached if a.get("is_share") or a.get("is_msg_unfurl")]
            found = self._share(channel, message, shared) if shared else self._own(channel, message)
        elif channel in self.workspace.settings.channels and self._is_request(self._text(message)):
            found = self._own(channel, message)
        else:
            return None
        return _unless_edited(found, message)

    def passed_on(self, channel: str, message: Json) -> Arrival:
        """Its author's, from its own date, and under its own id however often it is passed on."""
        own = _unless_edited(self._own(channel, message), message)
        return own.model_copy(update={"context": {"user": message["user"]}})

    def edit_notice(self, event: Json) -> Notice | None:
        """Tells someone who rewrites a request that the first wording stands."""
        new, old = event["message"], event.get("previous_message") or {}
        # A link's preview also arrives as an edit.
        if not is_by_hand(new) or new.get("text") == old.get("text", new.get("text")):
            return None
        key = inbox.key_of(f"{event['channel']}:{new['ts']}", NAME)
        if not (inbox.results(self.workspace.store, [key]) or self.arrival(event["channel"], new)):
            return None
        if not (person := people.person_behind(self.workspace, self.house, new["user"])):
            return None
        return Notice(
            "notice", person.id, wording.EDIT_NOTED, key=f"edit {key}", route=NAME, public=True
        )

    def _own(self, channel: str, message: Json) -> Arrival:
        user = message["user"]
        return Arrival(
            id=f"{channel}:{message['ts']}",
            sender=people.sender_of(self.workspace, self.house, user),
            text=self._text(message),
            sent_at=moment_of(message["ts"]),
            context={"user": user} | ({"dm": channel} if channel.startswith("D") else {}),
        )

    def _share(self, channel: str, message: Json, shared: list[Json]) -> Arrival:
        own, first = self._own(channel, message), shared[0]
        sharer = self.house.by_email.get(own.sender)
        if (
            (sharer and sharer.can_manage)
            and len(shared) == 1
            and all(first.get(field) for field in ("author_id", "channel_id", "ts", "text"))
            and first["author_id"] not in (message["user"], self.workspace.me["user_id"])
            # A manager's comment may turn the request down, or change it.
            and (not own.text or self._read(own.text).intent in ("chat", "ack"))
        ):
            original = {"user": first["author_id"], "ts": str(first["ts"]), "text": first["text"]}
            return self.passed_on(first["channel_id"], original)
        text = "\n".join([own.text, *(f"> {self._text(each)}" for each in shared[:3])]).strip()
        return own.model_copy(update={"text": text, "reading": unclear("forwarded")})

    def _text(self, message: Json) -> str:
        def name(mention: re.Match[str]) -> str:
            if mention[1] == self.workspace.me["user_id"]:
                return ""
            person = people.person_behind(self.workspace, self.house, mention[1])
            # The grammar knows only the roster's Slack ids.
            return person.email if person and person.slack_id != mention[1] else mention[0]

        text = _MENTION.sub(name, _EMAIL.sub(r"\1", message.get("text") or ""), MOST_MENTIONS)
        return _ESCAPED.sub(lambda escaped: unescape(escaped[0]), text).lstrip(" ,:").strip()

    def _is_request(self, text: str) -> bool:
        """One that is worded as a request counts even if it is unclear, so that it is not lost."""
        if len(text) > MAX_TEXT:
            return False
        if (intent := self._read(text).intent) != "unclear":
            return intent == "request"
        tokens = tokenize(text, vocabulary_of(self.house), self._ids(text))
        clauses = find_clauses(tokens, code_of(tokens))
        return any(clause.kind in REQUESTS for clause in clauses)

    def _read(self, text: str) -> Reading:
        return grammar.read(text, vocabulary_of(self.house), self._ids(text))

    def _ids(self, text: str) -> set[str]:
        with self.workspace.store.connect() as connection:
            return inbox.known_ids(connection, possible_ids(text[:MAX_TEXT]))


def _unless_edited(arrival: Arrival, message: Json) -> Arrival:
    """Slack shows only the edited words, under the first words' date."""
    edited = {"reading": unclear("edited")} if message.get("edited") else {}
    return arrival.model_copy(update=edited)
