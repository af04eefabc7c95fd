"""A view that PostgreSQL takes for nearly empty gets a plan that is quadratic when it is not."""

import pytest

from benchmarks.crowd import add_past
from benchmarks.workload import Business
from connectors.database.views import VIEWS


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_postgres_expects_about_as_many_rows_as_each_view_has(open_shop):
    shop = open_shop(Business(100, 1).people_csv(), None)
    add_past(shop.store.settings, people=100, days=20)

    for view in VIEWS:
        [([explained],)] = shop.sql(f"EXPLAIN (FORMAT JSON) SELECT 1 FROM {view.name}")
        [(rows,)] = shop.sql(f"SELECT count(*) FROM {view.name}")
        assert 0 < rows < 10 * explained["Plan"]["Plan Rows"], view.name
