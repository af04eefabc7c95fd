"""A file is imported or refused with a `ShiftlockError`. Anything else is a crash."""

import csv
import io
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from domain.errors import ShiftlockError
from domain.importing import people, shift_rows
from tasks.importing import import_people, import_shifts
from tests.fuzz.conftest import TIMES
from tests.fuzz.mutations import mutated, pumped
from tests.support.shop import PEOPLE, SHIFTS

TABLES = [
    PEOPLE,
    "First name,Last name,Email address,Positions\nZoe,Park,Zoe <zoe@example.com>,cook;barista",
    SHIFTS,
    'Date,Time,Position,Name,Status\n"Sat, 8 March 2031",7am - 1:30 pm,cook,Emil Weiss,published',
    "Start date,Start time,End date,End time,Member,Open\n13/3/2031,22:00,14/3/31,0600,Benny,no",
    "id,start,end,seats,price,currency\nP1,2031-03-09T01:00-06:00,2031-03-09T09:00Z,2,12.50,USD",
    "Shift date,From,To,Assigned,OpenShift count\n2031-11-02,1:30,24:00,Ana|Cleo,2",
]
WORDS = [
    *people.LAYOUT.headers,
    *shift_rows.LAYOUT.headers,
    *["am", "pm", "Z", "+14:00", "-19:59", "to"],
]
WORDS += ["Total", "Dec", "2nd", "draft", "yes", "Ana", "ben@example.com", "JPY", "XXX", "=A1"] * 5
VALUES = [True, 0, -1, 0.29, 47_915.5, 1e308, date(2031, 3, 8), time(23, 59, 59), timedelta(-1)]
VALUES += [datetime.fromisoformat(each) for each in ("9999-12-31 23:59:59", "1899-12-30 07:00")]


def rows_for(random):
    rows = list(csv.reader(io.StringIO(table := random.choice(TABLES))))
    for _ in range(random.randrange(3)):
        row = random.choice(rows)
        at = random.randrange(len(row))
        row[at] = mutated(random, row[at], WORDS)
    return import_people if table in TABLES[:2] else import_shifts, rows


def as_csv(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append([c if not isinstance(c, str) or c.isprintable() else "" for c in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def load(shop, clock, trying, random):
    """Most are dry runs, so that the schedule stays small. Counts those that were accepted."""
    accepted = []

    def load_(importer, content, shown=None):
        doubts = {"doubts": random.choice((None, "keep", "confirm"))}
        options = doubts if importer is import_shifts else {}
        with trying(shown or content), suppress(ShiftlockError):
            accepted.append(importer(shop.store, content, random.random() < 0.9, **options))

    yield load_
    assert accepted and shop.breaches() == []


def test_any_csv_is_imported_or_refused(load, random):
    for _ in range(500 * TIMES):
        importer, rows = rows_for(random)
        text = as_csv(rows, random.choice(",;\t|"))
        text = mutated(random, text, WORDS) if random.random() < 0.3 else text
        encoding = random.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
        load(importer, text.encode(encoding, "replace"))


def test_a_long_cell_is_imported_or_refused(load, random):
    for _ in range(40 * TIMES):
        importer, rows = rows_for(random)
        row = random.choice(rows)
        at = random.randrange(len(row))
        row[at] = pumped(random, row[at], random.choice((200, 100_000)))
        load(importer, as_csv(rows).encode(), row[at])


def test_any_workbook_is_imported_or_refused(load, random):
    for _ in range(10 * TIMES):
        importer, rows = rows_for(random)
        if random.random() < 0.6:
            rows[-1][random.randrange(len(rows[-1]))] = random.choice(VALUES)
        load(importer, whole := as_workbook(rows), rows)
        spoiled = bytearray(whole)
        spoiled[random.randrange(-len(whole), 0) // random.choice((1, 8))] ^= 1 << random.randrange(
            8
        )
        load(importer, bytes(spoiled))
        parts = {
            name: ZipFile(io.BytesIO(whole)).read(name)
            for name in ZipFile(io.BytesIO(whole)).namelist()
        }
        for name in random.choices([name for name in parts if "theme" not in name], k=6):
            xml = mutated(random, parts[name].decode(), ["", "n", "s", "d", "b", "e", "XFD"])
            with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
                for each, part in (parts | {name: xml}).items():
                    archive.writestr(each, part)
            load(importer, content.getvalue(), (name, xml))
