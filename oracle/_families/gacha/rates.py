"""A banner's rates and pulls, fitted together to exact answers by the Gauss-Newton method.

The fit is in doubles and only proposes: round constants are kept if they give the answers.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from oracle._core.errors import OracleError
from oracle._families.gacha import effort
from oracle._families.gacha.parameters import NOT_RULES, SHARES
from oracle._fitting.constants import Clues, leaves, percent, to_digits, value_at
from oracle._fitting.observation import Observation, number
from oracle._fitting.suspects import Path, Suspect, changes
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.gacha.work import Allowance
from oracle._rules.games import operation_named
from oracle._rules.spec import Spec
from oracle._specs.variant import variant

Point = dict[Path, float]

_PULLS = ("first_raised", "certain")
_MOST_ANSWERS, _MOST_BANNERS, _MOST_CONSTANTS, _MOST_ROUNDS = 24, 5, 8, 8
_MOST_STEPS = 900_000
_STEPS_FOR_A_SPEC = 1_000
_EXACT = 1e-9
_NUDGE, _CLOSE, _LEAST_SHARE, _LEAST_GAIN = 0.01, 2e-4, 0.05, 0.9
_MOST_DIGITS = 5


class _Unfit(Exception):
    """The constants make no banner, or the fit has had its share of steps."""


def exact_answers(clues: Clues[GachaSpec]) -> list[Observation]:
    """The chances or means that were given, and none if a simulator counted them."""
    if clues.op not in ("cdf", "mean", "success_rate"):
        return []
    valid = [s for s in clues.seen if s.case.reject is None and number(s.output) is not None]
    if clues.op == "success_rate":
        counts = (float(seen.output) * seen.case.input["trials"] for seen in valid)
        if all(abs(count - round(count)) < 1e-6 for count in counts):
            return []
    return valid


def _few(answers: Sequence[Observation]) -> list[Observation]:
    """Those of a few banners that say most."""
    by_banner: dict[str, list[Observation]] = {}
    for seen in sorted(answers, key=lambda each: each.passed):
        if float(seen.output) not in (0, 1):
            by_banner.setdefault(repr(seen.case.input["banner"]), []).append(seen)
    most = _MOST_ANSWERS // 2 if len(by_banner) == len(answers) else _MOST_BANNERS
    chosen = list(islice(by_banner.values(), most))
    return [seen for each in chosen for seen in each[: _MOST_ANSWERS // len(chosen)]]


def gives_exactly(clues: Clues[GachaSpec], suspect: Suspect) -> bool:
    with suppress(_Unfit):
        spec = clues.pool.variant(clues.pool.spec, (suspect,))
        return spec is not None and _is_exact(clues, spec, {})
    return False


def fitted_constants(
    clues: Clues[GachaSpec], base: Spec, keys: Sequence[str | int] | None
) -> dict[Path, str]:
    """The constants under these keys, or any, that must change to give the answers exactly."""
    start: Point = {}
    for path, _ in leaves(base.document, ()):
        is_constant = path[-1] in (*SHARES, *_PULLS) or "raise" in path
        if is_constant and path[0] not in NOT_RULES and (keys is None or path[0] in keys):
            start |= {path: float(value)} if (value := value_at(base, path)) else {}
    fit = _Fit(clues, base, _few(exact_answers(clues)))
    # With no more answers than constants, some constants would fit whatever the answers were.
    if 0 < len(start) <= _MOST_CONSTANTS and len(fit.answers) > len(start) + 1:
        with suppress(_Unfit):
            for moved in _rounded(fit.solved(start), start):
                if moved and _is_exact(clues, base, moved):
                    return _needed(clues, base, moved)
    return {}


def _needed(clues: Clues[GachaSpec], base: Spec, moved: dict[Path, str]) -> dict[Path, str]:
    """The fit may move a constant that no answer shows, such as a pity that is never reached."""
    for path in list(moved):
        rest = {other: value for other, value in moved.items() if other != path}
        with suppress(_Unfit):  # then the rest make no banner without it
            if rest and _is_exact(clues, base, rest):
                moved = rest
    return moved


def _is_exact(clues: Clues[GachaSpec], base: Spec, settings: dict[Path, str]) -> bool:
    """The proof holds rates only to a sample's bounds, so all of them are looked at here."""
    answers = exact_answers(clues)
    checked = [_few(answers), answers] if clues.op == "success_rate" else [_few(answers)]
    return all(_Fit(clues, base, each).is_exact(settings) for each in checked)


def _rounded(point: Point, start: Point) -> Iterator[dict[Path, str]]:
    """The point with the fewest digits that stay close to it, and then as it is."""

    def shortest(path: Path, value: float) -> float:
        roundings = (float(to_digits(Fraction(value), k)) for k in range(1, _MOST_DIGITS + 1))
        near = (each for each in (start[path], *roundings) if abs(each - value) <= _CLOSE * value)
        return next(near, value)

    yield _texts({path: shortest(path, value) for path, value in point.items()}, start)
    yield _texts(point, start)


