"""What holds for every command, tried with the example in its help."""

import shlex
from itertools import takewhile
from pathlib import Path
from pkgutil import resolve_name

import pytest
import yaml
from typer.main import get_command
from typer.testing import CliRunner

from connectors.database.engine import DatabaseUnavailable
from domain.errors import ShiftlockError
from shiftlock.cli import app, common

NEWER = "UPDATE shiftlock_version SET version_num = '9999'"


def leaves(command, *path):
    children = getattr(command, "commands", {}).items()
    found = [leaf for name, child in children for leaf in leaves(child, *path, name)]
    return found or [(" ".join(path), command)]


COMMANDS = dict(leaves(get_command(app)))


def arguments_in_example(name):
    """What follows the command's name. The files that it names are made."""
    words = shlex.split(COMMANDS[name].epilog)
    words = list(
        takewhile(lambda word: word not in (">", "|"), words[words.index("shiftlock") + 1 :])
    )
    assert words[: len(name.split())] == name.split()
    for word in words:
        if Path(word).suffix in (".csv", ".xlsx", ".jsonl", ".pem", ".zip"):
            Path(word).touch()
    return words[len(name.split()) :]


@pytest.mark.parametrize("name", COMMANDS)
def test_its_help_has_an_example_that_parses(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert COMMANDS[name].help and COMMANDS[name].epilog.startswith("Example: ")
    COMMANDS[name].make_context(name, arguments_in_example(name)).close()


def test_each_refuses_a_database_from_a_newer_release(shop, tmp_path, monkeypatch):
    shop.sql(NEWER)
    monkeypatch.chdir(tmp_path)
    # Neither opens the installation's database.
    spared = {"demo", "restore", *(() if shop.store.file else ("backup",))}
    let_in = {}
    for name in COMMANDS.keys() - spared:
        common.open_store.cache_clear()
        words = [*name.split(), *arguments_in_example(name)]
        result = CliRunner().invoke(app, words, env=shop.environment())
        if not result.exit_code or "newer release" not in f"{result.exception} {result.output}":
            let_in[name] = result.exception
    assert let_in == {}
    assert shop.sql("SELECT version_num FROM shiftlock_version") == [("9999",)]


@pytest.mark.postgres
@pytest.mark.parametrize("database", ["postgres"])
def test_each_deployment_refuses_it_too(shop, monkeypatch):
    from flows import wiring

    shop.sql(NEWER)
    url = shop.store.settings.database_url.get_secret_value()
    monkeypatch.setenv("SHIFTLOCK_HOME", str(shop.store.settings.home))
    monkeypatch.setattr(wiring.Secret, "load", lambda *_, **__: wiring.Secret(value={}))
    monkeypatch.setenv("SHIFTLOCK_DATABASE_URL", url)
    deployments = yaml.safe_load(Path(__file__).parents[1].joinpath("prefect.yaml").read_text())
    for each in deployments["deployments"]:
        with pytest.raises(ShiftlockError, match="newer release"):
            resolve_name(each["entrypoint"]).fn()


def test_a_service_that_is_running_stops_booking_once_a_newer_release_has_migrated(shop):
    shop.sql(NEWER)
    with pytest.raises(DatabaseUnavailable, match="newer release"):
        shop.say("cleo", "take SAT1")
    assert shop.sql("SELECT id FROM inbox") == []
