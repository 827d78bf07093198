"""What a change of spec does to the worth of each published bet."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._diagnosis.frequency import spelt
from oracle._rules.fields import Values, read_fields
from oracle._rules.play import Play
from oracle._specs import published
from oracle._tables.returns import return_at
from oracle._toolkit import toolkit_of


@dataclass(frozen=True)
class BetChange:
    bet: str
    """The bet, in words."""
    old: Fraction
    new: Fraction
    paying_otherwise: Fraction | None = None
    """The share of the bet's rounds with another multiplier, where the chances stay the same."""


@dataclass(frozen=True)
class Returns:
    before_rounding: list[BetChange]
    """One for each bet that both specs offer, changed or not."""
    at_stakes: list[BetChange]
    """One for each bet and published stake, after the payout's cap and rounding."""
    withdrawn: int
    """The bets that only the old spec offers."""
    lacks_stakes: bool
    """Whether `at_stakes` leaves out a bet, because it pays too many amounts to list."""


def returns(old: Play, new: Play) -> Returns:
    listed = list(toolkit_of(old.spec.family).compared_bets(old.spec))
    shared = list(_offered_by_both(old, new, listed))
    with_prizes = [
        (words, mine, theirs)
        for words, mine, theirs in shared
        if _lists_prizes(old, mine) and _lists_prizes(new, theirs)
    ]
    stakes = [
        each
        for each in dict.fromkeys(published.stakes(old.spec) + published.stakes(new.spec))
        if each
    ]
    return Returns(
        [
            BetChange(
                words,
                old.expected(mine),
                new.expected(theirs),
                _paying_otherwise(old, new, mine, theirs),
            )
            for words, mine, theirs in shared
        ],
        [
            BetChange(
                f"{words}, stake {input_text(stake)}",
                return_at(old, mine, stake),
                return_at(new, theirs, stake),
            )
            for words, mine, theirs in with_prizes
            for stake in stakes
        ],
        len(listed) - len(shared),
        len(with_prizes) < len(shared),
    )


def _offered_by_both(
    old: Play, new: Play, bets: list[Values]
) -> Iterator[tuple[str, Values, Values]]:
    for bet in bets:
        with suppress(InvalidInput):
            mine, theirs = (
                read_fields(play.spec, play.priced_fields, bet, "a bet") for play in (old, new)
            )
            new.expected(theirs)  # rejects one that the rules do not offer
            counted = {k: len(v) if isinstance(v, list) else v for k, v in bet.items()}
            yield spelt(counted) or "the bet", mine, theirs


def _lists_prizes(play: Play, bet: Values) -> bool:
    """A bet that has a return may still pay too many different amounts to list."""
    with suppress(InvalidInput):
        play.prizes(bet)
        return True
    return False


def _paying_otherwise(old: Play, new: Play, mine: Values, theirs: Values) -> Fraction | None:
    if not (_lists_prizes(old, mine) and _lists_prizes(new, theirs)):
        return None
    before, after = old.prizes(mine), new.prizes(theirs)
    if [chance for chance, _ in before] != [chance for chance, _ in after]:
        return None
    pairs = zip(before, after, strict=True)
    return sum((p for (p, a), (_, b) in pairs if old.factor(a) != new.factor(b)), Fraction(0))
