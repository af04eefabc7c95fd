"""Reads CSV and XLSX files into rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import islice

from charset_normalizer import from_bytes

from domain.errors import ShiftlockError
from domain.importing.table import HEADER_WITHIN, Sheet

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_TAGS = 500_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
# Empty ones count, for a workbook of a few bytes can stand for billions of them.
MAX_CELLS = 10_000_000
MAX_ROW_CHARACTERS = 1_000_000
# Excel's own last row. Formatting can reach that far, so empty rows are let pass up to it.
LAST_ROW = 2**20
SEPARATORS = ",;\t|"
_NEVER_READ = re.compile("calcChain|pivotCache|drawings/|externalLinks/")


def sheets_in(content: bytes, known_headers: Callable[[Sequence[str]], int]) -> list[Sheet]:
    """`known_headers` counts the columns that a row names, which shows the separator."""
    if len(content) > MAX_BYTES:
        raise ShiftlockError(f"The file is over the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise ShiftlockError("This is not a CSV or XLSX file. Save it as one of those.")
    stream = io.StringIO(str(text), newline=None)

    def rows(separator: str) -> Iterable[list[str]]:
        return csv.reader(_lines(stream), delimiter=separator, skipinitialspace=True)

    def headers_found(separator: str) -> int:
        top = islice(rows(separator), HEADER_WITHIN)
        return max((known_headers(row[:MAX_COLUMNS]) for row in top), default=0)

    try:
        return [Sheet("", _Allowance().spend(rows(max(SEPARATORS, key=headers_found))))]
    except csv.Error as error:
        raise ShiftlockError(f"This is not valid CSV: {error}. Is a quote left open?") from None


def _lines(stream: io.StringIO) -> Iterator[str]:
    stream.seek(0)
    while line := stream.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise ShiftlockError(f"A line is over the limit of {MAX_ROW_CHARACTERS:,} characters.")
        yield line


def _workbook(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            sheets, allowance = [], _Allowance()
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()
                rows = (list(map(_text, row)) for row in sheet.iter_rows(values_only=True))
                sheets.append(Sheet(sheet.title, allowance.spend(rows)))
            return sheets
    except ShiftlockError:
        raise
    except Exception:
        # openpyxl has no error of its own: damage comes out as almost any of Python's.
        raise ShiftlockError("This workbook cannot be read. Save it again as XLSX.") from None


def _check_size(book: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED_BYTES:
        raise ShiftlockError(f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB.")
    for part in (part for part in book.infolist() if not _NEVER_READ.search(part.filename)):
        with book.open(part) as stream:
            tags = 0
            while piece := stream.read(2**16):
                # openpyxl lets go of a row or a shared text at its end, and holds all else.
                tags = 0 if b"row>" in piece or b"si>" in piece else tags + piece.count(b"<")
                if tags > MAX_TAGS:
                    raise ShiftlockError(
                        f"A row of the workbook, or its formatting, has over {MAX_TAGS:,} XML tags."
                        " Save it as CSV."
                    )


def _text(value: object) -> str:
    if value is None:
        return ""
    # Excel keeps times as fractions of a day, so 07:00 can come back as 06:59:59.999.
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min  # noqa: DTZ901
    if isinstance(value, timedelta):
        return "{:02}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, datetime):
        # "No end" is often written as the last moment that there is.
        return f"{value + timedelta(seconds=30 * (value.year < 9999)):%Y-%m-%d %H:%M}"
    return str(value)


class _Allowance:
    """What the sheets of one file may hold between them."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def spend(self, rows: Iterable[list[str]]) -> list[list[str]]:
        kept = []
        for number, row in enumerate(rows, 1):
            # A workbook stores a text once, however many cells have it.
            characters = sum(map(len, row))
            self._characters += characters
            self._cells += len(row) or 1
            self._rows += characters > 0
            if self._rows > MAX_ROWS or number > (MAX_ROWS if characters else LAST_ROW):
                raise ShiftlockError(f"The file is over the limit of {MAX_ROWS:,} rows.")
            if any(row[MAX_COLUMNS:]):
                raise ShiftlockError(f"Row {number} is over the limit of {MAX_COLUMNS} columns.")
            if self._cells > MAX_CELLS or self._characters > MAX_BYTES:
                raise ShiftlockError(
                    f"The file is over the limit of {MAX_CELLS:,} cells, empty ones included, "
                    f"or of {MAX_BYTES // 10**6} MB of text."
                )
            if number <= MAX_ROWS:
                kept.append(row[:MAX_COLUMNS])
        return kept
