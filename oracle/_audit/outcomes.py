"""Recorded outcomes, at the precision of their column."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from typing import Any

from oracle._audit.game import Game
from oracle._audit.precision import ColumnRounding, is_noise
from oracle._audit.setting import Setting
from oracle._audit.values import text_of
from oracle._core.errors import InvalidInput, counted, quote
from oracle._rules.fields import Values


class OutcomeCells:
    """A file's recorded outcomes: which cell holds one, and how it is read and compared."""

    def __init__(self, game: Game, setting: Setting) -> None:
        self._game, self._numbers, self._field = game, setting.numbers, game.play.outcome
        self.key = game.outcome_name
        """The cell that holds the outcome."""
        if not setting.has(self.key) and any(
            isinstance(cells.get("outcome"), list) for cells in setting.sample[:1]
        ):
            self.key = "outcome"

    def implied(self, cell: Any) -> Values:
        return self._game.play.implied(self._spelt(cell)) if self._game.has_list else {}

    def _spelt(self, cell: Any) -> Any:
        return self._numbers.spelt(cell, self._field.form, self._field.name)

    def _in_rows(self, spelt: Any, values: Values) -> Any:
        """An outcome of several rows may be written as one flat list."""
        if self._field.form.depth < 2 or (len(spelt) > 1 and max(map(len, spelt)) > 1):
            return spelt
        flat = [each for row in spelt for each in row]
        for width in (w for w in range(1, len(flat) + 1) if len(flat) % w == 0):
            rows = [flat[at : at + width] for at in range(0, len(flat), width)]
            with suppress(InvalidInput):
                self._game.read(self._field, rows, values)
                return rows
        raise InvalidInput(f"{self._field.name} does not fit the game's rows; put | between them")

    def is_right(self, cell: Any, outcome: Any, values: Values) -> bool:
        """A cell of the right shape that no round could show is wrong, not unreadable."""
        shown = self._game.play.show(outcome)
        if _is_spelt_as(cell, shown, self._field.form.any_order):
            return True
        spelt = self._in_rows(self._spelt(cell), values)
        try:
            if spelt == shown or self._game.read(self._field, spelt, values) == outcome:
                return True
        except InvalidInput:
            if (letters := self._by_letters(spelt, values)) is not None:
                return bool(letters == outcome)
            self._refuse_other_shape(spelt, shown, values)
        if self._field.form.values == "number" and not self._game.has_list:
            self._refuse_hundredths(str(cell), Fraction(shown))
        return False

    def is_plainly_right(self, cell: Any, outcome: Any, values: Values) -> bool:
        """Whether it is right without teaching us anything of how its column is rounded."""
        return self.is_right(cell, outcome, values)

    def _by_letters(self, spelt: Any, values: Values) -> Any:
        """The outcome, if the cell is labels of one letter with nothing between them."""
        form = self._field.form
        if (form.values, form.depth) == ("text", 1) and len(spelt) == 1:
            with suppress(InvalidInput):
                return self._game.read(self._field, list(spelt[0]), values)
        return None

    def _refuse_other_shape(self, spelt: Any, shown: Any, values: Values) -> None:
        """A record that is shorter, or in other words or units, may be honest."""
        name, recorded, right = self._field.name, _items(spelt), _items(shown)
        if len(recorded) < len(right):
            raise InvalidInput(
                f"{name} has {counted(len(recorded), 'value')}, where a round has {len(right)}, "
                "so it may be written in another way"
            ) from None
        if self._field.form.values == "text":
            for label in recorded:
                if not self._is_label(label, shown, values):
                    raise InvalidInput(f"{name} has {quote(label)}, which is no label of the spec")

    def _is_label(self, label: str, shown: Any, values: Values) -> bool:
        """Whether the right outcome has it, or could have it in one of its places."""
        if label.casefold() in (str(each).casefold() for each in _items(shown)):
            return True
        for changed in _with_one_replaced(shown, label):
            with suppress(InvalidInput):
                self._game.read(self._field, changed, values)
                return True
        return False

    def _refuse_hundredths(self, cell: str, right: Fraction) -> None:
        if right and cell.strip() == str(100 * right):
            raise InvalidInput(f"{self._field.name} {cell} seems to be written in hundredths")

    def possible(self, cell: Any, values: Values) -> list[Any]:
        """The outcomes at the two ends of what the cell may stand for, or just the one."""
        spelt = self._in_rows(self._spelt(cell), values)
        try:
            return [self._game.read(self._field, spelt, values)]
        except InvalidInput:
            if (letters := self._by_letters(spelt, values)) is None:
                raise
            return [letters]

    def describe(self) -> str | None:
        return None


