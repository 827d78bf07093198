"""A spec that a user wrote for a release keeps its answers. Only the public API is used."""

import os

import pytest

from oracle import api
from released import snapshot
from released.recordings import RELEASES, read_packed

OWN = {
    (folder, file): record
    for folder in RELEASES
    if (folder / "own.json.xz").exists()
    for file, record in read_packed(folder / "own.json.xz").items()
}
# One of each family, since making the cases of all takes a minute.
FEW = (
    "own/house/dice.yaml",
    "own/crash-skipping.yaml",
    "own/keno-without-extends.yaml",
    "own/limbo-other-decimals.yaml",
    "own/mines-child.yaml",
    "own/pity-without-extends.yaml",
    "own/slot.yaml",
)
# 2.0.0 priced this one at RTP ÷ target, though ×2 needs an outcome of 2.062, which is rarer.
CORRECTED = {
    ("own/limbo-without-extends.yaml", f"limbo.{op}")
    for op in ("win_chance", "swing", "chase", "losing_run")
}
WITH_CASES = [
    (folder, file)
    for (folder, file), record in OWN.items()
    if file in FEW or (record["cases"] and os.environ.get("ODDS_ORACLE_ALL_OWN_CASES"))
]


def each_of(pairs):
    ids = [f"{folder.name}-{file}" for folder, file in pairs]
    return pytest.mark.parametrize(("release", "file"), pairs, indirect=["release"], ids=ids)


@each_of(list(OWN))
def test_it_loads_and_gives_the_released_answers(release, unpacked, file):
    record, spec = OWN[release, file], api.load_spec(unpacked / file)
    assert (spec.id, spec.game) == (record["id"], record["game"])
    assert any(answer is not None for *_, answer in record["sample"])
    changes = [
        f"{op}/{name}: {input} gave {released!r}, and now gives {today!r}"
        for op, name, input, released in record["sample"]
        if (today := snapshot.answer(spec, op, input)) != released
        and ((file, op) not in CORRECTED or None in (today, released))
    ]
    assert not changes, "\n".join([f"{len(changes)} changes (None is a rejection):", *changes[:10]])


@each_of(WITH_CASES)
def test_its_cases_keep_their_ids_inputs_and_answers(release, unpacked, file):
    today = {(case.op, snapshot.name_of(case)): case for case in api.cases(unpacked / file)}
    for op, released in OWN[release, file]["cases"].items():
        assert [name for name in released["names"] if (op, name) not in today] == [], op
        kept = [today[op, name] for name in released["names"]]
        assert snapshot.checksum_of(kept) == released["checksum"] or (file, op) in CORRECTED, op
