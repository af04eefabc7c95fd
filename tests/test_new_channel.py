"""The manual's example of a channel, added as one module."""

import re
from pathlib import Path

import pytest

import connectors
from domain.errors import ShiftlockError
from tasks import pipeline
from tasks.delivery import courier_of

pytestmark = pytest.mark.parametrize("database", ["sqlite"])


def test_one_module_adds_a_channel(open_shop, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[1] / "docs/architecture.md").read_text()
    (tmp_path / "folder.py").write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
    monkeypatch.setattr(connectors, "__path__", [*connectors.__path__, str(tmp_path)])
    shop = open_shop(channels={"folder": {"path": str(tmp_path)}})
    (tmp_path / "1.json").write_text('{"id": 1, "sender": "ben@example.com", "text": "take SAT1"}')

    courier = courier_of(shop.store)
    courier.channels[0].poll()
    pipeline.drain(shop.store)
    courier.finish(60)

    assert shop.holders("SAT1") == ["ben"]
    assert [reply.read_text() for reply in tmp_path.glob("*.txt")] == shop.told("ben")


def test_a_channel_without_a_module_is_named(open_shop):
    with pytest.raises(ShiftlockError, match=r"\[channels.pigeon\], but no such module"):
        courier_of(open_shop(channels={"pigeon": {}}).store)
