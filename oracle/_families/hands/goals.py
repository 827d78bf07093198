"""Where the words of a deal can land, so that a wrong way of picking changes a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Any

from oracle._families.draws.goals import goals
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT, WordSource
from oracle._rules.draws.urn import Urn
from oracle._rules.hands.spec import HandSpec
from oracle._witness.goals import PREFIX_BITS, Goal

_WORDS = 1 << PREFIX_BITS // 2


def word_goals(spec: HandSpec) -> list[Goal]:
    if spec.picker.words is not WordSource.PER_SLOT:
        return [*goals(spec), *_second_word_goals(spec)]
    # A shuffle's first step seldom moves a card that is dealt, but its last two always can.
    last_steps = replace(spec, draw=replace(spec.draw, urns={(): Urn(3, 3)}))
    return [goal for goal in goals(last_steps) if goal.flag != "outcome-end"]


@dataclass(frozen=True)
class _SecondWord:
    """The prefixes whose low half lies between two words."""

    low: int
    high: int

    def passes(self, prefix: Any) -> Any:
        return (prefix % _WORDS >= self.low) & (prefix % _WORDS < self.high)

    def might_hit(self, alike: Sequence["_SecondWord"], first: Any, last: Any) -> Any:
        return reduce(or_, (each.passes(first) for each in alike), first != last)


def _second_word_goals(spec: HandSpec) -> Iterator[Goal]:
    """In one run of words, the second card is the first to have a limit of its own."""
    picker, size = spec.picker, spec.largest_urn.size
    is_one_run = picker.words is WordSource.STREAM and picker.cut.is_plain
    if not (is_one_run and picker.span == _WORDS and picker.selection in WITHOUT_REPLACEMENT):
        return
    words = _SecondWord(*sorted((picker.limit(size), picker.limit(size - 1))))
    if words.low < words.high:
        yield Goal(
            "own-limit-step-1",
            "The second word lies between its limit and the first word's.",
            "rejection-limit",
            lambda _, prefix: bool(words.passes(prefix)),
            words,
            lambda: Fraction(words.high - words.low, _WORDS),
            might_hold=words.passes,
        )
