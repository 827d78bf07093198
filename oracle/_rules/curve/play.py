"""Rounds of a curve, and bets on a target.

The odds are imported only when they are asked for, as `verify` needs none and must start quickly.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from oracle._core.numbers import decimal_text
from oracle._rules.curve import bets, rounds
from oracle._rules.curve.fields import TARGET, round_fields, shown_field
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._rules.money import Amount, Money, Variables
from oracle._rules.play import Play
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.words import DIGIT_BITS

if TYPE_CHECKING:
    from oracle._rules.enclosure import Enclosure

_LOST = Money(Amount(), Fraction(0), capped=False)


class CurvePlay(Play):
    """A curve's rounds and bets. An outcome is a count of the spec's units."""

    spec: CurveSpec
    outcome = shown_field("outcome")

    def __init__(self, spec: CurveSpec) -> None:
        super().__init__(spec, spec.money)
        self.round_fields, self.cut_places = round_fields(spec), spec.decimals
        self.has_bets, self.bet_fields = spec.has_bets, (TARGET,) if spec.has_bets else ()
        if not spec.options:
            self.from_digest = rounds.shown_from_digest(spec)

    def outcome_of(self, round: Round, values: Values) -> int:
        digest = seeds.digest(self.spec.seeds, round)
        if self.from_digest:
            return int(self.from_digest(digest))
        return rounds.play_round(self.spec.at(values), digest).shown

    def show(self, outcome: int) -> str:
        return rounds.shown_text(self.spec, outcome)

    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        spec, digest = self.spec.at(values), seeds.digest(self.spec.seeds, round)
        played, draw = rounds.play_round(spec, digest), spec.draw
        yield "digest", digest.hex()
        if spec.instant:
            verb = "is" if played.is_instant else "is not"
            yield "instant", f"the digest {verb} divisible by {spec.instant}"
        if played.skipped:
            yield "skipped", f"{played.skipped} word(s) of {draw.accept_below} or more"
        if not draw.cut.is_plain:
            yield "word", self._word_place(digest, played.skipped)
        rounded = f", rounded to {decimal_text(draw.u(played.draw))}" if draw.rounding else ""
        yield "draw", f"w = {played.draw}, u = w / {draw.size}{rounded}"
        numbers = {"rtp": spec.stated_rtp, **spec.numbers}
        given = (f"{k} = {decimal_text(v)}" for k, v in numbers.items() if v is not None)
        yield "formula", ", ".join((spec.formula.text, *given, spec.arithmetic.value))
        yield "result", "division by zero" if played.unclamped is None else played.unclamped
        yield "clamps", f"{spec.min} to {spec.max or 'no cap'}"
        yield "shown", f"×{self.show(played.shown)}"

    def _word_place(self, digest: bytes, skipped: int) -> str:
        cut = self.spec.draw.cut
        starts = cut.starts_in(digest)
        if skipped == len(starts):
            return "the spec's last word"
        digit, within = divmod(starts[skipped], DIGIT_BITS)
        place = f"bit {starts[skipped]}" if within else f"digit {digit}"
        order = ", little-endian" if cut.is_little_endian else ""
        return f"{cut.bits} bits from {place}{order}"

    def multiplier(self, outcome: int, bet: Values) -> Money:
        spec, target = self.spec.at(bet), bet["target"]
        return bets.prize(spec, target) if bets.wins(spec, outcome, target) else _LOST

    def flags(self, outcome: int, values: Values) -> set[str]:
        target = values.get("target")
        is_tie = target and outcome == bets.least_winning(self.spec.at(values), target)
        return {"win-boundary"} if is_tie else set()

    def variables(self, bet: Values) -> Variables:
        return bets.variables(self.spec.at(bet), bet["target"])

    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        return [(self.win_chance(bet), bets.prize(self.spec.at(bet), bet["target"]))]

    def win_chance(self, bet: Values) -> Fraction:
        from oracle._rules.curve import odds

        return odds.win_chance(self.spec.at(bet), bet["target"])

    def enclosed_odds(self, spec: CurveSpec, target: "Enclosure") -> "Enclosure":
        """1 ÷ `win_chance`, over a stretch of settled targets that no clamp decides."""
        from oracle._rules.curve import odds

        return odds.enclosed_odds(spec, target.scaled(spec.scale / spec.worth).ceil())

    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        from oracle._rules.curve import counting

        chance = counting.true_win_chance(self.spec.at(bet), bet["target"])
        return [(chance, chance)]
