"""The search, among the built-in specs and their near neighbours, for one that fits some rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import product
from typing import Any, TypeAlias

from oracle._audit.checker import MONEY, Checker
from oracle._audit.game import built_in_games
from oracle._audit.reading.plain import Cells
from oracle._audit.results import Fit
from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import OracleError
from oracle._core.numbers import decimal_text, read_number
from oracle._core.rounding import MODES
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._specs.variant import variant, variant_yaml

Rows: TypeAlias = list[tuple[int, Cells]]
Changes: TypeAlias = dict[str, Any]
Trial: TypeAlias = Callable[[Spec, Rows], Checker]

_LEAST_SUPPORT = 3
"""A spec is not changed to explain fewer bets than this, as one could be made to fit any one."""
_PROBE_ROWS = 3
_MOST_REPAIRS = 4
_ALIKE = Fraction(105, 100)


def find_fit(
    best: Checker, tried: Sequence[Spec], stated: Spec | None, rows: Rows, trial: Trial
) -> Fit | None:
    games = dict.fromkeys(spec.game for spec in (best.spec, *tried))
    others = (s for game in games if game in built_in_games() for s in built_in_specs(game))
    bases = list(dict.fromkeys((best.spec, *others)))
    search = _Search(rows, trial, best)
    found: tuple[Spec, Changes] | None
    found = next(((base, {}) for base in bases if stated and search.fits(base, {})), None)
    if found is None and best.findings.wrong_bets >= _LEAST_SUPPORT:
        found = search.among_neighbours(bases)
    if found is None:
        return None
    base, changes = found
    fitted = variant(base, changes) if changes else base
    support = trial(fitted, rows).findings
    return Fit(
        base.id,
        dict(_flattened(changes)),
        support.bets - support.unreadable_count,
        variant_yaml(base, changes) if changes else None,
        _finding(stated or base, fitted, is_stated=stated is not None),
    )


class _Search:
    def __init__(self, rows: Rows, trial: Trial, best: Checker) -> None:
        self._rows, self._trial, self._best = rows, trial, best
        self._outcome = best.game.outcome_name
        self._probe = [(bet.number, bet.cells) for bet in best.wrong_bets[:_PROBE_ROWS]]
        self._bare_probe = [
            (number, {name: cell for name, cell in cells.items() if name not in MONEY})
            for number, cells in self._probe
        ]

    @cached_property
    def _values(self) -> int:
        """Nothing is explained by a spec under which fewer values can be read and checked."""
        held = self._trial(self._best.spec, self._rows).findings
        return held.right.total() + held.wrong.total()

    @property
    def _is_scheme_in_doubt(self) -> bool:
        findings = self._best.findings
        if findings.right[self._outcome] or findings.wrong[self._outcome]:
            return findings.wrong[self._outcome] > findings.right[self._outcome]
        return findings.recomputed > 0

    def _try(self, base: Spec, changes: Changes, rows: Rows) -> Checker | None:
        with suppress(OracleError):  # such as a message without the cursor that the game needs
            return self._trial(variant(base, changes) if changes else base, rows)
        return None

    def fits(self, base: Spec, changes: Changes) -> bool:
        probed = self._try(base, changes, self._probe)
        if probed is None or probed.findings.wrong:
            return False
        checked = self._try(base, changes, self._rows)
        found = checked and checked.findings
        return bool(found and not found.wrong and found.right.total() >= self._values)

    def among_neighbours(self, bases: list[Spec]) -> tuple[Spec, Changes] | None:
        """The fewer changes a neighbour has, the sooner it is tried."""
        trials = (self._trial(base, []) for base in bases)
        bases = [t.spec for t in trials if all(t.could_show(cells) for _, cells in self._probe)]
        starts = [
            (base, {"seeds": scheme} if scheme else {})
            for base in bases
            for scheme in _combinations(base, "shared_seeds" if base.seeds.shared else "seeds")
            if self._is_scheme_in_doubt or not scheme
        ]
        for base, changes in sorted(starts, key=lambda each: len(each[1].get("seeds", ()))):
            if (repaired := self._repaired(base, changes)) is not None:
                return base, repaired
        return None

    def _repaired(self, base: Spec, changes: Changes) -> Changes | None:
        """Mends one kind of value at a time, in the order in which each depends on the last."""
        probed = self._try(base, changes, self._bare_probe)
        if probed is None or probed.findings.unreadable_count:
            return None
        if probed.findings.wrong[self._outcome] and not _shares(probed, self._outcome):
            return None
        if not any(self._outcome in cells for _, cells in self._probe) and changes:
            probed = self._try(base, changes, self._probe)
            if probed is None or probed.findings.wrong_bets:
                return None
        for _ in range(_MOST_REPAIRS + 1):
            checked = self._try(base, changes, self._rows)
            if checked is None or not checked.findings.wrong:
                return changes if checked and self.fits(base, changes) else None
            wrong = checked.findings.wrong
            order = (self._outcome, "server_seed_hash", "multiplier", "payout")
            name = next((each for each in order if wrong[each]), "")
            mended = (_merged(changes, each) for each in _repairs(base, checked, name))
            found = next((each for each in mended if self._mends(base, each, name)), None)
            if found is None:
                return None
            changes = found
        return None

    def _mends(self, base: Spec, changes: Changes, name: str) -> bool:
        tried = (self._try(base, changes, rows) for rows in (self._probe, self._rows))
        return all(each and not each.findings.wrong[name] for each in tried)


def _repairs(base: Spec, checked: Checker, name: str) -> Iterator[Changes]:
    if name == "server_seed_hash":
        yield from ({"seeds": each} for each in _combinations(base, "commitments"))
        return
    rtps: list[Changes] = [{"rtp": each} for each in _likely_rtps(checked, name)]
    if name in ("multiplier", "payout"):
        places = {checked.setting.precision(name).places, 8, 2, 0} - {None}
        ways = [None, *({"mode": m, "places": p} for p in sorted(places) for m in MODES)]  # type: ignore[type-var]
        has_section = name == "payout" or checked.game.play.multiplier_op
        roundings = [{name: {"round": way}} for way in ways if has_section]
        usual = ({"rtp": each.text()} for each in _settings()["rtps"] if base.document["rtp"])
        yield from (*roundings, *rtps, *usual)
        yield from (rtp | rounding for rtp in rtps[:2] for rounding in roundings)
    else:
        yield from rtps


def _shares(checked: Checker, name: str) -> list[Fraction]:
    """What the largest wrong values are of their right ones, if that is about the same for each."""
    pairs = []
    for bet in checked.wrong_bets if _rtp(checked.spec) else ():
        for value, right in bet.wrong:
            if value.field == name and right:
                with suppress(OracleError):
                    pairs.append((right, checked.setting.numbers.fraction(value.recorded, name)))
    shares = [recorded / right for right, recorded in sorted(pairs, reverse=True)[:3]]
    return shares if shares and 0 < max(shares) <= min(shares) * _ALIKE else []


def _likely_rtps(checked: Checker, name: str) -> list[str]:
    rtp, shares = _rtp(checked.spec), _shares(checked, name)
    if not (rtp and shares):
        return []
    near = (round(rtp * shares[0] * scale) / Fraction(scale) for scale in (100, 200, 1_000, 10_000))
    return [_percent(each) for each in dict.fromkeys(near) if 0 < each <= 1 and each != rtp]


def _rtp(spec: Spec) -> Fraction | None:
    entry = spec.document["rtp"]
    return entry.read(read_number) if entry else None


def _percent(share: Fraction) -> str:
    return f"{decimal_text(share * 100)}%"


def _finding(held_to: Spec, fitted: Spec, is_stated: bool) -> str | None:
    said, found = _rtp(held_to), _rtp(fitted)
    if said and found and said != found:
        fact = f"The RTP is {_percent(found)}, where {held_to.id} states {_percent(said)}"
    elif any(
        held_to.document[k].plain() != fitted.document[k].plain() for k in ("payout", "multiplier")
    ):
        fact = f"Amounts are not rounded as {held_to.id} states"
    else:
        return None
    if is_stated:
        return f"FINDING: {fact}. A fit does not excuse that."
    return f"{fact}. That is a finding unless the site itself states it."


@cache
def _settings() -> Entry:
    return read_document(data_path("spec", "neighbours.yaml"))


def _combinations(base: Spec, key: str) -> list[Changes]:
    """Without the choices that change nothing."""
    own = {"hash": base.seeds.hash, "commitment_hash": base.seeds.commitment_hash}
    own = _merged(own, base.document["seeds"].plain())
    lists = [
        [c for c in choices.plain() if not c or _merged(own, c) != own]
        for choices in _settings()[key]
    ]
    return [reduce(_merged, each, {}) for each in product(*lists)]


def _merged(changes: Changes, more: Changes) -> Changes:
    inner = {
        key: _merged(changes[key], value)
        for key, value in more.items()
        if isinstance(value, dict) and isinstance(changes.get(key), dict)
    }
    return changes | more | inner


def _flattened(changes: Changes, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in changes.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, "none" if value is None else str(value)
