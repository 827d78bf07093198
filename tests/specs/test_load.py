import json
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import jsonschema
import pytest
import yaml

import oracle
from oracle._core.data import data_path
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of
from oracle._specs.load import load_specs, validate_spec
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec, spec_ids
from support import invoke, write_spec


@pytest.mark.parametrize("name", spec_ids())
def test_a_built_in_spec_is_valid_and_names_its_sources(name):
    spec = load_spec(name)
    validate_spec(spec.document)
    assert spec.sources


def test_the_schema_also_serves_a_reader_with_native_yaml_types():
    schema = json.loads(data_path("spec", "schemas", "spec.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.validate(
        yaml.safe_load(data_path("spec", "mines", "liqd.yaml").read_bytes()), schema
    )


@pytest.mark.parametrize("name", spec_ids())
def test_a_resolved_spec_is_itself_a_spec(name, tmp_path):
    shown = write_spec(tmp_path, invoke("specs", name).stdout)
    rules = {key: v for key, v in load_spec(name).document.plain().items() if key != "extends"}
    assert load_spec(shown).document.plain() == rules


def test_no_operator_is_named_in_the_rules_code():
    operators = {name.split("/")[1].split("-")[0] for name in spec_ids()} - {
        "stake",
        "star",
        "blue",
    }
    names = re.compile("|".join([*operators, "/stake"]), re.IGNORECASE)
    package = Path(oracle.__file__).parent
    # Help texts and starters show a built-in spec as their example.
    sources = [
        path
        for path in package.rglob("*.py")
        if not {"_cli", "starters", "commands.py"} & {*path.parts}
    ]
    assert len(sources) > 50
    assert [p.name for p in sources if names.search(p.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "content",
    [
        b"extends: limbo/betkyo\nrtp: 97%\n",
        b"\xef\xbb\xbfextends: limbo/betkyo\r\n\r\nrtp: '0.97'\r\n",
        b"# Mine\n---\nExtends: Limbo/Betkyo\nRTP: 97/100\nArithmetic: Binary64",
        "extends: limbo/betkyo\nrtp: .97\n".encode("utf-16"),
    ],
)
def test_a_spec_as_people_save_it(content, tmp_path):
    path = tmp_path / "my game.yaml"
    path.write_bytes(content)
    spec = load_spec(path)
    assert (spec.id, spec.rtp) == ("local/my game", Fraction(97, 100))


@pytest.mark.parametrize("seed", ["010", "1e5", "no", "null", "1.50"])
def test_a_seed_stays_text(seed, tmp_path):
    path = write_spec(tmp_path, f"extends: limbo/betkyo\npublish: {{client_seed: {seed}}}")
    assert load_spec(path).publish["client_seed"].text() == seed


def test_extends_follows_paths_merges_mappings_and_removes_keys(tmp_path):
    write_spec(tmp_path, "extends: mines/duel\npayout: {max: 100}", "base.yaml")
    child = write_spec(tmp_path, "extends: base.yaml\nid: mines/mine\npayout: {round: none}")
    cell = {"mines": 3, "picks": 1}
    assert load_spec(child).id == "mines/mine"
    assert evaluate(child, "mines.payout", {**cell, "stake": "1000"}) == "100"
    assert evaluate(child, "mines.payout", {**cell, "stake": "1"}).startswith("1.13636363")


def test_a_lowered_cap_lowers_the_highest_target(tmp_path):
    assert load_spec(write_spec(tmp_path, "extends: limbo/betkyo\nmax: 500")).targets.max == 500


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: limbo/betkyo\nrpt: 97%", ":2: unknown key 'rpt'; the nearest is 'rtp'"),
        ("extends: limbo/betkyo\nrpt:", ":2: unknown key 'rpt'"),
        ("extend: limbo/betkyo", ":1: unknown key 'extend'; the nearest is 'extends'"),
        ("extends: limbo/betkyo\ndraw:\n  bit: 8", ":3: unknown key 'bit'; the nearest is 'bits'"),
        ("extends: limbo/betkyo\nrtp: 97%\nrtp: 98%", ":3: duplicate key 'rtp'"),
        ("extends: limbo/betkyo\nrtp: 99", ":2: rtp '99' is above 1: write 99% or 0.99"),
        ("extends: limbo/betkyo\nrtp: 0,97", "decimal point"),
        ("extends: limbo/betkyo\nrtp:", "rtp is missing"),
        ("extends: limbo/betkyo\nrtp: [1]", ":2: rtp must be a single value"),
        ("extends: limbo/betkyo\narithmetic: exakt", "did you mean 'exact'"),
        ("extends: limbo/betkyo\nformula: floor(x)", ":2: unknown name 'x'"),
        ("extends: limbo/betkyo\nformula: 100", "must use the draw"),
        ("extends: limbo/betkyo\nseeds: {message: '{client}:{nonce}'}", "only fields are"),
        ("extends: limbo/betkyo\nmax: 0.5", "max must be above min"),
        ("extends: limbo/betkyo\nid: ../up", "must be names joined by"),
        ("extends: limbo/betkyo\nid: limbo/stake", "belongs to a built-in"),
        ("extends: limbo/betkio", ":1: no built-in spec or file 'limbo/betkio'; did you mean"),
        ("extends: own.yaml", "circle"),
        ("extends: mines/duel\nlayout: {index: w}", ":2: index gives"),
        ("extends: mines/duel\nlayout: {accept_below: n}", ":2: accept_below gives"),
        ("extends: mines/duel\npayout: {round: {places: none}}", "needs 'places' or 'digits'"),
        ("extends: gacha/limbus\nitems: {egos: {rate: 99%}}", "more than 100%"),
        ("extends: gacha/genshin-weapon\ncertain: 100000", "from 1 to 1,000"),
        ("game: limbo", "required"),
        ("extends: hilo/stake\nguesses: {others: none}", ":2: guesses.others is required"),
        ("extends: dice/stake\nboards: [25]", ":2: unknown key 'boards'; boards is a key of Mines"),
        ("extends: dice/stake\nmessage: x", "'message' can stand under seeds"),
        ("extends: dice/stake\nseeds.key: hex", "write it as seeds: {key: ...}"),
        ("extends: dice/stake\nhouse_edge: 1%", "an edge of 1% is 'rtp: 99%'"),
        ("extends: gacha/limbus\ndecimals: 2", ":2: unknown key 'decimals'; outcome.decimals is"),
        ("extends: gacha/limbus\nbase: 2%", "a key of banners with 'model: pity', not of"),
        ("extends: crash/stake\noutcome: {kind: curv}", ":2: outcome.kind cannot be 'curv'"),
        ("extends: dice/stake\nrtp: 9%\npay: {rtp: 9%}", ":3: pay.rtp is another spelling of rtp"),
        ("game: dice\nseeds:\n  message: {client_seed}:{nonce}", "text that starts with a brace"),
        ("game: dice\ntitle: Acme: Dice", "quotes round text that holds ': '"),
        ("extends: limbo/betkyo\n\trtp: 1", ":2: not valid YAML"),
        ("", "a mapping"),
        ("a: &a [*a]", "levels deep"),
        ("- " * 50_000, "nested too deeply"),
        ("#" * 300_000, "at most 200,000 bytes"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_spec_gets_its_cause_and_place(text, message, tmp_path):
    with pytest.raises(InvalidSpec) as raised:
        load_spec(write_spec(tmp_path, text))
    assert message in str(raised.value)
    assert "own.yaml" in str(raised.value)


def test_two_files_cannot_share_an_id(tmp_path):
    paths = [write_spec(tmp_path, "extends: mines/duel\nid: same", f"{n}.yaml") for n in "ab"]
    with pytest.raises(InvalidSpec, match="both have the id same"):
        load_specs(map(str, paths))


@pytest.mark.parametrize("game", ["baccarat", "blackjack", "crash", "dice", "hilo", "mines"])
def test_a_spec_that_loads_without_one_of_its_keys_can_be_played(tmp_path, game):
    def removals(mapping):
        for key, value in mapping.items():
            yield {key: None}
            yield from ({key: each} for each in removals(value)) if isinstance(value, dict) else ()

    answers = 0
    for removal in removals(load_spec(f"{game}/stake").document.plain()):
        try:
            spec = load_spec(
                write_spec(tmp_path, json.dumps(removal | {"extends": f"{game}/stake"}))
            )
        except InvalidSpec:
            continue
        for name, operation in operations_of(spec).items():
            input = make_fields(Random(0).randint, spec, operation.fields)
            with suppress(InvalidInput):
                answers += evaluate(spec, name, input) is not None
    assert answers > 20
