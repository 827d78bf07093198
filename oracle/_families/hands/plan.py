"""What one game tells the family about its cases, its tables and its rare rounds."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from oracle._core.errors import InvalidInput
from oracle._diagnosis.steps import Effort
from oracle._faults.second_model import SecondModel
from oracle._fitting.constants import Clues
from oracle._fitting.suspects import Suspect
from oracle._rules.fields import Choose, Values, read_fields
from oracle._rules.hands.cards import DECK, rank
from oracle._rules.hands.deal import Deal, SeededSupply
from oracle._rules.hands.spec import HandRules, HandSpec
from oracle._rules.source.seeds import Round
from oracle._tables.model import Table
from oracle._vectors.drafts import Draft
from oracle._vectors.gaps import Gap
from oracle._vectors.model import Case
from oracle._witness.goals import Goal

R = TypeVar("R", bound=HandRules[Any])


class Stacked(NamedTuple):
    """A round with given cards, or stops, and the player's choices, both as JSON."""

    drawn: Sequence[Any]
    choices: Values


class Tried(NamedTuple):
    """One way to play a deal, and what came of it."""

    choices: Values
    played: Any


class HandPlan(ABC, Generic[R]):
    """A *branch* is a way that a round can go, named so that it can be part of a case's id."""

    most_rounds = 6_000
    """How many real rounds are played in search of the branches."""

    longest_choices: ClassVar[Values | None] = None
    """Choices that any deal allows and that show the most cards, for seeds with a rare word."""

    def __init__(self, spec: HandSpec) -> None:
        self.spec, self.rules = spec, cast(R, spec.rules)

    def keeping_the_deal(self, deal: Deal) -> Values | None:
        """Choices that show the first cards, where `longest_choices` throws those away."""
        return None

    def ways(self, deal: Deal, choose: Choose) -> Iterable[Values]:
        """Choices worth trying on these cards, the most ordinary first.

        Look at the cards through `deal.again()`. Choices that prove not allowed are dropped.
        """
        return [{}]

    def might_reach(self, deal: Deal, branches: Set[str]) -> bool:
        """A quick test of the cards, which spares trying every way when only rare ones are left."""
        return True

    @abstractmethod
    def branches(self, played: Any) -> Iterable[str]:
        """Those that a round took. Real seeds must reach each one that a stacked round does."""

    @abstractmethod
    def stacked(self) -> Iterable[Stacked]:
        """Rounds to choose the cases of `payout` from. Those that are not allowed are dropped."""

    def bets(self) -> Sequence[Values]:
        """The values of the fields that only `payout` takes."""
        return [{}]

    def cells(self, played: Any, bet: Values) -> Iterable[str]:
        """What a bet on a stacked round tests. The first round to reach each becomes a case."""
        return self.branches(played)

    def refused(self) -> Iterable[tuple[str, Stacked]]:
        """Named rounds whose choices are not allowed."""
        return ()

    def refused_ways(self, deal: Deal) -> Iterable[tuple[str, Values]]:
        """Named choices that these cards may not allow, for the invalid cases of `round`."""
        return ()

    def priced(self) -> Sequence[Values]:
        """The inputs of `rtp`, which are also the rows of the table of returns."""
        return self.bets()

    def other_drafts(self) -> Iterable[Draft | Gap]:
        """The cases of the game's own operations, and any more that it needs."""
        return ()

    def goals(self) -> Iterable[Goal]:
        """Rare branches, made with `goal`. Their witnesses are stored, which spares the search."""
        return ()

    def too_rare(self) -> set[str]:
        """The branches that are not worth playing `most_rounds` for."""
        return {goal.name for goal in self.goals() if goal.share() * self.most_rounds < 1}

    def keeps_rounds(self, mutant: HandSpec) -> bool:
        """Whether a mutant is certain to change only what rounds pay."""
        return False

    def parameters(self, clues: Clues[HandSpec]) -> Iterable[Suspect]:
        """Constants that wrong answers suggest, beyond those that the spec's keys give."""
        return ()

    def returns_table(self, bets: Sequence[Values]) -> Table | None:
        """The table of returns, where the game has more to show than the family's table does."""
        return None

    def tables(self) -> Iterable[tuple[str, Table]]:
        """Tables beside that of returns, by name. `table` has a flag for each."""
        return ()

    table_names: tuple[tuple[str, str], ...] = ()
    """The name of each of `tables`, and a sentence of help."""

    def effort(
        self, model: SecondModel[Any] | None, op: str, input: Mapping[str, Any], output: Any
    ) -> Effort | None:
        """The steps that an answer took a diagnosis, where that is unusual."""
        return None

    @staticmethod
    def trial_effort(spec: HandSpec, case: Case, is_model: bool) -> Effort | None:
        """The steps in which a rival will answer, where the sizes of the case do not tell."""
        return None

    def tried(self, deal: Deal, number: int = 0) -> Iterator[Tried]:
        """Each of `ways` that is allowed. The number fixes those that are made up."""
        with suppress(InvalidInput):
            for choices in self.ways(deal, random.Random(number).randint):
                with suppress(InvalidInput):
                    yield Tried(choices, self.rules.play(deal.again(), self.read(choices)))

    def read(self, choices: Values) -> Values:
        return read_fields(self.spec, self.rules.choices, choices, "a round")

    def deal(self, round: Round) -> Deal:
        return Deal(SeededSupply(self.spec, round))

    def goal(
        self, branch: str, summary: str, share: Fraction, where: Sequence[range] | None = None
    ) -> Goal:
        """The goal of a branch. `where` are the prefixes of the first digest that can reach it."""

        def holds(round: Round, prefix: int) -> bool:
            if where is not None and not any(prefix in span for span in where):
                return False
            deal = self.deal(round)
            return self.might_reach(deal.again(), {branch}) and any(
                branch in self.branches(each.played) for each in self.tried(deal)
            )

        return Goal(branch, summary, "branch", holds, where, lambda: share)


def cards_of(ranks: Iterable[int]) -> list[str]:
    """Cards of these ranks, in suits that go round, so that even one deck holds most such lists."""
    cards: list[str] = []
    for wanted in ranks:
        alike = [card for card in DECK if rank(card) == wanted]
        turned = alike[len(cards) % 4 :] + alike[: len(cards) % 4]
        cards.append(min(turned, key=cards.count))
    return cards
