"""The targets, buckets and values of its fields that a curve's spec publishes."""

from fractions import Fraction

from oracle._rules.choices import combinations
from oracle._rules.curve.fields import LOW, TARGET
from oracle._rules.curve.spec import CurveSpec, numbers_of, usual_values
from oracle._rules.fields import Values
from oracle._specs import published

_MOST_SETTINGS = 100
_FEW_SETTINGS = 3
_MOST_FURTHER_SETTINGS = 300


def published_targets(spec: CurveSpec) -> list[Fraction]:
    listed = published.fitting(
        spec, published.section(spec)["targets"], published.as_field(spec, TARGET)
    )
    return sorted({spec.targets.min, *listed, spec.targets.max})


def published_buckets(spec: CurveSpec) -> list[tuple[Fraction, Fraction | None]]:
    """(low, high) pairs that cover every number shown."""
    lowest = Fraction(spec.min, spec.scale)
    bounds = {
        lowest,
        *published.fitting(spec, published.section(spec)["buckets"], published.as_field(spec, LOW)),
    }
    if spec.max is not None:
        cap = Fraction(spec.max, spec.scale)
        bounds = {bound for bound in bounds if bound < cap} | {cap}
    lows = sorted(bound for bound in bounds if bound >= lowest)
    return list(zip(lows, [*lows[1:], None], strict=True))


def published_settings(spec: CurveSpec) -> list[Values]:
    """Values for all of the fields, the usual ones first. Without fields, that is one empty set.

    Of very many combinations, they are those that differ from the usual in one field.
    """
    usual, sampled = usual_values(spec.options), combinations(spec.options, sampled=True)
    if len(sampled) > _MOST_SETTINGS:
        varied = [usual | {each.name: value} for each in spec.options for value in each.sampled]
        sampled = [*varied, sampled[-1]]
    return list({tuple(each.values()): each for each in (usual, *sampled)}.values())


def main_settings(spec: CurveSpec) -> list[Values]:
    """The few settings that get every boundary case and witness."""
    settings = published_settings(spec)
    if len(settings) <= _FEW_SETTINGS:
        return settings
    return [*settings[: _FEW_SETTINGS - 1], settings[-1]]


def further_settings(spec: CurveSpec) -> list[Values]:
    """The settings that are not published, and get one case each. Every value comes first."""
    usual = usual_values(spec.options)
    varied = (usual | {each.name: value} for each in spec.options for value in each.values)
    settings = {tuple(each.values()): each for each in (*varied, *combinations(spec.options))}
    for each in published_settings(spec):
        del settings[tuple(each.values())]
    return list(settings.values())[:_MOST_FURTHER_SETTINGS]


def gets_derived_cases(spec: CurveSpec) -> bool:
    """Whether this is a user's curve at a main setting. A built-in one publishes its own choice."""
    main = (numbers_of(spec.options, values) for values in main_settings(spec))
    return not spec.built_in and dict(spec.numbers) in main
