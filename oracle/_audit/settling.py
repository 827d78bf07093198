"""A bet's multiplier and payout, held against its outcome, and entered in the ledger."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial, reduce
from itertools import count
from operator import add
from typing import Any, NamedTuple, TypeGuard

from oracle._audit.bet import Bet
from oracle._audit.cash_outs import (
    UNTOLD,
    check_cash_out,
    could_cash_out_at,
    is_by_hand,
    may_be_by_hand,
)
from oracle._audit.game import DIFFERS_BY_GUESS, Game, game_of
from oracle._audit.ledger import Account, BetOdds, Ledger
from oracle._audit.precision import ColumnRounding, is_noise, is_noise_between
from oracle._audit.reading.columns import plain_format
from oracle._audit.reading.plain import Cells
from oracle._audit.repeats import compare_currencies, compare_product
from oracle._audit.setting import Setting, currency_of
from oracle._audit.terms import Terms, TermsReader
from oracle._audit.values import Ratio, currency_in, is_blank, text_of
from oracle._core.errors import InvalidInput
from oracle._rules.compare import Shape
from oracle._rules.fields import Values
from oracle._rules.money import Amount, Money

MONEY = frozenset(("multiplier", "best_multiplier", "step_multipliers", "payout", "booked"))
_HIDDEN = "a lost bet hides where it would have been cashed out"
_ZERO, _ONE = Fraction(0), Fraction(1)
_NOTHING = Money(Amount(), _ZERO, capped=False)
_UNUSUAL = frozenset(("parts", "best_multiplier", "booked"))
_FEW_OUTCOMES = 50
_SAME_EDGE = Fraction(1, 2000)
_NUMBERS = Shape("number", 1)
_ORDER = count()


class Price(NamedTuple):
    """What the rules say of one bet, or of several on one round taken together."""

    multiplier: Money
    terms: Values | None
    """None for several."""


class Settler:
    """The check of the amounts of one game's bets, and their ledger."""

    def __init__(
        self, game: Game, setting: Setting, reader: TermsReader, modes: dict[Any, str]
    ) -> None:
        self._game, self._setting, self._modes = game, setting, modes
        self._numbers, self._play = setting.numbers, game.play
        self._reader, self._amount = reader, setting.numbers.amount_of
        self._is_multiplier_right = lru_cache(1 << 12)(partial(_multiplier_fits, self._amount))
        booked_under = setting.rule and setting.rule.booked_under()
        self._books = game_of(booked_under).play if booked_under else game.play
        self._rule = rule = setting.rule
        self._has_product = rule is not None and rule.has_product
        amounts = (row.get(name) for row in setting.sample for name in ("stake", "payout"))
        self._has_units = not rule and any(type(c) is str and currency_in(c) for c in amounts)
        self._is_plain = game.pays_plain_product and game.play.has_bets and not self._has_units
        self._has_cash_outs = (
            game.spec.seeds.shared is not None and game.play.cut_places is not None
        )
        self.ledger = Ledger()
        self.columns: dict[tuple[str, str | None], ColumnRounding] = {}

    def settle(self, bet: Bet) -> None:
        cells = bet.cells
        if self._has_cash_outs and self._settle_by_hand(bet):
            return
        if self._is_plain and _UNUSUAL.isdisjoint(cells) and self._settle_if_exact(bet):
            return
        stake, paid = self._money(cells, "stake"), self._money(cells, "payout")
        price, odds = self._priced(bet, stake, paid)
        if not is_blank(cells.get("multiplier")):
            self._check_multiplier(bet, price, paid)
        if "best_multiplier" in cells and not is_blank(cells["best_multiplier"]):
            self._check_best(bet)
        if "step_multipliers" in cells and self._play.has_bets and not isinstance(bet.round, str):
            self._check_steps(bet, self._reader.bet(cells, bet.round))
        if self._has_product and isinstance(price, str):
            compare_product(bet, self._numbers, self._rule.precision if self._rule else {})
        if self._has_units:
            compare_currencies(bet)
        currency = currency_of(cells)
        if paid is not None:
            owed = self._check_amount(bet, "payout", currency, price, stake, paid)
            if stake is not None:
                self._enter(bet, currency, odds, stake, paid, owed)
        elif stake is not None and self._setting.has("payout"):
            if isinstance(price, str) or price.multiplier.unrounded:
                bet.cannot_check("payout", "its payout is blank")
            else:
                paid = _ZERO
                self._enter(bet, currency, odds, stake, paid, paid)
        if "booked" in cells and (booked := self._money(cells, "booked")) is not None:
            self._check_booked(bet, currency, price, stake, booked, paid)

    def are_plain(self, run: list[Cells]) -> bool:
        """Whether each of these bets just pays one stake times one multiplier."""
        return self._is_plain and all(_UNUSUAL.isdisjoint(c) or _has_one_part(c) for c in run)

    def settle_all_if_exact(
        self, run: list[Cells], rounds: list[Values], outcomes: list[Any]
    ) -> list[str]:
        """Settles every one of these bets or none, and gives the names of the amounts held."""
        stakes, payouts = self._ratios(run, "stake"), self._ratios(run, "payout")
        backed = [cells | cells["parts"][0] if "parts" in cells else cells for cells in run]
        terms = list(filter(_are_usual, map(self._reader.bet, backed, rounds)))
        if not len(stakes) == len(payouts) == len(terms) == len(run):
            return []
        multipliers = list(map(self._multiplier, outcomes, terms))
        factors = [self._play.factor(each).as_integer_ratio() for each in multipliers]
        owed = [(a * c, b * d) for (a, b), (c, d) in zip(stakes, factors, strict=True)]
        if not all(map(is_noise_between, payouts, owed)):
            return []
        has_steps = any("step_multipliers" in cells for cells in run)
        if has_steps and not all(map(self._are_steps_exact, run, outcomes, terms)):
            return []
        has_multipliers = any(cells.get("multiplier") is not None for cells in run)
        if has_multipliers and not self._are_multipliers_exact(run, multipliers):
            return []
        currencies = list(map(currency_of, run))
        accounts = {each: self._account(each) for each in dict.fromkeys(currencies)}
        for currency in accounts:
            self._column("payout", currency, self._play.payout_rule)
        for cells, currency, each, stake, paid, exact in zip(
            run, currencies, terms, stakes, payouts, owed, strict=True
        ):
            accounts[currency].add(each.odds, stake, paid, exact, _time(cells.get("time")))
        return ["multiplier", "payout"] if has_multipliers else ["payout"]

    def _ratios(self, run: list[Cells], name: str) -> list[Ratio]:
        """The amounts of this name that are written plainly."""
        return list(filter(None, map(self._numbers.plain_ratio, [row.get(name) for row in run])))

    def _are_multipliers_exact(self, run: list[Cells], multipliers: list[Money]) -> bool:
        if len(recorded := self._ratios(run, "multiplier")) < len(run):
            return False
        column = self._column("multiplier", None, multipliers[0].rule)
        right = [each.value.as_integer_ratio() for each in multipliers]
        return all(map(column.plainly_admits, recorded, right))

    def _are_steps_exact(self, cells: Cells, outcome: Any, terms: Terms) -> bool:
        if type(recorded := cells.get("step_multipliers")) is not list:
            return recorded is None
        of_outcome = self._play.step_prices(outcome)
        prices = of_outcome or self._game.prices_of_steps(terms.values, terms.odds)
        return all(
            plain and is_noise_between(plain, right.value.as_integer_ratio())
            for plain, right in zip(map(self._numbers.plain_ratio, recorded), prices, strict=False)
        )

    def _settle_if_exact(self, bet: Bet) -> bool:
        """A shortcut in whole numbers, for a bet whose payout is plainly the right product."""
        cells, ratio_of = bet.cells, self._numbers.plain_ratio
        if len(bet.outcomes) != 1 or isinstance(bet.round, str):
            return False
        stake, paid = ratio_of(cells.get("stake")), ratio_of(cells.get("payout"))
        terms = self._reader.bet(cells, bet.round) if stake and paid else ""
        if not (stake and paid and _are_usual(terms)):
            return False
        multiplier = self._multiplier(bet.outcomes[0], terms)
        factor = self._play.factor(multiplier).as_integer_ratio()
        owed = stake[0] * factor[0], stake[1] * factor[1]
        if not is_noise_between(paid, owed):
            return False
        if not factor[0] and ratio_of(cells.get("multiplier")) == (0, 1):
            self._column("multiplier", None, multiplier.rule)
            bet.right("multiplier")
        elif not is_blank(cells.get("multiplier")):
            self._check_multiplier(bet, Price(multiplier, terms.values), _ONE if paid[0] else _ZERO)
        if "step_multipliers" in cells:
            self._check_steps(bet, terms)
        currency = currency_of(cells)
        self._column("payout", currency, self._play.payout_rule)
        bet.right("payout")
        self._account(currency).add(terms.odds, stake, paid, owed, _time(cells.get("time")))
        return True

    def _settle_by_hand(self, bet: Bet) -> bool:
        """Settles a bet that was cashed out by hand, or may have been, and says if it was one."""
        setting, places = self._setting, self._play.cut_places or 0
        is_told = is_by_hand(bet.cells)
        if not (is_told or may_be_by_hand(bet, self._numbers, places)):
            return False
        stake, paid = self._money(bet.cells, "stake"), self._money(bet.cells, "payout")
        currency = currency_of(bet.cells)
        precision = {"multiplier": setting.precision("multiplier")}
        precision["payout"] = setting.precision("payout", currency)
        if not is_told:
            bet.cannot_check("multiplier", UNTOLD)
        check_cash_out(bet, self._numbers, places, precision, is_told=is_told)
        if stake is not None and paid is not None:
            self._enter(bet, currency, None, stake, paid, paid)
        return True

    def _priced(
        self, bet: Bet, stake: Fraction | None, paid: Fraction | None
    ) -> tuple[Price | str, BetOdds | None]:
        if bet.cells.get("parts") is not None:
            return self._price_of_parts(bet, stake)
        terms = self._terms(bet, bet.cells)
        return (
            (terms, None) if isinstance(terms, str) else (self._price(bet, terms, paid), terms.odds)
        )

    def _money(self, cells: Cells, name: str) -> Fraction | None:
        cell = cells.get(name)
        return (
            None
            if is_blank(cell)
            else self._amount(cell if type(cell) is str else text_of(cell, name), name)
        )

    def _terms(self, bet: Bet, cells: Cells) -> Terms | str:
        if not self._play.has_bets:
            return f"{self._game.spec.id} does not settle bets"
        terms = bet.round if isinstance(bet.round, str) else self._reader.bet(cells, bet.round)
        if not isinstance(terms, str) and terms.overrides:
            for name, (value, usual) in terms.overrides.items():
                bet.findings.overrides[name] += 1
                bet.findings.remark(bet.number, f"{name} is {value} here, and {usual} in the spec")
        return terms

    def _price(self, bet: Bet, terms: Terms, paid: Fraction | None) -> Price | str:
        if bet.outcomes and not terms.is_counted:
            multiplier = self._multiplier(bet.outcomes[0], terms)
            if len(bet.outcomes) > 1 and self._multiplier(bet.outcomes[1], terms) != multiplier:
                return "its outcome is recorded too roughly to tell whether it won"
            return Price(multiplier, terms.values)
        claimed = self._money(bet.cells, "multiplier") if paid is None else paid
        if self._game.steps_field and claimed:  # a win has a price, whatever the round was
            return Price(self._play.prizes(terms.values)[0][1], terms.values)
        return "no picks, to tell whether it lost" if bet.outcomes else "no outcome"

    def _multiplier(self, outcome: Any, terms: Terms) -> Money:
        if self._rule and self._rule.has_total_stake:
            won = self._play.factor(self._play.multiplier(outcome, terms.values))
            return Money(Amount(), won / self._play.staked(outcome), capped=False)
        if type(outcome) is not int or not 0 <= outcome < _FEW_OUTCOMES:
            return self._play.multiplier(outcome, terms.values)
        if (known := terms.multipliers.get(outcome)) is None:
            known = terms.multipliers[outcome] = self._play.multiplier(outcome, terms.values)
        return known

    def _price_of_parts(
        self, bet: Bet, stake: Fraction | None
    ) -> tuple[Price | str, BetOdds | None]:
        parts = bet.cells["parts"]
        if not (isinstance(parts, list) and all(isinstance(each, dict) for each in parts)):
            raise InvalidInput("parts must be a list of objects")
        terms = [t for each in parts if isinstance(t := self._terms(bet, bet.cells | each), Terms)]
        bets = [each.values for each in terms]
        if not parts or len(bets) < len(parts):
            return "it is not known what one of its parts backs", None
        stakes = [self._amount(text_of(each.get("stake"), "stake"), "stake") for each in parts]
        odds = terms[0].odds if len(terms) == 1 else self._game.joint_odds(bets, stakes)
        if not bet.outcomes:
            return "no outcome", odds
        if stake is None or not (stake or len(bets) == 1):
            return "it has no stake to share among its parts", odds
        if not is_noise(reduce(add, stakes), stake):
            return "its parts do not add up to its stake", None
        if len(bets) == 1:
            return Price(self._multiplier(bet.outcomes[0], terms[0]), bets[0]), odds
        pairs = zip(bets, stakes, strict=True)
        won = sum((self._play.payout(bet.outcomes[0], *pair).value for pair in pairs), Fraction(0))
        return Price(Money(Amount(), won / stake, capped=False), None), odds

    def _column(self, name: str, currency: str | None, rule: Amount) -> ColumnRounding:
        if (name, currency) not in self.columns:
            precision = self._setting.precision(name, currency)
            if mode := self._modes.get((name, currency)):
                precision = replace(precision, mode=mode)
            places = rule.round.places_for(Fraction(1)) if rule.round else None
            may_be_cut = rule.round is None or "multiplier" in name
            self.columns[name, currency] = ColumnRounding(precision, places, may_be_cut)
        return self.columns[name, currency]

    def _check_multiplier(self, bet: Bet, price: Price | str, paid: Fraction | None) -> None:
        cell = text_of(bet.cells["multiplier"], "multiplier")
        if isinstance(price, str):
            return bet.cannot_check("multiplier", price)
        column = self._column("multiplier", None, price.multiplier.rule)
        plain = self._numbers.plain_ratio(cell)
        if plain and column.plainly_admits(plain, price.multiplier.value.as_integer_ratio()):
            return bet.right("multiplier")
        for each in self._multipliers(bet, price, paid):
            if self._is_multiplier_right(column, cell, each.value.as_integer_ratio()):
                return bet.right("multiplier")
        recorded = self._amount(cell, "multiplier")
        for each in self._multipliers(bet, price, paid):
            if why := self._why_it_may_differ(bet, Price(each, price.terms), column, recorded):
                return bet.cannot_check("multiplier", why)
        right = price.multiplier
        return bet.mismatch("multiplier", cell, right.text, self._hint(price), right.value)

    def _multipliers(self, bet: Bet, price: Price, paid: Fraction | None) -> Iterator[Money]:
        """Some records give a lost bet's price; and where the outcome is a multiplier, that."""
        yield price.multiplier
        is_said = paid == 0 or (paid is None and self._gives_prices and "outcome" in bet.cells)
        if is_said and price.terms and not price.multiplier.unrounded:
            yield from self._game.prices_of_loss(price.terms)
        if (places := self._play.cut_places) is not None and not self._setting.rule:
            yield Money(Amount(), Fraction(bet.outcomes[0], 10**places), capped=False)

    @cached_property
    def _gives_prices(self) -> bool:
        return not self._game.steps_field and all(self._setting.column("multiplier"))

    def _check_best(self, bet: Bet) -> None:
        """The multiplier at the last safe step, as calculators show it."""
        name, steps_field = "best_multiplier", self._game.steps_field
        if not (steps_field and bet.outcomes and isinstance(steps := bet.outcomes[0], int)):
            return bet.cannot_check(name, "no count of safe steps")
        right = Money(Amount(), Fraction(1), capped=False)
        if steps and isinstance(terms := self._terms(bet, {steps_field.name: str(steps)}), Terms):
            right = self._play.multiplier(steps, terms.values)
        recorded = self._numbers.fraction(bet.cells[name], name)
        if self._column(name, None, right.rule).admits(recorded, right.value):
            return bet.right(name)
        return bet.mismatch(name, bet.cells[name], right.text, "", right.value)

    def _check_steps(self, bet: Bet, terms: Terms | str) -> None:
        """Holds the multiplier after each safe step to the price of the steps so far."""
        name, game = "step_multipliers", self._game
        if is_blank(cell := bet.cells[name]) or isinstance(terms, str):
            return
        of_outcome = self._play.step_prices(bet.outcomes[0]) if bet.outcomes else ()
        prices = of_outcome or game.prices_of_steps(terms.values, terms.odds)
        recorded = cell if type(cell) is list else self._numbers.spelt(cell, _NUMBERS, name)
        for taken, (each, right) in enumerate(zip(recorded, prices, strict=False), 1):
            ratio, plain = right.value.as_integer_ratio(), self._numbers.plain_ratio(each)
            if (plain and is_noise_between(plain, ratio)) or is_blank(each):
                continue
            if self._is_multiplier_right(self._step_column, text_of(each, name), ratio):
                continue
            so_far = game.after_steps(terms.values, taken) if not of_outcome else terms.values
            shown = self._amount(text_of(each, name), name)
            if why := self._why_it_may_differ(bet, Price(right, so_far), self._step_column, shown):
                bet.cannot_check(name, why)
                continue
            reached = right
            if bet.outcomes and not of_outcome:
                reached = self._play.multiplier(bet.outcomes[0], so_far)
            # Sites differ in what they show from the losing step on.
            if bet.outcomes and reached.unrounded:
                bet.mismatch(name, each, right.text, f"after step {taken}", right.value)
            return

    @cached_property
    def _step_column(self) -> ColumnRounding:
        precision = self._setting.precision_of_lists("step_multipliers")
        return ColumnRounding(precision, None, may_be_cut=True)

    def _check_amount(
        self,
        bet: Bet,
        name: str,
        currency: str | None,
        price: Price | str,
        stake: Fraction | None,
        recorded: Fraction,
    ) -> Fraction:
        """Gives what is owed, or what is recorded if that cannot be worked out."""
        if isinstance(price, str) or (stake is None and price.multiplier.unrounded):
            bet.cannot_check(name, price if isinstance(price, str) else "no stake")
            return recorded
        play, right = self._books if name == "booked" else self._play, _NOTHING
        if stake and price.multiplier.unrounded:
            if price.terms is None:
                right = Money(Amount(), stake * price.multiplier.unrounded, capped=False)
            else:
                right = play.paid(price.multiplier, stake, price.terms)
        owed, column = right.value, self._column(name, currency, play.payout_rule)
        if (right is _NOTHING and not recorded) or column.admits(recorded, owed):
            bet.right(name)
        elif stake and recorded < owed and (limit := self._limit_reached(stake, recorded)):
            bet.cannot_check(name, f"the house may have capped it, by the assumption {limit}")
            return recorded
        elif why := self._why_paid_otherwise(bet, price, column, stake or _ZERO, recorded):
            bet.cannot_check(name, why)
            return recorded
        else:
            bet.mismatch(name, bet.cells[name], right.text, self._hint(price), owed)
        return owed

    def _why_paid_otherwise(
        self, bet: Bet, price: Price, column: ColumnRounding, stake: Fraction, paid: Fraction
    ) -> str | None:
        play, has_multiplier = self._play, not is_blank(bet.cells.get("multiplier"))
        may_be_cashed_out = self._has_cash_outs and stake and bet.outcomes and not has_multiplier
        places = play.cut_places or 0
        if may_be_cashed_out and could_cash_out_at(paid / stake, bet, self._numbers, places):
            return UNTOLD

        def owed_at(multiplier: Fraction) -> Fraction:
            money = Money(Amount(), multiplier, capped=False)
            return play.paid(money, stake, price.terms).value if price.terms else stake * multiplier

        why = self._why_it_may_differ(bet, price, column, paid, owed_at)
        is_product = not play.cut_places and (not self._rule or self._rule.precision)
        if why and paid and is_product and not bet.is_wrong_in("payout"):
            precision = {"multiplier": self._setting.precision("multiplier")}
            precision["payout"] = self._setting.precision("payout", currency_of(bet.cells))
            if all(play.staked(each) == 1 for each in bet.outcomes):
                compare_product(bet, self._numbers, precision)
        return why

    def _why_it_may_differ(
        self,
        bet: Bet,
        price: Price,
        column: ColumnRounding,
        recorded: Fraction,
        amount_at: Callable[[Fraction], Fraction] = Fraction,
    ) -> str | None:
        """Why an honest house may pay otherwise. It must still pay the multiplier that it shows."""
        right, terms = price.multiplier.value, price.terms or {}
        guesses = self._game.guesses("payout", bet.outcomes, terms, price.multiplier)
        for name, guess in guesses.items():
            if leeway := guess.leeway:
                if not right or (leeway.lower_by and self._shows_edge(bet, terms)):
                    continue
                # A copy, since a column learns its rounding from what it admits.
                is_within = any(
                    least <= recorded <= most or deepcopy(column).admits(recorded, least)
                    for least, most in (map(amount_at, span) for span in leeway.spans(right))
                )
                if not (is_within or (leeway.any_win and recorded > 0)):
                    continue
                if recorded < amount_at(right):
                    remark = f"it pays less than the spec does, which {name} leaves open"
                    bet.findings.remark(bet.number, remark)
            if self._rule and self._has_product and not bet.is_wrong_in("payout"):
                compare_product(bet, self._numbers, self._rule.precision)
            return DIFFERS_BY_GUESS.format(name)
        return None

    def _shows_edge(self, bet: Bet, terms: Values) -> bool:
        """Whether the row itself states the edge at which it was priced."""
        if "rtp" in terms and not is_blank(bet.cells.get("rtp")):
            return True
        if terms and not is_blank(cell := bet.cells.get("edge_percent")):
            with suppress(InvalidInput):
                edge = self._numbers.fraction(str(cell).rstrip("%"), "edge_percent") / 100
                return "rtp" in terms or abs(1 - edge - self._play.expected(terms)) < _SAME_EDGE
        return False

    def _limit_reached(self, stake: Fraction, paid: Fraction) -> str | None:
        assumptions = self._game.spec.assumptions.items()
        return next((name for name, each in assumptions if each.may_cap(stake, paid)), None)

    def _check_booked(
        self,
        bet: Bet,
        currency: str | None,
        price: Price | str,
        stake: Fraction | None,
        booked: Fraction,
        paid: Fraction | None,
    ) -> None:
        self._check_amount(bet, "booked", currency, price, stake, booked)
        if paid is not None and booked != paid and not bet.wrong:
            cells = bet.cells
            remark = f"the wallet gets {cells['payout']} where {cells['booked']} is booked"
            said = (each for each in bet.findings.remarks if each.startswith("the wallet gets"))
            if next(said, remark) != remark:
                remark = "the wallet and the books differ in the same way"
            bet.findings.remark(bet.number, remark)

    def _hint(self, price: Price) -> str:
        if price.multiplier.unrounded or not self._game.steps_field:
            return ""
        return plain_format()["losses"][self._game.spec.game].choice("the bet lost")

    def _enter(
        self,
        bet: Bet,
        currency: str | None,
        odds: BetOdds | None,
        stake: Fraction,
        paid: Fraction,
        owed: Fraction,
    ) -> None:
        account = self._account(currency)
        is_wrong = bet.is_wrong_in("payout")
        amounts = stake, paid, paid if is_wrong else owed
        staked, received, exact = (each.as_integer_ratio() for each in amounts)
        account.add(odds, staked, received, exact, _time(bet.cells.get("time")))
        if is_wrong and owed > paid:
            account.short.add(owed - paid)

    def _account(self, currency: str | None) -> Account:
        account = self.ledger.accounts[self._game.spec.game, currency]
        if self._play.hides_cash_out:
            account.why_no_chance = _HIDDEN
        return account


def _multiplier_fits(
    amount_of: Callable[[str, str], Fraction], column: ColumnRounding, cell: str, right: Ratio
) -> bool:
    return column.admits(amount_of(cell, "multiplier"), Fraction(*right))


def _has_one_part(cells: Cells) -> bool:
    """Whether its whole stake is on one part, and nothing else is unusual."""
    match cells.get("parts"):
        case [{"stake": stake}] if _UNUSUAL.intersection(cells) == {"parts"}:
            return bool(stake == cells.get("stake"))
    return False


def _are_usual(terms: Terms | str) -> TypeGuard[Terms]:
    """Whether they are whole, and change none of the spec's constants."""
    return not (isinstance(terms, str) or terms.overrides or terms.is_counted)


def _time(cell: Any) -> float:
    """It only orders the chart. Bets without one come in the order in which they were checked."""
    return (
        float(cell) if type(cell) is str and cell.isdecimal() and len(cell) < 20 else next(_ORDER)
    )
