"""Where each game's code lives. The engines reach a game only through here, and only when needed.

A home is a package with one module for each engine: `rules`, `operations`, `cases`, `goals`,
`model`, `faults`, `rarity`, `tables`, `commands` and `play`. A game with Python of its own has a
folder in `_games`. A game that is declared in YAML lives in the kind that draws its outcome.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_CURVE, _DRAWS = "oracle._kinds.curve", "oracle._kinds.draws"


@cache
def coded_games() -> dict[str, str]:
    """The home of each game that has Python of its own."""
    rules = (Path(__file__).parent.parent / "_games").glob("*/rules.py")
    return {name: f"oracle._games.{name}" for name in sorted(path.parent.name for path in rules)}


def declared_home(outcome_kind: str) -> str:
    return _CURVE if outcome_kind == "curve" else _DRAWS


def all_homes() -> list[str]:
    return [home for home in (*coded_games().values(), _CURVE, _DRAWS) if has_part(home, "cases")]


def has_part(home: str, name: str) -> bool:
    return _holder(home, name) is not None


def part(home: str, name: str) -> Any:
    return import_module(f"{_holder(home, name) or home}.{name}")


@cache
def _holder(home: str, name: str) -> str | None:
    """A game that has nothing to add to a part takes it from the `KIND` that it names."""
    if find_spec(f"{home}.{name}"):
        return home
    kind = getattr(import_module(home), "KIND", None)
    return _holder(kind, name) if kind else None
