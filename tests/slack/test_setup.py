"""The settings, the manifest, and `doctor`."""

import pytest

from config.settings import load_settings
from connectors.slack.doctor import SCOPES
from domain.errors import ShiftlockError
from tests.slack.running import channel_of
from tests.slack.workspace import COORDINATORS, MANIFEST, SHIFTS

pytestmark = pytest.mark.slack


def troubles(shop):
    return "\n".join(finding.text for finding in channel_of(shop).examine() if not finding.ok)


def test_the_manifest_lets_staff_type_and_asks_for_what_doctor_checks():
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == SCOPES
    home, settings = MANIFEST["features"]["app_home"], MANIFEST["settings"]
    assert home["messages_tab_enabled"] and not home["messages_tab_read_only_enabled"]
    assert settings["socket_mode_enabled"] and settings["interactivity"]["is_enabled"]
    assert not settings["token_rotation_enabled"]


def test_the_file_and_the_environment_make_one_section(tmp_path, monkeypatch):
    (tmp_path / "shiftlock.toml").write_text('[slack]\ncoordinators_channel = "C0COORD"\n')
    monkeypatch.setenv("SHIFTLOCK_HOME", str(tmp_path))
    monkeypatch.setenv("SHIFTLOCK_SLACK_BOT_TOKEN", "xoxb-secret")
    monkeypatch.setenv("SHIFTLOCK_SLACK_CHANNELS", "C0ONE, C0TWO")
    settings = load_settings().slack
    assert (settings.channels, settings.coordinators_channel) == (("C0ONE", "C0TWO"), "C0COORD")
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bot_token", "xapp-secret"),
        ("app_token", "xoxb-secret"),
        ("channels", "#secret"),
        ("api_url", "http://secret.example.com/api/"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(tmp_path, monkeypatch, name, value):
    monkeypatch.setenv("SHIFTLOCK_HOME", str(tmp_path))
    with pytest.raises(ShiftlockError, match=f"slack.{name}") as error:
        load_settings({"slack": {"bot_token": "xoxb-1", name: value}})
    assert "secret" not in str(error.value)


def test_doctor_passes_a_good_setup_and_posts_nothing(shop, slack):
    done = shop.run("doctor", env=slack.environment())
    assert done.returncode == 0, done.stdout
    assert "6 of 6 on the roster" in done.stdout
    assert slack.count("chat.postMessage") == 0


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"bot_token": "xoxb-revoked"}, "slack.bot_token"),
        ({"app_token": "xapp-revoked"}, "connections:write"),
        ({"channels": "C0TYPO"}, "Check the id C0TYPO"),
        ({"link_only": True}, "needs public_url"),
    ],
)
def test_doctor_finds_a_wrong_setting(open_shop, slack, setting, advice):
    found = troubles(open_shop(slack=slack.settings(**setting)))
    assert advice in found and "revoked" not in found


def test_doctor_finds_what_is_wrong_in_the_workspace(shop, slack):
    slack.channels[SHIFTS]["is_member"] = False
    slack.channels[COORDINATORS]["is_private"] = False
    del slack.users["U0BEN"]
    for advice in ("/invite", "Use a private channel", "1 roster id"):
        assert advice in troubles(shop)
    slack.scopes.remove("users:read.email")
    assert "lacks users:read.email" in troubles(shop)
