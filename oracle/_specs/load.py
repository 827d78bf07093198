"""Loading a spec by its id or its path."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document, recorded_usage
from oracle._core.errors import InvalidInput, InvalidSpec, quote, suggest
from oracle._rules.games import built_in_games, operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec
from oracle._specs import released
from oracle._specs.effects import IdleKey, idle_keys, without
from oracle._specs.lineage import Lineage, SpecFile, locate, read_lineage
from oracle._specs.lineage import built_in_paths as built_in_paths
from oracle._specs.merging import check_fragment, merged, misplaced_fragments
from oracle._specs.readers import build_spec, schema_of

_ID = re.compile(r"(?!schemas(/|$))\w[\w.-]{0,79}(/\w[\w.-]{0,79}){0,3}", re.ASCII)
_WARNINGS: WeakKeyDictionary[Spec, tuple[str, ...]] = WeakKeyDictionary()
_LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@cache
def suite_settings() -> Entry:
    return read_document(data_path("spec", "suite.yaml"))


def default_spec(game: str) -> str:
    """The one that suite.yaml names, or else the game's first."""
    named = suite_settings()["defaults"][game]
    return named.text() if named else next(s for s in built_in_paths() if s.startswith(f"{game}/"))


def built_in_specs(game: str | None = None) -> list[Spec]:
    names = (name for name in built_in_paths() if game in (None, name.partition("/")[0]))
    return [_load_built_in(name) for name in names]


def built_in_operations(game: str | None = None) -> dict[str, Operation]:
    """By name, as the first spec that has each defines it. This loads the specs."""
    found: dict[str, Operation] = {}
    for spec in built_in_specs(game):
        for name, operation in operations_of(spec).items():
            found.setdefault(name, operation)
    return found


def load_spec(reference: str | os.PathLike[str]) -> Spec:
    """The built-in spec with this id, or the spec in the YAML file at this path."""
    return load_relative(os.fspath(reference), Path())


def load_relative(reference: str, folder: Path) -> Spec:
    path = locate(reference, folder)
    name = _built_in_id(path)
    return _load_built_in(name) if name else _load_users(path)


def load_specs(references: Iterable[str]) -> list[Spec]:
    """Each spec once. Two different files may not share an id."""
    specs: dict[str, Spec] = {}
    for spec in map(load_spec, references):
        # Ids name folders, and some systems ignore the letter case of those.
        first = specs.setdefault(spec.id.casefold(), spec)
        if first.lineage[0] != spec.lineage[0]:
            raise InvalidSpec(
                f"{first.lineage[0]} and {spec.lineage[0]} both have the id {spec.id}; "
                "set 'id' in one of them"
            )
    return list(specs.values())


def validate_spec(document: Entry) -> None:
    from oracle._specs.validation import validate  # jsonschema is slow to import

    validate(document, schema_of(document))


def is_fragment(path: str | os.PathLike[str]) -> bool:
    """Whether this file is a sound fragment. Of any other file, loading says what is wrong."""
    try:
        lineage = read_lineage(Path(path))
        if lineage.game is None:
            check_fragment(lineage.own.document)
    except InvalidSpec:
        return False
    return lineage.game is None


def warnings_of(spec: Spec) -> tuple[str, ...]:
    """The keys of a user's files that have no effect, each with its file and line."""
    return _WARNINGS.get(spec, ())


@contextmanager
def reporting_warnings(report: Callable[[str], None]) -> Iterator[None]:
    """Reports each warning of the specs that are loaded meanwhile, once."""
    token = _LISTENER.set(cache(report))
    try:
        yield
    finally:
        _LISTENER.reset(token)


def effective_document(spec: Spec) -> Entry:
    """The spec's keys as one file could give them: no `extends`, and none without effect."""
    _, idle = _built(spec.id, spec.document, spec.lineage, built_in=spec.built_in)
    return without(spec.document, [spec.document["extends"], *(key.entry for key in idle)])


@cache
def _load_built_in(name: str) -> Spec:
    lineage = read_lineage(built_in_paths()[name])
    return build_spec(name, merged(lineage), lineage.paths, _find_built_in, built_in=True)


