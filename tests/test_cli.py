"""The commands, as a user runs them."""

import csv
import json
import shlex
import subprocess

import pytest
from typer.testing import CliRunner

from domain.errors import ShiftlockError
from shiftlock.cli import app, common
from tests.support.programs import SHIFTLOCK, free_port, processes_with
from tests.support.shop import PEOPLE, SHIFTS


@pytest.fixture
def sh(shop, monkeypatch):
    """Runs a command in this process, which is quicker, and returns what it printed."""
    for name, value in shop.environment().items():
        monkeypatch.setenv(name, value)
    common.open_store.cache_clear()

    def run(command):
        result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    yield run
    common.open_store().engine.dispose()


def test_a_newcomer_gets_a_seat_from_a_folder_with_its_own_config_and_tasks(open_shop, tmp_path):
    shop = open_shop(people=None)
    files = {"people.csv": PEOPLE, "shifts.csv": SHIFTS, "config.py": "1/0", "tasks.py": "1/0"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    for command in (
        "init --timezone America/Chicago",
        "import people people.csv",
        "import shifts shifts.csv",
    ):
        assert shop.run(*command.split(), cwd=tmp_path).returncode == 0

    answer = json.loads(
        shop.run("ask", "--as", "Ana@example.com", "take SAT1", "--json", cwd=tmp_path).stdout
    )
    assert answer.keys() == {"id", "outcome", "actions", "reply"}
    assert answer["actions"] == [{"action": "take", "person": "ana@example.com", "shift": "SAT1"}]
    schedule = {shift["id"]: shift for shift in json.loads(shop.run("schedule", "--json").stdout)}
    assert (schedule["SAT1"]["assigned"], schedule["SAT1"]["start"]) == (
        ["ana@example.com"],
        "2031-03-08T07:00:00-06:00",
    )


@pytest.mark.parametrize(
    ("command", "env", "complaint"),
    [
        ("schedule", {}, "shiftlock init --timezone"),
        ("init --timezone Chicago", {}, "Did you mean America/Chicago?"),
        ("schedule", {"SHIFTLOCK_DATABASE_URL": "mysql://x"}, "must look like postgresql://"),
        (
            "schedule",
            {"SHIFTLOCK_DATABASE_URL": f"postgresql://u:hunter2@127.0.0.1:{free_port()}/d"},
            "Cannot use PostgreSQL",
        ),
        ("schedule", {"SHIFTLOCK_BATCH_SIZE": "many"}, "batch_size"),
    ],
    ids=["no init", "no zone", "other database", "unreachable", "bad setting"],
)
def test_a_broken_set_up_gets_one_clear_line(tmp_path, command, env, complaint):
    env = env | {"SHIFTLOCK_HOME": str(tmp_path / "home")}
    run = subprocess.run([SHIFTLOCK, *command.split()], env=env, capture_output=True, text=True)

    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert complaint in run.stderr and "hunter2" not in run.stderr
    assert not (tmp_path / "home").exists()


def test_the_contested_report_counts_people_and_keeps_formulas_as_text(shop, sh):
    shop.load(shifts="id,name,start,end\nX1,=1+1,2031-04-01 07:00,15:00")
    for name in ("ana", "ben", "ben", "cleo"):
        shop.say(name, "take X1")
    shop.say("ana", "take SAT3")

    [row] = json.loads(sh("report contested --format json"))
    assert (row["shift"], row["won"], row["lost"]) == ("X1", 1, 2)
    assert next(csv.DictReader(sh("report contested --format csv").splitlines()))["name"] == "'=1+1"


def test_the_coordinator_edits_the_schedule_and_everyone_is_told(shop, sh):
    sh('shift add Late --id L1 --role barista --start "2031-03-12 18:00" --end 02:00')
    sh("assign l1 cleo@example.com --as mia@example.com")
    with pytest.raises(ShiftlockError, match="already taken"):
        sh("assign L1 ana@example.com")
    sh("shift resize L1 2")
    sh("assign L1 ana@example.com")
    with pytest.raises(ShiftlockError, match="Release someone first"):
        sh("shift resize L1 1")
    with pytest.raises(ShiftlockError, match="overlaps Ana Silva's shift"):
        sh('shift move L1 --start "2031-03-06 12:00" --end 18:00 --override')
    sh('shift move L1 --start "2031-03-13 18:00" --end 23:00')
    sh("release L1 ana@example.com")
    sh("shift cancel L1")

    assert [told.splitlines()[-1][:24] for told in shop.told("cleo")] == [
        "You're on: Wednesday 12 ",
        "You're on: Thursday 13 M",
        "You're off: Thursday 13 ",
    ]
    history = json.loads(sh("history cleo@example.com --format json"))
    assert [(e["event"], e["by"], e["note"]) for e in history] == [
        ("assigned", "mia@example.com", ""),
        ("released", "", "cancelled"),
    ]
    assert shop.breaches() == []


def test_history_names_the_message_behind_each_step(shop, sh):
    shop.say("ana", "take SAT1", id="first")
    shop.say("ben", "take SAT1", id="second")
    history = json.loads(sh("history SAT1 --format json"))
    assert [(e["event"], e["message"]) for e in history] == [
        ("added", ""),
        ("assigned", "first"),
        ("take: taken", "second"),
    ]


def test_a_repeated_week_keeps_its_hours_over_the_clock_change_and_is_not_doubled(shop, sh):
    assert "Added 16 shifts" in sh("shift repeat 2031-03-05 --weeks 2 --with-people")
    sh(f"shift cancel {json.loads(sh('schedule --json'))[-1]['id']}")
    assert "Added 0 shifts" in sh("shift repeat 2031-03-05 --weeks 2")
    starts = [
        s["start"]
        for s in json.loads(sh("schedule --json"))
        if s["assigned"] == ["ana@example.com"]
    ]
    assert starts == [
        "2031-03-06T07:00:00-06:00",
        "2031-03-13T07:00:00-05:00",
        "2031-03-20T07:00:00-05:00",
    ]


def test_deactivating_frees_and_lists_the_coming_seats(shop, sh):
    shop.say("ben", "swap FRI1 for THU1")
    assert "[THU1]" in sh("people deactivate ana@example.com")
    assert "this request has ended" in shop.told("ben")[-1]
    assert shop.say("ana", "take THU1").outcome == "review"
    sh('people add ana@example.com "Ana Silva"')
    assert shop.say("ana", "take THU1").outcome == "confirmed"


def test_reviews_and_approvals_are_listed_and_resolved(shop, sh):
    assert "approve-takes   on" in sh("rules approve-takes=on rest-hours=8")
    shop.say("ana", "hmm \x1b[2J that Saturday thing")
    shop.say("ben", "take SUN1")
    listed = sh("review list")
    assert "that Saturday thing" in listed and "\x1b" not in listed and "Approval 2" in listed

    sh("review resolve 1 --take SAT1 --say 'Enjoy'")
    with pytest.raises(ShiftlockError, match="not a manager"):
        sh("review approve 2 --as ben@example.com")
    sh("review approve 2")
    assert (shop.holders("SAT1"), shop.holders("SUN1")) == (["ana"], ["ben"])
    assert "The coordinator says: Enjoy" in sh("notices --for ana@example.com")
    assert sh("review list") == "Nothing waits for you.\n"


@pytest.mark.parametrize("database", ["sqlite"])
def test_eval_scores_by_kind_and_exits_1_on_a_wrong_reading(shop):
    case = {"sender": "ana@example.com", "sent_at": "2031-03-03T09:00:00", "kind": "take"}
    take = [{"action": "take", "person": "ana@example.com", "shift": "SUN1"}]
    cases = [("take Sunday", take), ("Sunday, perhaps", take), ("take Sunday", [])]
    text = "\n".join(
        json.dumps(case | {"id": n, "text": t, "expect": e}) for n, (t, e) in enumerate(cases)
    )
    run = shop.run("eval", "-", input=text)
    assert (run.returncode, run.stdout.splitlines()[2].split()) == (1, ["take", "1", "1", "1"])


def test_status_and_doctor_say_what_is_wrong(shop, sh):
    shop.say("ana", "mumble")
    status = json.loads(sh("status --json"))
    assert (status["queues"]["review"]["depth"], status["outcomes_last_day"]) == (1, {"review": 1})
    dead = f"http://127.0.0.1:{free_port()}"
    run = shop.run(
        "doctor", env={"PREFECT_API_URL": dead, "SHIFTLOCK_MODEL": "m", "OPENAI_BASE_URL": dead}
    )
    failed = [line.split()[1] for line in run.stdout.splitlines() if line.startswith("FAIL")]
    assert (run.returncode, failed) == (1, ["model:", "prefect:"])


@pytest.mark.workers
def test_the_demo_ignores_real_settings_and_leaves_nothing_behind(tmp_path):
    unreachable = f"postgresql://u@127.0.0.1:{free_port()}/d"
    env = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "SHIFTLOCK_DATABASE_URL": unreachable}
    run = subprocess.run([SHIFTLOCK, "demo"], env=env, capture_output=True, text=True, cwd=tmp_path)

    assert (run.returncode, "Traceback" in run.stderr) == (0, False)
    assert "1 confirmed, 49 taken" in run.stdout and "All promises hold" in run.stdout
    assert list(tmp_path.iterdir()) == []
    assert processes_with(f"TMPDIR={tmp_path}") == []
