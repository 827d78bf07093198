"""Bets on a draw, step by step.

These models read the spec's `pay` section for themselves, so that they are a witness for the
oracle's reading of it too.
"""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._core.document import Entry
from oracle._core.numbers import read_number
from oracle._families.draws.odds_model import OddsModel, Spread, measure_of, odds_model
from oracle._families.draws.round_model import Input, RoundModel
from oracle._families.money.second_model import MoneyModel, Numbers
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers
from oracle._rules.draws.spec import DrawSpec

_USUAL_FIELDS = {"one": "pick", "matches": "calls", "hits": "picks"}
_SPAN = re.compile(r"([0-9.]*[0-9]) *(?:-|to|\.\.) *([0-9][0-9.]*)")


class BetModel(RoundModel, MoneyModel[DrawSpec], ABC):
    """What paytables and backings share: reading a bet, and paying it."""

    def __init__(self, spec: DrawSpec) -> None:
        super().__init__(spec)
        assert spec.pay
        self.pay, self.money, self.options = spec.pay, spec.money, spec.pay.options
        self.written, self.kind = spec.document["pay"], str(spec.draw.outcomes.kind)
        self.about = (self.written["of" if self.is_table else "backs"]).choice("outcome")
        """The measure of a paytable, or what is backed."""
        self.field = self.written["field"].choice(_USUAL_FIELDS.get(self.about, self.about))

    @property
    def is_table(self) -> bool:
        return self.written["kind"].choice() == "table"

    def odds(self, given: Input) -> OddsModel:
        return odds_model(self.spec, self.urn(given))

    def value(self, given: Any) -> Any:
        if isinstance(given, list):
            return list(map(self.value, given))
        if not self.spec.draw.outcomes.is_numeric:
            return given
        self.require("number", re.fullmatch(r"-?[0-9.]+", str(given)) is not None)
        return Fraction(given)

    def read_outcome(self, given: Input) -> Any:
        odds, outcome = self.odds(given), self.value(given["outcome"])
        if isinstance(outcome, list):
            self.require("outcome", len(outcome) == (odds.urn.rows or odds.urn.count))
        else:
            self.require("outcome", self.can_show(outcome, odds))
        return outcome

    def can_show(self, value: Any, odds: OddsModel) -> bool:
        """Whether this is a single outcome that can come, or a value that a list can hold."""
        if self.kind in ("sum", "least", "greatest"):
            return value in odds.spread(self.kind)
        return odds.can_draw(value)

    def is_by_place(self, given: Input) -> bool:
        return self.about in ("calls", "matches") or bool(self.urn(given).rows)

    def picks(self, given: Input) -> Any:
        odds, sizes = self.odds(given), self.written["sizes"]
        picks = self.value([given[self.field]] if self.about == "one" else given[self.field])
        places = odds.urn.rows or odds.urn.count
        if sizes.mapping() and self.about != "one":
            least, most = (read_number(sizes[end].plain(), end) for end in ("min", "max"))
            self.require("bet", least <= len(picks) <= most)
        elif sizes and self.about != "one":
            self.require("bet", any(len(picks) == read_number(n, "size") for n in sizes.plain()))
        elif self.about in ("calls", "matches"):
            self.require("bet", len(picks) == places)
        self.require("bet", bool(picks) and all(self.can_show(pick, odds) for pick in picks))
        if self.is_by_place(given):
            self.require("bet", len(picks) <= places)
            self.require("bet", all(odds.supply_of(pick, at) for at, pick in enumerate(picks)))
        else:
            self.require("bet", len(set(picks)) == len(picks))
        return picks

    def right_picks(self, outcome: Any, given: Input) -> int:
        """How many of the values shown are picks or, by place, how many picks are there."""
        picks, shown = self.picks(given), outcome if isinstance(outcome, list) else [outcome]
        if not self.is_by_place(given):
            return sum(value in picks for value in shown)
        pairs = zip(picks, shown, strict=False)
        return sum(pick in at if isinstance(at, list) else pick == at for pick, at in pairs)

    def right_spread(self, given: Input) -> Spread:
        odds, picks = self.odds(given), self.picks(given)
        if self.kind in ("sum", "least", "greatest"):
            hit = sum(map(odds.spread(self.kind).__getitem__, picks), Fraction(0))
            return {0: 1 - hit, 1: hit}
        return odds.matches(picks) if self.is_by_place(given) else odds.hits(picks)

    def written_row(self, given: Input) -> Entry:
        by = self.written["by"]
        names = (
            [each.choice() for each in by] if by else list(self.spec.document["fields"].mapping())
        )
        if not by and self.about in ("hits", "matches") and self.written["sizes"]:
            names.append(self.field)
        row = self.written["table"]
        for name in names:
            if self.is_table and name == self.field and self.about in ("hits", "matches"):
                row = row[str(len(self.picks(given)))]
            elif self.spec.document["fields"][name]:
                row = row[str(self.option(name, given))]
        self.require("bet" if self.pay.fields else "row", bool(row))
        return row

    def rtp(self) -> Fraction:
        return read_number(self.spec.document["rtp"].plain() or 1, "rtp")

    def numbers(self, given: Input) -> Numbers:
        numbers: dict[str, Any] = {"rtp": self.rtp()} if "rtp" in self.money.names() else {}
        for option in self.options:
            numbers |= option.numbers(self.option(option.name, given))
        if self.field in given and self.about in ("hits", "matches", "numbers", "picks", "calls"):
            numbers[self.field] = len(given[self.field])
        if self.about == "steps":
            numbers[self.field] = given[self.field]
        ends = {"side": ("target",), "band": ("lower", "upper")}.get(self.about, ())
        return numbers | {name: Fraction(given[name]) for name in ends}

    def at_cell(self, cell: Fraction, given: Input) -> Fraction:
        if self.money.multiplier.formula is None:
            return cell
        return self.raw_multiplier(cell, {**self.numbers(given), "cell": cell})

    @abstractmethod
    def won(self, outcome: Any, given: Input) -> Fraction:
        """The multiplier before its bounds and rounding."""

    @abstractmethod
    def answer_multiplier(self, **given: Any) -> str: ...

    @abstractmethod
    def answer_rtp(self, **given: Any) -> str: ...

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "payout": self.answer_payout,
            "multiplier": self.answer_multiplier,
            "rtp": self.answer_rtp,
        }

    def answer_payout(self, stake: str, **given: Any) -> str:
        raw = self.won(self.read_outcome(given), given)
        return self.settled(self.stake(stake), raw, self.numbers(given))


