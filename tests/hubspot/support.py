from uuid import uuid4

from connectors.database import inbox
from connectors.hubspot.account import set_up
from domain.messages import Envelope
from tasks import hubspot, pipeline
from tests.support.shop import email


def connect(shop):
    set_up(shop.store)
    # Search has its own pace, which the tests need not sit out.
    hubspot.reconciler_of(shop.store).records.client.search_pace.calls = 10**6
    hubspot.set_target(shop.store, "hubspot")
    return shop


def decide(shop, *messages):
    """The lane decides these (name, text) pairs, and HubSpot is not called. Returns their keys."""
    envelopes = [Envelope(id=uuid4().hex, sender=email(n), text=text) for n, text in messages]
    inbox.receive(shop.store, envelopes, "cli")
    pipeline.drain(shop.store)
    return [inbox.key_of(envelope.id, "cli") for envelope in envelopes]


def outcomes(shop, keys):
    results = inbox.results(shop.store, keys)
    return [results[key] and results[key].outcome for key in keys]


def disagreements(shop, fake):
    seats = "SELECT shift_id, number, email FROM seats LEFT JOIN people ON people.id = holder"
    ours = [(f"{shift}/{number}", holder or "(open)") for shift, number, holder in shop.sql(seats)]
    theirs = [
        (values["shiftlock_seat"].partition("/")[2], values["shiftlock_holder"].partition(" [")[0])
        for values in fake.live().values()
        if "shiftlock_seat" in values
    ]
    return [] if sorted(ours) == sorted(theirs) else [sorted({*ours} ^ {*theirs}), len(theirs)]
