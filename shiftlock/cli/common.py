"""What the commands share: the store, a turn in the lane, tables and progress."""

import csv
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Event, Thread
from typing import Annotated, Any, Literal

import typer

from config.settings import load_settings
from connectors.database.coordinating import managers_turn
from connectors.database.store import Store
from domain.text import one_line
from domain.turn import Turn
from tasks import hubspot, payments
from tasks.delivery import courier_of

SENDING_SECONDS = 10
FORMULA_STARTS = frozenset("=+-@\t\r")
Format = Literal["table", "csv", "json"]
FormatOption = Annotated[Format, typer.Option("--format")]
Email = Annotated[str, typer.Argument(metavar="EMAIL")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ManagerOption = Annotated[
    str | None, typer.Option("--as", metavar="EMAIL", help="The manager to name in the history.")
]
OverrideOption = Annotated[
    bool, typer.Option("--override", help="Set aside any rule but overlap. This is logged.")
]


@cache
def open_store() -> Store:
    return Store(load_settings())


def send_notices() -> None:
    """Before a command exits, send what it has queued. A service or a deployment sends the rest."""
    payments.settle(open_store(), routine=False)
    hubspot.settle(open_store())
    courier_of(open_store()).send_for(SENDING_SECONDS)


@contextmanager
def coordinators_turn(manager: str | None) -> Iterator[Turn]:
    """Prints what the turn has to say, once that is committed."""
    with managers_turn(open_store(), manager) as turn:
        yield turn
    print("\n".join(turn.answer), flush=True)
    if turn.house.target == "hubspot":
        hubspot.settle(open_store())
        if hubspot.unsettled(open_store()):
            print("HubSpot has yet to record some changes. People are told once it has.")
    send_notices()


def show(rows: Iterable[dict[str, Any]], columns: Sequence[str], form: Format, empty: str) -> None:
    """CSV and JSON are written as they are read. A table must be measured first."""
    if form == "json":
        print("[", end="")
        sys.stdout.writelines(", " * (n > 0) + json.dumps(row) for n, row in enumerate(rows))
        print("]")
    elif form == "csv":
        sheet = csv.writer(sys.stdout, lineterminator="\n")
        sheet.writerow(columns)
        sheet.writerows(_inert(map(row.__getitem__, columns)) for row in rows)
    elif not (rows := list(rows)):
        print(empty)
    else:
        cells = [[name.upper() for name in columns]]
        cells += [[one_line(str(row[column])) for column in columns] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        print("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells))


def _inert(cells: Iterable[object]) -> list[object]:
    """A spreadsheet would run a cell that starts like a formula."""
    return [f"'{c}" if isinstance(c, str) and c[:1] in FORMULA_STARTS else c for c in cells]


class Progress:
    """Says on standard error how far a job has come, once it has taken over a second."""

    def __init__(self, status: str) -> None:
        self.status = status
        self._done = Event()
        self._thread = Thread(target=self._report, daemon=True)

    def __enter__(self) -> "Progress":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _report(self) -> None:
        started, live = time.monotonic(), sys.stderr.isatty()
        wait = 1.0
        while not self._done.wait(wait):
            line = f"{self.status} ({time.monotonic() - started:.0f} s)"
            print(f"\x1b[K{line}\r" if live else f"{line}\n", end="", file=sys.stderr, flush=True)
            wait = 0.25 if live else 5
        print("\x1b[K" if live else "", end="", file=sys.stderr, flush=True)
