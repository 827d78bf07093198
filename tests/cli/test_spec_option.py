"""--spec takes patterns in every command, and spares the game's name."""

import csv
import io
import json
import re
import shlex
import sys

import pytest

from oracle.api import OracleError, cases, evaluate
from support import ROOT, invoke, on_posix, run, write_spec

SERVE = [sys.executable, "-m", "oracle", "serve"]


def typed(line, **options):
    return invoke(*shlex.split(line), **options)


@pytest.fixture
def house(tmp_path, monkeypatch):
    """The current folder, with two specs, a fragment and a project file."""
    write_spec(tmp_path, "extends: [dice/stake, house.yaml]", "dice.yaml")
    write_spec(tmp_path, "extends: roulette/stake", "roulette.yaml")
    write_spec(tmp_path, "specs: ['*.yaml']", "odds-oracle.yaml")
    write_spec(tmp_path, "rtp: 98%", "house.yaml")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("verify --spec dice/stake a a 1", "verify dice a a 1"),
        ("verify a a 1 --spec=dice/stake", "verify dice a a 1"),
        ("verify --spec dice/stake dice a a 1", "verify dice a a 1"),
        ("verify --spec dice/stake -- -a --b 1", "verify dice -- -a --b 1"),
        (
            "verify a --rows 8 a 1 --explain --spec plinko/stake",
            "verify plinko a a 1 --rows 8 --explain",
        ),
        ("verify dice a a 1 --spec '*/stake'", "verify dice a a 1"),
        ("verify a a 1 --spec 'DICE/st*'", "verify dice a a 1"),
        ("verify dice a a 1 --spec '*.yaml'", "verify dice a a 1 --spec dice.yaml"),
        ("verify --spec dice/stake --help", "verify dice --help"),
        ("verify -h --spec dice/stake", "verify dice --help"),
        ("verify crash --help --spec crash/stake", "verify crash --help"),
        ("table --spec plinko/stake --risk low --rows 8", "table plinko --risk low --rows 8"),
        ("table --spec limbo/betkyo buckets", "table limbo buckets"),
        ("table buckets --spec limbo/betkyo", "table limbo buckets"),
        ("table --spec limbo/betkyo --target 2", "table limbo targets --target 2"),
        ("table limbo -- buckets --spec limbo/duel", "table limbo buckets --spec limbo/duel"),
        ("table --spec limbo/betkyo --help", "table limbo --help"),
        ("table --spec gacha/limbus --egos 1 --pulls 9", "table gacha --egos 1 --pulls 9"),
        ("table mines --spec '*/duel' --mines 24", "table mines --mines 24"),
        ("specs 'dice/st*'", "specs dice/stake"),
        ("specs --spec dice/stake", "specs dice/stake"),
        ("diff '*/stake' roulette.yaml", "diff roulette/stake roulette.yaml"),
        ("diff roulette.yaml '*/stake'", "diff roulette.yaml roulette/stake"),
    ],
)
def test_a_short_command_does_what_the_full_one_does(house, short, full):
    result, expected = typed(short), typed(full)
    assert (result.exit_code, result.stdout, result.stderr) == (0, expected.stdout, "")


