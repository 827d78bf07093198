"""The witnesses that a user's spec gets without being asked: the same on every machine."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from oracle._core.errors import InvalidInput
from oracle._fast.availability import why_not_fast
from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._witness.goals import Goal, prefix_of
from oracle._witness.search import Witness, search
from oracle._witness.space import Space
from oracle._witness.store import built_in_rounds

HASHES = 2**23
HASHES_WITH_NEW_KEYS = 2**20
"""For a scheme whose every round has its own key, which takes longer to hash."""
HASHES_IN_STEPS = 2**17
"""For any other scheme that the kernel cannot hash, which takes longer still."""
_EXPECTED_HITS = 4
"""A goal is searched for if the hashes should hit it this often, so 49 in 50 are found."""
WORTH_LOADING_FAST = 700_000


def cheap_witnesses(spec: Spec, goals: Sequence[Goal]) -> list[Witness]:
    """One for each goal that a built-in spec's seeds hit, or a bounded search."""
    listed = [goal for goal in goals if isinstance(goal.where, Sequence)]
    found = list(_borrowed(spec, listed))
    seeds = published.server_seed(spec), published.client_seed(spec)
    hashes = cheap_hashes(spec)
    met = {witness.goal.name for witness in found}
    wanted = [g for g in listed if g.name not in met and g.share() * hashes >= _EXPECTED_HITS]
    if wanted:
        rarest = min(goal.share() for goal in wanted)
        # The last of many goals that are about as rare takes several times as long as one.
        times = sum(goal.share() < 2 * rarest for goal in wanted).bit_length()
        is_long = rarest * WORTH_LOADING_FAST < max(times - 2, 1)
        threads = int(is_long and not why_not_fast())
        stretches = search(spec, wanted, *seeds, range(hashes), 1, threads)
        searched = {hit.goal.name: hit for stretch in stretches for hit in stretch.found}
        found += [searched[goal.name] for goal in wanted if goal.name in searched]
    return found


def cheap_hashes(spec: Spec) -> int:
    if Space(spec.seeds, published.server_seed(spec), published.client_seed(spec)).batch(0):
        return HASHES
    shared = spec.seeds.shared
    return HASHES_WITH_NEW_KEYS if shared and shared.keyed_by else HASHES_IN_STEPS


def _borrowed(spec: Spec, goals: Sequence[Goal]) -> Iterator[Witness]:
    """Many games share a scheme, and seeds with a rare word have it under every one of them."""
    wanted = list(goals)
    for round in built_in_rounds(spec) if wanted else ():
        with suppress(InvalidInput):
            prefixes = {at: prefix_of(spec, round, at) for at in {goal.cursor for goal in wanted}}
            hits = [goal for goal in wanted if goal.holds(round, prefixes[goal.cursor])]
            yield from (Witness(goal, round) for goal in hits)
            wanted = [goal for goal in wanted if goal not in hits] if hits else wanted
