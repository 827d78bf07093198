"""The figures of one bet, per unit staked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from oracle._rules.hands.spec import Payoff

Bounds: TypeAlias = tuple[Fraction, Fraction]

FIGURES = {
    "return": "Return",
    "true_return": "True return",
    "variance": "Variance",
    "payout_chance": "Any payout",
    "profit_chance": "A profit",
    "top_multiplier": "Top prize",
    "top_chance": "Its chance",
}
"""The key and the heading of each figure."""
_ZERO = Fraction(0)


class Prize(NamedTuple):
    name: str
    multiplier: Fraction | None
    """None where it stands for many amounts, as a bonus round does."""
    chance: Fraction
    paid: Fraction
    """What it pays on average."""


@dataclass(frozen=True)
class Figures:
    """Each of `FIGURES` is in `exact` or in `unknown`."""

    exact: Mapping[str, Fraction]
    unknown: Mapping[str, str]
    """The reason for each figure that cannot be given exactly."""
    true_bounds: Bounds | None = None
    prizes: Sequence[Prize] = field(default_factory=list)
    mean_stake: Fraction | None = Fraction(1)
    """All that a round stakes on average, where a player can add to the first stake."""

    @classmethod
    def none(cls, reason: str) -> "Figures":
        return cls({}, dict.fromkeys(FIGURES, reason), mean_stake=None)

    def with_true(self, true: Bounds | str) -> "Figures":
        """With the true return, from certain bounds on it or the reason why there are none."""
        if isinstance(true, str):
            return replace(self, unknown={**self.unknown, "true_return": true})
        if true[0] == true[1]:
            return replace(self, exact={**self.exact, "true_return": true[0]}, true_bounds=true)
        reason = "the draw is not quite even, so only bounds are certain"
        return replace(self.with_true(reason), true_bounds=true)


def figures_of(payoffs: Iterable[Payoff]) -> Figures:
    """All but the true return. The chance that is not listed loses the stake."""
    listed = [each for each in payoffs if each.chance]
    listed.append(Payoff(1 - _total(each.chance for each in listed), _ZERO))
    mean = _total(each.chance * (each.returned - each.staked) for each in listed)
    square = _total(each.chance * (each.returned - each.staked) ** 2 for each in listed)
    alike: dict[Fraction, list[Payoff]] = defaultdict(list)
    for each in listed:
        if each.returned:
            alike[each.returned].append(each)
    prizes = []
    for multiplier, ways in sorted(alike.items(), reverse=True):
        chance, names = _total(way.chance for way in ways), (way.name for way in ways if way.name)
        prizes.append(Prize(", ".join(names), multiplier, chance, chance * multiplier))
    exact = {
        "return": 1 + mean,
        "variance": square - mean**2,
        "payout_chance": _total(each.chance for each in prizes),
        "profit_chance": _total(each.chance for each in listed if each.returned > each.staked),
        "top_multiplier": max(alike, default=_ZERO),
        "top_chance": prizes[0].chance if prizes else Fraction(1),
    }
    return Figures(exact, {}, None, prizes, _total(each.chance * each.staked for each in listed))


def _total(parts: Iterable[Fraction]) -> Fraction:
    return sum(parts, _ZERO)