@pytest.mark.parametrize("seed", ["dice", "keno"])
def test_a_seed_may_be_the_name_of_a_game(seed):
    roll = evaluate(
        "dice/stake", "dice.round", {"server_seed": seed, "client_seed": "a", "nonce": 1}
    )
    alone = typed(f"verify {seed} a 1 --spec dice/stake")
    assert (alone.stdout, alone.exit_code) == (f"{roll}\n", 0)
    assert f"'{seed}' is read as SERVER_SEED" in alone.stderr
    named = typed(f"verify dice {seed} a 1 --spec dice/stake")
    assert (named.stdout, named.stderr) == (f"{roll}\n", "")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("verify keno a a 1 --spec dice/stake", "a dice spec, but the game is given as 'keno'"),
        ("verify dcie a a 1 --spec dice/stake", "the game is given as 'dcie'"),
        ("verify a a 1 --explian --spec dice/stake", "extra argument (--explian)"),
        ("verify dice a --spec dice/stake", "Missing argument"),
        ("verify dice a a 1 --spec 'dice/*'", "choose from dice/duel, dice/liqd,"),
        ("verify a a 1 --spec '*.yaml'", "choose from dice.yaml, roulette.yaml"),
        ("verify keno a a 1 --spec '*.yaml'", "matches no spec of the game 'keno'"),
        ("verify a a 1 --spec gacha/limbus", "has nothing to verify"),
        ("verify a a 1 --spec dice/stake --spec dice/duel", "only once"),
        ("table dice --spec limbo/stake targets", "the game is given as 'dice'"),
        ("table --spec limbo/stake trgets", "did you mean 'targets'"),
        ("table --spec '*.yaml' --side under", "under local/roulette: No such option"),
        ("table --spec '*.yaml' --plot a.svg", "a plot is of one spec"),
        ("table --spec gacha/limbus --plan plan.yaml", "a plan names its own specs"),
        ("witness --spec '*.yaml' --goal top", "this command takes one"),
        ("diff 'dice/*' dice.yaml", "this command takes one"),
        ("fuzz --spec '*.yaml' --op dice.rond -- x", "did you mean 'dice.round'"),
        ("faults dice/stake", "'dice/stake'; a spec follows --spec"),
        ("faults --spec dice/stake mines/stak", "did you mean 'mines/stake'"),
        ("check --spec dice/stake mines/stake -- x", "give each spec its own --spec"),
        ("fuzz --spec dice/stake mines/stake -- x", "give each spec its own --spec"),
        ("table --spec dice/stake mines/stake", "'mines/stake' is a second spec"),
        ("specs 'h*.yaml'", "matches only house.yaml, in which no game is named"),
        ("specs 'odds-*.yaml'", "matches only odds-oracle.yaml"),
    ],
)
def test_a_refusal_names_its_cause(house, command, cause):
    result = typed(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "init node",
        "fuzz",
        "verify",
        "audit .",
        "table",
        "specs",
        "generate",
        "serve",
        "faults",
        "witness",
    ],
)
def test_a_pattern_that_matches_nothing_is_an_error(house, command):
    result = typed(f"{command} --spec 'none/*.yaml'")
    assert result.exit_code == 2
    assert "no spec id or YAML file matches 'none/*.yaml'" in result.stderr


def test_faults_takes_several_specs_after_one_option(house):
    result = typed("faults payout-capped-at-a-billion --spec dice.yaml house.yaml mines/stake")
    assert result.exit_code == 0
    assert "(2 pairs of a fault and a spec)" in result.stdout


@pytest.mark.parametrize(
    "command",
    [
        "faults zzzz",
        "specs zzzz",
        "specs 'zzzz*'",
        "verify a a 1 --spec '*'",
        "verify keno a a 1 --spec '[!k]*'",
        "verify a a 1 --spec boxes.yaml --box zzzz",
    ],
)
def test_a_long_list_of_choices_is_cut_short(house, command):
    weights = {f"box{number}": [1, 2] for number in range(200)}
    rules = {
        "game": "boxes",
        "seeds": {"message": "{client_seed}:{nonce}"},
        "fields": {"box": list(weights)},
        "draw": {"index": "floor(w * n / W)"},
        "outcome": {"kind": "one", "labels": ["pin", "cap"], "weights": weights},
    }
    write_spec(house, json.dumps(rules), "boxes.yaml")
    result = typed(command)
    assert result.exit_code == 2
    assert re.search(r" and \d+ more$", result.stderr)
    assert len(result.stderr) < 500


def test_an_existing_file_is_never_a_pattern(house):
    write_spec(house, "extends: dice/stake", "[d]ice.yaml")
    assert typed("specs [d]ice.yaml").stdout.startswith("# local/[d]ice\n")


def test_a_pattern_does_not_take_a_misspelt_spec_for_a_fragment(house):
    write_spec(house, "extend: keno/stake", "keno.yaml")
    result = typed("specs '*.yaml'")
    assert (result.exit_code, "keno.yaml:1" in result.stderr) == (2, True)


def test_init_passes_over_a_fragment_that_the_shell_matched(house):
    write_spec(house, "extends: flip/stake", "flip.yaml")
    result = typed("init node out --spec flip.yaml house.yaml")
    assert "check --spec flip.yaml -- node" in result.stdout


@pytest.mark.parametrize(
    "command",
    ["verify a a 1", "table", "specs", "serve", "generate", "check --write-requests r.jsonl"],
)
def test_a_key_without_effect_gets_one_warning(house, command):
    write_spec(house, "extends: flip/stake\nrtp: 98%", "idle.yaml")
    result = typed(f"{command} --spec idle.yaml", input="")
    assert result.stderr.count("idle.yaml:2") == 1


