"""Days and times: how they are written, and which they are."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from domain.house import House, days_from, monday_of
from domain.requests import Times
from domain.schedule import YEARS

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
WEEK = timedelta(weeks=1)

_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_MONTH = (
    f"(?:{'|'.join(MONTHS)}|january|february|march|april|june|july|august|sept|september"
    "|october|november|december)"
)
_TH = "(?: (?:st|nd|rd|th))"
_NOT_AN_HOUR = r"(?! (?:am|pm|oclock) | (?:-|to|until) \d)"
_DAYS = {
    "past": rf"yesterday|last (?:night|week|weekend|{_WEEKDAY})",
    "after_tomorrow": "day after tomorrow",
    "today": "today|tonight|this(?= (?:morning|afternoon|evening|am|pm) )",
    "tomorrow": "tomorrow",
    "iso": r"\d{4}-\d\d-\d\d",
    "slashed": r"\d\d?/\d\d?(?:/(?:20)?\d\d)?|\d\d?\.\d\d?\.20\d\d",
    "dated": rf"(?:\d\d?{_TH}? (?:of )?{_MONTH}|{_MONTH} (?:the )?\d\d?(?:{_TH}|{_NOT_AN_HOUR}))"
    rf"(?: (?:, )?20[2-9]\d{_NOT_AN_HOUR})?",
    "ordinal": rf"(?:[0-2]?\d|3[01]){_TH}(?! (?:shift|floor|one|half) )"
    rf"|(?<=day )(?:1[3-9]|2\d|3[01]){_NOT_AN_HOUR}",
    "week_on": rf"(?:a )?week (?:on|from) {_WEEKDAY}|{_WEEKDAY} week",
    "next": f"next {_WEEKDAY}",
    "coming": f"(?:this )?(?:coming|upcoming) {_WEEKDAY}",
    "weekday": f"(?:this )?{_WEEKDAY}",
    "week": "(?:this|next) weeks?",
    "weekend": "(?:this |next )?weekend",
}
_CLOCK = r"(?:\d\d?(?:[:.][0-5]\d)?|[0-2]?\d[0-5]\d)"
_HALF = "(?: (?:am|pm|a m|p m|h|hrs|oclock|o clock))"
_END = rf"(?:{_CLOCK}(?:{_HALF}| [ap])?|noon|midday|midnight)"

# Both are matched against the normal words of a message, each of which ends in a space.
DAY = re.compile("(?:" + "|".join(f"(?P<{kind}>{form})" for kind, form in _DAYS.items()) + ") ")
TIME = re.compile(
    rf"(?:{_END} (?:-|to|until) {_END}(?! (?:st|nd|rd|th|{_MONTH}) )|{_CLOCK}{_HALF}|{_CLOCK} p"
    r"|\d\d?[:.][0-5]\d|[0-2]\d[0-5]\d|noon|midday|midnight"
    r"|(?:(?<= at )|(?<= the )|(?<= my ))(?:1[0-2]|[1-9])(?! (?:st|nd|rd|th) )) "
)


class Days(NamedTuple):
    days: tuple[date, ...] = ()
    in_doubt: bool = False
    todays_weekday: bool = False


def kind_of(phrase: str) -> str:
    match = DAY.search(f"{phrase} ") or DAY.search(f"day {phrase} ")
    return match.lastgroup or "" if match else ""


def which_days(phrases: Sequence[str], sent_at: datetime, house: House) -> Days:
    """The days that some phrases mean together, as "Saturday" and "the 15th" do."""
    local = sent_at.astimezone(house.zone)
    today = local.date()
    said = [(kind_of(phrase), phrase) for phrase in dict.fromkeys(phrases)]
    readings = [(kind, _days_of(kind, phrase, local, house)) for kind, phrase in said]
    weekly = [days for kind, days in readings if kind in ("weekday", "next", "coming", "week_on")]
    others = [days for _, days in readings if not any(days is each for each in weekly)]
    if others:
        # A date or a week fixes the day, and a weekday must agree with it.
        agreed = set.intersection(*map(set, others))
        agreed = {day for day in agreed if all(day.weekday() == w[0].weekday() for w in weekly)}
    else:
        agreed = set.intersection(*map(set, weekly)) if weekly else set()
    days = agreed or {day for _, each in readings for day in each}
    return Days(
        tuple(sorted(days)),
        in_doubt=bool(said) and len(agreed) != 1 and [kind for kind, _ in said] != ["weekend"],
        todays_weekday=days == {today} and not others,
    )


def _days_of(kind: str, phrase: str, local: datetime, house: House) -> list[date]:
    today = local.date()
    monday, numbers = monday_of(today), [int(n) for n in re.findall(r"\d+", phrase)]
    weekday = next((n for n, name in enumerate(WEEKDAYS) if name in phrase), 0)
    coming = today + timedelta(days=(weekday - today.weekday()) % 7)
    this_weeks, later = monday + timedelta(days=weekday), WEEK * phrase.startswith("next")
    match kind:
        case "today":
            return [today]
        case "tomorrow" | "after_tomorrow":
            day = today + timedelta(days=1 if kind == "tomorrow" else 2)
            # Someone who has not slept yet may still be counting from yesterday.
            return [day - timedelta(days=1), day] if local.hour < 4 else [day]
        case "weekday":
            return [coming]
        case "coming":
            return [coming, coming + WEEK] if coming == today else [coming]
        case "next":
            return [this_weeks, this_weeks + WEEK] if this_weeks > today else [this_weeks + WEEK]
        case "week_on":
            return [coming + WEEK] if coming == this_weeks else [coming, coming + WEEK]
        case "week":
            # Said on a Sunday, "Monday this week" can only mean tomorrow.
            return (
                days_from(today, 7)
                if today.weekday() == 6 and not later
                else days_from(monday + later, 7)
            )
        case "weekend":
            return days_from(monday + timedelta(days=5) + later, 2)
        case "iso":
            return _dates([(numbers[0], numbers[1], numbers[2])])
        case "ordinal":
            months = range(today.year * 12 + today.month - 1, today.year * 12 + today.month + 2)
            days = _dates((month // 12, month % 12 + 1, numbers[0]) for month in months)
            return [day for day in days if day >= today][:1]
        case "dated":
            month = next(MONTHS.index(w[:3]) + 1 for w in phrase.split() if w[:3] in MONTHS)
            return _next_such(today, month, numbers[0], numbers[1:])
        case "slashed":
            first, second, *year = numbers
            both = {
                *_next_such(today, first, second, year),
                *_next_such(today, second, first, year),
            }
            return sorted(day for day in both if house.first_day <= day <= house.last_day)
    return []


def _next_such(today: date, month: int, day: int, year: list[int]) -> list[date]:
    if year:
        return _dates([(2000 + year[0] % 100, month, day)])
    days = _dates((today.year + n, month, day) for n in (0, 1))
    return [each for each in days if each >= today][:1]


def _dates(triples: Iterable[tuple[int, int, int]]) -> list[date]:
    dates = []
    for year, month, day in triples:
        with suppress(ValueError):
            dates += [date(year, month, day)] if year in YEARS else []
    return dates


def which_times(phrase: str) -> Times:
    return Times(*map(_minutes, re.split(" (?:-|to|until) ", phrase)))


def _minutes(clock: str) -> frozenset[int]:
    clock = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}.get(clock, clock)
    digits, _, half = clock.partition(" ")
    digits = re.sub("[:.]", "", digits)
    hour, minute = (int(digits), 0) if len(digits) < 3 else divmod(int(digits), 100)
    if half[:1] in ("a", "p") and hour <= 12:
        hours = [hour % 12 + 12 * half.startswith("p")]
    elif hour > 12 or digits.startswith("0"):
        hours = [hour % 24]
    else:
        hours = [hour % 12, hour % 12 + 12]
    return frozenset(each * 60 + minute for each in hours)
