"""The second model's bonuses, and when they leave a player done."""

from collections.abc import Container
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from operator import add

from oracle._families.gacha.second_model.states import (
    BannerInput,
    Branches,
    ChainState,
    Counts,
    Stage,
)
from oracle._faults.second_model import SecondModel
from oracle._rules.gacha.rulebook import Bonus
from oracle._rules.gacha.spec import GachaSpec


class BonusSteps(SecondModel[GachaSpec]):
    """The steps that follow a pull: the bonuses that come, and the choice to stop."""

    def __init__(self, spec: GachaSpec) -> None:
        super().__init__(spec)
        self.book, self.form = spec.book, spec.form

    def less_one(self, missing: Counts, item: str) -> Counts:
        at = self.book.items.index(item)
        return (*missing[:at], max(missing[at] - 1, 0), *missing[at + 1 :])

    def made(self, banner: BannerInput) -> int:
        return banner.made

    def period(self, banner: BannerInput) -> int | None:
        """The pulls that earn an exchange, where the banner gives them."""
        return banner.exchange

    def times(self, bonus: Bonus, pulls: int) -> int:
        """How often a bonus comes within that many pulls."""
        return len(range(bonus.at, pulls + 1, bonus.every or bonus.at + pulls))

    def _times(self, banner: BannerInput, bonus: Bonus, pulls: int) -> int:
        """The same for pulls that are counted from now."""
        if period := self.period(banner):
            bonus = _with_period(bonus, period)
        total = self.made(banner) + pulls
        return self.times(bonus, total) if total else 0

    def tries(self, bonus: Bonus) -> int:
        return bonus.tries

    def bonuses(self, banner: BannerInput, pulls: int) -> list[int]:
        """The positions of the items and tries that come after this pull, once for each try."""
        due = []
        for position, bonus in enumerate(self.book.bonuses):
            if not _is_sure_exchange(bonus):
                times = self._times(banner, bonus, pulls) - self._times(banner, bonus, pulls - 1)
                due += [position] * (times * self.tries(bonus))
        return due

    def bonus_branches(self, banner: BannerInput, state: ChainState, position: int) -> Branches:
        bonus = self.book.bonuses[position]
        missing, pity, counters, won = state
        if bonus.is_exchange:
            count = min(won[position] + 1, sum(banner.want.values()))
            won = (*won[:position], count, *won[position + 1 :])
        else:
            missing = self.less_one(missing, bonus.items[0])
        chance = bonus.chance or Fraction(1)
        return [(chance, (missing, pity, counters, won)), (1 - chance, state)]

    def kept_from_before(self, exchanges: int) -> int:
        """How many are still in hand, of the exchanges that the pulls already made have earned."""
        return exchanges

    def batch(self) -> int:
        return self.book.batch

    def stage(self, banner: BannerInput, pulls: int) -> Stage:
        earned = [0] * len(self.book.bonuses)
        for position, bonus in enumerate(self.book.bonuses):
            if _is_sure_exchange(bonus):
                before = self._times(banner, bonus, 0)
                held = self.kept_from_before(before) + self._times(banner, bonus, pulls) - before
                earned[position] = min(held, sum(banner.want.values()))
        return Stage(pulls % self.batch() == 0, tuple(earned))

    def offer(self, bonus: Bonus) -> Container[str]:
        """What an exchange can buy."""
        return bonus.items

    def can_buy(self, banner: BannerInput, missing: Counts, held: Counts) -> bool:
        """Whether the exchanges buy all that is missing. Each is tried for the first such item."""
        if sum(missing) > sum(held):
            return False
        wanted = [item for item, n in zip(self.book.items, missing, strict=True) if n]
        offers = [self.offer(bonus) for bonus in self.book.bonuses]
        if all(
            item in offer for offer, n in zip(offers, held, strict=True) if n for item in wanted
        ):
            return True
        left = self.less_one(missing, wanted[0])
        return any(
            self.can_buy(banner, left, (*held[:k], held[k] - 1, *held[k + 1 :]))
            for k, offer in enumerate(offers)
            if held[k] and wanted[0] in offer
        )

    def any_of(self, banner: BannerInput) -> int | None:
        return banner.any_of

    def has_enough(self, banner: BannerInput, missing: Counts, held: Counts) -> bool:
        """Whether the exchanges buy all that is missing, but for the items that may be given up."""
        needed = self.any_of(banner)
        if needed is None:
            return self.can_buy(banner, missing, held)
        wanted = [at for at, count in enumerate(banner.want.values()) if count]
        return any(
            self.can_buy(banner, tuple(0 if k in lost else n for k, n in enumerate(missing)), held)
            for lost in combinations(wanted, len(wanted) - needed)
        )

    def is_done(self, banner: BannerInput, state: ChainState, stage: Stage) -> bool:
        missing, _, _, won = state
        held = tuple(map(add, won, stage.earned))
        return stage.may_stop and self.has_enough(banner, missing, held)


@lru_cache(maxsize=16)
def _with_period(bonus: Bonus, period: int) -> Bonus:
    return replace(bonus, at=period, every=period)


def _is_sure_exchange(bonus: Bonus) -> bool:
    return bonus.is_exchange and bonus.chance is None
