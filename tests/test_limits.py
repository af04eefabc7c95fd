"""The limits of docs/limits.md: at each, just past it, and far past it in little memory."""

import asyncio
import io
import json
import socket
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import pytest
from pydantic import SecretStr
from starlette.responses import Response

from connectors.email.incoming import arrival_of
from connectors.email.mailbox import Fetched
from connectors.spreadsheets import sheets_in
from domain import editing
from domain.errors import ShiftlockError
from domain.journal import Notice
from domain.reading import translation
from domain.reading.meaning import unclear
from shiftlock.web import guard
from tests.confirmations.support import serving_links
from tests.desk.support import Desk
from tests.fuzz.test_imports import as_workbook
from tests.fuzz.test_mail import SETTINGS
from tests.support.programs import with_limit
from tests.support.shop import results

LITTLE_MEMORY = with_limit("AS", 500_000_000)
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def database():
    return "sqlite"


def test_a_message(shop):
    def outcome(length):
        return shop.say("cleo", "take SAT1".ljust(length)).outcome

    assert (outcome(10_001), outcome(10_000)) == ("review", "confirmed")
    doubt = unclear("not_understood")
    assert [translation.is_for_model("x" * n, doubt) for n in (2_000, 2_001)] == [True, False]


def test_the_actions_of_a_message(shop):
    rows = (f"A{day},2031-05-{day} 09:00,2031-05-{day} 10:00" for day in range(10, 25))
    shop.load(shifts="\n".join(["id,start,end", *rows]))
    asks = [f"take A{day}." for day in range(10, 25)]
    assert shop.say("cleo", " ".join(asks)).outcome == "review"
    assert len(shop.say("cleo", " ".join(asks[:14])).actions) == 14


def test_the_lines_of_ingest(shop, tmp_path):
    def line(id_, size=0):
        return json.dumps({"id": id_, "sender": "ana@example.com", "text": "help"}).ljust(size - 1)

    with (file := tmp_path / "messages.jsonl").open("w") as stream:
        ids, sizes = (
            (line("i" * 320), line("j" * 321)),
            (line("at", 2_000_000), line("past", 2_000_001)),
        )
        print(*ids, *sizes, sep="\n", file=stream)
        stream.seek(300_000_000)
        print("", line("behind"), sep="\n", file=stream)
    run = shop.run("ingest", file, "--json", preexec_fn=LITTLE_MEMORY)
    assert [each["id"] for each in results(run.stdout)] == ["i" * 320, "at", "behind"]
    assert run.stderr.count("was not handled") == 3


def shift(name="Open", start="2031-05-01 09:00", end="2031-05-01 10:00", seats=1, price=""):
    return f"name,start,end,seats,price\n{name},{start},{end},{seats},{price}"


@pytest.mark.parametrize(
    ("at", "past", "why"),
    [
        (shift(name="n" * 200), shift(name="n" * 201), "200 characters"),
        (shift(seats=1_000), shift(seats=1_001), "1,000 seats"),
        (shift(end="2031-05-04 09:00"), shift(end="2031-05-04 09:01"), "72 hours"),
        (shift(start="2199-12-31 09:00", end="23:00"), shift(start="2200-01-01 09:00"), "no date"),
        (shift(start="2000-01-01 09:00", end="23:00"), shift(start="1999-12-31 09:00"), "no date"),
        (shift(price="999999.99 USD"), shift(price="1000000 USD"), "up to 999999.99"),
        ("x," * 195 + shift().replace("\n", "\n" + "," * 195), "x," * 196 + shift(), "200 columns"),
    ],
    ids=["cell", "seats", "hours", "last year", "first year", "price", "columns"],
)
def test_a_shift(shop, at, past, why):
    with pytest.raises(ShiftlockError, match=why):
        shop.load(shifts=past)
    assert shop.load(shifts=at).counts["added"] == 1


def test_the_rows_of_a_file():
    assert len(sheets_in(b"x\n" * 200_000, len)[0].rows) == 200_000
    with pytest.raises(ShiftlockError, match="200,000 rows"):
        sheets_in(b"x\n" * 200_001, len)


