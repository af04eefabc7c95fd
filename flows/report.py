"""The weekly report: a table in Prefect and a summary in Slack. Neither names anybody."""

from datetime import date, timedelta

from prefect import flow, get_run_logger
from prefect.artifacts import create_table_artifact

from connectors.database.engine import Lock
from connectors.database.store import Store
from connectors.database.views import Demand, Filter, demand
from connectors.database.writes import enqueue
from domain.journal import Notice
from domain.replies import bullets, counted
from flows import PREFIX
from flows.wiring import deployed_store, named
from tasks.delivery import courier_of
from tasks.failures import discreet

MAX_ROWS = 200
SHIFTS_IN_SUMMARY = 3
SENDING_SECONDS = 30


@flow(name=f"{PREFIX}contested-report", flow_run_name=named("Contested"), persist_result=False)
def contested_report() -> None:
    """The shifts from a week ago onwards that people asked for and did not get."""
    store = deployed_store()
    found = discreet(report_week)(store)
    get_run_logger().info("Contested shifts: %s.", found.contested_shifts)
    if found.contested:
        create_table_artifact(
            found.contested, key="shiftlock-contested", description="Contested shifts"
        )
    courier_of(store).send_for(SENDING_SECONDS)


def report_week(store: Store) -> Demand:
    """Queues the summary. Its key keeps a second run on the same day from posting it again."""
    with store.connect() as connection:
        now = store.now(connection)
    since = store.house().day_of(now) - timedelta(weeks=1)
    found = demand(store, Filter(since), MAX_ROWS)
    if store.settings.slack and store.settings.slack.coordinators_channel:
        notice = Notice("notice", None, _summary(found, since), key=f"week {since}", route="slack")
        with store.locked(Lock.OUTBOX) as connection:
            enqueue(connection, [notice], now)
    return found


def _summary(found: Demand, since: date) -> str:
    counts = [
        f"{counted(found.requests, 'request')}, {found.without_human:,} settled with no human",
        f"{counted(found.contested_shifts, 'contested shift')}, coming ones included",
        f"{counted(found.lost, 'lost claim')}, {found.missed:,} with no seat since",
        f"{counted(found.unfilled_shifts, 'shift')} started with a seat empty",
    ]
    most = [
        f"{shift['shift']}, {shift['start'][:16].replace('T', ' ')}: "
        f"{shift['wanted']:,} wanted {counted(shift['seats'], 'seat')}"
        for shift in found.contested[:SHIFTS_IN_SUMMARY]
    ]
    lines = [f"Demand since {since:%A} {since.day} {since:%B %Y}:", bullets(counts)]
    return "\n".join(lines + (["Most contested:", bullets(most)] if most else []))
