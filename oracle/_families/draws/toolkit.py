"""What the engines need to test a game of draws."""

from oracle._families.draws import (
    bet_book,
    bet_model,
    cases,
    differences,
    effort,
    faults,
    goals,
    parameters,
    rarity,
    readings,
    tables,
)
from oracle._families.draws.renaming import renaming_keys
from oracle._families.money.parameters import is_tie
from oracle._rules.draws.spec import DrawSpec
from oracle._toolkit import Toolkit

TOOLKIT = Toolkit[DrawSpec](
    drafts=cases.drafts,
    tables=tables.published_tables,
    goals=goals.goals,
    model_class=bet_model.model_class,
    faults=faults.FAULTS,
    trial_effort=effort.trial_effort,
    made_up_inputs=40,
    model_share=rarity.measure,
    unlisted_picks=rarity.unlisted_picks,
    probe_words=rarity.words,
    has_narrow_words=rarity.has_narrow_words,
    parameters=parameters.parameters,
    readings=readings.readings,
    estimates=readings.estimates,
    renaming_keys=renaming_keys,
    is_tie=is_tie,
    loading_steps=effort.loading_steps,
    sample_rounds=1_000,
    rival_share=rarity.share,
    rounds_changed=differences.rounds_changed,
    compared_bets=differences.bets,
    bet_book=bet_book.DrawBook,
)
