"""Seeded trials under sources that are not one HMAC."""

import hashlib
import hmac
from itertools import count

import pytest

from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import read_banner
from oracle._vectors.model import is_statistical
from oracle.api import InvalidSpec, cases, evaluate, load_spec
from support import invoke, write_spec

RULES = "game: gacha\nmodel: rules\nrules: [{chance: 25%, get: a}]\npublish: {trials: 20}\nseeds:\n"
PLAIN = RULES + "  first_nonce: 1\n  steps: [{message: '{server_seed}:{nonce}:{cursor}'}]"
NESTED = (
    RULES
    + """  secrets: [pepper]
  steps:
    - {key: '{server_seed}', message: '{client_seed}:{nonce}:{pepper}'}
    - {key: '{digest}', message: '{cursor}', hash: sha512}
"""
)


def plain(nonce, cursor):
    return hashlib.sha256(f"s:{nonce}:{cursor}".encode()).digest()


def nested(nonce, cursor):
    key = hmac.digest(b"s", f"c:{nonce}:p".encode(), "sha256")
    return hmac.digest(key.hex().encode(), b"%d" % cursor, "sha512")


@pytest.mark.parametrize(
    ("text", "seeds", "digest", "first"),
    [(PLAIN, {}, plain, 1), (NESTED, {"client_seed": "c", "pepper": "p"}, nested, 0)],
    ids=["plain", "nested"],
)
def test_trials_follow_the_specs_own_steps(tmp_path, monkeypatch, text, seeds, digest, first):
    monkeypatch.setattr(trials, "FAST_FROM_PULLS", 1)
    spec = load_spec(write_spec(tmp_path, text))
    given = {"banner": {}, "server_seed": "s", **seeds}
    nonces = range(first, first + 10)
    pulls = [next(k + 1 for k in count() if digest(nonce, k)[0] < 64) for nonce in nonces]
    assert [evaluate(spec, "gacha.trial", given | {"nonce": nonce}) for nonce in nonces] == pulls
    sample = given | {"trials": 10, "qs": [f"{k}/10" for k in range(1, 11)]}
    assert evaluate(spec, "gacha.sample_quantiles", sample) == sorted(pulls)
    assert "one HMAC-SHA256" in trials.why_slow(spec.seeds, read_banner(spec, {}))
    model = faultless(spec)
    assert [c.id for c in cases(spec) if not is_statistical(c) and catches(c, model)] == []


def test_a_table_takes_only_the_seeds_that_the_source_has(tmp_path):
    table = ["table", "gacha", "--spec", write_spec(tmp_path, PLAIN)]
    assert "with the seed 'x';" in " ".join(invoke(*table, "--server-seed", "x").stdout.split())
    assert "take no client seed" in invoke(*table, "--client-seed", "x").stderr


def test_a_source_without_a_nonce_cannot_number_trials(tmp_path):
    with pytest.raises(InvalidSpec, match="a step must use it"):
        load_spec(write_spec(tmp_path, RULES + "  steps: [{message: '{server_seed}:{cursor}'}]"))
