"""Limbo's cases."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._games import seeds
from oracle._games.limbo import draws, prices, rounds
from oracle._games.seeds import Round
from oracle._operations import published
from oracle._operations.answers import shown_text
from oracle._specs.model import LimboSpec
from oracle._vectors.plans.draft import (
    Draft,
    core,
    edge,
    invalid,
    named_witnesses,
    round_input,
    scramble,
)
from oracle._vectors.plans.money import awkward_stakes
from oracle._vectors.plans.seeds import ordinary_round, seeded_drafts

_ORDINARY_ROUNDS = 200
_DIGEST_BITS = 256
_SMALLEST_DOUBLE = Fraction(1, 10**300)
# As doubles, each of these times 100 lands just beside a whole number.
_FLOAT_TRAPS = tuple(
    map(Fraction, ("1.09", "1.13", "1.15", "2.01", "2.18", "4.35", "8.2", "19.98"))
)


def limbo_drafts(spec: LimboSpec) -> Iterator[Draft]:
    yield from _rounds(spec)
    yield from _digests(spec)
    yield from _payouts(spec)
    yield from _prices(spec)
    yield from _buckets(spec)


def _rounds(spec: LimboSpec) -> Iterator[Draft]:
    op = "limbo.round"
    for number in range(_ORDINARY_ROUNDS):
        round = ordinary_round(number)
        yield core(op, f"seed-{round.server_seed[:8]}", **round_input(round))

    def is_telling(round: Round) -> bool:
        with suppress(InvalidInput):
            shown = rounds.outcome(spec, seeds.digest(spec.seeds, round)).shown
            return shown >= 5 * spec.min and shown != spec.max
        return False

    yield from seeded_drafts(spec, op, is_telling)
    for name, witness in named_witnesses(spec):
        draft = core if witness.goal.flag == "bucket" else edge
        yield draft(op, name, witness.goal.flag, **round_input(witness.round))


def _digests(spec: LimboSpec) -> Iterator[Draft]:
    op, draw = "limbo.from_digest", spec.draw

    def digest(words: list[int], fill: int) -> str:
        """The words, then all zeros or all ones: reading past the draw changes one of the two."""
        value = sum(word << _DIGEST_BITS - draw.bits * k for k, word in enumerate(words, 1))
        rest = (1 << _DIGEST_BITS - draw.bits * len(words)) - 1
        return f"{value | rest * fill:064x}"

    def filled(name: str, flag: str, words: list[int], fill: int) -> Draft:
        return edge(op, f"{name}-then-{('zeros', 'ones')[fill]}", flag, digest=digest(words, fill))

    def both_fills(name: str, flag: str, words: list[int]) -> list[Draft]:
        return [filled(name, flag, words, fill) for fill in (0, 1)]

    for number in range(20):
        text = scramble(f"digest {number}")
        yield core(op, f"digest-{text[:8]}", digest=text)
    half, last = draw.size // 2, draw.size - 1
    for value in (0, 1, half - 1, half, last - 1, last):
        yield from both_fills(f"draw-{value:x}", "draw-end", [value])

    with suppress(draws.Uncountable):
        for units, flag in _levels(spec):
            for pair in draws.edge_draws(spec, units)[:2]:
                for value, other in (pair, pair[::-1]):
                    yield filled(f"draw-{value:x}", flag, [value], fill=int(value < other))

    if draw.skip_from < 1 << draw.bits:
        top, usual = (1 << draw.bits) - 1, draw.skip_from // 3
        yield from both_fills("under-limit", "rejection-limit", [draw.skip_from - 1, usual])
        yield from both_fills("at-limit", "rejection-limit", [draw.skip_from, usual])
        for count in range(1, _DIGEST_BITS // draw.bits):
            yield edge(
                op, f"skips-{count}", "skipped-word", digest=digest([top] * count + [usual], 0)
            )

    yield invalid(op, "too-short", digest="ab" * 3)
    yield invalid(op, "not-hex", digest="z" * 64)
    yield invalid(op, "empty", digest="")


def _levels(spec: LimboSpec) -> Iterator[tuple[int, str]]:
    """Outcomes whose first and last draws are published."""
    clamps = [spec.min] if spec.max is None else [spec.min, spec.max]
    yield from ((units + step, "clamp-boundary") for units in clamps for step in (-1, 0, 1))
    yield 10**100, "draw-end"
    # The order of binary64 steps matters most at low outcomes.
    levels = {*range(spec.min + 2, spec.min + 60)}
    levels |= {math.ceil(target * spec.scale) for target in published.targets(spec)}
    levels |= {int(low * spec.scale) for low, _ in published.buckets(spec)}
    levels |= {spec.min * 13**power // 10**power for power in range(1, 54)}
    yield from ((units, "boundary") for units in sorted(levels) if units < (spec.max or math.inf))


def _targets(spec: LimboSpec) -> Iterator[tuple[Fraction, str, tuple[str, ...]]]:
    """(target, its text, flags)."""
    traps = [t for t in _FLOAT_TRAPS if spec.target_min < t < spec.target_max]
    for target in sorted({*published.targets(spec), *traps}):
        if target % spec.target_step == 0:
            at_end = target in (spec.target_min, spec.target_max)
            yield target, input_text(target, 2), ("target-range",) if at_end else ()


def _bad_targets(spec: LimboSpec) -> dict[str, str]:
    step = spec.target_step
    return {
        "target-off-grid": input_text(spec.target_min - step / 2),
        "target-off-grid-inside": input_text(spec.target_min + step / 2),
        "target-too-low": input_text(spec.target_min - step, 2),
        "target-too-high": input_text(spec.target_max + step, 2),
        "target-zero": "0",
        "target-negative": "-2",
    }


def _payouts(spec: LimboSpec) -> Iterator[Draft]:
    op = "limbo.payout"

    def drafts(units: int, target: str, stake: Fraction, tier: str, *flags: str) -> Iterator[Draft]:
        if spec.min <= units <= (spec.max or units):
            bet = {
                "multiplier": shown_text(spec, units),
                "target": target,
                "stake": input_text(stake),
            }
            name = "shown-{multiplier}-target-{target}-stake-{stake}".format(**bet)
            yield Draft(op, name, tier, flags or ("ordinary",), bet)

    stakes = published.stakes(spec)
    worth = spec.rtp if spec.edge == "comparison" else 1
    for target, text, flags in _targets(spec):
        least = math.ceil(target / worth * spec.scale)
        for units in (least - 1, least, least + 1):
            yield from drafts(units, text, stakes[0], "edge", "win-boundary", *flags)
        clear_win = min(3 * least + 7, spec.max or 4 * least)
        for stake in stakes:
            yield from drafts(clear_win, text, stake, "core", *flags)
        yield from drafts(spec.min, text, stakes[-1], "core", *flags)
        if target in (spec.target_max, *_FLOAT_TRAPS[1:3]):
            for stake, flag in awkward_stakes(spec.payout, target):
                yield from drafts(clear_win, text, stake, "edge", flag, *flags)

    shown = shown_text(spec, spec.min)
    for name, text in _bad_targets(spec).items():
        yield invalid(op, name, "target-range", multiplier=shown, target=text, stake="1")
    lowest = input_text(spec.target_min, 2)
    yield invalid(op, "stake-negative", multiplier=shown, target=lowest, stake="-1")


def _prices(spec: LimboSpec) -> Iterator[Draft]:
    for op in ("limbo.win_chance", "limbo.swing"):
        for _, text, flags in _targets(spec):
            yield core(op, f"target-{text}", *flags, target=text)
        for name, text in _bad_targets(spec).items():
            yield invalid(op, name, "target-range", target=text)

    usual, losses = published.martingale(spec)
    counts = published.chase_rounds(spec)
    runs = [(target, count) for target in published.chase_targets(spec) for count in counts]
    runs += [(usual, count) for count in (*range(losses + 1), 100, 1000)]
    runs += [(target, 3) for target, _, _ in _targets(spec)]
    for op in ("limbo.chase", "limbo.losing_run"):
        for target, count in runs:
            text = input_text(target, 2)
            name, no_win = f"target-{text}-rounds-{count}", prices.losing_run(spec, target, count)
            if count == 0:
                yield edge(op, name, "domain-end", target=text, rounds=count)
            elif op == "limbo.chase" or no_win > Fraction(1, 10**9):
                yield core(op, name, target=text, rounds=count)
            elif no_win > _SMALLEST_DOUBLE:
                yield edge(op, name, "tiny-probability", target=text, rounds=count)
        yield invalid(op, "rounds-negative", target=input_text(usual, 2), rounds=-1)
        for name, text in _bad_targets(spec).items():
            yield invalid(op, name, "target-range", target=text, rounds=10)


def _buckets(spec: LimboSpec) -> Iterator[Draft]:
    op = "limbo.bucket"

    def bounds(low: int, high: int | None) -> tuple[str, dict[str, str | None]]:
        texts = {"low": shown_text(spec, low), "high": (high and shown_text(spec, high)) or None}
        return f"from-{texts['low']}-to-{texts['high'] or 'no-end'}", texts

    for low, high in published.buckets(spec):
        for stop in (high and int(high * spec.scale), None):
            name, texts = bounds(int(low * spec.scale), stop or None)
            yield core(op, name, **texts)
    singles = [spec.min, spec.min + 1, 2 * spec.min]
    if spec.max is not None:
        # Doubles cannot take the difference of two chances that agree to more than six digits.
        singles += [spec.max, spec.max + 1, *[spec.max - 1] * (spec.max <= 10**6)]
    for units in singles:
        name, texts = bounds(units, units + 1)
        yield edge(op, name, "clamp-boundary", **texts)
    yield invalid(op, "high-below-low", **bounds(2 * spec.min, spec.min)[1])
    off_grid = input_text(Fraction(2 * spec.min + 1, 2 * spec.scale))
    yield invalid(op, "low-off-grid", low=off_grid, high=None)
