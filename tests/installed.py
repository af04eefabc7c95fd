"""Installs Shiftlock in a fresh environment, away from the checkout, and uses it there.

python -m tests.installed [--source wheel|git] [--python PROGRAM]
"""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from zipfile import ZipFile

import httpx

from tests.support.programs import eventually
from tests.support.service import address_in
from tests.support.shop import PEOPLE, SHIFTS, ZONE

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")
PACKAGES = ("shiftlock", "flows", "tasks", "connectors", "config", "domain")


def run(*command, **options):
    started = time.monotonic()
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stdout + done.stderr
    print(f"{time.monotonic() - started:5.1f} s  {Path(command[0]).name} {command[1]}", flush=True)
    return done.stdout


def built_wheel(folder):
    """By way of the source archive, as a release is built."""
    run(UV, "build", "--out-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    ours = run("git", "ls-files", *PACKAGES, cwd=ROOT).split()
    assert not set(ours) - set(ZipFile(wheel).namelist())
    return wheel


def use(program, folder):
    """From a folder whose own modules have the names of our packages."""
    folder.mkdir()
    for name in PACKAGES:
        (folder / f"{name}.py").write_text("raise SystemExit('The wrong module was imported.')")
    (folder / "people.csv").write_text(PEOPLE)
    (folder / "shifts.csv").write_text(SHIFTS)
    env = {"HOME": str(folder), "PATH": os.defpath, "SHIFTLOCK_API_TOKEN": "a-token"}

    def shiftlock(*words):
        return run(program, *words, cwd=folder, env=env)

    assert "All promises hold" in shiftlock("demo")
    shiftlock("init", "--timezone", ZONE)
    shiftlock("import", "people", "people.csv")
    shiftlock("import", "shifts", "shifts.csv")
    assert "You're on" in shiftlock("ask", "--as", "cleo@example.com", "can I take SAT1?")
    log = folder / "serve.log"
    with log.open("w") as output:
        command = [program, "serve", "--port", "0"]
        service = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    try:
        eventually(lambda: "Desk:" in log.read_text() or service.poll() is not None)
        visit(re.search(r"http\S+", shiftlock("desk", "link", "mia@example.com"))[0])
        shiftlock("backup", "saved.zip")
        shiftlock("restore", "saved.zip", "--replace")
        # The service restarts, and needs a Prefect server of its own again.
        wait_for_prefect(address_in(log, restarts=1))
    finally:
        service.terminate()
        service.wait(60)
        print(log.read_text(), end="")
    assert service.returncode == 0 and "Traceback" not in log.read_text()
    shiftlock("check")


def wait_for_prefect(address):
    health = urljoin(address, "/healthz")
    eventually(lambda: httpx.get(health, timeout=90).json()["recording"], seconds=240)


def visit(link):
    token = {"Authorization": "Bearer a-token"}
    address = urljoin(link, "/")
    with httpx.Client(base_url=address, headers=token, timeout=90, follow_redirects=True) as client:
        wait_for_prefect(address)
        message = {"id": "1", "sender": "dev@example.com", "text": "I'll take SAT1"}
        assert client.post("/api/messages", json=message).json()["outcome"] == "taken"
        for page in (client.post(link), client.get(f"/c/{'0' * 32}")):
            parts = set(re.findall(r'(?:href|src)="([^"#]+)"', page.text))
            assert "<html" in page.text and parts
            for part in parts:
                client.get(urljoin(str(page.url), part.replace("&amp;", "&"))).raise_for_status()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", choices=("wheel", "git"), default="wheel")
    parser.add_argument("--python", default=sys.executable)
    chosen = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = built_wheel(folder) if chosen.source == "wheel" else f"git+{ROOT.as_uri()}"
        run(UV, "venv", "--python", chosen.python, folder / "venv", cwd=folder)
        run(UV, "pip", "install", "--python", folder / "venv", source, cwd=folder)
        use(folder / "venv/bin/shiftlock", folder / "work")
    print(f"Shiftlock works as installed from {chosen.source}.")


if __name__ == "__main__":
    main()
