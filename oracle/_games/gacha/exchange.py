"""Featured items with an exchange, solved exactly as a Markov chain over what is still missing."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import product

from oracle._core.errors import InvalidInput
from oracle._core.numbers import published
from oracle._games.gacha.banner import Banner, Machine, draw_bands
from oracle._games.gacha.rules import Band, ExchangeSpec

MAX_PULLS = 10_000
MAX_STATES = 5_000
MAX_WORK = 2 * 10**11
"""States × pulls² × bits that a pull adds to each numerator: about ten seconds."""


class ExchangeBanner(Banner):
    def __init__(self, spec: ExchangeSpec, wanted: tuple[int, ...], player: str, exchange: int):
        self._wanted = dict(zip(spec.items, wanted, strict=True))
        self._player = spec.players[player]
        self._exchange = exchange
        self.fields = {**self._wanted, "player": player, "exchange": exchange}
        self._horizon = sum(wanted) * exchange
        states = math.prod(count + 1 for count in wanted)
        if self._horizon > MAX_PULLS or states > MAX_STATES:
            raise InvalidInput(
                f"the banner is too large to solve: it has {states:,} states and up to "
                f"{self._horizon:,} pulls, and the limits are {MAX_STATES:,} and {MAX_PULLS:,}"
            )
        # State 0 misses everything, and every move leads to a later state.
        self._states = list(product(*(range(count, -1, -1) for count in wanted)))
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._moves = [list(self._progress(state)) for state in self._states]
        widths = (high - low for moves in self._moves for low, high, _ in moves)
        self._denominator = math.lcm(*(width.denominator for width in widths))
        if states * self._horizon**2 * self._denominator.bit_length() > MAX_WORK:
            raise InvalidInput(
                f"the banner is too large to solve: {states:,} states over {self._horizon:,} "
                "pulls; ask for fewer items or an earlier exchange"
            )

    def _bands(self, missing: Mapping[str, int]) -> Mapping[str, Band]:
        for item, bands in self._player.once_complete.items():
            if missing[item] == 0:
                return bands
        return self._player.bands

    def _progress(self, state: tuple[int, ...]) -> Iterator[tuple[Fraction, Fraction, int]]:
        """(low, high, next state): a draw with low ≤ u < high gives a missing item."""
        missing = dict(zip(self._wanted, state, strict=True))
        start = Fraction(0)
        for item, band in self._bands(missing).items():
            if missing[item]:
                fresh = Fraction(missing[item], self._wanted[item]) if band.duplicates else 1
                after = tuple(count - (name == item) for name, count in missing.items())
                yield start, start + band.rate * band.featured * fresh, self._numbers[after]
            start += band.rate

    @cached_property
    def _done_from(self) -> list[int]:
        """The exchange is spent last, so a player is done once it covers all that is missing."""
        return [sum(state) * self._exchange for state in self._states]

    @cached_property
    def _unfinished(self) -> list[int]:
        """P(more than n pulls) × denominator**n, for each n until that is 0."""
        denominator = self._denominator
        moves = [
            [(int((high - low) * denominator), to) for low, high, to in row] for row in self._moves
        ]
        stays = [denominator - sum(weight for weight, _ in row) for row in moves]
        mass = [1] + [0] * (len(moves) - 1)
        live = list(reversed(range(len(moves) - 1)))  # later states first: update in place
        unfinished = [1]
        while unfinished[-1]:
            for state in live:
                here = mass[state]
                for weight, target in moves[state]:
                    mass[target] += here * weight
                mass[state] = here * stays[state]
            pulls = len(unfinished)
            if pulls % self._exchange == 0:
                live = [state for state in live if self._done_from[state] > pulls]
                moves = [[m for m in row if self._done_from[m[1]] > pulls] for row in moves]
            unfinished.append(sum(map(mass.__getitem__, live)))
        return unfinished

    @cached_property
    def most(self) -> int:  # type: ignore[override]
        return len(self._unfinished) - 1

    def cdf(self, pulls: int) -> Decimal:
        if pulls >= self.most:
            return Decimal(1)
        return published(1 - Fraction(self._unfinished[pulls], self._denominator**pulls))

    def _quantile_below_one(self, q: Fraction) -> int:
        allowed, scale = (1 - q).as_integer_ratio()

        def reached(pulls: int) -> bool:
            return bool(self._unfinished[pulls] * scale <= allowed * self._denominator**pulls)

        return bisect_left(range(self.most), True, key=reached)

    def moments(self) -> tuple[Fraction, Fraction]:
        # E[T] = Σ P(T > n) and E[T²] = Σ (2n + 1) P(T > n), both by Horner's rule.
        first = second = 0
        for pulls, unfinished in enumerate(self._unfinished):
            first = first * self._denominator + unfinished
            second = second * self._denominator + (2 * pulls + 1) * unfinished
        scale = self._denominator**self.most
        return Fraction(first, scale), Fraction(second * scale - first * first, scale * scale)

    def possible(self, up_to: int) -> list[int]:
        left = self._unfinished
        pulls = range(1, min(up_to, self.most) + 1)
        return [n for n in pulls if left[n] != left[n - 1] * self._denominator]

    def machine(self) -> Machine:
        rows = []
        for state, moves in enumerate(self._moves):
            bands = [band for low, high, to in moves for band in ((low, state), (high, to))]
            rows.append(draw_bands([*bands, (Fraction(1), state)]))
        limits, targets = zip(*rows, strict=True)
        return Machine(limits, targets, self._done_from)
