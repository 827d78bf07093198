"""What goes wrong in implementations of banners."""

from oracle._families.gacha.faults import answers, exchange, pity, rules
from oracle._families.source import faults as source

FAULTS = [*source.FAULTS, *exchange.FAULTS, *pity.FAULTS, *rules.FAULTS, *answers.FAULTS]
