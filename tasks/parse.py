"""Reads messages: by the grammar, then by the model if there is one."""

import logging
from collections.abc import Collection, Sequence

from config.settings import Settings
from connectors.database import inbox
from connectors.database.store import Store
from domain.house import House
from domain.messages import MAX_TEXT, Message
from domain.reading import grammar, translation
from domain.reading.meaning import READING, Reading, unclear
from domain.reading.tokens import possible_ids
from domain.reading.vocabulary import vocabulary_of
from tasks.batch import Batch
from tasks.failures import describe

log = logging.getLogger(__name__)


def parse(batch: Batch) -> Batch:
    """Leaves readings for as many of the batch's first messages as can be decided now.

    The grammar is quick and always answers alike, so any worker may repeat it. A model's answer
    is fetched under a lease, and stored.
    """
    store, messages = batch.store, batch.messages
    ids = ids_in(store, messages)
    readings = batch.readings = by_grammar(messages, batch.house, ids)
    unread = [
        at
        for at, message in enumerate(messages)
        if not message.reading
        and (store.settings.model or message.reading_until)
        and translation.is_for_model(message.text, readings[at])
    ]
    if unread and unread[0] == 0:
        # The messages before the first unread one never wait for the model.
        unread = _ask_model(batch, unread, ids)
    batch.readings = readings[: unread[0]] if unread else readings
    return batch


def ids_in(store: Store, messages: Sequence[Message]) -> set[str]:
    words = {word for m in messages if len(m.text) <= MAX_TEXT for word in possible_ids(m.text)}
    with store.connect() as connection:
        return inbox.known_ids(connection, words)


def by_grammar(messages: Sequence[Message], house: House, ids: Collection[str]) -> list[Reading]:
    def read(message: Message) -> Reading:
        sender = house.by_email.get(message.sender)
        if message.reading:
            return READING.validate_json(message.reading)
        if not sender or not sender.active:
            return unclear("unknown_sender")
        try:
            return grammar.read(message.text, vocabulary_of(house), ids)
        except Exception as error:
            log.error("Message %s could not be read: %s", message.id, describe(error))
            return unclear("failed")

    return [read(message) for message in messages]


def by_model(
    settings: Settings, messages: Sequence[Message], house: House, ids: Collection[str]
) -> list[Reading]:
    from connectors.openai import translate_all

    texts = [message.text for message in messages]
    answers = translate_all(settings, translation.instructions(house.terms), texts)
    return [
        translation.checked(answer, text, vocabulary_of(house), ids)
        for answer, text in zip(answers, texts, strict=True)
    ]


def _ask_model(batch: Batch, unread: list[int], ids: Collection[str]) -> list[int]:
    """Returns the positions that are still unread."""
    store, settings, messages = batch.store, batch.store.settings, batch.messages
    with store.connect() as connection:
        now = store.now(connection)
    unleased = [messages[at] for at in unread if not messages[at].reading_until]
    read: dict[int, Reading] = {}
    # If another worker has the first, this one helps with those behind it.
    if unleased and settings.model:
        won, capped = inbox.lease(store, unleased[: settings.model_calls_at_once])
        read = {message.id: unclear("not_understood") for message in capped}
        if won:
            read.update(
                zip((m.id for m in won), by_model(settings, won, batch.house, ids), strict=True)
            )
        inbox.save_readings(store, {id_: READING.dump_json(r).decode() for id_, r in read.items()})
    for at in unread:
        batch.readings[at] = read.get(messages[at].id, batch.readings[at])
    # Past its lease, a message keeps the grammar's doubt and goes to review.
    overdue = {m.id for m in messages if m.reading_until and m.reading_until <= now}
    return [at for at in unread if messages[at].id not in read.keys() | overdue]
