"""Other ways from seeds to picks, as a diagnosis tries them."""

from collections.abc import Iterator

from oracle._fitting import constants
from oracle._fitting import seeds as source
from oracle._fitting.constants import Clues, choices
from oracle._fitting.suspects import Suspect
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT
from oracle._rules.draws.spec import DrawSpec


def picking(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    """How seeds become picks."""
    yield from source.parameters(clues)
    if not clues.is_seeded or clues.op in ("commit", "digest", "previous"):
        return
    picker = clues.spec.picker
    if picker.reads_words:
        yield from choices(clues, ("draw", "words"), ("stream", "per-step"))
    if picker.index:
        yield from choices(clues, ("draw", "index"), ("floor(w * n / W)", "w % n"))
    if picker.reads_words:
        yield from constants.borrowed(clues, ("draw", "accept_below"))
    if picker.index and not picker.repeats:
        yield from choices(clues, ("draw", "selection"), WITHOUT_REPLACEMENT)
