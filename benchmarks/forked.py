"""Runs a command in a fork of a process that has started up and done no more."""

import os
import sys
import time
from multiprocessing import get_context

from benchmarks.measuring import megabytes
from shiftlock import cli

FORKS = get_context("forkserver")
FORKS.set_forkserver_preload([__name__])


def run_command(arguments, environment, log):
    """Its seconds, and its peak of resident memory in MB."""
    ours, theirs = FORKS.Pipe()
    process = FORKS.Process(target=_run, args=(arguments, environment, log, theirs))
    process.start()
    process.join()
    assert process.exitcode == 0, (arguments, log.read_text()[-2_000:])
    return ours.recv()


def _run(arguments, environment, log, answer):
    os.environ.update(environment)
    sys.argv = ["shiftlock", *arguments]
    sys.stdout = sys.stderr = log.open("w")
    started = time.perf_counter()
    try:
        cli.main()
    finally:
        sys.stdout.flush()
        answer.send((time.perf_counter() - started, megabytes(os.getpid(), "VmHWM")))