def price_in(row: Entry, at: int, covers: Callable[[str], bool], keys: Iterable[str]) -> Fraction:
    """The price at this place of a list, or under the first key that covers it; 0 for none."""
    if isinstance(row.value, list):
        cell = row.value[min(at, len(row.value) - 1)]
    else:
        cell = row[next((key for key in keys if key != "else" and covers(key)), "else")]
    return read_number(cell.plain() or 0, "a price")


def _names(key: str, value: Any, places: int = 0) -> bool:
    """Whether a key is this label or number, or a range that holds the number."""
    if isinstance(value, str):
        is_number = re.fullmatch(r"[0-9]+(\.[0-9]+)?", value)
        return key == value.lower() or bool(is_number and _spans(key, Fraction(value)))
    return key == _spelt(value, places) or _spans(key, value)


def _spans(key: str, number: Any) -> bool:
    ends = _ends(key)
    return ends is not None and ends[0] <= number <= ends[1]


@lru_cache(maxsize=1024)
def _ends(key: str) -> tuple[Fraction, Fraction] | None:
    span = _SPAN.fullmatch(key)
    return (Fraction(span[1]), Fraction(span[2])) if span else None


@lru_cache(maxsize=1024)
def _spelt(value: Any, places: int) -> str:
    return (
        value.lower() if isinstance(value, str) else f"{Decimal(text(Fraction(value))):.{places}f}"
    )


