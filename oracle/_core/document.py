"""A YAML file as text values that remember their file and line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar

import yaml

from oracle._core.errors import InvalidInput, InvalidSpec, quote
from oracle._core.numbers import Literal, as_literal
from oracle._core.yaml_nodes import read_nodes

_MAX_VALUES = 50_000
_MAX_CHARACTERS = 2_000_000
_MAX_DEPTH = 20
_MAX_KEY_LENGTH = 1_024
_NOTHING = ("", "~", "null", "none")

T = TypeVar("T")

# So that `Entry.plain()` can be written out again.
yaml.SafeDumper.add_representer(Literal, lambda dumper, text: dumper.represent_str(str(text)))


@dataclass(frozen=True)
class Entry:
    """One value of a spec: text, None, a list of entries or a mapping of entries."""

    value: "str | list[Entry] | dict[str, Entry] | None"
    name: str
    place: str

    @property
    def file(self) -> str:
        return self.place.rpartition(":")[0]

    def error(self, message: str) -> InvalidSpec:
        return InvalidSpec(f"{self.place}: {message}")

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Entry":
        """The entry under a key; an empty one if the key is absent."""
        return self.mapping().get(key) or Entry(None, _join(self.name, key), self.place)

    def __iter__(self) -> Iterator["Entry"]:
        items = self.value if isinstance(self.value, list) else []
        if usage := _USAGE.get():
            usage.read.update(map(id, items))
        return iter(items)

    def mapping(self) -> "dict[str, Entry]":
        return self.value if isinstance(self.value, dict) else {}

    def read(self, reader: Callable[..., T], *arguments: Any, **options: Any) -> T:
        """`reader(value, name, ...)`, with this entry's place added to any complaint."""
        if self.value is None:
            raise self.error(f"{self.name} is missing")
        try:
            return reader(self.plain(), self.name, *arguments, **options)
        except InvalidInput as error:
            raise self.error(str(error)) from None

    def text(self) -> str:
        return self.read(lambda value, _: str(value))

    def choice(self, default: str | None = None) -> str:
        return default if default and not self else self.text().lower()

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: entry.plain() for key, entry in self.value.items() if entry}
        if isinstance(self.value, list):
            return [entry.plain() for entry in self.value]
        if usage := _USAGE.get():
            usage.read.add(id(self))
        return self.value

    def has_no_effect(self, reason: str) -> None:
        """Notes that this entry, if it is given, changes nothing, even though it may be read.

        The reason completes "KEY has no effect: ...". The loader decides who is told, and how.
        """
        if usage := _USAGE.get():
            usage.reasons.update((id(leaf), reason) for leaf in self.leaves())

    def children(self) -> "list[Entry]":
        return self.value if isinstance(self.value, list) else list(self.mapping().values())

    def leaves(self) -> Iterator["Entry"]:
        """The texts in this entry, at any depth."""
        if isinstance(self.value, str):
            yield self
        for child in self.children():
            yield from child.leaves()

    def over(self, parent: "Entry") -> "Entry":
        """This entry laid over a parent's: mappings merge, and anything else replaces."""
        if not isinstance(self.value, dict) or not isinstance(parent.value, dict):
            return self
        merged = {key: entry.over(parent[key]) for key, entry in self.value.items()}
        return Entry(parent.value | merged, self.name, self.place)


@dataclass
class Usage:
    """What readers did with the texts of a document, each of which is known by its `id`."""

    read: set[int] = field(default_factory=set)
    reasons: dict[int, str] = field(default_factory=dict)
    """Why a text has no effect, where a reader has said so."""


_USAGE: ContextVar[Usage | None] = ContextVar("usage", default=None)


@contextmanager
def recorded_usage() -> Iterator[Usage]:
    usage = Usage()
    token = _USAGE.set(usage)
    try:
        yield usage
    finally:
        _USAGE.reset(token)


