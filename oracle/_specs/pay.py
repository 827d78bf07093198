"""Reading `pay`: a paytable, or a backing with its prices, into rows of rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.formula import Formula, parse_logic
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._rules.choices import Option, Value
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import NUMERIC, SINGLE, Measure
from oracle._rules.draws.pay import (
    CONDITION_NAMES,
    Backing,
    Pay,
    PayRow,
    PayRule,
    RowKey,
    numeric_fields,
)
from oracle._rules.draws.terms import PickList
from oracle._rules.fields import Json, Values
from oracle._rules.money import MoneyRules
from oracle._specs import fields, keys
from oracle._specs.backings import (
    Backed,
    field_name,
    read_backing,
    read_calls,
    read_sizes,
    require_tallies,
)
from oracle._specs.money import read_formula, read_money
from oracle._specs.paytable import Paytable, covers_whole, result_label

_LONGEST_PATTERN = 9
_WHOLE = (Measure.LIST, Measure.SET)
_OF = ("outcome", *(str(each) for each in Measure if each not in (Measure.ONE, *_WHOLE)))
_BACKS = (each.value for each in Backing if each is not Backing.NOTHING)

KEYS = keys.section(
    "kind",
    kind=keys.choice("table", "chance", "fixed"),
    of=keys.choice(*_OF, description="What chooses a table's cell."),
    by=keys.listed(keys.text("A field that chooses a table's row."), 7),
    table={"type": ["object", "array"]},
    backs=keys.choice(*_BACKS, description="What a bet that has one price is on."),
    out_of=keys.number("The total against which the winning candidates are priced."),
    ties=keys.choice("lose", "win", "over", "under", description="Who wins at the target itself."),
    sides=keys.listed(keys.choice("over", "under"), 2),
    drawn=keys.choice("safe", "hazards"),
    at_least=keys.number("How many picks or calls must be right; all of them by default."),
    field=keys.text("Another name for the field that holds what the player chose."),
    sizes=fields.SIZES,
)


def read_pay(document: Entry, draw: Draw, declared: tuple[Option, ...]) -> Pay:
    entry = document["pay"]
    is_table = entry["kind"].choice() == "table"
    pay = _by_table(document, draw, declared) if is_table else _by_backing(document, draw, declared)
    if pay.money.multiplier.round and not document["payout"]["multiplier"]:
        raise document["multiplier"]["round"].error(
            "say which multiplier the stake meets: write payout.multiplier as rounded or unrounded"
        )
    used = pay.money.names() | set(pay.at_least.parts() if pay.at_least else ())
    options = tuple(
        each
        for each in declared
        if each in draw.options or each.name in pay.by or used.intersection(each.variables)
    )
    if pay.rtp is None and "rtp" in used - _variables(declared):
        return replace(pay, options=options, rtp=document["rtp"].read(read_share))
    if pay.rtp is None:
        document["rtp"].has_no_effect("pay.table gives the prices")
    return replace(pay, options=options)


def _by_table(document: Entry, draw: Draw, declared: tuple[Option, ...]) -> Pay:
    entry, outcomes = document["pay"], draw.outcomes
    of = entry["of"].choice("outcome")
    measure = outcomes.kind if of == "outcome" else Measure(of)
    _check_measure(entry["of"] or entry, of, measure, draw)
    levels: dict[str, Sequence[Value]] = {option.name: option.values for option in declared}
    picks = None
    if measure is Measure.HITS:
        sizes = read_sizes(entry["sizes"])
        picks = PickList(field_name(entry, "picks"), draw, lambda _: sizes)
        fewest = min(len(outcomes.faces(urn)) for urn in draw.urns.values())
        if outcomes.kind not in NUMERIC and max(sizes) > fewest:
            raise entry["sizes"].error("pay.sizes allows more picks than there are values")
    elif measure is Measure.MATCHES:
        picks = read_calls(entry, entry["of"], draw)
    if picks and entry["sizes"]:
        levels[picks.name] = read_sizes(entry["sizes"])
    needed = [*(each.name for each in draw.options), *(levels.keys() & {picks and picks.name})]
    table, rows = Paytable(entry, levels, needed, document.file), dict[RowKey, PayRow]()
    if not picks and draw.options:
        require_tallies(Entry("", entry["table"].name, entry["table"].place), draw, measure)
    for values, row in table.rows():
        rows[tuple(values.values())] = _table_row(table, row, values, draw, of, measure, picks)
    own = (picks.field,) if picks else ()
    money = _money(document, declared, numeric_fields(own, picks))
    pay = Pay(
        draw=draw,
        backs=Backing.NOTHING,
        measure=measure,
        by=table.by,
        rows=rows,
        money=money,
        options=declared,
        fields=own,
        picks=picks,
    )
    if any(pay.is_too_long(urn, urn.size.bit_length()) for urn in draw.urns.values()):
        raise entry["table"].error(
            "the exact chances of pay.table's cells have too many digits to work with; "
            "use fewer cells, draws or candidates"
        )
    return pay


def _check_measure(entry: Entry, of: str, measure: Measure, draw: Draw) -> None:
    outcomes = draw.outcomes
    if outcomes.has_rows and measure is not Measure.MATCHES:
        raise entry.error("an outcome with rows is paid by a table of matches, or by backing picks")
    if outcomes.kind in SINGLE and of not in ("outcome", "hits"):
        raise entry.error(f"a table of the {of} needs an outcome that is a list or a set")
    if measure is Measure.RUN and outcomes.kind is not Measure.LIST:
        raise entry.error("a table of the run needs an outcome that is a list")
    if measure in NUMERIC and not outcomes.is_numeric:
        raise entry.error(f"a table of the {of} needs numbers, not these labels")
    if measure is Measure.PATTERN and any(u.count > _LONGEST_PATTERN for u in draw.urns.values()):
        raise entry.error(f"a pattern is of at most {_LONGEST_PATTERN} draws")


def _table_row(
    table: Paytable,
    row: Entry,
    values: Values,
    draw: Draw,
    of: str,
    measure: Measure,
    picks: PickList | None,
) -> PayRow:
    urn, outcomes = draw.urn(values), draw.outcomes
    possible: Iterable[Any]
    if picks:
        size = values.get(picks.name) or picks.sizes(values)[0]
        possible = listed = range(_most_right(draw, values, measure, size) + 1)
        if measure is Measure.HITS:
            row = _lengthened(row, min(urn.count, size), len(listed))
    else:
        probe = Entry("", row.name, row.place)  # places the complaint, without reading the row
        possible = probe.read(lambda *_: draw.odds(values).tally(measure))
    # A row lists every label, even one that has no weight in this round.
    results = urn.strips[0].labels if measure is Measure.ONE and urn.strips else possible
    labels = {result: result_label(measure, result, outcomes) for result in results}
    texts = {result: str(label) for result, label in labels.items()}
    covers = covers_whole(outcomes) if measure in _WHOLE else None
    groups: dict[Json, tuple[Fraction, list[Any]]] = {}
    for result, cell in table.cells(row, texts, f"the {of}", covers).items():
        price = cell.price.read(read_amount)
        if result in possible:
            groups.setdefault(cell.key if covers else labels[result], (price, []))[1].append(result)
    return PayRow(tuple(PayRule(key, tuple(each), price) for key, (price, each) in groups.items()))


def _most_right(draw: Draw, values: Values, measure: Measure, picks: int) -> int:
    urn = draw.urn(values)
    if measure is Measure.MATCHES:
        return picks
    if draw.outcomes.kind in SINGLE:
        return 1
    return min(urn.count, picks) if urn.is_plain and not draw.picker.repeats else urn.count


def _lengthened(row: Entry, distinct_hits: int, length: int) -> Entry:
    """Where labels repeat, a list that stops at one hit a pick ends with the price of any more."""
    if isinstance(row.value, list) and len(row.value) == distinct_hits + 1:
        return replace(row, value=[*row.value, *row.value[-1:] * (length - len(row.value))])
    return row


def _by_backing(document: Entry, draw: Draw, declared: tuple[Option, ...]) -> Pay:
    entry = document["pay"]
    backs, is_fixed = Backing(entry["backs"].choice()), entry["kind"].choice() == "fixed"
    backed = read_backing(backs, document, draw)
    own = numeric_fields(backed.fields, backed.picks)
    may_miss = backs in (Backing.PICKS, Backing.CALLS) and entry["at_least"]
    at_least = read_formula(entry["at_least"], [*_variables(declared), *own]) if may_miss else None
    by_picks = not is_fixed and not may_miss and backs in (Backing.PICKS, Backing.STEPS)
    money = _money(document, declared, own, by_chance=not is_fixed, by_picks=by_picks)
    pay = priced_by_chance(draw, backs, backed, money, declared)
    if is_fixed:
        by, rows = _fixed_prices(document, backed, draw, declared)
        return replace(pay, by=by, rows=rows, at_least=at_least)
    out_of = entry["out_of"].read(read_count, 2, 10**12) if entry["out_of"] else None
    if out_of and draw.outcomes.kind is not Measure.ONE:
        raise entry["out_of"].error("pay.out_of needs an outcome of the kind one")
    return replace(pay, at_least=at_least, rtp=document["rtp"].read(read_share), out_of=out_of)


def priced_by_chance(
    draw: Draw, backs: Backing, backed: Backed, money: MoneyRules, options: tuple[Option, ...]
) -> Pay:
    """The pay of a backing, but for its RTP."""
    rows: dict[RowKey, PayRow] = {
        () if value is None else (value,): PayRow((PayRule("win", _condition(text), None),))
        for value, text in backed.wins_if.items()
    }
    return Pay(
        draw=draw,
        backs=backs,
        measure=backed.measure,
        by=(backed.chooser,) if backed.chooser else (),
        rows=rows,
        money=money,
        options=options,
        fields=backed.fields,
        picks=backed.picks,
        grid=backed.grid,
        drawn_are_safe=backed.drawn_are_safe,
    )


def _fixed_prices(
    document: Entry, backed: Backed, draw: Draw, declared: tuple[Option, ...]
) -> tuple[tuple[str, ...], Mapping[RowKey, PayRow]]:
    entry = document["pay"]
    if backed.chooser:
        raise entry["kind"].error(f"backing {entry['backs'].choice()} cannot have fixed prices")
    levels = {option.name: option.values for option in declared}
    table = Paytable(entry, levels, [option.name for option in draw.options], document.file)
    condition, rows = _condition(backed.wins_if[None]), dict[RowKey, PayRow]()
    for values, row in table.rows():
        offered = backed.levels(values)
        for level, cell in table.cells(row, offered, "the bet").items() if offered else ():
            if cell.price and (price := cell.price.read(read_amount)):
                rows[(*values.values(), level)] = PayRow((PayRule("win", condition, price),))
    return (*table.by, backed.fields[0].name), rows


def _money(
    document: Entry,
    declared: tuple[Option, ...],
    own: Sequence[str],
    *,
    by_chance: bool = False,
    by_picks: bool = False,
) -> MoneyRules:
    return read_money(
        document,
        "rtp * fair" if by_chance else "cell",
        [*sorted(_variables(declared)), *own, "rtp"],
        of_price=("fair", "chance") if by_chance else ("cell",),
        in_doubles=document["arithmetic"].choice("exact") == "binary64",
        by_picks=by_picks,
    )


def _variables(declared: tuple[Option, ...]) -> set[str]:
    return {name for option in declared for name in option.variables}


def _condition(text: str) -> Formula:
    return parse_logic(text, CONDITION_NAMES)
