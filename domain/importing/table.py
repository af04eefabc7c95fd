"""Finds the table in a sheet, and names the row and column of whatever is wrong with it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from domain.errors import ShiftlockError
from domain.text import fold, one_line

Value = TypeVar("Value")
HEADER_WITHIN = 50
MAX_ERRORS = 20
MAX_CELL = 200


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


class Layout:
    """For each field, the headers that may hold it, best first."""

    def __init__(self, needs: str, is_complete: Callable[[set[str]], bool], **fields: str) -> None:
        self.needs, self.is_complete = needs, is_complete
        self.headers = {
            _key(header): name for name, headers in fields.items() for header in headers.split(",")
        }

    def known(self, cells: Sequence[str]) -> int:
        return sum(_key(cell) in self.headers for cell in cells)


def _key(header: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", fold(header[:MAX_CELL]))


@dataclass(slots=True)
class Row:
    place: str
    cells: list[str]
    # For each field, its columns: the position and the header as written.
    columns: dict[str, list[tuple[int, str]]]

    def __getitem__(self, name: str) -> str:
        for at, _ in self.columns.get(name, ()):
            if cell := one_line(self.cells[at]):
                return cell
        return ""

    def _header(self, name: str) -> str:
        columns = self.columns.get(name, [])
        filled = [column for column in columns if one_line(self.cells[column[0]])]
        return next((header for _, header in filled + columns), name)

    def error(self, name: str, problem: str) -> ShiftlockError:
        header = self._header(name)
        place = f'{self.place}, column "{header}"' if self.place else header
        return ShiftlockError(f"{place}: {problem}")

    def read(self, name: str, parse: Callable[[str], Value]) -> Value:
        try:
            return parse(self[name])
        except ShiftlockError as problem:
            raise self.error(name, str(problem)) from None


@dataclass
class Report:
    ROUTINE = "added", "assigned"

    """What an import did, or would do."""

    counts: Counter[str] = field(default_factory=Counter)
    changes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except ShiftlockError as error:
            self.errors.append(str(error))
            if len(self.errors) == MAX_ERRORS:
                self.errors.append("... and perhaps more.")
                self.stop_on_errors()

    @property
    def summary(self) -> str:
        counts = (f"{count:,} {what}" for what, count in self.counts.items() if count)
        return ", ".join(counts) or "none in the file"

    def stop_on_errors(self) -> None:
        if self.errors:
            raise ShiftlockError("\n".join(["Nothing was imported.", *self.errors]))


def rows_of(sheets: Iterable[Sheet], layout: Layout, report: Report) -> list[Row]:
    tables, nearest = [], list[str]()
    for sheet in sheets:
        top = sheet.rows[:HEADER_WITHIN]
        at = max(range(len(top)), key=lambda n: layout.known(top[n]), default=None)
        header = [] if at is None else [one_line(cell) for cell in top[at]]
        nearest = max(header, nearest, key=layout.known)
        columns = _columns(header, layout)
        # A Teams workbook lists time off under the same headers as shifts.
        if (
            at is not None
            and layout.is_complete(set(columns))
            and "timeoff" not in _key(sheet.name)
        ):
            tables.append((sheet, at, header, columns))
        elif sheet.name and any(map(any, sheet.rows)):
            report.notes.append(f'Skipped the sheet "{one_line(sheet.name)}".')
    if not tables:
        found = ", ".join(cell[:40] for cell in nearest[:20] if cell) or "nothing"
        raise ShiftlockError(f"No header row names {layout.needs}. The nearest has: {found}.")

    rows = []
    for sheet, at, header, columns in tables:
        if ignored := [cell for cell in header if cell and _key(cell) not in layout.headers]:
            report.notes.append(f"Ignored columns: {', '.join(ignored)}.")
        prefix = f'Sheet "{one_line(sheet.name)}", row' if sheet.name else "Row"
        for number, cells in enumerate(sheet.rows[at + 1 :], at + 2):
            if cells != sheet.rows[at] and not _is_decoration(cells):
                row = Row(f"{prefix} {number}", cells + [""] * (len(header) - len(cells)), columns)
                with report.collecting():
                    _check_size(row, len(header))
                    rows.append(row)
    report.stop_on_errors()
    return rows


def _columns(header: list[str], layout: Layout) -> dict[str, list[tuple[int, str]]]:
    keys = [_key(cell) for cell in header]
    columns: dict[str, list[tuple[int, str]]] = {}
    for key, name in layout.headers.items():
        if keys.count(key) > 1:
            raise ShiftlockError(f'Two columns are called "{header[keys.index(key)]}". Keep one.')
        if key in keys:
            columns.setdefault(name, []).append((keys.index(key), header[keys.index(key)]))
    return columns


def _is_decoration(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not filled or (len(filled) == 1 and filled[0].startswith("#")):
        return True
    return fold(filled[0]).rstrip(":") in ("total", "totals", "grand total")


def _check_size(row: Row, width: int) -> None:
    if any(cell.strip() for cell in row.cells[width:]):
        raise ShiftlockError(
            f"{row.place}, column {width + 1}: more cells than headers. "
            "Put quotes around a cell that holds the separator."
        )
    for name, columns in row.columns.items():
        if name != "assigned" and any(len(row.cells[at]) > MAX_CELL for at, _ in columns):
            raise row.error(name, f"over the limit of {MAX_CELL} characters. Is a quote left open?")


def listed(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[|,;]", cell)))))


def yes_or_no(cell: str) -> bool:
    if (word := fold(cell)) in ("yes", "y", "true", "1", "1.0", "x", "✓", "✔"):
        return True
    if word in ("", "no", "n", "false", "0", "0.0", "-"):
        return False
    raise ShiftlockError(f'"{cell}" is neither yes nor no.')
