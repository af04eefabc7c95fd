"""Times each command once, in an order in which every one has work to do."""

import json
import shlex
import time
from datetime import timedelta

import httpx
from typer.main import get_command

from benchmarks.forked import run_command
from benchmarks.measuring import megabytes, seconds_of
from benchmarks.scene import ANA, BEN, CAST, MIA, VETERAN
from connectors.database.views import REPORTS
from shiftlock import cli
from tests.confirmations.support import certificate
from tests.hubspot.fake import running_hubspot
from tests.support.programs import eventually
from tests.support.service import serving

MESSAGES = 1_000
# The fake reads every record for each page of a search, and would take too long with more.
MOST_PEOPLE_FOR_HUBSPOT = 2_000


def every_command(group=None, path=""):
    for name, command in (group or get_command(cli.app)).commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, f"{path}{name} ")
        else:
            yield path + name


class Commands:
    def __init__(self, scene):
        self.scene, self.environment = scene, scene.shop.environment()
        # By command and case: seconds, and MB.
        self.figures = {}

    def __call__(self, command, arguments="", case=""):
        line, log = shlex.split(f"{command} {arguments}"), self.scene.home / "output"
        self.figures[command, case] = run_command(line, self.environment, log)
        return log

    def one_at_a_time(self):
        for part in (self.hubspot, self.loading, self.looking, self.editing, self.reviewing):
            part()
        for part in (self.access, self.paying, self.whole_processes, self.messaging):
            part()

    def hubspot(self):
        if len(self.scene.business.people) > MOST_PEOPLE_FOR_HUBSPOT:
            return
        with running_hubspot() as fake:
            plain, self.environment = self.environment, self.environment | fake.environment()
            self("hubspot setup")
            self("target", "hubspot", "to the fake HubSpot, a week's seats")
            self("hubspot sync")
            self("hubspot deleted")
            self("target", "database", "back")
            self.environment = plain

    def loading(self):
        scene, business = self.scene, self.scene.business
        people = scene.file("people.csv", business.people_csv().replace(",cook", ",cook|host"))
        shifts = scene.file("shifts.csv", business.shifts_csv())
        self("init")
        self("import people", people, "a fifth changed")
        self("import shifts", shifts, "five new weeks")
        self("import shifts", shifts, "the same again")
        scene.shop.load(CAST)

    def looking(self):
        self("schedule", "--days 7", "a week")
        self("schedule", "--json", "all six weeks")
        self("history", self.scene.contested, "of a shift")
        self("history", VETERAN, "of a person")
        self("people export", VETERAN)
        for command in ("people list", "status", "notices", "doctor", "check"):
            self(command)
        for days, case in self.scene.periods.items():
            for name in REPORTS:
                period = "--from {} --to {}".format(*self.scene.days(days))
                self(f"report {name}", f"{period} --format csv", case)
        if not self.scene.shop.store.file:
            self("report grant", f"analysts_{len(self.scene.business.people)}")

    def editing(self):
        shift = self.scene.shift()
        day = shift["date"]
        self("assign", f"{shift['id']} {ANA} --as {MIA}")
        self("release", f"{shift['id']} {ANA}")
        self("shift add", f"Extra --id X1 --start '{day} 07:00' --end 15:00")
        self("shift move", f"X1 --start '{day} 08:00' --end 16:00")
        self("shift resize", "X1 3")
        self("shift price", "X1 '25 USD'")
        self("shift cancel", "X1")
        self("people add", "new@example.com 'Noor Haddad' --roles cook")
        self("people time-off", f"{BEN} {self.scene.today} {self.scene.today}")
        self("people deactivate", "p6@example.com")
        self("people erase", "p6@example.com --yes")
        self("rules", "offer-hours=3")

    def reviewing(self):
        scene = self.scene
        self("review resolve", f"{scene.review()} --take {scene.shift()['id']}")
        self("review approve", scene.approval())
        self("review deny", scene.approval())
        self("review link", f"{scene.unknown_sender()} {BEN}")
        self("review list")
        self("resend", scene.failed_notice())

    def access(self):
        self("desk address", "off")
        self("desk link", MIA)
        self("desk sign-out", MIA)
        self("feed new", VETERAN)
        self("feed revoke", VETERAN)
        self("links revoke", VETERAN)
        self("certificates add", f"{ANA} {self.scene.file('ana.pem', certificate().decode())}")
        self("certificates list")
        self("certificates remove", ANA)

    def paying(self):
        self("payments refund", self.scene.paid_seat()[1])
        self("payments settle", self.scene.wrong_payment())
        self("review refund", self.scene.refund_request())
        self("payments list")

    def whole_processes(self):
        shop, started = self.scene.shop, time.perf_counter()

        def note(command, process):
            figures = time.perf_counter() - started, megabytes(process.pid, "VmHWM")
            self.figures[command, "with start-up, until it answers"] = figures

        with serving(shop) as api:
            note("serve", api.process)
        started = time.perf_counter()
        with shop.start("links", "serve", "--port", 0) as process:
            address = process.stdout.readline().split()[-1]
            eventually(lambda: httpx.get(f"{address}/c/page", trust_env=False).is_success)
            note("links serve", process)
            process.terminate()
        seconds = seconds_of(shop.run, "ask", "--as", BEN, f"take {self.scene.shift()['id']}")
        self.figures["ask", "with start-up"] = seconds, None

    def messaging(self):
        log = self("ask", f"--as {ANA} 'take {self.scene.shift()['id']}' --json")
        assert json.loads(log.read_text())["outcome"] == "confirmed"

    def in_bulk(self):
        """Last, as these take the free seats."""
        scene, case = self.scene, f"{MESSAGES:,} messages"
        messages = list(scene.business.messages(MESSAGES))
        file = scene.file("messages.jsonl", "".join(json.dumps(each) + "\n" for each in messages))
        planned = self("ingest", f"{file} --dry-run --json", f"{case}, a dry run").read_text()
        plans = (json.loads(line) for line in planned.splitlines() if line.startswith("{"))
        cases = (m | {"expect": plan["actions"]} for m, plan in zip(messages, plans, strict=True))
        self("eval", scene.file("cases.jsonl", "\n".join(map(json.dumps, cases))), case)
        self("ingest", file, case)
        last_whole_week = scene.business.shifts[-1]["date"] - timedelta(days=6)
        self("shift repeat", f"{last_whole_week} --weeks 2 --with-people", "two weeks")
        if scene.shop.store.file:
            self("backup", backup := scene.home / "backup.zip")
            self.environment["SHIFTLOCK_HOME"] = str(scene.home / "restored")
            self("restore", backup)
