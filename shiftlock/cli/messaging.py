"""Commands that hand messages to the pipeline."""

import json
import sys
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, BinaryIO, TypeVar

import typer
from pydantic import ValidationError

from domain.errors import ShiftlockError
from domain.messages import MAX_MESSAGE_BYTES, Envelope, Result, faults
from domain.text import one_line
from shiftlock.cli.common import JsonOption, Progress, open_store, send_notices
from shiftlock.evaluation import Case, Score
from tasks import pipeline
from tasks.rehearsal import rehearse

app = typer.Typer()
Line = TypeVar("Line", bound=Envelope)
Lines = Annotated[typer.FileBinaryRead, typer.Argument(metavar="FILE", help="JSON Lines, or -.")]


@app.command(epilog='Example: shiftlock ask --as ana@example.com "can I take Saturday morning?"')
def ask(
    text: str,
    sender: Annotated[str, typer.Option("--as", metavar="EMAIL", help="Who is writing.")],
    as_json: JsonOption = False,
) -> None:
    """Send one message and print its answer."""
    try:
        envelope = pipeline.envelope_of(sender, text.encode(errors="replace").decode())
    except ValidationError as error:
        raise ShiftlockError(faults(error)) from None
    for result in filter(None, pipeline.answer(open_store(), [envelope])):
        print(json.dumps(result.as_json(envelope.id)) if as_json else result.reply or "(no reply)")
    sys.stdout.flush()
    send_notices()


@app.command(epilog="Example: shiftlock ingest messages.jsonl --json")
def ingest(
    file: Lines,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Read each; change nothing.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Handle a file of messages in order: one object a line, with id, sender, text and sent_at."""
    store, reader, done = open_store(), _Reader(file), 0
    lines = reader.read(Envelope)
    with Progress("Reading messages") as progress:
        while chunk := list(islice(lines, store.settings.batch_size)):
            envelopes = [envelope for _, envelope in chunk]
            results = (rehearse if dry_run else pipeline.answer)(store, envelopes)
            for (number, envelope), result in zip(chunk, results, strict=True):
                if result is None:
                    reader.refuse(number, f"another message already has the id {envelope.id!r}")
                else:
                    print(
                        json.dumps(result.as_json(envelope.id))
                        if as_json
                        else _row(envelope, result)
                    )
            sys.stdout.flush()
            done += len(chunk)
            progress.status = f"Handled {done:,} messages"
    if not dry_run:
        send_notices()
    raise typer.Exit(1 if reader.refused else 0)


@app.command("eval", epilog="Example: shiftlock eval cases.jsonl --show wrong")
def evaluate(
    file: Lines,
    show: Annotated[
        list[str] | None, typer.Option(metavar="wrong|passed", help="Print such cases.")
    ] = None,
) -> None:
    """Score the readers on labelled messages. Changes nothing; exits 1 if any is read wrongly."""
    store, reader = open_store(), _Reader(file)
    cases = [case for _, case in reader.read(Case)]
    scores = []
    for model in dict.fromkeys((None, store.settings.model)):
        title = f"Grammar and {model}" if model else "Grammar alone"
        with Progress(f"{title}: reading {len(cases):,} cases"):
            scores.append(Score(cases, rehearse(store, cases, with_model=bool(model))))
        print(title, scores[-1].table(), *scores[-1].examples(show or []), "", sep="\n")
    raise typer.Exit(1 if reader.refused or any(score.wrong for score in scores) else 0)


def _row(envelope: Envelope, result: Result) -> str:
    return f"{one_line(envelope.id)}: {result.outcome}. {result.reply}".replace("\n", "\n    ")


class _Reader:
    """JSON Lines, where a bad line is reported and costs no other line its turn."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.refused = 0

    def refuse(self, number: int, why: str) -> None:
        self.refused += 1
        print(f"Error: line {number} was not handled: {why}.", file=sys.stderr)

    def read(self, model: type[Line]) -> Iterator[tuple[int, Line]]:
        for number in count(1):
            line = self._file.readline(MAX_MESSAGE_BYTES + 1)
            if not line:
                return
            if len(line) > MAX_MESSAGE_BYTES:
                self.refuse(number, f"it is over the limit of {MAX_MESSAGE_BYTES:,} bytes")
                while line and not line.endswith(b"\n"):
                    line = self._file.readline(MAX_MESSAGE_BYTES)
            elif line.strip():
                try:
                    yield number, model.model_validate_json(line.decode("utf-8-sig"))
                except UnicodeDecodeError:
                    self.refuse(number, "it is not UTF-8, so save the file as that")
                except ValidationError as error:
                    self.refuse(number, faults(error).replace("line 1 column", "column"))
