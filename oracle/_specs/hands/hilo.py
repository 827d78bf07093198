"""Reading a Hilo spec."""

from collections.abc import Sequence
from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_count, read_share
from oracle._rules.hands.hilo import GUESSES, HEIGHTS, Hilo, winning_ranks
from oracle._rules.hands.spec import MOST_CARDS, HandSpec
from oracle._specs import keys
from oracle._specs.hands import shared

_USUAL_LENGTH = 4
_MOST_RTP_DIGITS = 40
"""A round can raise the RTP to the power of 500, exactly."""
_OFFERED = keys.listed(keys.choice(*GUESSES), len(GUESSES), least=1)

SCHEMA = shared.hand_keys(
    "rtp",
    "guesses",
    outcome=shared.SHOE_KEYS,
    ace=keys.choice("low", "high"),
    guesses=keys.section(
        "lowest", "others", "highest", lowest=_OFFERED, others=_OFFERED, highest=_OFFERED
    ),
    limits=keys.section(
        turned=keys.number("The most cards that a round turns, without the start card."),
        skips=keys.number("The most skips in a round."),
    ),
    rtp=keys.number(),
    pay=keys.section(edge=keys.choice("once", "every-guess")),
    multiplier=shared.MULTIPLIER_KEYS,
)


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    draw, _ = shared.read_shoe(document, common["seeds"], _USUAL_LENGTH)
    guesses, turned, skips = (
        document["guesses"],
        *(document["limits"][k] for k in ("turned", "skips")),
    )
    rules = Hilo(
        document["rtp"].read(read_share),
        document["pay"]["edge"].choice("once") == "once",
        document["ace"].choice("low") == "high",
        _guesses(guesses["lowest"], HEIGHTS[:1]),
        _guesses(guesses["others"], HEIGHTS[1:-1]),
        _guesses(guesses["highest"], HEIGHTS[-1:]),
        turned.read(read_count, 1, MOST_CARDS) if turned else None,
        skips.read(read_count, 0, MOST_CARDS) if skips else None,
    )
    if not rules.takes_edge_once and rules.return_to_player.denominator > 10**_MOST_RTP_DIGITS:
        raise document["rtp"].error(
            f"an rtp that is applied at every guess may have at most {_MOST_RTP_DIGITS} decimal "
            "places, or as many digits in its denominator"
        )
    return shared.hand_spec(document, common, draw, rules)


def _guesses(entry: Entry, heights: Sequence[int]) -> tuple[str, ...]:
    if not entry:
        raise entry.error(f"{entry.name} is required, and missing")
    for each in entry:
        if not all(winning_ranks(each.choice(), height) for height in heights):
            raise each.error(f"{entry.name} offers {each.choice()}, which could never be right")
    return tuple(dict.fromkeys(each.choice() for each in entry))
