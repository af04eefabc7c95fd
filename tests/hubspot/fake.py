"""A HubSpot on loopback: properties, batches, history and Search, and the ways they go wrong."""

import json
import time
from collections import deque
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import RLock, Thread

KEY = "pat-na1-for-the-tests"
HOLDER, SEAT, MARKED = "shiftlock_holder", "shiftlock_seat", "shiftlock_is_shift"
NAME, START, END = (f"hs_appointment_{part}" for part in ("name", "start", "end"))
OWNER = "hubspot_owner_id"
HISTORY_KEPT = 20


class Failure(Exception):
    def __init__(self, status, category="VALIDATION_ERROR", headers=None, **body):
        self.answer = status, {"status": "error", "category": category, **body}, headers or {}


def iso(moment):
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class FakeHubSpot:
    """A record is a list of (time, source, values). Each call takes the next of `faults`:

    lost: done, but the reply is dropped     late: no reply, and done at `land_late_writes`
    stale: a read misses the last write      slow: no reply within `slow_seconds`
    429 (no Retry-After), 423, 477, 502 (HTML), daily, None, or a function that is called first
    """

    def __init__(self):
        self.lock, self.url = RLock(), ""
        self.reset()

    def reset(self, now=lambda: datetime.now(UTC)):
        self.now, self.records, self.archived, self._ids = now, {}, set(), count(1001)
        built_in = {NAME: "string", START: "datetime", END: "datetime", OWNER: "enumeration"}
        self.properties = {
            "0-421": {name: {"name": name, "type": kind} for name, kind in built_in.items()},
            "2-77": {OWNER: {"name": OWNER, "type": "enumeration"}},
        }
        self.faults, self.late, self.calls, self.statuses = deque(), [], [], []
        self.down, self.lacking, self.locked_records = None, set(), set()
        self.search_lag, self.tie_seconds, self.same_value_adds = 0, 0, False
        self.limit, self.interval, self._recent = 10**6, 0.001, deque()
        self.latency, self.slow_seconds, self.connections = 0, 0.5, 0

    def settings(self, **more):
        quick = {"beat_seconds": 0, "calls_per_ten_seconds": 10**6}
        return {"service_key": KEY, "api_url": self.url} | quick | more

    def environment(self):
        return {f"SHIFTLOCK_HUBSPOT_{k.upper()}": str(v) for k, v in self.settings().items()}

    # What a manager does and sees

    def edit(self, id_, source="CRM_UI", **values):
        with self.lock:
            self.records.setdefault(id_, []).append((self.now(), source, values))
        return id_

    def add(self, source="CRM_UI", **values):
        return self.edit(str(next(self._ids)), source, **values)

    def values(self, id_, writes=None):
        writes = self.records[id_] if writes is None else writes
        return {name: value for *_, values in writes for name, value in values.items()}

    def live(self):
        with self.lock:
            return {id_: self.values(id_) for id_ in self.records if id_ not in self.archived}

    def ids(self, shift):
        return [id_ for id_, values in self.live().items() if f"/{shift}/" in values.get(SEAT, "")]

    def holders(self, shift):
        named = (self.values(id_)[HOLDER] for id_ in self.ids(shift))
        return sorted(value.partition("@")[0] for value in named if not value.startswith("(open)"))

    def land_late_writes(self):
        with self.lock:
            while self.late:
                with suppress(Failure):
                    self._route(*self.late.pop(), None)

    # The API

    def answer(self, method, path, key, body):
        """None drops the connection."""
        time.sleep(self.latency)
        self.calls.append(path.split("/", 5)[-1])
        fault = self.down or (self.faults.popleft() if self.faults else None)
        if callable(fault):
            fault = fault()
        if fault == "slow":
            return time.sleep(self.slow_seconds)
        with self.lock:
            try:
                headers = self._admit(method, path, key, fault)
                if fault == "late":
                    return self.late.append((method, path, body))
                answer = (*self._route(method, path, body, fault), headers)
            except Failure as failure:
                answer = failure.answer
            self.statuses.append(answer[0])
        return None if fault == "lost" else answer

    def _admit(self, method, path, key, fault):
        if key != f"Bearer {KEY}":
            raise Failure(401, "INVALID_AUTHENTICATION")
        reads = method == "GET" or path.endswith(("/read", "/search"))
        area = "schemas" if "/properties/" in path else "objects"
        if f"crm.{area}.appointments.{'read' if reads else 'write'}" in self.lacking:
            raise Failure(403, "MISSING_SCOPES")
        while self._recent and self._recent[0] < time.monotonic() - self.interval:
            self._recent.popleft()
        self._recent.append(time.monotonic())
        limits = {
            "Max": self.limit,
            "Remaining": max(0, self.limit - len(self._recent)),
            "Interval-Milliseconds": int(self.interval * 1000),
        }
        headers = {f"X-HubSpot-RateLimit-{name}": value for name, value in limits.items()}
        if fault in (429, "daily") or len(self._recent) > self.limit:
            policy = "DAILY" if fault == "daily" else "TEN_SECONDLY_ROLLING"
            raise Failure(429, "RATE_LIMITS", headers, errorType="RATE_LIMIT", policyName=policy)
        if fault in (423, 477, 502):
            raise Failure(fault, headers={"Retry-After": 3600} if fault == 477 else {})
        return {} if path.endswith("/search") else headers

    def _route(self, method, path, body, fault):
        _, crm, area, version, kind, *rest = path.split("/")
        if (crm, version) != ("crm", "2026-09") or kind not in self.properties:
            raise Failure(404, "OBJECT_NOT_FOUND")
        known, action = self.properties[kind], "/".join(rest)
        if area == "properties":
            return self._property(method, action, body, known)
        if action == "search":
            return self._search(body)
        inputs = body["inputs"]
        ids = [each["id"] for each in inputs if "id" in each]
        written = {name for each in inputs for name in each.get("properties", ())}
        too_many = len(inputs) > (50 if body.get("propertiesWithHistory") else 100)
        if too_many or len(set(ids)) < len(ids) or not written <= known.keys():
            raise Failure(400)
        if action == "batch/archive":
            self.archived.update(ids)
            return 204, None
        if action == "batch/create":
            made = [self.add("INTEGRATION", **each["properties"]) for each in inputs]
            return 201, {"results": [self._shown(id_, written) for id_ in reversed(made)]}
        there = [id_ for id_ in ids if id_ in self.records and id_ not in self.archived]
        if action == "batch/update":
            if self.locked_records & set(ids):
                raise Failure(400)
            for each in (each for each in inputs if each["id"] in there):
                self.edit(each["id"], "INTEGRATION", **each["properties"])
        until = -1 if fault == "stale" and action == "batch/read" else None
        versions = {id_: writes for id_ in reversed(there) if (writes := self.records[id_][:until])}
        asked, history = body.get("properties", written), body.get("propertiesWithHistory", ())
        results = [self._shown(id_, asked, writes, history) for id_, writes in versions.items()]
        if missing := [id_ for id_ in ids if id_ not in versions]:
            errors = [{"category": "OBJECT_NOT_FOUND", "context": {"ids": missing}}]
            return 207, {"results": results, "errors": errors, "numErrors": 1}
        return 200, {"status": "COMPLETE", "results": results}

    def _property(self, method, action, body, known):
        if method == "GET":
            return 200, {"results": list(known.values())}
        if method == "PATCH":
            known[action].update(body)
            return 200, known[action]
        if action:
            return 201, body
        if body["name"] in known:
            raise Failure(409, "OBJECT_ALREADY_EXISTS")
        if not {"label", "type", "fieldType", "groupName"} <= body.keys():
            raise Failure(400)
        return 201, known.setdefault(body["name"], body)

    def _search(self, body):
        if body["limit"] > 200:
            raise Failure(400)
        indexed, found = self.now().timestamp() - self.search_lag, []
        for id_ in sorted(self.records.keys() - self.archived, key=int):
            if writes := [w for w in self.records[id_] if w[0].timestamp() <= indexed]:
                modified = writes[-1][0].timestamp() * 1000
                values = self.values(id_, writes)
                values |= {"hs_object_id": int(id_), "hs_lastmodifieddate": modified}
                if all(_passes(values, **each) for each in body["filterGroups"][0]["filters"]):
                    found.append(self._shown(id_, body["properties"], writes))
        paging = {"paging": {"next": {"after": "200"}}} if len(found) > body["limit"] else {}
        return 200, {"total": len(found), "results": found[: body["limit"]]} | paging

    def _shown(self, id_, asked, writes=None, history=()):
        writes = writes or self.records[id_]
        values = self.values(id_, writes)
        shown = {"id": id_, "updatedAt": iso(writes[-1][0]), "archived": False}
        shown["properties"] = {name: values.get(name) for name in asked}
        if history:
            shown["propertiesWithHistory"] = {name: self._history(writes, name) for name in history}
        return shown

    def _history(self, writes, name):
        entries = []
        for at, source, values in (write for write in writes if name in write[2]):
            if self.same_value_adds or not entries or entries[-1]["value"] != values[name]:
                rounded = at.timestamp() - (self.tie_seconds and at.timestamp() % self.tie_seconds)
                stamp = iso(datetime.fromtimestamp(rounded, UTC))
                entries.append({"value": values[name], "timestamp": stamp, "sourceType": source})
        return entries[::-1][:HISTORY_KEPT]


def _passes(values, propertyName, operator, value):
    if operator == "EQ":
        return values.get(propertyName) == value
    return values[propertyName] >= int(value) + (operator == "GT")


@contextmanager
def running_hubspot():
    fake = FakeHubSpot()

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def setup(self):
            fake.connections += 1
            super().setup()

        def respond(self):
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            answer = fake.answer(self.command, self.path, self.headers["Authorization"], body)
            if not answer:
                self.close_connection = True
                return
            status, body, headers = answer
            content = "<html>Bad Gateway</html>" if status == 502 else json.dumps(body)
            content = b"" if status == 204 else content.encode()
            self.send_response(status)
            kind = "text/html" if status == 502 else "application/json"
            for name, value in {**headers, "Content-Type": kind}.items():
                self.send_header(name, str(value))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PATCH = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        fake.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield fake
        finally:
            server.shutdown()
