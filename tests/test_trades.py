"""Swaps, gives, cover and the waitlist."""

from datetime import timedelta

import pytest

from connectors.database.setup import set_rules
from domain import editing
from tasks.upkeep import keep_up

pytestmark = pytest.mark.usefixtures("clock")


def busy_on_thursday(shop, name):
    shop.load(shifts=f"id,start,end,assigned\nX1,2031-03-06 08:00,09:00,{name}@example.com")


def test_a_move_into_a_free_seat_needs_nobodys_word(shop):
    assert shop.say("ana", "swap my Thursday for Sunday").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("SUN1")) == ([], ["ana"])


def test_nothing_moves_until_the_colleague_says_yes(shop):
    assert shop.say("ana", "swap my Thursday for Ben's Friday").outcome == "pending"
    assert shop.say("cleo", "yes").outcome == "review"
    assert shop.say("ben", "ok").outcome == "answered"
    assert shop.holders("THU1") == ["ana"]

    assert shop.say("ben", "yes please").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("FRI1")) == (["ben"], ["ana"])
    assert "You're on: Friday 7 March" in shop.told("ana")[-1]


def test_a_no_leaves_both_sides_and_says_what_stays(shop):
    shop.say("ana", "give my Thursday to Cleo")
    shop.say("cleo", "no sorry")
    assert shop.told("ana")[-1].startswith("Cleo Novak has said no")
    assert "You still have: Thursday" in shop.told("ana")[-1]
    assert shop.holders("THU1") == ["ana"]


def test_asking_for_an_offered_shift_accepts_it(shop):
    shop.say("ana", "give my Thursday to Cleo")
    assert shop.say("cleo", "I'll take Thursday").outcome == "confirmed"


def test_swapping_a_shift_that_you_do_not_hold_is_refused(shop):
    assert shop.say("cleo", "swap THU1 for FRI1").outcome == "refused"
    assert shop.told("ben") == []


def test_whoever_has_it_are_all_asked_and_the_first_yes_wins(shop):
    for name in ("ben", "cleo", "dev"):
        shop.say(name, "take SAT2")
    busy_on_thursday(shop, "dev")
    asked = shop.say("ana", "swap my Thursday with whoever has the Saturday mid")

    assert "asked Ben Okoro and Cleo Novak" in asked.reply
    assert [shop.say(name, "yes").outcome for name in ("cleo", "ben")] == ["confirmed", "refused"]
    assert (shop.holders("THU1"), shop.holders("SAT2")) == (["cleo"], ["ana", "ben", "dev"])


def test_of_two_swaps_on_one_shift_one_completes(shop):
    shop.say("cleo", "take SAT1")
    shop.say("ana", "swap THU1 for FRI1")
    shop.say("ana", "swap THU1 for SAT1")
    assert [shop.say(name, "yes").outcome for name in ("cleo", "ben")] == ["confirmed", "refused"]
    assert shop.holders("FRI1") == ["ben"]


def test_consent_expires(shop, clock):
    shop.say("ana", "give my Thursday to Cleo")
    clock.advance(hours=25)
    assert "no longer open" in shop.say("cleo", "yes").reply
    assert "No answer came in time" in shop.told("ana")[-1]
    assert shop.holders("THU1") == ["ana"]


def test_consent_lapses_when_a_shift_moves_and_the_holder_follows_it(shop):
    shop.say("ana", "swap THU1 for FRI1")
    with shop.turn() as turn:
        shift, hour = turn.board.shift("FRI1"), timedelta(hours=1)
        editing.move(turn, shift, shift.start + hour, shift.end + hour, override=False)

    assert "You're on: Friday 7 March 2031, 08:00 to 14:00" in shop.told("ben")[-1]
    assert "this request has ended" in shop.told("ana")[-1]
    assert shop.say("ben", "yes").outcome == "refused"


def test_a_colleague_hears_a_rules_name_but_not_the_schedule_behind_it(shop):
    shop.say("ana", "take SAT1")
    shop.say("cleo", "take SAT2")
    reply = shop.say("ana", "give SAT1 to Cleo").reply
    assert "(overlap rule)" in reply and "11:00" not in reply


