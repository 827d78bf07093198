"""The constants of a declared draw, as wrong answers suggest them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text, places_of
from oracle._families.draws.picking_parameters import picking
from oracle._families.money import parameters as money
from oracle._fitting import constants
from oracle._fitting.constants import Clues, choices, entry_at, leaves, solved, value_at
from oracle._fitting.observation import Observation, number
from oracle._fitting.suspects import Path, Suspect, changes
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.games import operation_named
from oracle._rules.spec import Spec
from oracle._specs.variant import variant

_TABLE = "pay.table"
_MOST_CELL_PLACES = 4
_MOST_CELLS_WORDED = 4
_WEIGHT_OF_A_CELL = 0.6


def parameters(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    pay = clues.spec.pay
    yield from picking(clues)
    yield from _candidates(clues)
    if clues.is_seeded or pay is None:
        return
    yield from money.parameters(clues, with_multiplier=True)
    if clues.spec.document["pay"]["kind"].choice() != "chance":
        yield from _cells(clues, pay.by)
    elif pay.rtp:
        yield from solved(clues, clues.share(("rtp",)), pay.rtp)
        yield from constants.borrowed(clues, ("rtp",), ("pay", "out_of"))
        if pay.backs is Backing.SIDE:
            yield from choices(clues, ("pay", "ties"), ("win", "lose", "over", "under"))


def _candidates(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    """One candidate more or fewer, such as a roll below 10,000 for one below 10,001."""
    if size := value_at(clues.spec, ("draw", "below")):
        yield from choices(clues, ("draw", "below"), (str(size - 1), str(size + 1)))


def _cells(clues: Clues[DrawSpec], by: Sequence[str]) -> Iterator[Suspect]:
    """One suspect for all the cells whose answers agree on another multiplier."""
    rival, base = clues.rival, clues.rival.base
    if clues.op not in ("multiplier", "payout") or any(s.name == _TABLE for s in clues.hypothesis):
        return
    cells, numbered = _numbered(base)
    votes: dict[Path, Counter[Fraction]] = {}
    for seen in clues.seen:
        if not rival.agrees(seen) and (read := _read_cell(numbered, seen)):
            votes.setdefault(cells[read[0] - 1], Counter())[read[1]] += 1
    found = {path: votes[path].most_common(1)[0][0] for path in cells if path in votes}
    settings = {p: input_text(value) for p, value in found.items() if value != value_at(base, p)}
    worded = [
        f"{value} for {entry_at(base, path).text()} at {_place(by, path)}"
        for path, value in list(settings.items())[:_MOST_CELLS_WORDED]
    ]
    more = len(settings) - len(worded)
    cause = f"The paytable has {'; '.join(worded)}"
    cause += f"; and it differs in {counted(more, 'other cell')}." if more else "."
    weight = _WEIGHT_OF_A_CELL * (len(settings) + 1)
    if settings:
        yield Suspect(
            "parameter",
            _TABLE,
            cause,
            constants.FIX,
            weight,
            settings=settings,
            freedom=constants.freedom_of(settings),
            restates=clues.op == "multiplier",
        )


@lru_cache(maxsize=4)
def _numbered(spec: Spec) -> tuple[list[Path], Spec]:
    """The table's cells, and a spec in which each pays its own number, from 1."""
    cells = [path for path, _ in leaves(spec.document["pay"]["table"], ("pay", "table"))]
    numbers = changes(spec, {path: str(at) for at, path in enumerate(cells, 1)})
    return cells, variant(spec, numbers | {"multiplier": None, "payout": None})


def _read_cell(numbered: Spec, seen: Observation) -> tuple[int, Fraction] | None:
    """(the number of the cell that a case asks for, the multiplier that its answer implies)."""
    case, given = seen.case, number(seen.output)
    if given is None or given < 0 or case.reject is not None:
        return None
    with suppress(InvalidInput, ZeroDivisionError):
        value = constants.to_digits(given / Fraction(case.input.get("stake", 1)), 12)
        bet = {name: "1" if name == "stake" else each for name, each in case.input.items()}
        cell = int(operation_named(numbered, case.op).answer(numbered, bet).output)
        if cell and (places_of(value) or 0) <= _MOST_CELL_PLACES:
            return cell, value
    return None


def _place(by: Sequence[str], path: Path) -> str:
    *levels, last = path[2:]
    cell = f"entry {last + 1}" if isinstance(last, int) else f"key {last}"
    return ", ".join([*(f"{name} {level}" for name, level in zip(by, levels, strict=False)), cell])
