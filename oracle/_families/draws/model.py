"""Which model a declared draw has."""

from oracle._families.draws.pay.chance_model import ChanceModel
from oracle._families.draws.pay.table_model import TableModel
from oracle._families.draws.round_model import RoundModel
from oracle._rules.draws.pay.table import TablePay
from oracle._rules.draws.spec import DrawSpec


def model_class(spec: DrawSpec) -> type[RoundModel]:
    if spec.pay is None:
        return RoundModel
    return TableModel if isinstance(spec.pay, TablePay) else ChanceModel
