"""The mutants of a generated card game or slot that some input tells from it, and their fates.

The oracle under the mutant is the judge. It is asked many more inputs than closing tries, and
other ones.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from generated.agreement import STAKES
from generated.fates import Fates, some_mutants
from generated.specs import saved
from oracle._core.numbers import input_text
from oracle._faults.coverage import catches
from oracle._faults.probes import answered
from oracle._faults.rivals import MutantOracle
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of
from oracle.api import OracleError, load_spec

_INPUTS = 400


def fates_of_mutants(text, folder, most=None):
    """(how many mutants there are and what became of them, those that pass in silence)."""
    spec, random = load_spec(saved(text, folder)), Random(text)
    asked = {op: _answers(spec, op, random) for op in (f"{spec.game}.round", f"{spec.game}.payout")}
    cases, fates, silent = Fates(spec, list(asked)), Counter(), []
    for mutation, mutant in some_mutants(spec, random, most):
        fates["mutants"] += 1
        for op, answers in asked.items():
            if fate := cases.of(mutation, mutant, [op], partial(_differs, mutant, answers)):
                fates[fate] += 1
            else:
                silent.append(f"{op}: {mutation}")
    return fates, silent


def _answers(spec, op, random):
    cases = []
    for _ in range(_INPUTS):
        with suppress(OracleError):
            input = make_fields(random.randint, spec, operations_of(spec)[op].fields)
            if "stake" in input:
                input["stake"] = input_text(random.choice(STAKES))
            cases.append(answered(spec, op, input))
    return [case for case in cases if case and case.reject is None]


def _differs(mutant, answers):
    rival = MutantOracle(mutant)
    return any(catches(case, rival) for case in answers)
