"""The files that an audit is given, with those in its folders."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from oracle._core.errors import OracleError

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".xlsx")


def files_in(paths: Iterable[Path], others: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The files to read, and those in folders that are of no kind that holds bets.

    `others` are passed over in a folder, as the run uses them for something else.
    """
    used = set(map(os.path.realpath, others))
    files: dict[str, Path] = {}
    passed_over = []
    for path in paths:
        if not path.is_dir():
            files.setdefault(os.path.realpath(path), path)
            continue
        inside = [each for each in _within(path) if os.path.realpath(each) not in used]
        wanted = [each for each in inside if each.suffix.lower() in _SUFFIXES]
        if not wanted:
            raise OracleError(f"{path} holds no file that ends in {', '.join(_SUFFIXES)}")
        passed_over += [each for each in inside if each.suffix.lower() not in _SUFFIXES]
        for each in wanted:
            files.setdefault(os.path.realpath(each), each)
    return list(files.values()), passed_over


def _within(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = _visible(folders)
        yield from filter(Path.is_file, (Path(parent, name) for name in _visible(names)))


def _visible(names: list[str]) -> list[str]:
    """In the order of their numbers, so that day 2 comes before day 10."""
    shown = (name for name in names if not name.startswith((".", "__MACOSX", "~$")))
    return sorted(shown, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name))
