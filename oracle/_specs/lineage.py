"""The files that a spec is made of: its own, those that it extends, and its game's declaration."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidSpec, quote, suggest
from oracle._rules.games import built_in_games
from oracle._specs.spelling import respelt

_MAX_DEPTH = 20
_MAX_FILES = 100
YAML_SUFFIXES = (".yaml", ".yml")
_DECLARATION = "game"
"""spec/GAME/game.yaml declares a game, and every spec of that game starts from it."""


@dataclass(frozen=True, eq=False)
class SpecFile:
    """One of the files that a spec is made of."""

    path: Path
    written: Entry
    document: Entry
    """What is written, in the one spelling."""
    is_fragment: bool = False
    is_declaration: bool = False

    @property
    def name(self) -> str:
        """The file as messages and `Entry.file` give it."""
        return self.written.file

    @property
    def is_built_in(self) -> bool:
        return self.path.is_relative_to(data_path("spec"))


class Lineage(NamedTuple):
    files: tuple[SpecFile, ...]
    """Each once, in the order in which they are applied, so that the spec's own file is last."""
    game: str | None
    """None for a fragment."""

    @property
    def own(self) -> SpecFile:
        return self.files[-1]

    @property
    def paths(self) -> tuple[Path, ...]:
        """The spec's own file, then each one that it extends."""
        return tuple(file.path.resolve() for file in self.files[::-1] if not file.is_declaration)


@cache
def built_in_paths() -> dict[str, Path]:
    paths = (path for game in built_in_games() for path in data_path("spec", game).glob("*.yaml"))
    return dict(sorted((f"{p.parent.name}/{p.stem}", p) for p in paths if p.stem != _DECLARATION))


def locate(reference: str, folder: Path) -> Path:
    """The file of a built-in id, or of a path from the folder."""
    known = built_in_paths()
    if reference.lower() in known:
        return known[reference.lower()]
    path = folder / reference
    if os.path.exists(path) and not path.is_dir():
        return path
    if path.suffix.lower() in YAML_SUFFIXES:
        raise InvalidSpec(f"no spec file at {path}")
    for name in (reference + suffix for suffix in YAML_SUFFIXES):
        if os.path.isfile(folder / name):
            raise InvalidSpec(f"no built-in spec or file {quote(reference)}; did you mean {name}?")
    if ids := [name for name in known if name.startswith(f"{reference.lower()}/")]:
        raise InvalidSpec(f"{quote(reference)} is a game, not a spec; use one of: {', '.join(ids)}")
    if reference and os.path.isdir(path):
        raise InvalidSpec(f"{path} is a directory; give a spec's file")
    raise InvalidSpec(f"no built-in spec or file {quote(reference)}; {suggest(reference, known)}")


def read_lineage(path: Path) -> Lineage:
    return _lineage(path, (), {})


def _lineage(path: Path, children: tuple[Path, ...], known: dict[Path, Lineage]) -> Lineage:
    real = path.resolve()
    if real in known:
        return known[real]
    written = read_document(path)
    document = respelt(written)
    files: list[SpecFile] = []
    inherited: str | None = None
    for entry in _parents(document["extends"]):
        parent_path = _parent_path(entry, path.parent, (*children, real))
        parent = _lineage(parent_path, (*children, real), known)
        if len(known) >= _MAX_FILES:
            raise entry.error(f"a spec is made of at most {_MAX_FILES} files")
        if inherited and parent.game and parent.game != inherited:
            raise entry.error(
                f"extends joins two games, {inherited} and {parent.game}; keys that several games "
                "share belong in a fragment, a file without 'game'"
            )
        inherited = inherited or parent.game
        files = _followed_by(files, parent.files)
    if document["game"] and not isinstance(document["game"].value, str):
        raise document["game"].error(
            "game must be one name; a file for several games leaves it out"
        )
    game = document["game"].choice() if document["game"] else inherited
    files.append(SpecFile(path, written, document, is_fragment=game is None))
    if game and not inherited and not any(file.document["outcome"]["kind"] for file in files):
        files = [*_declarations(game), *files]
    known[real] = Lineage(tuple(files), game)
    return known[real]


def _parents(extends: Entry) -> list[Entry]:
    entries = list(extends) if isinstance(extends.value, list) or not extends else [extends]
    for entry in entries:
        if not isinstance(entry.value, str):
            raise entry.error("extends takes a built-in id or a path, or a list of them")
    return entries


def _parent_path(entry: Entry, folder: Path, children: tuple[Path, ...]) -> Path:
    try:
        path = locate(entry.text(), folder)
    except InvalidSpec as error:
        hint = " (write a list in brackets, as [a, b])" if "," in entry.text() else ""
        raise entry.error(f"{error}{hint}") from None
    if path.resolve() in children:
        raise entry.error(f"extends goes round in a circle, back to {path}")
    if len(children) >= _MAX_DEPTH:
        raise entry.error(f"extends is at most {_MAX_DEPTH} files deep")
    return path


def _followed_by(earlier: list[SpecFile], later: tuple[SpecFile, ...]) -> list[SpecFile]:
    """A file that comes twice counts where it comes last, but a game is declared only once."""
    added = [file for file in later if not (file.is_declaration and file in earlier)]
    return [*(file for file in earlier if file not in added), *added]


@cache
def _declarations(game: str) -> tuple[SpecFile, ...]:
    """The declaration of a built-in game, if it has one."""
    if game not in built_in_games():
        return ()
    path = data_path("spec", game, f"{_DECLARATION}.yaml")
    if not path.exists():
        return ()
    document = read_document(path)
    return (SpecFile(path, document, document, is_declaration=True),)
