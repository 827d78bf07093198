"""A comparison of two specs, in lines of text."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count

from oracle._core.errors import counted
from oracle._core.numbers import PUBLISHED_DIGITS, one_in
from oracle._diagnosis.diff.answers import REJECTED, CaseChange
from oracle._diagnosis.diff.comparison import Comparison
from oracle._diagnosis.diff.returns import BetChange, Returns
from oracle._diagnosis.diff.rounds import Share
from oracle._diagnosis.frequency import rate
from oracle._tables.model import percent, to_digits
from oracle._vectors.model import TIERS

_EXAMPLES = 3
_LEAST_DIGITS = 6
_FEW_DIFFERENCES = 10
_LONGEST_VALUE = 200

Format = Callable[[Fraction, int], str]


def lines(found: Comparison, most_rules: int) -> Iterator[str]:
    old, new = found.old, found.new
    if (old.game, old.family) != (new.game, new.family):
        yield f"DIFFERENT: {old.id} and {new.id} are not the same game."
        return
    rules = [f"{each.key}: {_short(each.old)} -> {_short(each.new)}" for each in found.rules]
    yield from _section("Rules", _first(rules, most_rules))
    if found.is_same:
        spelt = ", though their files spell them differently" * bool(rules)
        yield f"SAME: {old.id} and {new.id} have the same rules{spelt}. No answer differs."
        return
    if found.returns:
        yield from _section("Return", _returns(found.returns))
    if found.mean_costs:
        yield from _section("Mean cost", _figures(found.mean_costs, "banner", _pulls))
    yield from _section("Cases", _cases(found))
    yield from _section("Real rounds", _rounds(found))
    if found.is_shown:
        yield f"DIFFERENT: {new.id} gives other answers than {old.id}."
    else:
        yield "DIFFERENT: the rules differ, so some answer may, though none was seen to."


def _section(heading: str, body: Iterable[str]) -> Iterator[str]:
    if indented := [f"  {line}" for line in body]:
        yield from (heading, *indented, "")


def _first(entries: Sequence[str], most: int) -> Iterator[str]:
    yield from entries[:most]
    if len(entries) > most:
        yield f"and {len(entries) - most:,} more; --show all lists them"


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _returns(found: Returns) -> Iterator[str]:
    if found.lacks_stakes:
        yield "Before the payout's cap and rounding, whose effect is not computed for every bet:"
    yield from _figures(found.before_rounding, "published bet", percent)
    is_same = all(each.old == each.new for each in found.before_rounding)
    if is_same and any(each.old != each.new for each in found.at_stakes):
        yield "After the payout's cap and rounding:"
        yield from _figures(found.at_stakes, "published bet and stake", percent)
    if found.withdrawn:
        yield f"No longer offered: {counted(found.withdrawn, 'published bet')}."


def _figures(figures: Sequence[BetChange], noun: str, format: Format) -> Iterator[str]:
    changed = [each for each in figures if each.old != each.new]
    if not changed:
        yield from [f"It is the same for each {noun}."] * bool(figures)
    elif len({(each.old, each.new) for each in figures}) == 1:
        yield f"For each {noun}: {_from_to(changed[0], format)}"
    else:
        yield f"It changes for {len(changed):,} of {counted(len(figures), noun)}, most for:"
        largest = sorted(changed, key=lambda each: -abs(each.new - each.old))[:_EXAMPLES]
        yield from (f"  {each.bet}: {_from_to(each, format)}" for each in largest)


def _from_to(change: BetChange, format: Format) -> str:
    """With as many digits as it takes to tell the two apart."""
    for digits in count(_LEAST_DIGITS):
        old, new = format(change.old, digits), format(change.new, digits)
        if old != new or digits >= PUBLISHED_DIGITS:
            break
    return f"{old} -> {new}"


def _pulls(value: Fraction, digits: int) -> str:
    return f"{to_digits(value, digits)} pulls"


def _cases(found: Comparison) -> Iterator[str]:
    cases = counted(len(found.cases), "case")
    yield f"The answer changes in {len(found.changed):,} of the {cases} of {found.old.id}."
    totals = Counter(case.op for case in found.cases)
    for op, changed in Counter(each.case.op for each in found.changed).items():
        yield f"  {op}: {changed:,} of {totals[op]:,}"
    yield from ["For example:"] * bool(found.changed)
    yield from (
        f"  {_asked(each)}: {each.own} -> {each.other}" for each in _examples(found.changed)
    )
    if found.shown_by_new:
        shown_in = counted(len(found.shown_by_new), "case")
        yield f"But the change shows in {shown_in} of {found.new.id}:"
    for each in _examples(found.shown_by_new):
        yield f"  {_asked(each)}: {each.other} -> {each.own}"


def _examples(changes: Sequence[CaseChange]) -> list[CaseChange]:
    """The simplest of each operation, with real answers before rejections."""
    simplest: dict[str, CaseChange] = {}
    for each in sorted(
        changes,
        key=lambda c: (REJECTED in (c.own, c.other), TIERS.index(c.case.tier), len(_asked(c))),
    ):
        simplest.setdefault(each.case.op, each)
    return list(simplest.values())[:_EXAMPLES]


def _asked(change: CaseChange) -> str:
    return f"{change.case.op} {json.dumps(change.case.input)}"


def _rounds(found: Comparison) -> Iterator[str]:
    if found.rounds is None:
        return
    yield _outcomes(found.rounds)
    bets = found.returns.before_rounding if found.returns else []
    paying = [each for each in bets if each.paying_otherwise]
    if paying and found.rounds == Share(Fraction(0), "exact"):
        most = max(paying, key=lambda each: each.paying_otherwise or 0)
        yield (
            f"The multiplier changes for {len(paying):,} of {counted(len(bets), 'published bet')}, "
            f"most often for {most.bet}: in {_exactly(most.paying_otherwise or Fraction(0))} "
            "(counted exactly, under an ideal draw)."
        )


def _outcomes(share: Share) -> str:
    start, differing = "The outcome changes in", int(share.value * share.tried)
    if share.method == "exact":
        return f"{start} {_exactly(share.value)} (counted exactly)."
    if share.method == "bound":
        return f"{start} at most {one_in(share.value)} rounds (a bound, from the words affected)."
    if share.method == "estimate":
        return f"{start} {rate(share.value)} rounds (estimated from where the two curves part)."
    sample = f"{differing:,} of {share.tried:,} sampled rounds"
    if differing < _FEW_DIFFERENCES:
        return f"{start} {sample}, which is too few to give a share."
    return f"{start} {rate(share.value)} rounds ({sample})."


def _exactly(share: Fraction) -> str:
    if not share:
        return "no round"
    return f"{percent(share)} of rounds" + f", or about {one_in(share)}" * (share < Fraction(1, 10))
