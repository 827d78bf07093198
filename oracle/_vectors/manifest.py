"""The manifest, and the fingerprints that it holds."""

import hashlib
import json
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from oracle._core.data import data_path
from oracle._core.errors import OracleError, quote
from oracle._core.flat_json import FORMAT
from oracle._rules.spec import Spec

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def parse_manifest(content: bytes, path: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(content)
        version, files = manifest["format"], manifest["files"]
        if version == FORMAT and not (
            isinstance(manifest["specs"], dict)
            and all(isinstance(entry["sha256"], str) for entry in files.values())
            and not any(".." in Path(name).parts or Path(name).anchor for name in files)
        ):
            raise ValueError
    except MALFORMED:
        raise OracleError(f"{path} is not a manifest that odds-oracle wrote") from None
    if version != FORMAT:
        raise OracleError(f"{path} has format {quote(version)}; this release reads format {FORMAT}")
    return manifest


def source_sha256(spec: Spec) -> str:
    """A fingerprint of the user's own spec files, to tell when their vectors are out of date."""
    return sha256(_with_unix_ends(_own_files(spec)))


def is_source_of(spec: Spec, fingerprint: str) -> bool:
    """Release 1.0 hashed the files with whatever line ends they had."""
    files = _own_files(spec)
    unix = _with_unix_ends(files)
    return fingerprint in map(sha256, (unix, unix.replace(b"\n", b"\r\n"), b"".join(files)))


def _own_files(spec: Spec) -> list[bytes]:
    built_in = data_path("spec")
    return [path.read_bytes() for path in spec.lineage if built_in not in path.parents]


def _with_unix_ends(files: list[bytes]) -> bytes:
    return b"".join(each.removeprefix(BOM_UTF8) for each in files).replace(b"\r\n", b"\n")
