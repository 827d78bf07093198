"""Reading `pay.table`: a mapping for each field in turn, and then a row of multipliers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeAlias, TypeVar

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, counted, quote, suggest
from oracle._rules.choices import Value
from oracle._rules.fields import Values

MAX_CELLS = 20_000
OTHERS = "else"

R = TypeVar("R")
Path: TypeAlias = tuple[Value, ...]
Test: TypeAlias = Callable[[Any], bool]

_SPAN = re.compile(r"([0-9]+(?:\.[0-9]+)?) *(?:-|to|\.\.) *([0-9]+(?:\.[0-9]+)?)")


class Rows(Generic[R]):
    """`levels` holds the values of each field that chooses a row."""

    def __init__(self, pay: Entry, levels: Mapping[str, Sequence[Value]], own_file: str) -> None:
        self.by = [each.choice() for each in pay["by"]] or list(levels)
        if sorted(self.by) != sorted(levels):
            raise pay["by"].error(f"pay.by must name each of these once: {', '.join(levels)}")
        self._table, self._levels, self._own_file = pay["table"], levels, own_file
        self._cells = 0
        self.rows: dict[Path, R] = {}

    def read(self, read_row: Callable[[Entry, Values], R]) -> None:
        self._table.read(lambda *_: None)  # complains if it is missing
        for path, entry in self._entries(self._table, ()):
            self.rows[path] = read_row(entry, dict(zip(self.by, path, strict=True)))
        if not self.rows:
            raise self._table.error("pay.table offers no bet")

    def at(self, path: Path) -> R:
        if path not in self.rows:
            raise InvalidInput(f"no bet is offered with {self._named(path)}")
        return self.rows[path]

    def cells(
        self,
        entry: Entry,
        labels: Mapping[Any, str],
        what: str,
        test_of: Callable[[str], Test] | None = None,
    ) -> dict[Any, tuple[str, Entry]]:
        """For each result, the key that covers it and that key's entry. The first to match wins."""
        self._cells += len(labels)
        if self._cells > MAX_CELLS:
            raise entry.error(f"pay.table has at most {MAX_CELLS:,} cells")
        texts = [text.lower() for text in labels.values()]
        if not isinstance(entry.value, dict):
            if len(listed := list(entry)) != len(labels):
                raise entry.error(
                    f"{entry.name} must list {counted(len(labels), 'multiplier')}, for {what} "
                    f"from {texts[0]} to {texts[-1]}, and it has {len(listed)}"
                )
            return {key: (labels[key], each) for key, each in zip(labels, listed, strict=True)}

        by_text, found = dict(zip(texts, labels, strict=True)), dict[Any, tuple[str, Entry]]()
        for text, each in entry.value.items():
            if text in by_text or text == OTHERS:
                covered = [by_text[text]] if text in by_text else []
            else:
                test = (
                    each.read(lambda *_, t=text: (test_of or _by_span(labels))(t)) if each else None
                )
                covered = list(filter(test, labels)) if test else []
                if not covered and each and each.file == self._own_file:
                    raise each.error(f"{what} cannot be {quote(text)}; {_hint(text, texts)}")
            found = dict.fromkeys(covered, (text, each)) | found
        for key in labels.keys() - found.keys() if OTHERS in entry.value else ():
            found[key] = OTHERS, entry.value[OTHERS]
        if missing := next((text for key, text in labels.items() if key not in found), None):
            raise entry.error(f"{entry[missing].name} is missing; give it, or add '{OTHERS}'")
        return {key: found[key] for key in labels}

    def _named(self, path: Path) -> str:
        return ", ".join(f"{name} {value}" for name, value in zip(self.by, path, strict=False))

    def _entries(self, entry: Entry, path: Path) -> Iterator[tuple[Path, Entry]]:
        if len(path) == len(self.by):
            yield path, entry
            return
        name = self.by[len(path)]
        if not isinstance(entry.value, dict):
            raise entry.error(
                f"{entry.name} must be a mapping, with a key for each value of {name}"
            )
        values = {str(value): value for value in self._levels[name]}
        for text, each in entry.value.items():
            # An inherited row that no longer fits is left out.
            if each and text not in values and each.file == self._own_file:
                raise each.error(f"{name} cannot be {quote(text)}; {_hint(text, list(values))}")
        for text, value in values.items():
            if text not in entry.value:
                raise entry.error(
                    f"pay.table has no row for {self._named((*path, value))}; "
                    f"write '{text}: none' if that bet is not offered"
                )
            if entry[text]:
                yield from self._entries(entry[text], (*path, value))


def spans(text: str, number: str) -> bool:
    """Whether the text is this number, or a range such as 4-10 that holds it."""
    span = _SPAN.fullmatch(text)
    if not span or not _SPAN.fullmatch(f"{number}-{number}"):
        return text == number
    return Fraction(span[1]) <= Fraction(number) <= Fraction(span[2])


def _by_span(labels: Mapping[Any, str]) -> Callable[[str], Test]:
    return lambda text: lambda key: spans(text, labels[key])


def _hint(text: str, valid: list[str]) -> str:
    if all(each.replace(".", "").isdecimal() for each in valid) and len(valid) > 8:
        return f"it runs from {valid[0]} to {valid[-1]}"
    return suggest(text, valid[:50])
