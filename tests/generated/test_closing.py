"""No mutant that brute force tells from its spec passes in silence."""

import pytest

from generated.specs import spec_from_seed
from generated.survivors import fates_of_mutants


@pytest.mark.parametrize("seed", [0])
def test_each_mutant_that_differs_is_caught_or_reported(tmp_path, closing, seed):
    fates, silent = fates_of_mutants(spec_from_seed(seed), tmp_path, most=25)
    assert silent == []
    assert fates["caught"] >= 5
