"""Reading the spec of a game on a curve."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._core.numbers import input_text, places_of, read_amount, read_count, read_share
from oracle._rules.choices import Option, combinations
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import (
    CurveArithmetic,
    CurveDraw,
    CurveSpec,
    Edge,
    TargetRange,
    numbers_of,
    usual_values,
)
from oracle._rules.money import MoneyRules
from oracle._rules.source.operations import seed_fields
from oracle._rules.source.scheme import Seeds
from oracle._specs import fields, keys, money, words
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import SHARED_SEED_KEYS

_LEAST_BITS = 8
_MAX_COMBINATIONS = 2_000
_OWN_VARIABLES = ("w", "u", "rtp", "target", "stake", "multiplier")
_OWN_INPUTS = ("target", "targets", "low", "high", "rounds", "hits", "losses")
_KEYS_OF_BETS = ("edge", "multiplier", "payout")
_PUBLISHED_OF_BETS = ("targets", "stakes", "chase", "martingale")

REQUIRED = ("draw", "formula", "outcome", "min")
OUTCOME = {
    "decimals": keys.number("Decimal places of the number shown."),
    "instant": keys.number("A digest that is divisible by this shows min."),
}
KEYS = {
    "seeds": SHARED_SEED_KEYS,
    "fields": fields.KEYS,
    "rtp": keys.number(),
    "draw": keys.section(
        **words.KEYS,
        accept_below=keys.number("Words from here up are skipped; a formula in n and W."),
        modulo=keys.number("The draw is the word modulo this, which is n."),
        round=money.ROUNDING,
    ),
    "arithmetic": keys.choice("exact", "binary64", "either"),
    "formula": keys.text("The outcome in its smallest unit, from w, W, u, rtp and the fields."),
    "min": keys.number("The lowest number shown."),
    "max": keys.number("The highest number shown."),
    "pay": keys.section(kind=keys.choice("target")),
    "edge": keys.choice(*(each.value for each in Edge), description="Where the edge sits."),
    "targets": keys.section(
        *("min", "max", "step"),
        min=keys.number(),
        max=keys.number(),
        step=keys.number(),
        cash_out=keys.number("A bet on a higher target is cashed out at this multiplier."),
    ),
    **money.KEYS,
}
PUBLISHED = {
    **PUBLISHED_SEEDS,
    "targets": keys.listed(keys.number(), 200),
    "buckets": keys.listed(keys.number(), 200),
    "stakes": money.STAKES,
}
SCHEMAS = [
    spec_keys(
        *REQUIRED,
        **KEYS,
        outcome=keys.section(kind=keys.choice("curve"), **OUTCOME),
        publish=keys.section(**PUBLISHED),
    )
]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]


def build(document: Entry, common: dict[str, Any]) -> CurveSpec:
    """The round is read first, since the targets that can be offered depend on it."""
    spec = _with_clamps(document, _unclamped(document, common))
    finish = _with_bets if document["targets"] else _for_rounds_only
    return _without_unused_fields(document, finish(document, spec))


def _unclamped(document: Entry, common: dict[str, Any]) -> CurveSpec:
    options = _options(document["fields"], common["seeds"])
    numbers = numbers_of(options, usual_values(options))
    formula = money.read_formula(document["formula"], ["w", "W", *numbers], ["u", "rtp"])
    if not {"w", "u"} & set(formula.parts()):
        raise document["formula"].error("the formula must use the draw, as w or u")
    if "rtp" in formula.parts() and not document["rtp"]:
        raise document["rtp"].error("rtp is missing, and the formula uses it")
    arithmetic, instant = document["arithmetic"].choice("exact"), document["outcome"]["instant"]
    return CurveSpec(
        **common,
        draw=_draw(document["draw"], common["seeds"]),
        formula=formula,
        arithmetic=CurveArithmetic("exact" if arithmetic == "either" else arithmetic),
        admits_doubles=arithmetic == "either",
        stated_rtp=document["rtp"].read(read_share) if document["rtp"] else None,
        options=options,
        numbers=numbers,
        instant=instant.read(read_count, 2, 10**6) if instant else None,
        decimals=document["outcome"]["decimals"].read(read_count, 0, 12),
        min=0,
        max=None,
        edge=Edge.FORMULA,
        target_range=None,
        money=MoneyRules(),
    )


def _options(entry: Entry, seeds: Seeds) -> tuple[Option, ...]:
    options = fields.read_options(entry)
    inputs = {*_OWN_INPUTS, *(field.name for field in seed_fields(seeds))}
    variables = set(_OWN_VARIABLES)
    for option in options:
        if option.name in inputs:
            raise entry[option.name].error(
                f"{quote(option.name)} cannot name a field, as the game has an input of that name"
            )
        for name in option.variables:
            if name in variables:
                raise entry[option.name].error(
                    f"the field {option.name} gives {quote(name)}, which formulas already have"
                )
            variables.add(name)
    if math.prod(len(option.values) for option in options) > _MAX_COMBINATIONS:
        raise entry.error(f"the fields of a round have at most {_MAX_COMBINATIONS:,} combinations")
    return options


def _draw(entry: Entry, seeds: Seeds) -> CurveDraw:
    cut = words.read_cut(entry, seeds.bits)
    if cut.bits < _LEAST_BITS:
        width = entry["bits"] or entry["digits"]
        raise width.error(f"a curve's word has at least {_LEAST_BITS} bits, not {cut.bits}")
    count, modulo = 1 << cut.bits, entry["modulo"]
    size = modulo.read(read_count, 2, count) if modulo else count
    limit = _accept_below(entry["accept_below"], size, count) if entry["accept_below"] else count
    if modulo and size > limit:
        raise modulo.error(f"{modulo.name} must not be above draw.accept_below, which is {limit:,}")
    return CurveDraw(cut, limit, size, money.read_rounding(entry["round"]))


def _accept_below(entry: Entry, size: int, count: int) -> int:
    """A number, or a formula in the number of draws, n, and the number of words, W."""
    if not re.search(r"\b[nwNW]\b|[*(]", entry.text()):
        return entry.read(read_count, count // 2, count)
    formula = money.read_formula(entry, ["n", "W"])
    try:
        limit = formula.compile(FRACTIONS, [], {"n": Fraction(size), "W": Fraction(count)})(())
    except ZeroDivisionError:
        raise entry.error(f"{entry.name} divides by zero at n = {size:,}") from None
    if not count // 2 <= limit <= count:
        raise entry.error(
            f"{entry.name} gives {quote(int(limit))} at n = {size:,}; "
            f"it must be from {count // 2:,} to {count:,}"
        )
    return int(limit)


def _with_clamps(document: Entry, spec: CurveSpec) -> CurveSpec:
    def units(entry: Entry) -> int:
        value: Fraction = entry.read(read_amount) * spec.scale
        if value.denominator != 1 or not 0 < value < 10**30:
            raise entry.error(
                f"{entry.name} must be above 0, with at most {spec.decimals} decimals"
            )
        return value.numerator

    is_clamped = document["min"] and document["min"].read(read_amount)
    lowest = units(document["min"]) if is_clamped else 0
    # An instant crash shows the minimum as it is written, even where the formula never gives it.
    if lowest < spec.scale and not (spec.instant and document["min"]):
        curves = (spec.at(values) for values in combinations(spec.options))
        lowest = max(lowest, min(map(_least_reached, curves)))
    highest = units(document["max"]) if document["max"] else None
    if highest is not None and highest <= lowest:
        raise document["max"].error("max must be above min")
    return replace(spec, min=lowest, max=highest)


def _least_reached(spec: CurveSpec) -> int:
    """What a curve without a lower clamp shows at its low end; 0 where that is not known."""
    parts = spec.formula.parts()
    if "%" in parts or parts.count("w") + parts.count("u") != 1:
        return 0
    # With the draw used once, the curve moves one way, unless it has a pole among the draws.
    last = min(spec.draw.size, spec.draw.accept_below) - 1
    tried = map(rounds.curve(spec), (0, last // 2, last))
    low, middle, high = (math.inf if units is None else units for units in tried)
    least = min(low, high)
    return int(max(least, 0)) if least <= middle <= max(low, high) and least < math.inf else 0


def _with_bets(document: Entry, spec: CurveSpec) -> CurveSpec:
    document["pay"]["kind"].choice("target")  # the only kind, so reading it is all there is to do
    edge = Edge(document["edge"].choice("formula"))
    if edge is Edge.COMPARISON and not spec.stated_rtp:
        raise document["rtp"].error("rtp is missing, and edge: comparison uses it")
    spec = replace(spec, edge=edge, money=_money(document, spec))
    return replace(spec, target_range=_targets(document["targets"], spec))


def _targets(entry: Entry, spec: CurveSpec) -> TargetRange:
    step = entry["step"].read(read_amount)
    if step == 0 or places_of(step) is None:
        raise entry["step"].error("targets.step must be a decimal above 0")
    # Outside the clamps a target always wins or never does, and RTP ÷ target is not its chance.
    unit = spec.worth / spec.scale
    lowest: Fraction = entry["min"].read(read_amount)
    highest: Fraction = entry["max"].read(read_amount)
    if spec.max is not None:
        highest = min(highest, spec.max * unit)
    highest = highest // step * step
    if lowest <= max(spec.min * unit, Fraction(1)) or lowest % step:
        raise entry["min"].error(
            f"targets.min must be a multiple of {input_text(step)}, and above min"
        )
    if not lowest <= highest <= 10**15:
        raise entry["max"].error("targets.max must be from targets.min to 10^15, as must max")
    cash_out = entry["cash_out"].read(read_amount) if entry["cash_out"] else None
    if cash_out is not None and not lowest <= cash_out < highest:
        entry["cash_out"].has_no_effect("it must be from targets.min to below targets.max")
        cash_out = None
    return TargetRange(lowest, highest, step, cash_out)


def _money(document: Entry, spec: CurveSpec) -> MoneyRules:
    multiplier, payout = document["multiplier"], document["payout"]
    if multiplier["round"] and not payout["multiplier"]:
        raise multiplier["round"].error(
            "say which multiplier the stake meets: write payout.multiplier as rounded or unrounded"
        )
    names = ["target", *spec.numbers, *(["rtp"] if spec.stated_rtp else [])]
    # A plain stake × target is exact, even where the outcome is computed in doubles.
    has_formula = bool(multiplier["formula"] or payout["formula"])
    in_doubles = has_formula and spec.arithmetic is CurveArithmetic.BINARY64
    return money.read_money(document, "target", names, in_doubles=in_doubles)


def _for_rounds_only(document: Entry, spec: CurveSpec) -> CurveSpec:
    why = "the spec is for rounds only; for bets, give targets"
    document["pay"]["kind"].has_no_effect(why)
    for key in _KEYS_OF_BETS:
        document[key].has_no_effect(why)
    for key in _PUBLISHED_OF_BETS:
        document["publish"][key].has_no_effect(why)
    if "rtp" in spec.formula.parts():
        return spec
    document["rtp"].has_no_effect("the spec is for rounds only, and its formula does not use rtp")
    return replace(spec, stated_rtp=None)


def _without_unused_fields(document: Entry, spec: CurveSpec) -> CurveSpec:
    formulas = (spec.formula, spec.multiplier.formula, spec.payout.formula)
    names = {part for formula in formulas if formula for part in formula.parts()}
    used = tuple(option for option in spec.options if names.intersection(option.variables))
    for option in spec.options:
        entry = document["fields"][option.name]
        if not option.variables:
            entry.has_no_effect(
                "it gives no number to a formula; write it as in "
                f"{{one_of: {{{option.values[0]}: {{edge: 1}}}}}}"
            )
        elif option not in used:
            entry.has_no_effect(f"no formula uses {' or '.join(option.variables)}")
    return replace(spec, options=used, numbers=numbers_of(used, usual_values(used)))