def _find_built_in(name: str, game: str) -> Spec:
    if name.lower() not in built_in_paths():
        known = (each for each in built_in_paths() if each.startswith(f"{game}/"))
        raise InvalidInput(f"no built-in spec {quote(name)}; {suggest(name, known)}")
    return _load_built_in(name.lower())


def _load_users(path: Path) -> Spec:
    lineage = read_lineage(path)
    document = merged(lineage)
    try:
        validate_spec(document)
        spec, idle = _built(_id_of(document, path), document, lineage.paths)
    except InvalidSpec as error:
        raise InvalidSpec(f"{error}{_background(str(error), lineage, document)}") from None
    warnings = (*_warnings(lineage, spec, idle), *misplaced_fragments(lineage, document))
    fragments = {file.name for file in lineage.files if file.is_fragment}
    if left_out := [key.entry for key in idle if key.entry.file in fragments]:
        spec = replace(spec, document=without(document, left_out))
    _WARNINGS[spec] = warnings
    if listener := _LISTENER.get():
        for warning in warnings:
            listener(warning)
    return spec


def _background(message: str, lineage: Lineage, document: Entry) -> str:
    """What a reader's message cannot know about the way the files were put together."""
    kind = document["outcome"]["kind"]
    is_all_own = not any(file.is_built_in for file in lineage.files)
    if message.endswith("missing") and kind and is_all_own and lineage.game in built_in_games():
        return (
            f" (with an outcome.kind of its own, a file takes nothing from the built-in "
            f"{lineage.game})"
        )
    if not message.startswith(f"{lineage.own.name}:"):
        return f" (as part of {lineage.own.name})"
    return ""


def _built(
    name: str, document: Entry, paths: tuple[Path, ...], *, built_in: bool = False
) -> tuple[Spec, list[IdleKey]]:
    with recorded_usage() as usage:
        spec = build_spec(name, document, paths, _find_built_in, built_in=built_in)
        return spec, list(idle_keys(spec, usage))


def _warnings(lineage: Lineage, spec: Spec, idle: list[IdleKey]) -> Iterator[str]:
    """A key without effect is an error, except in a file that release 2.0.0 loaded."""
    for file in lineage.files:
        keys = [key for key in idle if key.entry.file == file.name]
        if not keys or file.is_built_in or file.is_fragment:
            continue
        is_own = file is lineage.own
        is_old = released.could_load(lineage if is_own else read_lineage(file.path), spec.family)
        for key in keys if is_own else _idle_by_itself(file, keys):
            if not is_old or (is_own and released.refused(key)):
                raise InvalidSpec(str(key))
            yield str(key)


def _idle_by_itself(parent: SpecFile, keys: list[IdleKey]) -> list[IdleKey]:
    """Those of a parent's keys that do nothing in the parent either, so that no child is why."""
    try:
        lineage = read_lineage(parent.path)
        document = merged(lineage)
        validate_spec(document)
        _, idle = _built("parent", document, lineage.paths)
    except InvalidSpec:  # a parent need not be whole
        return []
    texts = {(leaf.name, leaf.place) for key in keys for leaf in key.entry.leaves()}
    return [
        key for key in idle if all((leaf.name, leaf.place) in texts for leaf in key.entry.leaves())
    ]


def _id_of(document: Entry, path: Path) -> str:
    entry = document["id"]
    if not entry and (path.stem.strip(".") == "" or not path.stem.isprintable()):
        raise document.error("the file's name cannot serve as an id; set 'id'")
    name = entry.text() if entry else f"local/{path.stem}"
    if entry and not _ID.fullmatch(name):
        raise entry.error(f"id {quote(name)} must be names joined by '/', such as limbo/my-casino")
    if name.casefold() in released.spec_ids():
        raise entry.error(f"id {quote(name)} belongs to a built-in spec; choose another")
    return name


def _built_in_id(path: Path) -> str | None:
    real = path.resolve()
    return next((name for name, known in built_in_paths().items() if known == real), None)
