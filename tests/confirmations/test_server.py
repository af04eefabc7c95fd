"""The links' routes, alone and inside the service."""

import httpx
import pytest

from connectors import sealed
from tests.confirmations.support import answer_to, from_the_manual, parts_of, serving_links
from tests.support.service import serving


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served.address, trust_env=False, timeout=60) as client:
        yield client


def test_nothing_but_links_is_served(client):
    for path in ("/", "/api/messages/1", "/healthz", "/metrics", "/openapi.json", "/docs", "/c/"):
        assert client.get(path).status_code == 404
    assert client.post("/c/test/sealed").status_code == 405
    assert client.head("/c/test").status_code == 200
    for id_ in ("test", "%00", "0" * 32, "0" * 5_000):
        assert client.get(f"/c/{id_}/sealed").status_code == 410


def test_trouble_with_the_database_is_not_taken_for_expiry_nor_described(client, served):
    served.sql("ALTER TABLE sealed RENAME TO away")
    response = client.get(f"/c/{'0' * 32}/sealed")
    served.sql("ALTER TABLE away RENAME TO sealed")
    assert (response.status_code, response.content) == (503, b"")


def test_a_port_in_use_is_explained(client, served):
    second = served.run("links", "serve", "--port", client.base_url.port)
    assert (second.returncode, "Cannot listen" in second.stderr) == (1, True)


@pytest.mark.workers
def test_the_service_gives_links_without_a_token(served):
    id_, _ = parts_of(sealed.link_for(served.store, answer_to(served, "ana", "take SAT1")))
    with serving(served) as client:
        del client.headers["Authorization"]
        assert client.get(f"/c/{id_}/sealed").content == sealed.ciphertext_of(served.store, id_)
        assert client.get("/c/page.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_the_manuals_role_is_enough_to_serve_links(shop):
    id_, _ = parts_of(sealed.link_for(shop.store, answer_to(shop, "ana", "take SAT1")))
    shop.sql(from_the_manual("sql"))
    url = shop.environment()["SHIFTLOCK_DATABASE_URL"].replace("postgres@", "shiftlock_links@")
    with serving_links(shop, SHIFTLOCK_DATABASE_URL=url) as address:
        response = httpx.get(f"{address}/c/{id_}/sealed", trust_env=False, timeout=60)
    assert response.content == sealed.ciphertext_of(shop.store, id_)
