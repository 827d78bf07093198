"""What the engines need to test a game on a curve."""

from oracle._families.curve import (
    bet_book,
    binary64,
    cases,
    differences,
    faults,
    goals,
    open_rounds,
    parameters,
    rarity,
    second_model,
    step_goals,
    tables,
)
from oracle._rules.curve.spec import CurveSpec
from oracle._toolkit import Toolkit

TOOLKIT = Toolkit[CurveSpec](
    drafts=cases.drafts,
    tables=tables.published_tables,
    confirm=binary64.confirm,
    goals=goals.goals,
    unlike=step_goals.unlike,
    model_class=second_model.model_class,
    faults=faults.FAULTS,
    made_up_inputs=100,
    model_share=rarity.measure,
    open_rounds=open_rounds.open_rounds,
    parameters=parameters.parameters,
    is_tie=parameters.is_tie,
    sample_rounds=20_000,
    rival_share=rarity.share,
    rounds_changed=differences.rounds_changed,
    compared_bets=differences.bets,
    bet_book=bet_book.CurveBook,
)