def _texts(point: Point, start: Point) -> dict[Path, str]:
    """The constants that have moved, as a spec writes them."""
    return {
        path: str(round(value)) if path[-1] in _PULLS else percent(_short(value))
        for path, value in point.items()
        if _short(value) != _short(start[path])
    }


def _short(value: float) -> Fraction:
    """Every digit of a rate makes the oracle's exact sums longer."""
    return to_digits(Fraction(value), _MOST_DIGITS)


class _Fit:
    def __init__(self, clues: Clues[GachaSpec], base: Spec, answers: Sequence[Observation]) -> None:
        self._clues, self._base, self._spent = clues, base, 0
        self.answers = answers
        self._op = "gacha.mean" if clues.op == "mean" else "gacha.cdf"
        self._inputs = [
            {name: value for name, value in seen.case.input.items() if name != "trials"}
            for seen in self.answers
        ]
        spec, shared = clues.spec, dict[Hashable, int]()
        self._price = _STEPS_FOR_A_SPEC + effort.loading_steps(spec)
        for input in self._inputs:
            work = effort.effort(spec, None, self._op, input, None)
            assert work
            self._price, shared = self._price + work.own, {**work.shared, **shared}
        self._price += sum(shared.values())

    def is_exact(self, settings: dict[Path, str]) -> bool:
        return max(map(abs, self._gaps(settings)), default=1) <= _EXACT

    def _gaps(self, settings: dict[Path, str]) -> list[float]:
        allowed = _MOST_STEPS - self._spent
        if self._price > allowed:
            raise _Unfit
        allowance = Allowance(allowed)
        try:
            with allowance:
                spec = variant(self._base, changes(self._base, settings))
                answer = operation_named(spec, self._op).answer
                outputs = [float(answer(spec, each).output) for each in self._inputs]
        except OracleError:
            raise _Unfit from None
        finally:
            steps = max(self._price, allowed - allowance.left)
            self._spent += steps
            self._clues.pool.spend(steps)
        given = [float(seen.output) for seen in self.answers]
        return [(a - b) / max(b, 1) for a, b in zip(outputs, given, strict=True)]

    def solved(self, start: Point) -> Point:
        point, gaps = start, self._gaps({})
        for _ in range(_MOST_ROUNDS):
            if math.hypot(*gaps) <= _EXACT:
                break
            slopes = {}
            for path, value in point.items():
                nudged = _nudged(path, value)
                near = self._gaps(_texts(point | {path: nudged}, start))
                slopes[path] = [(a - b) / (nudged - value) for a, b in zip(near, gaps, strict=True)]
            moved = _stepped(point, slopes, gaps)
            if any(moved[path] < start[path] * _LEAST_SHARE for path in start):
                raise _Unfit  # a rule is missing, and no rate of it is the cause
            new_gaps = self._gaps(_texts(moved, start))
            if math.hypot(*new_gaps) > _LEAST_GAIN * math.hypot(*gaps):
                break
            point, gaps = moved, new_gaps
        return point


def _nudged(path: Path, value: float) -> float:
    if path[-1] in _PULLS:
        return value + 1 if path[-1] == "certain" else value - 1
    return float(_short(value * (1 - _NUDGE)))


def _stepped(point: Point, slopes: dict[Path, list[float]], gaps: list[float]) -> Point:
    """One step. Pulls move by whole numbers, and the rates then make up for their rounding."""
    moves = _least_squares(slopes, gaps)
    whole = {path: float(round(move)) for path, move in moves.items() if path[-1] in _PULLS}
    for path, move in whole.items():
        gaps = [gap + move * slope for gap, slope in zip(gaps, slopes[path], strict=True)]
    moves = _least_squares({p: each for p, each in slopes.items() if p not in whole}, gaps)
    rates = {
        p: float(_short(min(max(point[p] + move, point[p] / 4), 1))) for p, move in moves.items()
    }
    return point | rates | {path: point[path] + move for path, move in whole.items()}


def _least_squares(slopes: dict[Path, list[float]], gaps: list[float]) -> Point:
    """The moves that bring the gaps nearest to 0. A constant that shows nothing new stays."""
    paths = list(slopes)
    rows = [
        [math.fsum(map(float.__mul__, slopes[path], column)) for column in (*slopes.values(), gaps)]
        for path in paths
    ]
    sizes, solved = [row[at] for at, row in enumerate(rows)], []
    for at in range(len(rows)):
        pivot = rows[at]
        if pivot[at] > max(sizes[at] * 1e-9, 1e-18):
            solved.append(at)
            rows = [
                row
                if row is pivot
                else [a - row[at] / pivot[at] * b for a, b in zip(row, pivot, strict=True)]
                for row in rows
            ]
    return {paths[at]: -rows[at][-1] / rows[at][at] for at in solved}
