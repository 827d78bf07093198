"""What the engines need to test Limbo: a curve's toolkit, with its prices."""

from dataclasses import replace

from oracle._families.curve import toolkit as curve
from oracle._families.limbo import cases, faults, second_model, tables

TOOLKIT = replace(
    curve.TOOLKIT,
    drafts=cases.drafts,
    tables=tables.published_tables,
    model_class=second_model.model_class,
    faults=faults.FAULTS,
)
