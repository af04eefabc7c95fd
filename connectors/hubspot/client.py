"""Calls to HubSpot: one pool, a timeout on each, and a pace within the account's limits."""

import json
import time
from collections import deque
from contextlib import suppress
from typing import Any

from hubspot.crm.objects import ApiClient, ApiException, Configuration
from urllib3 import Retry, exceptions

from config.hubspot import APPOINTMENTS, HubSpotSettings
from connectors.channel import ChannelError

VERSION = "2026-09"
READS = ("/batch/read", "/search")
TRIES = 3
WINDOW_SECONDS = 10.0
DAILY_PROBE_SECONDS = 600
LIMIT = "X-HubSpot-RateLimit-"


class Refused(ChannelError):
    """HubSpot has understood the request, and will not do it."""

    def __init__(self, status: int, category: str) -> None:
        super().__init__(f"HubSpot refused a request with {status} {category}.", permanent=True)


class LacksScope(ChannelError):
    def __init__(self, scope: str) -> None:
        super().__init__(f"The service key lacks the scope {scope}.", permanent=True)


class Pace:
    """At most so many calls in any span of so many seconds."""

    def __init__(self, calls: int, seconds: float) -> None:
        self.calls, self.seconds = calls, seconds
        self._ended: deque[float] = deque()
        self._free_at = 0.0

    def wait(self) -> None:
        while len(self._ended) >= self.calls:
            self._free_at = max(self._free_at, self._ended.popleft() + self.seconds)
        time.sleep(max(0, self._free_at - time.monotonic()))

    def count(self, spent: bool = False) -> None:
        """A call counts from its end, as HubSpot may have seen it as late as that."""
        self._ended.append(time.monotonic())
        if spent:
            self._free_at = time.monotonic() + self.seconds


class Client:
    def __init__(self, settings: HubSpotSettings) -> None:
        self.settings = settings
        configuration = Configuration(host=settings.api_url)
        configuration.retries = Retry(total=0, redirect=0, respect_retry_after_header=False)
        # The typed APIs know only the undated paths, and each would open a pool of its own.
        key = settings.service_key.get_secret_value()
        self._api = ApiClient(configuration, "Authorization", f"Bearer {key}")
        self._pace = Pace(settings.calls_per_ten_seconds, WINDOW_SECONDS)
        self.search_pace = Pace(4, 1)

    def call(self, method: str, area: str, path: str, body: Any = None, once: bool = False) -> Any:
        """`area` is objects or properties. `once` is for a call that must not land twice."""
        for tries in range(1, TRIES + 1):
            try:
                return self._send(method, area, path, body)
            except ApiException as error:
                failure = self._failure(error, area, method == "GET" or path in READS)
                unknown = not 400 <= error.status < 500
            except (exceptions.HTTPError, ValueError) as error:
                cause = getattr(error, "reason", None) or error
                failure = ChannelError(f"HubSpot gave no usable answer ({type(cause).__name__}).")
                failure.permanent, unknown = isinstance(cause, exceptions.ReadTimeoutError), True
            too_long = failure.retry_after > WINDOW_SECONDS
            if failure.permanent or too_long or (once and unknown) or tries == TRIES:
                break
            time.sleep(failure.retry_after or self.settings.beat_seconds * tries)
        raise failure

    def _send(self, method: str, area: str, path: str, body: Any) -> Any:
        pace, spent = self.search_pace if path == "/search" else self._pace, False
        pace.wait()
        try:
            response = self._api.call_api(
                f"/crm/{area}/{VERSION}/{self.settings.object_type}{path}",
                method,
                header_params={"Accept": "application/json"},
                body=body,
                _preload_content=False,
                _request_timeout=self.settings.timeout_seconds,
            )
            content = response.data
            if most := int(response.headers.get(f"{LIMIT}Max", 0)):
                pace.calls = min(self.settings.calls_per_ten_seconds, most)
                # Other processes draw on the same allowance.
                spent = response.headers.get(f"{LIMIT}Remaining") == "0"
        finally:
            pace.count(spent)
        return {} if response.status == 204 else json.loads(content)

    def _failure(self, error: Any, area: str, reading: bool) -> ChannelError:
        """HubSpot's own messages quote values, so only its codes are kept."""
        status, headers, body, wait = error.status, error.headers or {}, {}, 0.0
        with suppress(ValueError, TypeError):
            body = dict(json.loads(error.body))
        with suppress(ValueError):
            wait = float(headers.get("Retry-After", 0))
        if status == 401:
            return ChannelError("HubSpot does not accept the service key.", permanent=True)
        if status == 403:
            kind = "appointments" if self.settings.object_type == APPOINTMENTS else "custom"
            scope = f"crm.{'schemas' if area == 'properties' else area}.{kind}"
            scope += ".read" if reading else ".write"
            return LacksScope(scope)
        if status == 429 and body.get("policyName") == "DAILY":
            text = "HubSpot's daily limit is spent."
            return ChannelError(text, retry_after=wait or DAILY_PROBE_SECONDS)
        if status == 429:
            interval = 1 if body.get("policyName") == "SECONDLY" else WINDOW_SECONDS
            interval = float(headers.get(f"{LIMIT}Interval-Milliseconds", 0)) / 1000 or interval
            return ChannelError("HubSpot's rate limit is reached.", retry_after=wait or interval)
        if status in (400, 404, 409):
            category = str(body.get("category", ""))
            return Refused(status, category if category.isidentifier() else "")
        return ChannelError(f"HubSpot answered {status}.", retry_after=wait or 2 * (status == 423))
