"""What the benchmarks share: clocks, memory, a light HTTP client and tables."""

import asyncio
import json
import re
import time
from pathlib import Path
from statistics import median

CLIENTS = 200
# Long enough for whatever a message leaves running in the background.
PAUSE_SECONDS = 0.1


def seconds_of(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_when_idle(handle, messages):
    times = []
    for message in messages:
        time.sleep(PAUSE_SECONDS)
        times.append(seconds_of(handle, message))
    return median(times)


def megabytes(pid, field):
    """VmRSS is what a process has now, and VmHWM its peak."""
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def post_all(api, messages, clients=CLIENTS):
    """Returns when each has its answer. Bare sockets, as they share the cores with the service."""
    waiting, address = iter(messages), api.base_url
    head = (
        f"POST /api/messages HTTP/1.1\r\nHost: {address.host}\r\n"
        f"Authorization: {api.headers['Authorization']}\r\n"
        "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    ).encode()

    async def client():
        reader, writer = await asyncio.open_connection(address.host, address.port)
        for message in waiting:
            body, status = json.dumps(message).encode(), None
            while status != b"200":
                writer.write(head % len(body) + body)
                headers = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
                status = headers[9:12]
                assert status in (b"200", b"202", b"429"), headers
                if status == b"429":
                    await asyncio.sleep(0.05)
        writer.close()

    async def together():
        await asyncio.gather(*(client() for _ in range(clients)))

    asyncio.run(together())


def print_table(heading, rows):
    """In Markdown."""
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n", end="\n\n", flush=True)
