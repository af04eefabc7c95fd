"""What each page shows, and what its forms do."""

from lxml import html

from connectors.database import outbox
from connectors.database.setup import set_rules
from tasks import pipeline
from tasks.upkeep import keep_up
from tests.desk.support import on_sqlite, words
from tests.support.shop import SHIFTS, email

MARKUP = '<img src=x id="planted">{{ 7 * 7 }}'


def card(desk, shift):
    return desk.read("week", f"//a[@id='shift-{shift}']")


def test_the_week_shows_holders_gaps_holds_and_waitlists(shop, desk):
    shop.say("cleo", "take THU1"), shop.say("cleo", "waitlist")
    shop.say("dev", "take FRI1"), shop.say("dev", "waitlist"), shop.say("ben", "drop FRI1")
    assert card(desk, "THU1") == "Open 07:00–13:00 Ana Silva 1 waiting"
    assert card(desk, "FRI1").endswith("Held: Dev Patel")
    assert card(desk, "SAT2").endswith("3 open")
    assert desk.read("week", "//section/h2", role="cook") == "Riverside cook"
    assert "Ana Silva" not in desk.read("week", gaps="on")
    assert "No shifts this week" in desk.read("week", day="2031-03-10")


def test_edits_go_through_the_rules_and_name_the_manager(shop, desk):
    assert "role rule" in desk.do("book", verb="take", shift="SAT3", person="Ana Silva")
    desk.do("book", verb="take", shift="SAT3", person="ana silva", override="on")
    assert shop.holders("SAT3") == ["ana"]
    assert "Mia Torres has changed your schedule" in shop.told("ana")[-1]
    refusal = desk.do("book", verb="take", shift="SAT1", person=email("ana"), override="on")
    assert "overlap rule" in refusal and "Override" not in refusal
    desk.do("book", verb="drop", shift="THU1", person=email("ana"))
    desk.do("resize", shift="THU1", seats=4)
    assert card(desk, "THU1").endswith("4 open")
    desk.do("cancel", shift="SAT3")
    assert "has been cancelled" in desk.do("cancel", shift="SAT3")
    assert (card(desk, "SAT3"), shop.breaches()) == ("", [])


@on_sqlite
def test_bad_input_is_explained_and_what_was_typed_stays(shop, desk):
    new = {"name": "Brunch", "seats": 2, "end": "2031-03-09T09:00", "back": "/desk/week?add=1"}
    for start, why in (
        ("2031-03-09T02:30", "clocks go"),
        ("0001-01-01T00:00", "year"),
        ("x", "Start"),
    ):
        page = desk.submit("add", start=start, **new)
        assert why in words(page) and 'value="Brunch"' in page.text
    over = new | {"start": "2031-03-01T07:00", "end": "2031-03-01T09:00"}
    assert "still ahead" in desk.do("add", **over)
    assert "Added: Sunday 9 March" in desk.do("add", start="2031-03-09T04:00", **new)
    assert "Nobody is called" in desk.do("book", verb="take", shift="SAT1", person="Zed")
    assert (
        desk.submit("resize", shift="SAT1", seats=0, back="//example.org").url.path == "/desk/week"
    )
    for page in ("week?day=9999-12-31", "week?shift=%00", "history?message=5", "demand?role=x"):
        assert desk.get(f"/desk/{page}").status_code == 400
    assert desk.submit("deny", item=1, note="x" * 200_000).status_code == 413


@on_sqlite
def test_an_upload_is_previewed_and_saved_only_as_shown(shop, desk):
    def kept(page):
        return html.fromstring(page.text).xpath("//input[@name='kept']/@value")[0]

    file = SHIFTS + "NEW1,Late,cook,Riverside,2031-03-08 18:00,2031-03-08 22:00,1,dev@example.com"
    page = desk.submit("upload", files={"file": ("rota.csv", file + "\n" * 150_000)})
    assert "Dev Patel to NEW1" in words(page) and card(desk, "NEW1") == ""
    desk.do("book", verb="take", shift="SAT3", person=email("dev"))
    desk.do("move", shift="SAT3", start="2031-03-08T12:00", end="2031-03-08T20:00")
    page = desk.submit("import", kept=kept(page))
    assert "changed since the preview" in words(page) and card(desk, "NEW1") == ""
    assert "1 added" in desk.do("import", kept=kept(page))
    assert "Choose a file" in desk.do("import", kept=kept(page))

    vague = "id,name,date,time\nN2,Open,4/5/2031,07:00-09:00"
    page = desk.submit("upload", files={"file": ("vague.csv", vague)})
    assert "the choice under Dates" in words(page)
    assert "4 May 2031" in words(desk.submit("upload", kept=kept(page), order="dmy"))


