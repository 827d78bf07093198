"""Everything that `generate` writes, built in memory: the same specs give the same bytes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from oracle._core.errors import OracleError
from oracle._core.flat_json import FORMAT, flat_json
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._specs.load import suite_settings
from oracle._tables.render import table_json
from oracle._toolkit import toolkit_of
from oracle._vectors.cases import CaseSet
from oracle._vectors.manifest import sha256, source_sha256
from oracle._vectors.model import MANIFEST
from oracle._vectors.retired import retired_ids
from oracle._vectors.schemas import needs_own_schemas, operation_schemas, schema_files

STEPS_PER_SPEC = 100
"""By so much in all, each spec advances the progress."""


def build_files(
    specs: Sequence[Spec],
    *,
    earlier: Mapping[str, Any] | None = None,
    is_whole: bool = True,
    advance: Callable[[int], None] = lambda _: None,
) -> dict[str, bytes]:
    """Each file by its path, the manifest last. It keeps the other specs of an `earlier` one.

    A run that only wants the cases can spare the tables and shared schemas, without `is_whole`.
    """
    earlier = earlier or {"specs": {}, "files": {}}
    kept = earlier["specs"]
    for spec in specs:  # ids name folders, and some systems ignore the letter case of those
        if twin := next(
            (k for k in kept if k != spec.id and k.casefold() == spec.id.casefold()), None
        ):
            raise OracleError(f"the folder has {twin}, and {spec.id} differs only in letter case")
    described = kept | {spec.id: _describe(spec) for spec in specs}
    rebuilt = {spec.id for spec in specs}
    entries = {
        name: entry
        for name, entry in earlier["files"].items()
        if entry.get("spec") in kept.keys() - rebuilt
    }
    files: dict[str, bytes] = {}

    def add(name: str, content: bytes, **about: object) -> None:
        files[name] = content
        entries[name] = {"sha256": sha256(content), **about}

    for name, content in schema_files() if is_whole else ():
        add(name, content)
    for spec in specs:
        schemas = "../" * (spec.id.count("/") + 1) + "schemas"
        # A user's spec can have any fields, and then the schemas of its operations lie beside them.
        has_own = needs_own_schemas(spec)
        for name, content in operation_schemas([spec]) if has_own else ():
            add(f"{spec.id}/{name}", content, spec=spec.id)
        report = _reporter(advance)
        cases = CaseSet(spec, partial(report, stage=0))
        if not spec.built_in:
            from oracle._suites.added import close_gaps

            close_gaps(cases, partial(report, stage=1))
        if cases.gaps:
            described[spec.id]["gaps"] = list(map(vars, cases.gaps))
        for op, text, count in cases.files("schemas" if has_own else schemas):
            add(f"{spec.id}/{op}.json", text.encode(), spec=spec.id, cases=count)
        for name, table in toolkit_of(spec.family).tables(spec) if is_whole else ():
            text = table_json(table.resting_on(spec), f"../{schemas}/table.json")
            add(f"{spec.id}/tables/{name}.json", text.encode(), spec=spec.id)
        report(1, stage=1)

    head = {
        "$schema": "schemas/manifest.json",
        "format": FORMAT,
        "version": suite_settings()["version"].text(),
        "retired": [{"id": each, "reason": why} for each, why in retired_ids().items()],
        "specs": dict(sorted(described.items())),
    }
    return files | {MANIFEST: flat_json(head, "files", dict(sorted(entries.items()))).encode()}


def _reporter(advance: Callable[[int], None]) -> Callable[..., None]:
    """A function that is told what share is done of a spec's planning (stage 0) or closing (1)."""
    reached = 0

    def report(share: float, *, stage: int) -> None:
        nonlocal reached
        steps = int((stage + share) / 2 * STEPS_PER_SPEC)
        advance(steps - reached)
        reached = steps

    return report


def _describe(spec: Spec) -> dict[str, Any]:
    about = {"title": spec.title, "sources": spec.sources, "ops": list(operations_of(spec))}
    return about if spec.built_in else {**about, "source_sha256": source_sha256(spec)}
