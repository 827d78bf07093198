"""The vectors as they are installed."""

import hashlib
import json
from fractions import Fraction

import pytest

from oracle._core.data import data_path
from oracle._rules.games import operations_of
from oracle._vectors.model import is_right, is_statistical
from oracle.api import cases, load_spec, spec_ids

FOLDER = data_path("vectors")
MANIFEST = json.loads((FOLDER / "manifest.json").read_bytes())


def test_the_installed_files_are_exactly_the_manifests():
    files = {p.relative_to(FOLDER).as_posix(): p.read_bytes() for p in FOLDER.rglob("*.json")}
    del files["manifest.json"]
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    assert hashes == {name: entry["sha256"] for name, entry in MANIFEST["files"].items()}
    assert list(MANIFEST["specs"]) == spec_ids()
    assert sum(map(len, files.values())) < 35_000_000


@pytest.mark.parametrize("name", spec_ids())
def test_a_spec_has_distinct_ids_for_every_operation_and_tier(name):
    found = cases(name)
    assert len({case.id for case in found}) == len(found)
    assert {c.op for c in found if c.tier == "core"} == {*operations_of(load_spec(name))}
    assert {case.tier for case in found} == {"core", "edge", "invalid"}
    assert all(case.flags for case in found)


@pytest.mark.parametrize("name", spec_ids())
def test_answering_zero_passes_only_where_the_answer_is_zero(name):
    for case in cases(name):
        if case.tolerance and case.reject is None and not is_statistical(case):
            assert is_right(case, 0) == (Fraction(case.output) == 0), case.id


def test_duel_has_every_cell_at_seven_rtps_and_boards_for_every_mine_count():
    found = [case for case in cases("mines/duel") if case.reject is None]
    for op in ("mines.multiplier", "mines.payout"):
        inputs = [case.defaults | case.input for case in found if case.op == op]
        cells = {(each["mines"], each["picks"], each["rtp"]) for each in inputs}
        assert len(cells) == 300 * 7
    assert {c.input["mines"] for c in found if c.op == "mines.layout"} == set(range(1, 25))


def test_a_case_says_what_it_assumes():
    by_id = {case.id: case for case in cases("mines/duel")}
    tie = by_id["mines/duel/mines.payout/3-mines-1-picks-rtp-99-stake-1"]
    assert (tie.tier, list(tie.assumes)) == ("edge", ["rounding-tie", "fair-pricing"])
    plain = by_id["mines/duel/mines.payout/3-mines-5-picks-rtp-99-stake-1"]
    assert list(plain.assumes) == ["fair-pricing"]


def test_the_manifest_counts_each_files_cases():
    for name, entry in MANIFEST["files"].items():
        assert len(json.loads((FOLDER / name).read_bytes()).get("cases", ())) == entry.get(
            "cases", 0
        )


def test_a_file_says_how_it_compares_and_what_a_case_leaves_out():
    file = json.loads((FOLDER / "mines/stake/mines.layout.json").read_bytes())
    assert file["compare"] == {"values": "count", "depth": 1, "any_order": True}
    assert file["defaults"] == {"tiles": 25}
