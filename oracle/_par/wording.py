"""The sentences of a par sheet, which all of its forms share."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from oracle._core.errors import counted
from oracle._core.numbers import PUBLISHED_DIGITS
from oracle._core.rounding import Rounding
from oracle._par.figures import FIGURES, Bounds
from oracle._par.ranges import ReturnRange
from oracle._par.sheet import GameSheet, ParSheet, Unchecked
from oracle._tables.model import in_full, percent

_DIGITS = 6
_MORE_DIGITS = range(_DIGITS, PUBLISHED_DIGITS + 1)
_MOST_NAMED = 5


def share(value: Fraction) -> str:
    """A wide bound can be below 0, where a player adds to the first stake."""
    return percent(value, _DIGITS) if value >= 0 else f"-{percent(-value, _DIGITS)}"


def between(bounds: Bounds) -> str:
    """One figure where both bounds round to it. Else both, rounded outwards."""
    if share(bounds[0]) == share(bounds[1]):
        return share(bounds[0])
    low, high = Rounding("floor", digits=_DIGITS), Rounding("ceiling", digits=_DIGITS)
    return f"{share(low(bounds[0]))} to {share(high(bounds[1]))}"


def method(sheet: ParSheet) -> list[str]:
    basis = "after the multiplier's bounds and rounding, and before the payout's"
    if sheet.stake:
        basis = f"at a stake of {in_full(sheet.stake)}, after the payout's bounds and rounding"
    return [
        f"Each figure is for one unit staked, {basis}.",
        "The true return counts the words of the spec's own draw. The other figures take an ideal "
        "draw, in which each outcome is exactly as likely as the rules intend.",
    ]


def summary(sheet: ParSheet) -> str:
    if not sheet.games:
        return "NOTHING CHECKED: none of the specs has bets."
    games, allowed = counted(len(sheet.games), "spec"), sheet.allowed
    bets = counted(sum(check.checked for check in sheet.checks), "bet")
    match sheet.verdict:
        case "passed":
            return f"PASSED: every bet of {games} has a return within {allowed} ({bets})."
        case "partial" | "incomplete":
            return (
                f"{sheet.verdict.upper()}: each return that was checked is within {allowed} "
                f"({bets} of {games}), but not all could be checked."
            )
        case "failed":
            outside = sum(check.outside for check in sheet.checks)
            return f"FAILED: the return is outside {allowed} for {outside:,} of {bets} checked."
        case "nothing-checked":
            return f"NOTHING CHECKED: no bet has a known return to hold to {allowed}."
    return f"The sheet has {counted(sum(len(g.rows) for g in sheet.games), 'row')} for {games}."


def findings(sheet: ParSheet) -> Iterator[str]:
    """What stands beside the summary: each bet outside, and all that was left out."""
    for game in sheet.games:
        if game.check and sheet.allowed:
            lines = (
                *_outside(game, game.check.outside, sheet.allowed),
                *(f"not checked: {unchecked(each)}" for each in game.check.unchecked),
                *_truly_outside(game, sheet.allowed),
            )
            yield from (f"{game.spec.id}: {line}." for line in lines)
    yield from (f"{spec.id} is left out: {reason}." for spec, reason in sheet.left_out)


def unchecked(gap: Unchecked) -> str:
    return gap.what if gap.bets is None else f"{counted(gap.bets, 'bet')}, as {gap.what}"


def _outside(game: GameSheet, count: int, allowed: ReturnRange) -> Iterator[str]:
    rows = [(row.value, row.name) for row in game.rows if "outside" in row.marks]
    named = sorted(
        ((value, name) for value, name in rows if value is not None),
        key=lambda each: -allowed.excess(each[0], each[0]),
    )[:_MOST_NAMED]
    for value, name in named:
        subject = "the game" if game.has_one_bet else name
        yield f"{subject} returns {_plainly_outside(value, allowed)}"
    if count > len(named):
        yield f"{count:,} bets are outside in all"


def _plainly_outside(value: Fraction, allowed: ReturnRange) -> str:
    """With as many digits as it takes to see that."""
    for digits in _MORE_DIGITS:
        rounded = Rounding("half-up", digits=digits)(value)
        if allowed.excludes(rounded, rounded):
            return percent(value, digits)
    return f"just {'below' if value < allowed.low else 'above'} {share(value)}"


def _truly_outside(game: GameSheet, allowed: ReturnRange) -> Iterator[str]:
    inside = (row for row in game.rows if "outside" not in row.marks)
    trues = [(row.figures.true_bounds, row.name) for row in inside if row.figures.true_bounds]
    if outside := [each for each in trues if allowed.excludes(*each[0])]:
        (low, high), name = max(outside, key=lambda each: allowed.excess(*each[0]))
        true = _plainly_outside(low, allowed) if low == high else between((low, high))
        yield (
            f"the range is held to the ideal return, but the true one is outside it in "
            f"{counted(len(outside), 'row')}, such as {true} for {name}"
        )


def span(game: GameSheet) -> str:
    if game.span is None:
        return "No bet has a known return."
    low, high = game.span
    shown = ([percent(end, digits) for end in game.span] for digits in _MORE_DIGITS)
    apart = next((f"from {least} to {most}" for least, most in shown if least != most), None)
    returns = share(low) if low == high else apart or f"{share(low)} to {PUBLISHED_DIGITS} digits"
    if game.is_span_proved:
        return f"Every bet of the game returns {returns}."
    return f"The bets that were priced return {returns}. Others may return less or more."


def notes(game: GameSheet) -> list[str]:
    """What stands under a game's rows, apart from its assumptions."""
    if game.has_one_bet:
        return list(game.notes)
    lines = [span(game)]
    if game.span and game.span[1] > 1:
        lines.append("Some bets return more than 100%.")
    return [*lines, *game.notes]


def absences(game: GameSheet) -> Iterator[str]:
    """Why figures are missing from the rows. A true return that has bounds is not missing."""
    bets: dict[tuple[tuple[str, ...], str], list[str]] = defaultdict(list)
    for row in game.rows:
        figures: dict[str, list[str]] = defaultdict(list)
        for key, reason in row.figures.unknown.items():
            if key != "true_return" or not row.figures.true_bounds:
                figures[reason].append(key)
        for reason, keys in figures.items():
            bets[tuple(keys), reason].append(row.name)
    for (missing, reason), names in bets.items():
        what = ", ".join(FIGURES[key].lower() for key in missing)
        where = "; ".join(names) if len(names) <= 2 else counted(len(names), "bet")
        yield f"Left out for {where} ({'all' if len(missing) == len(FIGURES) else what}): {reason}."
