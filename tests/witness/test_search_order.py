from oracle._witness.goals import PREFIX_BITS, within
from oracle._witness.search import search
from oracle.api import load_spec


def test_shared_rounds_are_found_in_the_order_of_the_search_whatever_that_of_the_goals():
    """The fast search has longer stretches, so any other order would make its cases differ."""
    spec, width = load_spec("crash/bustabit"), 1 << PREFIX_BITS - 6
    goals = [within(str(n), "", "", [range(n * width, (n + 1) * width)]) for n in range(8)]

    def found(goals):
        return [
            hit.round
            for part in search(spec, goals, "a", "b", range(4_000), 1)
            for hit in part.found
        ]

    assert len(found(goals)) == 8
    assert found(goals) == found(goals[::-1])