def test_exceptions_come_urgent_first_and_each_can_be_answered(shop, desk, clock):
    set_rules(shop.store, {"approve_takes": True})
    shop.say("cleo", "take SAT1"), shop.say("dev", "take SUN1")
    shop.say("other@example.net", "when do I work?"), shop.say("ben", "hmm, the thing")
    clock.set("2031-03-05 12:00")
    shop.say("ana", "I can't make Thursday")
    desk.sign_in("mia")
    assert desk.read("exceptions", "//article[1]").startswith("Urgent Alert")
    assert desk.read("exceptions", "//*[@class='count']") == "5"

    desk.do("approve", item=1), desk.do("deny", item=2, note="Not this week")
    assert "Mia Torres has already answered" in desk.do("deny", item=1)
    assert shop.holders("SAT1") == ["cleo"] and "Not this week" in shop.told("dev")[-1]
    assert "sender is unknown" in desk.do("resolve", item=3, take="SAT2")
    desk.do("link", item=3, person="Emil Weiss"), pipeline.drain(shop.store)
    assert "no shifts" in shop.told("emil")[-1]
    assert "[FRI1]" in desk.read("exceptions", "//select[@name='drop']", choose=4)
    assert "Choose a shift" in desk.do("resolve", item=4)
    desk.do("resolve", item=4, drop="FRI1", take="FRI2")
    assert (shop.holders("FRI1"), shop.holders("FRI2")) == ([], ["ben"])
    assert "Review 4 was answered by Mia Torres" in desk.read("history", message=4)
    desk.do("seen", notice=[row.id for row in outbox.notices_for(shop.store, None, 50)])
    assert "Nothing waits" in desk.read("exceptions")


@on_sqlite
def test_a_shift_that_has_filled_is_neither_short_nor_said_to_be_given(shop, desk):
    shop.say("ben", "about the thing"), keep_up(shop.store)
    assert "Still short of staff" in desk.read("exceptions")
    shop.say("ana", "take TUE1")
    assert desk.do("resolve", item=1, take="TUE1").startswith("Not done. No seat was left")
    assert "Nothing waits" in desk.read("exceptions")


@on_sqlite
def test_an_undelivered_notice_can_be_sent_again(shop, desk):
    desk.do("book", verb="take", shift="SAT1", person=email("ana"))
    outbox.finish(shop.store, row := outbox.lease(shop.store), "failed", "The mailbox is full.")
    assert "Why it stopped: The mailbox is full." in desk.read("exceptions")
    desk.do("resend", notice=row.id)
    assert outbox.lease(shop.store).id == row.id
    assert "Nothing waits" in desk.read("exceptions")


def test_history_and_demand_say_why_someone_missed_saturday(shop, desk):
    asks = [pipeline.envelope_of(email(name), "take SAT1") for name in ("ben", "cleo", "dev")]
    pipeline.answer(shop.store, asks)
    shop.say("ben", "drop SAT1"), shop.say("dev", "take SAT1"), shop.say("emil", "take SAT1")
    for find in ("cleo", email("cleo"), "sat1", "2"):
        assert "No seat was left. On it then: Ben Okoro since" in desk.read("history", find=find)
    assert "Dev Patel" not in desk.read("history", find="cleo")
    assert "Refused by the role rule" in desk.read("history", find="Emil")
    assert "Nothing fits" in desk.read("history", find="zed")

    assert desk.read("demand", "//table//tr[th='Sat']/td") == "2"
    assert desk.read("demand", "//section[h2='Who keeps missing out']//a") == "Cleo Novak"
    assert "Nobody missed out" in desk.read("demand", role="cook")


@on_sqlite
def test_staff_text_stays_text(shop, desk):
    quoted = MARKUP.replace('"', '""')
    shop.load(
        f'name,email,roles\n"{quoted}",ana@example.com,barista',
        f'id,name,location,date,time\nM1,"{quoted}","{quoted}",2031-03-05,07:00-09:00',
    )
    shop.say("ben", "take M1"), shop.say("ana", "take M1"), shop.say("ana", MARKUP)
    for page in ("week?shift=M1", "exceptions", "demand", "history", "history?shift=M1"):
        response = desk.get(f"/desk/{page}")
        assert MARKUP in words(response), page
        assert not html.fromstring(response.text).xpath("//*[@id='planted']"), page
