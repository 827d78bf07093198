"""What can be counted of the difference between two draws."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from oracle._diagnosis.diff.rounds import Share, hash_alike
from oracle._diagnosis.diff.rules import alike
from oracle._families.draws.bets import published_bets
from oracle._rules.draws.counting import listed_below, moves_one_way, why_uncountable
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values

_MOST_COMPARED = 20_000


def bets(spec: DrawSpec) -> Iterator[Values]:
    return (bet.spelt for bet in published_bets(DrawPlay(spec)))


def rounds_changed(old: DrawSpec, new: DrawSpec) -> Share | None:
    """Among the rounds that both offer."""
    urns = {values: urn for values, urn in old.draw.urns.items() if values in new.draw.urns}
    is_alike = urns and all(urn == new.draw.urns[values] for values, urn in urns.items())
    if not (is_alike and hash_alike(old, new) and alike(old.draw.outcomes, new.draw.outcomes)):
        return None
    return picks_changed(old.picker, new.picker, set(urns.values()))


def picks_changed(old: Picker, new: Picker, urns: Iterable[Urn]) -> Share | None:
    """A round changes only if it meets a word that the two skip, or round, differently."""

    def share_skipped(n: int) -> Fraction:
        low, high = sorted((old.limit(n), new.limit(n)))
        return Fraction(high - low, high)

    @cache
    def share_moved(n: int) -> Fraction:
        before, after = listed_below(old, n), listed_below(new, n)
        return Fraction(sum(abs(before(k) - after(k)) for k in range(1, n)), old.limit(n))

    urns = list(urns)
    if alike(replace(old, accept_below=None), replace(new, accept_below=None)):
        share: Callable[[int], Fraction] = share_skipped
    elif _only_round_otherwise(old, new) and max(urn.size for urn in urns) <= _MOST_COMPARED:
        share = share_moved
    else:
        return None
    bound = max(sum(map(share, old.sizes(urn))) * Fraction(urn.rows or 1) for urn in urns)
    if bound > Fraction(1, 10):
        return None
    if not bound:
        return Share(bound, "exact")
    return Share(bound, "estimate" if why_uncountable(old) else "bound")


def _only_round_otherwise(old: Picker, new: Picker) -> bool:
    """Whether one index that moves one way is computed in other arithmetic or from another u."""
    unrounded = (replace(each, rounding=None, is_binary64=False) for each in (old, new))
    return old.index is not None and moves_one_way(old.index.term) and alike(*unrounded)
