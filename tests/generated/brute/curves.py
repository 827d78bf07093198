"""Curves and Limbo: rounds, bets and odds (docs/curves.md)."""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random

from generated.brute.arithmetic import Rejected, calculate, number
from generated.brute.candidates import field_numbers
from generated.brute.draws import targets
from generated.brute.money import Money
from generated.brute.seeds import Source
from generated.brute.words import LISTED_BITS, Words

_FINE = 2**160
"""So many draws stand for a continuous one: they move a chance by less than 10⁻⁴⁰."""


class Curve:
    """A curve under one choice of its fields."""

    def __init__(self, spec, setting):
        self.spec, self.setting = spec, setting
        self.source, self.words = Source(spec["seeds"]), Words(spec.get("draw", {}))
        self.doubles = spec.get("arithmetic") == "binary64"
        self.numbers = field_numbers(spec, setting)
        if "rtp" in spec:
            self.numbers["rtp"] = number(spec["rtp"])
        self.instant = int(spec["outcome"].get("instant", 0))
        self.least = number(spec.get("min", 0))
        self.limit = int(self.words.limit(self.words.modulo))
        if self.instant and "min" not in spec:
            self.least = min(self._shown_at_the_ends(), default=0)
        has_formula = any("formula" in spec.get(name, {}) for name in ("multiplier", "payout"))
        self.money = Money(spec, "target", self.doubles and has_formula)

    def _shown_at_the_ends(self):
        for word in (0, min(self.limit, self.words.modulo) - 1):
            with suppress(Rejected):
                yield self._shown_by(word)

    def play(self, digest_at):
        digest = digest_at(0)
        is_instant = self.instant and int(digest, 16) % self.instant == 0
        for word in self.words.cut(digest):
            if word < self.limit:
                return self.least if is_instant else self._shown_by(word)
        raise Rejected

    def in_doubles(self, digest_at):
        """What else a round may show under `arithmetic: either`."""
        yield Curve(self.spec | {"arithmetic": "binary64"}, self.setting).play(digest_at)
        for error in ("(1 + 1 / 2**48)", "(1 - 1 / 2**48)"):
            nudged = re.sub(r"(floor|ceil)\(", rf"\g<0>{error} * ", self.spec["formula"])
            yield Curve(self.spec | {"formula": nudged}, self.setting).play(digest_at)

    def in_order(self, outcome):
        return outcome

    def _shown_by(self, word):
        return self._shown(
            self.spec["formula"], self.words.variables(word, self.doubles), self.doubles
        )

    def _shown(self, formula, variables, doubles):
        try:
            units = Fraction(calculate(formula, self.numbers | variables, doubles))
        except ZeroDivisionError:
            if "max" not in self.spec:
                raise Rejected from None
            return number(self.spec["max"])
        shown = max(units / 10 ** int(self.spec["outcome"]["decimals"]), self.least)
        return min(shown, number(self.spec.get("max", shown)))

    def bets(self):
        return [{"target": target} for target in targets(self.spec)]

    def _needed(self, bet):
        """The least number shown that wins."""
        is_compared = self.spec.get("edge") == "comparison"
        return bet["target"] / self.numbers["rtp"] if is_compared else bet["target"]

    def wins(self, bet, outcome):
        return outcome >= self._needed(bet)

    def price(self, bet):
        return self.numbers | bet

    def settle(self, bet, outcome):
        return self.price(bet) if self.wins(bet, outcome) else None

    def win_chance(self, bet):
        """The ideal chance, or None if it takes more draws than can be tried."""
        return self.chance_from(self._needed(bet))

    def chance_from(self, low):
        """The ideal chance that at least this is shown."""
        if low <= self.least:
            return 1
        survives = 1 - Fraction(1, self.instant) if self.instant else 1
        if self._is_hyperbola:
            return survives * self._continuous_chance(low)
        if self.words.bits > LISTED_BITS:
            return None
        return survives * Fraction(sum(shown >= low for shown in self._listed), self.limit)

    @cached_property
    def _listed(self):
        return [self._shown_by(word) for word in range(self.limit)]

    @cached_property
    def _without_grid(self):
        """The formula, with a rounding of the draw alone made finer than any digit shown."""
        return re.sub(r"10\*\*8", str(_FINE), self.spec["formula"])

    @cached_property
    def _is_hyperbola(self):
        """Whether the formula is a + b ÷ u or a + b ÷ (1 − u) once its roundings are gone."""
        is_coarse = "round" in self.spec["draw"] and int(self.spec["draw"].get("modulo", 256)) > 100
        if "max" in self.spec["formula"] or is_coarse:
            return False
        smooth = re.sub("floor|ceil", "", self._without_grid).replace("//", "/")
        places = [Fraction(at, 13) for at in (1, 3, 7, 12)]
        values = [calculate(smooth, self.numbers | self._fine(u * _FINE)) for u in places]
        for xs in ([1 / u for u in places], [1 / (1 - u) for u in places]):
            slopes = [
                (y - values[0]) / (x - xs[0]) for x, y in zip(xs[1:], values[1:], strict=True)
            ]
            if max(slopes) - min(slopes) < Fraction(1, 10**30):
                return True
        return False

    def _fine(self, w):
        return {"w": w, "W": _FINE, "u": Fraction(w, _FINE)}

    def _continuous_chance(self, low):
        # A double's error after an inner rounding moves whole steps; before it, only by 10⁻¹⁶.
        doubles = self.doubles and bool(re.search(r"floor\(floor|//", self.spec["formula"]))

        def reaches(w):
            return self._shown(self._without_grid, self._fine(w), doubles) >= low

        below, above = _FINE >> 40, _FINE - (_FINE >> 40)
        if (rises := reaches(above)) == reaches(below):
            return int(rises)
        while above - below > 1:
            middle = (below + above) // 2
            below, above = (below, middle) if reaches(middle) == rises else (middle, above)
        return Fraction(_FINE - above if rises else above, _FINE).limit_denominator(
            10**7 if doubles else 10**18
        )

    def has_true_odds(self, digest):
        moves = {"at", "byte_order"} | (
            {"digits", "stride"} if self.limit < self.words.size else set()
        )
        runs_on = not moves & self.words.draw.keys()
        return self.words.are_independent(digest) and (runs_on or not self.instant)

    @cached_property
    def true(self):
        """The true chance of each number shown, or None if the words are too many to try.

        It is the chance among rounds that are played, and the rejected are under None.
        """
        if self.words.bits > LISTED_BITS:
            return None
        rounds = Counter()
        for word, survivors in enumerate(self._survivors()):
            try:
                rounds[self._shown_by(word)] += survivors
            except Rejected:
                rounds[None] += survivors
        if self.instant:
            rounds[self.least] += self._digests_with_a_draw - rounds.total()
        return {shown: Fraction(count, rounds.total()) for shown, count in rounds.items()}

    @cached_property
    def _digest_bits(self):
        return 4 * len(self.source.digest(self.source.some_inputs(Random(0)), 0))

    @property
    def _digests_with_a_draw(self):
        words, spare_bits = divmod(self._digest_bits, self.words.bits)
        return 2**self._digest_bits - (self.words.size - self.limit) ** words * 2**spare_bits

    def _survivors(self):
        """For each accepted word, how many digests draw it and do not crash at once."""
        if not self.instant:
            return [1] * self.limit
        modulus, size, counts = self.instant, self.words.size, Counter()
        skipped = Counter(word % modulus for word in range(self.limit, size))
        heads = Counter({0: 1})  # the skipped words so far, by their remainder
        for rest in range(self._digest_bits - self.words.bits, -1, -self.words.bits):
            for word, (head, ways) in product(range(modulus), heads.items()):
                start = (head * size + word) << rest
                multiples = (start + 2**rest - 1) // modulus - (start - 1) // modulus
                counts[word] += ways * (2**rest - multiples)
            longer = Counter()
            for (head, ways), (word, words) in product(heads.items(), skipped.items()):
                longer[(head * size + word) % modulus] += ways * words
            heads = longer
        return [counts[word % modulus] for word in range(self.limit)]
