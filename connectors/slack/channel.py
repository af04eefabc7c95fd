"""Slack as a channel."""

from collections.abc import Callable
from threading import Event

from connectors.channel import Finding, Letter
from connectors.database.store import Store
from connectors.slack import direct, doctor, live
from connectors.slack.catching_up import catch_up
from connectors.slack.coordinators import Coordinators
from connectors.slack.workspace import NAME, Workspace


class Slack:
    name = NAME
    # Slack allows bursts, and says when to wait.
    seconds_apart = 0.0

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._coordinators = workspace, Coordinators(workspace)

    def poll(self) -> None:
        catch_up(self._workspace)

    def listen(self, arrived: Callable[[], None], stop: Event) -> None:
        live.listen(self._workspace, arrived, stop)

    def reaches(self, letter: Letter) -> bool:
        if letter.notice.is_for_coordinator:
            return self._workspace.settings.coordinators_channel is not None
        return direct.reaches(self._workspace, letter)

    def send(self, letter: Letter) -> None:
        if letter.notice.is_for_coordinator:
            self._coordinators.send(letter)
        else:
            direct.send(self._workspace, letter)

    def tend(self) -> None:
        self._coordinators.tend()

    def examine(self) -> list[Finding]:
        return list(doctor.examine(self._workspace))


def open_channel(store: Store) -> Slack:
    assert store.settings.slack
    return Slack(Workspace(store, store.settings.slack))
