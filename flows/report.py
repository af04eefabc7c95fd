from datetime import UTC, datetime, timedelta

from prefect import flow, get_run_logger
from prefect.artifacts import create_table_artifact

from connectors.database.reports import contested
from flows import PREFIX
from flows.wiring import deployed_store, named
from tasks.failures import discreet

MAX_ROWS = 200


@flow(name=f"{PREFIX}contested-report", flow_run_name=named("Contested"), persist_result=False)
def contested_report() -> None:
    """The shifts from a week ago onwards that people asked for and did not get. It names nobody."""
    store = deployed_store()
    shifts = discreet(contested)(store, since=datetime.now(UTC) - timedelta(weeks=1))
    zone = store.house().zone
    rows = [
        row._asdict() | {"start": f"{row.start.astimezone(zone):%a %Y-%m-%d %H:%M}"}
        for row in shifts[:MAX_ROWS]
    ]
    get_run_logger().info("Contested shifts: %s.", len(shifts))
    if rows:
        create_table_artifact(rows, key="shiftlock-contested", description="Contested shifts")
