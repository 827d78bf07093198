"""What the engines need to test Mines."""

from oracle._families.draws import rarity
from oracle._families.draws.renaming import renaming_keys
from oracle._families.mines import (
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

TOOLKIT = Toolkit[MinesSpec](
    drafts=cases.drafts,
    tables=tables.published_tables,
    goals=goals.goals,
    model_class=lambda _: second_model.MinesModel,
    faults=faults.FAULTS,
    made_up_inputs=40,
    model_share=rarity.measure,
    probe_words=rarity.words,
    parameters=parameters.parameters,
    estimates=lambda clues: ladder.other_prices(clues, clues.spec.payout),
    renaming_keys=renaming_keys,
    is_tie=is_tie,
    sample_rounds=1_000,
    rival_share=rarity.share,
    rounds_changed=differences.rounds_changed,
    compared_bets=differences.bets,
    without_constants=differences.without_constants,
)
