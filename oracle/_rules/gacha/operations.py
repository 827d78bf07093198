"""Gacha's operations."""

import random
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from oracle._core.numbers import decimal_text
from oracle._rules import compare
from oracle._rules.compare import RATE, Tolerance
from oracle._rules.gacha import fields as f
from oracle._rules.gacha import trials as gacha_trials
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.operation import Answer, Operation, rational
from oracle._rules.source import seeds
from oracle._rules.source.operations import CLIENT_SEED, NONCE, SERVER_SEED, source_operations
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec

# Sums over thousands of pulls. A CDF taken as 1 - survival also has an absolute error.
_SUMMED = Tolerance("1e-10")
_SUMMED_FROM_ONE = Tolerance("1e-10", "1e-14")


def operations(spec: GachaSpec) -> Iterator[Operation]:
    yield from source_operations(spec)
    for operation in _OPERATIONS:
        if operation.name == "gacha.trial":
            yield replace(operation, usual=lambda: {"banner": spec.usual_banner(spec)})
        else:
            yield operation


def _trial(spec: Spec, banner: Banner, server_seed: str, client_seed: str, nonce: int) -> Answer:
    pulls = gacha_trials.trial(spec.seeds, banner, Round(server_seed, client_seed, nonce))
    return Answer(pulls, {"first_message": seeds.message(spec.seeds, client_seed, nonce)})


def _sample_quantiles(
    spec: Spec, banner: Banner, server_seed: str, client_seed: str, trials: int, qs: list[Fraction]
) -> Answer:
    sample = gacha_trials.sample(spec.seeds, banner, server_seed, client_seed, trials)
    return Answer([sample.quantile(q) for q in qs])


def _simulate(_: Spec, banner: Banner, trials: int) -> Answer:
    return Answer(gacha_trials.simulate(banner, trials, random.Random()))


def _success_rate(_: Spec, banner: Banner, pulls: int, trials: int) -> Answer:
    sample = gacha_trials.simulate(banner, trials, random.Random())
    return Answer(decimal_text(Fraction(sum(each <= pulls for each in sample), trials)))


def _moment(banner: Banner, which: int) -> Answer:
    """The mean (0) or the variance (1). Only an exact value has a fraction to show."""
    value = banner.moments()[which]
    return rational(value) if banner.has_exact_moments else Answer(decimal_text(value))


_OPERATIONS = (
    Operation(
        "gacha.cdf",
        "P(done within that many pulls).",
        (f.BANNER, f.PULLS),
        compare.NUMBER,
        lambda _, banner, pulls: Answer(decimal_text(banner.cdf(pulls))),
        _SUMMED_FROM_ONE,
    ),
    Operation(
        "gacha.quantile",
        "The least number of pulls whose CDF is at least q.",
        (f.BANNER, f.Q),
        compare.WHOLE,
        lambda _, banner, q: Answer(banner.quantile(q)),
    ),
    Operation(
        "gacha.mean",
        "The mean number of pulls.",
        (f.BANNER,),
        compare.NUMBER,
        lambda _, banner: _moment(banner, 0),
        _SUMMED,
    ),
    Operation(
        "gacha.variance",
        "The variance of the number of pulls.",
        (f.BANNER,),
        compare.NUMBER,
        lambda _, banner: _moment(banner, 1),
        _SUMMED,
    ),
    Operation(
        "gacha.trial",
        "The pulls that one seeded player needs.",
        (f.BANNER, SERVER_SEED, CLIENT_SEED, NONCE),
        compare.WHOLE,
        _trial,
    ),
    Operation(
        "gacha.sample_quantiles",
        "Quantiles of the seeded trials with nonces 0 to trials - 1.",
        (f.BANNER, SERVER_SEED, CLIENT_SEED, f.TRIALS, f.QS),
        compare.LIST,
        _sample_quantiles,
    ),
    Operation(
        "gacha.simulate",
        "The pulls of that many players, from the implementation's own generator.",
        (f.BANNER, f.TRIALS),
        compare.SAMPLE,
        _simulate,
    ),
    Operation(
        "gacha.success_rate",
        "The share of that many players, from its own generator, done within that many pulls.",
        (f.BANNER, f.PULLS, f.TRIALS),
        compare.Shape(RATE),
        _success_rate,
    ),
)
