"""What `init` writes works by the commands that it prints."""

import shlex
import subprocess

import pytest

from support import invoke, need_program, write_spec
from support.harness import BETKYO, check, fill

PROGRAMS = {"python": "python3", "node": "node", "java": "java", "rust": "rustc"}
FILES = {
    "python": "adapter.py",
    "node": "adapter.mjs",
    "java": "Adapter.java",
    "rust": "adapter.rs",
}
# Between them these have every kind of parameter, and two specs of one game.
SPECS = ["dice/liqd", "dice/stake", "tower/stake", "crash/stake", "limbo/betkyo", "mines/stake"]
SPECS += ["gacha/genshin-character"]
# A user's own game, whose fields are reserved words.
OWN_GAME = """
    game: lucky_7
    fields: {new: [2], from: [x]}
    seeds: {key: text, commitment: text, message: "{client_seed}:{nonce}:{cursor}"}
    draw: {below: new, words: stream, index: floor(w * n / W)}
    outcome: {kind: one}
    pay: {kind: table, by: [new, from], table: {2: {x: [0, 1.9]}}}
"""
# The obvious way to write mines.survival, with a log line where the language allows one.
SURVIVAL = {
    "python": "print('hi'); return math.comb(tiles - mines, picks) / math.comb(tiles, picks)",
    "node": "console.info('hi'); let p = 1; "
    "for (let i = 0; i < picks; i++) p *= (tiles - mines - i) / (tiles - i); return p;",
    "java": 'System.out.println("hi"); double p = 1; '
    "for (int i = 0; i < picks; i++) p *= (tiles - mines - i) / (tiles - i + 0.0); return p;",
    "rust": "Ok((0..picks).map(|i| (tiles - mines - i) as f64 / (tiles - i) as f64).product())",
}


@pytest.fixture(scope="module")
def own_game(tmp_path_factory):
    return write_spec(tmp_path_factory.mktemp("own"), OWN_GAME, "it's é.yaml")


def run_printed(folder, printed, *options):
    *builds, command = map(shlex.split, printed.splitlines()[1:])
    for build in builds:
        subprocess.run([word for word in build if word != "-O"], check=True)
    return check(folder, "--timeout", 60, *options, *command[2:])


@pytest.mark.parametrize("language", PROGRAMS)
def test_the_example_passes(tmp_path, language):
    need_program(PROGRAMS[language])
    folder = tmp_path / "my project"
    printed = invoke("init", language, folder).stdout
    result = run_printed(tmp_path, printed, "--require", "limbo.round")
    assert (result.exit_code, result.stderr) == (0, "")
    again = invoke("init", language, folder)
    assert (again.exit_code, "already exists" in again.stderr) == (2, True)


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_filled_stub_is_tested_and_every_other_is_not(tmp_path, own_game, language):
    need_program(PROGRAMS[language])
    printed = invoke("init", language, tmp_path, "--spec", own_game, *SPECS).stdout
    name = "minesSurvival" if language in ("node", "java") else "mines_survival"
    fill(tmp_path / FILES[language], name, SURVIVAL[language])
    report = run_printed(tmp_path, printed, "--tier", "core").report
    for case in (case for part in report["reports"] for case in part["cases"]):
        unfilled = "not-tested", "unsupported: the stub is not filled in"
        expected = ("passed", None) if case["op"] == "mines.survival" else unfilled
        assert (case["status"], case.get("message")) == expected, case


@pytest.mark.parametrize(
    ("language", "function", "code"),
    [
        (
            "python",
            "seed_digest",
            "return hmac.digest(server_seed.encode(), "
            "'-'.join([client_seed, nonce, str(cursor)]).encode(), 'sha256')",
        ),
        (
            "node",
            "seedDigest",
            "return import('node:crypto').then(({ createHmac }) => createHmac('sha256', "
            "server_seed).update(`${client_seed}-${nonce}-${cursor}`).digest());",
        ),
    ],
)
def test_code_that_joins_the_nonce_as_given_and_returns_bytes_passes(
    tmp_path, language, function, code
):
    need_program(PROGRAMS[language])
    printed = invoke("init", language, tmp_path, *BETKYO).stdout
    fill(tmp_path / FILES[language], function, code)
    assert run_printed(tmp_path, printed, "--require", "seed.digest").exit_code == 0


def test_decimals_compare_as_numbers_in_a_stub(tmp_path):
    need_program("node")
    printed = invoke("init", "node", tmp_path, *BETKYO).stdout
    fill(
        tmp_path / "adapter.mjs", "limboPayout", "return multiplier >= target ? stake * target : 0;"
    )
    assert run_printed(tmp_path, printed, "--require", "limbo.payout").exit_code == 0


def test_a_project_file_can_be_added_beside_an_adapter(tmp_path, monkeypatch):
    need_program("python3")
    monkeypatch.chdir(tmp_path)
    invoke("init", "python", "a")
    (tmp_path / "adapter.py").write_text(mine := "# mine")
    assert invoke("init", "python", "--project").stdout.endswith("\n  odds-oracle check\n")
    assert (tmp_path / "adapter.py").read_text() == mine
    (tmp_path / "a" / "adapter.py").replace(tmp_path / "adapter.py")
    assert invoke("check", "--op", "limbo.round").exit_code == 0
