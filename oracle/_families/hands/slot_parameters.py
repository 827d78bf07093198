"""Other constants of a slot that wrong answers suggest: cells, multipliers and free spins."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._fitting.constants import Clues, choices, solved, to_digits, value_at
from oracle._fitting.observation import Observation, number
from oracle._fitting.suspects import Path, Suspect
from oracle._rules.fields import STAKE, read_fields
from oracle._rules.hands.deal import given_deal
from oracle._rules.hands.slot import Slot
from oracle._rules.hands.spec import HandSpec

_MOST_CELLS = 12
_ANSWERS_READ = 60
_USUAL_SPINS = (5, 8, 10, 12, 15, 20, 25)


def parameters(clues: Clues[HandSpec], slot: Slot) -> Iterator[Suspect]:
    machine, free = slot.machine, slot.machine.free_spins
    if clues.op == "payout":
        yield from _cells(clues, slot)
    if clues.op in ("payout", "rtp"):
        paths: list[Path] = [("wild_multiplier",), ("free_spins", "multiplier")]
        for path in (*paths, ("free_spins", "buy")):
            if stated := value_at(clues.spec, path):
                yield from solved(clues, partial(_set_to, clues, path), stated)
    if clues.op in ("payout", "round"):
        rows = (str(row) for row in range(machine.rows) if row != machine.stop_row)
        yield from choices(clues, ("stop_row",), rows)
    if free and clues.op in ("payout", "round", "rtp"):
        spins = free.spins - 1, free.spins + 1, *_USUAL_SPINS
        yield from choices(clues, ("free_spins", "spins"), map(str, spins))
        scatters = free.scatters - 1, free.scatters + 1
        yield from choices(clues, ("free_spins", "scatters"), map(str, scatters))


def _cells(clues: Clues[HandSpec], slot: Slot) -> Iterator[Suspect]:
    """For each cell that a wrong payout used, the value that would have given that payout."""
    found = Counter[tuple[Path, Fraction]]()
    for seen in clues.missed[:_ANSWERS_READ]:
        given, right = number(seen.output), number(clues.rival.predict(seen))
        if given is None or right is None:
            continue
        with suppress(InvalidInput):
            used = _used(clues.spec, slot, seen)
            for path, weight in used.items():
                if weight and (cell := value_at(clues.spec, path)):
                    value = cell + (given - right) / weight
                    value = Fraction(0) if abs(value) < cell / 10**8 else to_digits(value, 8)
                    # An answer that rests on one cell alone says the most about it.
                    found[path, value] += 0 if value < 0 else 1 if len(used) > 1 else _MOST_CELLS
    for (path, value), _ in (+found).most_common(_MOST_CELLS):
        yield _set_to(clues, path, value)


def _set_to(clues: Clues[HandSpec], path: Path, value: Fraction) -> Suspect:
    return clues.parameter({path: input_text(value)})


def _used(spec: HandSpec, slot: Slot, seen: Observation) -> dict[Path, Fraction]:
    """How much the payout grows for each unit that each cell does."""
    machine = slot.machine
    bet = read_fields(spec, (slot.supply, *slot.choices, STAKE), seen.case.input, "a bet")
    played = slot.play(given_deal(spec.draw, bet["stops"], "stops"), bet)
    used: dict[Path, Fraction] = {}
    for stops, weight in zip(played.shown, slot.weights(played), strict=True):
        shares: list[tuple[Path, Fraction]] = [
            (
                ("line_pays", win.symbol, str(win.length)),
                machine.line_pay(win) / win.cell / bet["lines"],
            )
            for win in machine.wins(stops, bet["lines"]).values()
        ]
        if machine.scatter_pay(scatters := machine.scatters(stops)):
            shares.append((("scatter_pays", str(scatters)), Fraction(1)))
        for path, share in shares:
            used[path] = used.get(path, 0) + share * weight * bet["stake"]
    return used
