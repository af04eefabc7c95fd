"""Trigger, parse, validate, claim, notify."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from prefect import flow, get_run_logger

from connectors.channel import Channel, ChannelError
from connectors.database import selling
from connectors.database.store import Store
from flows import PREFIX
from flows.wiring import TASKS, as_task, deployed_store, named, summarize
from tasks import hubspot, payments
from tasks.delivery import courier_of
from tasks.failures import discreet, noting
from tasks.pipeline import drain

RUN_SECONDS = 240


@flow(name=f"{PREFIX}handle-requests", flow_run_name=named("Requests"), persist_result=False)
def handle_requests() -> None:
    """Poll the inboxes, then decide and answer every waiting message."""
    store = deployed_store()
    courier = courier_of(store)
    if not courier.channels:
        get_run_logger().info("No channel is set up, so there is no inbox to poll.")
    for channel in courier.channels:
        # One channel that is down must not keep the others' messages waiting.
        with suppress(ChannelError):
            as_task(poll).with_options(name=f"poll {channel.name}")(store, channel)
    summarize(drain(store, TASKS, RUN_SECONDS))
    if selling.has_work(store):
        as_task(discreet(payments.settle))(store, RUN_SECONDS)
    if store.house().target == "hubspot":
        as_task(hubspot.settle)(store, RUN_SECONDS)
    courier.finish(RUN_SECONDS)


def poll(store: Store, channel: Channel) -> None:
    with noting(store, channel.name):
        channel.poll()


def run_recorded(work: Callable[[], Counter[str]]) -> None:
    """Run work that calls the five tasks in a flow run of this process."""

    @flow(name=f"{PREFIX}service", flow_run_name=named("Messages from"), persist_result=False)
    def service() -> None:
        summarize(work())

    service()