def test_a_bare_yes_with_two_open_questions_asks_which(shop):
    shop.say("ana", "give my Thursday to Cleo")
    shop.say("ben", "give my Friday to Cleo")
    assert 'Which is that "yes" for?' in shop.say("cleo", "yes").reply
    assert shop.say("cleo", "2").outcome == "confirmed"
    assert (shop.holders("THU1"), shop.holders("FRI1")) == (["ana"], ["cleo"])


def test_a_yes_sent_before_the_question_does_not_answer_it(shop):
    shop.say("ana", "give my Thursday to Cleo")
    assert shop.say("cleo", "yes", sent_at="2031-03-03 08:00").outcome == "review"


def test_a_take_beside_a_give_is_held_until_the_colleague_answers(shop):
    shop.say("ana", "take FRI2")
    assert shop.say("ana", "give my Thursday to Cleo. Also swap FRI2 for SAT1").outcome == "pending"
    assert "held for someone else" in shop.say("ben", "take SAT1").reply
    shop.say("cleo", "yes")
    assert [shop.holders(s) for s in ("THU1", "FRI2", "SAT1")] == [["cleo"], [], ["ana"]]


def test_cover_stays_with_its_holder_until_the_first_colleague_takes_it(shop):
    assert shop.say("ana", "Can anyone cover my Thursday? Dentist").outcome == "pending"
    assert "still waiting" in shop.say("ana", "can anyone cover my Thursday").reply
    assert shop.holders("THU1") == ["ana"]
    assert (len(shop.told("cleo")), shop.told("emil")) == (1, [])
    assert "Dentist" not in shop.told("cleo")[0]

    assert [shop.say(name, "I'll take it").outcome for name in ("cleo", "ben")] == [
        "confirmed",
        "taken",
    ]
    assert shop.told("ana")[-1].startswith("Cleo Novak is covering for you.\nYou're off:")
    assert shop.say("ana", "drop THU1").outcome == "refused"
    assert shop.say("cleo", "drop THU1").outcome == "confirmed"


def test_cover_can_be_withdrawn(shop):
    shop.say("ana", "can anyone cover my Thursday?")
    assert "stopped looking" in shop.say("ana", "I no longer need cover for Thursday").reply
    assert shop.say("cleo", "yes").outcome == "taken"


def test_declining_cover_is_not_taken_for_a_sick_call(shop, clock):
    shop.say("cleo", "take TUE1")
    clock.set("2031-03-03 21:00")
    shop.say("ana", "can anyone cover my Thursday?")
    assert shop.say("cleo", "sorry I can't make it, got plans").outcome == "review"
    assert shop.holders("TUE1") == ["cleo"]


def line_up(shop, shift="THU1"):
    """Cleo asks first and Ben second, but Ben joins the waitlist first."""
    for name in ("cleo", "ben"):
        assert shop.say(name, f"take {shift}").outcome == "taken"
    assert "number 1" in shop.say("ben", "waitlist").reply
    assert "number 1" in shop.say("cleo", "waitlist").reply


def test_a_freed_seat_is_held_for_whoever_asked_first(shop):
    line_up(shop)
    shop.say("ana", "drop THU1")

    assert "A seat has come free" in shop.told("cleo")[-1]
    assert "held for someone else" in shop.say("dev", "take THU1").reply
    assert shop.say("cleo", "yes").outcome == "confirmed"
    shop.say("cleo", "drop THU1")
    assert "A seat has come free" in shop.told("ben")[-1]


def test_a_lapsed_offer_passes_on_before_a_newcomer_is_heard(shop, clock):
    line_up(shop)
    shop.say("ana", "drop THU1")
    clock.advance(hours=3)

    assert shop.say("dev", "take THU1").outcome == "taken"
    assert "held for someone else" in shop.say("cleo", "yes").reply
    clock.advance(hours=3)
    assert shop.say("ben", "yes").outcome == "confirmed"


def test_someone_who_can_no_longer_take_the_seat_is_passed_over(shop):
    line_up(shop)
    busy_on_thursday(shop, "cleo")
    shop.say("ana", "drop THU1")
    assert "A seat has come free" in shop.told("ben")[-1]


