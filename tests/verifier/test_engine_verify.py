"""What the engine gives a player's page: the fields to ask for, and the verdict on a round."""

from random import Random

import pytest
from verifier.engine_trials import CASINO_IDS, agree, covered_operations, run_engine, unusual_specs

from generated.hands import variant_from_seed
from generated.specs import saved, spec_from_seed
from oracle._rules.fields import make_fields
from oracle.api import InvalidInput, evaluate, load_spec
from support import invoke, need_program

SEEDS = {"server_seed": "a", "client_seed": "a", "nonce": "1"}
CHAINED = "73300871f44c168e7c949de2c750e60c2c9bb8ff530017c5a267234e9cb4db8e"
# The inputs by which `payout` is told how the round went.
EVIDENCE = {"outcome", "multiplier", "cards", "stops"}


def replies(member, asked):
    """What a member of a game gives for each `(spec id, input)`."""
    ids = sorted({id for id, _ in asked})
    calls = [(ids.index(id), member, input) for id, input in asked]
    return run_engine([load_spec(id) for id in ids], calls, need_program("node"))


def verdicts(*asked):
    return [reply["output"] for reply in replies("verify", asked)]


def typed(value):
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def played_at_random(spec, random):
    """An input for the round, its outcome, and an input for a payout that has the same fields."""
    ops = covered_operations(spec)
    play = "mines.layout" if "mines.layout" in ops else f"{spec.game}.round"
    round = make_fields(random.randint, spec, ops[play].fields)
    if "server_seed" in round:
        round["server_seed"] = random.randbytes(32).hex()  # a commitment may need hex
    if round.get("salt") == "":
        round["salt"] = "pepper"  # in a form, a blank stands for the spec's own salt
    bet = {}
    if pay := ops.get(f"{spec.game}.payout"):
        bet = make_fields(random.randint, spec, pay.fields)
        names = {field.name for field in pay.fields}
        bet = {name: bet[name] for name in bet.keys() - {each.name for each in ops[play].fields}}
        bet |= {name: round[name] for name in round.keys() & names}
    return round, evaluate(spec, play, round), bet


def oracles_payout(spec, bet, outcome, verdict):
    draws = [step for step in verdict.get("steps", []) if step["label"].startswith("draw ")]
    evidence = dict.fromkeys(EVIDENCE, outcome)
    evidence["cards"] = [step["text"].split(",")[0] for step in draws]
    try:
        known = {name: evidence[name] for name in EVIDENCE & bet.keys()}
        return evaluate(spec, f"{spec.game}.payout", bet | known)
    except InvalidInput:
        return None


def test_a_verdict_on_what_a_player_types_has_the_outcome_and_payout_of_the_operations(tmp_path):
    texts = [*map(spec_from_seed, range(20)), *map(variant_from_seed, range(5))]
    texts += unusual_specs().values()
    paths = [saved(text, tmp_path, f"own-{number}") for number, text in enumerate(texts)]
    specs = [load_spec(each) for each in [*CASINO_IDS, *paths]]
    random, rounds, calls = Random(0), [], []
    for place, spec in list(enumerate(specs)) * 3:
        try:
            round, outcome, bet = played_at_random(spec, random)
        except InvalidInput:
            continue
        given = round | {name: bet[name] for name in bet.keys() - EVIDENCE}
        if spec.game == "mines":
            bet["picks"] = min(bet["picks"], 2)
            given["picks"] = list(range(1, 1 + bet["picks"]))
        given = {name: typed(value) for name, value in given.items()}
        rounds.append((spec, outcome, bet, given))
        calls += [(place, "fields", given), (place, "verify", given)]

    answers, wins = iter(run_engine(specs, calls, need_program("node"))), 0
    for (spec, outcome, bet, given), fields, reply in zip(rounds, answers, answers, strict=True):
        where = f"{spec.id} {given}: {str(reply)[:300]}"
        names = {field["name"] for field in fields["output"]}
        assert "error" not in reply, where
        assert set(given) <= names, where
        verdict = reply.get("output", {})
        payout = oracles_payout(spec, bet, outcome, verdict) if bet else None
        if spec.game == "mines" and payout and {*outcome} & {*range(1, 1 + bet["picks"])}:
            payout = "0"
        if not verdict:
            assert reply["field"] in {*names, None}, where
            assert payout is None, where
            continue
        assert verdict["outcome"] == outcome, where
        assert agree(verdict["bet"] and verdict["bet"]["payout"], payout), where
        wins += bool(verdict["bet"] and verdict["bet"]["won"])
    assert wins > len(specs) / 2


@pytest.mark.parametrize(
    ("id", "fields"),
    [
        ("dice/stake", {"side": "under", "target": "50", "stake": "2.5"}),
        ("mines/stake", {"mines": "3", "picks": "1,2", "stake": "1"}),
        ("tower/stake", {"difficulty": "easy", "picks": "1,2", "stake": "1"}),
        ("blackjack/stake", {"actions": "stand", "stake": "1"}),
    ],
)
def test_a_verdict_reads_as_the_verify_command_prints_it(id, fields):
    (verdict,) = verdicts((id, SEEDS | fields))
    options = [f"--{name}={value}" for name, value in fields.items()]
    money = [f"{name} {verdict['bet'][name]}" for name in ("multiplier", "payout")]
    printed = invoke("verify", "--spec", id, *SEEDS.values(), *options).stdout
    assert printed.splitlines() == [verdict["text"], *money]


