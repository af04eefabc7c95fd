"""Files as people save them, and what importing one again may do."""

import io
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook

from domain import editing
from domain.errors import ShiftlockError
from shiftlock import views
from tasks import importing
from tests.support.shop import PEOPLE, SHIFTS

pytestmark = pytest.mark.usefixtures("clock")
on_sqlite = pytest.mark.parametrize("database", ["sqlite"])
NIGHT = {
    "role": "barista",
    "location": "Café",
    "start": "2031-03-14T22:00:00-05:00",
    "end": "2031-03-15T06:00:00-05:00",
    "seats": 2,
    "assigned": ["ana@example.com"],
}
CLEAN = """role,location,start,end,seats,assigned
barista,Café,2031-03-14 22:00,2031-03-15 06:00,2,ana@example.com
"""


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row.split(",") if isinstance(row, str) else row)
    book.save(saved)
    return saved.getvalue()


FILES = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons from Windows": f"sep=;\n{CLEAN.replace(',', ';')}".encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "titles": f"March rota,,\n\n{CLEAN}\n,,,\nTotal,,,,2,\n".encode(),
    "typed": "Assigned, END TIME ,Start Time,Date,Seats,Role,Location\n"
    'ANA@example.com,6:00 am,10 PM,"Fri, March 14, 2031",2.0,barista,Café'.encode(),
    "a range": "date,time,role,location,seats,assigned\n"
    "14/3/31,22:00–06:00,barista,Café,2,Ana Silva".encode(),
    "cells": workbook(
        Rota=[
            "role,location,date,start,end,seats,assigned",
            [
                "barista",
                "Café",
                date(2031, 3, 14),
                time(21, 59, 59, 999_000),
                datetime.fromisoformat("2031-03-15 06:00"),
                2,
                "ana@example.com",
            ],
        ]
    ),
    "Deputy": b"Start Date,Start Time,End Date,End Time,Location,Area,Meal Break (Mins),"
    b"First Name,Last Name,Email,Published,Open\n"
    + "".join(
        f"2031-03-14,22:00:00,2031-03-15,06:00:00,Café,barista,30,{rest}\n"
        for rest in (
            "A,S,ana@example.com,Yes,No",
            ",,,Yes,Yes",
            ",,,Yes,No",
            "B,O,ben@example.com,No,No",
        )
    ).encode(),
    "When I Work": workbook(
        Schedules_Cafe=[
            "Schedule,Site,Position,OpenShift Count,First Name,Last Name,Email,Shift Start Date,"
            "Shift Start Time,Shift End Time,Hourly Rate,Labor Cost,Status",
            "Café,,barista,0,Ana,Silva,,2031-03-14,10:00 pm,6:00 am,17.25,138,Published",
            "Café,,barista,1,OpenShift,,,2031-03-14,10:00 pm,6:00 am,0,0,Published",
            "Café,,barista,0,Ben,Okoro,,2031-03-14,10:00 pm,6:00 am,17.25,138,Unpublished",
        ],
        Hourly_Cafe=["Hour,Fri", "22:00,2"],
    ),
    "Teams": workbook(
        Shifts=[
            "Member,Work Email,Group,Site,Shift Start Date,Shift Start Time,"
            "Shift End Date,Shift End Time,Custom Label,Shared",
            "Ana,ana@example.com,barista,Café,3/14/2031,22:00,3/15/2031,06:00,,1. Shared",
            ",,barista,Café,3/14/2031,22:00,3/15/2031,06:00,,1. Shared",
            "Ben,ben@example.com,barista,Café,3/14/2031,22:00,3/15/2031,06:00,,2. Not Shared",
        ],
        Time_Off=[
            "Member,Work Email,Start Date,Start Time,End Date,End Time",
            "Ben,ben@example.com,3/20/2031,00:00,3/21/2031,00:00",
        ],
    ),
}


@on_sqlite
@pytest.mark.parametrize("form", FILES)
def test_every_form_gives_the_same_shift_once(open_shop, form):
    shop = open_shop(shifts=None)
    report = importing.import_shifts(shop.store, FILES[form])
    again = importing.import_shifts(shop.store, FILES[form])

    assert [{key: shift[key] for key in NIGHT} for shift in views.schedule(shop.store)] == [NIGHT]
    assert report.counts["draft rows skipped"] == (form in ("Deputy", "When I Work", "Teams"))
    assert (again.changes, again.counts["unchanged"]) == ([], 1)
    assert "17.25" not in str(shop.sql("SELECT * FROM shifts"))