@pytest.mark.parametrize(
    ("dropped", "ends"),
    [
        ("2031-03-03 12:00", "Monday 3 March 2031, 14:00"),
        ("2031-03-03 21:00", "Tuesday 4 March 2031, 09:00"),
        ("2031-03-04 02:00", "Tuesday 4 March 2031, 09:00"),
        ("2031-03-05 23:00", "Thursday 6 March 2031, 01:00"),
        ("2031-03-06 06:55", "Thursday 6 March 2031, 07:00"),
    ],
)
def test_an_offer_lasts_the_night_unless_the_shift_is_near(shop, clock, dropped, ends):
    line_up(shop)
    clock.set(dropped)
    shop.say("ana", "drop THU1")
    assert f"by {ends}" in shop.told("cleo")[-1]


def test_no_offer_is_made_once_the_shift_has_started(shop, clock):
    line_up(shop)
    clock.set("2031-03-06 07:15")
    with shop.turn() as turn:
        editing.book(turn, "drop", turn.house.people[1], turn.board.shift("THU1"), override=True)
    keep_up(shop.store)
    assert "come free" not in shop.told("cleo")[-1]


def test_it_and_yes_are_about_the_shift_last_shown_not_an_older_question(shop):
    shop.say("ana", "can anyone cover my Thursday?")
    for name in ("cleo", "ben"):
        shop.say(name, "what's open Sunday?")
    assert "To be sure" in shop.say("ben", "yes please").reply
    assert shop.say("cleo", "I'll take it").actions[0]["shift"] == "SUN1"
    assert shop.holders("THU1") == ["ana"]
    assert shop.say("ben", "yes").outcome == "confirmed"


def test_cover_relieves_the_holder_who_was_answered_and_nobody_once_withdrawn(shop):
    for name in ("ana", "ben"):
        shop.say(name, "take SAT2")
    for name in ("ana", "ben"):
        shop.say(name, "can anyone cover my SAT2?")
    assert "2. put you on" in shop.say("cleo", "yes").reply
    assert "Ben Okoro is off" in shop.say("cleo", "2").reply
    shop.say("ana", "withdraw")
    shop.say("dev", "yes")
    assert "no longer needed" in shop.say("dev", "1").reply
    assert shop.holders("SAT2") == ["ana", "cleo"]


def test_cover_needs_approval_where_a_drop_would(shop):
    set_rules(shop.store, {"approve_drops": True})
    shop.say("ana", "can anyone cover my Thursday?")
    assert shop.say("cleo", "yes").outcome == "pending"


def test_undo_after_joining_a_waitlist_leaves_it_and_drops_nothing(shop):
    for text in ("take SUN1", "take THU1", "waitlist"):
        shop.say("cleo", text)
    assert "no longer on the waitlist" in shop.say("cleo", "undo").reply
    assert "Shall I take you off Sunday" in shop.say("cleo", "undo").reply
    assert shop.holders("SUN1") == ["cleo"]


def test_an_offer_that_a_move_overtakes_is_made_again(shop):
    line_up(shop)
    shop.say("ana", "drop THU1")
    with shop.turn() as turn:
        shift, hour = turn.board.shift("THU1"), timedelta(hours=1)
        editing.move(turn, shift, shift.start + hour, shift.end + hour, override=False)
    assert "held for you: Thursday 6 March 2031, 08:00" in shop.told("cleo")[-1]


def test_the_line_comes_first_when_an_approvals_hold_runs_out(shop, clock):
    set_rules(shop.store, {"approve_takes": True})
    shop.say("ana", "take SAT1")
    line_up(shop, "SAT1")
    clock.set("2031-03-03 21:00:30")
    assert shop.say("dev", "take SAT1").outcome == "taken"


def test_a_colleague_reads_only_their_part_of_a_request(shop):
    shop.say("ana", "take SUN1")
    shop.say("ana", "give my Thursday to Cleo and drop SUN1")
    shop.say("ana", "withdraw")
    assert len(shop.told("cleo")) == 2 and "SUN1" not in "".join(shop.told("cleo"))


def test_moving_out_of_a_near_shift_is_urgent(shop):
    shop.say("cleo", "take TUE1")
    shop.say("cleo", "swap TUE1 for SUN1")
    assert shop.told()[-1].startswith("URGENT Cleo Novak has dropped Tuesday")
