"""Everything that `generate` writes, built in memory: the same specs give the same bytes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from oracle._core.flat_json import FORMAT, flat_json
from oracle._core.numbers import input_text
from oracle._operations import published
from oracle._specs.load import suite_settings
from oracle._specs.model import GachaSpec, LimboSpec, MinesSpec, Spec
from oracle._tables import gacha, limbo
from oracle._tables.mines import cells_table
from oracle._tables.model import Table
from oracle._tables.render import table_json
from oracle._vectors.cases import vector_files
from oracle._vectors.model import MANIFEST
from oracle._vectors.plans.mines import published_cells
from oracle._vectors.read import sha256, source_sha256
from oracle._vectors.schemas import schema_files


def build_files(
    specs: Sequence[Spec],
    *,
    earlier: Mapping[str, Any] | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> dict[str, bytes]:
    """Each file by its path, the manifest last. It keeps the other specs of an `earlier` one."""
    earlier = earlier or {"specs": {}, "files": {}}
    kept = earlier["specs"]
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

    for name, content in schema_files():
        add(name, content)
    for spec in specs:
        schemas = "../" * (spec.id.count("/") + 1) + "schemas"
        for op, text, count in vector_files(spec, schemas):
            add(f"{spec.id}/{op}.json", text.encode(), spec=spec.id, cases=count)
        for name, table in _tables(spec):
            text = table_json(table, f"../{schemas}/table.json")
            add(f"{spec.id}/tables/{name}.json", text.encode(), spec=spec.id)
        advance(1)

    head = {
        "$schema": "schemas/manifest.json",
        "format": FORMAT,
        "version": suite_settings()["version"].text(),
        "retired": suite_settings()["retired"].plain(),
        "specs": dict(sorted(described.items())),
    }
    return files | {MANIFEST: flat_json(head, "files", dict(sorted(entries.items()))).encode()}


def _describe(spec: Spec) -> dict[str, Any]:
    about = {"title": spec.title, "sources": spec.sources}
    return about if spec.built_in else {**about, "source_sha256": source_sha256(spec)}


def _tables(spec: Spec) -> Iterator[tuple[str, Table]]:
    tables: list[Table] = []
    if isinstance(spec, LimboSpec):
        makers = (
            limbo.targets_table,
            limbo.buckets_table,
            limbo.chase_table,
            limbo.martingale_table,
        )
        tables = [make(spec) for make in makers]
    elif isinstance(spec, GachaSpec):
        banners, qs = published.banners(spec), published.quantiles(spec)
        tables = [gacha.quantiles_table(spec, banners, qs, gacha.published_sampling(spec))]
    elif isinstance(spec, MinesSpec):
        for tiles in spec.boards:
            cells, stake = published_cells(spec, tiles), published.stakes(spec)[0]
            for rtp in published.rtps(spec):
                name = f"cells-{tiles}-tiles-rtp-{input_text(rtp * 100).replace('/', '-over-')}"
                yield name, cells_table(spec, cells, rtp, stake)
    yield from ((table.name, table) for table in tables)
