"""Reads CSV and XLSX files into rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time, timedelta
from itertools import islice

from charset_normalizer import from_bytes

from domain.errors import ShiftlockError
from domain.importing.table import HEADER_WITHIN, Sheet

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
SEPARATORS = ",;\t|"


def sheets_in(content: bytes, known_headers: Callable[[Sequence[str]], int]) -> list[Sheet]:
    """`known_headers` counts the columns that a row names, which shows the separator."""
    if len(content) > MAX_BYTES:
        raise ShiftlockError(f"The file is over the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise ShiftlockError("This is not a CSV or XLSX file. Save it as one of those.")

    def rows(separator: str) -> Iterable[list[str]]:
        lines = io.StringIO(str(text), newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    try:
        best = max(
            SEPARATORS,
            key=lambda each: max(map(known_headers, islice(rows(each), HEADER_WITHIN)), default=0),
        )
        return [Sheet("", _limited(rows(best)))]
    except csv.Error as error:
        raise ShiftlockError(f"This is not valid CSV: {error}. Is a quote left open?") from None


def _workbook(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if size > MAX_UNPACKED_BYTES:
            raise ShiftlockError(f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()
                cells = sheet.iter_rows(values_only=True)
                sheets.append(Sheet(sheet.title, _limited(list(map(_text, r)) for r in cells)))
            return sheets
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise ShiftlockError("This workbook cannot be read. Save it again as XLSX.") from None


def _text(value: object) -> str:
    # Excel keeps times as fractions of a day, so 07:00 can come back as 06:59:59.999.
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min  # noqa: DTZ901
    if isinstance(value, timedelta):
        return "{:02}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, datetime):
        return f"{value + timedelta(seconds=30):%Y-%m-%d %H:%M}"
    return "" if value is None else str(value)


def _limited(rows: Iterable[list[str]]) -> list[list[str]]:
    kept = []
    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS and any(row):
            raise ShiftlockError(f"The file is over the limit of {MAX_ROWS:,} rows.")
        if any(row[MAX_COLUMNS:]):
            raise ShiftlockError(f"Row {number} is over the limit of {MAX_COLUMNS} columns.")
        if number <= MAX_ROWS:
            kept.append(row[:MAX_COLUMNS])
    return kept
