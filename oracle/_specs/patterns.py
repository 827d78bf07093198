"""Patterns that stand for several specs: over their ids, or over the user's files."""

import glob
import os
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from oracle._core.errors import OracleError, listing, quote, suggest
from oracle._specs.lineage import YAML_SUFFIXES
from oracle._specs.load import built_in_paths, is_fragment

PROJECT_FILE = Path("odds-oracle.yaml")


def is_pattern(reference: str) -> bool:
    """Whether it has a wildcard. The name of an existing file is never a pattern."""
    return any(sign in reference for sign in "*?[") and not os.path.exists(reference)


def expand_specs(
    references: Iterable[str], known_ids: Callable[[], Iterable[str]] = built_in_paths
) -> dict[str, bool]:
    """Each id or path that the references stand for, and whether the user named it.

    Only an id that was matched by a pattern is not named: the user may not offer that game.
    """
    expanded: dict[str, bool] = {}
    for reference in references:
        if not reference:
            raise OracleError(
                "a spec is named by an id, a file or a pattern, and this name is empty"
            )
        if not is_pattern(reference):
            expanded[reference] = True
            continue
        known = list(known_ids())
        if ids := [name for name in known if fnmatchcase(name.lower(), reference.lower())]:
            expanded |= {name: expanded.get(name, False) for name in ids}
        else:
            expanded |= dict.fromkeys(_spec_files(reference, known), True)
    return expanded


def _spec_files(pattern: str, known_ids: list[str]) -> list[str]:
    paths = sorted(glob.glob(pattern, recursive=True))
    files = [path for path in paths if path.lower().endswith(YAML_SUFFIXES)]
    if specs := [path for path in files if holds_a_spec(path)]:
        return specs
    if files:
        raise OracleError(
            f"{quote(pattern)} matches only {listing(files)}, in which no game is named"
        )
    message = f"no spec id or YAML file matches {quote(pattern)}"
    if pattern.lower().endswith(YAML_SUFFIXES):
        raise OracleError(message)
    raise OracleError(f"{message}; {suggest(pattern.strip('*?'), known_ids)}")


def holds_a_spec(path: str) -> bool:
    """Whether a file is meant as a spec: it is neither a fragment nor the project file."""
    return Path(path).name != PROJECT_FILE.name and not is_fragment(path)
