"""`faults` under specs of a user's own."""

from dataclasses import replace

from oracle._faults.coverage import in_trial_order
from oracle.api import cases


def test_a_field_may_have_the_name_of_a_banners_input():
    case = cases("flip/stake")[0]
    given = [replace(case, input=each) for each in ({"banner": 2}, {"trials": "many"})]
    assert in_trial_order(given) == given
