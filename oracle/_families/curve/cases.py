"""The cases of a game on a curve."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._families.curve import boundaries
from oracle._families.curve.derived_targets import derived_targets, prize_at
from oracle._families.curve.goals import goals_with_fields
from oracle._families.curve.published import (
    further_settings,
    gets_derived_cases,
    main_settings,
    published_buckets,
    published_settings,
    published_targets,
)
from oracle._families.money.cases import awkward_stakes, float_traps, stake_showing
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._families.source.word_places import cut_edges, digest_with, put_words
from oracle._rules.choices import Option
from oracle._rules.curve import bets, counting, odds, rounds
from oracle._rules.curve.rounds import shown_text
from oracle._rules.curve.spec import CurveSpec, usual_values
from oracle._rules.fields import Values
from oracle._rules.money import Money
from oracle._rules.source import seeds
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._vectors.drafts import (
    Draft,
    core,
    edge,
    invalid,
    name_of,
    named_witnesses,
    ordinary_round,
    scramble,
)
from oracle._vectors.gaps import Gap, unasked

_ORDINARY_ROUNDS = 200
_ORDINARY_ROUNDS_WITHOUT_BETS = 60
_LEAST_ROUNDS = 8
_PRICED = ("target", "low", "high")
# As doubles, each of these times 100 lands just beside a whole number.
_FLOAT_TRAPS = tuple(
    map(Fraction, ("1.09", "1.13", "1.15", "2.01", "2.18", "4.35", "8.2", "19.98"))
)


def drafts(spec: CurveSpec) -> Iterator[Draft | Gap]:
    yield from round_drafts(spec)
    if spec.has_bets:
        yield from payout_drafts(spec, shown="outcome")
        ops, settings = (f"{spec.game}.win_chance", f"{spec.game}.rtp"), published_settings(spec)
        makers = (partial(target_drafts, op=op) for op in ops)
        yield from with_known_odds(
            spec, (d for m in makers for d in for_settings(spec, settings, m))
        )


def round_drafts(spec: CurveSpec) -> Iterator[Draft | Gap]:
    yield from seed_drafts(spec)
    yield from _rounds(spec)
    settings = main_settings(spec)
    with counting.bounded_work():
        digests = list(for_settings(spec, settings, _digests))
        levels = [(c, units) for c in map(spec.at, settings) for units, _ in _levels(c)]
        left = sum(not _edges(*level)[1] for level in levels)
    yield from digests
    what = "edges between outcomes, whose draws cannot be counted"
    yield unasked(f"{spec.game}.from_digest", what, left=left, of=len(levels))


def payout_drafts(spec: CurveSpec, shown: str) -> Iterator[Draft]:
    """The cases of a payout, which takes the number shown under the name `shown`."""
    has_formula = spec.multiplier.formula or spec.payout.formula
    settings = published_settings(spec) if has_formula else main_settings(spec)[:1]
    yield from for_settings(spec, settings, partial(_payouts, shown=shown))
    if has_formula:
        yield from for_settings(spec, further_settings(spec), partial(_one_win, shown=shown))


def with_known_odds(spec: CurveSpec, prices: Iterable[Draft]) -> list[Draft | Gap]:
    """The cases of prices whose odds can be had within one allowance, and a count of the rest."""

    def is_known(draft: Draft) -> bool:
        if draft.tier == "invalid" or odds.ideal_shape(curve := spec.at(dict(draft.input))):
            return True
        given = {name: Fraction(text) for name in _PRICED if (text := draft.input.get(name))}
        try:
            for name, value in given.items():
                is_bet = name == "target"
                units = bets.least_winning(curve, value) if is_bet else int(value * curve.scale)
                odds.chance_of_reaching(curve, units)
        except counting.OddsNotKnown:
            return False
        return True

    with counting.bounded_work():
        judged = [(draft, is_known(draft)) for draft in prices]
    wanted = Counter(draft.op for draft, _ in judged if draft.tier != "invalid")
    left = Counter(draft.op for draft, known in judged if not known)
    what = "prices, whose draws cannot be counted"
    gaps = (unasked(op, what, left=count, of=wanted[op]) for op, count in left.items())
    return [*(draft for draft, known in judged if known), *gaps]


def target_drafts(spec: CurveSpec, op: str) -> Iterator[Draft]:
    for _, text, flags in targets(spec):
        yield core(op, f"target-{text}", *flags, target=text)
    for name, text in bad_targets(spec).items():
        yield invalid(op, name, "target-range", target=text)


def for_settings(
    spec: CurveSpec, settings: list[Values], make: Callable[[CurveSpec], Iterable[Draft]]
) -> Iterator[Draft]:
    """The cases that `make` gives for the curve of each setting, with its fields added."""
    for values in settings:
        for draft in make(spec.at(values)):
            if draft.tier != "invalid" or values is settings[0]:
                yield _with_fields(draft, values)


def _with_fields(draft: Draft, values: Values) -> Draft:
    if not values:
        return draft
    return replace(draft, name=f"{name_of(values)}-{draft.name}", input={**draft.input, **values})


def _rounds(spec: CurveSpec) -> Iterator[Draft | Gap]:
    op, settings, usual = f"{spec.game}.round", published_settings(spec), usual_values(spec.options)
    total = _ORDINARY_ROUNDS if spec.has_bets else _ORDINARY_ROUNDS_WITHOUT_BETS

    def ordinary(_: CurveSpec) -> Iterator[Draft]:
        for number in range(max(_LEAST_ROUNDS, total // len(settings))):
            round = ordinary_round(spec.seeds, number)
            yield core(op, f"seed-{round.server_seed[:8]}", **round_input(spec.seeds, round))

    def is_high(round: Round) -> bool:
        """Whether the outcome is one that a mangled seed is unlikely to give by chance."""
        with suppress(InvalidInput):
            shown = rounds.play_round(spec, seeds.digest(spec.seeds, round)).shown
            return shown >= 5 * spec.min and shown != spec.max
        return False

    def is_open(number: int) -> bool:
        with suppress(InvalidInput):
            digest = seeds.digest(spec.seeds, ordinary_round(spec.seeds, number))
            return rounds.is_open(spec, rounds.take_draw(spec, digest)[1])
        return False

    yield from for_settings(spec, settings, ordinary)
    if 2 * (left_open := sum(map(is_open, range(total)))) > total:
        what = "ordinary rounds, which arithmetic: either leaves open"
        yield unasked(op, what, left=left_open, of=total)
    yield from seeded_drafts(spec, op, is_high, **usual)
    fields_of = {name: values for name, (_, values) in goals_with_fields(spec).items()}
    for name, witness in named_witnesses(spec):
        draft = core if witness.goal.flag == "bucket" else edge
        given = {
            **round_input(spec.seeds, witness.round),
            **fields_of.get(witness.goal.name, usual),
        }
        yield draft(op, name, witness.goal.flag, **given)
    for option in spec.options:
        yield from _field_cases(spec, op, option)
    further = further_settings(spec)
    yield from for_settings(spec, further, partial(_highest_round, op=op))
    combined = math.prod(len(option.values) for option in spec.options)
    left = combined - len(settings) - len(further)
    yield unasked(op, "combinations of the fields", left=left, of=combined)


def _highest_round(spec: CurveSpec, op: str) -> Iterator[Draft]:
    """Of some ordinary rounds, the highest under the cap, where a constant shows best."""
    shown: dict[int, Round] = {}
    for round in (ordinary_round(spec.seeds, number) for number in range(4 * _LEAST_ROUNDS)):
        with suppress(InvalidInput):
            shown[rounds.play_round(spec, seeds.digest(spec.seeds, round)).shown] = round
    if shown:
        round = shown[max(shown, key=lambda units: (units != spec.max, units))]
        yield core(op, f"seed-{round.server_seed[:8]}", **round_input(spec.seeds, round))


def _field_cases(spec: CurveSpec, op: str, option: Option) -> Iterator[Draft]:
    """Rounds with a value that the field does not offer, and with the field left out."""
    others = {k: v for k, v in usual_values(spec.options).items() if k != option.name}
    inputs = [
        {**round_input(spec.seeds, ordinary_round(spec.seeds, number)), **others}
        for number in range(_LEAST_ROUNDS)
    ]
    for name, value in option.unoffered():
        yield invalid(op, f"{option.name}-{name}", "domain-end", **inputs[0] | {option.name: value})
    if option.default is not None:
        for number, given in enumerate(inputs):
            yield core(op, f"{option.name}-left-out-{number}", "default", **given)


def _digests(spec: CurveSpec) -> Iterator[Draft]:
    op, draw, bits = f"{spec.game}.from_digest", spec.draw, spec.seeds.bits

    def holding(name: str, flag: str, words: list[int], fill: int) -> Iterator[Draft]:
        """A digest of these words among zeros or ones: reading past them changes one of the two."""
        digest: bytes | None = put_words(draw.cut, words, bytes([0xFF * fill]) * (bits // 8))
        if digest and list(draw.cut.words(digest)[: len(words)]) != words:
            digest = digest_with(draw.cut, words, name)  # the words have moved their own window
        if digest:
            yield edge(op, name, flag, digest=digest.hex())

    def filled(name: str, flag: str, words: list[int], *fills: int) -> Iterator[Draft]:
        for fill in fills:
            yield from holding(f"{name}-then-{('zeros', 'ones')[fill]}", flag, words, fill)

    for number in range(20):
        text = (scramble(f"digest {number}") * 2)[: bits // 4]
        yield core(op, f"digest-{text[:8]}", digest=text)
    half, last = draw.size // 2, draw.size - 1
    for value in (0, 1, half - 1, half, last - 1, last):
        yield from filled(f"draw-{value:x}", "draw-end", [value], 0, 1)

    steps = [(spec, units, flag) for units, flag in _levels(spec)]
    if not spec.built_in:
        steps += [(lead, 1, "boundary") for _, lead in boundaries.branches(spec)]
    for curve, units, flag in steps:
        for pair in _edges(curve, units)[0]:
            for value, other in (pair, pair[::-1]):
                clear = _clear_of_doubles(spec, value, value - other)
                yield from filled(f"draw-{clear:x}", flag, [clear], int(value < other))

    if spec.instant:
        multiple = (1 << bits) // 3 // spec.instant * spec.instant
        for name, step in (("below-a", -1), ("a", 0), ("above-a", 1)):
            yield edge(op, f"{name}-multiple", "instant", digest=f"{multiple + step:0{bits // 4}x}")

    if draw.skips:
        top, limit, words = (1 << draw.bits) - 1, draw.accept_below, draw.cut.per_digest
        usual = limit // 3
        yield from filled("under-limit", "rejection-limit", [limit - 1, usual][:words], 0, 1)
        yield from filled("at-limit", "rejection-limit", [limit, usual][:words], 0, 1)
        for count in range(1, words):
            yield from holding(f"skips-{count}", "skipped-word", [top] * count + [usual], 0)
    elif not draw.is_whole_word:
        yield from filled("top-word", "draw-end", [(1 << draw.bits) - 1], 0)
    for name, flag, digest in cut_edges(draw.cut):
        yield edge(op, name, flag, digest=digest.hex())

    yield invalid(op, "too-short", digest="ab" * 3)
    yield invalid(op, "not-hex", digest="z" * (bits // 4))
    yield invalid(op, "empty", digest="")


def _edges(spec: CurveSpec, units: int) -> tuple[list[tuple[int, int]], bool]:
    """The first pairs of draws between which the outcome passes `units`, and if they are known."""
    with suppress(counting.OddsNotKnown):
        return boundaries.edge_draws(spec, units)[:2], True
    return [], False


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
    if spec.has_bets:
        levels |= {math.ceil(target * spec.scale) for target in published_targets(spec)}
    levels |= {int(low * spec.scale) for low, _ in published_buckets(spec)}
    levels |= {max(spec.min, 1) * 13**power // 10**power for power in range(1, 54)}
    yield from ((units, "boundary") for units in sorted(levels) if units < (spec.max or math.inf))


def targets(spec: CurveSpec) -> Iterator[tuple[Fraction, str, tuple[str, ...]]]:
    """The targets that have cases, each with its text and flags."""
    traps = [t for t in _FLOAT_TRAPS if spec.targets.min < t < spec.targets.max]
    derived = derived_targets(spec) if gets_derived_cases(spec) else ()
    for target in sorted({*published_targets(spec), *traps, *derived}):
        if target % spec.targets.step == 0:
            at_end = target in (spec.targets.min, spec.targets.max)
            yield target, input_text(target, 2), ("target-range",) if at_end else ()


def bad_targets(spec: CurveSpec) -> dict[str, str]:
    step = spec.targets.step
    return {
        "target-off-grid": input_text(spec.targets.min - step / 2),
        "target-off-grid-inside": input_text(spec.targets.min + step / 2),
        "target-too-low": input_text(spec.targets.min - step, 2),
        "target-too-high": input_text(spec.targets.max + step, 2),
        "target-zero": "0",
        "target-negative": "-2",
    }


def _factor(spec: CurveSpec, target: Fraction) -> Fraction | None:
    prize = prize_at(spec, target)
    return spec.money.factor(prize) if prize else None


def _bet(
    spec: CurveSpec, shown: str, units: int, target: str, stake: Fraction, tier: str, *flags: str
) -> Iterator[Draft]:
    if spec.min <= units <= (spec.max or units):
        bet = {shown: shown_text(spec, units), "target": target, "stake": input_text(stake)}
        name = "shown-{}-target-{}-stake-{}".format(*bet.values())
        yield Draft(f"{spec.game}.payout", name, tier, flags or ("ordinary",), bet)


def _clear_win(spec: CurveSpec, target: Fraction) -> int:
    least = bets.least_winning(spec, target)
    return min(3 * least + 7, spec.max or 4 * least)


def _one_win(spec: CurveSpec, shown: str, target: Fraction | None = None) -> Iterator[Draft]:
    """A win at a stake that shows the multiplier's last digit."""
    target = target or min(spec.targets.min + 100 * spec.targets.step, spec.targets.max)
    if factor := _factor(spec, target):
        stake, text = stake_showing(spec.payout, factor), input_text(target, 2)
        yield from _bet(spec, shown, _clear_win(spec, target), text, stake, "core")


