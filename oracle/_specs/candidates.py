"""Reading what a game draws from and what it shows: `draw`'s sizes, and `outcome`."""

import math
import re
from fractions import Fraction
from functools import cache

from oracle._core.arithmetics import FRACTIONS
from oracle._core.document import Entry
from oracle._core.errors import counted, quote, suggest
from oracle._core.formula import Formula
from oracle._core.numbers import read_amount, read_count
from oracle._rules.choices import Option, Value, combinations
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import NUMERIC, SINGLE, Measure
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Strip, Urn
from oracle._rules.fields import Values
from oracle._rules.source.scheme import Seeds
from oracle._specs import keys, picking
from oracle._specs.money import is_formula, read_formula

MAX_ROUND_VARIANTS = 2_000
MAX_STEPS = 1_000
MAX_WITHOUT_REPLACEMENT = 500
MAX_LABELS = 1_000
_MAX_LABELS_IN_ALL_ROUNDS = 100_000
_MAX_RANGES_IN_ALL_ROUNDS = 100_000
_STEP = "step"


def _by_reel_or_field(item: keys.Schema) -> keys.Schema:
    """A list, a list of lists, or a mapping from a field's values to either."""
    listed = keys.listed(
        item | {"type": ["string", "number", "array"], "items": item}, MAX_LABELS, 1
    )
    return listed | {"type": ["array", "object"], "additionalProperties": listed}


DRAW_KEYS = keys.section(
    below=keys.number("How many candidates there are; a list gives each step its own.")
    | {"type": ["string", "number", "array"], "items": keys.number(), "minItems": 1},
    count=keys.number("How many are picked; 1 by default."),
    rows=keys.number("How often the whole draw is made afresh."),
    **picking.KEYS,
)
OUTCOME_KEYS = keys.section(
    "kind",
    kind=keys.choice(*map(str, SINGLE), "list", "set", "curve"),
    first=keys.number("The value of the first candidate; 0 by default."),
    decimals=keys.number("Each candidate is one unit of this many places above the last."),
    labels=_by_reel_or_field(keys.number()),
    weights=_by_reel_or_field(keys.number("How many candidates in a row have this label."))
    | {"minItems": 0},
    spellings=keys.named(
        keys.listed(keys.number(), 20) | {"type": ["string", "number", "array"]}, MAX_LABELS
    )
    | {"description": "By label, the other ways in which records and answers may spell it."},
    copies=keys.number("How often the labels stand one after another, as the decks of a shoe."),
    by=keys.text("The field whose values are the keys of labels or weights."),
)


def read_draw(document: Entry, declared: tuple[Option, ...], seeds: Seeds) -> Draw:
    entry, picker = document["draw"], picking.read_picker(document, seeds.bits)
    outcomes = _outcomes(document["outcome"], repeats=picker.repeats, has_rows=bool(entry["rows"]))
    if outcomes.kind is Measure.SET and not entry["selection"]:
        raise entry.error("say how a set is drawn: add draw.selection, such as remove or repeat")
    urns = _Urns(document, declared, picker, outcomes)
    if math.prod(len(option.values) for option in urns.options) > MAX_ROUND_VARIANTS:
        raise document["fields"].error(
            f"a round's fields have at most {MAX_ROUND_VARIANTS:,} combinations"
        )
    by_values = {tuple(each.values()): urns.urn(each) for each in combinations(urns.options)}
    picker = picking.fitted_picker(document, picker, set(by_values.values()), seeds)
    return Draw(urns.options, by_values, picker, outcomes)


def _outcomes(entry: Entry, *, repeats: bool, has_rows: bool) -> Outcomes:
    kind, labels = Measure(entry["kind"].choice()), _labels(entry["labels"])
    for key in ("first", "decimals") if labels else ("weights", "copies"):
        if entry[key]:
            needs = "does not go with" if labels else "needs"
            raise entry[key].error(f"outcome.{key} {needs} outcome.labels")
    decimals = entry["decimals"].read(read_count, 0, 8) if entry["decimals"] else 0
    first = Fraction(entry["first"].read(read_amount) * 10**decimals if entry["first"] else 0)
    if first.denominator != 1 or first > 10**12:
        raise entry["first"].error(f"outcome.first must be small, with at most {decimals} decimals")
    spellings = read_spellings(entry["spellings"], labels)
    outcomes = Outcomes(kind, int(first), decimals, labels, repeats, has_rows, spellings)
    if kind in NUMERIC and not outcomes.is_numeric:
        raise entry["kind"].error(f"an outcome of the kind {kind} needs numbers, not these labels")
    if has_rows and kind in SINGLE:
        raise entry["kind"].error("with draw.rows, outcome.kind must be list or set")
    return outcomes


