"""The constants of Mines, as wrong answers suggest them."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._core.numbers import input_text
from oracle._families.draws.picking_parameters import picking
from oracle._families.money import parameters as money
from oracle._fitting.constants import Clues, choices, percent, solved
from oracle._fitting.suspects import Input, Suspect
from oracle._rules.mines.spec import MinesSpec

_PRICES = ("multiplier", "payout")


def parameters(clues: Clues[MinesSpec]) -> Iterator[Suspect]:
    yield from picking(clues)
    if clues.op == "layout":
        yield from choices(clues, ("outcome", "first"), ("0", "1"))
    if clues.op in _PRICES:
        yield from money.parameters(clues, with_multiplier=True)
        yield from _rtps(clues)


def _rtps(clues: Clues[MinesSpec]) -> Iterator[Suspect]:
    """A case may give its own RTP, which wrong code ignores, or leave it to a wrong default."""

    def fixed(rtp: Fraction) -> Suspect:
        def rewrite(op: str, input: Input) -> Input:
            return {**input, "rtp": input_text(rtp)} if op.endswith(_PRICES) else input

        return clues.parameter({("rtp",): percent(rtp)}, rewrite=rewrite)

    def default(rtp: Fraction) -> Suspect:
        return clues.parameter(
            {("rtp",): percent(rtp)}, found=f"{percent(rtp)} if a case gives none"
        )

    yield from solved(clues, fixed, clues.spec.rtp)
    yield from solved(clues, default, clues.spec.rtp)
