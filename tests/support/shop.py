"""A small cafe to try things on. Its week is Monday 3 to Sunday 9 March 2031, in Chicago."""

import json
import os
import subprocess
from uuid import uuid4

from sqlalchemy import text

from connectors.database import audit
from connectors.database.coordinating import managers_turn
from domain.messages import Envelope
from tasks import importing, pipeline
from tests.support.programs import SHIFTLOCK

ZONE = "America/Chicago"
PEOPLE = """name,email,slack_id,roles,aliases,manager
Ana Silva,ana@example.com,U0ANA,barista,,
Ben Okoro,ben@example.com,U0BEN,barista,Benny,
Cleo Novak,cleo@example.com,U0CLEO,barista,,
Dev Patel,dev@example.com,U0DEV,barista|cook,,
Emil Weiss,emil@example.com,U0EMIL,cook,,
Mia Torres,mia@example.com,U0MIA,barista,,yes
"""
SHIFTS = """id,name,role,location,start,end,seats,assigned
TUE1,Open,barista,Elm Street,2031-03-04 07:00,2031-03-04 13:00,1,
THU1,Open,barista,Elm Street,2031-03-06 07:00,2031-03-06 13:00,1,ana@example.com
FRI1,Open,barista,Elm Street,2031-03-07 07:00,2031-03-07 13:00,1,ben@example.com
FRI2,Close,barista,Elm Street,2031-03-07 15:00,2031-03-07 21:00,1,
SAT1,Open,barista,Elm Street,2031-03-08 07:00,2031-03-08 13:00,1,
SAT2,Mid,barista,Elm Street,2031-03-08 11:00,2031-03-08 17:00,3,
SAT3,Prep,cook,Riverside,2031-03-08 08:00,2031-03-08 16:00,1,
SUN1,Open,barista,Elm Street,2031-03-09 07:00,2031-03-09 13:00,1,
"""


def email(name):
    return name if "@" in name else f"{name}@example.com"


class Shop:
    """People go by the first part of their address: "ana"."""

    def __init__(self, store):
        self.store = store

    def load(self, people=None, shifts=None, **options):
        if people:
            report = importing.import_people(self.store, people.encode())
        if shifts:
            report = importing.import_shifts(self.store, shifts.encode(), **options)
        return report

    def hire(self, count):
        """Adds baristas p0, p1 and so on, and returns their names."""
        rows = (f"Extra {n},p{n}@example.com,barista" for n in range(count))
        self.load(people="\n".join(["name,email,roles", *rows]))
        return [f"p{n}" for n in range(count)]

    def say(self, name, words, **fields):
        envelope = Envelope(**{"id": uuid4().hex, "sender": email(name), "text": words, **fields})
        return pipeline.answer(self.store, [envelope])[0]

    def turn(self, manager="mia"):
        return managers_turn(self.store, email(manager))

    def holders(self, shift):
        with self.store.look() as board:
            people = [board.house.people[holder] for holder in board.shift(shift).holders]
        return sorted(person.email.partition("@")[0] for person in people)

    def told(self, name=None):
        """All that a person has been told, replies too, or else the coordinator's alerts."""
        if name is None:
            rows = self.sql(
                "SELECT body, urgent FROM outbox WHERE recipient = 'coordinator' ORDER BY id"
            )
            return ["URGENT " * urgent + body for body, urgent in rows]
        person = self.store.house().person(email(name)).id
        return [
            body
            for (body,) in self.sql(
                f"SELECT body FROM outbox WHERE person_id = {person} ORDER BY id"
            )
        ]

    def sql(self, query):
        with self.store.connect() as connection:
            result = connection.execute(text(query))
            return [tuple(row) for row in result] if result.returns_rows else None

    def breaches(self):
        return audit.breaches(self.store)

    def environment(self, **more):
        """For a process of its own, which goes by the real clock."""
        settings = self.store.settings
        url = settings.database_url.get_secret_value() if settings.database_url else ""
        return (
            os.environ
            | {"SHIFTLOCK_HOME": str(settings.home), "SHIFTLOCK_DATABASE_URL": url}
            | more
        )

    def start(self, *arguments, env=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [SHIFTLOCK, *map(str, arguments)]
        return subprocess.Popen(
            command, env=self.environment(**env or {}), text=True, **pipes | options
        )

    def run(self, *arguments, input=None, env=None, **options):
        process = self.start(*arguments, env=env, **options)
        out, errors = process.communicate(input, timeout=300)
        assert "Traceback" not in errors, errors
        return subprocess.CompletedProcess(arguments, process.returncode, out, errors)


def lines(*messages):
    """JSON Lines from (id, name, text) triples."""
    rows = ({"id": id_, "sender": email(name), "text": words} for id_, name, words in messages)
    return "".join(json.dumps(row) + "\n" for row in rows)


def results(output):
    return [json.loads(line) for line in output.splitlines()]
