"""Who gets in, and for how long."""

import re
from dataclasses import replace

import pytest
from icalendar import Calendar

from connectors import sealed
from connectors.database import sessions
from domain import editing
from shiftlock.desk import links, signing_in
from shiftlock.desk.app import make_desk
from tests.confirmations.support import answer_to
from tests.desk.support import Desk, link_for, on_sqlite, words
from tests.email.servers import mail_servers, post  # noqa: F401
from tests.slack.conftest import slack  # noqa: F401
from tests.support.shop import email


def routes(desk):
    app = make_desk(desk.app.state.service, is_demo=True)
    paths = app.openapi()["paths"]
    return [(method, f"/desk{path}") for path in paths for method in paths[path]]


@on_sqlite
@pytest.mark.filterwarnings("ignore:Duplicate Operation ID")
def test_every_route_refuses_a_stranger_and_every_form_needs_its_token(stranger, desk):
    guarded = [route for route in routes(desk) if "sign-in" not in route[1]]
    assert len(guarded) > 20
    for method, path in guarded:
        refusal = stranger.request(method, path, follow_redirects=False)
        assert (refusal.status_code, "Ana" in refusal.text) == (401, False), path
        assert "default-src 'none'" in refusal.headers["content-security-policy"]
        if method == "post" and path != "/desk/try":
            assert desk.post(path, data={"csrf": "é"}).status_code == 403
    assert desk.get("/api/schedule").status_code == 401
    assert desk.get("/desk/try").status_code == 404
    desk.headers["Sec-Fetch-Site"] = "same-site"
    assert desk.submit("cancel", shift="SAT1").status_code == 403


def test_a_link_survives_a_visit_works_once_and_is_not_stored(shop, stranger):
    link = link_for(shop, "mia")
    assert stranger.head(link).status_code == stranger.get(link).status_code == 200
    assert not stranger.cookies
    cookie = stranger.post(link, follow_redirects=False).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert Desk(shop).post(link).status_code == 410
    stored = str(shop.sql("SELECT * FROM connector_state"))
    assert "session" in stored and stranger.cookies["shiftlock_desk"] not in stored


@on_sqlite
def test_links_and_sessions_end(shop, desk, stranger, clock):
    link = link_for(shop, "mia")
    clock.advance(minutes=15)
    assert (stranger.post(link).status_code, desk.get("/desk/").status_code) == (410, 200)
    clock.advance(hours=12)
    assert desk.get("/desk/").status_code == 401

    cookies = dict(desk.sign_in("mia").cookies)
    desk.submit("sign-out")
    desk.cookies = cookies
    assert desk.get("/desk/").status_code == 401


@on_sqlite
def test_someone_who_stops_being_a_manager_is_out_at_once(shop, desk, stranger):
    link = link_for(shop, "mia")
    with shop.turn() as turn:
        turn.board.save_person(replace(turn.house.person(email("mia")), manager=False))
    assert desk.submit("book", verb="take", shift="SAT1", person=email("ana")).status_code == 401
    assert (stranger.post(link).status_code, shop.holders("SAT1")) == (410, [])


@on_sqlite
def test_the_commands_make_links_at_the_chosen_address_for_managers_only(shop):
    assert "is not a manager" in shop.run("desk", "link", email("ana")).stderr
    shop.run("desk", "address", "https://desk.example.com/")
    link = shop.run("desk", "link", email("mia")).stdout.strip()
    assert link.startswith("https://desk.example.com/desk/sign-in/")
    assert "Secure" in Desk(shop).post(link, follow_redirects=False).headers["set-cookie"]
    assert shop.run("desk", "sign-out", email("mia")).stdout == "Ended 1 session.\n"


@on_sqlite
@pytest.mark.email
def test_a_link_is_mailed_only_to_a_manager_and_only_a_few_times(open_shop, post):  # noqa: F811
    stranger = Desk(shop := open_shop(email=post.settings()))
    answers = {
        stranger.post("/desk/sign-in", data={"email": email(name)}).text
        for name in ["ana", "nobody", *["mia"] * 5]
    }
    assert len(answers) == 1
    assert len(post.relay.envelopes) == len(post.sent_to("mia")) == signing_in.MAX_LIVE_LINKS
    link = re.search(r"http\S+", post.sent_to("mia")[0].get_content())[0]
    assert "Mia Torres" in stranger.post(link).text
    assert shop.sql("SELECT id FROM outbox") == []


@on_sqlite
@pytest.mark.slack
def test_a_feed_can_be_sent_by_slack(open_shop, slack):  # noqa: F811
    desk = Desk(open_shop(slack=slack.settings())).sign_in("mia")
    assert "by slack" in desk.do("feed", person=email("ana"), send="on")
    assert desk.get(re.search(r"http\S+\.ics", slack.next_dm("U0ANA").words)[0]).is_success


def test_a_feed_keeps_its_event_ids_and_can_be_revoked(shop, desk, stranger):
    def events(link):
        return {str(e["uid"]): e.start for e in Calendar.from_ical(stranger.get(link).text).events}

    link = re.search(r"http\S+", desk.do("feed", person=email("cleo")))[0]
    assert events(link) == {}
    [confirmed] = Calendar.from_ical(
        sealed.calendar_of(answer_to(shop, "cleo", "take SAT1"))
    ).events
    assert events(link) == {confirmed["uid"]: confirmed.start}
    desk.do("move", shift="SAT1", start="2031-03-08T08:00", end="2031-03-08T13:00")
    assert (events(link)[confirmed["uid"]] - confirmed.start).seconds == 3600

    assert "was not sent" in desk.do("feed", person=email("cleo"), send="on")
    cleo = shop.store.house().person(email("cleo"))
    assert len(events(link)) == len(sessions.held_by(shop.store, cleo, "feed")) == 1
    second = links.feed_link(shop.store, cleo)
    assert (stranger.get(link).status_code, stranger.get(second).status_code) == (410, 200)
    desk.do("revoke-feed", person=email("cleo"))
    assert stranger.get(second).status_code == 410
    third = links.feed_link(shop.store, cleo)
    with shop.turn() as turn:
        editing.deactivate(turn, cleo)
    assert stranger.get(third).status_code == 410


@on_sqlite
def test_a_failure_shows_and_logs_none_of_its_text(shop, desk, caplog):
    shop.sql("UPDATE seats SET held_for = 1, held_until = 'a private word' WHERE shift_id = 'SAT1'")
    response = desk.get("/desk/week")
    assert (response.status_code, "did not work" in words(response)) == (503, True)
    assert "ValueError" in caplog.text and "private" not in response.text + caplog.text


@on_sqlite
def test_a_right_that_is_given_back_does_not_revive_old_secrets(shop, desk):
    mia = shop.store.house().person(email("mia"))
    link, feed = link_for(shop, "mia"), links.feed_link(shop.store, mia)
    for active in (False, True):
        with shop.store.lane() as board:
            board.save_person(replace(mia, active=active))
    assert desk.get("/desk/week").status_code == 401
    assert [desk.get(secret).status_code for secret in (link, feed)] == [410, 410]
