"""What goes wrong in implementations of banners."""

from oracle._families.gacha.faults import in_answers, in_budgets, in_exchange, in_pity, in_rules
from oracle._families.source import faults as source

FAULTS = [
    *source.FAULTS,
    *in_budgets.FAULTS,  # they are quick to try, so they come before an allowance runs out
    *in_exchange.FAULTS,
    *in_pity.FAULTS,
    *in_rules.FAULTS,
    *in_answers.FAULTS,
]
