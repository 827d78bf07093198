"""The share of real rounds whose outcome a change of spec alters."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from oracle._core.errors import InvalidInput
from oracle._diagnosis.frequency import sampled
from oracle._fitting.suspects import Input
from oracle._rules.games import seeded_operation
from oracle._rules.source.operations import seed_fields
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.model import Case

_ENOUGH_DIFFERENCES = 1_000
_TOO_FEW_DIFFERENCES = 100


@dataclass(frozen=True)
class Share:
    value: Fraction
    method: Literal["exact", "bound", "estimate", "sample"]
    tried: int = 0
    """The size of a sample."""


def hash_alike(old: Spec, new: Spec) -> bool:
    """Whether the same seeds give the same digests. The commitment has no part in that."""
    return old.seeds.hashes_like(new.seeds)


def rounds_changed(old: Spec, new: Spec, cases: Sequence[Case], changed: Sequence[Case]) -> Share:
    """The share of rounds that change, given the old spec's `cases` and those that `changed`."""
    counted = toolkit_of(old.family).rounds_changed(old, new)
    if counted:
        return counted
    mine, theirs, toolkit = (
        seeded_operation(old),
        seeded_operation(new),
        toolkit_of(old.family),
    )
    assert mine.usual
    seeds = {each.name for each in seed_fields(old.seeds)}
    ordinary = (c.input for c in cases if c.op == mine.name and "ordinary" in c.flags)
    settings = [{k: v for k, v in each.items() if k not in seeds} for each in ordinary]

    def differs(input: Input) -> bool:
        try:
            before, after = mine.answer(old, input), theirs.answer(new, input)
        except InvalidInput:
            return True
        return not mine.shape.matches(before.output, after.output)

    differing, tried = sampled(
        old, differs, settings or [mine.usual()], toolkit.sample_rounds, _ENOUGH_DIFFERENCES
    )
    if differing < _TOO_FEW_DIFFERENCES:
        draws = [int(case.trace["draw"]) for case in changed if "draw" in case.trace]
        share, is_bound = toolkit.rival_share(old, new, draws)
        if share:
            return Share(share, "bound" if is_bound else "estimate")
    return Share(Fraction(differing, tried), "sample", tried)