@on_sqlite
@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (
            "N1,2031-03-09 02:30,2031-03-09 09:00,1,",
            'column "start".*does not exist.*clocks go forward',
        ),
        ("N1,2031-11-01 22:00,2031-11-02 01:30,1,", 'column "end".*happens twice.*01:30-05:00 or'),
        ("N1,4/5/2031 07:00,4/5/2031 15:00,1,", "day/month or month/day.*--date-order"),
        ("N1,2031-02-30 07:00,15:00,1,", 'column "start".*no date or time'),
        ("N1,jan feb mar 07:00,15:00,1,", 'column "start".*no date or time'),
        ("N1,2031-04-01 9:00,5:00,1,", 'column "end".*am or pm'),
        ("N1,2031-04-01 7:00 am,3:00,1,", "am or pm"),
        ("N1,2031-04-01 15:00,2031-04-01 07:00,1,", "must end after"),
        ("N1,2031-04-01 07:00,15:00,two,", 'column "seats".*whole number'),
        ("N1,2031-04-01 07:00,15:00,1,zed@example.com", 'column "assigned".*not among the people'),
        ("N1,2031-04-01 07:00,15:00,1,ana@example.com|ben@example.com", "more people than"),
        ("N1,2031-03-06 12:00,15:00,1,ana@example.com", "Ana Silva also works.*overlaps"),
        ("OK1,2031-04-01 07:00,15:00,1,", "OK1 is also in row 2"),
        ("N1,2031-04-01 07:00,15:00,1,,extra", "more cells than headers"),
    ],
)
def test_one_bad_row_stops_the_file_and_is_named(shop, row, complaint):
    before = views.schedule(shop.store)
    with pytest.raises(ShiftlockError, match=f"Row 3, .*{complaint}"):
        shop.load(shifts=f"id,start,end,seats,assigned\nOK1,2031-04-02 07:00,15:00,1,\n{row}")
    assert views.schedule(shop.store) == before


@on_sqlite
def test_an_order_or_an_offset_settles_what_is_ambiguous(open_shop):
    shop = open_shop(shifts=None)
    shop.load(
        shifts="id,start,end\nA1,4/5/2031 07:00,15:00\nB1,2031-11-02 01:30-06:00,09:00", order="dmy"
    )
    starts = [shift["start"] for shift in views.schedule(shop.store)]
    assert starts == ["2031-05-04T07:00:00-05:00", "2031-11-02T01:30:00-06:00"]


@on_sqlite
@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "No header row"),
        (b"%PDF\0\1\2", "not a CSV or XLSX"),
        (b"PK\3\4junk", "cannot be read"),
        (b"x" * 50_000_001, "limit of 50 MB"),
    ],
    ids=["empty", "binary", "broken workbook", "too large"],
)
def test_a_file_that_is_no_schedule_is_refused(shop, content, complaint):
    with pytest.raises(ShiftlockError, match=complaint):
        importing.import_shifts(shop.store, content)


def test_an_older_file_undoes_and_revives_nothing(shop):
    older = SHIFTS.replace("13:00,1,\nSAT2", "13:00,1,dev@example.com\nSAT2").replace(
        "17:00,3,", "17:00,1,"
    )
    older = older.replace("THU1,Open", "THU1,Opening")
    for name, text in (
        ("ana", "drop THU1"),
        ("cleo", "take SAT1"),
        ("ana", "take SAT2"),
        ("ben", "take SAT2"),
    ):
        shop.say(name, text)
    with shop.turn() as turn:
        editing.cancel(turn, turn.board.shift("SUN1"))

    for file in (SHIFTS, older, SHIFTS):
        shop.load(shifts=file)
        assert [shop.holders(id_) for id_ in ("THU1", "SAT1", "SAT2")] == [
            [],
            ["cleo"],
            ["ana", "ben"],
        ]
        assert "SUN1" not in [shift["id"] for shift in views.schedule(shop.store)]
    assert shop.breaches() == []


