"""Faults in how any banner's answers are taken: quantiles, moments, seeded draws and ranks."""

import math
from decimal import Decimal

from oracle._families.gacha.second_model.operations import GachaModel
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.numbers import text
from oracle._rules.gacha.spec import GachaSpec
from oracle._specs.gacha import publishing

quantile = faults_in("gacha.quantile")
trial = faults_in("gacha.trial", "gacha.sample_quantiles")
sample = faults_in("gacha.sample_quantiles")

_LEAST = "Give the least number of pulls whose CDF is at least q."
_RANK = "Take entry max(1, floor(trials × q)) of the sorted sample, from 1, in exact arithmetic."


def _maxima(spec: GachaSpec) -> set[bool]:
    """Whether the spec publishes banners with a maximum, banners without one, or both."""
    return {banner.most is not None for banner in publishing.banners(spec)}


def _top_bits(draw: int, kept: int) -> int:
    dropped = 64 - kept
    return (draw >> dropped) << dropped


FAULTS = [
    faults_in("gacha.cdf", "gacha.quantile", "gacha.mean", "gacha.trial")(
        "banner-not-checked",
        "An impossible banner gets an answer.",
        "Reject negative counts, unknown players and impossible starting states.",
        require=unchecked("banner"),
    ),
    faults_in("gacha.cdf", "gacha.success_rate")(
        "cdf-excludes-last-pull",
        "The CDF is the chance of needing fewer pulls than given.",
        "Include the last pull.",
        within=lambda m, forward, pulls: GachaModel.within(m, forward, max(pulls - 1, 0)),
    ),
    faults_in("gacha.cdf")(
        "cdf-rounded",
        "The CDF is rounded to 9 places.",
        "Round only for display.",
        within=lambda m, forward, pulls: round(GachaModel.within(m, forward, pulls), 9),
    ),
    quantile(
        "quantile-late-at-tie",
        "A CDF equal to q does not count as reaching it.",
        _LEAST,
        reaches=lambda _, cdf, q: cdf > q,
    ),
    quantile(
        "quantile-with-loose-epsilon",
        "A CDF within 1e-8 of q counts as reaching it.",
        _LEAST,
        reaches=lambda _, cdf, q: cdf + Decimal("1e-8") >= q,
    ),
    quantile(
        "quantile-late-at-one",
        "At q = 1 the search runs one past the maximum, as when a float CDF never reaches 1.",
        "Answer q = 1 with the largest possible number of pulls.",
        only=lambda s: True in _maxima(s),
        maximum=lambda m, forward: GachaModel.maximum(m, forward) + 1,
    ),
    quantile(
        "maximum-where-none-is",
        "q = 1 gets an answer on a banner that has no maximum.",
        "Reject q = 1 where there is no guarantee.",
        only=lambda s: False in _maxima(s),
        require=unchecked("maximum"),
    ),
    faults_in("gacha.variance")(
        "variance-is-deviation",
        "The standard deviation is given.",
        "Give its square.",
        answer_variance=lambda m, banner: text(
            Decimal(GachaModel.answer_variance(m, banner)).sqrt()
        ),
    ),
    faults_in("gacha.mean")(
        "mean-rounded",
        "The mean is rounded to whole pulls.",
        "Round only for display.",
        answer_mean=lambda m, banner: round(Decimal(GachaModel.answer_mean(m, banner))),
    ),
    trial(
        "progress-at-end-of-band",
        "Progress is the end of its band, not the start.",
        "Within a band, the lowest draws give the wanted item.",
        order_in_band=lambda _, shares: shares[::-1],
    ),
    *(
        faults_in("gacha.trial")(
            f"pull-cut-to-{kept}-bits",
            f"Only the top {kept} bits of a pull's draw are used.",
            "Use the digest's first 8 bytes.",
            pull_draw=lambda m, *at, kept=kept: _top_bits(GachaModel.pull_draw(m, *at), kept),
        )
        for kept in (16, 24, 32)
    ),
    sample(
        "sample-nonces-from-1",
        "A sample's nonces start at 1.",
        "Use nonces 0 to trials - 1.",
        only=lambda s: s.seeds.first_nonce == 0,
        sample_nonces=lambda _, trials: range(1, trials + 1),
    ),
    *(
        sample(f"rank-{name}", f"A sample's rank is {what}.", _RANK, rank=rank)
        for name, what, rank in (
            ("ceiled", "rounded up", lambda _, n, q: math.ceil(n * q)),
            ("from-zero", "counted from 0", lambda _, n, q: min(math.floor(n * q) + 1, n)),
            ("in-floats", "floored as a double", lambda _, n, q: max(1, math.floor(n * float(q)))),
            ("can-be-zero", "allowed to be 0", lambda _, n, q: math.floor(n * q)),
        )
    ),
]