def read_spellings(entry: Entry, labels: tuple[Value, ...]) -> tuple[tuple[str, str], ...]:
    """One that does not fit is an idle key, since a spec may inherit it and have other labels."""
    meanings = {str(label).casefold(): str(label) for label in labels}
    by_key = {label.lower(): label for label in labels if isinstance(label, str)}
    found = []
    for key, others in entry.mapping().items():
        label = by_key.get(key)
        if label is None:
            others.has_no_effect(
                f"there is no such label; {suggest(key, by_key.values())}"
                if by_key
                else "only labels that are not all numbers have spellings"
            )
            continue
        for leaf in others.leaves():
            (other,) = map(str, _labels(leaf))
            if other.casefold() in meanings:
                leaf.has_no_effect(f"it already stands for {quote(meanings[other.casefold()])}")
            else:
                meanings[other.casefold()] = label
                found.append((other, label))
    return tuple(found)


def _labels(entry: Entry) -> tuple[Value, ...]:
    """Each label once, wherever it stands in the entry."""

    def texts_in(entry: Entry) -> list[str]:
        if isinstance(entry.value, dict):
            return [text for each in entry.children() if each for text in texts_in(each)]
        if isinstance(entry.value, list):
            return [text for each in entry for text in texts_in(each)]
        if not entry or not entry.text().isprintable() or len(entry.text()) > 60:
            raise entry.error(
                "a label is at most 60 printable characters; quote one such as 'none'"
            )
        return [str(entry.text())]

    texts = list(dict.fromkeys(texts_in(entry))) if entry else []
    if len({text.casefold() for text in texts}) < len(texts):
        raise entry.error("two labels differ only in their letter case")
    is_numeric = all(re.fullmatch("0|[1-9][0-9]{0,11}", text) for text in texts)
    return tuple(map(int, texts)) if is_numeric else tuple(texts)


