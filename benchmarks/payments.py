"""Paid seats through the service: a take to its link, and a webhook to its answer and its seat."""

import time
from statistics import median, quantiles

from benchmarks.workload import Business, databases
from tests.payments.fakes import running_fake
from tests.support.postgres import running_postgres
from tests.support.programs import eventually
from tests.support.service import serving

SALES = 100
CHAIRS = "\n".join(f"C{n},Chair {n},2031-03-08 09:00,2031-03-08 17:00,25 USD" for n in range(SALES))


def sell(shop, api, fake, number):
    """Milliseconds to the link, to the webhook's answer, and from the webhook to the seat."""
    email, shift = f"buyer{number}@example.com", f"C{number}"
    api.post("/api/buyers", json={"email": email, "name": "A buyer"}).raise_for_status()
    asked = time.perf_counter()
    booking, key = {"person": email, "shift": shift}, {"Idempotency-Key": shift}
    link = api.post("/api/take", json=booking, headers=key).json()["payment_url"]
    linked = time.perf_counter()
    fake.pay(link)
    [(body, headers)] = fake.take_events()
    sent = time.perf_counter()
    assert api.post("/webhooks/payments", content=body, headers=headers).json()["stored"]
    answered = time.perf_counter()
    while not shop.sql(f"SELECT 1 FROM seats WHERE shift_id = '{shift}' AND holder IS NOT NULL"):
        time.sleep(0.005)
    return [1000 * span for span in (linked - asked, answered - sent, time.perf_counter() - sent)]


def main():
    print("| Median ms (95%) | Take to link | Webhook stored and answered | Webhook to seat |")
    print("|---|---|---|---|")
    with running_postgres(durable=True) as postgres:
        for database, server in databases(postgres):
            for provider in ("stripe", "razorpay"):
                with (
                    Business(2_000, 5_000).installed(server) as shop,
                    running_fake(provider) as fake,
                ):
                    shop.load(shifts=f"id,name,start,end,price\n{CHAIRS}")
                    with serving(shop, PREFECT_API_URL="", **fake.environment) as api:
                        eventually(lambda: api.get("/healthz").json()["recording"])
                        sales = [sell(shop, api, fake, number) for number in range(SALES)]
                    assert shop.breaches() == []
                spans = zip(*sales, strict=True)
                cells = (f"{median(ms):.0f} ({quantiles(ms, n=20)[18]:.0f})" for ms in spans)
                print(f"| {provider.title()}, {database} | {' | '.join(cells)} |", flush=True)
