"""Where the words of a deal can land, so that a wrong way of picking changes a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Any

from oracle._families.draws import rarity
from oracle._families.draws.goals import goals
from oracle._families.draws.word_goals import word_goal
from oracle._faults.probes import Word
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT, Selection, WordSource
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.spec import HandSpec
from oracle._witness.goals import PREFIX_BITS, Goal

_WORDS = 1 << PREFIX_BITS // 2
_LAST_STEPS = slice(-9, None)


def word_goals(spec: HandSpec) -> list[Goal]:
    if spec.picker.words is not WordSource.PER_SLOT:
        return [*goals(spec), *_second_word_goals(spec)]
    # A shuffle's first step seldom moves a card that is dealt, but its last two always can.
    found = [goal for goal in goals(_last_steps(spec, 3)) if goal.flag != "outcome-end"]
    return [*found, *_limit_goals(spec)]


def probe_words(spec: HandSpec) -> Iterator[tuple[Values, Word]]:
    """Words at the steps' limits. A large shoe's dealt slots are filled by its last steps."""
    if spec.picker.selection is Selection.SWAP_FROM_END and spec.largest_urn.size > len(DECK):
        return rarity.words(spec, _LAST_STEPS)
    return rarity.words(spec)


def _limit_goals(spec: HandSpec) -> Iterator[Goal]:
    """Late steps at which a wrong limit has more words to show on than it has at the last two."""
    picker, top = spec.picker, 1 << spec.picker.bits
    for name, slot, words, what in (
        ("skipped", 9, range(picker.limit(10), top), "is skipped"),
        ("high", 15, range(top - 16, top), "is one of the 16 highest"),
    ):
        if picker.accept_below:
            name, summary = f"{name}-for-slot-{slot}", f"The first word for slot {slot} {what}."
            flag = "rejection-limit"
            yield word_goal(picker, spec.seeds, name, summary, flag, [words], slot)


def _last_steps(spec: HandSpec, slots: int) -> HandSpec:
    """The spec of a shuffle that has only so many slots left to fill."""
    return replace(spec, draw=replace(spec.draw, urns={(): Urn(slots, slots)}))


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
