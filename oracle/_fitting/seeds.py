"""Other ways to hash the seeds, from spec/fitting.yaml."""

import re
from collections.abc import Iterator
from itertools import chain

from oracle._fitting.constants import Clues, borrowed, choices, entry_at, known_values, leaves
from oracle._fitting.suspects import Suspect
from oracle._rules.spec import Spec


def parameters(clues: Clues[Spec]) -> Iterator[Suspect]:
    """The suspects that change one step of the hashing."""
    if not clues.is_seeded:
        return
    if clues.op == "commit":
        yield from chain.from_iterable(commitment_choices(clues))
        return
    yield from chain.from_iterable(scheme_choices(clues))
    if clues.spec.seeds.shared:
        yield from borrowed(clues, *(("seeds", key) for key in ("key", "message")))
        yield from borrowed(clues, ("seeds", "salt", "default"), ("seeds", "chain", "link"))
    else:
        yield from choices(clues, ("seeds", "message"), _rejoined_messages(clues.spec))


def scheme_choices(clues: Clues[Spec]) -> list[list[Suspect]]:
    """For each step from seeds to a digest, the usual ways that are not the spec's."""
    return _choices(clues, "shared_seeds" if clues.spec.seeds.shared else "seeds")


def commitment_choices(clues: Clues[Spec]) -> list[list[Suspect]]:
    """For each step from a seed to its commitment, the usual ways that are not the spec's."""
    return _choices(clues, "commitments")


def _choices(clues: Clues[Spec], key: str) -> list[list[Suspect]]:
    defaults = dict(leaves(known_values()["seed_defaults"], ("seeds",)))
    steps = []
    for step in known_values()[key]:
        suspects = []
        for choice in step:
            settings = dict(leaves(choice, ("seeds",)))
            own = {p: entry_at(clues.spec, p).plain() or defaults.get(p) for p in settings}
            if own != settings:
                found = ", with ".join(settings.values())
                suspects.append(clues.parameter(settings, found=found))
        steps.append(suspects)
    return steps


def _rejoined_messages(spec: Spec) -> list[str]:
    fields = re.findall(r"\{\w+\}", str(entry_at(spec, ("seeds", "message")).plain()))
    orders = [fields, [each for each in fields if each != "{cursor}"]]
    separators = known_values()["separators"].plain()
    return [separator.join(order) for order in orders for separator in separators if order]
