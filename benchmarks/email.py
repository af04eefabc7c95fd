"""A backlog of mail on a real Dovecot, and the time that awkward mail takes to set aside.

python -m benchmarks email [MAILS]
"""

import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_table, seconds_of
from config.settings import Settings
from connectors.database.setup import initialize
from connectors.email import open_channel
from connectors.email.incoming import arrival_of
from connectors.email.mailbox import Fetched
from tasks import pipeline
from tasks.delivery import courier_of
from tests.email.servers import Post, mail, running_mail_servers
from tests.support.postgres import running_postgres
from tests.support.shop import PEOPLE, ZONE, Shop

QUOTE = "\n\nOn Mon, Mar 3, 2031 at 9:12 AM Mia <mia@example.com> wrote:\n" + "> Any takers?\n" * 80
PART = "Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"
AWKWARD = {
    "20,000 nested parts": "".join(map(PART.format, range(20_000))),
    "20 nested parts of 49,000 lines": "".join(map(PART.format, range(20))) + "\nx" * 49_000,
    "2 MB of line ends": "\n" * 2_000_000,
    "2 MB on one line": "\n" + "On Monday " * 200_000,
    "2 MB of near attributions": "\n" + ("On Monday 9:00 " * 6 + "\n") * 20_000,
    "2 MB of flowed text": "Content-Type: text/plain; format=flowed\n\n" + "a " * 1_000_000,
    "39,000 HTML cells": "Content-Type: text/html\n\n<table>" + "<td>take</td>" * 19_500,
    "2 MB of HTML attributes": "Content-Type: text/html\n\n<p "
    + " ".join(f"a{n}=1" for n in range(200_000))
    + ">x",
}


def backlog(shop: Shop, post: Post, count: int) -> list[str]:
    """Two people ask for each seat, one in plain text and one in HTML."""
    people = shop.hire(count)
    rows = (f"B{n},Open,barista,2031-03-08 07:00,2031-03-08 13:00,5" for n in range(count // 10))
    shop.load(shifts="\n".join(["id,name,role,start,end,seats", *rows]))
    channel = open_channel(shop.store)
    channel.poll()
    for n, person in enumerate(people):
        words = f"Hi, can I take B{n // 10}?"
        html = f"<p>{words}</p><blockquote>{'<p>Any takers?</p>' * 80}</blockquote>"
        text, subtype = (html, "html") if n % 2 else (words + QUOTE, "plain")
        post.deliver(mail(person, text, "Re: Open shifts", subtype=subtype))

    start = time.perf_counter()
    channel.poll()
    fetched = time.perf_counter() - start
    outcomes = pipeline.drain(shop.store)
    decided = time.perf_counter() - start
    courier_of(shop.store).finish(600)
    answered = time.perf_counter() - start
    assert outcomes == {"confirmed": count // 2, "taken": count // 2}, outcomes
    assert (len(post.relay.envelopes), shop.breaches()) == (count, [])
    return [f"{seconds:.1f}" for seconds in (fetched, decided, answered)]


def main(count: int = 1_000) -> None:
    rows = []
    with (
        running_mail_servers() as servers,
        running_postgres(durable=True) as postgres,
        TemporaryDirectory() as folder,
    ):
        for name, url in ("SQLite", None), ("PostgreSQL", postgres.new_database()):
            with servers.new_mailbox() as post:
                settings = Settings(
                    home=Path(folder, name),
                    database_url=url,
                    email=post.settings(),
                    public_url="https://shifts.example.com",
                )
                shop = Shop(initialize(settings, ZONE))
                shop.load(PEOPLE)
                rows.append((name, *backlog(shop, post, count)))
                house = shop.store.house()
                shop.store.engine.dispose()

    print_table((f"{count:,} mails, seconds until all are", "Stored", "Decided", "Answered"), rows)

    def milliseconds(rest):
        fetched = Fetched(datetime.now(UTC), f"From: ana@example.com\n{rest}".encode(), True)
        return f"{1_000 * seconds_of(arrival_of, fetched, house, post.settings()):.0f}"

    print_table(("A mail of", "ms"), ((name, milliseconds(rest)) for name, rest in AWKWARD.items()))
