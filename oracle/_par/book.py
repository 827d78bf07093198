"""What a family tells the par sheet about the bets of one spec."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._par.figures import Bounds, Figures, figures_of
from oracle._rules.fields import Values
from oracle._rules.games import play_of
from oracle._rules.hands.spec import Payoff
from oracle._rules.money import Money
from oracle._rules.spec import Spec
from oracle._tables.model import spelt

_LONGEST_LIST = 6


@dataclass(frozen=True, eq=False)
class Ladder:
    """Bets in a row, such as one for each target."""

    size: int
    bet_at: Callable[[int], Values]
    bounds: Callable[[int, int], Bounds] | None = None
    """Certain bounds on the returns from one place to another, whose bets are then all offered.

    It raises ArithmeticError or InvalidInput where it has none.
    """
    cost: int = 1
    """The work of one return, where that of a simple bet is 1."""

    @classmethod
    def of(cls, bets: Sequence[Values], cost: int = 1) -> "Ladder":
        return cls(len(bets), bets.__getitem__, cost=cost)


class BetBook(ABC):
    """A bet is the values of its fields, as they read."""

    def __init__(self, spec: Spec, stake: Fraction | None) -> None:
        play = play_of(spec)
        assert play
        self.play, self.stake = play, stake

    @abstractmethod
    def published(self) -> Iterable[Values]:
        """The bets that the spec's tables show."""

    def ladders(self) -> Iterator[Ladder]:
        """Every bet, where one may stand for all that have the same chances and prices.

        It raises InvalidInput where the rest are too many to list.
        """
        yield Ladder.of(list(self.published()))

    def is_offered(self, bet: Values) -> bool:
        return True

    def cost_of_row(self, bet: Values) -> int:
        """The work of a bet's figures, where that of a simple bet's is 1."""
        return 1

    def other_bets(self) -> Iterable[str]:
        """The kinds of bet that are on no ladder, each with the reason."""
        return ()

    def notes(self) -> Iterable[str]:
        """What a reader of the figures must be told, such as the play that they assume."""
        return ()

    def bounded_work(self) -> AbstractContextManager[None]:
        """Bounds any work that a ladder's cost cannot foresee."""
        return nullcontext()

    @abstractmethod
    def terms(self, bet: Values) -> Values:
        """The bet as operations spell it."""

    def name(self, bet: Values) -> str:
        """The bet in words, which may stand for all bets that have its figures."""
        return bet_name(self.terms(bet))

    def key(self, bet: Values) -> Hashable:
        """What bets with the same prizes share."""
        return self.play.odds_keys(bet)[0]

    def pays(self, prize: Money, bet: Values) -> Fraction:
        """What a prize gives back for each unit staked."""
        if self.stake is None:
            return self.play.factor(prize)
        return self.play.paid(prize, self.stake, bet).value / self.stake

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        """Raises InvalidInput where they are not known. Plain losses may be left out."""
        return [Payoff(chance, self.pays(prize, bet)) for chance, prize in self.play.prizes(bet)]

    def return_of(self, bet: Values) -> Fraction:
        paid = (chance * self.pays(prize, bet) for chance, prize in self.play.prizes(bet))
        return sum(paid, -self.play.further_stakes(bet))

    def true_return(self, bet: Values) -> Bounds:
        amounts = [self.pays(prize, bet) for _, prize in self.play.prizes(bet)]
        pairs = list(zip(self.play.true_chances(bet), amounts, strict=True))
        low, high = (sum((p[end] * paid for p, paid in pairs), Fraction(0)) for end in (0, 1))
        return low, high

    def ideal_figures(self, bet: Values) -> Figures:
        return figures_of(self.payoffs(bet))

    def figures(self, bet: Values) -> Figures:
        try:
            ideal = self.ideal_figures(bet)
        except InvalidInput as reason:
            return Figures.none(str(reason))
        try:
            return ideal.with_true(self.true_return(bet))
        except InvalidInput as reason:
            return ideal.with_true(str(reason))


def bet_name(terms: Values) -> str:
    def shown(value: object) -> str:
        if not isinstance(value, list):
            return spelt(value)
        if len(value) <= _LONGEST_LIST:
            return " ".join(map(str, value))
        return f"{shown(value[: _LONGEST_LIST // 2])} and {len(value) - _LONGEST_LIST // 2} more"

    return ", ".join(f"{name} {shown(value)}" for name, value in terms.items()) or "the bet"