def workbook(rows, padding=0):
    """With this XML for its rows, and so many megabytes of spaces."""
    with (
        ZipFile(io.BytesIO(as_workbook([]))) as empty,
        ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in set(empty.namelist()) - {SHEET}:
            book.writestr(name, empty.read(name))
        head, tail = (
            empty.read(SHEET)
            .replace(b"<sheetData/>", b"<sheetData></sheetData>")
            .split(b"</sheetData>")
        )
        with book.open(SHEET, "w") as sheet:
            sheet.writelines([head, rows, *[b" " * 10**6] * padding, b"</sheetData>", tail])
    return content.getvalue()


FAR_PAST = {
    "50 MB": lambda file: file.truncate(20_000_000_000),
    "200,000 rows": lambda file: file.write(
        workbook(b'<row r="99999999999"><c><v>1</v></c></row>')
    ),
    "10,000,000 cells": lambda file: file.write(workbook(b'<row><c r="XFD1"/></row>' * 200_000)),
    "1,000,000 characters": lambda file: file.write(b"," * 49_000_000),
    "500,000 XML tags": lambda file: file.write(workbook(b"<row>" + b"<c/>" * 10**7 + b"</row>")),
    "1,000,000 seats": lambda file: file.writelines(
        [b"id,start,end,seats\n", *(b"A%d,2031-05-01 09:00,10:00,1000\n" % n for n in range(10**4))]
    ),
    "300 MB": lambda file: file.write(workbook(b"", padding=301)),
}


@pytest.mark.parametrize("limit", FAR_PAST)
def test_a_file_far_past_a_limit(shop, tmp_path, limit):
    with (tmp_path / "file").open("wb") as file:
        FAR_PAST[limit](file)
    run = shop.run("import", "shifts", file.name, preexec_fn=LITTLE_MEMORY)
    assert run.returncode == 1 and limit in run.stderr


def test_time_off(shop):
    def away(days):
        with shop.turn() as turn:
            first, emil = date(2031, 5, 1), turn.house.person("emil@example.com")
            editing.record_time_off(turn, emil, first, first + timedelta(days - 1), remove=False)

    with pytest.raises(ShiftlockError, match="732 days"):
        away(733)
    away(732)
    assert len(shop.sql("SELECT id FROM time_off")) == 732


def test_those_asked_to_trade_or_to_cover(shop):
    holders = "|".join(f"{name}@example.com" for name in shop.hire(60))
    shop.load(shifts=f"id,start,end,assigned\nBIG,2031-05-01 09:00,2031-05-01 10:00,{holders}")
    shop.say("ana", "swap THU1 for BIG")
    shop.say("ben", "can anyone cover FRI1?")
    asked = shop.sql("SELECT kind, count(*) FROM questions WHERE asked > 0 GROUP BY kind")
    assert dict(asked) == {"consent": 50, "cover": 30}


def parts(count):
    return "Content-Type: multipart/mixed; boundary=b\n\n" + "--b\n\nhelp\n" * (count - 1) + "--b--"


HTML = "Content-Type: text/html\n\n"


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda lines: "\n" * (lines - 1) + "help", 50_000),
        (parts, 100),
        (lambda depth: "Content-Type: message/rfc822\n\n" * depth, 20),
        (lambda tags: HTML + "<br>" * tags + "help", 40_000),
        # The parser adds html, body and a last br.
        (lambda depth: HTML + "<b>" * (depth - 3) + "help", 200),
    ],
    ids=["lines", "parts", "containers", "tags", "depth"],
)
def test_a_mail(shop, make, limit):
    def is_read(size):
        mail = Fetched(datetime.now(UTC), f"From: ana@example.com\n{make(size)}".encode(), True)
        return "was not read" not in arrival_of(mail, shop.store.house(), SETTINGS).text

    assert [is_read(size) for size in (limit, limit + 1, 10 * limit)] == [True, False, False]


