"""A dry run: each message is read alone, and nothing is written."""

from collections.abc import Sequence

from connectors.database.chunks import chunks
from connectors.database.store import Store
from domain import deciding
from domain.messages import Envelope, Message, Result
from domain.reading import translation
from domain.reading.meaning import Reading
from tasks.parse import by_grammar, by_model, ids_in
from tasks.validate import understand


def rehearse(store: Store, envelopes: Sequence[Envelope], with_model: bool = True) -> list[Result]:
    with store.connect() as connection:
        house, now = store.house(connection), store.now(connection)
    messages = [envelope.as_message("cli", now, house.zone) for envelope in envelopes]
    readings = _readings(store, messages, with_model and bool(store.settings.model))
    understood = [understand(m, r, house) for m, r in zip(messages, readings, strict=True)]
    with store.look(since=min((message.sent_at for message in messages), default=now)) as board:
        deciding.read_ahead(board, understood)
        return [deciding.plan(board, each) for each in understood]


def _readings(store: Store, messages: list[Message], with_model: bool) -> list[Reading]:
    house, ids = store.house(), ids_in(store, messages)
    readings = by_grammar(messages, house, ids)
    passed_on = (
        at for at, m in enumerate(messages) if translation.is_for_model(m.text, readings[at])
    )
    for some in chunks(passed_on, store.settings.model_calls_at_once) if with_model else ():
        answers = by_model(store.settings, [messages[at] for at in some], house, ids)
        for at, reading in zip(some, answers, strict=True):
            readings[at] = reading
    return readings
