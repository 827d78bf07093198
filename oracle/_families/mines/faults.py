"""Mines: boards, survival and multipliers."""

import math
from fractions import Fraction

from oracle._core.rounding import Rounding
from oracle._families.draws import picking_faults
from oracle._families.mines.second_model import MinesModel as Right
from oracle._families.money import faults as money
from oracle._families.source import faults as source
from oracle._faults.fault import faults_in, unchecked

_PRICES = ("mines.multiplier", "mines.payout")

layout = faults_in("mines.layout")
cell = faults_in("mines.survival", *_PRICES)
price = faults_in(*_PRICES)

_PRODUCT = "Multiply (tiles - mines - i) ÷ (tiles - i) for each pick i from 0."
_ONE_EDGE = "Multiply the fair multiplier by the RTP given, once."


FAULTS = [
    *source.FAULTS,
    *picking_faults.FAULTS,
    *money.FAULTS,
    layout(
        "tiles-numbered-from-other-base",
        "Tiles are numbered from 1 where they should be from 0, or the reverse.",
        "Number tiles from the spec's outcome.first.",
        first_tile=lambda m: 1 - m.spec.first_tile,
    ),
    faults_in("mines.layout", "mines.survival", *_PRICES)(
        "board-size-ignored",
        "Every board is taken to be the spec's first.",
        "Use the tiles given.",
        only=lambda s: len(s.boards) > 1,
        board=lambda m, tiles: Right.board(m, tiles) and m.spec.boards[0],
    ),
    cell(
        "picks-with-replacement",
        "Every pick has the first pick's chance.",
        _PRODUCT,
        chances=lambda _, tiles, mines, picks: [Fraction(tiles - mines, tiles)] * picks,
    ),
    cell(
        "one-pick-short",
        "One pick too few is counted.",
        _PRODUCT,
        chances=lambda m, tiles, mines, picks: Right.chances(m, tiles, mines, picks - 1),
    ),
    cell(
        "tiles-never-shrink",
        "The safe tiles go down with each pick, but the board does not.",
        _PRODUCT,
        chances=lambda _, tiles, mines, picks: [
            Fraction(tiles - mines - i, tiles) for i in range(picks)
        ],
    ),
    faults_in("mines.survival")(
        "survival-rounded",
        "Survival is rounded to 8 places.",
        "Round only for display.",
        answer_survival=lambda m, **cell: f"{float(Right.answer_survival(m, **cell)):.8f}",
    ),
    *(
        cell(name, f"{what} gets an answer.", f"Reject {fix}.", require=unchecked(rule))
        for name, rule, what, fix in (
            ("no-picks-accepted", "some-picks", "A cash-out with no picks", "picks below 1"),
            (
                "too-many-picks-accepted",
                "safe-picks",
                "A pick too many",
                "picks above tiles - mines",
            ),
            ("mine-count-not-checked", "mines", "A board of no or only mines", "such a board"),
        )
    ),
    price(
        "rtp-not-checked",
        "An RTP such as 0 or 99 gets an answer.",
        "Reject an RTP unless 0 < rtp ≤ 1.",
        require=unchecked("rtp"),
    ),
    price(
        "default-rtp-one-point-low",
        "A bet that gives no RTP gets one a point below the spec's.",
        "Use the spec's rtp where the input has none.",
        default_rtp=lambda m: m.spec.rtp - Fraction(1, 100),
    ),
    faults_in("mines.layout", "mines.survival", *_PRICES)(
        "default-board-is-last",
        "An input that gives no tiles gets the spec's last board.",
        "Use the spec's first board where the input has no tiles.",
        only=lambda s: len(s.boards) > 1,
        default_board=lambda m: m.spec.boards[-1],
    ),
    price(
        "rtp-left-out",
        "The RTP is ignored.",
        _ONE_EDGE,
        priced=lambda m, cell, _: Right.priced(m, cell, Fraction(1)),
    ),
    price(
        "edge-on-every-pick",
        "The edge is taken at every pick.",
        _ONE_EDGE,
        priced=lambda m, cell, rtp: Right.priced(m, cell, rtp ** cell["picks"]),
    ),
    price(
        "edge-on-profit-only",
        "The edge is taken from the profit, not from the whole return.",
        _ONE_EDGE,
        priced=lambda m, cell, rtp: 1 + (m.fair(cell, rtp) - 1) * rtp,
    ),
    price(
        "multiplier-capped-at-a-million",
        "The multiplier is held to 1,000,000, a cap that the rules do not state.",
        "Remove the cap, or describe it in a spec of your own.",
        priced=lambda m, cell, rtp: min(Right.priced(m, cell, rtp), Fraction(10**6)),
    ),
    price(
        "running-product-not-rounded",
        "The multiplier is the exact fair one, without the rounding at each pick.",
        "Round at each pick as the spec's multiplier.per_pick says.",
        only=lambda s: s.money.per_pick and (s.money.per_pick.chance or s.money.per_pick.running),
        fair=lambda m, cell, _: 1 / math.prod(m.chances(**cell)),
    ),
    price(
        "pick-chance-not-rounded",
        "Each pick's chance is used exactly.",
        "Round it as the spec's multiplier.per_pick.chance says.",
        only=lambda s: s.money.per_pick and s.money.per_pick.chance,
        pick_rounding=lambda _: None,
    ),
    faults_in("mines.multiplier")(
        "multiplier-rounded-for-display",
        "The multiplier is given rounded to nearest at 4 places.",
        "Round only as the spec's multiplier.round says.",
        shown_multiplier=lambda m, priced: round(m.capped(priced, m.spec.multiplier), 4),
    ),
    faults_in("mines.multiplier")(
        "multiplier-floored-as-float",
        "The multiplier is floored as a double, which can lie just under the exact value.",
        "Floor an exact fraction.",
        only=lambda s: s.multiplier.round and s.multiplier.round.mode == "floor",
        shown_multiplier=lambda m, priced: m.rounded(
            Fraction(float(m.capped(priced, m.spec.multiplier))), m.spec.multiplier.round
        ),
    ),
    faults_in("mines.payout")(
        "pays-rounded-multiplier",
        "The stake is multiplied by a multiplier that was already rounded for display.",
        "Pay from the unrounded multiplier, and round once.",
        only=lambda s: not s.money.pays_rounded_multiplier,
        paying_multiplier=lambda m, priced: m.rounded(
            m.capped(priced, m.spec.multiplier), m.spec.multiplier.round or Rounding("half-up", 4)
        ),
    ),
]