def test_the_body_of_a_call(open_shop):
    client = Desk(open_shop(api_token="t"))
    client.headers.update({"Authorization": "Bearer t", "Content-Type": "application/json"})
    buyer = b'{"email": "zoe@example.com", "name": "Zoe"}'
    sent = (client.post("/api/buyers", content=buyer.ljust(size)) for size in (100_000, 100_001))
    assert [response.status_code for response in sent] == [200, 413]
    assert client.post("/api/buyers", content=iter([b" " * 10**6] * 10)).status_code == 413


def test_calls_a_second_and_at_once(monkeypatch):
    second, go_on, inside = 0, asyncio.Event(), []
    monkeypatch.setattr(guard, "monotonic", lambda: second)

    async def app(*request):
        inside.append(request)
        await go_on.wait()
        await Response()(*request)

    async def statuses():
        nonlocal second
        transport = httpx.ASGITransport(guard.Guard(app, SecretStr("t"), ()))
        async with httpx.AsyncClient(
            transport=transport, headers={"Authorization": "Bearer t"}
        ) as client:
            calls = [asyncio.create_task(client.get("http://test/")) for _ in range(2_000)]
            while len(inside) < 2_000 and not any(call.done() for call in calls):
                await asyncio.sleep(0.01)
            second = 1
            at_once = await asyncio.wait_for(client.get("http://test/"), 60)
            go_on.set()
            let_in = await asyncio.gather(*calls)
            let_in += [await client.get("http://test/") for _ in range(1_999)]
            a_second = await client.get("http://test/")
            return {each.status_code for each in let_in}, at_once.status_code, a_second.status_code

    assert asyncio.run(statuses()) == ({200}, 429, 429)


def test_the_connections_for_links(shop):
    with serving_links(shop) as address, ExitStack() as idle:
        url = httpx.URL(f"{address}/c/page.js")
        for _ in range(498):
            idle.enter_context(socket.create_connection((url.host, url.port)))
        with httpx.Client(trust_env=False) as client:
            assert client.get(url).status_code == 200
            # Its connection stays open, and is the 499th.
            assert httpx.get(url, trust_env=False).status_code == 503


def test_the_notices_of_an_answer(open_shop):
    shop = open_shop(api_token="t")
    with shop.store.lane() as board:
        board.journal.notices += [Notice("alert", None, f"{number}") for number in range(501)]
    client = Desk(shop)
    client.headers["Authorization"] = "Bearer t"
    first = client.get("/api/notices").json()
    rest = client.get("/api/notices", params={"after": first[-1]["id"]}).json()
    assert (len(first), [notice["text"] for notice in rest]) == (500, ["500"])


def test_the_fields_of_a_call(open_shop):
    client = Desk(open_shop(api_token="t"))
    client.headers.update({"Authorization": "Bearer t", "Idempotency-Key": "k"})

    def buyer(name, roles):
        body = {"email": "zoe@example.com", "name": "n" * name, "roles": ["r"] * roles}
        return client.post("/api/buyers", json=body).status_code

    def hold(minutes):
        body = {"person": "ana@example.com", "shift": "NONE", "minutes": minutes}
        return client.post("/api/hold", json=body).status_code

    assert [buyer(201, 20), buyer(200, 21), buyer(200, 20)] == [422, 422, 200]
    # A 404 for the shift shows that the minutes have passed.
    assert [hold(1_440), hold(1_441), hold(10**30)] == [404, 422, 422]


def test_a_field_of_the_desk(shop, clock):
    desk = Desk(shop).sign_in("mia")
    said = [desk.do("book", verb="take", shift="SAT1", person="Z" * n) for n in (1_000, 1_001)]
    assert "Nobody is called" in said[0] and "at most 1000 characters" in said[1]


def test_the_rows_above_the_headers(shop):
    with pytest.raises(ShiftlockError, match="No header row"):
        shop.load(shifts="Rota\n" * 50 + shift())
    assert shop.load(shifts="Rota\n" * 49 + shift()).counts["added"] == 1
