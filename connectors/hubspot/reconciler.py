"""The one loop that reads records, lets the lane judge them, writes, waits a beat, and repeats."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import uuid4
from zlib import crc32

from sqlalchemy import Connection, select

from connectors.channel import ChannelError
from connectors.database import state
from connectors.database import tables as t
from connectors.database.chunks import chunks
from connectors.database.engine import Lock
from connectors.database.mirror import mirrored
from connectors.database.mirror_tables import links
from connectors.database.store import Store
from connectors.hubspot import account
from connectors.hubspot.account import NAME
from connectors.hubspot.records import Records
from domain import replies
from domain.journal import Notice
from domain.mirror.comparing import SeatKey, Writes, compare
from domain.mirror.edits import EDITABLE_FOR
from domain.mirror.links import Mirror
from domain.mirror.withholding import release, tell_to_wait
from domain.text import fold

PASS_SIZE = 200
LEASE = timedelta(seconds=60)
SEARCH_LAG = timedelta(minutes=5)
COMPARE_EVERY = timedelta(minutes=10)
PAUSE_SECONDS = 5
_NEWEST_FIRST = links.c.waiting_since.desc().nulls_last()


class _LeaseLost(Exception):
    pass


@contextmanager
def mirror_lane(store: Store) -> Iterator[tuple[Connection, Mirror]]:
    with (
        store.locked(Lock.LANE) as connection,
        mirrored(connection, store.board(connection)) as mirror,
    ):
        yield connection, mirror


def _moment(connection: Connection, key: str) -> datetime | None:
    stored = state.get(connection, NAME, key)
    return datetime.fromisoformat(stored) if stored else None


class Reconciler:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._lease = ""
        # Ours still, if the database was away when we came to give it up.
        self._finished_lease: str | None = None

    @cached_property
    def records(self) -> Records:
        return account.open_records(self.store)

    def due(self) -> list[Any]:
        """New claims go ahead of a long import."""
        query = select(*links.c["shift_id", "number", "record_id"]).where(links.c.due.is_(True))
        with self.store.connect() as connection:
            return list(connection.execute(query.order_by(_NEWEST_FIRST).limit(PASS_SIZE)))

    def run(self, seconds: float, poll: bool = False, everything: bool = False) -> bool:
        """False if another worker has the lease, or HubSpot is being left alone for a while."""
        _ = self.records  # A worker without the key must not take the lease.
        if not self._take_lease(regardless_of_pause=everything):
            return False
        lease, deadline = self._lease, time.monotonic() + seconds
        try:
            with suppress(_LeaseLost):
                if poll:
                    self._poll(everything)
                while self._pass() and time.monotonic() < deadline:
                    pass
        except Exception as error:
            self._give_up_lease(getattr(error, "retry_after", 0) or PAUSE_SECONDS)
            raise
        else:
            self._give_up_lease()
        finally:
            self._finished_lease = lease
        return True

    def _take_lease(self, regardless_of_pause: bool) -> bool:
        with self.store.locked(Lock.LANE) as connection:
            now, pause = self.store.now(connection), _moment(connection, "paused until")
            if pause and pause > now and not regardless_of_pause:
                with mirrored(connection, self.store.board(connection)) as mirror:
                    tell_to_wait(mirror)
                return False
            is_leased = (_moment(connection, "leased until") or now) > now
            if is_leased and state.get(connection, NAME, "lease") != self._finished_lease:
                return False
            self._lease = uuid4().hex
            state.put(connection, NAME, "lease", self._lease)
            state.put(connection, NAME, "leased until", (now + LEASE).isoformat())
        return True

    def _give_up_lease(self, pause: float = 0) -> None:
        with suppress(_LeaseLost), self._lane() as (connection, mirror):
            until = mirror.board.now + timedelta(seconds=pause)
            state.put(connection, NAME, "leased until", None)
            state.put(connection, NAME, "paused until", until.isoformat() if pause else None)
            if pause:
                tell_to_wait(mirror)

    @contextmanager
    def _lane(self) -> Iterator[tuple[Connection, Mirror]]:
        """A worker that wakes after its lease has passed on decides nothing."""
        with mirror_lane(self.store) as (connection, mirror):
            board = mirror.board
            if state.get(connection, NAME, "lease") != self._lease or board.house.target != NAME:
                raise _LeaseLost
            state.put(connection, NAME, "leased until", (board.now + LEASE).isoformat())
            yield connection, mirror

    def _pass(self, strays: Collection[str] = ()) -> bool:
        due = [] if strays else self.due()
        if not (due or strays):
            return False
        installation = account.installation_of(self.store)
        asked = {*strays, *(row.record_id for row in due if row.record_id)}
        # A merged record answers under another id.
        found = {id_: each for id_, each in self.records.read(asked).items() if id_ in asked}
        keys = (record.fields["seat"] for record in found.values())
        if any(key and not key.startswith(installation) for key in keys):
            account.verify(self.store, self.records.client)
        with self._lane() as (_, mirror):
            seats = [(row.shift_id, row.number) for row in due]
            writes = compare(mirror, seats, found, installation)
        if writes:
            self._write(writes)
            time.sleep(self.records.client.settings.beat_seconds)
        return True

    def _write(self, writes: Writes) -> None:
        refused = self.records.update(writes.update)
        self.records.archive(writes.archive)
        made: dict[SeatKey, str | None] = {}
        try:
            for some in chunks(writes.create, 100):
                made |= self.records.create({seat: writes.create[seat] for seat in some})
        except ChannelError:
            self._note(made, refused)
            raise
        if made or refused:
            self._note(made, refused)

    def _note(self, made: dict[SeatKey, str | None], refused: list[str]) -> None:
        """A seat that HubSpot refuses rests until the next poll, and holds up no other shift."""
        with self._lane() as (_, mirror):
            mirror.shifts.need(shift for shift, _ in made)
            for seat, id_ in made.items():
                mirror.link(*seat).record_id = id_
            unmade = [mirror.link(*seat) for seat, id_ in made.items() if not id_]
            board = mirror.board
            for link in (*unmade, *mirror.by_record(refused).values()):
                link.due = False
                shift = replies.Wording(board.house).shift(board.shift(link.shift_id))
                text = replies.WRITE_REFUSED_ALERT.format(shift=shift)
                key = f"hubspot refused {crc32(str(link.value).encode())}"
                board.journal.notices.append(Notice("alert", None, text, key=key))

    def _poll(self, everything: bool) -> None:
        """Search only says where to look. Every decision rests on a read by id."""
        with self.store.connect() as connection:
            now = self.store.now(connection)
            newest, compared = (_moment(connection, key) for key in ("newest", "compared"))
        everything = everything or not compared or now - compared >= COMPARE_EVERY
        if everything:
            account.verify(self.store, self.records.client)
        since = newest - SEARCH_LAG if newest and not everything else None
        hits = {record.id: record for record in self.records.search(since)}
        with self._lane() as (connection, mirror):
            known = mirror.by_record(hits)
            stirred = [
                link for id_, link in known.items() if link.version != hits[id_ or ""].version
            ]
            stirred += (link for link in mirror.troubled() if everything or not link.gone)
            for link in stirred:
                link.due = True
            seats = select(*links.c["shift_id", "number", "record_id"])
            again = connection.execute(seats.where(links.c.waiting_since.is_not(None))).all()
            if everything:
                recent = select(t.shifts.c.id).where(t.shifts.c.starts_at > now - EDITABLE_FOR)
                tied = seats.where(links.c.record_id.is_not(None), links.c.shift_id.in_(recent))
                again = [*again, *(r for r in connection.execute(tied) if r.record_id not in hits)]
            mirror.shifts.need(row.shift_id for row in again)
            for row in again:
                mirror.link(row.shift_id, row.number).due = True
        for some in chunks((id_ for id_ in hits if id_ not in known), PASS_SIZE):
            self._pass(some)
        with self.store.connect() as connection:
            if hits:
                newest = max(record.modified for record in hits.values())
                state.put(connection, NAME, "newest", newest.isoformat())
            if everything:
                state.put(connection, NAME, "compared", now.isoformat())


def unsettled(connection: Connection) -> int:
    waiting = links.c.due | links.c.troubled | links.c.waiting_since.is_not(None)
    return len(connection.execute(select(links.c.number).where(waiting)).all())


def switch(store: Store, target: str, force: bool = False) -> int:
    """Returns how many unsettled seats keep the target at HubSpot."""
    with mirror_lane(store) as (connection, mirror):
        if target == NAME:
            recent = t.shifts.c.starts_at > mirror.board.now - EDITABLE_FOR
            shifts = list(connection.scalars(select(t.shifts.c.id).where(recent)))
            mirror.board.ids.need(map(fold, shifts))
            mirror.notice_changes(shifts)
        elif (count := unsettled(connection)) and not force:
            return count
        else:
            release(mirror, regardless=True)
        connection.execute(t.house.update().values(target=target, revision=t.house.c.revision + 1))
        for key in ("leased until", "lease", "compared"):
            state.put(connection, NAME, key, None)
    return 0
