"""The second model's budgets: the copies that they bring, and the plans that they pay for.

A plan carries the chance of each number of pulls in hand from banner to banner. The oracle works
the other way, from the last banner back to the pulls that the first needs.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from oracle._families.gacha.second_model.chain import BannerChain
from oracle._families.gacha.second_model.states import BannerInput
from oracle._rules.gacha.spec import Fields


class BudgetSteps(BannerChain):
    """The steps that spend a budget. None of them changes a banner's chain."""

    def chances_to(self, banner: BannerInput, pulls: int) -> list[float]:
        """The chance of finishing on each pull, up to these."""
        raise NotImplementedError

    def copies_asked(self, banner: BannerInput, copies: int) -> int:
        return copies

    def pulls_counted(self, pulls: int) -> int:
        return pulls

    def at_least(self, banner: BannerInput, pulls: int, copies: int) -> float:
        want = {item: copies if count else 0 for item, count in banner.want.items()}
        return math.fsum(self.chances_to(replace(banner, want=want, any_of=None), pulls))

    def entry_spec(self, plan: Sequence[Mapping[str, Any]], position: int) -> str:
        return str(plan[position]["spec"])

    def entry_banner(self, plan: Sequence[Mapping[str, Any]], position: int) -> Fields:
        return dict(plan[position].get("banner", {}))

    def incomes(self, stated: list[int]) -> list[int]:
        """The pulls that arrive before each entry."""
        return stated

    def in_hand_at_start(self, pulls: int) -> int:
        return pulls

    def arrivals(self, pulls: int, incomes: list[int]) -> list[int]:
        """The same, with the pulls in hand as a part of the first."""
        return [pulls + incomes[0], *incomes[1:]]

    def topped_up(self, left: int, arriving: int) -> int:
        return left + arriving

    def left_over(self, in_hand: int, spent: int) -> int:
        return in_hand - spent

    def after_banner(
        self, before: Mapping[int, float], arriving: int, chances: Sequence[float]
    ) -> dict[int, float]:
        """The chance of having finished one more banner, by the pulls that are then left."""
        after: dict[int, float] = defaultdict(float)
        for left, mass in before.items():
            in_hand = self.topped_up(left, arriving)
            for spent, chance in zip(range(in_hand + 1), chances, strict=False):
                if chance:
                    after[self.left_over(in_hand, spent)] += mass * chance
        return after
