"""Reading a line slot's spec."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import counted, quote, suggest
from oracle._core.numbers import read_amount, read_count
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.urn import Urn
from oracle._rules.hands.slot import Slot
from oracle._rules.hands.slot_machine import SCATTER, WILD, FreeSpins, Machine
from oracle._rules.hands.spec import HandSpec
from oracle._rules.source.scheme import Seeds
from oracle._specs import keys
from oracle._specs.hands import shared

# These bound the work of the exact return, which grows with symbols × reels⁴ × rows², and with
# the square of the cap on free spins.
MOST_REELS = 8
MOST_ROWS = 8
MOST_STOPS = 1_000
MOST_SYMBOLS = 40
MOST_LINES = 200
MOST_FREE_SPINS = 1_000

_CELLS = keys.named(keys.number(), MOST_REELS * MOST_ROWS)
SCHEMA = shared.hand_keys(
    "reels",
    "rows",
    "lines",
    reels=keys.listed(keys.listed(keys.number("A symbol."), MOST_STOPS, 1), MOST_REELS, 1),
    rows=keys.number("How many rows the window has."),
    stop_row=keys.number("The row of the stop, from 0 at the top; rows // 2 by default."),
    lines=keys.listed(keys.listed(keys.number("A row."), MOST_REELS, 1), MOST_LINES, 1),
    line_pays=keys.named(_CELLS, 2 * MOST_SYMBOLS),
    scatter_pays=_CELLS,
    wild_multiplier=keys.number("For a win in which a wild stands for a symbol; 1 by default."),
    free_spins=keys.section(
        "scatters",
        "spins",
        scatters=keys.number("So many in the window, or more, award the spins."),
        spins=keys.number(),
        multiplier=keys.number("For all that a free spin wins; 1 by default."),
        at_most=keys.number("The most free spins of one round."),
        buy=keys.number("The price of the free spins, in stakes."),
    ),
)


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    reels = tuple(tuple(each.choice() for each in strip) for strip in document["reels"])
    if not reels:
        raise document["reels"].error("reels is missing")
    symbols = list(dict.fromkeys(symbol for strip in reels for symbol in strip))
    if len(symbols) > MOST_SYMBOLS:
        raise document["reels"].error(
            f"reels may have {MOST_SYMBOLS} different symbols, and these have {len(symbols):,}"
        )
    if WILD not in symbols:
        document["wild_multiplier"].has_no_effect(f"no reel has a symbol named {WILD}")
    rows, stop_row = document["rows"].read(read_count, 1, MOST_ROWS), document["stop_row"]
    machine = Machine(
        reels,
        rows,
        stop_row.read(read_count, 0, rows - 1) if stop_row else rows // 2,
        _lines(document["lines"], len(reels), rows),
        _line_pays(document["line_pays"], reels, symbols),
        _cells(document["scatter_pays"], "scatters"),
        _positive(document["wild_multiplier"]) or Fraction(1),
        _free_spins(document["free_spins"]),
    )
    slot = Slot(machine)
    _check_cells(document["scatter_pays"], machine.scatter_pays, slot.odds.scatter_chances)
    if not (machine.line_pays or machine.scatter_pays):
        raise document.error("a slot needs line_pays or scatter_pays for the symbols of its reels")
    paytable = (machine.scatter_pays, *machine.line_pays.values())
    shared.check_digits(
        document["line_pays"] or document["scatter_pays"],
        [cell for row in paytable for cell in row.values()],
        "the cells of line_pays and scatter_pays",
    )
    _check_free_spins(document["free_spins"], slot)
    return shared.hand_spec(document, common, _draw(document, common["seeds"], machine), slot)


def _draw(document: Entry, seeds: Seeds, machine: Machine) -> Draw:
    selection, words = document["draw"]["selection"], document["draw"]["words"]
    if selection.choice("repeat") != "repeat":
        raise selection.error("each reel stops by itself, so draw.selection can only be repeat")
    if words.choice("stream") == "per-slot":
        raise words.error("reels are not shuffled; use stream or per-step")
    if machine.free_spins and not seeds.has_cursor:
        raise (document["seeds"]["steps"] or document["seeds"]["message"]).error(
            "free spins need more than one digest, so the message must hold {cursor} once"
        )
    sizes = tuple(map(len, machine.reels))
    return shared.read_draw(document, seeds, Urn(max(sizes), len(sizes), None, sizes))


def _lines(entry: Entry, reels: int, rows: int) -> tuple[tuple[int, ...], ...]:
    lines = tuple(tuple(row.read(read_count, 0, rows - 1) for row in line) for line in entry)
    if not lines:
        raise entry.error("lines is missing")
    for number, (place, line) in enumerate(zip(entry, lines, strict=True), 1):
        if len(line) != reels:
            raise place.error(
                f"line {number} must give a row for each of {counted(reels, 'reel')}, "
                f"and gives {len(line)}"
            )
    return lines


def _line_pays(
    entry: Entry, reels: tuple[tuple[str, ...], ...], symbols: list[str]
) -> dict[str, dict[int, Fraction]]:
    pays = {}
    for symbol, row in entry.mapping().items():
        if symbol == SCATTER and row:
            raise row.error("scatters pay anywhere in the window; put their cells in scatter_pays")
        if symbol not in symbols:
            row.has_no_effect(f"no reel has {quote(symbol)}; {suggest(symbol, symbols)}")
        elif cells := _cells(row, "symbols in a run"):
            shown = [symbol in strip or WILD in strip for strip in reels]
            longest = [*shown, False].index(False)
            _check_cells(row, cells, range(1, longest + 1), most=len(reels))
            pays[symbol] = cells
    return pays


def _cells(entry: Entry, what: str) -> dict[int, Fraction]:
    cells = {}
    for key, cell in entry.mapping().items():
        if cell:
            name = f"the number of {what}"
            number = Entry(key, name, cell.place).read(read_count, 1, MOST_REELS * MOST_ROWS)
            if number in cells:
                raise cell.error(f"{entry.name} has two cells for {number}")
            cells[number] = cell.read(read_amount)
    return cells


def _check_cells(
    entry: Entry, cells: Collection[int], possible: Collection[int], most: int | None = None
) -> None:
    """Houses differ on what a number without a cell pays, so the spec must say."""
    for number in possible:
        if number not in cells and any(fewer < number for fewer in cells):
            raise entry.error(
                f"{entry.name} has no cell for {number}, which the reels can show; "
                "say what that pays, even if it is 0"
            )
    for key, cell in entry.mapping().items():
        if cell and key.isdecimal() and int(key) > (most or max(possible)):
            cell.has_no_effect(
                f"the slot has {counted(most, 'reel')}"
                if most
                else f"the window shows at most {max(possible)} of the symbol named {SCATTER}"
            )


def _positive(entry: Entry) -> Fraction | None:
    amount = entry.read(read_amount) if entry else None
    if amount == 0:
        raise entry.error(f"{entry.name} must be above 0")
    return amount


def _free_spins(entry: Entry) -> FreeSpins | None:
    if not entry:
        return None
    spins, at_most = entry["spins"].read(read_count, 1, MOST_FREE_SPINS), entry["at_most"]
    return FreeSpins(
        entry["scatters"].read(read_count, 1),
        spins,
        _positive(entry["multiplier"]) or Fraction(1),
        at_most.read(read_count, spins, MOST_FREE_SPINS) if at_most else None,
        _positive(entry["buy"]),
    )


def _check_free_spins(entry: Entry, slot: Slot) -> None:
    """Without a cap they are a branching process, whose mean offspring decides if it ends."""
    free, chance = slot.machine.free_spins, slot.odds.award_chance
    if free is None:
        return
    if not chance and not free.buy:
        raise entry["scatters"].error(
            f"free spins need {free.scatters:,} of the symbol named {SCATTER}, and the window "
            f"shows at most {max(slot.odds.scatter_chances)}"
        )
    if free.at_most:
        return
    cause = f"a spin awards {free.spins:,} more with a chance of {chance}"
    if chance == 1 or free.spins * chance > 1:
        problem = f"the free spins need not end: {cause}"
    elif free.spins * chance == 1:
        problem = f"the free spins end, but their mean number is infinite: {cause}"
    elif slot.odds.mean_free_spins > MOST_FREE_SPINS:
        problem = (
            f"the mean number of free spins is above the limit of {MOST_FREE_SPINS:,}: {cause}"
        )
    else:
        return
    raise entry.error(f"{problem}; set free_spins.at_most, or award fewer")
