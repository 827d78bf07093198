"""A YAML file as text values that remember their file and line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from oracle._core.errors import InvalidInput, InvalidSpec, quote

MAX_SPEC_BYTES = 200_000
_MAX_VALUES = 20_000
_MAX_DEPTH = 20
_NOTHING = ("", "~", "null", "none")

T = TypeVar("T")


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
        return iter(self.value if isinstance(self.value, list) else [])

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
        return self.value

    def over(self, parent: "Entry") -> "Entry":
        """This entry laid over a parent's: mappings merge, and anything else replaces."""
        if not isinstance(self.value, dict) or not isinstance(parent.value, dict):
            return self
        merged = {key: entry.over(parent[key]) for key, entry in self.value.items()}
        return Entry(parent.value | merged, self.name, self.place)


def read_document(path: Path) -> Entry:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SPEC_BYTES + 1)
        if len(content) > MAX_SPEC_BYTES:
            raise InvalidSpec(f"{path}: a spec has at most {MAX_SPEC_BYTES:,} bytes")
        root = yaml.compose(content, Loader=yaml.BaseLoader)
    except OSError as error:
        raise InvalidSpec(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        start = error.context_mark
        context = f" ({error.context}, from line {start.line + 1})" if start else ""
        raise InvalidSpec(f"{path}{line}: not valid YAML: {error.problem}{context}") from None
    except yaml.reader.ReaderError as error:
        raise InvalidSpec(
            f"{path}: cannot read byte {error.position} ({error.reason}); save the file as UTF-8"
        ) from None
    except RecursionError:
        raise InvalidSpec(f"{path}: nested too deeply") from None
    if not isinstance(root, yaml.MappingNode):
        raise InvalidSpec(f"{path}:1: a spec is a mapping of keys, such as 'extends: ...'")
    return _Converter(path).convert(root, "", root, 0)


class _Converter:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.values = 0

    def place(self, node: yaml.Node) -> str:
        return f"{self.path}:{node.start_mark.line + 1}"

    def convert(self, node: yaml.Node, name: str, anchor: yaml.Node, depth: int) -> Entry:
        place = self.place(anchor)
        self.values += 1
        # Aliases can repeat a small file without end.
        if self.values > _MAX_VALUES or depth > _MAX_DEPTH:
            raise InvalidSpec(
                f"{place}: a spec has at most {_MAX_VALUES:,} values, {_MAX_DEPTH} levels deep"
            )
        if isinstance(node, yaml.SequenceNode):
            return Entry([self.convert(n, name, n, depth + 1) for n in node.value], name, place)
        if isinstance(node, yaml.MappingNode):
            return Entry(self.convert_mapping(node, name, depth), name, place)
        is_plain = isinstance(node, yaml.ScalarNode) and not node.style
        if is_plain and node.value.lower() in _NOTHING and not name.endswith("_seed"):
            return Entry(None, name, place)
        return Entry(node.value, name, place)

    def convert_mapping(self, node: yaml.MappingNode, name: str, depth: int) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for key_node, value_node in node.value:
            place = self.place(key_node)
            if not isinstance(key_node, yaml.ScalarNode):
                raise InvalidSpec(f"{place}: a key must be text; quote values that hold braces")
            key = key_node.value.lower()
            if key in entries:
                raise InvalidSpec(
                    f"{place}: duplicate key {quote(key)}, first given at {entries[key].place}"
                )
            entries[key] = self.convert(value_node, _join(name, key), key_node, depth + 1)
        return entries


def _join(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key