class _Urns:
    """Works out the urn for each combination of the round's fields."""

    def __init__(
        self, document: Entry, declared: tuple[Option, ...], picker: Picker, outcomes: Outcomes
    ) -> None:
        self._draw, self._outcome = document["draw"], document["outcome"]
        self._picker, self._outcomes = picker, outcomes
        names = [name for option in declared for name in option.variables]
        self._has_step = _STEP not in names
        self._formulas = {
            id(leaf): read_formula(leaf, [*names, _STEP] if key == "below" else names)
            for key in ("below", "count", "rows")
            for leaf in self._draw[key].leaves()
        }
        weights = (self._outcome[key].leaves() for key in ("weights", "copies"))
        of_weights = {
            id(e): read_formula(e, names) for each in weights for e in each if is_formula(e)
        }
        self._formulas |= of_weights
        self._by = _field_of_keys(self._outcome, declared)

        def using(formulas: dict[int, Formula]) -> tuple[Option, ...]:
            used = {part for formula in formulas.values() for part in formula.parts()}
            return tuple(o for o in declared if o is self._by or used.intersection(o.variables))

        self.options, self._of_strips = using(self._formulas), using(of_weights)
        self._strips = cache(self._read_strips)
        self._labels_read = self._ranges_read = 0

    def urn(self, values: Values) -> Urn:
        strips = self._strips(tuple(values[option.name] for option in self._of_strips))
        below = self._draw["below"]
        listed = len(below.children()) or len(strips) or 1
        count = self._number(self._draw["count"], values) if self._draw["count"] else listed
        if self._outcomes.kind is Measure.ONE:
            self._require("count", count, 1, 1, values, ", as outcome.kind is one")
        self._require("count", count, 1, MAX_STEPS, values)
        if len(below.children()) or len(strips) > 1:
            self._require("count", count, 1, listed, values, ", as only so many steps are listed")
        sizes = self._sizes(strips, count, values)
        if len(strips) > 1 or len(set(sizes)) > 1:
            urn = self._reels(sizes, strips, values)
        else:
            urn = Urn(sizes[0], count, strips=strips)
        most = 10**9 if self._picker.repeats else MAX_WITHOUT_REPLACEMENT
        if not below and not 2 <= urn.size <= most:
            raise self._outcome["labels"].error(
                f"outcome.labels make {counted(urn.size, 'candidate')}{_where(values)}; "
                f"this draw needs from 2 to {most:,}"
            )
        self._require("below", urn.size, 2, most, values)
        if len(strips) == 1 and not urn.reels:
            size = strips[0].size
            self._require(
                "below", urn.size, size, size, values, ", as many as outcome.labels cover"
            )
        if not self._picker.repeats:
            self._require("count", count, 1, urn.size, values)
        if not self._draw["rows"]:
            return urn
        rows = self._number(self._draw["rows"], values)
        self._require("rows", rows, 1, MAX_STEPS // len(self._picker.sizes(urn)), values)
        return Urn(urn.size, count, rows, strips=strips)

    def _sizes(self, strips: tuple[Strip, ...], count: int, values: Values) -> list[int]:
        """How many candidates each step has; only one number where they are all alike."""
        below = self._draw["below"]
        if below.children():
            self._count_ranges(len(below.children()))
            return [self._number(each, values, at) for at, each in enumerate(below)][:count]
        if not below and strips:
            return [strip.size for strip in strips[:count]]
        below.text()  # complains if it is missing
        by_step = self._has_step and _STEP in self._formulas[id(below)].parts()
        steps = count if by_step or len(strips) > 1 else 1
        self._count_ranges(steps)
        return [self._number(below, values, at) for at in range(steps)]

    def _count_ranges(self, more: int) -> None:
        self._ranges_read += more
        if self._ranges_read > _MAX_RANGES_IN_ALL_ROUNDS:
            raise self._draw["below"].error(
                f"the fields' combinations have at most {_MAX_RANGES_IN_ALL_ROUNDS:,} steps with "
                "a range of their own in all"
            )

    def _reels(self, sizes: list[int], strips: tuple[Strip, ...], values: Values) -> Urn:
        entry = self._draw["below"] or self._outcome["labels"]
        if not self._picker.repeats or self._draw["rows"]:
            raise entry.error(
                "steps that have different candidates are each a fresh draw, so they go with "
                "neither draw.rows nor a draw.selection other than repeat"
            )
        self._require("below", min(sizes), 1, 10**9, values)
        if 1 < len(strips) < len(sizes):
            raise entry.error(f"outcome.labels has only {counted(len(strips), 'list')}")
        each_strip = strips if len(strips) > 1 else strips * len(sizes)
        for size, strip in zip(sizes, each_strip, strict=False):
            least = strip.size if len(strips) > 1 else 1
            self._require("below", size, least, strip.size, values, ", as outcome.labels cover")
        return Urn(
            max(sizes), len(sizes), None, tuple(sizes), tuple(map(_first, each_strip, sizes))
        )

    def _read_strips(self, chosen: tuple[Value, ...]) -> tuple[Strip, ...]:
        if not self._outcomes.labels:
            return ()
        values = dict(zip((option.name for option in self._of_strips), chosen, strict=True))
        labels, weights = (
            self._chosen(self._outcome[key], values) for key in ("labels", "weights")
        )
        reels = max(len(_lists(labels)), len(_lists(weights)))
        each_reel = []
        for entry in (labels, weights):
            lists = _lists(entry)
            if len(lists) not in (1, reels):
                raise entry.error(f"{entry.name} must have {reels} lists, one for each step")
            each_reel.append(lists * (reels // len(lists)))
        return tuple(
            self._strip(each, shares, values) for each, shares in zip(*each_reel, strict=True)
        )

    def _chosen(self, entry: Entry, values: Values) -> Entry:
        if not isinstance(entry.value, dict):
            return entry
        assert self._by
        chosen = entry[str(values[self._by.name])]
        if not isinstance(chosen.value, list):
            raise chosen.error(f"{chosen.name} is missing")
        return chosen

    def _strip(self, labels: Entry, weights: Entry, values: Values) -> Strip:
        names = [(int if self._outcomes.is_numeric else str)(each.text()) for each in labels]
        shares = [self._weight(each, values) for each in weights] if weights else [1] * len(names)
        if len(shares) != len(names):
            raise weights.error(f"{weights.name} must have {len(names)} entries, one a label")
        if not any(shares):
            raise weights.error(f"{weights.name} gives no candidate{_where(values)}")
        entry = self._outcome["copies"]
        copies = self._weight(entry, values) if entry else 1
        if not 0 < len(names) * copies <= MAX_LABELS:
            raise entry.error(f"outcome.copies must make from 1 to {MAX_LABELS:,} labels")
        self._labels_read += len(names) * copies
        if self._labels_read > _MAX_LABELS_IN_ALL_ROUNDS:
            raise labels.error(
                f"the fields' combinations have at most {_MAX_LABELS_IN_ALL_ROUNDS:,} labels in all"
            )
        return Strip(tuple(names) * copies, tuple(shares) * copies)

    def _weight(self, entry: Entry, values: Values) -> int:
        if id(entry) in self._formulas:
            weight = self._number(entry, values)
            return entry.read(lambda _, name: read_count(weight, name + _where(values), 0, 10**9))
        if entry.read(read_amount).denominator != 1:
            raise entry.error("a weight counts candidates, so scale them all to whole numbers")
        return entry.read(read_count, 0, 10**9)

    def _number(self, entry: Entry, values: Values, step: int = 0) -> int:
        entry.text()  # complains if it is missing
        numbers = {_STEP: Fraction(step)}
        for option in (each for each in self.options if each.name in values):
            numbers |= {k: Fraction(v) for k, v in option.numbers(values[option.name]).items()}
        try:
            return int(self._formulas[id(entry)].compile(FRACTIONS, [], numbers)(()))
        except ZeroDivisionError:
            raise entry.error(f"{entry.name} divides by zero{_where(values)}") from None

    def _require(
        self, key: str, value: int, least: int, most: int, values: Values, why: str = ""
    ) -> None:
        if not least <= value <= most:
            allowed = f"{least:,}" if least == most else f"from {least:,} to {most:,}"
            raise (self._draw[key] or self._draw).error(
                f"draw.{key} is {quote(value)}{_where(values)}; it must be {allowed}{why}"
            )


def _field_of_keys(outcome: Entry, declared: tuple[Option, ...]) -> Option | None:
    """The field whose values are the keys of `labels` or `weights`, where those are mappings."""
    keyed = [outcome[key] for key in ("labels", "weights") if outcome[key].mapping()]
    if not keyed:
        outcome["by"].has_no_effect("neither outcome.labels nor outcome.weights is a mapping")
        return None
    if not declared:
        raise keyed[0].error(f"{keyed[0].name} is a mapping, so it needs a field to choose its key")
    if outcome["by"]:
        name = outcome["by"].choice()
        fitting = [option for option in declared if option.name == name]
        if not fitting:
            names = (option.name for option in declared)
            raise outcome["by"].error(f"there is no field {quote(name)}; {suggest(name, names)}")
    else:
        given = keyed[0].mapping()
        fitting = [each for each in declared if any(str(value) in given for value in each.values)]
        if len(fitting) != 1:
            raise keyed[0].error(f"say with outcome.by which field chooses among {keyed[0].name}")
    return fitting[0]


def _lists(entry: Entry) -> list[Entry]:
    """The lists in a list of lists; else the entry itself."""
    inner = [each for each in entry.children() if isinstance(each.value, list)]
    if inner and (len(inner) < len(entry.children()) or not all(each.value for each in inner)):
        raise entry.error(f"{entry.name} must list values, or else a list of them for each step")
    return inner or [entry]


def _first(strip: Strip, size: int) -> Strip:
    """The strip's first so many candidates."""
    kept = (max(min(run.stop, size) - run.start, 0) for _, run in strip.runs())
    return Strip(strip.labels, tuple(kept))


def _where(values: Values) -> str:
    return " where " + " and ".join(f"{k} is {v}" for k, v in values.items()) if values else ""
