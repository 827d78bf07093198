"""The steps that the models with a pity share."""

from abc import abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from oracle._families.gacha.model.base import G, GachaModel
from oracle._families.gacha.model.walk import Banner


class RareModel(GachaModel[G]):
    def __init__(self, spec: G) -> None:
        super().__init__(spec)
        self.chance_on = cache(self.rare_chance)

    @abstractmethod
    def ramp(self) -> tuple[Fraction, Mapping[int, Fraction], int | None]:
        """The base, the step from each pull on, and the certain pull."""

    @abstractmethod
    def given_pity(self, banner: Banner) -> int: ...

    @abstractmethod
    def probes(self) -> list[Banner]:
        """Banners from whose starts every kind of state can be reached."""

    def rise(self, pull: int) -> Fraction:
        steps = sorted(self.ramp()[1].items())
        ends = [*(first - 1 for first, _ in steps[1:]), pull]
        parts = zip(steps, ends, strict=False)
        return sum((s * max(0, min(pull, end) - k + 1) for (k, s), end in parts), Fraction(0))

    def is_certain(self, pull: int) -> bool:
        return pull >= (self.ramp()[2] or pull + 1)

    def rare_chance(self, pull: int) -> Fraction:
        """For the pull with this number since the last rare item."""
        raised = self.ramp()[0] + self.rise(pull)
        return Fraction(1) if self.is_certain(pull) else min(raised, Fraction(1))

    def skips_the_rules(self, pull: int) -> bool:
        """Whether a rare item on this pull is the wanted one, whatever the rules say."""
        return False

    def starting_pity(self, banner: Banner) -> int:
        return self.given_pity(banner)

    def pity_after_item(self, banner: Banner) -> int:
        return 0

    def pity_after_miss(self, pull: int) -> int:
        return 0

    def share(self, chance: Fraction) -> Fraction:
        """A stated share of the rare item."""
        return chance
