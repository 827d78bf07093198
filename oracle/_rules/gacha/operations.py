"""Gacha's operations."""

import random
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._core.numbers import decimal_text
from oracle._rules import compare
from oracle._rules.compare import RATE, Tolerance
from oracle._rules.gacha import fields as f
from oracle._rules.gacha import trials as gacha_trials
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.copies import chance_of_copies
from oracle._rules.gacha.plans import Plan
from oracle._rules.gacha.spec import ANY, GachaSpec
from oracle._rules.gacha.work import one_question
from oracle._rules.operation import Answer, Operation, flags_where, rational
from oracle._rules.source.explanation import message_shown
from oracle._rules.source.operations import NONCE, round_of, seed_fields, source_operations
from oracle._rules.spec import Spec

# Sums over thousands of pulls. A CDF taken as 1 - survival also has an absolute error.
_SUMMED = Tolerance("1e-10")
_SUMMED_FROM_ONE = Tolerance("1e-10", "1e-14")


def operations(spec: GachaSpec) -> Iterator[Operation]:
    if spec.has_seeds:
        yield from source_operations(spec)
    yield from _EXACT
    if spec.has_seeds:
        yield from _seeded(spec)
    yield from _SIMULATED
    if spec.counts_copies:
        yield _COPIES_IN
    yield _PLAN_CDF


def _seeded(spec: GachaSpec) -> Iterator[Operation]:
    of_trial = seed_fields(spec.seeds)
    of_sample = (field for field in of_trial if field is not NONCE)
    yield Operation(
        "gacha.trial",
        "The pulls that one seeded player needs.",
        (f.BANNER, *of_trial),
        compare.WHOLE,
        _trial,
        usual=lambda: {"banner": spec.usual_banner(spec)},
    )
    yield Operation(
        "gacha.sample_quantiles",
        "Quantiles of the seeded trials with nonces 0 to trials - 1."
        if not spec.seeds.first_nonce
        else f"Quantiles of that many seeded trials, with nonces from {spec.seeds.first_nonce}.",
        (f.BANNER, *of_sample, f.TRIALS, f.QS),
        compare.LIST,
        _sample_quantiles,
    )


def _trial(spec: Spec, banner: Banner, **seeds: Any) -> Answer:
    round = round_of(spec.seeds, seeds)
    pulls = gacha_trials.trial(spec.seeds, banner, round)
    return Answer(pulls, {"first_message": message_shown(spec.seeds, round)})


def _sample_quantiles(
    spec: Spec, banner: Banner, trials: int, qs: list[Fraction], **seeds: Any
) -> Answer:
    first = round_of(spec.seeds, seeds | {"nonce": spec.seeds.first_nonce})
    sample = gacha_trials.sample(spec.seeds, banner, first, trials)
    return Answer([sample.quantile(q) for q in qs])


def _simulate(_: Spec, banner: Banner, trials: int) -> Answer:
    return Answer(gacha_trials.simulate(banner, trials, random.Random()))


def _success_rate(_: Spec, banner: Banner, pulls: int, trials: int) -> Answer:
    sample = gacha_trials.simulate(banner, trials, random.Random())
    return Answer(decimal_text(Fraction(sum(each <= pulls for each in sample), trials)))


def _cdf(_: Spec, banner: Banner, pulls: int) -> Answer:
    with banner.allowance():
        return Answer(decimal_text(banner.cdf(pulls)))


def _copies_in(_: Spec, banner: Banner, pulls: int, copies: int) -> Answer:
    with one_question():
        return Answer(decimal_text(chance_of_copies(banner, pulls, copies)))


def _plan_cdf(spec: Spec, plan: Plan, pulls: int) -> Answer:
    flags = flags_where(
        income=any(entry.income for entry in plan.entries),
        any_of=any(ANY in entry.banner.fields for entry in plan.entries),
        other_spec=any(entry.spec is not spec for entry in plan.entries),
    )
    with plan.needed.allowance():
        return Answer(decimal_text(plan.needed.cdf(pulls)), flags=flags)


def _quantile(_: Spec, banner: Banner, q: Fraction) -> Answer:
    with banner.allowance():
        return Answer(banner.quantile(q))


def _moment(banner: Banner, which: int) -> Answer:
    """The mean (0) or the variance (1). Only an exact value has a fraction to show."""
    with banner.allowance():
        value = banner.moments()[which]
    return rational(value) if banner.has_exact_moments else Answer(decimal_text(value))


_EXACT = (
    Operation(
        "gacha.cdf",
        "P(done within that many pulls).",
        (f.BANNER, f.PULLS),
        compare.NUMBER,
        _cdf,
        _SUMMED_FROM_ONE,
    ),
    Operation(
        "gacha.quantile",
        "The least number of pulls whose CDF is at least q.",
        (f.BANNER, f.Q),
        compare.WHOLE,
        _quantile,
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
)
_COPIES_IN = Operation(
    "gacha.copies_in",
    "P(at least that many copies of the banner's one wanted item in that many pulls).",
    (f.BANNER_OF_ONE_ITEM, f.PULLS, f.COPIES),
    compare.NUMBER,
    _copies_in,
    _SUMMED_FROM_ONE,
)
_PLAN_CDF = Operation(
    "gacha.plan_cdf",
    "P(every entry is finished with the pulls that have arrived by its turn).",
    (f.PLAN, f.PULLS),
    compare.NUMBER,
    _plan_cdf,
    _SUMMED_FROM_ONE,
)
_SIMULATED = (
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
