import socket
from typing import Any

import uvicorn
from fastapi import FastAPI

from domain.errors import ShiftlockError


def listen_on(host: str, port: int) -> socket.socket:
    """Opened before the server starts, so that the port can be told and a busy one named."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2_048)
    except OSError as error:
        raise ShiftlockError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: FastAPI, **options: Any) -> uvicorn.Server:
    # An access log would hold message ids, and show who opened which link.
    quiet: dict[str, Any] = {"log_level": "warning", "access_log": False, "server_header": False}
    # Unlike the other parser, h11 limits the size of headers.
    config = uvicorn.Config(app, http="h11", timeout_graceful_shutdown=10, **quiet | options)
    return uvicorn.Server(config)
