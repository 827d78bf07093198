"""Putting built files into a folder without harming anything that is already there."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oracle._core.errors import OracleError
from oracle._rules.spec import Spec
from oracle._vectors.manifest import parse_manifest, sha256
from oracle._vectors.model import MANIFEST

Manifest = Mapping[str, Any]


def earlier_manifest(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    try:
        return parse_manifest(path.read_bytes(), path) if path.exists() else None
    except OracleError as error:
        raise OracleError(f"{error}; move it away, or choose another --out") from None


def differences(folder: Path, files: Mapping[str, bytes], earlier: Manifest | None) -> list[str]:
    changed = _changed(folder, files)
    found = [f"{'differs' if (folder / n).exists() else 'missing'}: {folder / n}" for n in changed]
    return found + [f"no longer generated: {path}" for path in _stale(folder, files, earlier)]


def publish(
    folder: Path, files: Mapping[str, bytes], earlier: Manifest | None, specs: Sequence[Spec]
) -> int:
    """Returns how many files changed. All are written in full before the first is moved in."""
    changed, stale = _changed(folder, files), _stale(folder, files, earlier)
    listed = earlier["files"] if earlier else {}
    for name in changed:
        if name != MANIFEST and name not in listed:
            _refuse_foreign(folder / name)
    _refuse_changed_ids(folder, {name: files[name] for name in changed}, earlier, specs)

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".generating-") as staging:
        drafts = [Path(staging, str(position)) for position in range(len(changed))]
        for draft, name in zip(drafts, changed, strict=True):
            draft.write_bytes(files[name])
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for draft, name in zip(drafts, changed, strict=True):  # the manifest is last
            draft.replace(folder / name)
    for path in stale:
        path.unlink()
    return len(changed) + len(stale)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _changed(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    return [name for name, content in files.items() if _content(folder / name) != content]


def _as_written(folder: Path, name: str, earlier: Manifest | None) -> bytes | None:
    """The file's content, if it is still exactly what an earlier run wrote."""
    entry = earlier["files"].get(name) if earlier else None
    content = _content(folder / name)
    return content if entry and content and sha256(content) == entry["sha256"] else None


def _stale(folder: Path, files: Mapping[str, bytes], earlier: Manifest | None) -> list[Path]:
    dropped = earlier["files"].keys() - json.loads(files[MANIFEST])["files"] if earlier else set()
    return [folder / name for name in sorted(dropped) if _as_written(folder, name, earlier)]


def _refuse_foreign(path: Path) -> None:
    """A file that no manifest lists may still be ours, from a run that was interrupted."""
    content = _content(path)
    if content is None:
        return
    with suppress(ValueError, KeyError, TypeError):
        file = json.loads(content)
        if file["$schema"].startswith(("../", "schemas/")) and file["format"] and file["spec"]:
            return
    raise OracleError(f"{path} was not written by generate; move it away, or choose another --out")


def _refuse_changed_ids(
    folder: Path, changed: Mapping[str, bytes], earlier: Manifest | None, specs: Sequence[Spec]
) -> None:
    """A built-in id's input and answer never change, and it goes only by being retired."""
    if not earlier or MANIFEST not in changed:
        return
    built_in = {spec.id for spec in specs if spec.built_in}
    retired = {entry["id"] for entry in json.loads(changed[MANIFEST])["retired"]}
    for name, content in changed.items():
        entry = earlier["files"].get(name, {})
        before = _as_written(folder, name, earlier)
        if before and "cases" in entry and entry.get("spec") in built_in:
            now = _answers(content)
            for case_id, answer in _answers(before).items():
                if now.get(case_id) != (None if case_id in retired else answer):
                    raise OracleError(
                        f"the case {case_id} in {folder} would change or vanish; retire its id in "
                        "spec/suite.yaml and issue a new one"
                    )


def _answers(content: bytes) -> dict[str, Any]:
    return {
        case["id"]: (case["input"], case.get("output")) for case in json.loads(content)["cases"]
    }
