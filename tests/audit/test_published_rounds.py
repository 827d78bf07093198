import re

import pytest

from support import published_rows
from support.rounds import as_csv, audit

FILES = [
    *(f"limbo-{name}" for name in ("betkyo", "duel", "housebets", "liqd", "stake", "stake-2020")),
    *(f"mines-{name}" for name in ("duel-live", "housebets", "liqd", "stake")),
]
RESULTS = ("server_seed_hash", "outcome", "mine_positions", "multiplier", "payout")


def spec_of(name):
    return name.replace("-", "/", 1)


@pytest.mark.parametrize("name", FILES)
def test_every_published_value_is_checked_and_right(tmp_path, name):
    rows = published_rows(name)
    values = sum(field in row for row in rows for field in RESULTS)
    result = audit(tmp_path, rows, spec=spec_of(name))
    assert (result.exit_code, f"PASSED: {values} right value" in result.stdout) == (0, True)

    names = dict.fromkeys(field for row in rows for field in row)
    table = as_csv([{field: row.get(field, "") for field in names} for row in rows], ";")
    assert f"PASSED: {values} right value" in audit(tmp_path, table, spec=spec_of(name)).stdout
    lines = audit(tmp_path, rows, spec=None).stdout.splitlines()
    named = next(line for line in lines if "reproduce" in line)
    assert re.search(f"{spec_of(name)}[,.]", named)


@pytest.mark.parametrize("name", FILES)
def test_one_altered_digit_is_pinpointed(tmp_path, name):
    rows = published_rows(name)
    for number, row in enumerate(rows, 1):
        for field in row.keys() & set(RESULTS):
            value = row[field]
            if isinstance(value, list):
                altered = [value[0] ^ 1, *value[1:]]
            else:  # HouseBets' multipliers are doubles, so their last digits are within tolerance
                at = 11 if (name, field) == ("mines-housebets", "multiplier") else len(value)
                at = min(at, len(value) - 1)
                altered = value[:at] + "12"[value[at] == "1"] + value[at + 1 :]
            changed = [*rows[: number - 1][-2:], {**row, field: altered}]
            result = audit(tmp_path, changed, spec=spec_of(name))
            assert f"\nline {len(changed)}: {field}: recorded " in result.stdout
            assert (result.exit_code, "FAILED: 1 wrong value" in result.stdout) == (1, True)
