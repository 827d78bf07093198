"""Other bounds and roundings of an amount, as wrong answers suggest them."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._core.errors import counted
from oracle._core.numbers import input_text, places_of
from oracle._core.rounding import MODES
from oracle._fitting.constants import Clues, choices, entry_at, to_digits
from oracle._fitting.observation import numbers
from oracle._fitting.suspects import Path, Suspect
from oracle._rules.operation import Answer
from oracle._rules.spec import Spec
from oracle._specs.money import read_rounding
from oracle._vectors.model import Case

_MOST_PLACES = 12
"""An answer with more is taken for a double that nothing has rounded."""
_SHOWN_PLACES = (2, 4)
_SURE_DIGITS = 14


def parameters(clues: Clues[Spec], *, with_multiplier: bool) -> Iterator[Suspect]:
    if clues.op == "payout":
        yield from bounds(clues, ("payout",), numbers(clues.seen))
        yield from _roundings(clues, "payout", _places(numbers(clues.seen)))
    if not with_multiplier:
        return
    if clues.op == "multiplier":
        yield from bounds(clues, ("multiplier",), numbers(clues.seen))
        yield from _roundings(clues, "multiplier", _places(numbers(clues.seen)))
    elif clues.op == "payout":
        paid = ((numbers([seen]), seen.case.input.get("stake", 0)) for seen in clues.seen)
        factors = [
            to_digits(given[0] / Fraction(stake), 12)
            for given, stake in paid
            if given and Fraction(stake) >= 1
        ]
        yield from bounds(clues, ("multiplier",), factors)
        places = tuple(dict.fromkeys((*_SHOWN_PLACES, *_places(factors))))
        yield from _roundings(clues, "multiplier", places, {("payout", "multiplier"): "rounded"})
        yield from choices(clues, ("payout", "multiplier"), ("rounded", "unrounded"))


def bounds(clues: Clues[Spec], section: Path, given: list[Fraction]) -> Iterator[Suspect]:
    """No bound, or the furthest answer, if it is round or several answers stop at it."""
    for key, furthest in (("max", max), ("min", min)):
        end = furthest(given, default=Fraction(0))
        is_bound = end and (given.count(end) > 1 or to_digits(end, 2) == end)
        yield from choices(clues, (*section, key), [None, input_text(end) if is_bound else None])


def is_tie(spec: Spec, case: Case, answer: Answer) -> bool:
    """Whether an amount is a tie, or would be but for the error of the spec's own doubles."""
    if "rounding-tie" in answer.flags:
        return True
    section = case.op.rpartition(".")[2]
    if section not in ("multiplier", "payout") or "unrounded" not in answer.trace:
        return False
    rule = read_rounding(entry_at(spec, (section, "round")))
    nearly = to_digits(Fraction(answer.trace["unrounded"]), _SURE_DIGITS)
    return rule is not None and rule.is_tie(nearly)


def _places(given: list[Fraction]) -> tuple[int, ...]:
    """The places that the answers are rounded to, if any. A rounded double can end in noise."""
    found = {places_of(to_digits(value, 15)) or 0 for value in given}
    return (max(found),) if found and max(found) <= _MOST_PLACES else ()


def _roundings(
    clues: Clues[Spec], section: str, places: tuple[int, ...], also: dict[Path, str] | None = None
) -> Iterator[Suspect]:
    path, base = (section, "round"), clues.rival.base
    rule = read_rounding(entry_at(base, path))
    stated = "" if rule is None else _worded(rule.mode, rule.places, rule.digits)

    if rule and not also:
        yield clues.parameter({path: None}, stated=stated)
    extra: dict[Path, str | None] = {(*path, "digits"): None} if rule and rule.digits else {}
    if section == "multiplier" and not entry_at(base, ("payout", "multiplier")):
        extra["payout", "multiplier"] = "unrounded"
    for count in places:
        for mode in sorted(MODES, key=lambda each: each not in ("half-up", "floor")):
            settings = {
                (*path, "mode"): mode,
                (*path, "places"): str(count),
                **extra,
                **(also or {}),
            }
            found = _worded(mode, count, None)
            if also:
                found += ", and pay from that"
            yield clues.parameter(settings, key=path, found=found, stated=stated)


def _worded(mode: str, places: int | None, digits: int | None) -> str:
    sizes = ((places, "place"), (digits, "significant digit"))
    return f"{mode} to {' and '.join(counted(n, unit) for n, unit in sizes if n is not None)}"
