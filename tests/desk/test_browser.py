"""The desk in Chromium, against `shiftlock serve` and `shiftlock demo --serve`."""

import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from config.settings import Settings
from connectors.database.setup import initialize
from tests.desk.support import link_for
from tests.support.programs import SHIFTLOCK, find_program, processes_with
from tests.support.service import serving
from tests.support.shop import PEOPLE, SHIFTS, ZONE, Shop

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(initialize(Settings(home=tmp_path_factory.mktemp("desk")), ZONE))
    shop.load(PEOPLE + "Noor Aziz,noor@example.com,,,,yes", SHIFTS)
    with serving(shop):
        yield shop
    shop.store.engine.dispose()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_program("chromium"), args=["--no-proxy-server"]
        )


@pytest.fixture
def sign_in(browser):
    """Each call is another browser. A blocked script or style fails the test."""
    pages, complaints = [], []

    def open_(link, width=1280):
        viewport = {"width": width, "height": 800}
        pages.append(page := browser.new_page(base_url=link, viewport=viewport))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(link)
        page.get_by_role("button", name="Sign in").press("Enter")
        page.wait_for_url("**/desk/week")
        return page

    yield open_
    for page in pages:
        page.close()
    assert complaints == []


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("The keyboard does not reach it.")


def test_assigning_with_an_override_by_keyboard_alone(shop, sign_in):
    page = sign_in(link_for(shop, "mia"))
    page.goto("/desk/week?day=2031-03-03")
    tab_to(page, page.locator("#shift-SAT3"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_label("Name or email"))
    page.keyboard.type("Cleo Novak\n")
    expect(page.get_by_role("alert")).to_contain_text("role rule")
    tab_to(page, page.get_by_role("button", name="Override the rule"))
    page.keyboard.press("Enter")
    expect(page.locator("#shift-SAT3")).to_contain_text("Cleo Novak")
    assert shop.holders("SAT3") == ["cleo"]


def test_an_exception_appears_by_itself_and_one_click_resolves_it(shop, sign_in):
    page = sign_in(link_for(shop, "mia"), width=360)
    page.get_by_role("link", name="Exceptions").click()
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    assert shop.say("dev", "could I work 2031-03-07?").outcome == "review"
    page.get_by_role("button", name="[FRI2]").click()
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    assert shop.holders("FRI2") == ["dev"]


def test_two_browsers_confirm_one_seat_together_and_one_wins(shop, sign_in):
    pages = {name: sign_in(link_for(shop, by)) for name, by in (("ana", "mia"), ("ben", "noor"))}
    for name, page in pages.items():
        page.goto("/desk/week?shift=SUN1")
        page.get_by_label("Name or email").fill(f"{name}@example.com")
    # Both forms are on their way before either can have its turn.
    with shop.store.lane():
        for page in pages.values():
            with page.expect_request("**/desk/book"):
                page.get_by_role("button", name="Assign").click(no_wait_after=True)
    said = {name: page.locator("div.flash").inner_text() for name, page in pages.items()}
    [winner] = shop.holders("SUN1")
    assert said.pop(winner).startswith("Done.")
    assert "already taken" in said.popitem()[1]
    assert shop.breaches() == []


@pytest.mark.workers
def test_the_demo_has_a_past_answers_messages_fits_a_phone_and_leaves_nothing(sign_in, tmp_path):
    env, command = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}, [SHIFTLOCK, "demo", "--serve"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            link = next(line.split()[-1] for line in demo.stdout if "Open the desk" in line)
            page = sign_in(link, width=360)
            for tab, sign in (
                ("Week", ".shift"),
                ("Exceptions", "[id^=approval]"),
                ("Demand", ".shade5"),
                ("History", "blockquote"),
                ("Try", ".talk li"),
            ):
                page.locator("#tabs").get_by_role("link", name=tab).click()
                expect(page.locator(sign).first).to_be_visible()
                assert page.evaluate("document.documentElement.scrollWidth") == 360, tab
            page.get_by_role("button", name="When do I work?").click()
            answered = re.compile(r"When do I work\?.*(Your|no) shifts", re.DOTALL)
            expect(page.locator(".talk li").first).to_contain_text(answered)
            page.goto("about:blank")
        finally:
            demo.terminate()
            demo.communicate()
    assert (list(tmp_path.iterdir()), processes_with(f"TMPDIR={tmp_path}")) == ([], [])
