"""Where a witness of a board can land."""

from collections.abc import Iterator

from oracle._families.draws.word_goals import boundary_goals, end_goals, skipping_goals
from oracle._rules.mines.spec import MinesSpec
from oracle._witness.goals import Goal


def goals(spec: MinesSpec) -> Iterator[Goal]:
    yield from end_goals(spec.picker, spec.boards[0], spec.seeds)
    yield from skipping_goals(spec.picker, spec.boards[0], spec.seeds)
    yield from boundary_goals(spec.picker, spec.boards[0], "tile", spec.seeds)
