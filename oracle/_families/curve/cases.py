"""The cases of a game on a curve."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._families.money.cases import awkward_stakes
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.curve import counting, rounds
from oracle._rules.curve.fields import published_buckets, published_targets
from oracle._rules.curve.rounds import shown_text
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.operation import Answer
from oracle._rules.source import seeds
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._vectors.drafts import (
    Draft,
    core,
    edge,
    invalid,
    named_witnesses,
    ordinary_round,
    scramble,
)

_ORDINARY_ROUNDS = 200
# As doubles, each of these times 100 lands just beside a whole number.
_FLOAT_TRAPS = tuple(
    map(Fraction, ("1.09", "1.13", "1.15", "2.01", "2.18", "4.35", "8.2", "19.98"))
)


def drafts(spec: CurveSpec) -> Iterator[Draft]:
    yield from round_drafts(spec, shown="outcome")
    for op in ("win_chance", "rtp"):
        yield from target_drafts(spec, f"{spec.game}.{op}")


def round_drafts(spec: CurveSpec, shown: str) -> Iterator[Draft]:
    """`shown` is the name under which a payout takes the number shown."""
    yield from seed_drafts(spec)
    yield from _rounds(spec)
    yield from _digests(spec)
    yield from _payouts(spec, shown)


def target_drafts(spec: CurveSpec, op: str) -> Iterator[Draft]:
    for _, text, flags in targets(spec):
        yield core(op, f"target-{text}", *flags, target=text)
    for name, text in bad_targets(spec).items():
        yield invalid(op, name, "target-range", target=text)


def confirm(spec: CurveSpec, answer: Answer) -> None:
    if "draw" in answer.trace:
        rounds.confirm_binary64(spec, int(answer.trace["draw"]))


def _rounds(spec: CurveSpec) -> Iterator[Draft]:
    op = f"{spec.game}.round"
    for number in range(_ORDINARY_ROUNDS):
        round = ordinary_round(spec.seeds, number)
        yield core(op, f"seed-{round.server_seed[:8]}", **round_input(spec.seeds, round))

    def is_telling(round: Round) -> bool:
        with suppress(InvalidInput):
            shown = rounds.outcome(spec, seeds.digest(spec.seeds, round)).shown
            return shown >= 5 * spec.min and shown != spec.max
        return False

    yield from seeded_drafts(spec, op, is_telling)
    for name, witness in named_witnesses(spec):
        draft = core if witness.goal.flag == "bucket" else edge
        yield draft(op, name, witness.goal.flag, **round_input(spec.seeds, witness.round))


def _digests(spec: CurveSpec) -> Iterator[Draft]:
    op, draw, bits = f"{spec.game}.from_digest", spec.draw, spec.seeds.bits

    def digest(words: list[int], fill: int) -> str:
        """The words, then all zeros or all ones: reading past the draw changes one of the two."""
        value = sum(word << bits - draw.bits * k for k, word in enumerate(words, 1))
        rest = (1 << bits - draw.bits * len(words)) - 1
        return f"{value | rest * fill:0{bits // 4}x}"

    def filled(name: str, flag: str, words: list[int], fill: int) -> Draft:
        return edge(op, f"{name}-then-{('zeros', 'ones')[fill]}", flag, digest=digest(words, fill))

    def both_fills(name: str, flag: str, words: list[int]) -> list[Draft]:
        return [filled(name, flag, words, fill) for fill in (0, 1)]

    for number in range(20):
        text = scramble(f"digest {number}") * (bits // 256)
        yield core(op, f"digest-{text[:8]}", digest=text)
    half, last = draw.size // 2, draw.size - 1
    for value in (0, 1, half - 1, half, last - 1, last):
        yield from both_fills(f"draw-{value:x}", "draw-end", [value])

    with suppress(counting.Uncountable):
        for units, flag in _levels(spec):
            for pair in counting.edge_draws(spec, units)[:2]:
                for value, other in (pair, pair[::-1]):
                    clear = _clear_of_doubles(spec, value, value - other)
                    yield filled(f"draw-{clear:x}", flag, [clear], fill=int(value < other))

    if spec.instant:
        multiple = (1 << bits) // 3 // spec.instant * spec.instant
        for name, step in (("below-a", -1), ("a", 0), ("above-a", 1)):
            yield edge(op, f"{name}-multiple", "instant", digest=f"{multiple + step:0{bits // 4}x}")

    if draw.skip_from < 1 << draw.bits:
        top, usual = (1 << draw.bits) - 1, draw.skip_from // 3
        yield from both_fills("under-limit", "rejection-limit", [draw.skip_from - 1, usual])
        yield from both_fills("at-limit", "rejection-limit", [draw.skip_from, usual])
        for count in range(1, bits // draw.bits):
            yield edge(
                op, f"skips-{count}", "skipped-word", digest=digest([top] * count + [usual], 0)
            )

    yield invalid(op, "too-short", digest="ab" * 3)
    yield invalid(op, "not-hex", digest="z" * (bits // 4))
    yield invalid(op, "empty", digest="")


def _clear_of_doubles(spec: CurveSpec, draw: int, direction: int) -> int:
    """The draw, or one further from its step, at which the spec leaves nothing open."""
    nearby = (draw + direction * (2**power - 1) for power in range(12))
    inside = (each for each in nearby if 0 <= each < spec.draw.size)
    return next((each for each in inside if not rounds.is_open(spec, each)), draw)


def _levels(spec: CurveSpec) -> Iterator[tuple[int, str]]:
    """Outcomes whose first and last draws are published."""
    clamps = [spec.min] if spec.max is None else [spec.min, spec.max]
    yield from ((units + step, "clamp-boundary") for units in clamps for step in (-1, 0, 1))
    yield 10**100, "draw-end"
    # The order of binary64 steps matters most at low outcomes.
    levels = {*range(spec.min + 2, spec.min + 60)}
    levels |= {math.ceil(target * spec.scale) for target in published_targets(spec)}
    levels |= {int(low * spec.scale) for low, _ in published_buckets(spec)}
    levels |= {max(spec.min, 1) * 13**power // 10**power for power in range(1, 54)}
    yield from ((units, "boundary") for units in sorted(levels) if units < (spec.max or math.inf))


def targets(spec: CurveSpec) -> Iterator[tuple[Fraction, str, tuple[str, ...]]]:
    """(target, its text, flags)."""
    traps = [t for t in _FLOAT_TRAPS if spec.target_min < t < spec.target_max]
    for target in sorted({*published_targets(spec), *traps}):
        if target % spec.target_step == 0:
            at_end = target in (spec.target_min, spec.target_max)
            yield target, input_text(target, 2), ("target-range",) if at_end else ()


def bad_targets(spec: CurveSpec) -> dict[str, str]:
    step = spec.target_step
    return {
        "target-off-grid": input_text(spec.target_min - step / 2),
        "target-off-grid-inside": input_text(spec.target_min + step / 2),
        "target-too-low": input_text(spec.target_min - step, 2),
        "target-too-high": input_text(spec.target_max + step, 2),
        "target-zero": "0",
        "target-negative": "-2",
    }


def _payouts(spec: CurveSpec, shown: str) -> Iterator[Draft]:
    op = f"{spec.game}.payout"

    def bets(units: int, target: str, stake: Fraction, tier: str, *flags: str) -> Iterator[Draft]:
        if spec.min <= units <= (spec.max or units):
            bet = {
                shown: shown_text(spec, units),
                "target": target,
                "stake": input_text(stake),
            }
            name = "shown-{}-target-{}-stake-{}".format(*bet.values())
            yield Draft(op, name, tier, flags or ("ordinary",), bet)

    stakes = published.stakes(spec)
    worth = spec.rtp if spec.edge == "comparison" else 1
    for target, text, flags in targets(spec):
        least = math.ceil(target / worth * spec.scale)
        for units in (least - 1, least, least + 1):
            yield from bets(units, text, stakes[0], "edge", "win-boundary", *flags)
        clear_win = min(3 * least + 7, spec.max or 4 * least)
        for stake in stakes:
            yield from bets(clear_win, text, stake, "core", *flags)
        yield from bets(spec.min, text, stakes[-1], "core", *flags)
        if target in (spec.target_max, *_FLOAT_TRAPS[1:3]):
            for stake, flag in awkward_stakes(spec.payout, target):
                yield from bets(clear_win, text, stake, "edge", flag, *flags)

    least_shown = {shown: shown_text(spec, spec.min)}
    for name, text in bad_targets(spec).items():
        yield invalid(op, name, "target-range", **least_shown, target=text, stake="1")
    lowest = input_text(spec.target_min, 2)
    yield invalid(op, "stake-negative", **least_shown, target=lowest, stake="-1")
