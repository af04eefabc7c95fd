from prefect import flow, get_run_logger

from flows import PREFIX
from flows.wiring import as_task, deployed_store, named
from tasks.delivery import courier_of
from tasks.failures import discreet
from tasks.payments import settle

RUN_SECONDS = 240


@flow(name=f"{PREFIX}follow-payments", flow_run_name=named("Payments"), persist_result=False)
def follow_payments() -> None:
    """Ask the provider about pages and refunds whose webhook has not come."""
    store = deployed_store()
    if as_task(discreet(settle))(store, RUN_SECONDS):
        courier_of(store).finish(RUN_SECONDS)
    else:
        get_run_logger().info("No payment is due a look.")
