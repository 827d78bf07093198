"""The JavaScript engine, which follows the manual, gives the oracle's answers."""

import hashlib
import hmac
import json
import re
from pathlib import Path

import pytest
from verifier.engine_trials import (
    CASINO_IDS,
    COVERED,
    Question,
    covered_operations,
    disagreements,
    random_questions,
    run_engine,
    unusual_specs,
)

from generated.hands import HASHES, variant_from_seed
from generated.specs import saved, spec_from_seed
from oracle._verifier.bundle import source_text
from oracle.api import load_spec
from released.recordings import RELEASES, read_packed, unpack
from support import invoke, need_program, run

ROOT = Path(__file__).parents[2]


def assert_agreement(asked):
    found = disagreements(asked, need_program("node"))
    named = [
        f"{spec.id}: {each}" for (spec, _), own in zip(asked, found, strict=True) for each in own
    ]
    assert not named, "\n".join([f"{len(named)} answers differ:", *named[:10]])
    assert all(any(each.answer is not None for each in questions) for _, questions in asked)


def assert_agreement_at_random(paths, count):
    specs = [load_spec(path) for path in paths]
    assert_agreement([(spec, random_questions(spec, count)) for spec in specs])


def test_it_passes_every_case_of_its_operations_under_every_built_in_casino_spec(tmp_path):
    options = [word for each in CASINO_IDS for word in ("--spec", each)]
    invoke("verifier", *options, "--adapter", tmp_path / "engine.js")
    checked = run(
        "check",
        *options,
        "--diagnose",
        "off",
        "--json",
        "report.json",
        "--",
        need_program("node"),
        "engine.js",
        cwd=tmp_path,
    )
    assert checked.returncode == 0, checked.stdout[-3000:]
    files = [path for each in CASINO_IDS for path in (ROOT / "vectors" / each).glob("*.json")]
    covered = [
        json.loads(path.read_bytes()) for path in files if path.stem.split(".")[1] in COVERED
    ]
    counts = json.loads((tmp_path / "report.json").read_bytes())["counts"]
    assert counts["passed"] == sum(len(file["cases"]) for file in covered)


def test_it_gives_the_released_answers_under_the_specs_of_users(tmp_path):
    unpack(RELEASES[-1] / "files.tar.xz", tmp_path)
    asked = []
    for file, record in read_packed(RELEASES[-1] / "own.json.xz").items():
        if record["game"] != "gacha":
            spec = load_spec(tmp_path / file)
            ops = covered_operations(spec)
            sample = [Question(op, input, answer) for op, _, input, answer in record["sample"]]
            asked.append((spec, [each for each in sample if each.op in ops]))
    assert_agreement(asked)


def test_it_agrees_under_the_example_house():
    paths = sorted((ROOT / "docs/examples/house/specs").glob("*.yaml"))
    assert_agreement_at_random([path for path in paths if path.stem != "house"], 10)


def test_it_agrees_under_unusual_specs(tmp_path):
    assert_agreement_at_random(
        [saved(text, tmp_path, name) for name, text in unusual_specs().items()], 12
    )


@pytest.mark.parametrize(("make", "seeds"), [(spec_from_seed, 50), (variant_from_seed, 15)])
def test_it_agrees_under_generated_specs(tmp_path, make, seeds):
    assert_agreement_at_random(
        [saved(make(seed), tmp_path, f"seed-{seed}") for seed in range(seeds)], 5
    )


def test_each_hash_is_that_of_hashlib_on_both_sides_of_every_block_size(tmp_path):
    seeds = "{{hash: {0}, commitment_hash: {0}, message: '{{client_seed}}{{nonce}}{{cursor}}'}}"
    texts = {name: f"extends: dice/stake\nseeds: {seeds.format(name)}" for name in HASHES}
    specs = [load_spec(saved(text, tmp_path, name)) for name, text in texts.items()]
    sizes = [0, 55, 56, 63, 64, 65, 71, 72, 73, 111, 112, 127, 128, 129, 135, 136, 137, 300]
    calls, wanted = [], []
    for place, name in enumerate(name.replace("-", "_") for name in HASHES):
        for seed in ("é" * (size // 2) + "a" * (size % 2) for size in sizes):
            input = {"server_seed": seed, "client_seed": seed, "nonce": 1}
            calls.append((place, "answer", "seed.commit", {"server_seed": seed}))
            calls.append((place, "answer", "seed.digest", input))
            wanted.append(hashlib.new(name, seed.encode()).hexdigest())
            wanted.append(hmac.new(seed.encode(), f"{seed}10".encode(), name).hexdigest())
    assert [each["output"] for each in run_engine(specs, calls, need_program("node"))] == wanted


def test_its_modules_can_be_joined_and_each_imports_what_it_uses():
    """Joined, a module would find another's names even if it did not import them."""
    texts = {
        path.name: source_text(f"engine/{path.name}")
        for path in (ROOT / "oracle/_verifier/engine").glob("*.js")
    }
    declaration = r"^(?:export )?(?:class|function\*?|const) (\w+)"
    declared = {file: re.findall(declaration, text, re.M) for file, text in texts.items()}
    names = [name for own in declared.values() for name in own]
    assert len(names) == len(set(names))
    for file, text in texts.items():
        imported = set()
        for listed, origin in re.findall(r'^import \{([^}]*)\} from "\./(.+)";', text, re.M):
            wanted = set(re.findall(r"\w+", listed))
            assert wanted <= set(re.findall(r"^export \S+ (\w+)", texts[origin], re.M)), file
            imported |= wanted
        code = re.sub(r'^import [^;]*;|/\*.*?\*/|// [^\n]*|"[^"\n]*"', "", text, flags=re.M | re.S)
        code = re.sub(r"`[^`]*`", lambda text: " ".join(re.findall(r"\$\{.*?\}", text[0])), code)
        used = set(re.findall(r"(?<![\w.])\w+\b(?!:)", code.replace("...", " "))) & set(names)
        assert used - set(declared[file]) == imported, file
