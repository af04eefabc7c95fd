"""The service in this process, without Prefect or HTTP."""

from contextlib import contextmanager
from types import SimpleNamespace

from shiftlock.service import Service
from tasks import pipeline
from tasks.delivery import courier_of
from tests.support.programs import eventually


@contextmanager
def running_service(shop, slack=None):
    """Given the fake, it waits until the socket is open and the backlog is stored."""
    unrecorded = SimpleNamespace(
        start=lambda: None, stop=lambda: None, run_batch=lambda: pipeline.run_batch(shop.store)
    )
    service = Service(shop.store, unrecorded)
    service.start()
    try:
        if slack:
            wait_until_listening(slack)
        yield service
    finally:
        service.stop()
        if slack:
            slack.disconnect("close")


def wait_until_listening(slack, connections=0):
    """For a connection after so many. An event is acknowledged only after the catching up."""
    slack.wait(lambda: slack.is_connected and slack.connections > connections)
    slack.event({"type": "app_home_opened"})
    probe = list(slack.unacknowledged)[-1:]
    slack.wait(lambda: not slack.unacknowledged.keys() & probe)


def channel_of(shop):
    return next(channel for channel in courier_of(shop.store).channels if channel.name == "slack")


def settle(shop):
    """Decide and send everything, without waiting out the pauses between tries."""
    courier = courier_of(shop.store)

    def is_done():
        pipeline.drain(shop.store)
        courier.finish(60)
        shop.sql("UPDATE outbox SET next_try_at = created_at WHERE finished_at IS NULL")
        return not shop.sql("SELECT id FROM outbox WHERE finished_at IS NULL")

    eventually(is_done)


def wait_until_sent(shop):
    """For a running service."""
    waiting = "SELECT id FROM inbox WHERE outcome IS NULL"
    eventually(
        lambda: not shop.sql(f"{waiting} UNION SELECT id FROM outbox WHERE state = 'waiting'")
    )


def poll(shop):
    """What one run of the deployed flow does."""
    channel_of(shop).poll()
    settle(shop)
