"""A game's rounds and bets, in terms that name no game: what `verify` and `audit` work from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._rules.fields import Field, Json, Values
from oracle._rules.money import Money, MoneyRules, Variables
from oracle._rules.source.operations import seed_fields
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec

_PLAIN = MoneyRules()


class NotAllowed(InvalidInput):
    """Choices that a round's cards do not allow, although other cards might."""


class Play(ABC):
    """`values` holds the round's fields, and `bet` those and the bet's, each as its field read it.

    An outcome is what `outcome.read` gives; two are the same outcome exactly when they are equal.
    """

    outcome: Field
    """Its `read` needs the round's values, and rejects what no round can show."""
    round_fields: tuple[Field, ...] = ()
    bet_fields: tuple[Field, ...] = ()
    """Those that a bet has beyond the round's."""
    printed_as: str = "It prints the outcome."
    has_bets: bool = True
    multiplier_op: str | None = None
    hides_cash_out: bool = False
    """Whether a lost bet leaves unknown where the player would have stopped."""
    cut_places: int | None = None
    """Where the outcome is a longer number cut to these places, and held as a count of them."""
    from_digest: Callable[[bytes], Any] | None = None
    """A quick way to the outcome, where the first digest alone decides it."""

    def __init__(self, spec: Spec, money: MoneyRules = _PLAIN) -> None:
        self.spec, self.money, self.payout_rule = spec, money, money.payout
        self.seed_fields = seed_fields(spec.seeds)

    @property
    def priced_fields(self) -> tuple[Field, ...]:
        """Those that a bet's return depends on."""
        return (*self.round_fields, *self.bet_fields)

    @abstractmethod
    def outcome_of(self, round: Round, values: Values) -> Any: ...

    @abstractmethod
    def show(self, outcome: Any) -> Json:
        """The outcome as operations spell it."""

    @abstractmethod
    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        """The name and result of each step from the digests to the outcome."""

    @abstractmethod
    def multiplier(self, outcome: Any, bet: Values) -> Money:
        """After the edge, and 0 on a loss."""

    @abstractmethod
    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        """Each multiplier above 0 that the bet can win, and its chance under an ideal draw.

        In a game that is won or lost, that is one pair.
        """

    @abstractmethod
    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        """For each of the prizes, certain bounds on its chance under the spec's own draw."""

    def odds_keys(self, bet: Values) -> tuple[Hashable, Hashable]:
        """What bets with the same prizes share, and what those with the same true chances do."""
        key = tuple(bet.values())
        return key, key

    def outcomes(self, values: Values, *, true: bool = False) -> dict[Any, Fraction] | None:
        """Every outcome with its ideal or its true chance, where a round is one draw among few."""
        return None

    def first_steps(self, count: int, values: Values) -> Any:
        """Steps that stand for any so many, where a player may stop; None if it matters which."""
        return None

    def implied(self, outcome: Json) -> Values:
        """The round's fields that a recorded outcome gives away, as JSON."""
        return {}

    def variables(self, bet: Values) -> Variables:
        """What this bet gives to the formulas of the spec's money."""
        return {}

    def paid(self, multiplier: Money, stake: Fraction, bet: Values) -> Money:
        variables = self.variables(bet) if self.money.payout.formula else {}
        return self.money.payout_of(stake, multiplier, variables)

    def factor(self, multiplier: Money) -> Fraction:
        """The multiplier as the stake meets it."""
        return self.money.factor(multiplier)

    def further_stakes(self, bet: Values) -> Fraction:
        """The mean of what is staked during a round, for each unit staked before it."""
        return Fraction(0)

    def staked(self, outcome: Any) -> Fraction:
        """All that was staked in this round, for each unit staked before it."""
        return Fraction(1)

    def step_prices(self, outcome: Any) -> Sequence[Money]:
        """The multiplier after each step, where the outcome holds the steps."""
        return ()

    def flags(self, outcome: Any, values: Values) -> set[str]:
        """What the round ran into, and its bet if `values` has one, as assumptions name it."""
        return set()

    def first_draws(self, round: Round, count: int) -> list[Any] | None:
        """Whether or not the round uses them; None where it is no run of draws."""
        return None

    def expected(self, bet: Values) -> Fraction:
        """The return per unit staked under an ideal draw, before the payout's cap and rounding."""
        return sum((chance * self.factor(prize) for chance, prize in self.prizes(bet)), Fraction(0))

    def payout(self, outcome: Any, bet: Values, stake: Fraction) -> Money:
        return self.paid(self.multiplier(outcome, bet), stake, bet)

    def printed(self, outcome: Any) -> str:
        """The outcome as `verify` prints it."""
        return _joined(self.show(outcome))


def _joined(shown: Json) -> str:
    if not isinstance(shown, list):
        return str(shown)
    return (" | " if isinstance(shown[0], list) else " ").join(map(_joined, shown))
