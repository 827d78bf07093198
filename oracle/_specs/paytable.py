"""Reading `pay.table`: a mapping for each field in turn, and then a row of multipliers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from oracle._core.document import Entry
from oracle._core.errors import counted, quote, suggest
from oracle._rules.choices import Value
from oracle._rules.draws.measures import NUMERIC, Measure, measured
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.fields import Values

MAX_CELLS = 20_000
_MOST_COMPARISONS = 1_000_000
OTHERS = "else"
_SPAN = re.compile(r"([0-9]+(?:\.[0-9]+)?) *(?:-|to|\.\.) *([0-9]+(?:\.[0-9]+)?)")

Covers: TypeAlias = Callable[[str, Any], bool]
"""Whether a key of a row covers a result."""


class Cell(NamedTuple):
    key: str
    price: Entry


class Paytable:
    """`levels` holds the values of each field that can choose a row."""

    def __init__(
        self,
        pay: Entry,
        levels: Mapping[str, Sequence[Value]],
        needed: Sequence[str],
        own_file: str,
    ) -> None:
        """A row is read for each value of the `needed` fields, even if `pay.by` omits one."""
        self.written = [each.choice() for each in pay["by"]] if pay["by"] else list(levels)
        if len(set(self.written)) < len(self.written) or not levels.keys() >= set(self.written):
            valid = f"each of these once at most: {', '.join(levels)}" if levels else "no field"
            raise pay["by"].error(f"pay.by must name {valid}")
        self.by = (*self.written, *(name for name in needed if name not in self.written))
        self._table, self._levels, self._own_file = pay["table"], levels, own_file
        self._cells = self._comparisons = 0
        self._idle: dict[int, tuple[Entry, str | None]] = {}
        self._used: set[int] = set()

    def rows(self) -> Iterator[tuple[Values, Entry]]:
        """Each row that is offered, with the values of the fields in `by` that choose it."""
        if not self._table:
            raise self._table.error("pay.table is missing")
        entries = list(self._entries(self._table, ()))
        if not entries:
            raise self._table.error("pay.table offers no bet")
        omitted = [self._levels[name] for name in self.by[len(self.written) :]]
        for (path, entry), rest in product(entries, product(*omitted)):
            yield dict(zip(self.by, (*path, *rest), strict=True)), entry
        self._report_idle_keys()

    def cells(
        self, row: Entry, labels: Mapping[Any, str], what: str, covers: Covers | None = None
    ) -> dict[Any, Cell]:
        """For each result, the cell that covers it. The first key to cover it decides."""
        self._cells += len(labels)
        if self._cells > MAX_CELLS:
            raise row.error(f"pay.table has at most {MAX_CELLS:,} cells")
        texts = [text.lower() for text in labels.values()]
        if not isinstance(row.value, dict):
            if len(listed := list(row)) != len(labels):
                raise row.error(
                    f"{row.name} must list {counted(len(labels), 'multiplier')}, for {what} "
                    f"from {texts[0]} to {texts[-1]}, and it has {len(listed)}"
                )
            return {key: Cell(labels[key], each) for key, each in zip(labels, listed, strict=True)}
        by_text, found = dict(zip(texts, labels, strict=True)), dict[Any, Cell]()
        covers = covers or (lambda text, result: spans(text, labels[result]))
        self._comparisons += len(row.value.keys() - by_text.keys() - {OTHERS}) * len(labels)
        if self._comparisons > _MOST_COMPARISONS:
            raise row.error(
                "pay.table's ranges and conditions, times the results that each is held against, "
                f"come to more than {_MOST_COMPARISONS:,}; a list has no such limit"
            )
        for text, price in row.value.items():
            if text in by_text:
                covered = [by_text[text]]
            elif price and text != OTHERS:
                covered = [result for result in labels if covers(text, result)]
            else:
                continue
            new = [result for result in covered if result not in found]
            found |= dict.fromkeys(new, Cell(text, price))
            if new:
                self._used.add(id(price))
            elif covered or id(price) not in self._idle:
                unknown = f"{what} cannot be {quote(text)}; {_hint(text, texts)}"
                self._idle[id(price)] = price, None if covered else unknown
        if OTHERS in row.value:
            row.value[OTHERS].plain()  # it may well stand by for nothing, and is then no mistake
            found = dict.fromkeys(labels, Cell(OTHERS, row.value[OTHERS])) | found
        if missing := next((text for key, text in labels.items() if key not in found), None):
            raise row.error(f"{row[missing].name} is missing; give it, or add '{OTHERS}'")
        return {key: found[key] for key in labels}

    def _report_idle_keys(self) -> None:
        for price, unknown in (v for key, v in self._idle.items() if key not in self._used):
            if unknown and price.file == self._own_file:
                raise price.error(unknown)
            price.has_no_effect(unknown or "the keys before it cover all that it covers")

    def _entries(
        self, entry: Entry, path: tuple[Value, ...]
    ) -> Iterator[tuple[tuple[Value, ...], Entry]]:
        if len(path) == len(self.written):
            yield path, entry
            return
        name = self.written[len(path)]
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
                named = ", ".join(map("{} {}".format, self.written, (*path, value)))
                raise entry.error(
                    f"pay.table has no row for {named}; "
                    f"write '{text}: none' if that bet is not offered"
                )
            if entry[text]:
                yield from self._entries(entry[text], (*path, value))


def spans(text: str, number: str) -> bool:
    """Whether the text is this number, or a range such as 4-10 that holds it."""
    span = _SPAN.fullmatch(text)
    if not span or not _SPAN.fullmatch(f"{number}-{number}"):
        return text == number
    return Decimal(span[1]) <= Decimal(number) <= Decimal(span[2])


def result_label(measure: Measure, result: Any, outcomes: Outcomes) -> int | str:
    """A measure's result, as a paytable's key and a table's row spell it."""
    if measure is Measure.PATTERN:
        return "".join(map(str, result))
    is_count = measure in (Measure.HITS, Measure.MATCHES, Measure.RUN)
    shown: int | str | list[int | str] = result if is_count else outcomes.show(result)
    return " ".join(map(str, shown)) if isinstance(shown, list) else shown


def covers_whole(outcomes: Outcomes) -> Covers:
    """What a key says of a whole list: a measure and its result, or values and wildcards."""
    measures = {str(each): each for each in (Measure.PATTERN, *NUMERIC * outcomes.is_numeric)}
    if outcomes.kind is Measure.LIST and "run" not in map(str.lower, map(str, outcomes.labels)):
        measures["run"] = Measure.RUN

    def covers(text: str, drawn: tuple[Value, ...]) -> bool:
        name, _, wanted = text.partition(" ")
        if measure := measures.get(name):
            label = str(result_label(measure, measured(measure, drawn), outcomes))
            return label == wanted if measure is Measure.PATTERN else spans(wanted, label)
        words = [word.strip() for word in text.split("," if "," in text else None)]
        shown = [str(value).lower() for value in outcomes.show(drawn)]
        if len(shown) != len(words):
            return False
        if outcomes.kind is Measure.SET:
            return Counter(word for word in words if word != "*") <= Counter(shown)
        return all(word in ("*", value) for word, value in zip(words, shown, strict=True))

    return covers


def _hint(text: str, valid: list[str]) -> str:
    if all(each.replace(".", "").isdecimal() for each in valid) and len(valid) > 8:
        return f"it runs from {valid[0]} to {valid[-1]}"
    return suggest(text, valid[:50])
