"""Finding and running real programs."""

import os
import resource
import shutil
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

SHIFTLOCK = str(Path(sys.executable).with_name("shiftlock"))


def find_program(name, *folders):
    """Skips the test without it, except in CI."""
    if path := shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]])):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=90):
    """Waits for a true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return value


def processes_with(variable):
    """The ids of the processes that have this NAME=VALUE in their environment."""
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if variable.encode() in environment.read_bytes().split(b"\0"):
                found.append(int(environment.parent.name))
    return found


def with_limit(name, size):
    """A `preexec_fn` that caps a process's address space ("AS") or its files ("FSIZE")."""
    return lambda: resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (size, size))
