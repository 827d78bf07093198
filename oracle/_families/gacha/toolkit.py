"""What the engines need to test a banner."""

from fractions import Fraction

from oracle._families.gacha import cases, differences, effort, faults, parameters, samples, tables
from oracle._families.gacha.cases import budgets, simulated
from oracle._families.gacha.readings import readings
from oracle._families.gacha.second_model.operations import GachaModel
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.gacha.work import counted
from oracle._toolkit import Toolkit

TOOLKIT = Toolkit[GachaSpec](
    drafts=cases.drafts,
    tables=tables.published_tables,
    distribution=simulated.distribution,
    goals=cases.goals,
    model_class=lambda _: GachaModel,
    faults=faults.FAULTS,
    trial_effort=effort.trial_effort,
    composite_ops=budgets.OPERATIONS,
    made_up_inputs=8,
    parameters=parameters.parameters,
    readings=readings,
    is_tie=parameters.is_tie,
    cost=effort.cost,
    could_give=samples.could_give,
    binned=samples.binned,
    effort=effort.effort,
    loading_steps=effort.loading_steps,
    counted=counted,
    sample_rounds=200,
    rival_share=lambda *_: (Fraction(0), False),  # for a banner, only a sample can tell
    mean_costs=differences.mean_costs,
    without_constants=differences.without_constants,
)
