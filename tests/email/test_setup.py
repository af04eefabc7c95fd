"""Settings, TLS, signing in, and what `doctor` says of them."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl

import pytest

from config.settings import load_settings
from connectors.email import open_channel
from domain.errors import ShiftlockError
from tests.email.servers import HOST, SECRET

pytestmark = pytest.mark.email


@pytest.fixture
def faults(open_shop, post):
    def faults_(public_url="https://shifts.example.com", **changes):
        shop = open_shop(email=post.settings(**changes), public_url=public_url)
        found = open_channel(shop.store).examine()
        assert not any(SECRET in each.text or "ana@" in each.text for each in found)
        return {each.part: each.text for each in found if not each.ok}

    return faults_


def test_doctor_judges_the_newest_staff_mail(post, faults):
    assert "No recent mail is from staff" in faults()["email senders"]
    post.write("ana", "Hello", vouched=False)
    assert "no Authentication-Results" in faults()["email senders"]
    post.write("ana", "Hello")
    post.write("stranger@example.org", "Hello", vouched=False)
    assert faults() == {}
    assert "email.authserv_id" in faults(authserv_id=None)["email senders"]
    assert post.relay.envelopes == []


def test_doctor_misses_the_public_address(faults):
    assert "outcome alone" in faults(None)["email details"]


@pytest.mark.parametrize(
    "changes", [{"ca_file": None}, {"imap_host": "localhost", "smtp_host": "localhost"}]
)
@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_a_certificate_must_be_trusted_and_name_the_host(post, faults, changes, tls):
    with post.servers.smtp(post.relay, tls) as port:
        found = faults(smtp_port=port, smtp_tls=tls, **changes)
    assert "certificate is not trusted" in found["email in"]
    assert "certificate is not trusted" in found["email out"]


def test_no_password_goes_to_a_server_without_tls(post, faults):
    with post.servers.smtp(post.relay, None) as port:
        assert "lacks STARTTLS" in faults(smtp_port=port)["email out"]


def test_mail_goes_over_implicit_tls(post, open_mail_shop):
    with post.servers.smtp(post.relay, "implicit") as port:
        shop = open_mail_shop(smtp_port=port, smtp_tls="implicit")
        post.write("ana", "take SAT1")
        post.exchange(shop)
    assert len(post.sent_to("ana")) == 1


def test_a_wrong_password_folder_or_authority_is_explained(faults, tmp_path):
    found = faults(password="wrong")
    assert "refused the sign-in" in found["email in"]
    assert "refused the sign-in" in found["email out"]
    assert "email.folder" in faults(folder="Missing")["email in"]
    assert "email.ca_file" in faults(ca_file=tmp_path / "missing")["email in"]


@pytest.fixture
def issuer(post, monkeypatch):
    """A token endpoint as RFC 6749 describes it. It gives `tokens`, then the right one."""
    monkeypatch.setenv("no_proxy", "*")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            server.requests.append((self.path, form))
            token = server.tokens.pop(0) if server.tokens else SECRET
            known = form["client_secret"] == "app-secret"
            answer = {"access_token": token, "expires_in": server.seconds, "token_type": "Bearer"}
            body = json.dumps(answer if known else {"error": "invalid_client"}).encode()
            self.send_response(200 if known else 401)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer((HOST, 0), Handler) as server:
        server.socket = post.servers.tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.tokens, server.seconds = [], [], 3_599
        url = f"https://{HOST}:{server.server_port}/{{tenant_id}}/token"
        app = {"client_id": "app", "client_secret": "app-secret"}
        server.settings = app | {"password": None, "token_url": url}
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


MICROSOFT = {"provider": "microsoft", "tenant_id": "t1"}


@pytest.mark.parametrize(
    ("account", "path", "grant"),
    [
        (
            MICROSOFT,
            "/t1/token",
            {"grant_type": "client_credentials", "scope": "https://outlook.office365.com/.default"},
        ),
        (
            {"provider": "gmail", "refresh_token": "r1"},
            "/token",
            {"grant_type": "refresh_token", "refresh_token": "r1"},
        ),
    ],
)
def test_one_oauth_token_serves_both_servers(post, open_mail_shop, issuer, account, path, grant):
    shop = open_mail_shop(**issuer.settings, **account)
    post.write("ana", "take SAT1")
    post.exchange(shop)
    assert post.sent_to("ana")[0]["Subject"] == "Your request is confirmed"
    assert issuer.requests == [(path, {"client_id": "app", "client_secret": "app-secret"} | grant)]


def test_a_token_is_renewed_when_refused_or_near_its_end(faults, issuer):
    issuer.tokens = ["revoked"]
    found = faults(**issuer.settings, **MICROSOFT)
    assert "refused the sign-in" in found["email in"]
    assert "email out" not in found

    issuer.tokens, issuer.seconds = [SECRET, "revoked"], 60
    found = faults(**issuer.settings, **MICROSOFT)
    assert "email in" not in found
    assert "refused the sign-in" in found["email out"]


def test_a_wrong_client_secret_is_explained(faults, issuer):
    found = faults(**issuer.settings | {"client_secret": "old"}, **MICROSOFT)
    assert "HTTP 401" in found["email in"]


@pytest.fixture
def settings_from(tmp_path, monkeypatch):
    def load(text):
        monkeypatch.setenv("SHIFTLOCK_HOME", str(tmp_path))
        (tmp_path / "shiftlock.toml").write_text(f'[email]\naddress = "Shifts@example.com"\n{text}')
        return load_settings().email

    return load


def test_a_provider_brings_its_hosts_and_the_environment_the_secret(settings_from, monkeypatch):
    monkeypatch.setenv("SHIFTLOCK_EMAIL_PASSWORD", "12345")
    settings = settings_from('provider = "gmail"\nsmtp_port = 465')
    assert (settings.imap_host, settings.smtp_tls) == ("imap.gmail.com", "implicit")
    assert settings.address == "shifts@example.com"
    assert settings.password.get_secret_value() == "12345"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('password = "hunter2"', "imap_host"),
        ('provider = "gmail"', "set password"),
        ('provider = "microsoft"\npassword = "hunter2"', "Microsoft needs"),
        ('provider = "gmail"\npassword = "hunter2"\ncoordinator = "shifts@example.com"', "own"),
        ('provider = "gmail"\npassword = "hunter2"\ntoken_url = "http://x"', "token_url"),
    ],
)
def test_incomplete_settings_are_refused(settings_from, text, fault):
    with pytest.raises(ShiftlockError, match=fault) as error:
        settings_from(text)
    assert "hunter2" not in str(error.value)
