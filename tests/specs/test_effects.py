"""A key that has no effect is reported, and no other key is."""

import pytest

from oracle._specs.load import effective_document, reporting_warnings, warnings_of
from oracle._specs.variant import effective_variant, variant
from oracle.api import InvalidSpec, load_spec, spec_ids
from support import invoke, write_spec

OLD_FILES = [
    ("gacha/genshin-character", "step: 5%\nfirst_raised: none", "step"),
    ("flip/stake", "payout: {max: 5, min: 1}", "payout"),
    ("flip/stake", "multiplier: {max: 5}", "multiplier.max"),
    ("flip/stake", "publish: {stakes: [5]}", "publish.stakes"),
    ("flip/stake", "fields: {count: {one_of: [1, 2], max: 9}}", "fields.count.max"),
    ("dice/stake", "payout: {multiplier: rounded}", "payout.multiplier"),
    ("mines/duel", "payout: {scaling: exact}", "payout.scaling"),
    ("crash/stake", "seeds: {commitment: hex}", "seeds.commitment"),
    ("roulette/stake", "pay: {kind: table, table: {0-36: 1, 7: 5}}", "pay.table.7"),
]


@pytest.mark.parametrize(("parent", "text", "key"), OLD_FILES)
def test_a_file_that_2_0_0_loaded_gets_a_warning(parent, text, key, tmp_path):
    path = write_spec(tmp_path, f"extends: {parent}\n{text}")
    (warning,) = warnings_of(load_spec(path))
    assert warning.startswith(f"{path}:2: {key} has no effect: ")


@pytest.mark.parametrize(
    ("parent", "text", "key"),
    [
        *((f"[{parent}]", text, key) for parent, text, key in OLD_FILES),
        ("keno/stake", "rtp: 99%", "rtp"),
        ("keno/stake", "pay: {rtp: 99%}", "pay.rtp"),
        ("roulette/stake", "targets: {min: 1}", "targets.min"),
        ("roulette/stake", "pay: {ties: win}", "pay.ties"),
        ("dice/stake", "payout: {multiplier: rounded}\nrtp: 98%", "payout.multiplier"),
    ],
)
def test_any_other_file_gets_an_error(parent, text, key, tmp_path):
    with pytest.raises(InvalidSpec, match=f"own.yaml:2: {key} "):
        load_spec(write_spec(tmp_path, f"extends: {parent}\n{text}"))


@pytest.mark.parametrize("name", spec_ids())
def test_every_key_of_a_built_in_spec_has_an_effect(name):
    spec = load_spec(name)
    effective = set(map(id, effective_document(spec).leaves()))
    own = (leaf for leaf in spec.document.leaves() if leaf.file == spec.document.file)
    assert [leaf.name for leaf in own if id(leaf) not in effective] in ([], ["extends"])


def test_a_key_that_only_a_child_makes_idle_is_not_reported(tmp_path):
    write_spec(tmp_path, "extends: dice/stake\nrtp: 98%\npayout: {max: 5}", "base.yaml")
    assert warnings_of(load_spec(write_spec(tmp_path, "extends: base.yaml\npay: none"))) == ()


def test_pay_none_beside_a_curve_s_targets_gets_a_warning_that_says_what_to_write(tmp_path):
    (warning,) = warnings_of(load_spec(write_spec(tmp_path, "extends: crash/stake\npay: none")))
    assert "own.yaml:2: pay has no effect" in warning
    assert warning.endswith("write targets: none")


def test_a_key_that_is_idle_in_a_parent_is_reported_there(tmp_path):
    base = write_spec(tmp_path, "extends: keno/stake\npay: {rtp: 98%}", "base.yaml")
    (warning,) = warnings_of(load_spec(write_spec(tmp_path, "extends: base.yaml")))
    assert warning.startswith(f"{base}:2: pay.rtp has no effect")


def test_a_variant_is_never_refused_for_an_idle_key():
    spec, heard = load_spec("keno/stake"), []
    with reporting_warnings(heard.append):
        assert warnings_of(variant(spec, {"rtp": "90%"})) == ()
    assert heard == []
    assert effective_variant(spec, {"rtp": "90%"}) is None
    assert effective_variant(spec, {"payout": {"max": 5}})


def test_a_command_warns_once_on_standard_error(tmp_path):
    path = write_spec(tmp_path, "extends: flip/stake\npublish: {stakes: [5]}")
    result = invoke("verify", "flip", "a", "a", 1, "--count", 1, "--spec", path)
    assert (result.exit_code, result.stderr.count("publish.stakes has no effect")) == (0, 1)
    assert "no effect" not in result.stdout
