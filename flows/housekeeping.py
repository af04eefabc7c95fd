"""Tidies our own runs on the Prefect server, and no others."""

from datetime import UTC, timedelta

from prefect import get_client
from prefect.client.schemas import filters
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, State, StateType
from prefect.states import Crashed
from prefect.types import DateTime

from flows import PREFIX

KEPT = timedelta(days=7)
# No run of the service stays open for this long unless it was abandoned.
ABANDONED_AFTER = timedelta(minutes=15)
FLOWS = ("service", "handle-requests", "upkeep", "hubspot-sync", "follow-payments")
MOST_AT_ONCE = 200


def clear_old_runs(kept: timedelta = KEPT, abandoned_after: timedelta = ABANDONED_AFTER) -> None:
    with get_client(sync_client=True) as client:

        def runs(flows: tuple[str, ...], age: timedelta, *states: StateType) -> list[FlowRun]:
            names = filters.FlowFilterName(any_=[PREFIX + name for name in flows])
            return client.read_flow_runs(
                flow_filter=filters.FlowFilter(name=names),
                flow_run_filter=filters.FlowRunFilter(
                    expected_start_time=filters.FlowRunFilterExpectedStartTime(
                        before_=DateTime.now(UTC) - age
                    ),
                    state=filters.FlowRunFilterState(
                        type=filters.FlowRunFilterStateType(any_=list(states))
                    ),
                ),
                limit=MOST_AT_ONCE,
            )

        for run in runs(("service",), abandoned_after, StateType.PENDING, StateType.RUNNING):
            crashed: State[None] = Crashed(message="Its process or the server went away.")
            client.set_flow_run_state(run.id, crashed, force=True)
        for run in runs(FLOWS, kept, *TERMINAL_STATES):
            client.delete_flow_run(run.id)
