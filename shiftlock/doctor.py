"""Tries each part that is set up, and says how to mend what fails."""

from collections.abc import Iterator

from config.settings import FILE_NAME, Settings, load_settings
from connectors.channel import ChannelError, Finding, configured_channels
from connectors.database import audit, health, selling
from connectors.database.store import Store
from connectors.payments import provider_for
from domain.errors import ShiftlockError
from domain.reading import translation
from domain.replies import counted
from flows.server import configured_url

STUCK_SECONDS = 300
SHORTEST_TOKEN = 16


def examine(scratch: bool = False) -> Iterator[Finding]:
    part = "settings"
    try:
        settings = load_settings()
        yield Finding(part, True, f"Read from the environment and {settings.home / FILE_NAME}.")
        part = "database"
        store = Store(settings)
        yield from _store(store)
    except ShiftlockError as error:
        yield Finding(part, False, str(error))
        return
    yield _api(settings)
    yield _model(settings)
    yield _prefect()
    if settings.hubspot or store.house().target == "hubspot":
        yield from _hubspot(store, scratch)
    yield from _payments(store)
    channels = configured_channels(store)
    if not channels:
        yield Finding("channels", True, "None is set up. `shiftlock notices` shows what waits.")
    for channel in channels:
        try:
            yield from channel.examine()
        except ChannelError as error:
            yield Finding(channel.name, False, str(error))


def _store(store: Store) -> Iterator[Finding]:
    house, queues = store.house(), health.status(store)["queues"]
    yield Finding("database", True, f"{store.name}, in {house.zone}.")
    if not house.people or not house.terms:
        yield Finding("schedule", False, "Run `shiftlock import people`, then `import shifts`.")
    if breaches := audit.breaches(store):
        yield Finding("promises", False, f"{breaches[0]}. `shiftlock check` lists all breaches.")
    if queues["inbox"]["age_seconds"] > STUCK_SECONDS:
        yield Finding("inbox", False, "Messages are waiting. Start `shiftlock serve` or a worker.")
    if failed := int(queues["undelivered"]["depth"]):
        advice = "See `shiftlock notices --failed`, then `shiftlock resend`."
        yield Finding("outbox", False, f"{counted(failed, 'notice')} not delivered. {advice}")


def _hubspot(store: Store, scratch: bool) -> Iterator[Finding]:
    from connectors.hubspot import doctor

    try:
        yield from doctor.examine(store, scratch)
    except ChannelError as error:
        yield Finding("hubspot", False, str(error))


def _payments(store: Store) -> Iterator[Finding]:
    settings = store.settings
    if not settings.payments:
        if selling.has_prices(store):
            yield Finding("payments", False, "Shifts have prices. Add [payments] to the settings.")
        return
    try:
        yield from provider_for(settings.payments).examine()
    except ShiftlockError as error:
        yield Finding("payments", False, str(error))
    if settings.email and not settings.public_url:
        yield Finding("payments", False, "Set public_url: a link to pay is not sent in clear mail.")
    if waiting := len(selling.listed(store, "exception")):
        advice = "See `shiftlock review list`."
        yield Finding("payments", False, f"{counted(waiting, 'payment')} without a seat. {advice}")


def _api(settings: Settings) -> Finding:
    if not settings.api_token:
        return Finding("api", True, "Off. Set SHIFTLOCK_API_TOKEN to use it.")
    if len(settings.api_token) < SHORTEST_TOKEN:
        return Finding("api", False, f"Use a token of {SHORTEST_TOKEN} random characters or more.")
    return Finding("api", True, "A token is set.")


def _model(settings: Settings) -> Finding:
    if not settings.model:
        return Finding("model", True, "None is set, so the grammar reads alone.")
    from connectors.openai import ModelFailed, translate

    try:
        translate(settings, translation.instructions(["Open"]), "Can I take Saturday's open?")
    except ModelFailed as error:
        advice = "Check SHIFTLOCK_MODEL, OPENAI_API_KEY and OPENAI_BASE_URL."
        return Finding("model", False, f"{settings.model} failed with {error}. {advice}")
    return Finding("model", True, f"{settings.model} answers in the form that we ask for.")


def _prefect() -> Finding:
    if not (url := configured_url()):
        return Finding("prefect", True, "No server is set, so `shiftlock serve` starts its own.")
    from flows.wiring import server_answers

    if server_answers():
        return Finding("prefect", True, f"{url} answers.")
    return Finding("prefect", False, f"{url} does not answer. Start it, or mend PREFECT_API_URL.")
