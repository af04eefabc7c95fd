"""Imports a file through the lane, all or nothing."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from datetime import datetime

from connectors.database.store import Store
from connectors.spreadsheets import sheets_in
from domain.aftermath import turn_of
from domain.board import Board
from domain.importing import people, shift_rows, shifts
from domain.importing.moments import DateOrder
from domain.importing.table import Report, Row, rows_of
from domain.journal import Cause

# Planning a very large file is the one long spell of thought inside the lane.
IDLE_SECONDS = 120


def import_people(store: Store, content: bytes, dry_run: bool = False) -> Report:
    report = Report()
    rows = rows_of(sheets_in(content, people.LAYOUT.known), people.LAYOUT, report)
    with _board(store, dry_run) as board:
        people.import_people(board, rows, report)
    return report


def import_shifts(
    store: Store,
    content: bytes,
    dry_run: bool = False,
    order: DateOrder | None = None,
    doubts: shifts.Doubts = None,
    track: Callable[[list[Row]], Iterable[Row]] = iter,
) -> Report:
    report, layout = Report(), shift_rows.LAYOUT
    rows = rows_of(sheets_in(content, layout.known), layout, report)
    entries = shift_rows.read_shifts(track(rows), rows, store.house(), order, report)
    since = min((entry.shift.start for entry in entries), default=None)
    with _board(store, dry_run, since) as board, turn_of(board, Cause(shifts.SOURCE)) as turn:
        shifts.import_shifts(turn, entries, doubts, report)
    return report


def _board(
    store: Store, dry_run: bool, since: datetime | None = None
) -> AbstractContextManager[Board]:
    return store.look(since) if dry_run else store.lane(since, IDLE_SECONDS)
