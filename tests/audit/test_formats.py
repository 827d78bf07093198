"""Archives and captures, as they come and as other programs save them; and users' own formats."""

import csv
import json
import shutil

import pytest

from oracle._audit.game import built_in_games, game_of
from oracle._audit.reading.columns import names_under
from oracle._audit.reading.formats import built_in_formats
from oracle._specs.load import built_in_specs
from support import invoke, write_spec
from support.rounds import SAMPLES, as_lines, limbo_rounds, report_on, tally

SEED = ("--seeds", SAMPLES / "stake-seed.txt")
RIGHT = {
    "stake-flat.json": (15, 2),
    "stake-wrapped.json": (36, 1),
    "duel-limbo.json": (5, 0),
    "duel-mines.json": (4, 0),
    "liqd-limbo.json": (5, 0),
    "liqd-mines.ndjson": (3, 0),
    "housebets-limbo.json": (5, 0),
    "housebets-mines.json": (3, 0),
    "stake-limbo.csv": (7, 0),
}


def sample(name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    return list(map(json.loads, text.splitlines())) if name.endswith("ndjson") else json.loads(text)


def on(folder, content, *options, name="bets.json"):
    (folder / name).write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    return report_on(folder, folder / name, *options)


def flattened(entry, prefix=""):
    return {
        name: cell
        for key, value in entry.items()
        for name, cell in (
            flattened(value, f"{prefix}{key}.")
            if isinstance(value, dict)
            else {prefix + key: value}
        ).items()
    }


@pytest.mark.parametrize("name", RIGHT)
def test_each_sample_is_right_with_no_option_but_its_seed(tmp_path, name):
    report = report_on(
        tmp_path, SAMPLES / name, *(SEED if name.endswith(("flat.json", "wrapped.json")) else ())
    )
    assert tally(report) == (0, RIGHT[name][0], 0, RIGHT[name][1])


def test_an_archive_names_each_games_spec_and_each_bet_that_it_leaves_out(tmp_path):
    report = report_on(tmp_path, SAMPLES / "stake-flat.json", *SEED)
    right = {each["spec"]: each["right"] for each in report["games"] if each["right"]}
    assert right == {"limbo/stake-2026": 7, "mines/stake": 7, "dice/stake": 1}
    reasons = [each["reason"].partition(":")[0] for each in report["bets_not_checked"]]
    assert reasons == ["no game_hash", "'A Slot'"]
    assert report["summary"].endswith("; 2 of 17 bets not checked")


def test_one_nonce_counter_runs_through_all_games_even_those_not_checked(tmp_path):
    bets = sample("stake-wrapped.json")
    bets[4]["data"]["gameName"] = "baccarat"
    report = on(tmp_path, bets, *SEED, "--strict-nonces")
    assert (tally(report), len(report["games"])) == ((0, 35, 0, 2), 9)
    del bets[4]
    assert on(tmp_path, bets, *SEED, "--strict-nonces")["nonces"] == {"repeated": 0, "missing": 1}


@pytest.mark.parametrize("name", [name for name in RIGHT if "json" in name])
def test_each_format_reads_as_other_programs_save_it(tmp_path, name):
    value = sample(name)
    as_text = json.loads(json.dumps(value), parse_float=str, parse_int=str)
    saved = [
        json.dumps(value, indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-16"),
        json.dumps({"value": as_text, "Count": 1}).encode("utf-8-sig"),
        as_lines(value if isinstance(value, list) else [value]).encode(),
    ]
    for content in saved:
        assert tally(on(tmp_path, content, *SEED)) == (0, RIGHT[name][0], 0, RIGHT[name][1])


def as_table(folder, entries):
    rows = list(map(flattened, entries))
    with (folder / "bets.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    return report_on(folder, folder / "bets.csv", *SEED)


def with_numbered_keys(value):
    if not isinstance(value, dict | list):
        return value
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    return {str(key): with_numbered_keys(each) for key, each in pairs}


def test_an_archive_reads_when_flattened_into_a_table_or_keyed_by_id(tmp_path):
    bets = sample("stake-wrapped.json")
    assert tally(as_table(tmp_path, bets)) == (0, 36, 0, 1)
    assert tally(as_table(tmp_path, map(with_numbered_keys, bets))) == (0, 36, 0, 1)
    assert tally(on(tmp_path, {bet["data"]["id"]: bet for bet in bets}, *SEED)) == (0, 36, 0, 1)


def test_an_archive_is_held_to_the_digits_that_a_spreadsheet_left(tmp_path):
    text = (SAMPLES / "stake-flat.json").read_text()
    bets = json.loads(text, parse_float=lambda each: f"{float(each):.10G}")
    assert tally(as_table(tmp_path, bets)) == (0, 15, 0, 2)
    assert on(tmp_path, bets, *SEED)["bets"]["wrong"] == 2
    bets[2]["payout"] = "0.001358026"
    assert tally(as_table(tmp_path, bets)) == (1, 14, 1, 2)


def test_a_forged_bet_in_a_list_within_an_entry_is_found(tmp_path):
    bets = sample("stake-flat.json")
    forged = bets[0] | {"payout": 0}
    for entries in ([*bets, {"page": {"bets": [forged]}}], [bets[0] | {"more": [forged]}, *bets]):
        assert tally(on(tmp_path, entries, *SEED)) == (1, 15, 1, 2)


def test_a_line_that_only_reveals_a_seed_is_no_bet(tmp_path):
    capture = sample("liqd-limbo.json")
    assert tally(on(tmp_path, as_lines(capture["seeds"] + capture["bets"]).encode())) == (
        0,
        5,
        0,
        0,
    )


@pytest.mark.parametrize("spelling", ["2.2e-07", "2.2E-7", "0.000000220"])
def test_a_copy_of_a_bet_counts_once_however_its_amounts_are_spelt(tmp_path, spelling):
    text = (SAMPLES / "stake-flat.json").read_text()
    assert "2.2e-7" in text
    (tmp_path / "a.json").write_text(text)
    (tmp_path / "b.json").write_text(text.replace("2.2e-7", spelling))
    assert tally(report_on(tmp_path, tmp_path, *SEED)) == (0, 15, 0, 2)


def test_in_every_game_of_an_archive_a_short_payout_and_a_moved_round_are_wrong(tmp_path):
    bets = [each["data"] for each in sample("stake-wrapped.json")[:-1]]
    wins = [bet for bet in bets if bet["payout"]]
    short = on(tmp_path, [bet | {"payout": bet["payout"] * 0.999999} for bet in wins], *SEED)
    assert tally(short) == (1, 0, len(wins), 0)
    moved = on(tmp_path, [bet | {"nonce": bet["nonce"] + 100} for bet in bets], *SEED)
    assert [each["wrong"] >= 2 for each in moved["games"]] == [True] * 9


def test_the_wallet_and_the_books_are_each_held_to_their_own_rounding(tmp_path):
    report = report_on(tmp_path, SAMPLES / "liqd-mines.ndjson")
    assert "the wallet gets 0.10760869 where 0.1 is booked" in report["notes"][0]
    assert report["totals"][0]["paid"] == "0.32282607"
    assert report_on(tmp_path, SAMPLES / "liqd-mines.ndjson", "--spec", "mines/liqd") == report
    text = (SAMPLES / "liqd-mines.ndjson").read_bytes()
    for honest, forged in (
        (b"0.10760869", b"0.10760868"),
        (b'Amount": 0.1, "s', b'Amount": 0.09, "s'),
    ):
        assert tally(on(tmp_path, text.replace(honest, forged, 1), name="a.ndjson")) == (1, 2, 1, 0)


def test_a_seed_that_breaks_the_commitment_beside_it_is_wrong(tmp_path):
    capture = sample("housebets-limbo.json")
    capture["seeds"][0]["revealedServerSeed"] = "another"
    assert {"field": "server_seed_hash", "right": 0, "wrong": 5} in on(tmp_path, capture)["values"]


def test_a_capture_is_no_pass_while_a_bet_of_another_shape_stands_beside_its_own(tmp_path):
    capture, stray = sample("duel-limbo.json"), {"nonce": 9, "result": "7.00"}
    capture["meta"]["examples"], capture["last"] = [stray], capture["bets"].pop()
    assert tally(on(tmp_path, capture)) == (0, 5, 0, 0)
    assert tally(on(tmp_path, capture | {"more": [stray]})) == (2, 5, 0, 1)


def test_a_capture_of_another_game_is_not_held_to_limbos_rules(tmp_path):
    capture = sample("duel-limbo.json")
    capture["meta"]["game"] = "dice"
    report = on(tmp_path, capture)
    assert (report["files"][0]["format"], report["bets"]["wrong"]) == (None, 0)


def test_a_folder_counts_a_bet_in_two_files_once_and_joins_seeds_across_files(tmp_path):
    bets, capture, folder = sample("stake-wrapped.json"), sample("duel-limbo.json"), tmp_path
    (folder / "march").mkdir()
    (folder / "march" / "1.json").write_text(json.dumps(bets[:20]))
    (folder / "march" / "2.json").write_text(json.dumps([each["data"] for each in bets[18:]]))
    (folder / "march" / "3.json").write_text("[]")
    (folder / "a.json").write_text(json.dumps(capture | {"seeds": capture["seeds"][:1]}))
    (folder / "b.json").write_text(json.dumps(sample("duel-mines.json")))
    for name in ("stake-seed.txt", "wishes.csv"):
        shutil.copy(SAMPLES / name, folder)
    for _ in range(2):  # the second time, the report is in the folder too
        report = report_on(folder, folder, "--seeds", folder / "stake-seed.txt")
        assert (tally(report), report["bets"]["duplicates"]) == ((0, 45, 0, 1), 2)

    bets[18]["data"]["payout"] = 0
    (folder / "march" / "4.json").write_text(json.dumps([bets[18]]))
    assert report_on(folder, folder / "march", *SEED)["wrong_bets"][0]["where"].endswith(
        "4.json, row 1"
    )
    (folder / "march" / "4.json").write_text('[{"type": ')
    assert report_on(folder, folder / "march", *SEED)["summary"].endswith(
        "1 file could not be read"
    )


@pytest.mark.parametrize("name", ["wishes.csv", "wishes-uigf.json"])
def test_a_wish_history_is_called_that(name):
    result = invoke("audit", SAMPLES / name)
    assert (result.exit_code, "gacha wish history: it has no seeds" in result.stderr) == (2, True)


def test_the_built_in_formats_and_the_plain_names_keep_up_with_the_games():
    assert all(
        rule.spec() or rule.skip or f.refusal for f in built_in_formats() for rule in f.rules
    )
    names = {n for game in built_in_games() for s in built_in_specs(game) for n in game_of(s).names}
    assert names <= names_under("names").keys()


SITE = {
    "history": [
        {
            "fair": {"secret": row["server_seed"], "client": "luck", "counter": row["nonce"]},
            "play": {"rolled": row["outcome"], "cashout": row["target"]},
            "money": {"bet": row["stake"], "won": row["payout"]},
            "by": {"203.0.113.9": "account-7"},
        }
        for row in limbo_rounds()
    ]
}
FORMAT = """
    spec: limbo/betkyo
    fields:
      server_seed: fair.secret
      client_seed: fair.client
      nonce: fair.counter
      outcome: play.rolled
      target: play.cashout
      stake: money.bet
      payout: money.won
"""


def test_for_an_unknown_file_the_paths_are_listed_and_the_suggested_mapping_works(tmp_path):
    report = on(tmp_path, SITE)
    advice = report["unread"][-1]
    assert (report["exit_status"], "fair.secret, fair.client, fair.counter" in advice) == (2, True)
    assert "203.0.113.9" not in json.dumps(report)
    options = advice.partition("Try ")[2].partition(" if ")[0].split()
    assert tally(on(tmp_path, SITE, *options)) == (0, 6, 0, 0)


def test_a_users_format_takes_the_place_of_many_options(tmp_path):
    path = write_spec(tmp_path, FORMAT)
    assert tally(on(tmp_path, SITE, "--format", path, "--require")) == (0, 6, 0, 0)
    path = write_spec(tmp_path, FORMAT.replace("spec: limbo/betkyo", ""))
    assert "limbo/betkyo" in on(tmp_path, SITE, "--format", path)["identification"][0]
    result = invoke("audit", SAMPLES / "duel-limbo.json", "--format", path)
    assert (result.exit_code, "has no bet in the format own.yaml" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("fields:", "feilds:", "own.yaml:3: unknown key 'feilds'; did you mean 'fields'?"),
        ("nonce:", "nonse:", "own.yaml:6: unknown key 'nonse'; did you mean 'nonce'?"),
        ("limbo/betkyo", "limbo/betkio", "own.yaml:2: no built-in spec"),
        ("limbo/betkyo", "gacha/limbus", "own.yaml:2: audit checks the rounds of casino games"),
        ("money.won", "{add: 1}", "own.yaml:10: fields.payout needs exactly one of"),
        ("money.won", "{path: a, add: x}", "own.yaml:10: fields.payout.add must be a number"),
        ("money.won", "[[a]]", "own.yaml:10: fields.payout needs a path"),
        ("fields:", "precision: {payout: roughly}\n    fields:", "own.yaml:3: precision.payout"),
        ("fields:", "games: {a: b}\n    fields:", "own.yaml:3: games is a list"),
    ],
)
def test_a_mistake_in_a_format_is_named_by_file_and_line(tmp_path, old, new, said):
    path = write_spec(tmp_path, FORMAT.replace(old, new))
    result = invoke("audit", SAMPLES / "duel-limbo.json", "--format", path)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
