"""What goes wrong. Each fault lasts as long as its `with` block."""

import time
from contextlib import contextmanager

from tests.support.programs import eventually

# More than any spell uses up.
CALLS = 500


@contextmanager
def worker_killed(stage, dice):
    worker = dice.choice(stage.workers)
    worker.kill()
    yield
    worker.start()


@contextmanager
def worker_paused(stage, dice):
    with dice.choice(stage.workers).paused():
        yield
        stage.all_sent.wait(dice.choice(stage.plan.long_pauses))


@contextmanager
def postgres_crashed(stage, dice):
    stage.postgres.stop()
    try:
        yield
    finally:
        stage.postgres.start()


@contextmanager
def prefect_killed(stage, dice):
    # A server that dies while it first makes its tables may never start again.
    eventually(lambda: stage.prefect.says("/api/health"), 300)
    stage.prefect.kill()
    yield
    stage.prefect.start()


@contextmanager
def model_failing(stage, dice):
    def hang():
        time.sleep(stage.plan.reading_seconds)
        return stage.translate()

    failures = [lambda: (500, {}), lambda: (429, {}), lambda: (200, b"<html>"), hang]
    stage.model.script = dice.choice(failures)
    yield
    stage.model.script = stage.translate


@contextmanager
def hubspot_failing(stage, dice):
    """Writes that got no answer land at the end, over whatever has been written since."""
    hubspot = stage.hubspot
    hubspot.faults += dice.choices(["lost", "late", "stale", "slow", 429, 502, None], k=CALLS)
    yield
    hubspot.faults.clear()
    hubspot.land_late_writes()


@contextmanager
def hubspot_down(stage, dice):
    stage.hubspot.down = 502
    yield
    stage.hubspot.down = None


@contextmanager
def slack_failing(stage, dice):
    slack, faults = stage.slack, ["drop", "lose reply", "bad gateway", "internal_error", None]
    for method in ("chat.postMessage", "conversations.history", "conversations.open"):
        slack.fail(method, *dice.choices([*faults, 1], [10, 10, 10, 10, 10, 1], k=CALLS))
    slack.copies, slack.hears_acks = 2, False
    yield
    slack.copies, slack.hears_acks = 1, True
    slack.mend()


@contextmanager
def slack_disconnected(stage, dice):
    stage.slack.fail("apps.connections.open", *["bad gateway"] * dice.choice([0, CALLS]))
    stage.slack.disconnect(dice.choice(["cut", "close", "refresh_requested"]))
    yield
    stage.slack.mend()


def imap_down(stage, dice):
    return stage.imap.unplugged()


def smtp_down(stage, dice):
    return stage.smtp.unplugged()


@contextmanager
def smtp_failing(stage, dice):
    """It takes one mail and hangs up before it says so, and then turns mail away."""
    relay = stage.post.relay
    relay.hangs_up = True
    time.sleep(0.5)
    relay.refusals += ["451 Try again later"] * CALLS
    yield
    relay.refusals.clear()


# The lists strike side by side, each one fault at a time.
WORKERS = [worker_killed, worker_paused]
SERVERS = [postgres_crashed, prefect_killed, model_failing]
CHANNELS = [slack_failing, slack_disconnected, imap_down, smtp_down, smtp_failing]
HUBSPOT = [hubspot_failing, hubspot_down]
