"""Lists in `extends`, fragments, and files that declare a game under a built-in name."""

import json
from fractions import Fraction

import pytest

from oracle._core.data import data_path
from oracle._rules.games import operations_of
from oracle._specs import released
from oracle._specs.load import is_fragment, warnings_of
from oracle._vectors.manifest import source_sha256
from oracle.api import InvalidSpec, OracleError, cases, evaluate, load_spec, spec_ids
from support import invoke, write_spec

HOUSE = """
    seeds: {key: text, message: "{client_seed}-{nonce}-{cursor}", salt: {default: pepper}}
    rtp: 97%
    draw: {index: w % n, accept_below: W - W % n}
    pay: {ties: lose}
    multiplier: {max: 5000}
    payout: {max: 1000, round: {mode: floor, places: 2}}
"""
COIN = """
    seeds: {message: "{client_seed}:{nonce}"}
    draw: {below: 2, index: w % n}
    outcome: {kind: one, labels: [heads, tails]}
"""
SEEDS = {"server_seed": "a", "client_seed": "b", "nonce": 1}


@pytest.fixture
def load(tmp_path):
    """Loads a spec from its text, beside house.yaml and any other files given by name."""
    write_spec(tmp_path, HOUSE, "house.yaml")

    def loaded(text, **others):
        for name, content in others.items():
            write_spec(tmp_path, content, f"{name}.yaml")
        return load_spec(write_spec(tmp_path, text))

    return loaded


def test_a_house_gives_dice_its_seeds_edge_and_money(load):
    spec = load("extends: [dice/stake, house.yaml]")
    bet = {"outcome": "10.00", "side": "under", "target": "30"}
    assert evaluate(spec, "dice.payout", bet | {"stake": "1"}) == "3.23"  # 97 / 30, floored
    assert evaluate(spec, "dice.payout", bet | {"stake": "500"}) == "1000.00"
    assert spec.document["seeds"]["message"].text() == "{client_seed}-{nonce}-{cursor}"


@pytest.mark.parametrize(
    ("parent", "taken"),
    [
        ("keno/stake", {"seeds", "draw", "multiplier", "payout"}),
        ("roulette/stake", {"seeds", "rtp", "draw", "multiplier", "payout"}),
        ("flip/stake", {"seeds", "draw"}),
        ("mines/stake", {"seeds", "rtp", "draw", "multiplier", "payout"}),
        ("gacha/genshin-weapon", {"seeds"}),
    ],
)
def test_a_game_takes_only_the_keys_that_mean_something_to_it(parent, taken, load):
    spec = load(f"extends: [{parent}, house.yaml]")
    sections = spec.document.mapping().items()
    assert taken == {
        key for key, entry in sections if any("house.yaml" in leaf.file for leaf in entry.leaves())
    }
    assert warnings_of(spec) == ()


def test_a_shared_round_takes_the_edge_and_salt_but_not_a_players_seeds(load):
    spec = load("extends: [crash/stake, house.yaml]")
    by_hand = load("extends: crash/stake\nrtp: 97%\nseeds: {salt: {default: pepper}}")
    for game_hash in ("ab" * 32, "cd" * 32, "01" * 32):
        given = {"game_hash": game_hash}
        assert evaluate(spec, "crash.round", given) == evaluate(by_hand, "crash.round", given)
    assert spec.rtp == Fraction(97, 100)


@pytest.mark.parametrize(
    ("extends", "rtp"),
    [
        ("[limbo/stake, a.yaml, b.yaml]", "95%"),
        ("[limbo/stake, b.yaml, a.yaml]", "96%"),
        ("[a.yaml, limbo/stake]", "99%"),
        ("[limbo/stake, a.yaml, of-b.yaml]", "95%"),
        ("[limbo/stake, b.yaml, a.yaml, of-b.yaml]", "95%"),
        ("[house.yaml, roulette/stake]", "36/37"),
    ],
)
def test_a_list_is_applied_in_order(extends, rtp, load):
    spec = load(f"extends: {extends}", a="rtp: 96%", b="rtp: 95%", **{"of-b": "extends: b.yaml"})
    assert spec.document["rtp"].text() == rtp
    assert len(set(spec.lineage)) == len(spec.lineage)


def test_a_fragment_that_stands_before_a_built_in_spec_is_told_what_it_loses(load):
    edge = "seeds: {key: text, hash: sha512}\nrtp: 97%"
    (warning,) = warnings_of(load("extends: [edge.yaml, dice/stake]", edge=edge))
    assert "edge.yaml:2: rtp has no effect" in warning
    assert "put edge.yaml after" in warning
    assert warnings_of(load("extends: [edge.yaml, dice/stake]\nrtp: 90%")) == ()
    assert warnings_of(load("extends: [crash/stake, house.yaml]")) == ()


def test_a_fragment_lies_on_top_of_the_games_declaration(load):
    spec = load("game: roulette\nextends: house.yaml")
    assert evaluate(spec, "roulette.payout", {"outcome": 7, "numbers": [7], "stake": 1}) == "35.89"


def test_many_diamonds_load_at_once(load):
    files = {f"f{n}": f"extends: [f{n + 1}.yaml, f{n + 1}.yaml, f{n + 1}.yaml]" for n in range(18)}
    assert len(load("extends: [dice/stake, f0.yaml]", **files, f18="rtp: 90%").lineage) == 21


