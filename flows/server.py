"""Finds the Prefect server that is configured, or runs a local one. Imports no Prefect."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

USUAL_PORT = 4200
# The server ends when its standard input closes, so it cannot outlive us even if we are killed.
_PROGRAM = """
import os, socket, sys, threading, uvicorn
threading.Thread(target=lambda: (os.read(0, 1), os._exit(0)), daemon=True).start()
os.nice(10)
config = uvicorn.Config("prefect.server.api.server:create_app", factory=True, log_level="error")
uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
"""


def configured_url() -> str | None:
    """Prefect fixes its settings as it is imported, so another process asks for them."""
    if url := os.environ.get("PREFECT_API_URL"):
        return url
    ask = "from prefect.settings import get_current_settings as s; print(s().api.url or '')"
    answer = subprocess.run([sys.executable, "-P", "-c", ask], capture_output=True, text=True)
    return answer.stdout.strip() or None


class LocalServer:
    """Keeps its data in a folder of ours, and points this process's Prefect at itself."""

    def __init__(self, folder: Path, port: int = USUAL_PORT) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder, self._listener = folder, _listener(port)
        self._process: subprocess.Popen[bytes] | None = None
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        os.environ.update(PREFECT_HOME=str(folder), PREFECT_API_URL=f"{self.address}/api")

    def keep_running(self) -> None:
        if self._process and self._process.poll() is None:
            return
        settings = {
            "PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{self._folder}/prefect.db",
            "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(self._folder / "ui"),
            "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
            "PREFECT_SERVER_CORS_ALLOWED_ORIGINS": self.address,
        }
        with (self._folder / "server.log").open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, str(self._listener.fileno())],
                pass_fds=[self._listener.fileno()],
                env={k: v for k, v in os.environ.items() if not k.startswith("SHIFTLOCK_")}
                | settings,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def is_up(self) -> bool:
        with suppress(httpx.HTTPError):
            return httpx.get(f"{self.address}/api/health", timeout=2, trust_env=False).is_success
        return False

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(2)
            self._process.kill()
            self._process.wait()


def _listener(port: int) -> socket.socket:
    """Ours from the start, so that no other server can take the port and get our records."""
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))
    return socket.create_server(("127.0.0.1", 0))
