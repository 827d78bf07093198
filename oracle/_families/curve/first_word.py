"""Goals on a round's first word, wherever in the digest that lies."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from oracle._rules.curve.counting import share_of_words
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.words import WordCut
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal, prefixes, within

_MOST_CYCLES = 1_000
_MOST_SPANS = 5_000
_LONGEST_SEARCH = 1 << 21


def lies_in_prefix(spec: CurveSpec) -> bool:
    """Whether the first word is the top of the prefix, by which a search sifts digests."""
    return spec.draw.cut.starts_with_prefix and spec.draw.bits <= PREFIX_BITS


@lru_cache(maxsize=1 << 13)  # each goal of a search goes through the same rounds in turn
def first_word(scheme: Seeds, cut: WordCut, round: Round) -> int:
    return cut.words(seeds.digest(scheme, round))[0]


def among_words(spec: CurveSpec, name: str, summary: str, flag: str, spans: list[range]) -> Goal:
    """The goal of a first word in one of these spans, which may not overlap."""
    cut = spec.draw.cut
    if lies_in_prefix(spec):
        return within(name, summary, flag, (prefixes(span, cut.bits) for span in spans))
    edges = sorted(edge for span in spans if span for edge in (span.start, span.stop))
    share = Fraction(sum(edges[1::2]) - sum(edges[::2]), 1 << cut.bits)

    def holds(round: Round, _: int) -> bool:
        return bisect_right(edges, first_word(spec.seeds, cut, round)) % 2 == 1

    where: list[range] | None = None if edges else []
    return Goal(name, summary, flag, holds, where, lambda: share, is_common=share > COMMON)


def among_draws(
    spec: CurveSpec, name: str, summary: str, flag: str, spans: Iterable[range]
) -> Goal:
    """The goal of a first word that is accepted, and gives a draw in one of these spans."""
    draw, limit, listed = spec.draw, spec.draw.accept_below, list(spans)
    cycles = range(0, limit, draw.size)[:_MOST_CYCLES]
    share = share_of_words(draw, listed)
    listed_words = len(cycles) * sum(span.stop - span.start for span in listed)
    # Under a small modulo, the words that can be listed are too few for any search to meet.
    is_too_few = share > COMMON and listed_words * _LONGEST_SEARCH < limit
    if not is_too_few and len(cycles) * len(listed) <= _MOST_SPANS:
        words = [range(at + s.start, min(at + s.stop, limit)) for s in listed for at in cycles]
        return among_words(spec, name, summary, flag, words)
    edges = sorted(edge for span in listed for edge in (span.start, span.stop))

    def holds(round: Round, _: int) -> bool:
        word = first_word(spec.seeds, draw.cut, round)
        return word < limit and bisect_right(edges, word % draw.size) % 2 == 1

    return Goal(name, summary, flag, holds, None, lambda: share, is_common=share > COMMON)
