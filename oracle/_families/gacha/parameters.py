"""A banner's constants, as wrong answers suggest them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from oracle._families.gacha.differences import with_own_banners
from oracle._fitting import seeds as source
from oracle._fitting.constants import Clues, choices, leaves, percent, solved, value_at
from oracle._fitting.suspects import Input, Path, Suspect
from oracle._rules.gacha.spec import GachaSpec
from oracle._vectors.model import Case

SHARES = ("base", "step", "wanted", "rate", "featured", "chance")
_PULLS = ("first_raised", "certain", "exchange", "at", "every", "tries", "batch")
NOT_RULES = ("publish", "seeds", "currency", "assumptions", "sources", "counters")
_NEAR = (1, -1, 2, -2, 10, -10)
_NEAR_SHARES = (Fraction(1, 2), Fraction(5, 6), Fraction(11, 10), Fraction(3, 2))


def parameters(clues: Clues[GachaSpec]) -> Iterator[Suspect]:
    yield from source.parameters(clues)
    if clues.op in ("commit", "digest"):
        return
    is_solvable = clues.op in ("cdf", "mean", "variance", "quantile", "copies_in", "plan_cdf")
    for path, _ in leaves(clues.spec.document, ()):
        value = None if path[0] in NOT_RULES else value_at(clues.spec, path)
        if path == ("guarantee",):
            yield from choices(clues, path, ("true", "false"))
        elif value and path[-1] in _PULLS:
            make = partial(_pull, clues, path)
            yield from (make(value + step) for step in _NEAR if value + step > 0)
            if is_solvable:
                yield from solved(clues, make, value, whole=True)
            if path == ("exchange",):
                yield from _default(clues, value)
        elif value and (path[-1] in SHARES or "raise" in path):
            near = (value * factor for factor in _NEAR_SHARES if value * factor <= 1)
            share = clues.share(path)
            yield from solved(clues, share, value) if is_solvable else map(share, near)
            if "raise" in path:
                yield from _moved_rise(clues, path, value)


def _pull(clues: Clues[GachaSpec], path: Path, pull: Fraction) -> Suspect:
    """The suspect that has another number of pulls at this key.

    Code with its own exchange ignores a banner's, and a lower pity ends a longer wait.
    """

    def moved(banner: Mapping[str, Any]) -> dict[str, Any]:
        own: dict[str, Any] = {
            key: moved(each) if key == "start" else each for key, each in banner.items()
        }
        if path == ("exchange",):
            own["exchange"] = int(pull)
        elif path[-1] == "certain" and "pity" in own:
            own["pity"] = min(own["pity"], int(pull) - 1)
        return own

    def in_holder(holder: dict[str, Any]) -> dict[str, Any]:
        return {**holder, "banner": moved(holder["banner"])} if "banner" in holder else holder

    def rewrite(_: str, input: Input) -> Input:
        return with_own_banners(clues.spec, dict(input), in_holder)

    return clues.parameter({path: str(pull)}, rewrite=rewrite)


def _default(clues: Clues[GachaSpec], exchange: Fraction) -> Iterator[Suspect]:
    def make(pull: Fraction) -> Suspect:
        return clues.parameter({("exchange",): str(pull)}, found=f"{pull} if a banner gives none")

    yield from (make(exchange + step) for step in _NEAR if exchange + step > 0)
    yield from solved(clues, make, exchange, whole=True)


def _moved_rise(clues: Clues[GachaSpec], path: Path, step: Fraction) -> Iterator[Suspect]:
    """The suspects whose chance rises from a nearby pull, which is a key and not a value."""
    section, first = path[:-1], int(path[-1])
    for pull in (first + offset for offset in _NEAR):
        settings = {path: None, (*section, str(pull)): percent(step)}
        found, stated = (f"of {percent(step)} from pull {each}" for each in (pull, first))
        yield clues.parameter(settings, key=section, found=found, stated=f"one {stated}")


def is_tie(_: object, case: Case, __: object) -> bool:
    return "quantile-tie" in case.flags
