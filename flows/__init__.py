"""Prefect flows: wiring only."""

import os

# Prefect reads these as it is imported, and its server and workers inherit them.
for name, value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}.items():
    os.environ.setdefault(name, value)

# On every run of ours, so that clearing old ones touches nobody else's.
PREFIX = "shiftlock-"
