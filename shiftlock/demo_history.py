"""A sample cafe with a past, made by running real messages under a clock that is turned back."""

import random
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from sqlalchemy import Connection

from config.settings import Settings
from connectors.database.setup import initialize, set_rules
from connectors.database.store import Store
from domain.house import days_from
from domain.schedule import Person, Shift, in_order
from tasks import importing, pipeline

MANAGER = "mia.torres@example.com"
WEEKS_PAST, WEEKS_AHEAD = 5, 3
# Name, role, location, hours, seats, and how many people tend to want it.
POSTS = [
    ("Open", "barista", "Elm Street", "07:00-13:00", 2, 2.4),
    ("Close", "barista", "Elm Street", "15:00-21:00", 1, 1.2),
    ("Kitchen", "cook", "Elm Street", "09:00-16:00", 1, 1.5),
    ("Mid", "barista", "Riverside", "11:00-17:00", 2, 2.2),
    ("Evening", "barista", "Riverside", "17:00-22:00", 1, 1.3),
]
PULL_BY_WEEKDAY = [0.8, 0.9, 1, 1.1, 1.6, 2.6, 1.5]
TAKES = [
    "can I take the {name} at {place} on {day}?",
    "Hi! I'd love to pick up {day} {name} at {place}. Thanks",
    "put me on {day} {name} at {place} pls",
]


class Rewound(Store):
    moment = datetime.min.replace(tzinfo=UTC)

    def now(self, connection: Connection) -> datetime:
        self.moment += timedelta(seconds=1)
        return self.moment


def sample_cafe(home: Path, zone: str, staff: dict[str, str]) -> Store:
    store = initialize(Settings(home=home), zone)
    past, now, dice = Rewound(store.settings), datetime.now(UTC), random.Random(8)
    house = store.house()
    first = house.week_of(now) - timedelta(weeks=WEEKS_PAST)
    days = days_from(first, 7 * (WEEKS_PAST + WEEKS_AHEAD))
    past.moment = house.at(first - timedelta(days=10))
    _load(past, staff, days)
    for day in days:
        # People ask some days ahead, so the far end of the schedule is still open.
        asked_at = house.at(day - timedelta(days=9), time(dice.randint(8, 19), dice.randrange(60)))
        if asked_at < now - timedelta(hours=2):
            past.moment = asked_at
            _ask_for(past, day, dice)
    past.moment = now - timedelta(minutes=12)
    _loose_ends(past)
    past.engine.dispose()
    return store


def _load(store: Store, staff: dict[str, str], days: list[date]) -> None:
    people = [
        f"{name},{email},{'cook' if n % 5 == 4 else 'barista'},"
        for n, (name, email) in enumerate(staff.items())
    ]
    people = ["name,email,roles,manager", *people, f"Mia Torres,{MANAGER},,yes"]
    importing.import_people(store, "\n".join(people).encode())
    shifts = [
        f"S{n * len(POSTS) + m + 101},{name},{role},{place},{day},{hours},{seats}"
        for n, day in enumerate(days)
        for m, (name, role, place, hours, seats, _) in enumerate(POSTS)
    ]
    header = "id,name,role,location,date,time,seats"
    importing.import_shifts(store, "\n".join([header, *shifts]).encode())


def _say(store: Store, *messages: tuple[str, str]) -> None:
    for message in messages:
        pipeline.answer(store, [pipeline.envelope_of(*message)])


def _ask_for(store: Store, day: date, dice: random.Random) -> None:
    free, messages = list(store.house().people.values()), []
    for name, role, place, *_, wanted in POSTS:
        able = [person for person in free if person.can_work(role)]
        count = round(wanted * PULL_BY_WEEKDAY[day.weekday()] * dice.uniform(0.4, 1.5))
        # Some people are always slower than others.
        askers = dice.sample(able, min(count, len(able)))
        for person in sorted(askers, key=lambda person: person.id + dice.gauss(0, 9)):
            text = dice.choice(TAKES).format(name=name, place=place, day=f"{day:%B} {day.day}")
            messages.append((person.email, text))
            free.remove(person)
    if messages:
        pipeline.answer(store, [pipeline.envelope_of(*message) for message in messages])


def _loose_ends(store: Store) -> None:
    """A waitlist, a hold, a call for cover, an approval, a sick call and unclear messages."""
    with store.look() as board:
        house = board.house
        days = days_from(house.day_of(board.now), 7)
        coming = [s for s in sorted(board.on(*days), key=in_order) if s.start > board.now]
        full = [s for s in coming if s.role == "barista" and len(s.holders) == len(s.seats)]

        def idle(shift: Shift) -> list[Person]:
            busy = {p for other in board.on(house.day_of(shift.start)) for p in other.holders}
            return [p for p in house.people.values() if p.can_work(shift.role) and p.id not in busy]

        sick, wanted, covered, traded = full[0], full[4], full[5], full[-1]
        waiting, asker, vague = idle(wanted)[:3], idle(traded)[-1], idle(traded)[-2]

    def holder(shift: Shift) -> str:
        return house.people[shift.holders[0]].email

    _say(store, *((p.email, text) for p in waiting for text in (f"take {wanted.id}", "waitlist")))
    _say(store, (holder(covered), f"can anyone cover my {covered.id}?"))
    _say(
        store,
        (
            holder(sick),
            f"So sorry, I can't make {sick.start.astimezone(house.zone):%B %-d}, I have a fever",
        ),
    )
    _say(store, (holder(traded), f"please drop {traded.id}"))
    set_rules(store, {"approve_takes": True})
    _say(store, (asker.email, f"I can do {traded.id}"))
    set_rules(store, {"approve_takes": False})
    _say(
        store,
        (vague.email, f"could I work {days[-1] + timedelta(days=6):%B %-d}?"),
        (holder(full[3]), "I might have to leave early one day, depends on my exam"),
        ("jo.personal@example.net", "Jo here, on my other address. When do I work?"),
    )
