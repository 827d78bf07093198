"""For a file of no known format: what it holds, and which of that is likely to be which field."""

import shlex
from collections.abc import Collection, Sequence

from oracle._audit.reading.columns import LABELS, names_under
from oracle._audit.reading.paths import plain_name

_MOST_LISTED = 60


def suggested_mapping(paths: Sequence[str], found: Collection[str] = ()) -> dict[str, str]:
    """Each field that is still to be found, with the path whose last keys name it best."""
    mapping: dict[str, str] = {}
    free = [path for path in paths if "." in path or not _names_one_of(path, found)]
    for table in ("names", "likely", "possible"):
        for field, names in names_under(table).items():
            if field in mapping or field in found or field in LABELS:
                continue
            for name in map(plain_name, [field, *names] if table == "names" else names):
                if path := next((each for each in free if name in _endings(each)), None):
                    mapping[field] = path
                    free.remove(path)
                    break
    return mapping


def _names_one_of(column: str, fields: Collection[str]) -> bool:
    names = [
        name
        for field in fields
        for table in ("names", "likely")
        for name in (field, *names_under(table).get(field, ()))
    ]
    return plain_name(column) in map(plain_name, names)


def _endings(path: str) -> set[str]:
    steps = path.split(".")
    return {plain_name(steps[-1]), plain_name("".join(steps[-2:]))}


def how_to_map(paths: Sequence[str], found: Collection[str] = ()) -> str:
    listed = ", ".join(paths[:_MOST_LISTED]) + ", ..." * (len(paths) > _MOST_LISTED)
    pairs = [f"{field}={path}" for field, path in suggested_mapping(paths, found).items()]
    options = " ".join(f"--map {shlex.quote(pair)}" for pair in pairs)
    return (
        (f"It holds: {listed}. " if paths else "")
        + (f"Try {options} if those fit, or" if pairs else "Name its columns with --map, or")
        + " describe it in a YAML file for --format"
    )