def read_document(
    path: Path, kind: str = "spec", *, top: type | UnionType = dict, keep_case: bool = False
) -> Entry:
    """The file's root, which must be a `top`. Messages call the file a `kind`.

    Keys become lower case unless `keep_case` is set.
    """
    kind = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    node = read_nodes(path, kind)
    root = _Converter(str(path), kind, keep_case).convert(node, "", node, 0) if node else None
    if root is None or not isinstance(root.value, top):
        shape = "a list, such as '- key: value'" if top is list else "a mapping of keys to values"
        raise InvalidSpec(f"{path}:1: {kind} is {shape}")
    return root


@dataclass
class _Converter:
    """A walk that turns PyYAML's nodes into entries, and counts what it has met."""

    file: str
    kind: str
    keep_case: bool
    values: int = 0
    characters: int = 0

    def place(self, node: yaml.Node) -> str:
        return f"{self.file}:{node.start_mark.line + 1}"

    def convert(self, node: yaml.Node, name: str, anchor: yaml.Node, depth: int) -> Entry:
        place = self.place(anchor)
        self.count(len(name) + len(node.value), depth, place)
        if isinstance(node, yaml.SequenceNode):
            return Entry([self.convert(n, name, n, depth + 1) for n in node.value], name, place)
        if isinstance(node, yaml.MappingNode):
            return Entry(self.convert_mapping(node, name, depth), name, place)
        if _is_unquoted(node) and node.value.lower() in _NOTHING and not name.endswith("_seed"):
            return Entry(None, name, place)
        return Entry(as_literal(_whole_characters(node.value, place)), name, place)

    def count(self, characters: int, depth: int, place: str) -> None:
        """Aliases can repeat a small file without end, so each use of one counts."""
        self.values += 1
        self.characters += characters
        if self.values > _MAX_VALUES or self.characters > _MAX_CHARACTERS or depth > _MAX_DEPTH:
            raise InvalidSpec(
                f"{place}: with its aliases written out, {self.kind} has at most {_MAX_VALUES:,} "
                f"values and {_MAX_CHARACTERS:,} characters, {_MAX_DEPTH} levels deep"
            )

    def convert_mapping(self, node: yaml.MappingNode, name: str, depth: int) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        for key_node, value_node in node.value:
            place = self.place(key_node)
            if not isinstance(key_node, yaml.ScalarNode):
                raise InvalidSpec(f"{place}: a key must be text; quote values that hold braces")
            if key_node.value == "<<" and _is_unquoted(key_node):
                merged = _merged(self.convert(value_node, name, key_node, depth + 1)) | merged
                continue
            if len(key_node.value) > _MAX_KEY_LENGTH:
                raise InvalidSpec(f"{place}: a key has at most {_MAX_KEY_LENGTH:,} characters")
            key = _whole_characters(key_node.value, place)
            key = key if self.keep_case else key.lower()
            if key in entries:
                raise InvalidSpec(
                    f"{place}: duplicate key {quote(key)}, first given at {entries[key].place}"
                )
            entries[key] = self.convert(value_node, _join(name, key), key_node, depth + 1)
        return merged | entries


def _is_unquoted(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _merged(entry: Entry) -> dict[str, Entry]:
    """What YAML's `<<` brings in. Of several mappings, the first to have a key gives its value."""
    merged: dict[str, Entry] = {}
    for source in entry if isinstance(entry.value, list) else [entry]:
        if not isinstance(source.value, dict):
            raise entry.error("'<<' takes a mapping, such as *name, or a list of mappings")
        merged |= {key: value for key, value in source.value.items() if key not in merged}
    return merged


def _whole_characters(text: str, place: str) -> str:
    """JSON writes an emoji as two escapes, which PyYAML leaves apart."""
    if text.isascii():
        return text
    try:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        raise InvalidSpec(f"{place}: an escape in {quote(text)} is half of a character") from None


def _join(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key
