"""What an audit needs of a spec, all of it taken from the spec's Play."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from operator import mul
from typing import Any, TypeAlias

from oracle._audit.ledger import BetOdds, Payouts
from oracle._audit.luck.bias import UNKNOWN_BIAS, Bias
from oracle._audit.luck.wagers import Prizes
from oracle._core.errors import InvalidInput, OracleError
from oracle._core.numbers import decimal_text
from oracle._rules import games
from oracle._rules.assumptions import Assumption
from oracle._rules.fields import Field, Values
from oracle._rules.games import play_of, seeded_operation
from oracle._rules.money import Amount, Money
from oracle._rules.play import Play
from oracle._rules.spec import NAMED_FAMILIES, Family, Spec

DIFFERS_BY_GUESS = "it differs from the spec's, but that rests on the assumption {}, a guess"
_REMEMBERED = 1 << 14
_STAKES_REMEMBERED = 1 << 6

_Ways: TypeAlias = dict[tuple[Fraction, ...], Fraction]
"""The chance of each way in which several bets can fare, by their multipliers."""


class Game:
    def __init__(self, play: Play) -> None:
        self.play, self.spec = play, play.spec
        self.outcome_name = play.outcome.name
        self.has_list = play.outcome.form.depth > 0
        self.bet_fields = play.bet_fields if play.has_bets else ()
        fields = (*play.seed_fields, play.outcome, *play.round_fields, *self.bet_fields)
        self.names = {field.name for field in fields}
        needed = (f for f in reversed(self.bet_fields) if not f.optional)
        self.steps_field = next(needed, None) if play.hides_cash_out else None
        """Where a player may stop at any step, the field that says how far they went."""
        self._odds: dict[Hashable, BetOdds | None] = {}
        self._payouts: dict[Hashable, tuple[Payouts, list[Fraction]] | None] = {}
        self._prices: dict[BetOdds, list[Money]] = {}
        self._ways = lru_cache(_REMEMBERED)(self._ways_of)
        self._joint = lru_cache(_REMEMBERED)(self._joint_odds)
        self.last_sure_draw = {
            name: each.leeway.after_draw
            for name, each in self.spec.assumptions.items()
            if each.unsure_of == "outcome" and each.leeway and each.leeway.after_draw is not None
        }
        """By assumption, the draw after which a round is open."""
        self.pays_plain_product = play.payout_rule == Amount()

    def odds(self, bet: Values) -> BetOdds | None:
        ideal_key, true_key = self.play.odds_keys(bet)
        if true_key not in self._odds:
            if ideal_key not in self._payouts:
                self._payouts[ideal_key] = self._priced(bet)
            if priced := self._payouts[ideal_key]:
                payouts, chances = priced
                self._odds[true_key] = BetOdds(payouts, cache(lambda: self._bias(bet, chances)))
            else:
                self._odds[true_key] = None
        odds = self._odds[true_key]
        # A lost bet can list picks after its last, more than any win could have.
        steps = bet[self.steps_field.name] if odds is None and self.steps_field else None
        if self.steps_field and isinstance(steps, tuple) and len(steps) > 1:
            return self.odds(bet | {self.steps_field.name: steps[:-1]})
        return odds

    def _priced(self, bet: Values) -> tuple[Payouts, list[Fraction]] | None:
        """What a bet pays, and each prize's ideal chance; None if the bet is not offered."""
        play = self.play
        try:
            won = play.prizes(bet)
        except InvalidInput:
            return None
        chances = [chance for chance, _ in won]
        lost = Fraction(0), 1 - sum(chances, Fraction(0))

        @lru_cache(_STAKES_REMEMBERED)
        def at_stake(stake: Fraction) -> Prizes:
            return Prizes.of([*((play.paid(m, stake, bet).value, p) for p, m in won), lost])

        per_unit = Prizes.of([*((play.factor(m), p) for p, m in won), lost])
        return Payouts(per_unit, None if self.pays_plain_product else at_stake), chances

    def _bias(self, bet: Values, chances: Sequence[Fraction]) -> Bias:
        with suppress(InvalidInput):
            return Bias.of(chances, self.play.true_chances(bet))
        return UNKNOWN_BIAS

    def after_steps(self, bet: Values, count: int) -> Values:
        """The bet of a player who stopped after so many of this one's steps."""
        assert self.steps_field
        steps = bet[self.steps_field.name]
        return bet | {self.steps_field.name: steps[:count] if isinstance(steps, tuple) else count}

    def prices_of_steps(self, bet: Values, odds: BetOdds | None) -> list[Money]:
        """The multiplier after each step, had all been safe. Bets with the same odds share them."""
        if self.steps_field is None or odds is None:
            return []
        if odds not in self._prices:
            steps, prices = bet[self.steps_field.name], self._prices.setdefault(odds, [])
            with suppress(InvalidInput, ValueError):  # they end where no single price is offered
                for count in range(1, (len(steps) if isinstance(steps, tuple) else steps) + 1):
                    ((_, price),) = self.play.prizes(self.after_steps(bet, count))
                    prices.append(price)
        return self._prices[odds]

    def prices_of_loss(self, bet: Values) -> Iterator[Money]:
        """What a lost bet would have paid; and where it goes step by step, what it had reached."""
        bets = [bet]
        if self.steps_field and isinstance(steps := bet[self.steps_field.name], tuple):
            bets.append(bet | {self.steps_field.name: steps[:-1]})
        for each in bets:
            with suppress(InvalidInput):
                if len(won := self.play.prizes(each)) == 1:
                    yield won[0][1]

    def joint_odds(self, bets: Sequence[Values], stakes: Sequence[Fraction]) -> BetOdds | None:
        """Several bets on one round, for each unit of their stakes together."""
        total = sum(stakes, Fraction(0))
        if not total:
            return self.odds(bets[0])
        terms = tuple(tuple(bet.items()) for bet in bets)
        return self._joint(terms, tuple(stake / total for stake in stakes))

    def _joint_odds(self, terms: tuple[Any, ...], shares: tuple[Fraction, ...]) -> BetOdds | None:
        ways, bias = self._ways(terms)
        if not (ways and self.pays_plain_product):
            return None
        pairs = [(sum(map(mul, won, shares), Fraction(0)), chance) for won, chance in ways.items()]
        return BetOdds(Payouts(Prizes.of(pairs), None), lambda: bias)

    def _ways_of(self, terms: tuple[Any, ...]) -> tuple[_Ways, Bias]:
        """Each way in which the bets can fare together with its ideal chance, and their bias."""
        play, bets = self.play, [dict(each) for each in terms]
        true_chances = play.outcomes(bets[0], true=True)
        ideal: _Ways = defaultdict(Fraction)
        true: _Ways = defaultdict(Fraction)
        for outcome, chance in (play.outcomes(bets[0]) or {}).items():
            way = tuple(play.factor(play.multiplier(outcome, bet)) for bet in bets)
            ideal[way] += chance
            true[way] += true_chances[outcome] if true_chances else 0
        if not true_chances:
            return ideal, UNKNOWN_BIAS
        return ideal, Bias.of(list(ideal.values()), [(each, each) for each in true.values()])

    def read(self, field: Field, given: Any, values: Values) -> Any:
        """A label may be in either case, as spreadsheets and people write it."""
        try:
            return field.read(self.spec, given, values)
        except InvalidInput:
            for case in (str.lower, str.upper) if field.form.values == "text" else ():
                with suppress(InvalidInput):
                    return field.read(self.spec, _in_case(given, case), values)
            raise

    def guesses(
        self, what: str, outcomes: Sequence[Any], values: Values, multiplier: Money | None = None
    ) -> dict[str, Assumption]:
        """The assumptions that are unsure of the `outcome` or `payout` of bets such as this."""
        guesses = {n: each for n, each in self.spec.assumptions.items() if each.unsure_of == what}
        if not guesses:
            return {}
        about = {flag for outcome in outcomes for flag in self.play.flags(outcome, values)}
        known = {name: _plain(value) for name, value in values.items()}
        if multiplier is not None:
            about.add(f"{self.spec.game}.payout")
            known["multiplier"] = _plain(multiplier.value)
        return {n: each for n, each in guesses.items() if each.is_unsure(about, known.get)}

    def guess_behind_every_round(self) -> str | None:
        drawn = seeded_operation(self.spec).name
        for name, each in self.spec.assumptions.items():
            is_whole = not (each.when or each.leeway)
            if each.unsure_of == "outcome" and is_whole and drawn in each.applies_to:
                return name
        return None

    def assumptions(self, checked: Collection[str]) -> dict[str, str]:
        """Those that checking these fields relied on."""
        spec, drawn = self.spec, seeded_operation(self.spec).name
        behind = {
            "server_seed_hash": "seed.commit",
            self.outcome_name: drawn,
            "multiplier": self.play.multiplier_op or f"{spec.game}.payout",
            "payout": f"{spec.game}.payout",
        }
        ops = [behind.get(name, drawn) for name in checked]
        return {
            name: text for op in ops for name, text in spec.assumptions_behind(op, {op}).items()
        }


def _plain(value: Any) -> Any:
    return decimal_text(value) if isinstance(value, Fraction) else value


def _in_case(given: Any, case: Any) -> Any:
    return [_in_case(each, case) for each in given] if isinstance(given, list) else case(given)


@lru_cache(maxsize=128)
def game_of(spec: Spec) -> Game:
    play = play_of(spec)
    if play is None:
        raise OracleError(f"audit checks the rounds of casino games, and {spec.id} has none")
    return Game(play)


@cache
def built_in_games() -> list[str]:
    """Those that have rounds."""
    return [game for game in games.built_in_games() if NAMED_FAMILIES.get(game) is not Family.GACHA]
