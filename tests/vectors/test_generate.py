import json
import shutil
from pathlib import Path

import pytest

from oracle._core.data import data_path
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._suites.read import load_suite
from oracle._vectors import publish
from oracle._vectors.manifest import sha256
from oracle._vectors.model import is_statistical
from oracle.api import OracleError, cases, load_spec
from support import invoke, write_spec

SMALL = "extends: mines/stake\nboards: [5]\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def generated(tmp_path):
    """A user's spec, the folder of its vectors, and the command that made them."""
    path, out = write_spec(tmp_path, SMALL), tmp_path / "out"
    command = ("generate", "--spec", path, "--out", out)
    assert invoke(*command).exit_code == 0
    return path, out, command


def test_check_compares_and_writes_nothing(generated):
    _, out, command = generated
    assert invoke(*command, "--check").exit_code == 0
    (out / "local/own/mines.payout.json").write_text("{}")
    before, result = contents(out), invoke(*command, "--check")
    assert (result.exit_code, contents(out)) == (1, before)
    assert "mines.payout.json" in result.stdout


def test_an_edited_vector_file_is_refused_and_generate_mends_it(generated):
    path, out, command = generated
    file = out / "local/own/mines.payout.json"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(OracleError, match="SHA-256"):
        cases(path, vectors=out)
    invoke(*command)
    assert cases("local/own", vectors=out) == cases(path)


def test_vectors_older_than_their_spec_open_only_by_their_own_id(generated):
    path, out, _ = generated
    before = cases(path, vectors=out)
    path.write_text(SMALL + "rtp: 90%")
    with pytest.raises(OracleError, match=r"has changed .* --spec local/own"):
        cases(path, vectors=out)
    assert cases("local/own", vectors=out) == before


def test_a_users_vectors_say_that_rare_boundaries_may_be_missing(generated):
    assert "rare boundaries go untested" in load_suite("local/own", generated[1]).warnings[0]
    assert not load_suite("limbo/duel").warnings


def test_it_removes_only_what_it_wrote_and_keeps_other_specs(generated):
    path, out, command = generated
    mine = out / "local/own/tables/notes.json"
    mine.write_text("mine")
    invoke("generate", "--spec", write_spec(path.parent, SMALL, "other.yaml"), "--out", out)
    path.write_text(SMALL + "rtp: 90%")
    invoke(*command)
    assert {p.name for p in mine.parent.iterdir()} == {"notes.json", "cells-5-tiles-rtp-90.json"}
    assert cases("local/other", vectors=out)


@pytest.mark.parametrize(
    "name", ["manifest.json", "local/own/mines.payout.json", "schemas/table.json"]
)
def test_it_never_overwrites_a_file_that_it_did_not_write(name, tmp_path):
    theirs = tmp_path / "out" / name
    theirs.parent.mkdir(parents=True)
    theirs.write_text('{"name": "my web app"}')
    result = invoke("generate", "--spec", write_spec(tmp_path, SMALL), "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert contents(tmp_path / "out") == {theirs: b'{"name": "my web app"}'}


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_run_leaves_the_earlier_files_as_they_were(generated, monkeypatch, failure):
    path, out, command = generated
    path.write_text(SMALL + "rtp: 90%")
    before, write, written = contents(out), Path.write_bytes, []

    def fail_on_the_third(self, content):
        written.append(write(self, content[:10] if len(written) == 2 else content))
        if len(written) == 3:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_third)
    assert invoke(*command).exit_code in (2, 130)
    assert contents(out) == before


def test_a_built_in_id_cannot_change_its_answer(tmp_path):
    name, spec = "limbo/betkyo/limbo.swing.json", load_spec("limbo/betkyo")
    shutil.copytree(data_path("vectors", "limbo", "betkyo"), tmp_path / "limbo/betkyo")
    manifest = json.loads(data_path("vectors", "manifest.json").read_bytes())
    changed = (tmp_path / name).read_bytes().replace(b'"output": "0.', b'"output": "1.', 1)
    later = {**manifest, "files": {**manifest["files"], name: {"sha256": sha256(changed)}}}
    files = {name: changed, "manifest.json": json.dumps(later).encode()}
    with pytest.raises(OracleError, match="retire its id"):
        publish.publish(tmp_path, files, manifest, [spec])


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("extends: limbo/betkyo\npublish: {targets: [1.005]}", "own.yaml:2: target must be"),
        (
            SMALL + "assumptions:\n  x: {text: y, applies_to: [mines.payot]}",
            "own.yaml:4: 'mines.payot'",
        ),
    ],
)
def test_a_mistake_in_what_to_publish_gets_its_place(rules, message, tmp_path):
    result = invoke("generate", "--spec", write_spec(tmp_path, rules), "--out", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert message in result.stderr


@pytest.mark.parametrize(
    "rules",
    [
        "extends: limbo/betkyo\nrtp: 97%\nmax: 50\n"
        "payout: {max: 1000, round: {mode: half-even, places: 2}}",
        "extends: limbo/duel\nseeds: {key: text, commitment: text}\ndraw: {bits: 16}",
        "extends: limbo/stake\nseeds: {key: hex}\ndraw: {bits: 52}\n"
        "formula: (100 * W - w) // (W - w)",
        "extends: mines/liqd\nboards: [9, 2]\nmultiplier: {max: 20}\npayout: {max: 50}\nrtp: 2/3",
        "extends: gacha/genshin-weapon\nfirst_raised: none\ncertain: 10\nguarantee: false",
        """
        game: gacha
        model: exchange
        seeds: {message: "{cursor}/{nonce}/{client_seed}"}
        items: {cards: {rate: 10%, featured: 1/3, duplicates: yes}}
        players: {anyone: {}}
        exchange: 20
        """,
    ],
)
def test_the_second_implementation_passes_the_vectors_of_a_users_spec(rules, tmp_path):
    spec = load_spec(write_spec(tmp_path, rules))
    found, model = [case for case in cases(spec) if not is_statistical(case)], faultless(spec)
    assert len(found) > 400
    assert [case.id for case in found if catches(case, model)] == []


def test_a_file_taken_off_the_manifest_is_refused(generated):
    path, out, _ = generated
    manifest = json.loads((out / "manifest.json").read_bytes())
    del manifest["files"]["local/own/mines.payout.json"]
    (out / "manifest.json").write_text(json.dumps(manifest))
    for reference in (path, "local/own"):
        with pytest.raises(OracleError, match=r"no file for mines\.payout .* part of the suite"):
            cases(reference, vectors=out)
    del manifest["specs"]["local/own"]["ops"]  # as release 1.0 wrote it
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert "mines.payout" in load_suite("local/own", out).warnings[0]


def test_other_line_ends_do_not_make_vectors_stale(generated):
    path, out, _ = generated
    path.write_bytes(b"\xef\xbb\xbf" + SMALL.replace("\n", "\r\n").encode())
    assert cases(path, vectors=out)


def test_ids_that_differ_only_in_letter_case_may_not_share_a_folder(generated):
    path, out, _ = generated
    twin = write_spec(path.parent, SMALL + "id: local/OWN", "twin.yaml")
    result = invoke("generate", "--spec", twin, "--out", out)
    assert (result.exit_code, "only in letter case" in result.stderr) == (2, True)
