"""A spec's mutants as suspects: one key, number or sign that was copied wrongly."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from oracle._faults.mutants import Mutation, mutations
from oracle._faults.settings import is_money
from oracle._fitting.constants import FIX, dotted, entry_at, freedom_of
from oracle._fitting.suspects import PARAMETER_WEIGHT, Path, Suspect
from oracle._rules.games import seeded_name
from oracle._rules.spec import Spec

_MOST_LISTED = 3_000
_MOST_OF_ONE_KEY = 150
"""A key with more is a table, whose cells are read off the answers instead."""
_WEIGHT = PARAMETER_WEIGHT + 0.05
_LONGEST_VALUE = 100


def slips_of(spec: Spec) -> list[Suspect]:
    by_key: dict[tuple[str, ...], list[Mutation]] = {}
    for mutation in islice(mutations(spec), _MOST_LISTED):
        by_key.setdefault(mutation.path[:2], []).append(mutation)
    few = (each for group in by_key.values() if len(group) <= _MOST_OF_ONE_KEY for each in group)
    return list(dict.fromkeys(_suspect(spec, each) for each in few if _is_small(spec, each)))


def _is_small(spec: Spec, mutation: Mutation) -> bool:
    """Whether it changes something, and less than a whole section.

    The schema is too slow to hold every slip against, so its rule against empty lists is kept here.
    """
    changes = mutation.changes
    if any(value == [] for _, value in _settings(changes, ())):
        return False
    return bool(changes) and (
        len(mutation.path) > 1 or not spec.document[mutation.path[0]].mapping()
    )


def can_reach(spec: Spec, slip: Suspect, op: str) -> bool:
    """Whether a slip can change an operation's answers."""
    section = str(next(iter(slip.settings))[0])
    if op.startswith("seed."):
        return section == "seeds"
    is_round = op in (seeded_name(spec), f"{spec.game}.from_digest")
    return not (is_round and is_money(spec, section))


def _suspect(spec: Spec, mutation: Mutation) -> Suspect:
    settings = dict(_settings(mutation.changes, ()))
    path, value = next(iter(settings.items()))
    name, stated = dotted(path), entry_at(spec, path).plain()
    if len(settings) == 1 and isinstance(value, str) and len(value) <= _LONGEST_VALUE:
        cause = f"They have {name} {value}, where {spec.id} "
        cause += f"has {stated}." if stated else "does not set it."
    elif len(settings) == 1 and value is None:
        cause = f"They lack the {name} of {spec.id}."
    else:
        cause = f"They follow {spec.id}, but for {mutation}."
    # Samples cannot prove a rate, however it was come by.
    freedom = min(freedom_of(settings), 2)
    found = value if isinstance(value, str) else mutation.what
    return Suspect(
        "parameter", name, cause, FIX, _WEIGHT, found, settings=settings, freedom=freedom
    )


def _settings(changes: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if not isinstance(changes, Mapping):
        yield path, changes if isinstance(changes, list | None) else str(changes)
        return
    for key, value in changes.items():
        yield from _settings(value, (*path, key))