def test_each_view_shows_the_outcome():
    mines, chicken, tower, plinko, dice, limbo, flip, poker, slot = verdicts(
        ("mines/stake", SEEDS | {"mines": "3", "picks": "10, 1"}),
        ("chicken/stake", SEEDS | {"hazards": "3"}),
        ("tower/stake", SEEDS | {"difficulty": "easy"}),
        ("plinko/stake", SEEDS | {"rows": "8"}),
        ("dice/stake", SEEDS),
        ("limbo/betkyo", SEEDS),
        ("flip/stake", SEEDS | {"count": "3"}),
        ("poker/stake", SEEDS | {"held": "jh kd"}),
        ("slot/stake", SEEDS | {"nonce": "2"}),
    )

    def marked(cells, mark="drawn"):
        return [int(cell["label"]) for cell in cells if cell[mark]]

    assert marked(mines["view"]["cells"]) == mines["outcome"] == [10, 13, 18]
    assert (marked(mines["view"]["cells"], "picked"), mines["bet"]["won"]) == ([1, 10], False)
    assert min(marked(chicken["view"]["cells"])) == chicken["outcome"]
    assert [marked(row) for row in tower["view"]["rows"]] == tower["outcome"]
    assert (len(plinko["view"]["moves"]), sum(plinko["view"]["moves"])) == (8, plinko["outcome"])
    assert dice["view"] == {"kind": "number", "value": "40.54", "min": "0.00", "max": "100.00"}
    assert limbo["view"] == {"kind": "multiplier", "value": "2.33"}
    assert flip["view"] == {"kind": "labels", "rows": [flip["outcome"]]}
    hands = [" ".join(hand["cards"]) for hand in poker["view"]["hands"]]
    assert hands == ["7H JH 8C 6H KD", "AS JH 3C 8S KD"]
    assert [len(row) for row in slot["view"]["spins"][0]["window"]] == [5, 5, 5]


def test_the_steps_lead_from_the_message_to_the_money_and_the_commitment_is_compared():
    hash = evaluate("dice/stake", "seed.commit", {"server_seed": "a"})
    bet = SEEDS | {"side": "under", "target": "50", "stake": "2.5"}
    right, wrong, without, chained = verdicts(
        ("dice/stake", bet | {"commitment": f" {hash.upper()} "}),
        ("dice/stake", bet | {"server_seed": "a ", "commitment": hash}),
        ("dice/stake", bet | {"commitment": ""}),
        ("crash/bustabit", {"game_hash": CHAINED}),
    )
    assert [each["commitment"]["matches"] for each in (right, wrong, without)] == [
        True,
        False,
        None,
    ]
    steps = {step["label"]: step["text"] for step in right["steps"]}
    assert steps["message"] == "'a:1:0'"
    assert steps["HMAC-SHA256"] == evaluate("dice/stake", "seed.digest", SEEDS)
    assert steps["step 0"] == f"n = 10001, w = {int(steps['HMAC-SHA256'][:8], 16)}: 4054"
    assert steps["payout"].startswith("stake * multiplier gives 4.95")
    assert chained["commitment"] is None
    assert "do not cover the games up to 10000000" in chained["notes"][1]


def test_without_the_players_choices_it_shows_the_cards_in_the_order_drawn():
    cards = evaluate("cards/stake", "cards.round", SEEDS | {"count": 12})
    for verdict in verdicts(("hilo/stake", SEEDS), ("blackjack/stake", SEEDS | {"actions": ""})):
        assert (verdict["outcome"], verdict["text"].split()[:12]) == (None, cards)


def test_a_rejection_names_its_field():
    asked = {
        "server_seed": ("dice/duel", SEEDS),
        "nonce": ("dice/stake", SEEDS | {"nonce": "1.5"}),
        "commitment": ("dice/stake", SEEDS | {"commitment": "abc"}),
        "target": ("dice/stake", SEEDS | {"side": "over"}),
        "stake": ("limbo/stake", SEEDS | {"target": "2", "stake": "1,5"}),
        "picks": ("mines/stake", SEEDS | {"mines": "3", "picks": "1,1"}),
        "actions": ("blackjack/stake", SEEDS | {"actions": "split"}),
        "held": ("poker/stake", SEEDS | {"held": "2D"}),
    }
    assert [reply.get("field") for reply in replies("verify", list(asked.values()))] == list(asked)


def test_a_fields_range_follows_the_fields_before_it_and_bears_with_bad_ones():
    asked = [("mines/housebets", {"tiles": tiles}) for tiles in ("36", "", "many")]
    forms = [{each["name"]: each for each in reply["output"]} for reply in replies("fields", asked)]
    assert [form["mines"]["max"] for form in forms] == ["35", "24", "24"]
    assert [(name, field["part"], field["optional"]) for name, field in forms[0].items()] == [
        *((name, "seed", False) for name in SEEDS),
        *(("tiles", "round", True), ("mines", "round", False)),
        *(("picks", "bet", False), ("rtp", "bet", True), ("stake", "bet", True)),
    ]
