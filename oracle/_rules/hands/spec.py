"""What the rules of every game of hands or reels provide, and the spec that holds them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from oracle._core.errors import InvalidInput, quote
from oracle._rules.compare import DIRECT, Shape, Tolerance
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import TEXT, Choose, Field, Values, read_list
from oracle._rules.hands.deal import Deal
from oracle._rules.money import MoneyRules
from oracle._rules.operation import Operation

MOST_CARDS = 500
_MADE_UP_CARDS = 30
CARD_LIST = Shape("text", 1)


@dataclass(frozen=True)
class Played:
    """A finished round. A game adds what settling needs, in a subclass with `eq=False`."""

    shown: tuple[Any, ...]
    """What `round` gives. Two rounds are equal when this is."""


class Payoff(NamedTuple):
    """One way in which a bet can end, for each unit of its first stake."""

    chance: Fraction
    returned: Fraction
    staked: Fraction = Fraction(1)
    name: str = ""


def _any_cards(choose: Choose, spec: DrawSpec, _: Values) -> list[str]:
    urn = spec.draw.urn({})
    left = list(map(str, urn.strips[0].labels))
    take = left.__getitem__ if spec.picker.repeats else left.pop
    return [take(choose(0, len(left) - 1)) for _ in range(min(_MADE_UP_CARDS, 2 * urn.count))]


CARDS = Field(
    "cards",
    {"type": "array", "items": TEXT},
    lambda _, value, __: tuple(read_list(value, "cards", 0, MOST_CARDS)),
    _any_cards,
    CARD_LIST,
)

P = TypeVar("P", bound=Played)


class HandRules(ABC, Generic[P]):
    """One game's rules. A subclass is a frozen dataclass of plain data."""

    shape: ClassVar[Shape]
    """Of what `round` gives."""
    shows: ClassVar[str]
    """What `round` gives, in words that follow "It prints"."""
    rtp_summary: ClassVar[str] = "The return per unit staked, before the payout is rounded."
    rtp_tolerance: ClassVar[Tolerance] = DIRECT
    payoff_notes: ClassVar[tuple[str, ...]] = ()
    """What a reader of `payoffs` must be told, such as the play that they assume."""
    hides_cash_out: ClassVar[bool] = False

    @property
    def supply(self) -> Field:
        """What `payout` takes in place of seeds. It reads as one flat tuple."""
        return CARDS

    @property
    def choices(self) -> tuple[Field, ...]:
        """The player's choices, which `round` and `payout` take."""
        return ()

    @property
    def bet_fields(self) -> tuple[Field, ...]:
        """What only `payout` takes, such as the spot."""
        return ()

    @property
    def rtp_fields(self) -> tuple[Field, ...]:
        return self.bet_fields

    @abstractmethod
    def play(self, deal: Deal, choices: Values) -> P:
        """Raises InvalidInput, naming the step, for a choice that is not allowed."""

    @abstractmethod
    def price(self, played: P, bet: Values) -> Fraction:
        """What comes back for each unit of `stake`. `bet` holds the choices too."""

    @abstractmethod
    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        """The bet's exact distribution, losses included, or InvalidInput where it has none.

        `bet` holds the fields of `rtp`. In an audit it holds the choices too.
        """

    def rtp(self, bet: Values, factor: Callable[[Fraction], Fraction]) -> Fraction:
        """1 plus the mean profit. `factor` makes a price the multiplier that the stake meets."""
        profits = (p.chance * (factor(p.returned) - p.staked) for p in self.payoffs(bet))
        return 1 + sum(profits, Fraction(0))

    @property
    def has_rtp(self) -> bool:
        """Whether any bet can be priced."""
        return True

    def staked(self, played: P) -> Fraction:
        """All that the round has staked, for each unit of `stake`."""
        return Fraction(1)

    def step_prices(self, played: P) -> Sequence[Fraction]:
        """The price after each action, where a player may stop at any."""
        return ()

    def pay_flags(self, played: P, bet: Values) -> Iterable[str]:
        """What settling the round runs into, beyond the flags of its deal."""
        return ()

    def explained(self, played: P, choices: Values, deal: Deal) -> Iterable[tuple[str, str]]:
        """The round step by step, for `verify --explain`."""
        return deal.told

    def order_drawn(self, shown: Any, choices: Values) -> Sequence[object]:
        """Draws that give a recorded outcome, if any do. It is then played again to see."""
        return [each for row in shown for each in row] if self.shape.depth > 1 else list(shown)

    def operations(self, game: str) -> Iterable[Operation]:
        """What real code has as one function, such as a hand's total."""
        return ()


@dataclass(frozen=True, eq=False, repr=False)
class HandSpec(DrawSpec):
    """A draw without pay, whose count is only a round's usual length, and the game's rules."""

    rules: HandRules[Any]
    money_rules: MoneyRules

    @property
    def money(self) -> MoneyRules:
        return self.money_rules

    @property
    def has_from_digest(self) -> bool:
        return False


def read_card(spec: DrawSpec, given: object, name: str) -> str:
    return str(spec.draw.outcomes.read_face(given, name, spec.draw.urn({})))


def hand_field(least: int, most: int) -> Field:
    """The `cards` of one hand, all of which count."""

    def read(spec: DrawSpec, value: object, _: Values) -> tuple[str, ...]:
        cards = [read_card(spec, each, "cards") for each in read_list(value, "cards", least, most)]
        outcomes, urn = spec.draw.outcomes, spec.draw.urn({})
        for card in [] if outcomes.repeats else cards:
            if cards.count(card) > outcomes.most_times(card, urn):
                raise InvalidInput(f"the shoe does not hold {quote(card)} so many times")
        return tuple(cards)

    def make(choose: Choose, spec: DrawSpec, made: Values) -> list[str]:
        return _any_cards(choose, spec, made)[: choose(least, min(most, least + 4))]

    return Field("cards", CARDS.schema, read, make, CARD_LIST)