def _total(chances: Sequence[Fraction]) -> Fraction:
    """The sum, reduced only once, as chances can have thousands of digits."""
    common = 1
    for chance in chances:
        if common % chance.denominator:
            common = math.lcm(common, chance.denominator)
    return Fraction(sum(each.numerator * (common // each.denominator) for each in chances), common)


@lru_cache(maxsize=8)
def _rows_of(_: DrawSpec) -> dict[object, Mapping[Any, Fraction]]:
    """The rows that a spec's models have read. No fault changes how they are read."""
    return {}


class TableModel(BetModel):
    """A bet that a paytable pays."""

    @property
    def measure(self) -> str:
        return self.kind if self.about == "outcome" else self.about

    def results(self, given: Input) -> list[Any]:
        """Those that a row lists, in its order."""
        odds, row = self.odds(given), self.written_row(given)
        if self.about in ("hits", "matches"):
            most = max(count for count, chance in self.right_spread(given).items() if chance)
            most = max(most, min(odds.urn.rows or odds.urn.count, len(given[self.field])))
            return list(range(max(most + 1, len(list(row)))))
        if self.measure == "one" and odds.urn.strips:
            return list(dict.fromkeys(odds.urn.strips[0].labels))
        spread = odds.spread(self.measure)
        return list(spread) if self.measure == "list" else sorted(spread)

    def covers(self, key: str, result: Any) -> bool:
        places = self.spec.draw.outcomes.decimals
        if self.measure in ("list", "set"):
            return self._describes(key, result)
        if self.measure == "pattern":
            return _names(key, "".join(map(str, result)))
        return _names(key, result, 0 if self.measure in ("hits", "matches", "run") else places)

    def _describes(self, key: str, drawn: tuple[Any, ...]) -> bool:
        outcomes, (name, _, wanted) = self.spec.draw.outcomes, key.partition(" ")
        shown = [_spelt(each, outcomes.decimals) for each in drawn]
        if key == " ".join(shown):
            return True
        if name == "pattern":
            return wanted == "".join(map(str, measure_of(name, drawn)))
        if name in ("sum", "least", "greatest") and outcomes.is_numeric:
            return _names(wanted, measure_of(name, drawn), outcomes.decimals)
        if name == "run" and self.kind == "list" and wanted[:1].isdecimal():
            return _names(wanted, measure_of(name, drawn))
        words = [word.strip() for word in key.split("," if "," in key else None)]
        if len(words) != len(shown):
            return False
        if self.kind == "set":
            return not Counter(word for word in words if word != "*") - Counter(shown)
        return all(word in ("*", each) for word, each in zip(words, shown, strict=True))

    def row(self, given: Input) -> Mapping[Any, Fraction]:
        written, rows = self.written_row(given), _rows_of(self.spec)
        picks = self.picks(given) if self.about in ("hits", "matches") else ()
        if (key := (id(written), self.urn(given), *picks)) not in rows:
            rows[key] = self._prices(written, self.results(given))
        return rows[key]

    def _prices(self, written: Entry, results: Sequence[Any]) -> dict[Any, Fraction]:
        """A key that spells one result covers no other, so it is held against that one alone."""
        places = {key: at for at, key in enumerate(written.mapping())}
        spelt = [self._key_of(result) for result in results]
        loose, prices = places.keys() - set(spelt), {}
        for at, (result, own) in enumerate(zip(results, spelt, strict=True)):
            keys = sorted(loose | (places.keys() & {own}), key=places.__getitem__)
            prices[result] = price_in(written, at, partial(self.covers, result=result), keys)
        return prices

    def _key_of(self, result: Any) -> str:
        if self.measure == "pattern":
            return "".join(map(str, result))
        is_count = self.measure in ("hits", "matches", "run")
        places = 0 if is_count else self.spec.draw.outcomes.decimals
        values = result if isinstance(result, tuple) else (result,)
        return " ".join(_spelt(value, places) for value in values)

    def cell_key(self, outcome: Any, given: Input) -> Any:
        if self.about in ("hits", "matches"):
            return self.right_picks(outcome, given)
        return measure_of(self.measure, outcome) if isinstance(outcome, list) else outcome

    def won(self, outcome: Any, given: Input) -> Fraction:
        return self.at_cell(self.row(given).get(self.cell_key(outcome, given), Fraction(0)), given)

    def answer_multiplier(self, **given: Any) -> str:
        return text(self.shown_multiplier(self.won(self.read_outcome(given), given)))

    def answer_rtp(self, **given: Any) -> str:
        row, has_picks = self.row(given), self.about in ("hits", "matches")
        spread = self.right_spread(given) if has_picks else self.odds(given).spread(self.measure)
        paid = (
            p * self.paying_multiplier(self.at_cell(row[k], given)) for k, p in spread.items() if p
        )
        return text(sum(paid, Fraction(0)))


class BackingModel(BetModel):
    """A bet that wins one price or loses."""

    def on_grid(self, given: str) -> Fraction:
        number, grid = Fraction(given), self.pay.grid
        assert grid
        self.require("bet", grid.least <= number <= grid.most and number % grid.step == 0)
        return number

    @property
    def drawn_are_safe(self) -> bool:
        return self.about != "picks" or self.written["drawn"].choice("safe") == "safe"

    def needed(self, given: Input) -> int:
        if self.about in ("one", "numbers"):
            return 1
        if formula := self.pay.at_least:
            numbers = {name: Fraction(each) for name, each in self.numbers(given).items()}
            return int(formula.compile(FRACTIONS, [], numbers)(()))
        return len(given[self.field])

    def is_enough(self, right: int, given: Input) -> bool:
        safe = right if self.drawn_are_safe else len(given[self.field]) - right
        return safe >= self.needed(given)

    def is_outside(self, given: Input) -> bool:
        return bool(given.get("outside", False))

    def test(self, given: Input) -> Callable[[Any], bool]:
        """Whether an outcome wins this bet, as its price takes it to."""
        if self.about == "side":
            side, target = given["side"], self.on_grid(given["target"])
            offered = [each.choice() for each in self.written["sides"]] or ["over", "under"]
            self.require("bet", side in offered)
            tie_wins = self.written["ties"].choice("lose") in ("win", side)
            return lambda shown: (
                tie_wins if shown == target else (shown > target) == (side == "over")
            )
        if self.about == "band":
            lower, upper = self.on_grid(given["lower"]), self.on_grid(given["upper"])
            self.require("bet", lower < upper)
            return lambda shown: (lower <= shown < upper) != self.is_outside(given)
        if self.about == "steps":
            self.require("bet", given[self.field] > 0)
            return lambda shown: shown >= given[self.field]
        return lambda shown: self.is_enough(self.right_picks(shown, given), given)

    def wins(self, outcome: Any, given: Input) -> bool:
        """Whether it wins when it is settled."""
        return self.test(given)(outcome)

    def chance(self, given: Input) -> Fraction:
        if self.about not in ("side", "band", "steps"):
            spread = self.right_spread(given).items()
            return _total([p for right, p in spread if self.is_enough(right, given)])
        odds, wins = self.odds(given), self.test(given)
        if self.kind == "one" and not odds.urn.strips:
            return self._share_by_stretches(odds.urn.size, given, wins)
        return sum((p for value, p in odds.spread(self.kind).items() if wins(value)), Fraction(0))

    def _share_by_stretches(self, size: int, given: Input, wins: Callable[[Any], bool]) -> Fraction:
        """The result changes only beside one of the bet's numbers, so one roll stands for many."""
        first, scale = self.spec.draw.outcomes.first, 10**self.spec.draw.outcomes.decimals
        names = {"side": ("target",), "band": ("lower", "upper")}.get(self.about, (self.field,))
        marks = (math.floor(Fraction(given[name]) * scale) - first for name in names)
        cuts = {mark + step for mark in marks for step in (0, 1)}
        ends = sorted({0, size, *(cut for cut in cuts if 0 < cut < size)})
        return Fraction(
            sum(b - a for a, b in pairwise(ends) if wins(Fraction(first + a, scale))), size
        )

    def out_of(self, size: int) -> Fraction:
        return read_number(self.written["out_of"].plain() or size, "out_of")

    def price(self, given: Input) -> Fraction:
        chance, size = self.chance(given), self.urn(given).size
        self.require("bet", 0 < chance < 1)
        if self.written["kind"].choice() == "fixed":
            return self.at_cell(self._fixed_price(given), given)
        chance = chance * size / self.out_of(size)
        numbers = self.numbers(given)
        fair = (
            self.running_product(self._each_pick(given), numbers)
            if self.money.per_pick
            else 1 / chance
        )
        return self.raw_multiplier(self.rtp() * fair, {**numbers, "fair": fair, "chance": chance})

    def _each_pick(self, given: Input) -> list[tuple[Fraction, int]]:
        """Each pick's chance is that of the bet which stops there, over that of the one before."""
        urn, backed = self.urn(given), given[self.field]
        if self.about == "steps":
            self.require("bet", backed <= 1_000)
            chances = [self.chance({**given, self.field: k}) for k in range(1, backed + 1)]
        elif urn.rows:
            missed = {pick: self.odds(given).hits([pick])[0] for pick in set(self.picks(given))}
            each = (missed[pick] for pick in self.picks(given))
            return [(1 - miss if self.drawn_are_safe else miss, urn.size) for miss in each]
        else:
            safe = urn.count if self.drawn_are_safe else urn.size - urn.count
            counts = range(1, len(backed) + 1)
            chances = [Fraction(math.comb(safe, k), math.comb(urn.size, k)) for k in counts]
        shrinks = not self.picker.repeats
        pairs = enumerate(pairwise([Fraction(1), *chances]))
        return [(b / a, max(urn.size - k, 1) if shrinks else urn.size) for k, (a, b) in pairs]

    def _most_picks(self, given: Input) -> int:
        """A longer list is not offered in this round, and has no place in a row of prices."""
        urn = self.urn(given)
        if self.about == "numbers":
            return 10**9
        if self.is_by_place(given):
            return urn.rows or urn.count
        if self.written["at_least"]:
            return urn.size - 1
        return urn.count if self.drawn_are_safe else urn.size - urn.count

    def _fixed_price(self, given: Input) -> Fraction:
        row, odds, places = self.written_row(given), self.odds(given), 0
        levels: Sequence[Any] = range(1, 10**9)
        if self.about == "one":
            (level,), places = self.picks(given), self.spec.draw.outcomes.decimals
            spread = odds.spread(self.kind)
            is_labelled = self.kind == "one" and odds.urn.strips
            levels = (
                list(dict.fromkeys(odds.urn.strips[0].labels)) if is_labelled else sorted(spread)
            )
        elif self.about == "steps":
            level = given[self.field]
        else:
            level, sizes = len(given[self.field]), self.written["sizes"]
            if sizes.mapping():
                levels = range(int(read_number(sizes["min"].plain(), "min")), 10**9)
            elif sizes:
                listed = (read_number(each, "size") for each in sizes.plain())
                levels = [size for size in listed if size <= self._most_picks(given)]
            elif self.about == "calls":
                levels = [level]
        price = price_in(
            row, levels.index(level), lambda key: _names(key, level, places), row.mapping()
        )
        self.require("bet", price > 0)
        return price

    def won(self, outcome: Any, given: Input) -> Fraction:
        return self.price(given) * self.wins(outcome, given)

    def answerers(self) -> Answerers:
        return super().answerers() | {"win_chance": self.answer_win_chance}

    def answer_multiplier(self, **given: Any) -> str:
        return text(self.shown_multiplier(self.price(given)))

    def answer_win_chance(self, **given: Any) -> str:
        self.price(given)
        return text(self.chance(given))

    def answer_rtp(self, **given: Any) -> str:
        return text(self.paying_multiplier(self.price(given)) * self.chance(given))


def model_class(spec: DrawSpec) -> type[RoundModel]:
    if spec.pay is None:
        return RoundModel
    return TableModel if spec.document["pay"]["kind"].choice() == "table" else BackingModel
