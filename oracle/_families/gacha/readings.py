"""What a calculator's answers show about its banner: a named model, a bonus less, other rates."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidInput
from oracle._families.gacha.faults import in_budgets
from oracle._families.gacha.rates import exact_answers, fitted_constants, gives_exactly
from oracle._fitting.constants import FIX, Clues, dotted, entry_at
from oracle._fitting.observation import Observation, number
from oracle._fitting.suspects import PARAMETER_WEIGHT, Settings, Suspect, changes, of_fault
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.games import operation_named
from oracle._rules.spec import Spec

_MODEL_WEIGHT = 1.1
_ERROR_OF_A_SUM = Fraction(1, 10**13)


def readings(clues: Clues[GachaSpec]) -> Iterator[Suspect]:
    # These share the right chains, so they are far quicker to try than a fault in a banner's rules.
    op = f"{clues.spec.game}.{clues.op}"
    yield from (of_fault(f) for f in in_budgets.FAULTS if op in f.exposed(clues.spec))
    if clues.op in ("commit", "digest") or clues.hypothesis:
        return
    if clues.op == "quantile":
        yield from _quantiles_in_doubles(clues)
    named = list(named_models(clues.spec))
    listed = [*named, *_without_a_bonus(clues.spec)]
    if not exact_answers(clues):
        yield from listed
    elif fitting := [each for each in listed if gives_exactly(clues, each)]:
        yield fitting[0]
    else:
        yield from _with_other_constants(clues, named)


@cache
def _rivals() -> Entry:
    return read_document(data_path("spec", "rivals.yaml"))


def named_models(spec: Spec) -> Iterator[Suspect]:
    for name, rival in _rivals()[spec.id].mapping().items():
        settings = _whole_keys(rival["changes"].plain())
        cause = f"They follow another model: {rival['model'].text()}."
        yield Suspect("parameter", name, cause, FIX, _MODEL_WEIGHT, settings=settings)


def _whole_keys(changed: dict[str, Any]) -> Settings:
    return {(key,): value for key, value in changed.items()}


def _without_a_bonus(spec: Spec) -> Iterator[Suspect]:
    bonuses = spec.document["bonus"].plain() or []
    for at, bonus in enumerate(bonuses):
        rest = [*bonuses[:at], *bonuses[at + 1 :]]
        when = f"at pull {bonus['at']}" if "at" in bonus else f"every {bonus['every']} pulls"
        cause = f"They lack the bonus that {spec.id} gives {when}."
        settings = _whole_keys({"bonus": rest or None})
        yield Suspect("parameter", "bonus", cause, FIX, PARAMETER_WEIGHT, settings=settings)


def _with_other_constants(clues: Clues[GachaSpec], named: list[Suspect]) -> Iterator[Suspect]:
    """The spec, or else a named model, with the constants that give the answers to every digit."""
    if found := fitted_constants(clues, clues.spec, None):
        # Exact answers, which the fit gives to every digit, leave its constants no freedom.
        yield replace(_constants(clues, dict(found)), freedom=1)
        return
    fits = []
    for model in named:
        base = clues.pool.variant(clues.pool.spec, (model,))
        keys = [path[0] for path in model.settings]
        if base and (found := fitted_constants(clues, base, keys)):
            fits.append((model, base, found))
    if fits:
        model, base, found = min(fits, key=lambda each: len(each[2]))
        listed = [f"{new} for {entry_at(base, path).plain()}" for path, new in found.items()]
        cause = f"{model.cause[:-1]}, but with {' and '.join(listed)}."
        if others := [other.name for other, _, _ in fits if other is not model]:
            cause += f" With other chances, {' or '.join(others)} would give the same answers."
        changed = _whole_keys(changes(base, found))
        yield replace(model, cause=cause, settings={**model.settings, **changed})


def _constants(clues: Clues[GachaSpec], found: dict[Any, Any]) -> Suspect:
    if len(found) == 1:
        return clues.parameter(found)
    spec = clues.spec
    theirs = ", ".join(f"{dotted(path)} {value}" for path, value in found.items())
    ours = ", ".join(str(entry_at(spec, path).plain()) for path in found)
    cause = f"They have {theirs}, where {spec.id} has {ours}."
    name = ", ".join(map(dotted, found))
    return Suspect("parameter", name, cause, FIX, PARAMETER_WEIGHT, settings=found)


def _quantiles_in_doubles(clues: Clues[GachaSpec]) -> Iterator[Suspect]:
    # The catalogue has names for code that is always one pull late.
    kinds = {"quantile-one", "quantile-tie"} & {f for s in clues.missed for f in s.case.flags}
    alike = [s for s in clues.seen if kinds & s.case.flags.keys() and s.case.reject is None]
    if all(number(seen.output) == seen.case.output + 1 for seen in alike):
        return
    yield Suspect(
        "pattern",
        "quantile-in-doubles",
        "Each quantile that it explains is a pull at which the CDF is within 1e-13 of q, as when "
        "summed doubles reach q too soon or too late.",
        "Compare exact sums with q, and answer q = 1 with the largest possible number of pulls.",
        PARAMETER_WEIGHT,
        restates=True,
        fits=lambda spec, seen, predicted, agrees: agrees or _is_reached(spec, seen, predicted),
    )


def _is_reached(spec: Spec, seen: Observation, predicted: Any) -> bool:
    """Whether a CDF with the error of summed doubles could first reach q at the answer."""
    given, right, input = number(seen.output), number(predicted), seen.case.input
    if not given or right is None or given.denominator != 1 or not 0 < given <= right + 1:
        return False
    with suppress(InvalidInput):
        q, cdf = operation_named(spec, seen.case.op).read(spec, input)["q"], "gacha.cdf"
        asked = ({"banner": input["banner"], "pulls": int(given) - k} for k in (1, 0))
        before, at = (Fraction(operation_named(spec, cdf).answer(spec, i).output) for i in asked)
        return bool(before < q + _ERROR_OF_A_SUM and at >= q - _ERROR_OF_A_SUM)
    return False
