"""10,000 messages through `shiftlock ingest`, against one DBOS workflow for each message."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sqlalchemy import select

from benchmarks.workload import Business, databases
from connectors.database import inbox, outbox, tables
from domain import deciding
from domain.messages import Envelope
from tasks.parse import by_grammar, ids_in
from tasks.validate import understand
from tests.support.postgres import running_postgres
from tests.support.shop import results

MESSAGES = 10_000
PEER_MESSAGES = 1_000


def ingest(shop, messages):
    home = shop.store.settings.home
    (home / "in.jsonl").write_text("".join(json.dumps(each) + "\n" for each in messages))
    with (home / "out.jsonl").open("w") as output:
        started = time.perf_counter()
        process = shop.start("ingest", home / "in.jsonl", "--json", stdout=output)
        peak = 0
        while process.poll() is None:
            peak = max(peak, memory(process.pid, "VmHWM"))
            time.sleep(0.02)
        seconds = time.perf_counter() - started
    outcomes = Counter(each["outcome"] for each in results((home / "out.jsonl").read_text()))
    assert outcomes.total() == len(messages) and shop.breaches() == []
    return len(messages) / seconds, peak, outcomes


def memory(pid, field):
    """In MB."""
    with open(f"/proc/{pid}/status") as status:  # noqa: PTH123
        return next((int(line.split()[1]) / 1024 for line in status if line.startswith(field)), 0)


def under_dbos(shop, postgres, messages):
    """The same five steps on the same code. Its start-up is not timed; ours is."""
    from dbos import DBOS

    store = shop.store
    DBOS(
        config={
            "name": "peer",
            "system_database_url": postgres.new_database(),
            "log_level": "ERROR",
        }
    )

    @DBOS.step()
    def trigger(envelope):
        inbox.receive(store, [envelope], "cli")
        with store.connect() as connection:
            stored = tables.inbox.c.key == inbox.key_of(envelope.id, "cli")
            id_, now = connection.execute(
                select(tables.inbox.c.id, tables.inbox.c.received_at).where(stored)
            ).one()
        return replace(envelope.as_message("cli", now, store.house().zone), id=id_)

    @DBOS.step()
    def parse(message):
        return by_grammar([message], store.house(), ids_in(store, [message]))[0]

    @DBOS.step()
    def validate(message, reading):
        return understand(message, reading, store.house())

    @DBOS.step()
    def claim(understood):
        with store.lane() as board:
            deciding.read_ahead(board, [understood])
            return deciding.decide(board, understood)

    @DBOS.step()
    def notify():
        outbox.hand_over_direct_replies(store, confirm=False)

    @DBOS.workflow()
    def handle(envelope):
        message = trigger(envelope)
        result = claim(validate(message, parse(message)))
        notify()
        return result.outcome

    DBOS.launch()
    rates, envelopes = {}, [Envelope(**each) for each in messages]
    for run, threads in enumerate((1, 2, 4)):
        started = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(handle, envelopes[run * PEER_MESSAGES :][:PEER_MESSAGES]))
        rates[threads] = PEER_MESSAGES / (time.perf_counter() - started)
    DBOS.destroy()
    return rates


def main():
    business = Business(people=2_000, shifts=5_000)
    messages = list(business.messages(MESSAGES))
    with running_postgres(durable=True) as postgres:
        for name, server in databases(postgres):
            with business.installed(server) as shop:
                rate, peak, outcomes = ingest(shop, messages)
            print(
                f"ingest on {name}: {rate:,.0f} messages a second, {peak:.0f} MB, {dict(outcomes)}"
            )
        with business.installed(postgres) as shop:
            rates = under_dbos(shop, postgres, messages)
    shown = ", ".join(f"{each:,.0f} with {threads} at once" for threads, each in rates.items())
    print(f"DBOS on PostgreSQL: {shown}. Ours is {rate / max(rates.values()):.1f} times its best.")
