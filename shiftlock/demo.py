"""The whole story on sample data, in a scratch home, under a Prefect server of its own."""

import os
import shutil
import sys
import time
import webbrowser
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from threading import Thread

from config.settings import Settings
from connectors.database import audit
from connectors.database.setup import initialize
from connectors.database.store import Store
from connectors.database.views import Filter
from domain.errors import ShiftlockError
from domain.house import days_from
from domain.messages import Result
from flows.server import LocalServer
from shiftlock.cli.common import Progress
from shiftlock.cli.reporting import show_report, show_schedule
from shiftlock.demo_history import MANAGER, sample_cafe
from shiftlock.desk.links import sign_in_link
from tasks import importing, pipeline

ZONE = "America/Chicago"
FIRST_NAMES = ["Ana", "Ben", "Chloe", "Dev", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jo"]
LAST_NAMES = ["Silva", "Okoro", "Tanaka", "Novak", "Haddad"]
STAFF = {
    f"{first} {last}": f"{first}.{last}@example.com".lower()
    for last in LAST_NAMES
    for first in FIRST_NAMES
}
STARTING_SECONDS = 180


def _forget_real_settings() -> None:
    for name in [name for name in os.environ if name.startswith(("SHIFTLOCK_", "PREFECT_"))]:
        if "ANALYTICS" not in name and "TELEMETRY" not in name:
            del os.environ[name]
    os.environ["PREFECT_LOGGING_LEVEL"] = "ERROR"
    print("Shiftlock demo: sample data in a scratch folder. Nothing is sent to anyone.", flush=True)


def serve_demo(port: int) -> None:
    from shiftlock.web.app import Demo, serve

    def invite() -> None:
        link = sign_in_link(store, store.house().person(MANAGER))
        print(f"Open the desk: {link}\nCtrl-C stops it, and deletes the sample.", flush=True)
        if sys.stdout.isatty() and (sys.platform == "darwin" or "DISPLAY" in os.environ):
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    _forget_real_settings()
    with TemporaryDirectory(prefix="shiftlock-demo-") as folder:
        # Prefect would otherwise find the user's own server, in a profile or the working folder.
        os.environ["PREFECT_HOME"] = str(Path(folder) / "prefect")
        os.chdir(folder)
        with Progress("Running some weeks of messages"):
            store = sample_cafe(Path(folder), ZONE, dict(list(STAFF.items())[:30]))
        serve(store, "127.0.0.1", port, Demo(invite, lambda: shutil.rmtree(folder)))


def run_demo() -> None:
    _forget_real_settings()
    with TemporaryDirectory(prefix="shiftlock-demo-") as folder:
        server = LocalServer(Path(folder) / "prefect", port=0)
        try:
            with Progress("Starting a Prefect server for the demo"):
                server.keep_running()
                store = _sample_store(Path(folder))
                from flows.requests import run_recorded
                from flows.wiring import TASKS, flush_events

                deadline = time.monotonic() + STARTING_SECONDS
                while not server.is_up():
                    if time.monotonic() > deadline:
                        raise ShiftlockError("Prefect's server did not start.")
                    time.sleep(0.2)
            run_recorded(lambda: _story(store, TASKS))
            flush_events()
        finally:
            server.stop()
        store.engine.dispose()


def _days(store: Store) -> list[date]:
    with store.look() as board:
        return days_from(board.house.day_of(board.now) + timedelta(days=2), 3)


def _sample_store(home: Path) -> Store:
    store = initialize(Settings(home=home), ZONE)
    people = [f"{name},{email},barista" for name, email in STAFF.items()]
    importing.import_people(store, "\n".join(["name,email,roles", *people]).encode())
    shifts = ["id,name,role,location,date,time,seats,assigned"]
    for number, day in enumerate(_days(store)):
        holder = STAFF["Ben Silva"] if number == 1 else ""
        shifts.append(f"S{number * 2 + 1},Open,barista,Elm Street,{day},07:00-13:00,1,{holder}")
        shifts.append(f"S{number * 2 + 2},Close,barista,Elm Street,{day},15:00-21:00,1,")
    importing.import_shifts(store, "\n".join(shifts).encode())
    return store


def _story(store: Store, tasks: pipeline.Steps) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    first, second, third = (f"{day:%A}" for day in _days(store))

    def hear(names: list[str], text: str) -> list[Result]:
        envelopes = [pipeline.envelope_of(STAFF[name], text) for name in names]
        results = [result for result in pipeline.answer(store, envelopes, tasks) if result]
        outcomes.update(result.outcome for result in results)
        return results

    def scene(title: str, name: str, text: str) -> None:
        _title(title)
        _exchange(name, text, hear([name], text)[0])

    scene("A take", "Ana Silva", f"hey, can I grab {first} morning?")
    scene("A drop", "Ben Silva", f"So sorry, I can't make {second}, my car is in the shop")
    scene("An unclear message books nothing", "Chloe Silva", f"could I work {second}?")
    scene("... until it is settled", "Chloe Silva", "the early one")

    _title(f"{len(STAFF)} people ask for one seat at once")
    text, names = f"I'll take the close on {third}!", list(STAFF)[::-1]
    race = hear(names, text)
    for name, result in list(zip(names, race, strict=True))[:2]:
        _exchange(name, text, result)
    tally = Counter(result.outcome for result in race)
    print(f"  In all: {', '.join(f'{count} {outcome}' for outcome, count in tally.items())}.")

    _title("The schedule")
    show_schedule(store, None, "table")
    _title("Contested shifts")
    show_report(store, "contested", Filter(), "table")
    print("\n" + ("\n".join(audit.breaches(store)) or "All promises hold."))
    print("Next: `shiftlock init --timezone ZONE`, then `shiftlock import people FILE`.")
    return outcomes


def _title(title: str) -> None:
    print(f"\n== {title} ==", flush=True)


def _exchange(name: str, text: str, result: Result) -> None:
    print(f"  {name}: {text}\n  Shiftlock ({result.outcome}):\n{indent(result.reply, '    ')}")
