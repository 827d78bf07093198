"""How rare a round can be and still be worth a search."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._witness.goals import Goal, goals_of
from oracle._witness.space import Space

_UNFILTERED_REACH = Fraction(1, 10**5)
"""For a goal that takes a whole round to test."""
_EDGES_OF_A_WORD = ("draw-width", "rejection-limit")


def is_fast(spec: Spec) -> bool:
    """Whether the fast search can hash this spec's rounds, wherever it is installed."""
    return Space(spec.seeds, published.server_seed(spec), published.client_seed(spec)).is_fast


def search_reach(spec: Spec) -> Fraction:
    """Whatever shows in more than this share of rounds must have real seeds that show it."""
    at_edges = [goal for goal in goals_of(spec).values() if goal.flag in _EDGES_OF_A_WORD]
    if at_edges and all(goal.where is None for goal in at_edges):  # the word is not in the prefix
        return _UNFILTERED_REACH
    return Fraction(1, 10**10 if is_fast(spec) else 10**7)


def within_reach(spec: Spec, goals: Iterable[Goal]) -> Iterator[Goal]:
    """Those that are known to have witnesses, and not too few for a search to find.

    They come one by one, as a share can be slow to estimate.
    """
    if not spec.has_seeds:
        return iter(())
    reach = search_reach(spec)
    return (g for g in goals if g.share() > (_UNFILTERED_REACH if g.where is None else reach))
