"""Finding a spec by id or path, and resolving what it extends."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidSpec, quote, suggest
from oracle._rules.games import built_in_games, operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import NAMED_FAMILIES, Spec
from oracle._specs.readers import build_spec, schema_of
from oracle._specs.source import NAME
from oracle._specs.spelling import respelt

_MAX_LINEAGE = 20
_ID = re.compile(r"(?!schemas(/|$))\w[\w.-]{0,79}(/\w[\w.-]{0,79}){0,3}", re.ASCII)
_NOT_INHERITED = ("id", "title", "extends")
_DECLARATION = "game"
"""spec/GAME/game.yaml declares a game, and every spec of that game starts from it."""


@cache
def built_in_paths() -> dict[str, Path]:
    paths = (path for game in built_in_games() for path in data_path("spec", game).glob("*.yaml"))
    return dict(sorted((f"{p.parent.name}/{p.stem}", p) for p in paths if p.stem != _DECLARATION))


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
    path = _locate(reference, folder)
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


@cache
def _load_built_in(name: str) -> Spec:
    document, lineage = _resolve(built_in_paths()[name], ())
    return build_spec(name, document, lineage, built_in=True)


def _load_users(path: Path) -> Spec:
    document, lineage = _resolve(path, ())
    validate_spec(document)
    entry = document["id"]
    if not entry and (path.stem.strip(".") == "" or not path.stem.isprintable()):
        raise document.error("the file's name cannot serve as an id; set 'id'")
    name = entry.text() if entry else f"local/{path.stem}"
    if entry and not _ID.fullmatch(name):
        raise entry.error(f"id {quote(name)} must be names joined by '/', such as limbo/my-casino")
    if name.casefold() in built_in_paths():
        raise entry.error(f"id {quote(name)} belongs to a built-in spec; choose another")
    return build_spec(name, document, lineage, built_in=False)


def _built_in_id(path: Path) -> str | None:
    real = path.resolve()
    return next((name for name, known in built_in_paths().items() if known == real), None)


def _locate(reference: str, folder: Path) -> Path:
    known = built_in_paths()
    if reference.lower() in known:
        return known[reference.lower()]
    path = folder / reference
    if os.path.exists(path):
        return path
    if path.suffix.lower() in (".yaml", ".yml"):
        raise InvalidSpec(f"no spec file at {path}")
    raise InvalidSpec(f"no built-in spec or file {quote(reference)}; {suggest(reference, known)}")


def _resolve(path: Path, children: tuple[Path, ...]) -> tuple[Entry, tuple[Path, ...]]:
    document = respelt(read_document(path))
    lineage = (*children, path.resolve())
    extends = document["extends"]
    if not extends:
        return _with_declaration(document), lineage
    if not isinstance(extends.value, str):
        raise extends.error("extends takes one built-in id or path")
    try:
        parent_path = _locate(extends.value, path.parent)
    except InvalidSpec as error:
        raise extends.error(str(error)) from None
    if parent_path.resolve() in lineage:
        raise extends.error(f"extends goes round in a circle, back to {parent_path}")
    if len(lineage) >= _MAX_LINEAGE:
        raise extends.error(f"extends is at most {_MAX_LINEAGE} files deep")
    parent, lineage = _resolve(parent_path, lineage)
    inherited = {k: v for k, v in parent.mapping().items() if k not in _NOT_INHERITED}
    return document.over(Entry(inherited, parent.name, parent.place)), lineage


def _with_declaration(document: Entry) -> Entry:
    """A file that names its own kind of outcome declares its game, whatever else has that name."""
    entry = document["game"]
    if not entry:
        from difflib import get_close_matches

        for valid in ("extends", "game"):
            for key in get_close_matches(valid, document.mapping().keys() - {valid}, n=1):
                raise document.mapping()[key].error(
                    f"unknown key {quote(key)}; the nearest is '{valid}'"
                )
        raise document.error("a spec needs 'extends' or 'game'")
    game = entry.choice()
    if game in NAMED_FAMILIES:
        return document
    if document["outcome"]["kind"]:
        if not NAME.fullmatch(game.replace("-", "_")) or game == "seed":
            raise entry.error(f"{quote(game)} cannot name a game; use letters, digits, - and _")
        return document
    if game not in built_in_games():
        raise entry.error(
            f"game cannot be {quote(game)}; {suggest(game, built_in_games())} "
            "(a game of your own needs outcome.kind)"
        )
    return document.over(_declaration(game))


@cache
def _declaration(game: str) -> Entry:
    return read_document(data_path("spec", game, f"{_DECLARATION}.yaml"))
