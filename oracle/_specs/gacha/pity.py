"""`model: pity`, a short way to write the rules of a soft pity and a guarantee."""

from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.formula import Formula, Term
from oracle._core.numbers import read_count, read_flag, read_share
from oracle._rules.gacha.rulebook import Expression, Rare, Rule, Rulebook, variables
from oracle._rules.gacha.spec import PitySpec

MAX_CERTAIN_PULL = 1_000
COPIES, GUARANTEED = "copies", "guaranteed"


def read_pity(document: Entry, common: dict[str, Any]) -> PitySpec:
    certain = document["certain"].read(read_count, 1, MAX_CERTAIN_PULL)
    raised = document["first_raised"]
    base = document["base"].read(read_share, zero=True)
    first_raised = raised.read(read_count, 1, certain) if raised else certain
    step = document["step"].read(read_share, zero=True) if raised else Fraction(0)
    wanted = document["wanted"].read(read_share)
    guarantee = document["guarantee"].read(read_flag)
    rare = Rare(document["base"].place, base, {first_raised: step}, certain)
    return PitySpec(
        **common,
        base=base,
        first_raised=first_raised,
        step=step,
        certain=certain,
        wanted=wanted,
        guarantee=guarantee,
        book=_rulebook(rare, wanted, guarantee),
    )


def _rulebook(rare: Rare, wanted: Fraction, guarantee: bool) -> Rulebook:
    def just(term: Term) -> Expression:
        return Expression(Formula("", term), variables([GUARANTEED], [COPIES]), rare.place)

    rules = [
        Rule(rare.place, just(GUARANTEED), item=COPIES, sets={GUARANTEED: just(Fraction(0))}),
        Rule(rare.place, chance=just(wanted), item=COPIES),
        Rule(rare.place, sets={GUARANTEED: just(Fraction(guarantee))}),
    ]
    return Rulebook((COPIES,), {GUARANTEED: 0}, {}, rare, rules)