@on_posix
def test_a_spec_may_come_through_a_pipe():
    result = run("verify", "a", "a", 1, "--spec", "/dev/stdin", input="extends: dice/stake")
    assert result.stdout == "40.54\n"


def test_specs_lists_what_a_pattern_matches(house):
    lines = typed("specs '*.yaml'").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["local/dice", "local/roulette"]


def test_tables_of_several_specs_make_one_document(house):
    def table(spec, form):
        return invoke("table", "--spec", spec, "--format", form).stdout

    def rows(spec):
        return list(csv.DictReader(io.StringIO(table(spec, "csv"))))

    games = ["dice", "roulette"]
    each = [json.loads(table(f"{game}.yaml", "json")) for game in games]
    assert json.loads(table("*.yaml", "json")) == each
    expected = [{"spec": f"local/{game}"} | row for game in games for row in rows(f"{game}.yaml")]
    for row, wanted in zip(rows("*.yaml"), expected, strict=True):
        assert row == dict.fromkeys(row, "") | wanted
    texts = (f"# local/{game}\n{table(f'{game}.yaml', 'text')}" for game in games)
    assert table("*.yaml", "text") == "\n".join(texts)
    assert "\n| local/roulette |" in table("*.yaml", "markdown")


def test_witness_lists_the_goals_of_each_spec(house):
    each = (
        f"# local/{game}\n" + typed(f"witness --spec {game}.yaml").stdout
        for game in ("dice", "roulette")
    )
    assert typed("witness --spec '*.yaml'").stdout == "".join(each)


def test_serve_and_audit_take_a_pattern(house):
    seeds = {"server_seed": "a", "client_seed": "a", "nonce": 1}
    request = {"seq": 1, "spec": "local/dice", "op": "dice.round", "input": seeds}
    reply = typed("serve --spec '*.yaml'", input=json.dumps(request)).stdout
    assert json.loads(reply)["output"] == "40.54"
    write_spec(house, "extends: gacha/limbus", "banner.yaml")
    (house / "bets.json").write_text(json.dumps([seeds | {"game": "dice", "outcome": "40.54"}]))
    result = typed("audit bets.json --spec '*.yaml'")
    assert (result.exit_code, "local/dice" in result.stdout) == (0, True)


def test_fuzz_gives_several_specs_one_verdict(house):
    def fuzz(pattern, *served):
        options = ["--op", "dice.round", "--op", "roulette.round", "--examples", 3]
        return invoke("fuzz", "--spec", pattern, *options, "--", *SERVE, *served)

    passed = fuzz("*.yaml", "--spec", "*.yaml")
    assert (passed.exit_code, passed.stdout.splitlines()[-1]) == (0, "PASSED: 6 inputs agree")
    partial = fuzz("*.yaml", "--spec", "dice.yaml")
    assert partial.exit_code == 2
    assert "nothing was tested under roulette.yaml" in partial.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("table --spec dice.yaml house.yaml roulette.yaml", "quote a pattern"),
        ("verify a a 1 --spec dice.yaml house.yaml", "quote a pattern"),
        ("table --spec", "--spec needs an id"),
        ("verify --spec '' a a 1", "--spec needs an id"),
    ],
)
def test_what_a_shell_made_of_the_option_is_named_as_the_cause(house, line, message):
    result = typed(line)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "line", ["table limbo", "table", "verify limbo a a 0", "specs", "serve", "witness", "fuzz"]
)
def test_an_empty_spec_is_refused_and_is_not_the_default(line):
    result = typed(f"{line} --spec ''")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "an id, a file or a pattern" in result.stderr


@pytest.mark.parametrize(
    ("line", "priced", "unpriced"),
    [
        ("limbo --spec 'limbo/b[eu]*[oe]' --target 2", "limbo/betkyo", "limbo/bustadice"),
        ("keno --spec 'keno/[bd]*' --picks 1 --stake 1", "keno/duel", "keno/bcgame"),
    ],
)
def test_an_option_of_a_bet_passes_over_the_specs_for_rounds_only(line, priced, unpriced):
    result = typed(f"table {line} --format csv")
    assert {row["spec"] for row in csv.DictReader(io.StringIO(result.stdout))} == {priced}
    assert f"{unpriced} is for rounds only" in result.stderr
    assert typed(f"table {line} --no-such-option").exit_code == 2


def test_vectors_that_lack_the_spec_say_which_they_have(house):
    with pytest.raises(OracleError, match=r"no vectors for local/dice, only for .* and \d+ more$"):
        cases("dice.yaml", vectors=ROOT / "vectors")
