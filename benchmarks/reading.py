"""The grammar's time for each message with 2,000 people, and how it grows with the text."""

import json
import time
from pathlib import Path
from statistics import median

from benchmarks.measuring import print_table
from benchmarks.workload import Business
from domain.reading import grammar
from domain.reading.vocabulary import vocabulary_of

INBOXES = Path(__file__).parents[1] / "tests" / "messages"
SIZES = 100, 1_000, 10_000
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
    middle, slow = f"{median(times):.2f}", f"{times[len(times) * 99 // 100]:.2f}"
    heading = "Labelled messages, each read once", "Median, ms", "99%, ms"
    print_table(heading, [(f"{len(texts):,}", middle, slow)])

    def quickest(filler, size):
        return f"{min(milliseconds((filler * size)[:size]) for _ in range(3)):.2f}"

    rows = ((name, *(quickest(filler, size) for size in SIZES)) for name, filler in FILLERS.items())
    print_table(("ms", *(f"{size:,} characters" for size in SIZES)), rows)
