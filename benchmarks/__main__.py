"""Runs every benchmark, or one: python -m benchmarks [NAME [the numbers that its main takes]]."""

import os
import sys
import time
from importlib import import_module

ALL = "burst operations reading service slack email hubspot payments"

# An installed Shiftlock has its bytecode, and buffers its output.
for variable in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
    os.environ.pop(variable, None)

for name in sys.argv[1:2] or ALL.split():
    module, started = import_module(f"benchmarks.{name}"), time.monotonic()
    print(f"\n== {name}: {module.__doc__.splitlines()[0]}", flush=True)
    module.main(*map(int, sys.argv[2:]))
    print(f"({name} took {time.monotonic() - started:.0f} s)", flush=True)
