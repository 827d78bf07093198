"""A second implementation of every banner, in small steps that a fault can replace.

It shares the spec's rules and formulas with the oracle, and nothing of its solvers.
"""

from typing import Any

from oracle._families.gacha.model.base import GachaModel
from oracle._families.gacha.model.exchange import ExchangeModel
from oracle._families.gacha.model.pity import PityModel
from oracle._families.gacha.model.rules import RulesModel
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, PitySpec


def model_class(spec: GachaSpec) -> type[GachaModel[Any]]:
    if isinstance(spec, ExchangeSpec):
        return ExchangeModel
    return PityModel if isinstance(spec, PitySpec) else RulesModel
