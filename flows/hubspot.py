from prefect import flow, get_run_logger

from flows import PREFIX
from flows.wiring import as_task, deployed_store, named
from tasks.delivery import courier_of
from tasks.hubspot import SYNC_SECONDS, sync


@flow(name=f"{PREFIX}hubspot-sync", flow_run_name=named("HubSpot sync"), persist_result=False)
def hubspot_sync() -> None:
    """Take in the edits made in HubSpot, and finish the requests that wait for it."""
    store = deployed_store()
    if store.house().target != "hubspot":
        get_run_logger().info("HubSpot is not set up as the target, so there is nothing to sync.")
    elif as_task(sync)(store):
        courier_of(store).finish(SYNC_SECONDS)
    else:
        get_run_logger().info("Another worker is syncing, or HubSpot is being left to recover.")
