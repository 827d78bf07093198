"""A program written against a release keeps working. Anything may be added."""

import json

import pytest

from oracle import api
from oracle._core.data import data_path
from released import snapshot
from released.recordings import read_packed
from support import invoke


def changed_cases(released, today, retired=()):
    for case_id, before in released.items():
        if case_id not in today and case_id not in retired:
            yield f"{case_id} is gone"
        pairs = zip(("input", "answer"), before, today.get(case_id, before), strict=True)
        yield from (f"{case_id} has another {part}" for part, old, new in pairs if old != new)


def broken_parameters(released, today):
    for name, old in released.items():
        if (new := today.get(name)) is None:
            yield f"{name} is gone"
        elif new["takes a value"] != old["takes a value"] or new["repeats"] < old["repeats"]:
            yield f"{name} takes another number of values"
        elif new["choices"] and not {*old["choices"]} <= {*new["choices"]}:
            yield f"{name} has lost a choice"
    for name, new in today.items():
        if new["required"] and not released.get(name, {}).get("required"):
            yield f"{name} is now required"


@pytest.fixture
def interface(release):
    return json.loads((release / "interface.json").read_bytes())


def test_every_case_keeps_its_id_input_and_answer(release):
    released = read_packed(release / "cases.json.xz")
    retired = json.loads(data_path("vectors", "manifest.json").read_bytes())["retired"]
    assert len(released) >= 38_598
    today = snapshot.fingerprints({case_id.rsplit("/", 2)[0] for case_id in released})
    changes = list(changed_cases(released, today, [e["id"] for e in retired]))
    assert not changes, "\n".join([f"{len(changes)} changes:", *changes[:40]])


def test_a_changed_case_is_named_and_a_new_one_is_no_change():
    released = {"same": "ab", "gone": "ab", "retired": "ab", "asked": "ab", "answered": "ab"}
    today = {"same": "ab", "asked": "xb", "answered": "ax", "new": "ab"}
    assert list(changed_cases(released, today, ["retired"])) == [
        "gone is gone",
        "asked has another input",
        "answered has another answer",
    ]


def test_every_command_keeps_its_flags_and_arguments(interface):
    released = {}
    for key, about in interface.items():
        if ": " in key:
            name, flag = key.split(": ")
            released.setdefault(name, {}).update({flag: about} if flag else {})
    assert {"check", "verify limbo", "table gacha"} <= {*released}
    assert {*released} - {"", *snapshot.command_names()} == set()
    broken = [
        f"{name}: {complaint}"
        for name, flags in released.items()
        for complaint in broken_parameters(flags, snapshot.parameters(snapshot.command_named(name)))
    ]
    assert broken == []


def test_every_public_name_keeps_its_signature(interface):
    released = {name: outline for name, outline in interface.items() if name.startswith("oracle.")}
    assert "oracle.api.evaluate" in released
    today = snapshot.public_names()
    for name, old in released.items():
        kept, added = today[name][: len(old)], today[name][len(old) :]
        assert kept == old, name
        assert all("=" in parameter for parameter in added), name


def test_specs_and_cases_keep_their_public_attributes():
    spec = api.load_spec("limbo/betkyo")
    assert isinstance(spec, api.Spec)
    assert (spec.id, spec.game, spec.title) == ("limbo/betkyo", "limbo", "Betkyo Limbo")
    assert "Betkyo Journal" in spec.sources[0]
    cases = {case.id: case for case in api.cases(spec)}
    case = cases["limbo/betkyo/limbo.round/nonce-2p53-plus-1"]
    assert isinstance(case, api.Case)
    assert (case.spec, case.op, case.tier) == (spec.id, "limbo.round", "edge")
    assert (case.input["nonce"], case.output, case.reject) == ("9007199254740993", "1.88", None)
    assert "big-nonce" in case.flags
    assert "digest" in case.trace
    assert all(isinstance(text, str) for text in case.assumes.values())
    tolerances = {
        c.tolerance and (c.tolerance.relative, c.tolerance.absolute) for c in cases.values()
    }
    assert tolerances >= {None, ("1e-12", "0"), ("1e-9", "0")}


@pytest.mark.parametrize(
    ("line", "status", "printed"),
    [
        ("verify limbo a a 1", 0, "233\n"),
        ("verify limbo a a 1631 --spec limbo/stake", 0, "2781405\n"),
        ("verify mines 0a a 1 --mines 3", 0, "11 13 14\n"),
        ("verify mines zzz a 1 --mines 3", 2, ""),
        ("verify limbo a a 1 --spec mines/duel", 2, ""),
    ],
)
def test_what_scripts_read_from_verify_stays(line, status, printed):
    result = invoke(*line.split())
    assert (result.exit_code, result.stdout) == (status, printed)
