"""What only a real account can show, tried on one scratch record that is not marked as a shift."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from connectors.channel import Finding
from connectors.database.store import Store
from connectors.hubspot import account
from connectors.hubspot.records import Records
from domain.mirror.comparing import HISTORY_KEPT
from domain.mirror.links import Record, stamp


def examine(store: Store, scratch: bool) -> Iterator[Finding]:
    records = account.open_records(store)
    account.verify(store, records.client)
    target = store.house().target
    yield _finding(True, f"The key and the properties are in order. The target is {target}.")
    if not scratch:
        return
    now = datetime.now(UTC).replace(microsecond=0)
    times = {"start": stamp(now), "end": stamp(now + timedelta(hours=1))}
    fields = times | {"name": "Shiftlock trial", "seat": "trial", "holder": "trial"}
    if not (id_ := records.create({0: fields}, marked=False)[0]):
        yield _finding(False, "HubSpot refuses a new record. Look for a required property.")
        return
    try:
        yield from _trials(records, id_, times)
    finally:
        records.archive([id_])


def _trials(records: Records, id_: str, times: dict[str, str]) -> Iterator[Finding]:
    def write_and_read(value: str) -> Record | None:
        records.update({id_: {"holder": value}})
        time.sleep(records.client.settings.beat_seconds)
        return records.read([id_], shifts_only=False).get(id_)

    values = [f"trial [k{n}]" for n in range(HISTORY_KEPT + 2)]
    reads = [write_and_read(value) for value in values]
    fresh = sum(bool(r and r.fields["holder"] == v) for r, v in zip(reads, values, strict=True))
    advice = "" if fresh == len(values) else " Raise beat_seconds."
    yield _finding(not advice, f"{fresh} of {len(values)} reads showed the last write.{advice}")
    if not (last := reads[-1]) or not (history := last.history["holder"]):
        yield _finding(False, "The record has no history, so a manager's edit would be missed.")
        return
    kept = [entry.value for entry in history]
    in_order = kept == ["trial", *values][::-1][: len(kept)]
    ties = len(history) - len({entry.at for entry in history})
    order = "newest first" if in_order else "but not the newest in order"
    text = f"History keeps {len(kept)} entries ({HISTORY_KEPT} needed), {order}; {ties} tie."
    yield _finding(in_order and len(kept) >= HISTORY_KEPT, text)
    apart = not any(entry.by_hand for entry in history)
    yield _finding(apart, f"Our writes {'can' if apart else 'cannot'} be told from a person's.")
    exact = times.items() <= last.fields.items()
    yield _finding(exact, f"Times come back {'as written' if exact else 'changed'}.")
    again = write_and_read(values[-1])
    adds = "adds an" if again and again.history["holder"] != history else "adds no"
    yield _finding(True, f"Writing the same value again {adds} entry; either will do.")


def _finding(ok: bool, text: str) -> Finding:
    return Finding(account.NAME, ok, text)
