"""A throwaway PostgreSQL on loopback."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

import psycopg

from tests.support.programs import find_program, free_port


class Postgres:
    def __init__(self, durable):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(find_program("initdb", *debian)).parent
        self.folder, self.port = Path(mkdtemp(prefix="shiftlock-postgres-")), free_port()
        self.options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {'' if durable else '-F'}"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd="/", stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self.options)

    def stop(self):
        self.run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_postgres(durable=False):
    server = Postgres(durable)
    server.start()
    try:
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.folder)
