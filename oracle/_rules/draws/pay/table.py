"""Paying by a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice, repeat
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_amount
from oracle._rules.choices import Option, Value
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.odds import Odds, measured
from oracle._rules.draws.outcomes import SINGLE
from oracle._rules.draws.pay.base import Pay, Prize, picked_faces, read_sizes
from oracle._rules.draws.pay.rows import Path, Rows, Test, spans
from oracle._rules.fields import Json, Values
from oracle._specs.fields import read_name

MEASURES = ("outcome", "hits", "pattern", "sum", "least")
_LONGEST_PATTERN = 9
_EXAMPLES_OF_A_CELL = 12

Row = Mapping[Any, Fraction]


class TablePay(Pay):
    """The fields in `by` choose a row, and a measure of the outcome chooses its cell."""

    def __init__(
        self, entry: Entry, draw: Draw, declared: tuple[Option, ...], own_file: str
    ) -> None:
        super().__init__(draw)
        self.of = entry["of"].choice("outcome")
        self._check_measure(entry["of"] or entry)
        self.measure = self.outcomes.kind if self.of == "outcome" else self.of
        self.options = declared
        levels: dict[str, Sequence[Value]] = {option.name: option.values for option in declared}
        self.picks = read_name(entry["field"], entry["field"].choice("picks"))
        if self.of == "hits":
            sizes = levels[self.picks] = read_sizes(entry["sizes"])
            self._picked = picked_faces(self.picks, lambda _: sizes, draw)
            self.fields, self.counted_field = (self._picked.field,), self.picks
            if max(sizes) > min(len(self.outcomes.faces(urn.size)) for urn in draw.urns.values()):
                raise entry["sizes"].error("pay.sizes allows more picks than there are values")
        self._groups: dict[Path, dict[Json, list[Any]]] = {}
        """For each row, the results that share a cell, by that cell's label."""
        self._table = Rows[Row](entry, levels, own_file)
        self._table.read(self._read_row)
        self.by, self.rows = self._table.by, self._table.rows

    def _path(self, bet: Values) -> Path:
        return tuple(
            len(bet[name]) if name == self.counted_field else bet[name] for name in self.by
        )

    def row(self, bet: Values) -> Row:
        return self._table.at(self._path(bet))

    def key(self, outcome: Any, bet: Values) -> Any:
        if self.of == "hits":
            drawn = outcome if isinstance(outcome, tuple) else (outcome,)
            return sum(value in bet[self.picks] for value in drawn)
        return outcome if self.of == "outcome" else measured(self.of, outcome)

    def multiplier(self, outcome: Any, bet: Values) -> Fraction:
        row, key = self.row(bet), self.key(outcome, bet)
        if key not in row:
            raise InvalidInput(f"no round has the outcome {quote(self.outcomes.show(outcome))}")
        return row[key]

    def prizes(self, bet: Values) -> list[Prize]:
        def chance(keys: list[Any], odds: Odds) -> Fraction:
            if self.of == "hits":
                return odds.hits(bet[self.picks]).get(keys[0], Fraction(0))
            return sum((odds.tally(self.measure)[key][0] for key in keys), Fraction(0))

        row, groups = self.row(bet), self._groups[self._path(bet)].items()
        return [Prize(label, row[keys[0]], partial(chance, keys)) for label, keys in groups]

    def label(self, key: Any) -> Json:
        if self.of == "pattern":
            return "".join(map(str, key))
        shown = key if self.of == "hits" else self.outcomes.show(key)
        return " ".join(map(str, shown)) if isinstance(shown, list) else shown

    def published_bets(self, values: Values) -> Iterator[Values]:
        if self.of != "hits":
            return iter([{}])
        return ({self.picks: self._picked.spread(values, n, n)} for n in self._picked.sizes(values))

    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        groups = self._groups[self._path(bet)].values()
        for key in (k for keys in groups for k in keys[:: -(-len(keys) // _EXAMPLES_OF_A_CELL)]):
            drawn = self._hitting(bet, key) if self.of == "hits" else self._example(bet, key)
            if drawn:
                yield self.outcomes.joined(drawn), "paytable"

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        return self._picked.unoffered(values) if self.of == "hits" else iter(())

    def _example(self, bet: Values, key: Any) -> Sequence[Value]:
        drawn = self.draw.odds(bet).tally(self.measure)[key][1]
        # Equal values need not stand together.
        return drawn if self.measure == "list" else (*drawn[::2], *drawn[1::2])

    def _hitting(self, bet: Values, hits: int) -> Sequence[Value] | None:
        urn, picks = self.draw.urn(bet), bet[self.picks]

        def some(values: Iterator[Value], count: int) -> list[Value]:
            times = (
                repeat(v, count if self.outcomes.repeats else self.outcomes.supply(v))
                for v in values
            )
            return list(islice(chain.from_iterable(times), count))

        others = (value for value in self.outcomes.faces(urn.size) if value not in picks)
        drawn = some(others, urn.count - hits) + some(reversed(picks), hits)
        return drawn if len(drawn) == urn.count else None

    def _check_measure(self, entry: Entry) -> None:
        kind, is_single = self.outcomes.kind, self.outcomes.kind in SINGLE
        if self.outcomes.has_rows:
            raise entry.error("an outcome with rows is paid by backing picks, not by a table")
        if is_single and self.of != "outcome" and (self.of, kind) != ("hits", "one"):
            raise entry.error(f"a table of the {self.of} needs an outcome that is a list or a set")
        if self.of in ("sum", "least") and not self.outcomes.is_numeric:
            raise entry.error(f"a table of the {self.of} needs numbers, not these labels")
        if self.of == "pattern" and any(
            u.count > _LONGEST_PATTERN for u in self.draw.urns.values()
        ):
            raise entry.error(f"a pattern is of at most {_LONGEST_PATTERN} draws")

    def _read_row(self, entry: Entry, values: Values) -> Row:
        urn = self.draw.urn(values)
        if self.of == "hits":
            is_plain = not self.outcomes.repeats and set(self.outcomes.weights) <= {1}
            most = min(urn.count, values[self.picks]) if is_plain else urn.count
            keys: Iterable[Any] = range(most + 1)
        else:
            keys = entry.read(lambda *_: self.draw.odds(values).tally(self.measure))
        labels = {key: str(self.label(key)) for key in keys}
        is_whole = self.measure not in (*SINGLE, "hits", "pattern")
        cells = self._table.cells(entry, labels, f"the {self.of}", self._test if is_whole else None)
        groups: dict[Json, list[Any]] = {}
        for key, (text, _) in cells.items():
            groups.setdefault(text if is_whole else self.label(key), []).append(key)
        self._groups[tuple(values.values())] = groups
        return {key: cell.read(read_amount) for key, (_, cell) in cells.items()}

    def _test(self, text: str) -> Test:
        """What a key says of a whole list: its sum, least or pattern, or values and wildcards."""
        measure, _, wanted = text.partition(" ")
        if measure == "pattern":
            return lambda drawn: "".join(map(str, measured(measure, drawn))) == wanted
        if measure in ("sum", "least") and self.outcomes.is_numeric:
            return lambda drawn: spans(wanted, str(self.outcomes.show(measured(measure, drawn))))
        words = [word.strip() for word in text.split("," if "," in text else None)]

        def matches(drawn: tuple[Value, ...]) -> bool:
            shown = [str(value).lower() for value in self.outcomes.show(drawn)]
            if len(shown) != len(words):
                return False
            if self.outcomes.kind == "set":
                return Counter(word for word in words if word != "*") <= Counter(shown)
            return all(word in ("*", value) for word, value in zip(words, shown, strict=True))

        return matches
