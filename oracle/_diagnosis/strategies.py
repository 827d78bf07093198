"""Ways to come by hypotheses for one operation, from the quickest to the slowest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice

from oracle._diagnosis.evidence import explained
from oracle._diagnosis.operation_search import OperationSearch
from oracle._fitting import conventions
from oracle._fitting.observation import Observation, number
from oracle._fitting.search import Proposer
from oracle._fitting.suspects import Hypothesis, Suspect, adding, without

_MOST_TARGETS = 12
_PROBES = 6
_MOST_SCATTER = 0.05


def adopted(search: OperationSearch) -> Iterator[Hypothesis]:
    yield search.adopt()


def by_reading(search: OperationSearch) -> Iterator[Hypothesis]:
    """Reads conventions and constants off the answers, which needs no catalogue."""

    def read(hypothesis: Hypothesis) -> list[Suspect]:
        clues = search.clues(hypothesis)
        return [*conventions.in_outputs(clues), *search.pool.toolkit.readings(clues)]

    yield search.grown(search.adopt(), read)


def by_estimate(search: OperationSearch) -> Iterator[Hypothesis]:
    """Fits weights and tables to what is left, and looks for a convention behind other causes."""

    def fitted(hypothesis: Hypothesis) -> list[Suspect]:
        clues = search.clues(hypothesis)
        shown = conventions.in_outputs(clues) if hypothesis else ()
        return [*shown, *conventions.in_inputs(clues), *search.pool.toolkit.estimates(clues)]

    for start in dict.fromkeys((search.found, ())):
        if not search.is_solved:
            yield search.grown(start, fitted)


def as_one_cause(search: OperationSearch) -> Iterator[Hypothesis]:
    """Looks for one suspect that gives every answer. It is quick, as one miss rules each out."""
    if len(search.seen) == 1:
        # A lone answer, such as a game's return, can be slow to predict. It waits for the causes
        # of the other operations, and `one_by_one` then tries each suspect on it anyway.
        return
    for propose in (search.faults, search.parameters, search.slips):
        singles = ((each,) for each in propose(()))
        for single in singles:
            if search.misses_at_most(single, search.focus, 0):
                yield single
            if search.is_solved:
                return


def one_by_one(search: OperationSearch) -> Iterator[Hypothesis]:
    start = search.adopt()
    yield (catalogued := search.grown(start, search.faults))
    if not search.missed(catalogued) and len(set(catalogued) - set(search.known)) <= 1:
        return
    # A cause from elsewhere may explain nothing here until one more is added.
    constants = adding(start, *(each for each in search.known if each.settings))
    everything = adding(start, *(each for each in search.known if not each.fits))
    reached: list[Hypothesis] = []
    for origin in dict.fromkeys((start, catalogued, everything, constants)):
        if origin != start and search.is_solved:
            return
        yield (grown := search.grown(origin, search.suspects))
        search.is_surveyed = True
        if search.is_settled:
            return
        reached += (grown, origin)
    yield from (search.grown(each, search.patterns) for each in dict.fromkeys(reached))


def by_one_slip(search: OperationSearch) -> Iterator[Hypothesis]:
    """Tries the spec with each single key, number or sign changed."""
    if not search.is_solved or search.weight(search.found) >= 2:
        yield search.grown((), search.slips)
    if search.found and not search.is_settled:
        yield search.grown(search.found, search.slips)


def with_more_targets(search: OperationSearch) -> Iterator[Hypothesis]:
    """A wider `one_by_one`, for when every operation has had its turn and shown its causes."""
    search.targets = _MOST_TARGETS
    return one_by_one(search)


def by_exchange(search: OperationSearch) -> Iterator[Hypothesis]:
    """Swaps each suspect for others, as it may stand in for a cause that is much like it."""
    lead = search.lead
    if 4 * len(search.missed(lead)) > 3 * len(search.missed(())):  # it is like nothing in them
        return
    for suspect in lead:
        rest = without(lead, suspect)
        probes = explained(search.pool, lead, suspect, search.focus)[:_PROBES]
        others = (adding(rest, each) for each in search.suspects(rest) if each != suspect)
        alike = (each for each in others if search.misses_at_most(each, probes, 0))
        for start in islice(alike, _PROBES):
            if search.is_settled:
                return
            yield search.grown(start, search.faults)


def by_proportion(search: OperationSearch) -> Iterator[Hypothesis]:
    """Reads a constant off the answers once some suspect puts them in proportion to its own."""
    for start in dict.fromkeys((search.found, search.adopt())):
        missed = search.missed(start, search.seen)
        if search.is_settled or not _is_widespread(search, missed):
            continue
        probes = [each for each in _probes(missed) if number(each.output)]
        singles = (adding(start, each) for each in search.suspects(start))
        scatter = {each: search.scatter(each, probes) for each in singles}
        for near in sorted(scatter, key=scatter.__getitem__)[:2]:
            if scatter[near] < _MOST_SCATTER and not search.is_settled:
                pairs = (adding(near, each) for each in search.parameters(near))
                if better := search.best(_giving_most(search, pairs, probes), start):
                    yield (grown := search.grown(better, search.suspects))
                    yield search.grown(grown, search.patterns)


def in_pairs(search: OperationSearch) -> Iterator[Hypothesis]:
    """Adds two suspects at once, for causes that spoil the same answers and explain none alone."""
    for propose in (search.faults, search.suspects):
        for start in dict.fromkeys((search.found, search.adopt())):
            if search.is_settled:
                return
            if better := search.best(_pairs(search, start, propose), start):
                yield (grown := search.grown(better, propose))
                yield search.grown(grown, search.patterns)


IN_ORDER = (
    by_reading,
    as_one_cause,
    one_by_one,
    by_estimate,
    by_one_slip,
    by_exchange,
    by_proportion,
    with_more_targets,
    in_pairs,
    adopted,
)


def _pairs(search: OperationSearch, start: Hypothesis, propose: Proposer) -> Iterator[Hypothesis]:
    """The pairs that explain most of a few missed answers of one kind."""
    missed, rival = search.missed(start, search.seen), search.pool.rival
    probes = _probes(missed)
    singles = {each: adding(start, each) for each in propose(start)}
    active = [
        s for s, h in singles.items() if any(rival(h).differs(rival(start), p) for p in probes[:3])
    ]
    if not _is_widespread(search, missed):  # so neither of the two can spoil most other answers
        agreed = list(islice(filter(rival(start).agrees, search.seen), _PROBES))
        active = [s for s in active if search.misses_at_most(singles[s], agreed, _PROBES // 2)]
    pairs = (adding(start, *pair) for pair in combinations(active, 2))
    return _giving_most(search, pairs, probes)


def _probes(missed: Sequence[Observation]) -> list[Observation]:
    alike = (each for each in missed if each.case.flags.keys() == missed[0].case.flags.keys())
    return list(islice(alike, _PROBES))


def _is_widespread(search: OperationSearch, missed: Sequence[Observation]) -> bool:
    return 4 * len(missed) > len(search.seen)


def _giving_most(
    search: OperationSearch, hypotheses: Iterable[Hypothesis], probes: Sequence[Observation]
) -> Iterator[Hypothesis]:
    return (each for each in hypotheses if search.misses_at_most(each, probes, len(probes) // 3))
