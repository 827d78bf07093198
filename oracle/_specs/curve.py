"""Reading the spec of a game on a curve."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import BINARY64, FRACTIONS
from oracle._core.document import Entry
from oracle._core.formula import Formula
from oracle._core.numbers import input_text, places_of, read_amount, read_count, read_share
from oracle._rules.curve.spec import CurveSpec, Draw, moves_one_way
from oracle._specs import keys, money
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import SHARED_SEED_KEYS

REQUIRED = ("rtp", "draw", "arithmetic", "formula", "outcome", "min", "targets")
_DRAW = {
    "bits": keys.number("The width of a word, from the digest's start."),
    "accept_below": keys.number("Words from here up are skipped."),
    "modulo": keys.number("The draw is the word modulo this."),
    "round": money.ROUNDING,
}
DECIMALS = keys.number("Decimal places of the number shown.")
KEYS = {
    "rtp": keys.number(),
    "draw": keys.section("bits", **_DRAW),
    "arithmetic": keys.choice("exact", "binary64", "either"),
    "formula": keys.text("The outcome in its smallest unit, from w, W, u and rtp."),
    "min": keys.number("The lowest number shown."),
    "max": keys.number("The highest number shown."),
    "edge": keys.choice("formula", "comparison", description="Where the edge sits."),
    "targets": keys.section(
        "min", "max", "step", min=keys.number(), max=keys.number(), step=keys.number()
    ),
    "payout": keys.section(**money.AMOUNT),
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
        seeds=SHARED_SEED_KEYS,
        outcome=keys.section(
            kind=keys.choice("curve"),
            decimals=DECIMALS,
            instant=keys.number("A digest that is divisible by this shows min."),
        ),
        pay=keys.section(kind=keys.choice("target")),
        publish=keys.section(**PUBLISHED),
    )
]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]


def build(document: Entry, common: dict[str, Any]) -> CurveSpec:
    decimals = document["outcome"]["decimals"].read(read_count, 0, 12)
    rtp = document["rtp"].read(read_share)
    edge = document["edge"].choice("formula")
    formula = money.read_formula(document["formula"], ["w", "W"], ["u", "rtp"])
    if not {"w", "u"} & set(formula.parts()):
        raise document["formula"].error("the formula must use the draw, as w or u")

    def units(entry: Entry) -> int:
        value: Fraction = entry.read(read_amount) * 10**decimals
        if value.denominator != 1 or not 0 < value < 10**30:
            raise entry.error(f"{entry.name} must be above 0, with at most {decimals} decimals")
        return value.numerator

    draw, arithmetic = _draw(document["draw"]), document["arithmetic"].choice()
    is_clamped = document["min"] and document["min"].read(read_amount)
    lowest = units(document["min"]) if is_clamped else 0
    if lowest < 10**decimals:
        lowest = max(lowest, _least_reached(formula, draw, rtp, arithmetic))
    highest = units(document["max"]) if document["max"] else None
    if highest is not None and highest <= lowest:
        raise document["max"].error("max must be above min")

    targets = document["targets"]
    step = targets["step"].read(read_amount)
    if step == 0 or places_of(step) is None:
        raise targets["step"].error("targets.step must be a decimal above 0")
    # Outside the clamps a target always wins or never does, and RTP ÷ target is not its chance.
    worth = (rtp if edge == "comparison" else Fraction(1)) / 10**decimals
    target_min, target_max = targets["min"].read(read_amount), targets["max"].read(read_amount)
    if highest is not None:
        target_max = min(target_max, highest * worth)
    target_max = target_max // step * step
    if target_min <= max(lowest * worth, 1) or target_min % step:
        raise targets["min"].error(
            f"targets.min must be a multiple of {input_text(step)}, and above min"
        )
    if not target_min <= target_max <= 10**15:
        raise targets["max"].error("targets.max must be from targets.min to 10^15, as must max")
    return CurveSpec(
        **common,
        rtp=rtp,
        draw=draw,
        arithmetic="exact" if arithmetic == "either" else arithmetic,
        admits_doubles=arithmetic == "either",
        formula=formula,
        instant=_instant(document["outcome"]["instant"], draw),
        decimals=decimals,
        min=lowest,
        max=highest,
        edge=edge,
        target_min=target_min,
        target_max=target_max,
        target_step=step,
        payout=money.read_rule(document["payout"]),
    )


def _draw(entry: Entry) -> Draw:
    bits = entry["bits"].read(read_count, 8, 64)
    words = 1 << bits
    skip, modulo = entry["accept_below"], entry["modulo"]
    skip_from = skip.read(read_count, words // 2, words) if skip else words
    size = modulo.read(read_count, 2, skip_from) if modulo else words
    return Draw(bits, skip_from, size, money.read_rounding(entry["round"]))


def _instant(entry: Entry, draw: Draw) -> int | None:
    if entry and (draw.skip_from, draw.size) != (1 << draw.bits,) * 2:
        raise entry.error("outcome.instant does not go with draw.accept_below or draw.modulo")
    return entry.read(read_count, 2, 10**6) if entry else None


def _least_reached(formula: Formula, draw: Draw, rtp: Fraction, arithmetic: str) -> int:
    """What a curve without a lower clamp shows at its low end; 0 where that is not known."""
    numbers = BINARY64 if arithmetic == "binary64" else FRACTIONS
    value = formula.compile(numbers, ["w", "u"], {"rtp": rtp, "W": Fraction(1 << draw.bits)})
    ends = []
    for end in (0, min(draw.size, draw.skip_from) - 1):
        with suppress(ArithmeticError, ValueError):
            ends.append(int(value([numbers.constant(x) for x in (Fraction(end), draw.u(end))])))
    return max(min(ends), 0) if ends and moves_one_way(formula) else 0
