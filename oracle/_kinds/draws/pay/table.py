"""Paying by a table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice, repeat
from typing import Any

from oracle._core.errors import InvalidInput, counted, quote, suggest
from oracle._core.numbers import read_amount
from oracle._kinds.draws.draw import Draw
from oracle._kinds.draws.odds import Odds, measured
from oracle._kinds.draws.options import Option, Value, read_name
from oracle._kinds.draws.outcomes import SINGLE
from oracle._kinds.draws.pay.base import Pay, Prize, picked_faces, read_sizes
from oracle._operations.fields import Json, Values
from oracle._specs.document import Entry

MEASURES = ("outcome", "hits", "pattern", "sum", "least")
_MAX_CELLS = 20_000
_LONGEST_PATTERN = 9
_OTHERS = "else"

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
            sizes = levels[self.picks] = read_sizes(entry["sizes"] or _missing(entry, "sizes"))
            self._picked = picked_faces(self.picks, lambda _: sizes, draw)
            self.fields, self.counted_field = (self._picked.field,), self.picks
            if max(sizes) > min(len(self.outcomes.faces(urn.size)) for urn in draw.urns.values()):
                raise entry["sizes"].error("pay.sizes allows more picks than there are values")
        self.by = [each.choice() for each in entry["by"]] or list(levels)
        if sorted(self.by) != sorted(levels):
            raise entry["by"].error(f"pay.by must name each of these once: {', '.join(levels)}")
        self._levels, self._own_file = levels, own_file
        self._cells = 0
        self.rows: dict[tuple[Value, ...], Row] = dict(
            self._read_rows(entry["table"] or _missing(entry, "table"), ())
        )
        if not self.rows:
            raise entry["table"].error("pay.table offers no bet")

    def row(self, bet: Values) -> Row:
        is_list = self.of == "hits"
        path = tuple(len(bet[n]) if is_list and n == self.picks else bet[n] for n in self.by)
        if path not in self.rows:
            raise InvalidInput(f"no bet is offered with {self._named(path)}")
        return self.rows[path]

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
        def chance(key: Any, odds: Odds) -> Fraction:
            if self.of == "hits":
                return odds.hits(bet[self.picks]).get(key, Fraction(0))
            return odds.tally(self.measure)[key][0]

        return [Prize(self.label(k), cell, partial(chance, k)) for k, cell in self.row(bet).items()]

    def label(self, key: Any) -> Json:
        if self.of == "pattern":
            return "".join(map(str, key))
        return key if self.of == "hits" else self.outcomes.show(key)

    def published_bets(self, values: Values) -> Iterator[Values]:
        if self.of != "hits":
            return iter([{}])
        return ({self.picks: self._picked.spread(values, n, n)} for n in self._picked.sizes(values))

    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        for key in self.row(bet):
            drawn = self._hitting(bet, key) if self.of == "hits" else self._example(bet, key)
            if drawn:
                yield self.outcomes.joined(drawn), "paytable"

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        return self._picked.unoffered(values) if self.of == "hits" else iter(())

    def _example(self, bet: Values, key: Any) -> Sequence[Value]:
        drawn = self.draw.odds(bet).tally(self.measure)[key][1]
        return (*drawn[::2], *drawn[1::2])  # equal values need not stand together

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
        fits = {"outcome": is_single, "hits": kind == "one" or not is_single}.get(
            self.of, not is_single
        )
        if not fits or self.outcomes.has_rows:
            raise entry.error(
                f"a table of the {self.of} does not fit an outcome of the kind {kind}"
                f"{' with rows' * self.outcomes.has_rows}; pay.of is one of {', '.join(MEASURES)}"
            )
        if self.of in ("sum", "least") and not self.outcomes.is_numeric:
            raise entry.error(f"a table of the {self.of} needs numbers, not these labels")
        if self.of == "pattern" and any(
            u.count > _LONGEST_PATTERN for u in self.draw.urns.values()
        ):
            raise entry.error(f"a pattern is of at most {_LONGEST_PATTERN} draws")

    def _named(self, path: Sequence[Value]) -> str:
        return ", ".join(f"{name} {value}" for name, value in zip(self.by, path, strict=False))

    def _read_rows(
        self, entry: Entry, path: tuple[Value, ...]
    ) -> Iterator[tuple[tuple[Value, ...], Row]]:
        if len(path) == len(self.by):
            yield path, self._read_row(entry, path)
            return
        name = self.by[len(path)]
        if not isinstance(entry.value, dict):
            raise entry.error(
                f"{entry.name} must be a mapping, with a key for each value of {name}"
            )
        values = {str(value): value for value in self._levels[name]}
        self._refuse_unknown(entry, name, list(values))
        for text, value in values.items():
            if text not in entry.value:
                raise entry.error(
                    f"pay.table has no row for {self._named((*path, value))}; "
                    f"write '{text}: none' if that bet is not offered"
                )
            if entry[text]:
                yield from self._read_rows(entry[text], (*path, value))

    def _refuse_unknown(self, entry: Entry, name: str, valid: list[str]) -> None:
        """An inherited row that no longer fits is left out."""
        for text, each in entry.mapping().items():
            if each and text not in valid and each.file == self._own_file:
                raise each.error(f"{name} cannot be {quote(text)}; {suggest(text, valid[:50])}")

    def _read_row(self, entry: Entry, path: tuple[Value, ...]) -> Row:
        values = dict(zip(self.by, path, strict=True))
        urn = self.draw.urn(values)
        if self.of == "hits":
            is_plain = not self.outcomes.repeats and set(self.outcomes.weights) <= {1}
            cells: list[Any] = list(
                range(min(urn.count, int(values[self.picks])) + 1 if is_plain else urn.count + 1)
            )
        else:
            cells = entry.read(lambda *_: list(self.draw.odds(values).tally(self.measure)))
        self._cells += len(cells)
        if self._cells > _MAX_CELLS:
            raise entry.error(f"pay.table has at most {_MAX_CELLS:,} cells")
        labels = [str(self.label(key)).lower() for key in cells]
        if isinstance(entry.value, dict):
            self._refuse_unknown(entry, f"the {self.of}", [*labels, _OTHERS])
            given = [entry[text] or entry[_OTHERS] or _missing(entry, text) for text in labels]
        else:
            given = list(entry)
            if len(given) != len(cells):
                raise entry.error(
                    f"{entry.name} must list {counted(len(cells), 'multiplier')}, for the "
                    f"{self.of} from {labels[0]} to {labels[-1]}, and it has {len(given)}"
                )
        return {key: each.read(read_amount) for key, each in zip(cells, given, strict=True)}


def _missing(entry: Entry, key: str) -> Entry:
    raise entry.error(f"{entry[key].name} is missing")
