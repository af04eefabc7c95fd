"""What a sealed link holds, how long it lasts, and what is stored."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from connectors import sealed
from domain import editing
from tasks.upkeep import keep_up
from tests.confirmations.support import DETAILS, answer_to, last_letter, opened, parts_of

one_database = pytest.mark.parametrize("database", ["sqlite"])


def link_after(shop, name, words):
    return sealed.link_for(shop.store, answer_to(shop, name, words))


def events(letter):
    return Calendar.from_ical(sealed.calendar_of(letter)).events


def test_a_link_lasts_until_the_shift_ends_and_is_then_deleted(shop, clock):
    saturday, sunday = link_after(shop, "ana", "take SAT1"), link_after(shop, "ana", "take SUN1")
    clock.set("2031-03-08 12:59")
    keep_up(shop.store)
    assert opened(shop, saturday)["expires"] == "Saturday 8 March 2031, 13:00 CST"
    clock.set("2031-03-08 13:00")
    assert opened(shop, saturday) is None
    assert len(shop.sql("SELECT id FROM sealed")) == 2
    keep_up(shop.store)
    assert shop.sql("SELECT id FROM sealed") == [(parts_of(sunday)[0],)]


@one_database
@pytest.mark.parametrize(
    ("words", "expires"),
    [
        ("take SAT1 and take TUE1", "Saturday 8 March 2031, 13:00 CST"),
        ("swap THU1 for TUE1", "Tuesday 4 March 2031, 13:00 CST"),
        # Seven days of 24 hours, across the change to summer time.
        ("drop THU1", "Monday 10 March 2031, 10:00 CDT"),
        ("when do I work?", "Monday 10 March 2031, 10:00 CDT"),
    ],
)
def test_lifetimes(shop, clock, words, expires):
    assert opened(shop, link_after(shop, "ana", words))["expires"] == expires


@one_database
def test_a_link_sent_after_its_shift_still_opens(shop, clock):
    letter = answer_to(shop, "ana", "take TUE1")
    clock.set("2031-03-04 14:00")
    assert opened(shop, sealed.link_for(shop.store, letter))["text"] == letter.notice.body


@one_database
def test_only_the_whole_link_gives_the_details(shop):
    letter = answer_to(shop, "ana", "take SAT1")
    link = sealed.link_for(shop.store, letter)
    (row,) = shop.sql("SELECT * FROM sealed")
    stored = b" ".join(v if isinstance(v, bytes) else str(v).encode() for v in row)
    contents = opened(shop, link)
    assert contents["text"] == letter.notice.body
    for detail in DETAILS:
        assert detail in contents["text"] + contents["calendar"]
        assert detail not in link
        assert detail.encode() not in stored
    readable = shop.sql("SELECT id, person_id, datetime(expires_at) FROM sealed")
    assert readable == [(parts_of(link)[0], letter.person.id, "2031-03-08 19:00:00")]
    assert len(row) == 4
    key = parts_of(link)[1]
    files = b"".join(path.read_bytes() for path in shop.store.settings.home.glob("shiftlock.db*"))
    assert parts_of(link)[0].encode() in files
    assert key.encode() not in files
    assert bytes.fromhex(key) not in files


@one_database
def test_links_share_no_key_and_differ_in_no_length(shop):
    letter = answer_to(shop, "ana", "take SAT1")
    links = [sealed.link_for(shop.store, letter) for _ in range(2)]
    links += [link_after(shop, "emil", "take SAT3"), link_after(shop, "ben", "when do I work?")]
    assert len({part for link in links for part in parts_of(link)}) == 8
    assert all(opened(shop, link) for link in links)
    assert len(shop.sql("SELECT DISTINCT length(ciphertext) FROM sealed")) == 1


@one_database
def test_no_address_means_no_link(open_shop):
    shop = open_shop()
    assert link_after(shop, "ana", "take SAT1") is None
    assert shop.sql("SELECT id FROM sealed") == []


@one_database
def test_an_address_may_have_a_path(open_shop):
    shop = open_shop(public_url="https://example.com/staff/")
    assert link_after(shop, "ana", "take SAT1").startswith("https://example.com/staff/c/")


def test_revoking_ends_one_persons_links(shop):
    anas, bens = link_after(shop, "ana", "take SAT1"), link_after(shop, "ben", "take SUN1")
    assert shop.run("links", "revoke", "ana@example.com").stdout == "Revoked 1 link.\n"
    assert opened(shop, anas) is None
    assert opened(shop, bens)
    assert shop.holders("SAT1") == ["ana"]
    assert sealed.ciphertext_of(shop.store, "\0") is None


@one_database
def test_one_calendar_entry_follows_a_booking(shop):
    (taken,) = events(answer_to(shop, "ana", "take SUN1"))
    later = datetime(2031, 3, 9, 14, tzinfo=UTC), datetime(2031, 3, 9, 20, tzinfo=UTC)
    with shop.turn() as turn:
        editing.move(turn, turn.board.shift("SUN1"), *later, override=False)
    (moved,) = events(last_letter(shop, "ana"))
    (dropped,) = events(answer_to(shop, "ana", "drop SUN1"))
    (bens,) = events(answer_to(shop, "ben", "take SUN1"))
    assert b"DTSTART:20310309T120000Z" in taken.to_ical()
    assert (taken["summary"], taken["location"]) == ("Open (barista)", "Elm Street")
    assert "dtstamp" in taken
    assert (moved.start, moved.end) == later
    assert [e["status"] for e in (taken, moved, dropped)] == ["CONFIRMED", "CONFIRMED", "CANCELLED"]
    assert taken["uid"] == moved["uid"] == dropped["uid"] != bens["uid"]
    assert taken["sequence"] < moved["sequence"] < dropped["sequence"]


def test_calendar_times_are_in_utc(shop):
    calendar = sealed.calendar_of(answer_to(shop, "ana", "take SAT1")).decode()
    times = [line for line in calendar.splitlines() if line.startswith("DT")]
    assert len(times) == 3
    assert all(line.endswith("Z") for line in times)


@one_database
def test_a_shifts_name_stays_text_in_the_calendar(shop):
    letter = answer_to(shop, "ana", "take SAT1")
    shift = replace(letter.bookings[0][0], name="Café; a,b\r\nEND:VEVENT", role="", location="")
    (event,) = events(replace(letter, bookings=((shift, True),)))
    assert event["summary"] == "Café; a,b END:VEVENT"
    assert "location" not in event
    assert sealed.calendar_of(answer_to(shop, "ana", "when do I work?")) is None
