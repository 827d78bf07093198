"""A house's par sheet: the rows of each spec, and what a range of returns says of its bets."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from oracle._par.book import BetBook
from oracle._par.figures import Bounds, Figures
from oracle._par.ranges import ReturnRange
from oracle._par.survey import Priced, Survey
from oracle._rules.fields import Values
from oracle._rules.games import play_of
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of

_FEW_BETS = 300
"""Of a game with no more, every bet has a row."""
_ALLOWANCE_FOR_ROWS = 8_000
"""Once the rows have cost this much, only the extremes are added."""
_MOST_ADDED_OUTSIDE = 20


@dataclass
class ParRow:
    name: str
    terms: Values
    figures: Figures
    marks: list[str] = field(default_factory=list)
    """Any of `lowest`, `highest` and `outside`."""

    @property
    def value(self) -> Fraction | None:
        return self.figures.exact.get("return")


class Unchecked(NamedTuple):
    bets: int | None
    """At most so many; None where they are not counted."""
    what: str


class RangeCheck(NamedTuple):
    checked: int
    outside: int
    unchecked: Sequence[Unchecked]


@dataclass(frozen=True)
class GameSheet:
    spec: Spec
    rows: Sequence[ParRow]
    span: Bounds | None
    """The lowest and the highest return that were found."""
    is_span_proved: bool
    """Whether no bet of the game lies beyond them."""
    notes: Sequence[str]
    check: RangeCheck | None

    @property
    def has_one_bet(self) -> bool:
        """Whether a player has nothing to choose."""
        return [row.terms for row in self.rows] == [{}]


@dataclass(frozen=True)
class ParSheet:
    games: Sequence[GameSheet]
    left_out: Sequence[tuple[Spec, str]]
    """The specs that have no bets, each with the reason."""
    allowed: ReturnRange | None
    stake: Fraction | None
    requires_all: bool
    """Whether a bet that could not be checked fails the run."""

    @property
    def checks(self) -> list[RangeCheck]:
        return [game.check for game in self.games if game.check]

    @property
    def verdict(self) -> str:
        if self.allowed is None:
            return "no-range" if self.games else "nothing-checked"
        if any(check.outside for check in self.checks):
            return "failed"
        if not any(check.checked for check in self.checks):
            return "nothing-checked"
        if any(check.unchecked for check in self.checks):
            return "incomplete" if self.requires_all else "partial"
        return "passed"

    @property
    def exit_status(self) -> int:
        return {"failed": 1, "incomplete": 1, "nothing-checked": 2}.get(self.verdict, 0)


def par_sheet(
    specs: Iterable[Spec],
    allowed: ReturnRange | None,
    stake: Fraction | None,
    *,
    requires_all: bool = False,
) -> ParSheet:
    games, left_out = [], []
    for spec in specs:
        play, open_book = play_of(spec), toolkit_of(spec.family).bet_book
        if play is None or open_book is None:
            left_out.append(
                (spec, "it is a banner, which pays no money; the table command has its odds")
            )
        elif not play.has_bets:
            left_out.append((spec, "it is for rounds only, and has no bets"))
        else:
            games.append(_game_sheet(spec, open_book(spec, stake), allowed))
    return ParSheet(games, left_out, allowed, stake, requires_all)


class _Rows:
    """A game's rows, in the order in which they were asked for."""

    def __init__(self, book: BetBook) -> None:
        self._book = book
        self.rows: list[ParRow] = []
        self.priced: list[Priced] = []
        self.by_key: dict[Hashable, ParRow] = {}
        self._cost = 0
        self.is_cut_short = False

    def while_affordable(self, bets: Iterable[Values]) -> Iterator[Values]:
        for bet in bets:
            if self._cost > _ALLOWANCE_FOR_ROWS and self._book.key(bet) not in self.by_key:
                self.is_cut_short = True
                return
            yield bet

    def add(self, bet: Values) -> ParRow:
        book = self._book
        self._cost += book.cost_of_row(bet)
        self.rows.append(row := ParRow(book.name(bet), book.terms(bet), book.figures(bet)))
        if row.value is not None:
            self.priced.append(Priced(bet, row.value))
        return self.by_key.setdefault(book.key(bet), row)

    def of(self, bet: Values) -> ParRow:
        """The row of a bet with the same prizes, which is added if there is none."""
        return self.by_key.get(self._book.key(bet)) or self.add(bet)


def _game_sheet(spec: Spec, book: BetBook, allowed: ReturnRange | None) -> GameSheet:
    survey, shown = Survey(book), _Rows(book)
    with book.bounded_work():
        seen = set()
        for bet in shown.while_affordable(book.published()):
            if (identity := (book.name(bet), book.key(bet))) not in seen:
                seen.add(identity)
                shown.add(bet)
        if survey.size <= _FEW_BETS:
            for bet in shown.while_affordable(survey.bets()):
                shown.of(bet)
    check = _check(spec, book, survey, shown, allowed) if allowed else None
    ends, is_proved = survey.extremes(shown.priced)
    span = (ends[0].value, ends[1].value) if ends else None
    if span and span[0] != span[1]:
        for end, mark in zip(ends, ("lowest", "highest"), strict=True):
            shown.of(end.bet).marks.append(mark)
    if allowed and check:
        for row in shown.rows:
            if row.value is not None and allowed.excludes(row.value, row.value):
                row.marks.append("outside")
        # A row can be a bet that the check did not reach.
        in_rows = sum("outside" in row.marks for row in shown.by_key.values())
        if in_rows and not check.outside:
            check = check._replace(checked=check.checked + in_rows, outside=in_rows)
    notes = list(book.notes())
    if shown.is_cut_short or survey.unlisted or survey.size > max(_FEW_BETS, len(shown.rows)):
        notes.insert(0, "The game has too many bets to list, so the rows are a selection.")
    if _lacks_payout_formula(spec, book):
        notes.append("The figures leave out payout.formula; --stake gives them with it.")
    return GameSheet(spec, shown.rows, span, is_proved and not any(book.other_bets()), notes, check)


def _check(
    spec: Spec, book: BetBook, survey: Survey, shown: _Rows, allowed: ReturnRange
) -> RangeCheck:
    """Holds every bet to the range, and gives a row to those that are furthest outside."""
    result = survey.outside(allowed)
    worst = sorted(result.found, key=lambda each: -allowed.excess(each.value, each.value))
    with book.bounded_work():
        for bet in shown.while_affordable(each.bet for each in worst[:_MOST_ADDED_OUTSIDE]):
            shown.of(bet)
    unchecked = [Unchecked(count, reason) for reason, count in result.left.items()]
    others = list(book.other_bets())
    if survey.unlisted:
        others.append(f"the rest of its bets, as {survey.unlisted}")
    if _lacks_payout_formula(spec, book):
        others.append("what payout.formula does to the returns, which needs --stake")
    unchecked += (Unchecked(None, each) for each in others)
    return RangeCheck(result.settled, result.outside, unchecked)


def _lacks_payout_formula(spec: Spec, book: BetBook) -> bool:
    return book.stake is None and bool(spec.document["payout"]["formula"])
