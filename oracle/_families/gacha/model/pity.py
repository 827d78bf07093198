"""The model of `model: pity`. A state is (copies missing, pulls since a rare item, guaranteed)."""

from collections.abc import Mapping
from fractions import Fraction

from oracle._families.gacha.model.rare import RareModel
from oracle._families.gacha.model.walk import Banner, Moves, State, Walk
from oracle._rules.gacha.spec import PitySpec


class PityModel(RareModel[PitySpec]):
    def defaults(self) -> Banner:
        return {"copies": 1, "pity": 0, "guaranteed": False}

    def ramp(self) -> tuple[Fraction, Mapping[int, Fraction], int]:
        return self.spec.base, {self.spec.first_raised: self.spec.step}, self.spec.certain

    def given_pity(self, banner: Banner) -> int:
        return int(banner["pity"])

    def probes(self) -> list[Banner]:
        late = {"copies": 2, "pity": self.spec.certain - 1}
        return [{"copies": 2}, late, late | {"guaranteed": self.spec.guarantee}]

    def start(self, banner: Banner) -> State:
        self.require("banner", banner["copies"] > 0)
        self.require("pity", 0 <= banner["pity"] < self.spec.certain)
        self.require("guaranteed", self.spec.guarantee or not banner["guaranteed"])
        return banner["copies"], self.starting_pity(banner), self.starting_guarantee(banner)

    def starting_guarantee(self, banner: Banner) -> bool:
        return bool(banner["guaranteed"])

    def guarantee_after_item(self, guaranteed: bool) -> bool:
        return False

    def guarantee_after_miss(self) -> bool:
        return self.spec.guarantee

    def moves(self, banner: Banner, state: State) -> Moves:
        copies, pull, guaranteed = state[0], state[1] + 1, state[2]
        rare = self.chance_on(pull)
        is_sure = guaranteed or self.skips_the_rules(pull)
        hit = rare if is_sure else rare * self.share(self.spec.wanted)
        after_hit = copies - 1, self.pity_after_item(banner), self.guarantee_after_item(guaranteed)
        after_miss = copies, self.pity_after_miss(pull), self.guarantee_after_miss()
        rares = self.stretches([(hit, after_hit), (rare - hit, after_miss)])
        return [*rares, (1 - rare, (copies, pull, guaranteed))]

    def is_done(self, banner: Banner, state: State, stage: None) -> bool:
        return bool(state[0] == 0)

    def has_maximum(self, walk: Walk) -> bool:
        sure = walk.banner["guaranteed"] and walk.banner["copies"] == 1
        return bool(self.spec.guarantee or self.spec.wanted == 1 or sure)
