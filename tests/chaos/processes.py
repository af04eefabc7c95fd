"""The programs that the run kills: workers, and Prefect's server."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

import httpx

from tests.support.programs import free_port


class Server:
    """Keeps its port and its log from one life to the next."""

    def __init__(self, command, environment, log):
        port = free_port()
        self.address, self.log, self.is_paused = f"http://127.0.0.1:{port}", log, False
        self._command, self._environment = [*command, "--port", str(port)], environment
        self._changing = RLock()
        self.start()

    @property
    def age(self):
        return time.monotonic() - self._started if self._process.poll() is None else -1

    def start(self):
        with self._changing, self.log.open("a") as log:
            self._started, self._is_wanted = time.monotonic(), True
            self._process = subprocess.Popen(
                self._command,
                env=self._environment,
                cwd=Path(__file__).parents[2],
                stdout=log,
                stderr=log,
            )

    def supervise(self):
        """`serve` will not start without its database, and leaves the next try to a supervisor."""
        with self._changing:
            if self._is_wanted and self._process.poll() is not None:
                self.start()

    def kill(self):
        with self._changing:
            self._is_wanted = False
            self._process.kill()
            self._process.wait()

    @contextmanager
    def paused(self):
        self.is_paused = True
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)
            self.is_paused = False

    def says(self, path):
        """Its answer, or None while it has none."""
        assert self._process.poll() is None, f"it ended by itself:\n{self.log.read_text()[-2000:]}"
        with suppress(httpx.HTTPError):
            return httpx.get(self.address + path, trust_env=False).raise_for_status().json()
        return None


@contextmanager
def running_prefect():
    with TemporaryDirectory(prefix="prefect") as home:
        quiet = {"PREFECT_SERVER_ANALYTICS_ENABLED": "false", "DO_NOT_TRACK": "1"}
        environment = os.environ | quiet | {"PREFECT_HOME": home, "PREFECT_UI_ENABLED": "false"}
        app = "--factory", "prefect.server.api.server:create_app", "--log-level", "error"
        server = Server([sys.executable, "-m", "uvicorn", *app], environment, Path(home, "log"))
        try:
            yield server
        finally:
            server.kill()
