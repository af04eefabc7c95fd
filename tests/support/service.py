"""`shiftlock serve` as a process of its own."""

import re
from contextlib import contextmanager, suppress

import httpx

from tests.support.programs import eventually, free_port

TOKEN = "a-token-for-the-tests"


def address_in(log, restarts=0):
    """Where the service listens, once it has restarted so many times."""
    [address] = eventually(lambda: re.findall(r"Shiftlock: (\S+)\n", log.read_text())[restarts:])
    return address


@contextmanager
def serving(shop, **env):
    """Yields a client with the token, and the process as its `process`.

    Unless `env` says otherwise, Prefect's address is a port where nothing listens.
    """
    env = {
        "SHIFTLOCK_API_TOKEN": TOKEN,
        "PREFECT_API_URL": f"http://127.0.0.1:{free_port()}/api",
    } | env
    log = shop.store.settings.home / f"serve-{free_port()}.log"
    with log.open("w") as output:
        process = shop.start("serve", "--port", 0, env=env, stdout=output, stderr=output)
    try:
        address = address_in(log)
        headers, limits = (
            {"Authorization": f"Bearer {TOKEN}"},
            httpx.Limits(max_connections=None, keepalive_expiry=2),
        )
        with httpx.Client(base_url=address, headers=headers, timeout=90, limits=limits) as client:
            client.process, client.log = process, log
            eventually(lambda: client.get("/healthz").is_success)
            yield client
    finally:
        process.terminate()
        with suppress(Exception):
            process.communicate(timeout=60)
        process.kill()
