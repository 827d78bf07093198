"""What the engines need to test Mines."""

from oracle._diagnosis.steps import Effort
from oracle._families.draws import rarity
from oracle._families.draws.renaming import renaming_keys
from oracle._families.mines import (
    bet_book,
    cases,
    differences,
    faults,
    goals,
    parameters,
    second_model,
    tables,
)
from oracle._families.money import ladder
from oracle._families.money.parameters import is_tie
from oracle._rules.mines.spec import MinesSpec
from oracle._toolkit import Toolkit
from oracle._vectors.model import Case

_ANSWER, _MODEL_TILE = 60, 5


def _trial_effort(spec: MinesSpec, case: Case, is_model: bool) -> Effort | None:
    """The second model's work on a layout grows with the board."""
    if not (is_model and case.op == "mines.layout" and case.reject is None):
        return None
    return Effort((_ANSWER + _MODEL_TILE * max(spec.boards)) * spec.seeds.hashings)


TOOLKIT = Toolkit[MinesSpec](
    drafts=cases.drafts,
    tables=tables.published_tables,
    goals=goals.goals,
    model_class=lambda _: second_model.MinesModel,
    faults=faults.FAULTS,
    trial_effort=_trial_effort,
    made_up_inputs=40,
    model_share=rarity.measure,
    unlisted_picks=rarity.unlisted_picks,
    probe_words=rarity.words,
    has_narrow_words=rarity.has_narrow_words,
    parameters=parameters.parameters,
    estimates=lambda clues: ladder.other_prices(clues, clues.spec.payout),
    renaming_keys=renaming_keys,
    is_tie=is_tie,
    sample_rounds=1_000,
    rival_share=rarity.share,
    rounds_changed=differences.rounds_changed,
    compared_bets=differences.bets,
    without_constants=differences.without_constants,
    bet_book=bet_book.MinesBook,
)
