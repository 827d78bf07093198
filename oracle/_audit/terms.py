"""The fields of a round and of a bet, read from a row's cells."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from oracle._audit.game import Game
from oracle._audit.ledger import BetOdds
from oracle._audit.reading.plain import Cells
from oracle._audit.values import Numbers, is_blank
from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text
from oracle._rules.fields import Field, Values
from oracle._rules.money import Money

_REMEMBERED = 1 << 12


class Terms(NamedTuple):
    values: Values
    overrides: dict[str, tuple[str, str]]
    """Each constant that the row changes, with its value there and in the spec."""
    odds: BetOdds | None
    is_counted: bool
    """Whether the row says how many steps were taken, and not which."""
    multipliers: dict[int, Money]
    """Those that were worked out so far, where outcomes are few."""


class TermsReader:
    """Where a value is lacking, it gives the reason in place of the values."""

    def __init__(self, game: Game, numbers: Numbers, count_key: str) -> None:
        """`count_key` is the cell that may hold a count in place of the list of steps taken."""
        self._game, self._numbers, self._count_key = game, numbers, count_key
        self._round_names = [field.name for field in game.play.round_fields]
        self._names = [*self._round_names, *(field.name for field in game.bet_fields)]
        self._names += dict.fromkeys(("edge_percent", count_key))
        self._round = lru_cache(_REMEMBERED)(self._read_round)
        self._bet = lru_cache(_REMEMBERED)(self._read_bet)

    def round(self, cells: Cells) -> Values | str:
        return self._round(_key(cells, self._round_names))

    def bet(self, cells: Cells, round: Values) -> Terms | str:
        return self._bet(_key(cells, self._names), tuple(round.items()))

    def _read_round(self, key: tuple[Any, ...]) -> Values | str:
        given = self._given(self._game.play.round_fields, _cells(self._round_names, key))
        return self._read(self._game.play.round_fields, given, {})

    def _read_bet(self, key: tuple[Any, ...], round: tuple[Any, ...]) -> Terms | str:
        game, cells = self._game, _cells(self._names, key)
        values, fields = dict(round), list(game.bet_fields)
        steps_field, count = game.steps_field, cells.get(self._count_key)
        is_counted = bool(
            steps_field
            and count
            and (steps_field.name == self._count_key or not cells.get(steps_field.name))
        )
        if steps_field and is_counted:
            steps = self._numbers.count(count, self._count_key)
            if (taken := game.play.first_steps(steps, values)) is None:
                return f"its price depends on which {steps_field.name} were chosen, not how many"
            values[steps_field.name] = taken
            fields.remove(steps_field)
        given = self._given(fields, cells)
        if "edge_percent" in cells and "rtp" not in given:
            edge = self._numbers.fraction(str(cells["edge_percent"]).rstrip("%"), "edge_percent")
            given["rtp"] = input_text(1 - edge / 100)
        found = self._read(fields, given, values)
        if isinstance(found, str):
            return found
        constants = (field for field in fields if field.optional and field.name in given)
        overrides = {
            field.name: (str(given[field.name]), str(field.default))
            for field in constants
            if isinstance(found[field.name], Fraction)
            and found[field.name] != field.read(game.spec, field.default, found)
        }
        return Terms(found, overrides, game.odds(found), is_counted, {})

    def _given(self, fields: Sequence[Field], cells: Cells) -> Values:
        spelt = self._numbers.spelt
        return {f.name: spelt(cells[f.name], f.form, f.name) for f in fields if f.name in cells}

    def _read(self, fields: Sequence[Field], given: Values, values: Values) -> Values | str:
        if lacking := [f.name for f in fields if f.name not in given and not f.optional]:
            return f"no {' or '.join(lacking)}"
        for field in fields:
            value = given.get(field.name, field.default)
            values[field.name] = self._game.read(field, value, values)
        return values


reader_of = lru_cache(maxsize=64)(TermsReader)
"""The files of one archive share what it remembers."""


def _key(cells: Cells, names: Sequence[str]) -> tuple[Any, ...]:
    key = tuple([tuple(cell) if type(cell) is list else cell for cell in map(cells.get, names)])
    try:
        hash(key)
    except TypeError:
        name = next(name for name in names if isinstance(cells.get(name), dict | list))
        raise InvalidInput(f"{quote(name)} holds an object, or a list within a list") from None
    return key


def _cells(names: Sequence[str], key: tuple[Any, ...]) -> Cells:
    pairs = zip(names, key, strict=True)
    cells = {name: list(c) if type(c) is tuple else c for name, c in pairs if c is not None}
    return {name: cell for name, cell in cells.items() if not is_blank(cell)}
