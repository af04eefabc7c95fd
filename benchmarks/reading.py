"""The grammar's time for each message with 2,000 people, and how it grows with the text."""

import json
import time
from pathlib import Path
from statistics import median

from benchmarks.workload import Business
from domain.reading import grammar
from domain.reading.vocabulary import vocabulary_of

INBOXES = Path(__file__).parents[1] / "tests" / "messages"
FILLERS = {
    "prose": "My car is in the shop and the bus was late again. ",
    "requests": "drop my Friday close and take Saturday open, ",
    "shift words": "friday open at the close and ",
    "digits": "7-3 14/3 ",
    "one word": "a",
}


def main():
    with Business(people=2_000, shifts=1_000).installed() as shop:
        vocabulary = vocabulary_of(shop.store.house())

    def milliseconds(text):
        started = time.perf_counter()
        grammar.read(text, vocabulary)
        return (time.perf_counter() - started) * 1000

    files = sorted(INBOXES.glob("*/cases.jsonl"))
    texts = [json.loads(line)["text"] for file in files for line in file.read_text().splitlines()]
    times = sorted(map(milliseconds, texts))
    print(
        f"{len(texts):,} labelled messages, each read once: median {median(times):.2f} ms,", end=" "
    )
    print(f"99% {times[len(times) * 99 // 100]:.2f} ms")
    for name, filler in FILLERS.items():
        texts = ((filler * size)[:size] for size in (100, 1_000, 10_000))
        shown = ", ".join(f"{min(milliseconds(text) for _ in range(3)):.2f}" for text in texts)
        print(f"{name} of 100, 1,000 and 10,000 characters: {shown} ms")
