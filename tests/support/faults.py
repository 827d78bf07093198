"""Trying the faults that a spec is spared by their conditions."""

from contextlib import suppress

from oracle._faults.catalogued import measure
from oracle._faults.trial import Trials
from oracle._suites.read import cases_for
from oracle._toolkit import toolkit_of


def hidden_by_conditions(spec):
    """(how many were tried, the names of those that show and that no case catches).

    A fault whose steps crash without the rule that they need describes no implementation.
    """
    trials, tried, surviving = Trials(spec, cases_for(spec)), 0, []
    for fault in toolkit_of(spec.family).faults:
        if fault.operations(spec) and not fault.applies(spec):
            with suppress(AttributeError, TypeError, KeyError, AssertionError):
                surviving += [fault.name for each in measure(trials, [fault]) if not each.is_caught]
                tried += 1
    return tried, surviving