def test_a_newer_file_moves_and_reassigns_and_everyone_is_told(shop):
    newer = SHIFTS.replace("ana@", "cleo@").replace("03-07 07:00", "03-07 08:00")
    assert len(shop.load(shifts=newer, dry_run=True).changes) == 3
    assert shop.holders("THU1") == ["ana"]

    shop.load(shifts=newer)
    assert shop.told("ana")[0].startswith("You're off: Thursday")
    assert shop.told("cleo")[0].startswith("You're on: Thursday")
    assert "You're on: Friday 7 March 2031, 08:00" in shop.told("ben")[0]


NO_IDS = "\n".join(line.partition(",")[2] for line in SHIFTS.splitlines())
EDITED = "\n".join(
    line
    for line in NO_IDS.replace("03-06 07:00", "03-06 08:00").splitlines()
    if "Close" not in line
)


@pytest.mark.parametrize(
    ("doubts", "shifts", "starts"), [("confirm", 7, "08:00"), ("keep", 9, "07:00")]
)
def test_without_ids_moved_and_missing_shifts_wait_for_a_word(open_shop, doubts, shifts, starts):
    shop = open_shop(shifts=NO_IDS.replace("ana@example.com", ""))
    shop.say("ana", "take Thursday")
    with pytest.raises(
        ShiftlockError, match=r"moved\? Thursday.*\n.*08:00.*Row 3.*\nmissing\? Friday.*Close"
    ):
        shop.load(shifts=EDITED)
    assert len(views.schedule(shop.store)) == 8

    shop.load(shifts=EDITED, doubts=doubts)
    schedule = views.schedule(shop.store)
    assert len(schedule) == shifts
    assert [s["start"][11:16] for s in schedule if s["assigned"] == ["ana@example.com"]] == [starts]


@on_sqlite
def test_next_weeks_file_without_ids_raises_no_doubt(open_shop):
    shop = open_shop(shifts=NO_IDS)
    assert shop.load(shifts=NO_IDS.replace("-03-0", "-04-0")).counts["added"] == 8


def test_people_are_updated_by_email_and_keep_what_the_file_leaves_out(shop):
    assert shop.load(people=PEOPLE).changes == []
    shop.load(
        people='First Name,Last Name,Email,Positions\nMia,Reyes,MIA@example.com,"barista, cook"'
    )
    mia = shop.store.house().person("mia@example.com")
    assert (mia.name, mia.roles, mia.manager, mia.slack_id) == (
        "Mia Reyes",
        ("barista", "cook"),
        True,
        "U0MIA",
    )
    with pytest.raises(ShiftlockError, match=r'Row 2, column "slack_id": Ana Silva has it too'):
        shop.load(people="name,email,slack_id\nZed,zed@example.com,U0ANA")


@on_sqlite
def test_adding_ids_to_a_file_doubles_and_revives_nothing(open_shop):
    shop = open_shop(shifts=NO_IDS)
    shop.say("ana", "drop Thursday")
    assert shop.load(shifts=SHIFTS).changes == []


@on_sqlite
def test_a_shift_missing_from_the_end_of_a_file_without_ids_is_listed(open_shop):
    shop = open_shop(shifts=NO_IDS)
    with pytest.raises(ShiftlockError, match=r"missing\? Sunday"):
        shop.load(shifts=NO_IDS.rpartition("\n")[0])


def test_a_file_changes_only_the_fields_that_it_has_changed(shop):
    with shop.turn() as turn:
        shift = turn.board.shift("SAT2")
        editing.move(turn, shift, shift.start, shift.end + timedelta(hours=1), override=False)
    shop.load(shifts="id,name,start,end\nSAT2,Middle,2031-03-08 11:00,17:00")
    [now] = [each for each in views.schedule(shop.store) if each["id"] == "SAT2"]
    assert (now["name"], now["role"], now["seats"], now["end"][11:16]) == (
        "Middle",
        "barista",
        3,
        "18:00",
    )


def test_a_file_moves_a_shift_that_someone_took_only_when_told_to(shop):
    shop.say("cleo", "take SUN1")
    moved = SHIFTS.replace("03-09 07:00", "03-09 05:00")
    with pytest.raises(ShiftlockError, match=r"Cleo Novak took Sunday.*--confirm"):
        shop.load(shifts=moved)
    shop.load(shifts=moved, doubts="confirm")
    assert "05:00 to 13:00" in shop.told("cleo")[-1]
