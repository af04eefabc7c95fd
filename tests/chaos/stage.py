"""An installation with every connector, and several workers on it."""

import json
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from config.settings import Settings
from connectors.database.setup import initialize, set_rules
from tests.chaos.doors import HttpDoor, MailDoor, SlackDoor, Web
from tests.chaos.processes import Server
from tests.chaos.staff import ODD
from tests.confirmations.support import PUBLIC_URL
from tests.email.servers import running_mail_servers
from tests.hubspot.fake import HOLDER, SEAT, running_hubspot
from tests.hubspot.support import connect
from tests.slack.fake import running_slack
from tests.support.cable import cable_to
from tests.support.model import action, completion, running_model
from tests.support.postgres import running_postgres
from tests.support.programs import SHIFTLOCK, eventually
from tests.support.service import TOKEN
from tests.support.shop import Shop
from tests.test_race import remove_constraints

# People here write more in an hour than a mail loop would.
UNCAPPED = "1000000"


class Stage:
    def __init__(self, stack, plan, staff, prefect):
        enter = stack.enter_context
        self.plan, self.prefect, self.all_sent = plan, prefect, Event()
        self.home = Path(enter(TemporaryDirectory(prefix="chaos")))
        self.postgres, self.hubspot = enter(running_postgres()), enter(running_hubspot())
        self.slack, self.model = enter(running_slack()), enter(running_model())
        self.post = enter(enter(running_mail_servers()).new_mailbox())
        self.imap = enter(cable_to(self.post.servers.imap_port))
        self.smtp = enter(cable_to(self.post.smtp_port))
        self.model.script = self.translate
        for person, user in staff.slack_id.items():
            self.slack.add_user(user, person)
        self.shop = self._install(staff)
        stack.callback(self.shop.store.engine.dispose)
        self.workers = []
        for number in range(plan.workers):
            self.workers.append(self._worker(number))
            stack.callback(self.workers[-1].kill)
        web = Web(self.workers)
        enter(web.client)
        self.doors = {
            "slack": SlackDoor(self.slack, staff.slack_id),
            "email": MailDoor(self.post, web),
            "http": HttpDoor(web),
        }
        stack.callback(self.doors["http"].close)

    def translate(self):
        return completion(action("take", ODD, self.model.hearing.text.split()[0]))

    def wait_until_ready(self):
        """Mail is read from the first look on, and Prefect is to have a run open when it dies."""
        eventually(lambda: self.shop.sql("SELECT 1 FROM connector_state WHERE connector = 'email'"))
        eventually(lambda: self.slack.connections >= len(self.workers))
        wanted = "recording" if self.plan.fault_seconds else "ok"
        for worker in self.workers:
            eventually(lambda w=worker: (w.says("/healthz") or {}).get(wanted), 300)

    def is_idle(self):
        """Only says when to judge: a second copy may still wait for a dead worker's lease."""
        self.shop.store.engine.dispose()
        return not self.shop.sql(
            "SELECT 1 FROM outbox WHERE finished_at IS NULL AND person_id IS NOT NULL LIMIT 1"
        )

    def schedule(self):
        return json.loads(self.shop.run("schedule", "--json").stdout)

    def records(self):
        """The holders that HubSpot shows for each shift, if it is the target."""
        holders = defaultdict(list)
        for values in self.hubspot.live().values():
            if not values[HOLDER].startswith("(open)"):
                holders[values[SEAT].split("/")[1]].append(values[HOLDER].split()[0])
        return holders if self.plan.target == "hubspot" else None

    def _install(self, staff):
        url = self.postgres.new_database()
        settings = Settings(home=self.home, database_url=url, hubspot=self.hubspot.settings())
        shop = Shop(initialize(settings, "UTC"))
        shop.load(staff.people_csv(), staff.shifts_csv())
        hours = self.plan.consent_seconds / 3600
        set_rules(shop.store, {"consent_hours": hours, "offer_hours": hours})
        if self.plan.build == "lockless":
            remove_constraints(shop)
        return connect(shop) if self.plan.target == "hubspot" else shop

    def _worker(self, number):
        mail = {"imap_port": self.imap.port, "smtp_port": self.smtp.port}
        environment = self.shop.environment(
            **self.slack.environment(),
            **self.post.environment(**mail, replies_per_sender_hour=UNCAPPED),
            **self.hubspot.environment() | {"SHIFTLOCK_HUBSPOT_BEAT_SECONDS": "0.1"},
            SHIFTLOCK_MODEL=self.model.settings["model"],
            SHIFTLOCK_MODEL_URL=self.model.settings["model_url"],
            SHIFTLOCK_MODEL_CALLS_PER_SENDER_HOUR=UNCAPPED,
            SHIFTLOCK_READING_SECONDS=str(self.plan.reading_seconds),
            SHIFTLOCK_API_TOKEN=TOKEN,
            SHIFTLOCK_PUBLIC_URL=PUBLIC_URL,
            PREFECT_API_URL=f"{self.prefect.address}/api",
            PREFECT_HOME=str(self.home / "prefect"),
            WORKER=str(number),
        )
        build = self.plan.build
        program = [sys.executable, "-m", "tests.chaos.builds", build] if build else [SHIFTLOCK]
        return Server([*program, "serve"], environment, self.home / f"worker-{number}.log")


@contextmanager
def staged(plan, staff, prefect):
    with ExitStack() as stack:
        stage = Stage(stack, plan, staff, prefect)
        stage.wait_until_ready()
        yield stage
