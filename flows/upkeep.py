from prefect import flow

from flows import PREFIX
from flows.housekeeping import clear_old_runs
from flows.wiring import as_task, deployed_store, named
from tasks.delivery import courier_of
from tasks.failures import discreet
from tasks.upkeep import keep_up

SENDING_SECONDS = 240


@flow(name=f"{PREFIX}upkeep", flow_run_name=named("Upkeep"), persist_result=False)
def upkeep() -> None:
    """Expiry notices, reminders, chasing, and another try at what could not be sent."""
    store = deployed_store()
    as_task(discreet(keep_up))(store)
    courier_of(store).send_for(SENDING_SECONDS)
    clear_old_runs()
