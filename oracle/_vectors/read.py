"""Reading a spec's vector files, each checked against the manifest."""

import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from oracle._core.data import data_path
from oracle._core.errors import OracleError, quote
from oracle._core.flat_json import FORMAT
from oracle._operations.compare import Tolerance
from oracle._operations.table import OPERATIONS
from oracle._specs.load import load_spec
from oracle._specs.model import Spec
from oracle._vectors.model import MANIFEST, TIERS, Case, Suite

_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def source_sha256(spec: Spec) -> str:
    """A fingerprint of the user's own spec files, to tell when their vectors are out of date."""
    built_in = data_path("spec")
    own = [path for path in spec.lineage if built_in not in path.parents]
    return sha256(b"".join(path.read_bytes() for path in own))


def load_suite(reference: str | Spec, vectors: Path | None = None) -> Suite:
    """The cases in `vectors`, else the packaged ones, else ones made now for a user's spec."""
    if vectors is not None:
        return _from_folder(reference, vectors)
    spec = reference if isinstance(reference, Spec) else load_spec(reference)
    if spec.built_in:
        return _from_folder(spec, data_path("vectors"))
    from oracle._vectors.build import build_files  # only a user's spec needs the generator

    files = build_files([spec])
    return _suite(spec.id, spec, files.__getitem__, Path())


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
    except _MALFORMED:
        raise OracleError(f"{path} is not a manifest that odds-oracle wrote") from None
    if version != FORMAT:
        raise OracleError(f"{path} has format {quote(version)}; this release reads format {FORMAT}")
    return manifest


def _from_folder(reference: str | Spec, folder: Path) -> Suite:
    def read(name: str) -> bytes:
        try:
            return (folder / name).read_bytes()
        except OSError as error:
            raise OracleError(
                f"{folder / name}: {error.strerror}; odds-oracle generate writes the vectors"
            ) from None

    if isinstance(reference, str):
        listed = parse_manifest(read(MANIFEST), folder / MANIFEST)["specs"]
        if reference in listed and "source_sha256" in listed[reference]:
            return _suite(reference, None, read, folder)  # a user's vectors stand by themselves
        reference = load_spec(reference)
    return _suite(reference.id, reference, read, folder)


def _suite(spec_id: str, spec: Spec | None, read: Callable[[str], bytes], folder: Path) -> Suite:
    listing = read(MANIFEST)
    manifest = parse_manifest(listing, folder / MANIFEST)
    if spec_id not in manifest["specs"]:
        raise OracleError(
            f"{folder} has no vectors for {spec_id}, only for {', '.join(manifest['specs'])}"
        )
    source = manifest["specs"][spec_id].get("source_sha256")
    if spec and source and source != source_sha256(spec):
        raise OracleError(
            f"{spec.lineage[0]} has changed since the vectors in {folder} were generated; generate "
            f"them again, or use them as they are with --spec {spec_id}"
        )
    cases: list[Case] = []
    for op in OPERATIONS:
        name = f"{spec_id}/{op}.json"
        if name not in manifest["files"]:
            continue
        content = read(name)
        if sha256(content) != manifest["files"][name]["sha256"]:
            raise OracleError(
                f"{folder / name} does not match its SHA-256 in the manifest: it was edited, cut "
                "short or given other line ends; generate it again"
            )
        try:
            cases += _cases(json.loads(content), spec_id, op)
        except _MALFORMED:
            raise OracleError(f"{folder / name} is not a vector file of format {FORMAT}") from None
    warnings: tuple[str, ...] = ()
    if source and not any(case.op.startswith("gacha.") for case in cases):
        warnings = (
            f"{spec_id} is not built in, so rare boundaries go untested unless it has witnesses "
            "for them; odds-oracle faults --spec FILE shows which faults would pass",
        )
    return Suite(spec_id, spec, manifest["version"], sha256(listing), tuple(cases), warnings)


def _cases(file: Any, spec_id: str, op: str) -> Iterator[Case]:
    tolerance = Tolerance(**file["tolerance"]) if file["tolerance"] else None
    for case in file["cases"]:
        if case["tier"] not in TIERS or ("output" in case) == ("reject" in case):
            raise ValueError
        yield Case(
            id=case["id"],
            spec=spec_id,
            op=op,
            tier=case["tier"],
            flags={flag: file["flags"][flag] for flag in case["flags"]},
            input=case["input"],
            output=case.get("output"),
            reject=case.get("reject"),
            trace=case.get("trace", {}),
            assumes={name: file["assumptions"][name] for name in case.get("assumes", ())},
            tolerance=tolerance,
            possible=tuple((least, most) for least, most in case.get("possible", ())),
        )
