"""Records in batches and pages, in our own field names."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar

from connectors.database.chunks import chunks
from connectors.hubspot.client import Client, Refused
from domain.mirror.links import WATCHED, Entry, Fields, Record, stamp

Key = TypeVar("Key")
BATCH, BATCH_WITH_HISTORY, PAGE = 100, 50, 200
BY_HAND = ("CRM_UI", "MOBILE", "IMPORT")


class Records:
    def __init__(self, client: Client) -> None:
        self.client, self._names = client, client.settings.names

    def read(self, ids: Collection[str], shifts_only: bool = True) -> dict[str, Record]:
        """One that is not marked as a shift is as good as missing, and so is never written to."""
        found: list[Record] = []
        for some in chunks(ids, BATCH_WITH_HISTORY):
            asked = {
                "inputs": [{"id": id_} for id_ in some],
                "properties": list(self._names.values()),
                "propertiesWithHistory": [self._names[name] for name in WATCHED],
            }
            found += map(self._record, self._post("/batch/read", asked)["results"])
        return {r.id: r for r in found if r.fields["marked"] == "true" or not shifts_only}

    def search(self, since: datetime | None = None) -> Iterator[Record]:
        """Pages go by id, as Search refuses to page past 10,000 results."""
        filters = [(self._names["marked"], "EQ", "true")]
        if since:
            filters.append(("hs_lastmodifieddate", "GTE", str(int(since.timestamp() * 1000))))
        last = "0"
        while True:
            conditions = [
                {"propertyName": name, "operator": operator, "value": value}
                for name, operator, value in (*filters, ("hs_object_id", "GT", last))
            ]
            asked = {
                "filterGroups": [{"filters": conditions}],
                "sorts": [{"propertyName": "hs_object_id", "direction": "ASCENDING"}],
                "properties": list(self._names.values()),
                "limit": PAGE,
            }
            page = self._post("/search", asked)
            yield from map(self._record, page["results"])
            if not (page["results"] and page.get("paging", {}).get("next")):
                return
            last = page["results"][-1]["id"]

    def create(self, new: Mapping[Key, Fields], marked: bool = True) -> dict[Key, str | None]:
        """The new ids, with None for a record that HubSpot refuses."""
        made: dict[str, str] = {}

        def send(keys: list[Key]) -> None:
            flag = {"marked": "true"} if marked else {}
            inputs = [{"properties": self._properties(new[key] | flag)} for key in keys]
            answer = self.client.call("POST", "objects", "/batch/create", {"inputs": inputs}, True)
            made.update((r.fields["seat"], r.id) for r in map(self._record, answer["results"]))

        _in_batches(list(new), send)
        return {key: made.get(fields["seat"]) for key, fields in new.items()}

    def update(self, changes: Mapping[str, Fields]) -> list[str]:
        """Returns the ids that HubSpot refuses."""
        done: set[str] = set()

        def send(ids: list[str]) -> None:
            inputs = [{"id": id_, "properties": self._properties(changes[id_])} for id_ in ids]
            done.update(r["id"] for r in self._post("/batch/update", {"inputs": inputs})["results"])

        _in_batches(list(changes), send)
        return [id_ for id_ in changes if id_ not in done]

    def archive(self, ids: Collection[str]) -> None:
        for some in chunks(ids, BATCH):
            self._post("/batch/archive", {"inputs": [{"id": id_} for id_ in some]})

    def _post(self, path: str, body: Any) -> Any:
        return self.client.call("POST", "objects", path, body)

    def _properties(self, fields: Fields) -> dict[str, str]:
        return {self._names[name]: value for name, value in fields.items()}

    def _record(self, found: Any) -> Record:
        def entries(name: str) -> list[Entry]:
            return [
                Entry(
                    _moment(entry["timestamp"]),
                    _text(name, entry.get("value")),
                    entry.get("sourceType", "").startswith(BY_HAND),
                )
                for entry in (found.get("propertiesWithHistory") or {}).get(self._names[name]) or []
            ]

        fields = {n: _text(n, found["properties"].get(theirs)) for n, theirs in self._names.items()}
        history = {name: entries(name) for name in WATCHED}
        return Record(found["id"], _moment(found["updatedAt"]), fields, history)


def _in_batches(keys: list[Key], send: Callable[[list[Key]], None], size: int = BATCH) -> None:
    """One bad record fails a whole batch, so a refused batch is halved until it is found."""
    for some in chunks(keys, size):
        try:
            send(some)
        except Refused:
            if len(some) > 1:
                _in_batches(some, send, (len(some) + 1) // 2)


def _text(name: str, value: str | None) -> str:
    # JSON can carry half an emoji, which no database would store.
    value = (value or "").encode(errors="replace").decode()
    try:
        return stamp(_moment(value)) if value and name in ("start", "end") else value
    except (ValueError, OverflowError, OSError):
        return ""


def _moment(text: str) -> datetime:
    if text.isdigit():
        return datetime.fromtimestamp(int(text) / 1000, UTC)
    return datetime.fromisoformat(text).astimezone(UTC)
