"""The bets in a file of a known format."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from oracle._audit.reading.cells import Lookup
from oracle._audit.reading.columns import Columns
from oracle._audit.reading.formats import Format
from oracle._audit.reading.paths import objects_in
from oracle._audit.reading.plain import Cells, Row
from oracle._audit.reading.text import Unreadable
from oracle._audit.repeats import REPEATS, Repeat
from oracle._audit.revealed import SeedEntry

RULE = "rule"
"""The cell that holds the rule by which a row was read."""
_MOST_TRIED = 200


def holds_bets(format: Format, value: Any, most: int | None = _MOST_TRIED) -> bool:
    """Whether this is a list with one of the format's bets among its first entries."""
    entries = value[:most] if isinstance(value, list) else ()
    return any(isinstance(each, dict) and format.recognises(each) for each in entries)


def _first_objects(values: list[Any]) -> Iterator[dict[str, Any]]:
    """The outermost come first. Bets may stand in a list, or each under its id."""
    level: list[Any] = [values]
    while level:
        yield from (each for each in level if isinstance(each, dict))
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [e for held in inner for e in islice(held, _MOST_TRIED) if type(e) in (dict, list)]


def recognised(formats: Sequence[Format], values: list[Any]) -> Format | None:
    possible = [each for each in formats if not any(map(each.is_denied_by, values[:_MOST_TRIED]))]
    entries = _first_objects(values)
    return next(
        (format for each in entries for format in possible if format.recognises(each)), None
    )


class Export:
    def __init__(self, format: Format, columns: Columns) -> None:
        self._format, self._columns = format, columns
        self._tables: dict[Lookup, dict[str, Any]] = {
            lookup: {} for rule in format.rules for lookup in rule.lookups.values()
        }
        self.seeds: list[SeedEntry] = []

    def document(self, values: list[Any]) -> Iterator[Row]:
        format, entries = self._format, list[Any]()
        ignored = {id(get(value)) for value in values[:_MOST_TRIED] for get in format.ignored}

        def take(value: Any) -> bool:
            if id(value) in ignored:
                return True
            bets = value if isinstance(value, list) else [value]
            if found := holds_bets(format, bets, None):
                entries.extend(bets)
            return found

        for each in objects_in(values, leave=take):
            self._learn(each)
            if self._looks_like_a_bet(each):
                entries.append(Unreadable("it looks like a bet, but not like this format's"))
        return self.lines(enumerate(entries, 1))

    def pages(self, lines: Iterable[tuple[int, Any]]) -> Iterator[Row]:
        """JSON Lines in which each line holds a list of bets."""
        held = list(lines)
        broken = [row for row in held if isinstance(row[1], Unreadable)]
        named = [(n, Unreadable(f"on line {n}, {why}")) for n, why in broken]
        return chain(self.document([value for _, value in held]), named)

    def lines(self, entries: Iterable[tuple[int, Any]]) -> Iterator[Row]:
        format = self._format
        if not (format.seed or self._tables):
            return self._rows(entries)
        held = list(entries)  # a seed is revealed after its bets
        for _, entry in held:
            is_bet = format.recognises(entry)
            for each in objects_in(entry):
                self._learn(each, is_in_bet=is_bet)
        return self._rows(held)

    def _looks_like_a_bet(self, entry: dict[str, Any]) -> bool:
        fields = self._columns.fields_in(entry)
        return "nonce" in fields and bool(fields & {"outcome", "payout"})

    def _learn(self, entry: dict[str, Any], *, is_in_bet: bool = False) -> None:
        format = self._format
        # A bet's own seeds are no record of what was set.
        if format.seed and (found := format.seed(entry)) and (found.reveal or not is_in_bet):
            self.seeds.append(found)
        for lookup, table in self._tables.items():
            if lookup.when.holds(entry) and (key := lookup.key(entry)) is not None:
                table[str(key)] = lookup.value(entry)

    def _rows(self, entries: Iterable[tuple[int, Any]]) -> Iterator[Row]:
        format = self._format
        for number, entry in entries:
            if isinstance(entry, Unreadable):
                yield number, entry
            elif not isinstance(entry, dict):
                yield number, Unreadable("it is not a JSON object")
            else:
                bet = format.unwrap(entry)
                cells = self._cells(bet)
                # Most entries are whole bets with no list, and are spared the search for others.
                is_whole = cells.get("payout") is not None and list not in map(type, bet.values())
                if is_whole and (bet is entry or list not in map(type, entry.values())):
                    if format.only.holds(entry) or format.recognises(entry):
                        yield number, cells
                else:
                    yield from self._with_inner_bets(number, entry, cells)

    def _with_inner_bets(self, number: int, entry: dict[str, Any], cells: Cells) -> Iterator[Row]:
        """The bets in an entry's lists share its number. One object alone may be its own echo."""
        format, inner = self._format, list[Any]()

        def take(value: Any) -> bool:
            if found := holds_bets(format, value, None):
                inner.extend(value)
            return found

        objects = list(objects_in(entry, leave=take))
        entries = filter(None, map(format.seed, objects)) if format.seed else ()
        is_seeds = any(each.reveal or each.next_commitment for each in entries)
        has_result = any(cells.get(name) is not None for name in ("outcome", "payout"))
        if format.recognises(entry) or (
            format.only.holds(entry)
            and (has_result or not (inner or is_seeds) or any(map(self._looks_like_a_bet, objects)))
        ):
            yield number, cells
        yield from self._rows((number, each) for each in inner)

    def _cells(self, bet: Any) -> Cells:
        rule = self._format.rule_for(bet)
        cells = {name: read(bet) for name, read in rule.fields.items()}
        for name, lookup in rule.lookups.items():
            cells[name] = self._tables[lookup].get(str(cells.get(name)))
        if rule.again:
            cells[REPEATS] = [Repeat(name, path, read(bet)) for name, path, read in rule.again]
        cells[RULE] = rule
        return cells
