"""What can be counted of the difference between two draws."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from oracle._diagnosis.diff.rounds import Share, hash_alike
from oracle._diagnosis.diff.rules import alike
from oracle._families.draws.bets import published_bets
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values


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
    """Where only the words skipped differ, a round changes only if it meets one of those."""
    if not alike(replace(old, accept_below=None), replace(new, accept_below=None)):
        return None

    def share(n: int) -> Fraction:
        low, high = sorted((old.limit(n), new.limit(n)))
        return Fraction(high - low, high)

    bound = max(sum(map(share, old.sizes(urn))) * Fraction(urn.rows or 1) for urn in urns)
    return None if bound > Fraction(1, 10) else Share(bound, "bound" if bound else "exact")
