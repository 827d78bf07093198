"""Each operation's answer in JSON form, with the steps that led to it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from oracle._core.numbers import decimal_text, fixed_text
from oracle._games import seeds
from oracle._games.gacha import trials as gacha_trials
from oracle._games.gacha.banner import Banner
from oracle._games.limbo import rounds
from oracle._games.mines import layout, prices
from oracle._games.money import Money
from oracle._games.seeds import Round
from oracle._operations.fields import Json
from oracle._specs.model import LimboSpec, MinesSpec, Spec


@dataclass(frozen=True)
class Answer:
    output: Json
    trace: Mapping[str, Json] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    """What the answer ran into on the way, such as a clamp or a rounding tie."""


def _flags(**happened: bool) -> tuple[str, ...]:
    return tuple(name.replace("_", "-") for name, did in happened.items() if did)


def rational(value: Fraction) -> Answer:
    is_short = 1 < value.denominator < 10**20 and value.numerator < 10**20
    return Answer(decimal_text(value), {"fraction": str(value)} if is_short else {})


def money(amount: Money) -> Answer:
    trace = dict(rational(amount.unrounded).trace)
    if amount.rule.round:
        trace["unrounded"] = decimal_text(amount.unrounded)
    return Answer(amount.text, trace, _flags(rounding_tie=amount.is_tie, cap=amount.capped))


def seed_commit(spec: Spec, server_seed: str) -> Answer:
    return Answer(seeds.commitment(spec.seeds, server_seed).hex())


def seed_digest(spec: Spec, server_seed: str, client_seed: str, nonce: int, cursor: int) -> Answer:
    digest = seeds.digest(spec.seeds, Round(server_seed, client_seed, nonce), cursor)
    return Answer(digest.hex(), {"message": seeds.message(spec.seeds, client_seed, nonce, cursor)})


def shown_text(spec: LimboSpec, units: int) -> str:
    return fixed_text(Fraction(units, spec.scale), spec.decimals)


def limbo_from_digest(spec: LimboSpec, digest: bytes) -> Answer:
    outcome = rounds.outcome(spec, digest)
    unclamped = outcome.unclamped
    trace: dict[str, Json] = {"skipped_words": outcome.skipped} if outcome.skipped else {}
    trace["draw"] = str(outcome.draw)
    trace["unclamped"] = "division by zero" if unclamped is None else shown_text(spec, unclamped)
    flags = _flags(
        skipped_word=outcome.skipped > 0,
        zero_division=unclamped is None,
        lower_clamp=unclamped is not None and unclamped < outcome.shown,
        upper_clamp=unclamped is None or unclamped > outcome.shown,
    )
    return Answer(shown_text(spec, outcome.shown), trace, flags)


def limbo_round(spec: LimboSpec, server_seed: str, client_seed: str, nonce: int) -> Answer:
    hashed = seed_digest(spec, server_seed, client_seed, nonce, cursor=0)
    shown = limbo_from_digest(spec, bytes.fromhex(hashed.output))
    trace = {**hashed.trace, "digest": hashed.output, **shown.trace}
    return Answer(shown.output, trace, shown.flags)


def limbo_payout(
    spec: LimboSpec, multiplier: Fraction, target: Fraction, stake: Fraction
) -> Answer:
    return money(rounds.payout(spec, multiplier, target, stake))


def mines_survival(_: MinesSpec, tiles: int, mines: int, picks: int) -> Answer:
    return rational(prices.survival(prices.Cell(tiles, mines, picks)))


def mines_multiplier(spec: MinesSpec, tiles: int, mines: int, picks: int, rtp: Fraction) -> Answer:
    return money(prices.multiplier(spec, prices.Cell(tiles, mines, picks), rtp))


def mines_payout(
    spec: MinesSpec, tiles: int, mines: int, picks: int, rtp: Fraction, stake: Fraction
) -> Answer:
    return money(prices.payout(spec, prices.Cell(tiles, mines, picks), rtp, stake))


def mines_layout(
    spec: MinesSpec, server_seed: str, client_seed: str, nonce: int, tiles: int, mines: int
) -> Answer:
    board = layout.layout(spec, Round(server_seed, client_seed, nonce), tiles, mines)
    trace: dict[str, Json] = {
        "first_message": seeds.message(spec.seeds, client_seed, nonce),
        "indexes": [choice.index for choice in board.choices],
    }
    skipping = [step for step, choice in enumerate(board.choices) if choice.skipped]
    if skipping:
        trace["steps_that_skip"] = skipping
    return Answer(board.mines, trace, _flags(skipped_word=bool(skipping)))


def gacha_trial(
    spec: Spec, banner: Banner, server_seed: str, client_seed: str, nonce: int
) -> Answer:
    pulls = gacha_trials.trial(spec.seeds, banner, Round(server_seed, client_seed, nonce))
    return Answer(pulls, {"first_message": seeds.message(spec.seeds, client_seed, nonce)})


def gacha_sample_quantiles(
    spec: Spec, banner: Banner, server_seed: str, client_seed: str, trials: int, qs: list[Fraction]
) -> Answer:
    sample = gacha_trials.sample(spec.seeds, banner, server_seed, client_seed, trials)
    return Answer([sample.quantile(q) for q in qs])


def gacha_simulate(_: Spec, banner: Banner, trials: int) -> Answer:
    return Answer(gacha_trials.simulate(banner, trials, random.Random()))
