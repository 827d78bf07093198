"""`serve`: the oracle as an adapter."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import click

from oracle._cli.references import all_specs
from oracle._cli.terminal import note
from oracle._harness.serve import serve as answer_requests

_SECONDS_BETWEEN_NOTES = 4.0


class _SlowRequestNotes(Thread):
    """Says on standard error that a long request is being worked on. A bar would hide typing."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.ended = Event()
        self._began: float | None = None

    @contextmanager
    def at_work(self) -> Iterator[None]:
        self._began = time.monotonic()
        yield
        self._began = None

    def run(self) -> None:
        while not self.ended.wait(_SECONDS_BETWEEN_NOTES):
            began = self._began
            if began and (seconds := time.monotonic() - began) >= _SECONDS_BETWEEN_NOTES:
                note(f"still working on one request, after {seconds:.0f} s")


@click.command()
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC",
    help="Also serve this file, or all that match a pattern such as 'specs/*.yaml'.",
)
def serve(references: tuple[str, ...]) -> None:
    """Run the oracle itself as an adapter.

    It answers any valid input under the built-in specs and those given, one JSON object a line:

    \b
    > {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.win_chance", "input": {"target": "2"}}
    < {"seq": 1, "output": "0.495"}
    """
    specs, notes = all_specs(references), _SlowRequestNotes()
    notes.start()
    try:
        answer_requests(sys.stdin.buffer, sys.stdout.buffer, specs, notes.at_work)
    finally:
        notes.ended.set()
