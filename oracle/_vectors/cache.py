"""Work on a user's spec, kept in their cache folder under a fingerprint of all that it rests on.

Whatever is wrong with the folder or an entry, the work is only done again.
"""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from oracle._core.data import data_path
from oracle._core.errors import OracleError
from oracle._core.files import write_whole
from oracle._rules.spec import Spec
from oracle._specs.load import load_relative
from oracle._vectors.manifest import MALFORMED

FOLDER_VARIABLE = "ODDS_ORACLE_CACHE"
CLOSING_VARIABLE = "ODDS_ORACLE_CLOSING"
_SUFFIX = ".odds-oracle"
_MOST_ENTRIES = 500


def is_closing_on() -> bool:
    return os.environ.get(CLOSING_VARIABLE, "").lower() != "off"


def cached(what: str, spec: Spec, make: Callable[[], Any]) -> Any:
    """What `make` gives, which must come back from JSON as it went in."""
    if (folder := _folder()) is None:
        return make()
    try:
        key = _key(what, spec)
    except (OSError, OracleError, *MALFORMED):  # making it says what is wrong, if anything is
        return make()
    path = folder / f"{key}{_SUFFIX}"
    with suppress(OSError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(key, content):
            return json.loads(content)
    made = make()
    with suppress(OSError, OracleError, *MALFORMED):
        if key == _key(what, spec):  # a file may have been edited meanwhile
            content = json.dumps(made).encode()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, _checksum(key, content) + b"\n" + content)
            _drop_oldest(folder)
    return made


def _folder() -> Path | None:
    if given := os.environ.get(FOLDER_VARIABLE):
        return None if given.lower() == "off" else Path(given)
    from platformdirs import user_cache_path

    return user_cache_path("odds-oracle", appauthor=False)


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).hexdigest().encode()


def _drop_oldest(folder: Path) -> None:
    entries = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
    for path in entries[:-_MOST_ENTRIES]:
        path.unlink()


def _key(what: str, spec: Spec) -> str:
    return _fingerprint([f"{what} {is_closing_on()}".encode(), _our_own(), *_parts(spec)])


def _parts(spec: Spec) -> Iterator[bytes]:
    """The spec's rules, its files, the files beside those, and the specs that witnesses name."""
    yield json.dumps([spec.id, spec.document.plain()]).encode()
    for path in spec.lineage:
        if not path.is_file():
            raise ValueError  # a pipe cannot be read again
        yield path.read_bytes()
        witnesses, added = (path.with_suffix(f".{kind}.jsonl") for kind in ("witnesses", "cases"))
        yield added.read_bytes() if added.exists() else b""
        yield (lines := witnesses.read_bytes() if witnesses.exists() else b"")
        if b"unlike:" in lines.replace(b"\0", b"") and data_path("spec") not in path.parents:
            for goal in (json.loads(line)["goal"] for line in lines.splitlines() if line.strip()):
                if (other := goal.removeprefix("unlike:")) != goal:
                    rules = load_relative(other, spec.lineage[0].parent).document
                    yield json.dumps(rules.plain()).encode()


@cache
def _our_own() -> bytes:
    """Our code and built-in specs, which say more than a version does, and the Python's version."""
    code = Path(__file__).parents[1]
    paths = sorted([*code.rglob("*.py"), *data_path("spec").rglob("*.*")], key=str)
    return _fingerprint([sys.version.encode(), *map(Path.read_bytes, paths)]).encode()


def _fingerprint(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
