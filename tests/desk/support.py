"""The service's routes in this process, under the tests' clock."""

import pytest
from fastapi.testclient import TestClient
from lxml import html

from flows.recorder import Recorder
from shiftlock.desk.links import sign_in_link
from shiftlock.service import Service
from shiftlock.web.app import make_app
from tests.support.shop import email

on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


def link_for(shop, name):
    return sign_in_link(shop.store, shop.store.house().person(email(name)))


def words(response, path="//main"):
    found = html.fromstring(response.text).xpath(path)
    return " ".join(" ".join(each.text_content() for each in found).split())


class Desk(TestClient):
    def __init__(self, shop):
        recorder = Recorder(shop.store, shop.store.settings.home, print)
        super().__init__(make_app(Service(shop.store, recorder), recorder), "http://127.0.0.1:8080")
        self.shop = shop

    def sign_in(self, name):
        page = html.fromstring(self.post(link_for(self.shop, name)).text)
        self.csrf = page.xpath("//input[@name='csrf']/@value")[0]
        return self

    def read(self, page, path="//main", **query):
        response = self.get(f"/desk/{page}", params=query)
        assert response.status_code == 200, response.text
        return words(response, path)

    def submit(self, action, files=None, **fields):
        return self.post(f"/desk/{action}", data={"csrf": self.csrf, **fields}, files=files)

    def do(self, action, **fields):
        """What the next page says of it."""
        return words(self.submit(action, **fields), "//div[contains(@class, 'flash')]")
