"""Ways to come by hypotheses for one operation, from the quickest to the slowest."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from statistics import pvariance

from oracle._diagnosis.constants import number
from oracle._diagnosis.evidence import explained
from oracle._diagnosis.inquiry import Inquiry, Moves
from oracle._diagnosis.observation import Observation
from oracle._diagnosis.rivals import Rival
from oracle._diagnosis.suspects import Hypothesis, adding, without

_MOST_TARGETS = 12
_PROBES = 6


def adopted(inquiry: Inquiry) -> Iterator[Hypothesis]:
    yield inquiry.adopt()


def one_by_one(inquiry: Inquiry) -> Iterator[Hypothesis]:
    start = inquiry.adopt()
    yield (catalogued := inquiry.climb(start, inquiry.faults))
    if not inquiry.missed(catalogued) and len(set(catalogued) - set(inquiry.known)) <= 1:
        return
    # A cause from elsewhere may explain nothing here until one more is added.
    constants = adding(start, *(each for each in inquiry.known if each.settings))
    everything = adding(start, *(each for each in inquiry.known if not each.fits))
    reached: list[Hypothesis] = []
    for origin in dict.fromkeys((start, catalogued, everything, constants)):
        if origin != start and inquiry.is_solved:
            return
        yield (climbed := inquiry.climb(origin, inquiry.suspects))
        if inquiry.is_settled:
            return
        reached += (climbed, origin)
    yield from (inquiry.climb(each, inquiry.patterns) for each in dict.fromkeys(reached))


def patiently(inquiry: Inquiry) -> Iterator[Hypothesis]:
    """As `one_by_one`, once every operation has had its turn and given up its causes."""
    inquiry.targets = _MOST_TARGETS
    return one_by_one(inquiry)


def by_exchange(inquiry: Inquiry) -> Iterator[Hypothesis]:
    """For a suspect that stands in for a cause which is much like it."""
    lead = inquiry.lead
    for suspect in lead:
        rest = without(lead, suspect)
        telling = explained(inquiry.lineup, lead, suspect, inquiry.focus)[:_PROBES]
        others = (adding(rest, each) for each in inquiry.suspects(rest) if each != suspect)
        alike = (each for each in others if inquiry.misses_at_most(each, telling, 0))
        for start in islice(alike, _PROBES):
            if inquiry.is_settled:
                return
            yield inquiry.climb(start, inquiry.faults)


def in_pairs(inquiry: Inquiry) -> Iterator[Hypothesis]:
    """For causes that each spoil the same answers, so that neither explains one alone."""
    for moves in (inquiry.faults, inquiry.suspects):
        for start in dict.fromkeys((inquiry.found, inquiry.adopt())):
            if inquiry.is_settled:
                return
            if better := inquiry.best(_pairs(inquiry, start, moves), start):
                yield (climbed := inquiry.climb(better, moves))
                yield inquiry.climb(climbed, inquiry.patterns)


IN_ORDER = (one_by_one, patiently, by_exchange, in_pairs, adopted)


def _pairs(inquiry: Inquiry, start: Hypothesis, moves: Moves) -> Iterator[Hypothesis]:
    """Those that explain most of a few missed answers of one kind."""
    missed, rival = inquiry.missed(start, inquiry.seen), inquiry.lineup.rival
    alike = (each for each in missed if each.case.flags.keys() == missed[0].case.flags.keys())
    probes = list(islice(alike, _PROBES))
    singles = {each: adding(start, each) for each in moves(start)}
    active = [
        s for s, h in singles.items() if any(rival(h).differs(rival(start), p) for p in probes[:3])
    ]
    is_widespread = 4 * len(missed) > len(inquiry.seen)
    if not is_widespread:  # so neither of the two can spoil most of the other answers
        agreed = list(islice(filter(rival(start).agrees, inquiry.seen), _PROBES))
        active = [s for s in active if inquiry.misses_at_most(singles[s], agreed, _PROBES // 2)]
    pairs = [adding(start, *pair) for pair in combinations(active, 2)]
    if is_widespread and moves == inquiry.suspects:
        # A constant can be read off the answers only once the draw is right.
        nearest = sorted((singles[s] for s in active), key=lambda h: _scatter(rival(h), probes))
        pairs += (adding(near, each) for near in nearest[:2] for each in inquiry.parameters(near))
    return (each for each in pairs if inquiry.misses_at_most(each, probes, len(probes) // 3))


def _scatter(rival: Rival, probes: Sequence[Observation]) -> float:
    """Near 0 where the answers are in proportion to the predictions."""
    pairs = ((number(each.output), number(rival.predict(each))) for each in probes)
    ratios = [float(abs(a) / (abs(a) + abs(b))) for a, b in pairs if a and b]
    return pvariance(ratios) if len(ratios) > 1 else float("inf")
