"""Links as Chromium opens them on a small screen, through the documented HTTPS recipe."""

import ssl
import subprocess
from contextlib import suppress
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from connectors import sealed
from tests.confirmations.support import DETAILS, PUBLIC_URL, answer_to, from_the_manual, parts_of
from tests.support.programs import eventually, find_program, free_port

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
HOST = PUBLIC_URL.removeprefix("https://")
# These keep Caddy on loopback, away from public authorities and out of the system's trust store.
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
}}
"""


@pytest.fixture(scope="module")
def https(served, tmp_path_factory):
    """A client that verifies Caddy's certificate."""
    folder, port = tmp_path_factory.mktemp("caddy"), free_port()
    recipe = from_the_manual("caddyfile")
    recipe = recipe.replace("127.0.0.1:8081", served.address.removeprefix("http://"))
    (folder / "Caddyfile").write_text(ON_LOOPBACK.format(port=port) + recipe)
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    root = folder / "caddy/pki/authorities/local/root.crt"

    def name_the_site(request):
        request.headers["Host"] = request.extensions["sni_hostname"] = HOST

    def answering():
        with suppress(OSError, httpx.TransportError):
            client = httpx.Client(
                base_url=f"https://127.0.0.1:{port}",
                verify=ssl.create_default_context(cafile=root),
                event_hooks={"request": [name_the_site]},
                trust_env=False,
                timeout=60,
            )
            return client if client.get("/c/test").is_success else None

    with subprocess.Popen([find_program("caddy"), "run"], cwd=folder, env=env) as caddy:
        try:
            yield (client := eventually(answering))
            client.close()
        finally:
            caddy.kill()


@pytest.fixture(scope="module")
def browser(served, https):
    """The public name leads to Caddy, or over plain HTTP to the links. No other name resolves."""
    rules = (
        f"MAP {HOST}:443 127.0.0.1:{https.base_url.port},"
        f"MAP {HOST}:80 {served.address.removeprefix('http://')},MAP * ~NOTFOUND"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_program("chromium"),
            args=["--no-proxy-server", f"--host-resolver-rules={rules}"],
        )


@pytest.fixture
def phone(browser):
    screen = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    with browser.new_context(ignore_https_errors=True, **screen) as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def letter(served):
    return answer_to(served, "ana", "take SAT1")


@pytest.fixture
def link(served, letter):
    return sealed.link_for(served.store, letter)


def reveal(phone, link):
    phone.goto(link)
    phone.get_by_role("button", name="Show the message").tap()


def assert_fails(phone, words):
    expect(phone.get_by_role("heading")).to_have_text(words)
    assert [detail for detail in DETAILS if detail in phone.content()] == []


def flipped(text, at):
    return text[:at] + ("1" if text[at] == "0" else "0") + text[at:][1:]


def test_only_the_providers_link_can_be_pressed(phone, served, letter):
    notice = letter.notice._replace(body="https://a.example", payment_url="https://pay.example/1")
    reveal(phone, sealed.link_for(served.store, replace(letter, notice=notice, bookings=())))

    expect(phone.get_by_role("link")).to_have_attribute("href", "https://pay.example/1")


def test_a_press_reveals_the_shift_and_its_calendar_entry(phone, link, letter):
    requests, complaints = [], []
    phone.on("request", lambda request: requests.append(request))
    phone.on("console", lambda message: complaints.append(message.text))
    phone.on("pageerror", lambda error: complaints.append(error))
    phone.goto(link)
    expect(phone.get_by_role("button")).to_be_visible()
    assert [request for request in requests if request.url.endswith("/sealed")] == []
    assert [detail for detail in DETAILS if detail in phone.content()] == []

    phone.get_by_role("button").tap()
    expect(phone.locator("#text")).to_have_text(letter.notice.body)
    expect(phone.locator("#expires")).to_have_text("Saturday 8 March 2031, 13:00 CST")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download calendar entry").tap()
    assert download.value.suggested_filename == "shifts.ics"
    assert download.value.path().read_bytes() == sealed.calendar_of(letter)

    id_, key = parts_of(link)
    fetched = {request.url.partition("#")[0].removeprefix(PUBLIC_URL) for request in requests}
    assert fetched == {f"/c/{id_}", "/c/page.css", "/c/page.js", f"/c/{id_}/sealed"}
    assert key not in str([(request.all_headers(), request.post_data) for request in requests])
    assert complaints == phone.context.cookies() == []

    # A scanner that pressed the button has used nothing up.
    phone.reload()
    phone.get_by_role("button").tap()
    expect(phone.locator("#text")).to_have_text(letter.notice.body)


