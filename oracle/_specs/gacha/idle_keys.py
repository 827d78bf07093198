"""The keys of `model: rules` that can change no answer."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from oracle._core.document import Entry
from oracle._core.errors import InvalidSpec, TooLarge, quote
from oracle._rules.gacha.graph import MAX_STATES
from oracle._rules.gacha.reach import ReachableStates, reach
from oracle._rules.gacha.rulebook import PITY, Expression, Rulebook
from oracle._rules.gacha.work import MAX_STEPS, Allowance


def note_idle_keys(document: Entry, book: Rulebook) -> None:
    _note_ramp(document["rare"], book)
    _note_counters(document, book)
    rules = document["rules"].children()
    for position, reason in dict(_idle_rules(book)).items():
        rules[position].has_no_effect(reason)


def _note_ramp(rare: Entry, book: Rulebook) -> None:
    last, certain = len(book.rare_chances), book.rare.certain
    if book.rare_chances[-1] < book.rare_unit:
        return
    reason = f"a rare item is already certain on pull {last}"
    steps = (step for step in rare["raise"].children() if step)
    for pull, step in zip(book.rare.raises, steps, strict=True):
        if pull > last or pull == certain:
            step.has_no_effect(reason)
    if certain and certain > last:
        rare["certain"].has_no_effect(reason)
    if last == 1:
        rare["certain_if"].has_no_effect("every pull is rare")


def _note_counters(document: Entry, book: Rulebook) -> None:
    """Of a counter that decides nothing, notes what sets it, or else its declaration."""
    in_rules = {name for rule in book.rules for name in (*rule.sets, *_names(*rule.sets.values()))}
    for name in book.counters.keys() - _deciding_counters(book):
        reason = f"no condition or chance depends on the counter {quote(name)}"
        document["each_pull"][name].has_no_effect(reason)
        for rule in document["rules"]:
            rule["set"][name].has_no_effect(reason)
        if name not in in_rules:
            document["counters"][name].has_no_effect(reason)


def _deciding_counters(book: Rulebook) -> set[str]:
    """The counters that a condition or a chance reads, or that one of those is set from."""
    deciding = {PITY} | _names(book.rare.certain_if)
    for rule in book.rules:
        deciding |= _names(rule.condition, rule.chance)
    assignments = [*book.each_pull.items(), *(s for rule in book.rules for s in rule.sets.items())]
    while True:
        more = _names(*(formula for name, formula in assignments if name in deciding)) - deciding
        if not more:
            return deciding
        deciding |= more


def _names(*formulas: Expression | None) -> set[str]:
    return {part for each in formulas if each for part in each.formula.parts()}


def _idle_rules(book: Rulebook) -> Iterator[tuple[int, str]]:
    """The position of each, with the reason. Of two reasons, the plainer comes later."""
    for position in _never_hit(book):
        yield position, "no state of the counters gives this rule a chance"
    for position, rule in reversed(list(enumerate(book.rules))):
        if rule.item or rule.sets:
            break
        yield position, "it gets and sets nothing, and what no rule takes is a miss anyway"
    left = Fraction(1)
    for position, rule in enumerate(book.rules):
        if left <= 0:
            yield position, "the rules before it take the whole rare item"
        elif not rule.condition:
            share = rule.chance.formula.term if rule.chance else left
            left -= share if isinstance(share, Fraction) else 0


def _never_hit(book: Rulebook) -> set[int]:
    """The rules that no banner can come to, where a search can prove that."""
    if book.reads_missing or book.reads_wanted:
        return set()
    usual = reach(book)
    unhit = set(range(len(book.rules))) - usual.rules_hit
    if unhit and prod(map(len, usual.values.values())) <= MAX_STATES:
        # A banner may start from any mix of values, even one that no player comes to. A start
        # at which the rules fail is refused when it is asked about.
        mixes = list(product(*usual.values.values()))
        with suppress(InvalidSpec, TooLarge), Allowance(MAX_STEPS // 8):
            return unhit - ReachableStates(book, (1,) * len(book.items), mixes).rules_hit
    return set()
