"""Rounds of a curve, and bets on a target."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._core.numbers import decimal_text
from oracle._rules.curve import counting, odds, rounds
from oracle._rules.curve.fields import TARGET, shown_field
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._rules.money import Amount, Money
from oracle._rules.play import Play
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round


class CurvePlay(Play):
    """An outcome is a count of the spec's smallest unit."""

    spec: CurveSpec
    outcome = shown_field("outcome")
    bet_fields = (TARGET,)

    def __init__(self, spec: CurveSpec) -> None:
        super().__init__(spec)
        self.payout_rule, self.cut_places = spec.payout, spec.decimals
        self.from_digest = self._shown = rounds.shown_from_digest(spec)

    def outcome_of(self, round: Round, values: Values) -> int:
        return self._shown(seeds.digest(self.spec.seeds, round))

    def show(self, outcome: int) -> str:
        return rounds.shown_text(self.spec, outcome)

    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        spec, digest = self.spec, seeds.digest(self.spec.seeds, round)
        outcome, draw = rounds.outcome(spec, digest), spec.draw
        yield "digest", digest.hex()
        if spec.instant:
            verb = "is" if outcome.is_instant else "is not"
            yield "instant", f"the digest {verb} divisible by {spec.instant}"
        if outcome.skipped:
            yield "skipped", f"{outcome.skipped} word(s) of {draw.skip_from} or more"
        rounded = f", rounded to {decimal_text(draw.u(outcome.draw))}" if draw.rounding else ""
        yield "draw", f"w = {outcome.draw}, u = w / {draw.size}{rounded}"
        yield "formula", f"{spec.formula.text}, rtp = {decimal_text(spec.rtp)}, {spec.arithmetic}"
        yield "result", "division by zero" if outcome.unclamped is None else outcome.unclamped
        yield "clamps", f"{spec.min} to {spec.max or 'no cap'}"
        yield "shown", f"×{self.show(outcome.shown)}"

    def multiplier(self, outcome: int, bet: Values) -> Money:
        wins = rounds.wins(self.spec, Fraction(outcome, self.spec.scale), bet["target"])
        return Money(Amount(), bet["target"] if wins else Fraction(0), capped=False)

    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        return [(self.win_chance(bet["target"]), Money(Amount(), bet["target"], capped=False))]

    def win_chance(self, target: Fraction) -> Fraction:
        return odds.win_chance(self.spec, target)

    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        return [(counting.true_win_chance(self.spec, bet["target"]),) * 2]
