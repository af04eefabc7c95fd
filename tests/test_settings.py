"""docs/settings.md against the settings themselves."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel
from pydantic_settings import EnvSettingsSource

from config.settings import Settings, load_settings
from domain.errors import ShiftlockError

PAGE = Path(__file__).parents[1].joinpath("docs/settings.md").read_text()
ROWS = re.findall(r"(?m)^\| `(\w+)` \| `?(.*?)`? \| `(\w+)` \|", PAGE)


def every_setting(model, *path):
    for name, field in model.model_fields.items():
        kind = next(iter(get_args(field.annotation)), None)
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from every_setting(kind, name)
        else:
            yield (*path, name), field


def default_of(field):
    if field.is_required():
        return "required"
    return "none" if field.default in (None, "", (), {}) else json.dumps(field.default).strip('"')


def variable_for(path):
    return "_".join(("shiftlock", *path)).upper()


def test_it_lists_every_setting_with_its_default():
    actual = {(p[-1], default_of(f), variable_for(p)) for p, f in every_setting(Settings)}
    differences = {
        ("home", default, "SHIFTLOCK_HOME") for default in ("required", "your data folder")
    }
    assert actual ^ set(ROWS) == differences


def test_each_variable_reaches_its_setting(monkeypatch):
    for path, _ in every_setting(Settings):
        with monkeypatch.context() as patched:
            patched.setenv(variable_for(path), "{}")
            found = EnvSettingsSource(Settings)()
        assert list(found) == [path[0]] and (len(path) == 1 or list(found[path[0]]) == [path[1]])


def test_a_setting_below_a_section_is_told_where_it_belongs(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIFTLOCK_HOME", str(tmp_path))
    (tmp_path / "shiftlock.toml").write_text('[hubspot]\nservice_key = "k"\napi_token = "t"')
    with pytest.raises(ShiftlockError, match="Move api_token above the first section"):
        load_settings()