def _derived_payouts(spec: CurveSpec, shown: str) -> Iterator[Draft]:
    """Wins that show each target's multiplier, and those that doubles pay wrongly."""
    target_of: dict[Fraction, Fraction] = {}
    for target, _, _ in targets(spec):
        yield from _one_win(spec, shown, target)
        if factor := _factor(spec, target):
            target_of.setdefault(factor, target)

    def paid(factor: Fraction, stake: Fraction) -> Money:
        target = target_of[factor]
        return spec.money.payout_of(stake, bets.prize(spec, target), bets.variables(spec, target))

    for factor, stake in float_traps(spec.payout, target_of, paid):
        units, text = _clear_win(spec, target_of[factor]), input_text(target_of[factor], 2)
        yield from _bet(spec, shown, units, text, stake, "edge", "rounding-tie")


def _payouts(spec: CurveSpec, shown: str) -> Iterator[Draft]:
    op, bet_case = f"{spec.game}.payout", partial(_bet, spec, shown)
    stakes = published.stakes(spec)
    for target, text, flags in targets(spec):
        least = bets.least_winning(spec, target)
        for units in (least - 1, least, least + 1):
            yield from bet_case(units, text, stakes[0], "edge", "win-boundary", *flags)
        clear_win = _clear_win(spec, target)
        for stake in stakes:
            yield from bet_case(clear_win, text, stake, "core", *flags)
        yield from bet_case(spec.min, text, stakes[-1], "core", *flags)
        if target in (spec.targets.max, *_FLOAT_TRAPS[1:3]) and (factor := _factor(spec, target)):
            for stake, flag in awkward_stakes(spec.payout, factor):
                yield from bet_case(clear_win, text, stake, "edge", flag, *flags)
    if gets_derived_cases(spec):
        yield from _derived_payouts(spec, shown)

    least_shown = {shown: shown_text(spec, spec.min)}
    for name, text in bad_targets(spec).items():
        yield invalid(op, name, "target-range", **least_shown, target=text, stake="1")
    lowest = input_text(spec.targets.min, 2)
    yield invalid(op, "stake-negative", **least_shown, target=lowest, stake="-1")
