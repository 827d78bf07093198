"""Reading a spec's vector files, each checked against the manifest."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from oracle._core.data import data_path
from oracle._core.errors import OracleError, listing
from oracle._core.flat_json import FORMAT
from oracle._rules.games import operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import NAMED_FAMILIES, Spec
from oracle._specs.load import default_spec, load_spec, warnings_of
from oracle._vectors.batteries import full_battery
from oracle._vectors.gaps import gaps_in
from oracle._vectors.manifest import MALFORMED, is_source_of, parse_manifest, sha256
from oracle._vectors.model import MANIFEST, Case, Suite, cases_in

ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
_BAR: ContextVar[ProgressBar | None] = ContextVar("bar", default=None)


def load_suite(reference: str | Spec, vectors: Path | None = None) -> Suite:
    """The cases in `vectors`, else the packaged ones, else ones made now for a user's spec."""
    if vectors is not None:
        return _from_folder(reference, vectors)
    spec = reference if isinstance(reference, Spec) else load_spec(reference)
    if spec.built_in:
        return _from_folder(spec, data_path("vectors"))
    from oracle._vectors.cache import cached

    texts = cached("vectors", spec, lambda: _built(spec))
    return _suite(spec.id, spec, lambda name: texts[name].encode(), Path())


def cases_for(spec: Spec) -> list[Case]:
    """Its own, and the whole battery of odd seeds where another spec publishes that."""
    other = full_battery(spec)
    lent = [c for c in load_suite(other).cases if c.op.startswith("seed.")] if other else []
    return [*load_suite(spec).cases, *lent]


@contextmanager
def showing_progress(bar: ProgressBar) -> Iterator[None]:
    """Meanwhile, the making of a spec's cases is shown with such a bar."""
    token = _BAR.set(bar)
    try:
        yield
    finally:
        _BAR.reset(token)


def _built(spec: Spec) -> dict[str, str]:
    from oracle._suites.build import (
        STEPS_PER_SPEC,
        build_files,  # which is slow to import
    )

    bar = _BAR.get()
    shown = bar(f"making the cases of {spec.id}", STEPS_PER_SPEC) if bar else None
    with shown or nullcontext(lambda _: None) as advance:
        files = build_files([spec], is_whole=False, advance=advance)
    return {name: content.decode() for name, content in files.items()}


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
    manifest_bytes = read(MANIFEST)
    manifest = parse_manifest(manifest_bytes, folder / MANIFEST)
    if spec_id not in manifest["specs"]:
        raise OracleError(
            f"{folder} has no vectors for {spec_id}, only for {listing(list(manifest['specs']))}"
        )
    source = manifest["specs"][spec_id].get("source_sha256")
    if spec and source and not is_source_of(spec, source):
        raise OracleError(
            f"{spec.lineage[0]} has changed since the vectors in {folder} were generated; generate "
            f"them again, or use them as they are with --spec {spec_id}"
        )
    if spec and not source and not spec.built_in:
        raise OracleError(
            f"the vectors in {folder} are those of the built-in {spec_id}, and not of "
            f"{spec.lineage[0]}; generate its own into another folder"
        )
    cases: list[Case] = []
    listed = _listed_operations(manifest, spec_id)
    described = manifest["specs"][spec_id]
    known = operations_of(spec) if spec else _released_operations(described, listed)
    ops = list(dict.fromkeys((*described.get("ops", ()), *known, *listed)))
    warnings = _missing(manifest, spec_id, [op for op in ops if op not in listed], folder)
    warnings += warnings_of(spec) if spec else ()
    for op in (op for op in ops if op in listed):
        name = f"{spec_id}/{op}.json"
        content = read(name)
        if sha256(content) != manifest["files"][name]["sha256"]:
            raise OracleError(
                f"{folder / name} does not match its SHA-256 in the manifest: it was edited, cut "
                "short or given other line ends; generate it again"
            )
        try:
            cases += cases_in(json.loads(content), spec_id, op, known.get(op))
        except MALFORMED:
            raise OracleError(f"{folder / name} is not a vector file of format {FORMAT}") from None
    if source:
        from oracle._vectors.untested import warnings_for  # only a user's spec needs the goals

        warnings += warnings_for(spec_id, spec, (case.id for case in cases))
    try:
        gaps = gaps_in(described)
    except MALFORMED:
        raise OracleError(f"{folder / MANIFEST} is not a manifest that odds-oracle wrote") from None
    return Suite(
        spec_id, spec, manifest["version"], sha256(manifest_bytes), tuple(cases), warnings, gaps
    )


def _listed_operations(manifest: Any, spec_id: str) -> list[str]:
    names = (name.rpartition("/") for name, entry in manifest["files"].items() if "cases" in entry)
    return [name.removesuffix(".json") for folder, _, name in names if folder == spec_id]


def _released_operations(described: Any, listed: list[str]) -> Mapping[str, Operation]:
    """Files of release 1.0 do not say how they compare, but their games are all built in."""
    game = next((op.partition(".")[0] for op in listed if not op.startswith("seed.")), "")
    if "ops" in described or game not in NAMED_FAMILIES:  # later releases list a spec's own
        return {}
    return operations_of(load_spec(default_spec(game)))


def _missing(manifest: Any, spec_id: str, ops: list[str], folder: Path) -> tuple[str, ...]:
    """Part of a suite must never pass for the whole."""
    if not ops:
        return ()
    message = f"the manifest in {folder} has no file for {', '.join(ops)} of {spec_id}"
    if set(ops) & set(manifest["specs"][spec_id].get("ops", ())):
        raise OracleError(f"{message}, so part of the suite is missing; generate it again")
    return (f"{message}, which goes untested; generate the vectors again to add it",)