def test_an_expired_link_says_so(phone, served, link):
    served.sql("UPDATE sealed SET expires_at = '2020-01-01 00:00:00'")
    reveal(phone, link)
    assert_fails(phone, "This link has expired")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda link: flipped(link, -1), "This link has been altered"),
        (lambda link: flipped(link, -70), "This link has expired"),
        (lambda link: link[:-9], "This link is incomplete"),
        (lambda link: link.partition("#")[0], "This link is incomplete"),
        (lambda link: f"{PUBLIC_URL}/c/test", "This link is incomplete"),
        (lambda link: link.replace("https:", "http:"), "This connection is not secure"),
    ],
    ids=["key", "id", "cut short", "no key", "the manual's check", "plain HTTP"],
)
def test_a_changed_link_fails_clearly(phone, link, change, words):
    reveal(phone, change(link))
    assert_fails(phone, words)


def test_a_changed_or_moved_ciphertext_shows_nothing(phone, served, link):
    id_, key = parts_of(link)
    moved = flipped(id_, 0)
    served.sql(f"UPDATE sealed SET id = '{moved}' WHERE id = '{id_}'")
    reveal(phone, f"{PUBLIC_URL}/c/{moved}#{key}")
    assert_fails(phone, "This link has been altered")
    changed = flipped(sealed.ciphertext_of(served.store, moved).hex(), 100)
    served.sql(f"UPDATE sealed SET id = '{id_}', ciphertext = x'{changed}' WHERE id = '{moved}'")
    reveal(phone, link)
    assert_fails(phone, "This link has been altered")


def test_a_lost_connection_can_be_tried_again(phone, link, letter):
    phone.goto(link)
    phone.context.set_offline(True)
    phone.get_by_role("button").tap()
    assert_fails(phone, "The message could not be fetched")
    phone.context.set_offline(False)
    phone.get_by_role("button").tap()
    expect(phone.locator("#text")).to_have_text(letter.notice.body)


def test_text_stays_text_and_fits_the_screen(phone, served, letter):
    lines = ["<b>Zoë</b> &amp; <script>document.title = 1</script> 🙂", "W" * 200]
    plain = replace(letter, notice=letter.notice._replace(body="\n".join(lines)), bookings=())
    reveal(phone, sealed.link_for(served.store, plain))
    expect(phone.locator("#text > *")).to_have_text(lines)
    expect(phone.get_by_role("link")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_the_policy_stops_an_inline_style(phone, link):
    phone.goto(link)
    with pytest.raises(Exception, match="Content Security Policy"):
        phone.add_style_tag(content="body { display: none }")


def test_the_recipe_serves_links_over_verified_https_and_nothing_else(https, link):
    id_, _ = parts_of(link)
    for path in (f"/c/{id_}", f"/c/{id_}/sealed"):
        response = https.get(path)
        assert response.status_code == 200
        assert "max-age" in response.headers["strict-transport-security"]
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["content-security-policy"].startswith("default-src 'none'")
        assert [detail for detail in DETAILS if detail.encode() in response.content] == []
    assert https.get(f"/c/{id_}").content == https.get(f"/c/{'0' * 32}").content
    assert https.get("/healthz").status_code == 404
