"""`faults` under specs of a user's own."""

import pytest

from support import invoke, write_spec

BOX = """
game: box
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields: {NAME: [red, blue]}
draw: {count: 4, bits: 8, index: w % n}
outcome: {kind: list, labels: [a, b], weights: {red: [1, 2], blue: [2, 1]}}
"""


@pytest.mark.parametrize("name", ["banner", "trials"])
def test_a_field_may_have_the_name_of_a_banners_input(tmp_path, name):
    spec = write_spec(tmp_path, BOX.replace("NAME", name))
    done = invoke("faults", "nonce-through-double", "--spec", spec)
    assert (done.exit_code, done.stderr) == (0, "")
    assert "1 of 1 faults are caught" in done.stdout
