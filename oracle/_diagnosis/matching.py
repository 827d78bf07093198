"""The faults and other specs that agree with every answer that an implementation gave."""

from collections.abc import Iterator, Sequence

from oracle._diagnosis.observation import Observation, spread
from oracle._diagnosis.rivals import Lineup
from oracle._diagnosis.suspects import Suspect


def matching(lineup: Lineup, observations: Sequence[Observation]) -> Iterator[Suspect]:
    # Quick failures first: they rule out most rivals at once.
    seen = sorted(
        spread(observations),
        key=lambda each: (lineup.is_slow(each), each.passed, lineup.cost(each)),
    )
    for suspect in (*lineup.specs, *lineup.faults(lineup.spec)):
        if all(map(lineup.rival((suspect,)).agrees, seen)):
            yield suspect
