"""Every operation, declared once, for the schemas, `serve`, the generator and the harness."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import decimal_text
from oracle._games.limbo import prices
from oracle._operations import answers, compare
from oracle._operations import fields as f
from oracle._operations.answers import Answer, rational
from oracle._operations.compare import Shape, Tolerance
from oracle._specs.model import Spec

# A few operations on doubles, or a product of at most a board's worth of ratios.
_DIRECT = Tolerance("1e-12")
# 1 - p, raised to millions of rounds, or two nearly equal chances subtracted.
_CANCELLING = Tolerance("1e-9")
# Sums over thousands of pulls. A CDF taken as 1 - survival also has an absolute error.
_SUMMED = Tolerance("1e-10")
_SUMMED_FROM_ONE = Tolerance("1e-10", "1e-14")


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    fields: tuple[f.Field, ...]
    shape: Shape
    compute: Callable[..., Answer]
    loose: Tolerance | None = None
    is_rounded: Callable[[Any], object] = lambda _: False
    """Whether the spec rounds this result, which makes it compare exactly."""

    def applies_to(self, spec: Spec) -> bool:
        return self.name.partition(".")[0] in ("seed", spec.game)

    def tolerance(self, spec: Spec) -> Tolerance | None:
        return None if self.is_rounded(spec) else self.loose

    def read(self, spec: Spec, input: object) -> f.Values:
        if not self.applies_to(spec):
            raise InvalidInput(f"{self.name} does not apply to {spec.id}, a {spec.game} spec")
        if not isinstance(input, Mapping):
            raise InvalidInput("input must be an object")
        f.refuse_unknown(input, [field.name for field in self.fields], self.name)
        values: f.Values = {}
        for field in self.fields:
            if input.get(field.name) is None and not field.optional:
                raise InvalidInput(f"{self.name} needs {field.name}")
            values[field.name] = field.read(spec, input.get(field.name), values)
        return values

    def answer(self, spec: Spec, input: object) -> Answer:
        """The oracle's answer to a JSON input. Raises InvalidInput to reject it."""
        return self.compute(spec, **self.read(spec, input))


_ROUND = (f.SERVER_SEED, f.CLIENT_SEED, f.NONCE)
_CELL = (f.TILES, f.MINES, f.PICKS)

_TABLE = (
    Operation(
        "seed.commit",
        "The SHA-256 commitment to a server seed.",
        (f.SERVER_SEED,),
        compare.HEX,
        answers.seed_commit,
    ),
    Operation(
        "seed.digest",
        "The HMAC-SHA256 digest of a round's message.",
        (*_ROUND, f.CURSOR),
        compare.HEX,
        answers.seed_digest,
    ),
    Operation("limbo.round", "The multiplier shown.", _ROUND, compare.NUMBER, answers.limbo_round),
    Operation(
        "limbo.from_digest",
        "The multiplier shown for a given digest.",
        (f.DIGEST,),
        compare.NUMBER,
        answers.limbo_from_digest,
    ),
    Operation(
        "limbo.payout",
        "The amount returned; 0 on a loss.",
        (f.MULTIPLIER, f.TARGET, f.STAKE),
        compare.NUMBER,
        answers.limbo_payout,
        _DIRECT,
        lambda spec: spec.payout.round,
    ),
    Operation(
        "limbo.win_chance",
        "RTP ÷ target.",
        (f.TARGET,),
        compare.NUMBER,
        lambda spec, target: rational(prices.win_chance(spec, target)),
        _DIRECT,
    ),
    Operation(
        "limbo.swing",
        "The standard deviation per unit staked.",
        (f.TARGET,),
        compare.NUMBER,
        lambda spec, target: Answer(decimal_text(prices.swing(spec, target))),
        _DIRECT,
    ),
    Operation(
        "limbo.bucket",
        "P(low ≤ shown < high); a null high has no end.",
        (f.LOW, f.HIGH),
        compare.NUMBER,
        lambda spec, low, high: rational(prices.bucket(spec, low, high)),
        _CANCELLING,
    ),
    Operation(
        "limbo.chase",
        "P(at least one win in that many rounds).",
        (f.TARGET, f.ROUNDS),
        compare.NUMBER,
        lambda spec, target, rounds: Answer(decimal_text(prices.chase(spec, target, rounds))),
        _CANCELLING,
    ),
    Operation(
        "limbo.losing_run",
        "P(no win in that many rounds).",
        (f.TARGET, f.ROUNDS),
        compare.NUMBER,
        lambda spec, target, rounds: Answer(decimal_text(prices.losing_run(spec, target, rounds))),
        _CANCELLING,
    ),
    Operation(
        "mines.survival",
        "P(that many picks are all safe).",
        _CELL,
        compare.NUMBER,
        answers.mines_survival,
        _DIRECT,
    ),
    Operation(
        "mines.multiplier",
        "The cash-out multiplier, after the edge.",
        (*_CELL, f.RTP),
        compare.NUMBER,
        answers.mines_multiplier,
        _DIRECT,
        lambda spec: spec.multiplier.round,
    ),
    Operation(
        "mines.payout",
        "The amount returned at cash-out.",
        (*_CELL, f.RTP, f.STAKE),
        compare.NUMBER,
        answers.mines_payout,
        _DIRECT,
        lambda spec: spec.payout.round,
    ),
    Operation(
        "mines.layout",
        "The mined tiles, in any order.",
        (*_ROUND, f.TILES, f.MINES),
        compare.SET,
        answers.mines_layout,
    ),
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
        lambda _, banner: rational(banner.moments()[0]),
        _SUMMED,
    ),
    Operation(
        "gacha.variance",
        "The variance of the number of pulls.",
        (f.BANNER,),
        compare.NUMBER,
        lambda _, banner: rational(banner.moments()[1]),
        _SUMMED,
    ),
    Operation(
        "gacha.trial",
        "The pulls that one seeded player needs.",
        (f.BANNER, *_ROUND),
        compare.WHOLE,
        answers.gacha_trial,
    ),
    Operation(
        "gacha.sample_quantiles",
        "Quantiles of the seeded trials with nonces 0 to trials - 1.",
        (f.BANNER, f.SERVER_SEED, f.CLIENT_SEED, f.TRIALS, f.QS),
        compare.LIST,
        answers.gacha_sample_quantiles,
    ),
    Operation(
        "gacha.simulate",
        "The pulls of that many players, from the implementation's own generator.",
        (f.BANNER, f.TRIALS),
        compare.SAMPLE,
        answers.gacha_simulate,
    ),
)

OPERATIONS = {operation.name: operation for operation in _TABLE}


def operation_named(name: str) -> Operation:
    if name not in OPERATIONS:
        raise InvalidInput(f"unknown operation {quote(name)}; {suggest(name, OPERATIONS)}")
    return OPERATIONS[name]


def operations_of(spec: Spec) -> list[Operation]:
    return [operation for operation in _TABLE if operation.applies_to(spec)]
