"""Banners derived from a spec's rules, so that some answer depends on every part of them.

Each starts a pull away from its part, and wants enough for that part to decide something.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, product
from math import ceil, prod
from typing import NamedTuple

from oracle._core.errors import InvalidSpec
from oracle._core.formula import Formula, Step, Term
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import PITY, Bonus, Expression, Rulebook, variables
from oracle._rules.gacha.spec import MADE, MAX_COPIES, PLAYER, START, WANT, Fields, GachaSpec

_CHOOSING = ("==", "!=", "<", "<=", ">", ">=", "min", "max")
_MOST_STATES = 3_000
"""The starts that are searched for each want. Beyond that, they are spread evenly."""
_FEW_ITEMS = 3
_MANY_COPIES = 5


class RuleProbe(NamedTuple):
    """The banners that would show one part of the rules, the best first."""

    banners: Sequence[Fields]
    is_plain_to_see: bool = False
    """Whether a simulator's sample would show it too."""


def rule_probes(spec: GachaSpec) -> list[RuleProbe]:
    """Those of the main parts come first, since a large spec cannot afford them all."""
    if spec.form.is_flat:
        return list(_of_players(spec))
    book = spec.book
    probes = [*_of_bonuses(book), *_of_formulas(book), *_of_items(book.items), *_of_raises(book)]
    return sorted(probes, key=lambda probe: not probe.is_plain_to_see)


def _of_items(items: Sequence[str]) -> Iterator[RuleProbe]:
    for item in items:
        yield RuleProbe([{WANT: {item: count}} for count in (_MANY_COPIES, 3, 2, 1)])
    if len(items) > 1:
        yield RuleProbe([{WANT: dict.fromkeys(items, count)} for count in (2, 1)])


def _of_players(spec: GachaSpec) -> Iterator[RuleProbe]:
    """Each kind of item alone, and with each other kind complete first."""
    items = spec.book.items
    wants = [{item: 2} for item in items]
    wants += [{other: 2 for other in items if other != item} for item in items if items[1:]]
    for player, want in product(spec.form.players, [*wants, dict.fromkeys(items, 2)]):
        yield RuleProbe([{**each, PLAYER: player} for each in (want, dict.fromkeys(want, 1))])


def _of_raises(book: Rulebook) -> Iterator[RuleProbe]:
    for pull in sorted(book.rare.raises):
        yield RuleProbe([{WANT: {book.items[0]: 1}, START: {PITY: pull - 1}}])


def _of_bonuses(book: Rulebook) -> Iterator[RuleProbe]:
    """The last batch before a bonus, and the batch before that bonus would come again."""
    for bonus in book.bonuses:
        comings = (bonus.at, bonus.at + (bonus.every or bonus.at))
        others = [item for item in book.items if item not in bonus.items]
        for coming, item in product(comings, [*bonus.items, *others[:1]]):
            is_first = coming == bonus.at and item == bonus.items[0]
            # One pull earlier, the bonus falls just after the batch.
            for made in (coming - book.batch, coming - book.batch - 1)[: 1 + is_first]:
                start = {MADE: max(made, 0)}
                sure = max(_sure_copies(book.bonuses, item, start[MADE], coming), 1)
                for copies in (sure, sure + 1, sure + 2) if is_first else (sure + 1,):
                    banners = [{WANT: {item: n}, START: start} for n in (copies, sure)]
                    yield RuleProbe(
                        banners, is_first and copies == sure and made == coming - book.batch
                    )


def _sure_copies(bonuses: Iterable[Bonus], item: str, made: int, pull: int) -> int:
    """The copies that bonuses are sure to have brought by that pull, and one for a try at it."""
    sure, has_try = 0, False
    for bonus in bonuses:
        if item in bonus.items:
            is_kept = bonus.is_exchange and bonus.chance is None
            times = bonus.times_by(pull) - (0 if is_kept else bonus.times_by(made))
            if bonus.is_sure:
                sure += times * bonus.tries
            else:
                has_try = has_try or times > 0
    return sure + has_try


