"""Faults of a declared draw: its candidates, its paytable and its bets."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from oracle._core.rounding import Rounding
from oracle._families.draws import picking_faults
from oracle._families.draws.bet_model import BackingModel, TableModel
from oracle._families.draws.round_model import Input, RoundModel
from oracle._families.money import faults as money
from oracle._families.source import faults as source
from oracle._faults.fault import SEEDED, Fault, faults_in, unchecked
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.urn import Strip, Urn

_PRICES = ("*.multiplier", "*.payout", "*.rtp")

drawn = faults_in(SEEDED)
table = faults_in("*.multiplier", "*.payout", when=lambda s: s.pay.backs is Backing.NOTHING)
priced = faults_in(*_PRICES, when=lambda s: s.pay.backs is not Backing.NOTHING)

_DRAW = "Follow the spec's draw and outcome; verify --explain shows each step."
_CELLS = "Copy the spec's pay.table cell by cell; table --cells prints it."
_PRICE = "The multiplier is the spec's RTP divided by the chance of what was backed."


def backing(*names: str) -> Callable[..., Fault]:
    return faults_in("*.payout", when=lambda s: s.pay.backs.value in names)


def _moved(m: TableModel, given: Input, by: int) -> Mapping[Any, Fraction]:
    row = TableModel.row(m, given)
    cells = [Fraction(0), *row.values(), Fraction(0)]
    return dict(zip(row, cells[1 + by :], strict=False))


def _reversed(m: TableModel, given: Input) -> Mapping[Any, Fraction]:
    row = TableModel.row(m, given)
    return dict(zip(row, reversed(list(row.values())), strict=True))


def _turned_at(end: str) -> Callable[[BackingModel, Any, Input], bool]:
    """A `wins` step that decides the other way where the outcome equals this number of the bet."""
    return lambda m, outcome, given: m.test(given)(outcome) != (outcome == Fraction(given[end]))


def _sides_exchanged(m: BackingModel, outcome: Any, given: Input) -> bool:
    return m.test(given)(outcome) == bool(outcome == Fraction(given["target"]))


def _by_last_pick(m: BackingModel, outcome: Any, given: Input) -> bool:
    picks = m.picks(given)
    row = outcome[len(picks) - 1] if m.urn(given).rows else outcome
    return (picks[-1] in row) == m.drawn_are_safe


def _first_weights(m: RoundModel, urn: Urn, step: int) -> Strip:
    return RoundModel.strip(m, next(iter(m.spec.draw.urns.values())), step)


FAULTS = [
    *source.FAULTS,
    *picking_faults.FAULTS,
    *money.FAULTS,
    *(
        drawn(
            f"one-candidate-{name}",
            f"The draw is among one candidate too {name}, as with 10,000 rolls for 10,001.",
            "Draw among as many as the spec's draw.below says.",
            candidates=lambda _, urn, step=step: urn.size + step,
            ranges=lambda _, urn, step=step: [size + step for size in urn.reels],
        )
        for name, step in (("few", -1), ("many", 1))
    ),
    drawn(
        "numbered-from-other-base",
        "Values are numbered from 1 where they should be from 0, or the reverse.",
        "Number them from the spec's outcome.first.",
        first=lambda m: int(not m.spec.draw.outcomes.first),
    ),
    drawn(
        "labels-reversed",
        "The labels are in reverse order, as with heads for tails.",
        "Keep the order of the spec's outcome.labels.",
        labels=lambda _, strip: strip.labels[::-1],
    ),
    drawn(
        "index-mirrored",
        "Picks are counted from the other end, as with left for right.",
        _DRAW,
        index=lambda m, word, n: n - 1 - RoundModel.index(m, word, n),
    ),
    drawn(
        "fraction-rounded-before-scaling",
        "The word's fraction is rounded to 9 places first, so the top words land past the end.",
        "Scale the whole word.",
        only=lambda s: s.picker.scales,
        index=lambda m, word, n: math.floor(round(word / m.span, 9) * n),
    ),
    drawn(
        "drawn-with-replacement",
        "A value that was drawn can be drawn again.",
        _DRAW,
        selection=lambda _: "repeat",
    ),
    drawn(
        "drawn-without-replacement",
        "A value that was drawn is taken out, where every draw should be fresh.",
        _DRAW,
        only=lambda s: s.picker.repeats,
        selection=lambda _: "remove",
    ),
    drawn(
        "rows-restart-words",
        "Each row starts again at the round's first word.",
        "Let the words run on from row to row.",
        rows=lambda m, at, size, count, rows: RoundModel.rows(m, at, size, count) * rows,
    ),
    drawn(
        "one-range-for-all-steps",
        "Every step draws among as many candidates as the first.",
        "Give each step its own range, as the spec's draw.below or outcome.labels does.",
        only=lambda s: s.largest_urn.reels,
        ranges=lambda _, urn: urn.reels[:1] * urn.count,
    ),
    drawn(
        "weights-ignore-field",
        "Every round takes the labels and weights of the field's first value.",
        "Choose them by the round's fields, as the spec's outcome does.",
        only=lambda s: len({urn.strips for urn in s.draw.urns.values()}) > 1,
        strip=_first_weights,
    ),
    drawn(
        "list-sorted",
        "The values are sorted, where their order is part of the outcome.",
        "Keep the order in which they were drawn.",
        only=lambda s: s.draw.outcomes.kind == "list",
        combined=lambda _, values: sorted(values),
    ),
    drawn(
        "first-for-least",
        "The first value drawn is shown, not the least.",
        _DRAW,
        only=lambda s: s.draw.outcomes.kind == "least",
        combined=lambda _, values: values[0],
    ),
    faults_in(SEEDED, *_PRICES)(
        "field-not-checked",
        "A value of a field that the game does not offer gets an answer.",
        "Reject a value that the spec's fields do not list.",
        require=unchecked("field"),
    ),
    faults_in(*_PRICES)(
        "bet-not-checked",
        "A bet that the rules do not offer gets an answer.",
        "Reject a bet that the spec's pay does not offer.",
        require=unchecked("bet"),
    ),
    *(
        table(
            f"cells-shifted-{name}",
            f"Each row of the paytable is shifted one cell {name}.",
            _CELLS,
            row=lambda m, given, by=by: _moved(m, given, by),
        )
        for name, by in (("left", 1), ("right", -1))
    ),
    table("cells-reversed", "Each row of the paytable is read backwards.", _CELLS, row=_reversed),
    table(
        "cells-rounded-to-cents",
        "The paytable's cells are rounded to 2 places, as a page shows them.",
        _CELLS,
        row=lambda m, given: {
            key: round(cell, 2) for key, cell in TableModel.row(m, given).items()
        },
    ),
    table(
        "hits-from-other-base",
        "The picks are numbered from another base than the numbers drawn.",
        "Number both from the spec's outcome.first.",
        only=lambda s: s.pay.measure == "hits" and not s.draw.outcomes.labels,
        cell_key=lambda m, outcome, given: sum(value + 1 in m.picks(given) for value in outcome),
    ),
    priced(
        "price-without-edge", "The multiplier has no house edge.", _PRICE, rtp=lambda _: Fraction(1)
    ),
    priced(
        "edge-taken-twice",
        "The edge is taken twice.",
        _PRICE,
        rtp=lambda m: BackingModel.rtp(m) ** 2,
    ),
    *(
        priced(
            f"priced-out-of-one-{name}",
            f"The chance is priced out of one outcome {name} than the spec's.",
            _PRICE,
            only=lambda s: s.draw.outcomes.kind == "one",
            out_of=lambda m, size, step=step: BackingModel.out_of(m, size) + step,
        )
        for name, step in (("fewer", -1), ("more", 1))
    ),
    faults_in("*.multiplier")(
        "multiplier-left-unrounded",
        "The multiplier is not rounded.",
        "Round it as the spec's multiplier.round says.",
        shown_multiplier=lambda m, raw: m.capped(raw, m.spec.multiplier),
    ),
    faults_in("*.payout")(
        "pays-unrounded-multiplier",
        "The stake meets the multiplier before it is rounded.",
        "Pay from the rounded multiplier.",
        paying_multiplier=lambda m, raw: m.capped(raw, m.spec.multiplier),
    ),
    faults_in("*.payout")(
        "pays-multiplier-as-shown",
        "The stake meets a multiplier that was rounded to 4 places for display.",
        "Round only as the spec says.",
        paying_multiplier=lambda m, raw: m.rounded(m.shown_multiplier(raw), Rounding("half-up", 4)),
    ),
    backing("side")(
        "tie-decided-otherwise",
        "An outcome equal to the target wins where it should lose, or the reverse.",
        "Follow the spec's pay.ties; by default, a tie loses.",
        wins=_turned_at("target"),
    ),
    backing("side")(
        "sides-exchanged",
        "Over and under have changed places.",
        "A bet on over wins above its target.",
        wins=_sides_exchanged,
    ),
    *(
        backing("band")(
            name, cause, "A band holds its lower end but not its upper.", wins=_turned_at(end)
        )
        for name, cause, end in (
            ("band-holds-upper", "A band holds its upper end.", "upper"),
            ("band-lacks-lower", "A band lacks its lower end.", "lower"),
        )
    ),
    backing("band")(
        "outside-ignored",
        "A bet outside the band is taken as one inside it.",
        "With outside, the bet wins on every outcome that the band lacks.",
        is_outside=lambda _, given: False,
    ),
    backing("steps")(
        "last-safe-step-loses",
        "A player who takes every safe step loses.",
        "The bet wins when the outcome is at least the steps taken.",
        wins=lambda m, outcome, given: outcome > given[m.field],
    ),
    backing("picks")(
        "only-last-pick-counts",
        "Only the last pick is held against the outcome.",
        "Every pick must be safe.",
        wins=_by_last_pick,
    ),
    *(
        backing("picks", "calls")(
            name,
            cause,
            "The bet wins with pay.at_least right picks, or more.",
            only=lambda s: s.pay.at_least,
            wins=lambda m, outcome, given, other=other: (
                m.test(given)(outcome)
                and m.is_enough(
                    m.right_picks(outcome, given) - (1 if m.drawn_are_safe else -1), given
                )
                == other
            ),
        )
        for name, cause, other in (
            ("needs-one-more", "The bet wins only with more right picks than it needs.", True),
            ("needs-exactly", "The bet loses with more right picks than it needs.", False),
        )
    ),
]
