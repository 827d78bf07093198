"""Recorded bets as observations, and what a house would have recorded under a hypothesis."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeAlias

from oracle._audit.bet import Bet
from oracle._audit.pipeline import Checker
from oracle._audit.reading.plain import Cells, NumberedRow
from oracle._audit.recheck import bet_input, spelt_fields
from oracle._audit.values import is_blank
from oracle._core.errors import InvalidInput, OracleError
from oracle._core.numbers import decimal_text
from oracle._fitting.observation import Observation
from oracle._fitting.rivals import Rival, RivalPool
from oracle._fitting.suspects import Hypothesis
from oracle._rules.games import operation_named, seeded_operation
from oracle._rules.spec import Spec
from oracle._vectors.model import Case

_HASH = "server_seed_hash"
Recorded: TypeAlias = dict[Observation, tuple[NumberedRow, str]]
"""Each observation's row and field. A value comes after those that it depends on."""


def recorded_values(checker: Checker, rows: Sequence[NumberedRow]) -> Recorded:
    """The values of these rows as observations, which pass if this checker finds them right."""
    examined = [(row, checker.examine(*row)) for row in rows]
    return {
        seen: (row, name)
        for name in (checker.game.outcome_name, _HASH, "multiplier", "payout")
        for row, bet in examined
        for seen in _observed(checker, row, bet, name)
    }


class RivalHousePool(RivalPool["RivalHouse"]):
    """The rival houses of one spec, for some values of a file."""

    def __init__(
        self, spec: Spec, recorded: Recorded, checker_of: Callable[[Spec], Checker]
    ) -> None:
        super().__init__(spec)
        self.recorded, self.checker_of = recorded, checker_of

    def _new_rival(self, hypothesis: Hypothesis) -> "RivalHouse":
        return RivalHouse(self, hypothesis)


class RivalHouse(Rival):
    """A house. Its values are compared as the audit compares them, at their column's precision."""

    def __init__(self, pool: RivalHousePool, hypothesis: Hypothesis) -> None:
        super().__init__(pool, hypothesis)
        self._pool = pool
        self._bets: dict[int, Bet | None] = {}

    @cached_property
    def _checker(self) -> Checker | None:
        with suppress(OracleError):
            return self._pool.checker_of(self.spec) if self.spec else None
        return None

    def _bet(self, row: NumberedRow) -> Bet | None:
        number, cells = row
        if number not in self._bets:
            self._bets[number] = None
            with suppress(OracleError):  # such as a message without the cursor that a round needs
                if self._checker:
                    self._bets[number] = self._checker.examine(number, cells)
        return self._bets[number]

    def predict(self, seen: Observation) -> Any:
        row, name = self._pool.recorded[seen]
        return _right_value(self._bet(row), name, seen.output)

    def agrees(self, seen: Observation) -> bool:
        row, name = self._pool.recorded[seen]
        return _is_right(self._bet(row), name)


def _is_right(bet: Bet | None, name: str) -> bool:
    """Whether the value was checked and is right. Rules that cannot check it explain nothing."""
    return bet is not None and bet.findings.right[name] > 0


def _right_value(bet: Bet | None, name: str, recorded: Any) -> Any:
    """The recorded value where it is right, else the right one if that is a number, else None."""
    if bet is None or _is_right(bet, name):
        return recorded if bet else None
    right = next((value for each, value in bet.wrong if each.field == name), None)
    return None if right is None else decimal_text(right)


def _observed(
    checker: Checker, row: NumberedRow, bet: Bet | None, name: str
) -> Iterator[Observation]:
    """The row's value in this field, if it has one, as the answer to an operation."""
    (number, cells), spec, play = row, checker.spec, checker.game.play
    is_outcome = name == checker.game.outcome_name
    output = cells.get(checker.outcomes.key if is_outcome else name)
    input: Cells = {}
    is_unchecked = bet and not (_is_right(bet, name) or bet.is_wrong_in(name))
    if is_blank(output) or is_unchecked:
        return
    if is_outcome:
        op = seeded_operation(spec).name
    elif name == _HASH:
        op = "seed.commit"
    elif not play.has_bets:
        return
    elif name == "payout" or play.multiplier_op:
        op = (name == "multiplier" and play.multiplier_op) or f"{spec.game}.payout"
        input = _input(checker, op, cells, bet)
    elif is_blank(cells.get("payout")):  # with no operation of its own, it is what 1 is paid
        op = f"{spec.game}.payout"
        input = _input(checker, op, cells, bet) | {"stake": "1"}
    else:
        return
    if name in ("multiplier", "payout") or (is_outcome and play.cut_places is not None):
        with suppress(InvalidInput):
            output = f"{checker.setting.numbers.decimal(output, name):f}"
    right = _right_value(bet, name, output)
    digest = checker.digest_of(cells) if is_outcome and play.cut_places is not None else None
    trace = {"digest": digest.hex()} if digest else {}
    case = Case(f"{name} {number}", spec.id, op, "core", {}, input, right, None, trace, {}, None)
    yield Observation(case, _is_right(bet, name), False, output)


def _input(checker: Checker, op: str, cells: Cells, bet: Bet | None) -> Cells:
    """As much of a price's input as the row gives."""
    game, numbers = checker.game, checker.setting.numbers
    given = {name: cell for name, cell in cells.items() if not is_blank(cell)}
    input: Cells = {}
    if bet and bet.outcomes:
        input[game.outcome_name] = game.play.show(bet.outcomes[0])
    with suppress(InvalidInput):
        input |= bet_input(game, given, numbers)
        input |= spelt_fields((*game.play.round_fields, game.play.outcome), given, numbers)
    names = {each.name for each in operation_named(checker.spec, op).fields}
    return {name: value for name, value in input.items() if name in names}
