"""Runs the benchmarks that are named, or all of them."""

import sys
from importlib import import_module

ALL = "burst scale reading service slack email hubspot desk reports"

for name in sys.argv[1:] or ALL.split():
    module = import_module(f"benchmarks.{name}")
    print(f"\n== {module.__doc__.splitlines()[0]}", flush=True)
    module.main()
