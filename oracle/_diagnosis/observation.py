"""What a diagnosis starts from, and what it finds."""

from dataclasses import dataclass
from typing import Any

from oracle._vectors.model import Case


@dataclass(frozen=True)
class Observation:
    """A case that the implementation answered, with an output or by rejecting it."""

    case: Case
    passed: bool
    rejected: bool
    output: Any


@dataclass(frozen=True)
class Match:
    """A fault or another spec that every observed answer agrees with."""

    kind: str
    """`fault` or `spec`."""
    name: str
    cause: str
    fix: str
    frequency: str | None
    """How often the difference shows in real play, as a sentence, where it can be measured."""
