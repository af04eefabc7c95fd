"""PostgreSQL's work is counted in rows, which no busy machine changes."""

import re

import pytest

from benchmarks.crowd import add_past
from benchmarks.workload import Business
from connectors.database.views import REPORTS, Filter


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_no_report_compares_each_attempt_with_each_shift(open_shop):
    shop = open_shop(Business(100, 1).people_csv(), None)
    add_past(shop.store.settings, people=100, days=30)
    [(attempts,)] = shop.sql("SELECT count(*) FROM attempts")

    for name, report in REPORTS.items():
        query = report(Filter(), shop.store.house()).compile(shop.store.engine)
        with shop.store.connect() as connection:
            connection.exec_driver_sql("SET jit = off")
            plan = connection.exec_driver_sql(f"EXPLAIN ANALYZE {query}", query.params).scalars()
            discarded = re.findall(r"Rows Removed by Join Filter: (\d+)", "\n".join(plan))
        assert sum(map(int, discarded)) <= attempts, name
