"""The model of `model: exchange`. A state is how many of each kind of item are missing."""

from collections.abc import Mapping
from fractions import Fraction

from oracle._families.gacha.model.base import GachaModel
from oracle._families.gacha.model.walk import Banner, Moves, State, Walk
from oracle._rules.gacha.spec import Band, ExchangeSpec


class ExchangeModel(GachaModel[ExchangeSpec]):
    def defaults(self) -> Banner:
        player = next(iter(self.spec.players))
        return {
            **dict.fromkeys(self.spec.items, 0),
            "player": player,
            "exchange": self.spec.exchange,
        }

    def start(self, banner: Banner) -> State:
        missing = tuple(banner[item] for item in self.spec.items)
        self.require("banner", min(missing) >= 0 and banner["exchange"] > 0)
        self.require("banner", banner["player"] in self.spec.players)
        return missing

    def player(self, banner: Banner) -> str:
        return str(banner["player"])

    def bands(self, banner: Banner, missing: Mapping[str, int]) -> Mapping[str, Band]:
        player = self.spec.players[self.player(banner)]
        later = (bands for item, bands in player.once_complete.items() if not missing[item])
        return next(later, player.bands)

    def progress(self, band: Band, missing: int, wanted: int) -> Fraction:
        return band.rate * band.featured * (Fraction(missing, wanted) if band.duplicates else 1)

    def moves(self, banner: Banner, state: State) -> Moves:
        missing = dict(zip(self.spec.items, state, strict=True))
        moves: Moves = []
        for item, band in self.bands(banner, missing).items():
            hit = self.progress(band, missing[item], banner[item]) if missing[item] else Fraction(0)
            after = tuple(left - (name == item) for name, left in missing.items())
            moves += self.stretches([(hit, after), (band.rate - hit, state)])
        return [*moves, (Fraction(1) - sum(width for width, _ in moves), state)]

    def exchanges(self, banner: Banner, pulls: int) -> int:
        return int(pulls // banner["exchange"])

    def stage(self, banner: Banner, pulls: int) -> int:
        start = banner.get("start")
        made = start.get("pulls", 0) if isinstance(start, Mapping) else 0
        return self.exchanges(banner, made + pulls) if made + pulls else 0

    def is_done(self, banner: Banner, state: State, stage: int) -> bool:
        return bool(sum(state) <= stage)

    def has_maximum(self, walk: Walk) -> bool:
        return True