class _Branches:
    """The way that a formula goes in a state: which side of each comparison, and how narrowly."""

    def __init__(self, formula: Expression, names: Sequence[str]) -> None:
        steps = [term for term in _terms(formula.formula.term) if isinstance(term, Step)]
        terms: list[Term] = [Step("-", s.operands) for s in steps if s.operator in _CHOOSING]
        terms += [
            Step("not", (o,)) for s in steps if s.operator in ("and", "or") for o in s.operands
        ]
        terms.append(Step("not", (formula.formula.term,)))
        self._parts = [Expression(Formula("", term), names, formula.place) for term in terms]

    def __call__(self, values: Sequence[int]) -> tuple[int, ...]:
        found = []
        for part in self._parts:
            with suppress(InvalidSpec):  # a division that the formula itself guards
                found.append(max(-2, min(ceil(part(values)), 2)))
        return tuple(found)


def _terms(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Step):
        for operand in term.operands:
            yield from _terms(operand)


def _of_formulas(book: Rulebook) -> Iterator[RuleProbe]:
    """A start for each rule, and for each way that each formula can go."""
    names, wants = variables(list(book.counters), book.items), _wants(book)
    branches = {formula: _Branches(formula, names) for formula in book.expressions()}
    met: set[object] = set()
    for wanted, start in product(wants, _starts(book, _MOST_STATES // len(wants))):
        pull = OnePull(book, wanted)
        try:
            rare, during = pull.begin(wanted, start)
            if rare:
                pull.share_out(wanted, during)
        except InvalidSpec:  # a mix of values that no player comes to may break the rules
            continue
        values, hit = [*during, *wanted, *wanted], sorted(pull.rules_hit)
        ways: set[object] = {
            (f, branches[f]([*start, *wanted, *wanted])) for f in book.each_pull.values()
        }
        if book.rare.certain_if and start[0] < len(book.rare_chances) - 1 + book.has_endless_pity:
            ways.add((book.rare.certain_if, branches[book.rare.certain_if](values)))
        for position, rule in enumerate(book.rules if rare else ()):
            run = [rule.condition, *((rule.chance, *rule.sets.values()) if position in hit else ())]
            ways |= {(formula, branches[formula](values)) for formula in run if formula}
            if position in hit and not rule.chance:
                break
        new_rules = [position for position in hit if position not in met]
        if new_rules or ways - met:
            met |= {*ways, *hit}
            gets = (book.rules[position].item for position in [*new_rules, *hit])
            given = dict(zip(book.positions, start, strict=True))
            choices = _wants_beyond(book, wanted, next(filter(None, gets), book.items[0]))
            yield RuleProbe([{WANT: want, START: given} for want in choices], bool(new_rules))


def _wants(book: Rulebook) -> list[Missing]:
    """Where formulas count the items: none, few, and those on either side of their numbers."""
    counts = {1, 2, 3}
    for formula in book.expressions():
        terms = list(_terms(formula.formula.term))
        if any(isinstance(term, str) and "." in term for term in terms):
            numbers = (int(t) for t in terms if isinstance(t, Fraction) and t.denominator == 1)
            counts |= {n + d for n in numbers for d in (0, 1) if 0 < n + d <= MAX_COPIES}
    places = range(len(book.items))
    if not (book.reads_missing or book.reads_wanted):
        return [(1,) * len(places)]
    mixes = product(sorted(counts), (1, 0), places)
    return list(
        dict.fromkeys(tuple(n if k == at else rest for k in places) for n, rest, at in mixes)
    )


def _wants_beyond(book: Rulebook, wanted: Missing, item: str) -> list[dict[str, int]]:
    """Wants with which play goes on after the item, so that what its rule sets matters too."""
    if book.reads_missing or book.reads_wanted:
        return [dict(zip(book.items, wanted, strict=True))]
    others = dict.fromkeys(book.items if len(book.items) <= _FEW_ITEMS else (), 1)
    return [others | {item: 2}, {item: 2}, {item: 1}]


def _starts(book: Rulebook, most: int) -> list[Counters]:
    """Mixes of the counters, first those that players come to, and first at the highest pity."""
    found = reach(book)
    pities, *values = (sorted(each) for each in found.values.values())
    pities = pities[::-1] if book.uses_pity else list(dict.fromkeys([pities[-1], pities[0]]))
    unreached = product(*values) if prod(map(len, values)) <= most else ()
    mixes = dict.fromkeys(chain((counters[1:] for counters in found.counters), unreached))
    count = len(mixes) * len(pities)
    listed = list(mixes)
    chosen = range(0, count, -(-count // max(most, 1)))
    return [(pities[k // len(listed)], *listed[k % len(listed)]) for k in chosen]