def test_a_changed_fragment_outdates_the_vectors(load, tmp_path):
    spec = load("extends: [dice/stake, edge.yaml, house.yaml]", edge="rtp: 90%")
    before = source_sha256(spec)
    write_spec(tmp_path, "rtp: 91%", "edge.yaml")
    assert source_sha256(spec) != before


@pytest.mark.parametrize(
    ("text", "other", "message"),
    [
        ("rtp: 97%", "", "own.yaml:1: this file neither names nor inherits a game"),
        ("extends: house.yaml", "", "so it is a fragment, which can only be extended"),
        ("extends: [gacha/limbus, x.yaml]", "payout:\n  rond: 2", "x.yaml:2: unknown key 'rond'"),
        ("extends: [dice/stake, x.yaml]\nrtp: 9%", "\nrpt: 97%", "x.yaml:2: unknown key 'rpt'"),
        ("extends: [dice/stake, x.yaml]", "\nedge: 3%", "x.yaml:2: edge cannot be '3%'; a spec"),
        ("extends: limbo/stake\nedge: 0.03", "", "an edge of 1% is 'rtp: 99%'"),
        ("extends: [dice/stake, x.yaml]", "model: fair", "x.yaml:1: model cannot be 'fair'"),
        ("extends: [dice/stake, x.yaml]", "seeds: {message: '{nonce}{salt}'}", "hold '{salt}'"),
        ("extends: [crash/stake, x.yaml]", "seeds: {message: '{nonce}{salt}'}", "hold '{nonce}'"),
        ("extends: [dice/stake, x.yaml]", "rtp: 97", "x.yaml:1: rtp '97' is above 1"),
        ("extends: [dice/stake, x.yaml]", "extends: [own.yaml]", "x.yaml:1: extends goes round"),
        ("extends: [dice/stake, keno/stake]", "", "joins two games, dice and keno"),
        ("extends:\n- dice/stake\n- y.yaml", "", "own.yaml:3: no spec file at"),
        ("extends: [dice/stake, house]", "", "did you mean house.yaml?"),
        ("extends: dice/stake, house.yaml", "", "write a list in brackets"),
        ("extends: dice", "", "'dice' is a game, not a spec; use one of: dice/"),
    ],
)
def test_a_wrong_lineage_gets_its_cause_and_place(text, other, message, load):
    with pytest.raises(InvalidSpec) as raised:
        load(text, x=other)
    assert message in str(raised.value)


def test_a_misspelt_spec_does_not_pass_for_a_fragment(tmp_path):
    texts = (HOUSE, "extends: dice/stake", "extend: dice/stake", "gmae: dice", "[")
    assert [is_fragment(write_spec(tmp_path, text)) for text in texts] == [True, *[False] * 4]


def test_removing_the_pay_removes_its_edge_and_targets(load):
    spec = load(
        "extends: rounds.yaml\npay: {kind: chance, backs: side, rtp: 90%}",
        rounds="extends: dice/stake\npay: none",
    )
    assert not spec.document["targets"]


@pytest.mark.parametrize("game", ["limbo", "mines", "gacha", "dice", "slot", "blackjack"])
def test_a_kind_of_outcome_declares_the_game_under_any_name(game, load):
    own = load(f"    game: {game}{COIN}")
    inherited = load(f"game: {game}\nextends: coin.yaml", coin=COIN)
    sides = {evaluate(spec, f"{game}.round", SEEDS) for spec in (own, inherited)}
    assert sides == {evaluate(load(f"    game: coin{COIN}"), "coin.round", SEEDS)}


def test_a_file_keeps_an_id_that_became_built_in(tmp_path):
    name = min(set(spec_ids()) - released.spec_ids())
    path = write_spec(tmp_path, f"    id: {name}\n    game: coin{COIN}")
    request = json.dumps({"seq": 1, "spec": name, "op": "coin.round", "input": SEEDS})
    reply = json.loads(invoke("serve", "--spec", path, input=request).stdout)
    assert reply["output"] == evaluate(path, "coin.round", SEEDS)
    with pytest.raises(OracleError, match="built-in"):
        cases(path, vectors=data_path("vectors"))


@pytest.mark.parametrize(
    "text",
    [
        "extends: [dice/stake, house.yaml]\npay: {kind: table, table: {0.00: 2, else: 0}}\n"
        "draw: {below: 3}",
        "extends: [dice/stake, house.yaml]\npay: none",
        "extends: [crash/stake, house.yaml]\npay: none\ntargets: none",
        "extends: [limbo/liqd, house.yaml]\npay: none\ntargets: none",
    ],
)
def test_a_printed_spec_loads_by_itself_without_the_keys_that_it_does_not_use(text, load):
    spec = load(text)
    printed = load(invoke("specs", spec.lineage[0]).stdout)
    assert warnings_of(printed) == ()
    assert operations_of(printed).keys() == operations_of(spec).keys()
    assert not printed.document["targets"]
    assert "pay" in printed.document.mapping()


def test_a_printed_title_keeps_its_letters(load):
    spec = load("extends: dice/stake\ntitle: Café 骰子 🎲")
    assert "title: Café 骰子 🎲\n" in invoke("specs", spec.lineage[0]).stdout
