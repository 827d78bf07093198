"""What an audit needs of a spec, all of it taken from the spec's Play."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from oracle._audit.ledger import BetOdds
from oracle._audit.luck.bias import UNKNOWN_BIAS, Bias
from oracle._audit.luck.wagers import Prizes
from oracle._core.errors import InvalidInput, OracleError
from oracle._rules import games
from oracle._rules.fields import Field, Values
from oracle._rules.games import play_of, seeded_operation
from oracle._rules.money import Money, finish
from oracle._rules.play import Play
from oracle._rules.spec import NAMED_FAMILIES, Family, Spec

_REMEMBERED = 1 << 14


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
        self._odds: dict[tuple[Any, ...], BetOdds | None] = {}
        self._ways = lru_cache(_REMEMBERED)(self._ways_of)
        self._joint = lru_cache(_REMEMBERED)(self._joint_odds)
        rule = play.payout_rule
        self._finish = None if rule == type(rule)() else lambda amount: finish(rule, amount).value

    def odds(self, bet: Values) -> BetOdds | None:
        """Which tiles or numbers a bet lists changes nothing but how many there are."""
        key = tuple([len(v) if type(v) is tuple else v for v in bet.values()])
        if key not in self._odds:
            self._odds[key] = self._priced(bet)
        return self._odds[key]

    def _priced(self, bet: Values) -> BetOdds | None:
        play = self.play
        try:
            won = play.prizes(bet)
        except InvalidInput:
            # A lost bet can list picks after its last, more than any win could have.
            steps = bet[self.steps_field.name] if self.steps_field else None
            if self.steps_field and isinstance(steps, tuple) and len(steps) > 1:
                return self.odds(bet | {self.steps_field.name: steps[:-1]})
            return None
        chances = [chance for chance, _ in won]
        pairs = [(play.factor(multiplier), chance) for chance, multiplier in won]

        @cache
        def bias() -> Bias:
            with suppress(InvalidInput):
                return Bias.of(chances, play.true_chances(bet))
            return UNKNOWN_BIAS

        lost = Fraction(0), 1 - sum(chances, Fraction(0))
        return BetOdds(Prizes.of([*pairs, lost]), self._finish, bias)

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
        if self._finish or not (ways := self._ways(terms)):
            return None
        pairs = [(sum(map(Fraction.__mul__, won, shares), Fraction(0)), c) for won, c in ways]
        return BetOdds(Prizes.of(pairs), None, lambda: Bias(0.0, 1.0, 1.0))

    def _ways_of(self, terms: tuple[Any, ...]) -> list[tuple[tuple[Fraction, ...], Fraction]]:
        """Each way in which the bets can fare together, and its chance."""
        play, bets = self.play, [dict(each) for each in terms]
        ways: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
        for outcome, chance in play.outcomes(bets[0]) or ():
            ways[tuple(play.factor(play.multiplier(outcome, bet)) for bet in bets)] += chance
        return list(ways.items())

    def read(self, field: Field, given: Any, values: Values) -> Any:
        """A label may be in either case, as spreadsheets and people write it."""
        try:
            return field.read(self.spec, given, values)
        except InvalidInput:
            for case in (str.lower, str.upper) if field.form.values == "text" else ():
                with suppress(InvalidInput):
                    return field.read(self.spec, _in_case(given, case), values)
            raise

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
