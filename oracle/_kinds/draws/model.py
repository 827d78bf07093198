"""Which model a declared draw has."""

from oracle._kinds.draws.pay.chance_model import ChanceModel
from oracle._kinds.draws.pay.table import TablePay
from oracle._kinds.draws.pay.table_model import TableModel
from oracle._kinds.draws.round_model import RoundModel
from oracle._kinds.draws.rules import DrawSpec


def model_class(spec: DrawSpec) -> type[RoundModel]:
    if spec.pay is None:
        return RoundModel
    return TableModel if isinstance(spec.pay, TablePay) else ChanceModel
