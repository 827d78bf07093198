"""Regularities among wrong numbers that no model reproduces one by one."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text, places_of
from oracle._fitting.constants import Clues, to_digits
from oracle._fitting.observation import Observation, number, numbers
from oracle._fitting.suspects import Suspect
from oracle._rules.compare import as_number
from oracle._rules.games import operation_named
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of

_WEIGHT = 3.5
"""A pattern assumes more than three causes that give every answer exactly."""
_NOISE = Fraction(1, 10**14)
_CLOSE = Fraction(1, 10**10)
_MOST_SHOWN_PLACES = 12
_LEAST_CASES = 3


def patterns(clues: Clues[Spec]) -> Iterator[Suspect]:
    yield Suspect(
        "pattern",
        "float-error-at-ties",
        "Every failure that it explains is one unit off, at a tie, as when a double lands just "
        "beside the exact value.",
        "Compute in integers or exact decimals, and round once.",
        _WEIGHT,
        restates=True,
        fits=lambda spec, seen, predicted, agrees: agrees or _is_off_at_tie(spec, seen, predicted),
    )
    yield _numeric(
        "float-noise",
        "The answers that it explains are right but for a double's last digits.",
        "Write the answer with as many decimal places as the spec rounds it to.",
        lambda given, predicted: abs(given - predicted) <= predicted * _NOISE,
        is_added=True,
    )
    yield from _scaled(clues)
    if clues.op not in ("multiplier", "payout"):  # a spec can round those
        yield from _shortened(clues)


def _numeric(
    name: str,
    cause: str,
    fix: str,
    holds: Callable[[Fraction, Fraction], bool],
    *,
    is_added: bool = False,
) -> Suspect:
    """A pattern that every number must follow, or with `is_added` only those that disagree.

    It needs no test of luck, so its sentence must speak only of the answers that follow it.
    """

    def fits(_: Spec, seen: Observation, output: Any, agrees: bool) -> bool:
        given, predicted = number(seen.output), number(output)
        if given is None or predicted is None or (agrees and is_added):
            return agrees
        return holds(given, predicted)

    return Suspect("pattern", name, cause, fix, _WEIGHT, restates=True, fits=fits)


def _scaled(clues: Clues[Spec]) -> Iterator[Suspect]:
    pairs = {(number(seen.output), number(clues.rival.predict(seen))) for seen in clues.missed}
    ratios = Counter(to_digits(given / right, 6) for given, right in pairs if given and right)
    ratio = max(ratios, key=lambda each: (ratios[each], each), default=Fraction(1))
    if ratio != 1 and ratios[ratio] >= _LEAST_CASES:
        yield _numeric(
            "scaled",
            f"The answers that it explains are {input_text(ratio)} times the right ones.",
            "Take that factor out. A chance is a share from 0 to 1, not a percentage.",
            lambda given, right: abs(given - right * ratio) <= abs(given) * _CLOSE,
        )


def _shortened(clues: Clues[Spec]) -> Iterator[Suspect]:
    given = numbers(clues.seen)
    places = max((places_of(value) or 0 for value in given), default=0)
    if not 0 < places <= _MOST_SHOWN_PLACES or len(clues.missed) < _LEAST_CASES:
        return
    unit = Fraction(1, 10**places)
    if clues.seen[0].case.tolerance:
        for verb, low in (("rounded", -unit / 2), ("cut", -unit)):
            yield _numeric(
                f"{verb}-for-display",
                f"The answers that it explains are {verb} to {counted(places, 'decimal place')}.",
                "Answer with every digit, and round only what is displayed.",
                lambda given, right, low=low: low <= given - right <= low + unit,  # type: ignore[misc]
            )


def _is_off_at_tie(spec: Spec, seen: Observation, predicted: Any) -> bool:
    case, given, right = seen.case, number(seen.output), number(predicted)
    if given is None or right is None or operation_named(spec, case.op).tolerance:
        return False
    with suppress(InvalidInput):
        answer = operation_named(spec, case.op).answer(spec, case.input)
        written = as_number(answer.output)
        if written is None or written != right:
            return False
        is_one_off = abs(given - right) == Fraction(10) ** int(written.as_tuple().exponent)
        return is_one_off and toolkit_of(spec.family).is_tie(spec, case, answer)
    return False
