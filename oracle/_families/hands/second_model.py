"""The base of the second models of hands and reels, and the faults that all of them can have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count, cycle, islice, takewhile
from typing import Any

from oracle._families.draws import faults as draws
from oracle._families.draws import picking_faults
from oracle._families.draws.picking_model import DigestAt
from oracle._families.draws.round_model import Input, RoundModel
from oracle._families.money import faults as money
from oracle._families.money.second_model import MoneyModel
from oracle._families.source import faults as source
from oracle._faults.fault import SEEDED, faults_in, unchecked
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers, Rejected
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.hands.spec import HandSpec

Cards = Iterator[Any]
"""A round's cards or stops, in the order drawn. It never just ends: it rejects the input."""
_WHOLE_SHUFFLES = ("swap-from-end", "sort")
_DRAWING_STEPS = {name for name in dir(RoundModel) if not name.startswith("_")} - {"replaced"}


class HandModel(RoundModel, MoneyModel[DrawSpec]):
    """A game's model has `shown`, `price` and `mean`, and an answerer for each other operation.

    It rejects a choice by `require("choice", ...)` and a bet by `require("bet", ...)`.
    """

    spec: HandSpec

    def __init__(self, spec: HandSpec) -> None:
        super().__init__(spec)
        self.money = spec.money

    def shown(self, cards: Cards, given: Input) -> Any:
        """What `round` gives."""
        raise NotImplementedError

    def price(self, cards: Cards, given: Input) -> Fraction:
        raise NotImplementedError

    def mean(self, given: Input) -> Fraction:
        """What `rtp` gives. `factor` makes a price the multiplier that the stake meets."""
        raise NotImplementedError

    def factor(self, price: Fraction) -> Fraction:
        return self.paying_multiplier(self.raw_multiplier(price, {"price": price}))

    def first_draws(self, digest_at: DigestAt, wanted: int) -> list[int]:
        urn = self.urn({})
        if urn.reels:
            return self.rows_of_ranges(digest_at, list(islice(cycle(self.ranges(urn)), wanted)))[0]
        size = self.candidates(urn)
        if self.selection() == "repeat":
            return self.rows(digest_at, size, wanted)[0]
        is_whole = self.selection() in _WHOLE_SHUFFLES
        return self.rows(digest_at, size, size if is_whole else min(wanted, size))[0]

    def from_seeds(self, digest_at: DigestAt, picked: Sequence[int] = ()) -> Cards:
        """`picked` are the first draws, where they are known already."""
        urn = self.urn({})
        for at in count():
            if at >= len(picked):
                try:
                    picked = self.first_draws(digest_at, 2 * at or urn.count)
                except Rejected:
                    picked = self.first_draws(digest_at, at + 1)
                self.require("cards", at < len(picked))
            yield self.spelt(self.face(picked[at], urn, at % urn.count))

    def from_list(self, cards: Sequence[Any]) -> Cards:
        left = Counter(self.urn({}).strips[0].labels)
        for card in cards:
            self.require("card", left[card] > 0)
            left[card] -= 0 if self.picker.repeats else 1
            yield card
        self.require("cards", False)

    def supplied(self, given: Input) -> Cards:
        return self.from_list(given["cards"])

    @cached_property
    def shuffles_as_specified(self) -> bool:
        """Whether it shuffles a whole shoe, with no step on the way replaced or steered."""
        own = takewhile(lambda each: each is not HandModel, type(self).__mro__)
        is_plain = all(_DRAWING_STEPS.isdisjoint(vars(each)) for each in own)
        return is_plain and self.selection() in _WHOLE_SHUFFLES

    def answerers(self) -> Answerers:
        return super().answerers() | {"payout": self.answer_payout, "rtp": self.answer_rtp}

    def answer_round(self, server_seed: str, client_seed: str, nonce: str, **given: Any) -> Any:
        seeds = server_seed, client_seed, nonce
        picked = _shuffled(self.spec, *seeds) if self.shuffles_as_specified else ()
        return self.shown(self.from_seeds(self.digests(*seeds), picked), given)

    def answer_payout(self, stake: str, **given: Any) -> str:
        price = self.price(self.supplied(given), given)
        return self.settled(self.stake(stake), self.raw_multiplier(price, {"price": price}), {})

    def answer_rtp(self, **given: Any) -> str:
        return text(self.mean(given))


@lru_cache(maxsize=512)  # a shoe takes hundreds of hashes, and every fault meets the same rounds
def _shuffled(spec: HandSpec, server_seed: str, client_seed: str, nonce: str) -> Sequence[int]:
    model = HandModel(spec)
    return model.first_draws(model.digests(server_seed, client_seed, nonce), 1)


_OF_ANY_DRAW = (
    "one-candidate-few",
    "one-candidate-many",
    "labels-reversed",
    "index-mirrored",
    "fraction-rounded-before-scaling",
    "drawn-with-replacement",
    "drawn-without-replacement",
    "one-range-for-all-steps",
    "bet-not-checked",
    "pays-unrounded-multiplier",
    "pays-multiplier-as-shown",
)
FAULTS = [
    *source.FAULTS,
    *(fault for fault in picking_faults.FAULTS if "taken" not in fault.steps),
    faults_in(SEEDED)(
        "dealt-from-last-slot",
        "After the shuffle, the cards are dealt from the other end of the shoe.",
        "Deal from slot 0 upwards.",
        only=lambda s: s.picker.selection in (*_WHOLE_SHUFFLES, "swap-from-start"),
        taken=lambda _, slots, wanted: slots[::-1][:wanted],
    ),
    *money.FAULTS,
    *(fault for fault in draws.FAULTS if fault.name in _OF_ANY_DRAW),
    faults_in(SEEDED, "*.payout")(
        "choice-not-checked",
        "A choice that the rules do not allow, or play that stops early, gets an answer.",
        "Hold each of the player's choices to the rules, and reject the round if one breaks them.",
        require=unchecked("choice"),
    ),
    faults_in("*.payout")(
        "card-not-checked",
        "A card that the shoe cannot hold gets an answer.",
        "Reject a card that does not exist, or that comes more often than the shoe has it.",
        require=unchecked("card"),
    ),
    faults_in("*.payout")(
        "too-few-cards-accepted",
        "A round that runs out of cards gets an answer.",
        "Reject a list that ends before the round does.",
        require=unchecked("cards"),
    ),
]