def _is_spelt_as(cell: Any, shown: Any, any_order: bool) -> bool:
    """Whether the cell is the outcome to the letter, which spares reading it."""
    if type(shown) is not list or type(cell) is not list or not shown:
        return bool(cell == str(shown))
    if type(shown[0]) is list:
        return len(cell) == len(shown) and all(map(_is_spelt_as, cell, shown, repeat(any_order)))
    texts = [f"{each}" for each in shown]
    return cell == texts or (any_order and sorted(map(str, cell)) == sorted(texts))


def _items(value: Any) -> list[Any]:
    return [each for row in value for each in _items(row)] if isinstance(value, list) else [value]


def _with_one_replaced(value: Any, label: str) -> Iterator[Any]:
    if not isinstance(value, list):
        yield label
        return
    for at, each in enumerate(value):
        for changed in _with_one_replaced(each, label):
            yield [*value[:at], changed, *value[at + 1 :]]


class CutOutcomeCells(OutcomeCells):
    """The outcome is a longer number, cut to some places and held as a count of them."""

    def __init__(self, game: Game, setting: Setting, places: int) -> None:
        super().__init__(game, setting)
        self._places, self._scale = places, int(10**places)
        self._precision = setting.cut_precision(places)
        self.column = ColumnRounding(self._precision, places, may_be_cut=True)
        self.units = lru_cache(1 << 15)(self._read_units)

    def _read_units(self, text: str) -> int | Fraction:
        numerator, denominator = self._numbers.decimal(text, "outcome").as_integer_ratio()
        units, rest = divmod(numerator * self._scale, denominator)
        return Fraction(numerator * self._scale, denominator) if rest else units

    def is_plainly_right(self, cell: Any, outcome: Any, values: Values) -> bool:
        units = self.units(cell if type(cell) is str else text_of(cell, "outcome"))
        return bool((int(units) if self._precision.is_uncut else units) == outcome)

    def is_right(self, cell: Any, outcome: Any, values: Values) -> bool:
        if self.is_plainly_right(cell, outcome, values):
            return True
        units = self.units(cell)
        recorded, scale = Fraction(units), self._scale
        if units == 100 * outcome:
            self._refuse_hundredths(cell, Fraction(outcome, scale))
        if self._precision.is_uncut:  # a double just beside a step may have been cut either way
            return any(is_noise(recorded, Fraction(outcome + step)) for step in (0, 1))
        return self.column.admits(recorded / scale, Fraction(outcome, scale))

    def possible(self, cell: Any, values: Values) -> list[Any]:
        units = Fraction(self.units(text_of(cell, "outcome")))
        if is_noise(units, Fraction(round(units))):
            units = Fraction(round(units))
        elif self._precision.is_uncut:
            units = Fraction(int(units))
        outcome = self._game.read(self._field, units / self._scale, values)
        places = self._precision.places
        step = 10 ** (self._places - places) if places is not None and places < self._places else 0
        return [outcome - step // 2, outcome + step - 1] if step else [outcome]

    def describe(self) -> str:
        if self._precision.is_uncut:
            return f"to the {self._places} places that are shown, as it is recorded uncut"
        return self.column.describe()


def outcomes_of(game: Game, setting: Setting) -> OutcomeCells:
    places = game.play.cut_places
    return OutcomeCells(game, setting) if places is None else CutOutcomeCells(game, setting, places)
