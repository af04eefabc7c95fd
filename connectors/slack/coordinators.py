"""The coordinators' channel: cards, alerts, and digests of what has changed."""

import time
from collections import deque
from datetime import datetime

from sqlalchemy import Connection, func, select

from connectors.channel import Letter
from connectors.database import state
from connectors.database import tables as t
from connectors.database.engine import Lock
from connectors.database.writes import enqueue
from connectors.slack import blocks, cards
from connectors.slack.workspace import NAME, Workspace
from domain import replies
from domain.board import Board
from domain.journal import Notice

# Slack takes about a post a second in one channel, and a refusal would hold up every DM too.
BURST = 5
# A routine alert that comes this soon after another waits for the digest.
RUSH_SECONDS = 10
DIGEST_CHANGES = 30
DIGEST_ALERT_LENGTH = 6_000
LINES = {
    "assigned": replies.OTHER_ON,
    "released": replies.OTHER_OFF,
    "added": "Added: {shift}.",
    "changed": "Changed: {shift}.",
    "cancelled": "Cancelled: {shift}.",
}


class Coordinators:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._store = workspace, workspace.store
        self._posted_at = deque([-float("inf")] * BURST, BURST)
        self._rush_until = 0.0

    def send(self, letter: Letter) -> None:
        workspace, notice = self._workspace, letter.notice
        channel = str(workspace.settings.coordinators_channel)
        if notice.kind != "notice" and not (notice.urgent or letter.question or letter.tries > 1):
            is_a_rush = time.monotonic() < self._rush_until
            self._rush_until = time.monotonic() + RUSH_SECONDS
            if is_a_rush:
                with self._store.connect() as connection:
                    return state.put(connection, NAME, f"alert {letter.id:012}", notice.body)
        time.sleep(max(0, self._posted_at[0] + BURST - time.monotonic()))
        self._posted_at.append(time.monotonic())
        shown = letter.question and cards.show(workspace, channel, letter, letter.question)
        if not shown and not workspace.earlier_try(channel, letter):
            workspace.post(channel, blocks.content(cards.heading(letter)), letter)
        return None

    def tend(self) -> None:
        if self._workspace.settings.coordinators_channel:
            self._queue_digest(self._workspace.first_run())
        cards.close_settled(self._workspace)

    def _queue_digest(self, first_run: datetime) -> None:
        """It joins the outbox in the commit that moves the cursor, so one worker makes it, once."""
        with self._store.locked(Lock.OUTBOX) as connection:
            board = self._store.board(connection)
            if lines := _held_alerts(connection) + _changes(connection, board, first_run):
                enqueue(
                    connection, [Notice("notice", None, "\n".join(lines), route=NAME)], board.now
                )


def _held_alerts(connection: Connection) -> list[str]:
    """As many as a post holds. The rest wait for the next."""
    lines: list[str] = []
    for id_, text in sorted(state.starting_with(connection, NAME, "alert ").items()):
        if sum(map(len, lines)) > DIGEST_ALERT_LENGTH:
            break
        lines.append(text)
        state.put(connection, NAME, f"alert {id_}", None)
    return lines


def _changes(connection: Connection, board: Board, first_run: datetime) -> list[str]:
    """Who and which shift. A change's note and its message are never read."""
    h, after = t.history.c, state.get(connection, NAME, "digested")
    new = h.at >= first_run if after is None else h.id > after
    count, last = connection.execute(select(func.count(), func.max(h.id)).where(new)).one()
    if not count:
        return []
    state.put(connection, NAME, "digested", last)
    # An import must not crowd out the changes to people.
    query = select(h.kind, h.shift_id, h.person_id).where(new, h.id <= last)
    rows = connection.execute(query.order_by(h.kind == "added", h.id).limit(DIGEST_CHANGES)).all()
    words = replies.Wording(board.house)
    lines = [
        LINES[kind].format(name=words.name(person), shift=words.shift(board.shift(shift)))
        for kind, shift, person in rows
    ]
    more = [f"... and {count - len(rows):,} more. See: shiftlock schedule"] * (count > len(rows))
    return [f"{replies.counted(count, 'change')}:", replies.bullets(lines), *more]
