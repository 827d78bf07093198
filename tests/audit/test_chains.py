"""Crash histories as people have them: numbers and one hash, cash-outs, other salts and rules."""

import hashlib
import json
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from oracle import api
from oracle._audit import chain_walks
from oracle._audit.chain_walks import WalkedChain
from support import invoke, published_rows, write_spec
from support.rounds import SAMPLES, as_csv, report_of, report_on, tally, without

HISTORIES = SAMPLES / "histories"
LATER = "6928224:a7f71d980b02e79a570c164c1c075e164b20cf7f62024021992bd84623ec6cf6"
TWELFTH = "2bf2678ef24a943e5bd417959375d9acd42562a603938f037c66e1eec64570b5"
"""Of Stake's chain."""
POINTS = [line.split(",")[2] for line in (HISTORIES / "crash-one-hash.csv").read_text().split()[1:]]
SALT = "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"
EARLIER_SALT = "000000000000000000030587dd9ded1fcc5d603652da58deb670319bd2e09445"


def chain_of(last, games):
    """The end, and then the hash of each game from the first."""
    hashes = [last]
    for _ in range(games):
        hashes.append(hashlib.sha256(hashes[-1].encode()).hexdigest())
    return hashes[::-1]


HASHES, OTHERS = chain_of("ab" * 32, 3_000), chain_of("cd" * 32, 3_000)
LAST = f"3000:{HASHES[3_000]}"


@pytest.fixture(autouse=True)
def _short_walks_when_asked(request, monkeypatch):
    if "real" not in request.node.name:
        monkeypatch.setattr(chain_walks, "MOST_LINKS", 10_000)


@pytest.fixture
def house(tmp_path):
    return write_spec(tmp_path, f"extends: crash/stake\nseeds: {{chain: {{end: '{HASHES[0]}'}}}}")


@cache
def crash(game_hash, spec="crash/stake", **salt):
    outcome = api.evaluate(spec, "crash.round", {"game_hash": game_hash, **salt})
    return {"game_hash": game_hash, "outcome": outcome}


def games(numbers, hashes=HASHES, **options):
    return [{"game": each} | crash(hashes[each], **options) for each in numbers]


def kinds(report):
    return [each["kind"] for each in report["history"]]


def wrong_rows(report):
    return [bet["number"] for bet in report["wrong_bets"]]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 1_500), st.lists(st.integers(0, 1_500), max_size=12))
def test_a_walked_chain_knows_each_game_in_whatever_order_they_come(start, numbers):
    chain = WalkedChain("text", start, HASHES[start])
    for number in numbers:
        assert not chain.holds(number, OTHERS[number])
        assert chain.holds(number, HASHES[number])
        assert chain.number_of(HASHES[number], 1_500) == number
    assert chain.number_of(HASHES[chain.top + 1], 0) is None
    assert [chain.hash_of(each) for each in numbers] == [HASHES[each] for each in numbers]


@pytest.mark.parametrize("numbers", [[1, 2, 3, 9, 400], [400, 9, 3, 2, 1]])
@pytest.mark.parametrize("at", range(5))
def test_a_numbered_round_that_is_off_the_chain_is_wrong(tmp_path, house, numbers, at):
    rows = games(numbers)
    assert tally(report_of(tmp_path, rows, "--require", spec=house)) == (0, 5, 0, 0)
    rows[at] |= crash("cd" * 32)
    assert wrong_rows(report_of(tmp_path, rows, spec=house)) == [at + 1]


def test_made_up_games_before_the_real_ones_are_the_wrong_ones(tmp_path, house):
    rows = games(range(1, 31), OTHERS) + games(range(31, 100))
    assert wrong_rows(report_of(tmp_path, rows, spec=house)) == list(range(1, 31))


def test_without_numbers_a_round_off_the_chain_is_only_not_checked(tmp_path, house):
    rows = without(games([1, 2, 3, 5, 6]), "game")
    rows[2] = crash("cd" * 32)
    report = report_of(tmp_path, rows, spec=house)
    unchecked = [(each["field"], each["where"]) for each in report["values_not_checked"]]
    assert (report["exit_status"], unchecked) == (0, [("game_hash", "line 3")])
    assert report["word"] != "PASSED"
    assert report_of(tmp_path, rows, "--require", spec=house)["exit_status"] == 1


def test_unnumbered_rounds_far_apart_are_each_placed_on_the_published_chain(tmp_path, house):
    rows = without(games([700, 2_900, 5, 1_800]), "game")
    assert report_of(tmp_path, rows, "--require", spec=house)["word"] == "PASSED"


@pytest.mark.parametrize("renumber", [lambda n: 7 * n, lambda n: n - 500, lambda n: 600 - n])
def test_ids_that_are_not_the_games_numbers_accuse_nobody(tmp_path, house, renumber):
    rows = [row | {"game": renumber(row["game"])} for row in games(range(501, 506))]
    report = report_of(tmp_path, rows, "--require", spec=house)
    assert (report["word"], tally(report)) == ("PASSED", (0, 5, 0, 0))


@pytest.mark.parametrize("hash_of", [lambda n: f"{n:064x}", lambda _: "cd" * 32])
@pytest.mark.parametrize("spec", ["crash/stake", "crash/bcgame"])
def test_numbered_games_with_no_link_at_all_are_incomplete(tmp_path, hash_of, spec):
    rows = [{"game": n} | crash(hash_of(n), spec) for n in range(1, 7)]
    report = report_of(tmp_path, rows, spec=spec)
    assert (report["verdict"], kinds(report)) == ("incomplete", ["chain-unlinked"])


def test_a_chain_that_does_not_reach_the_published_end_is_never_passed(tmp_path):
    arguments = HISTORIES / "crash-own-chain.csv", "--spec", "crash/bustabit-2018"
    report = report_on(tmp_path, *arguments)
    assert (report["word"], tally(report)) == ("UNCONFIRMED", (0, 12, 0, 0))
    assert report_on(tmp_path, *arguments, "--require")["exit_status"] == 1


@pytest.mark.parametrize("spec", [("--spec", "crash/stake"), ()])
def test_one_hash_in_the_file_proves_the_games_before_it(tmp_path, spec):
    report = report_on(tmp_path, HISTORIES / "crash-one-hash.csv", "--require", *spec)
    assert (report["word"], tally(report)) == ("PASSED", (0, 12, 0, 0))


def test_the_one_hash_may_stand_in_the_last_of_many_rows(tmp_path, house):
    rows = [row | {"game_hash": ""} for row in games(range(1, 2_100))] + games([2_100])
    rows[7]["outcome"] = "77.77"
    report = report_of(tmp_path, as_csv(rows), spec=house)
    assert (tally(report), wrong_rows(report)) == ((1, 2_099, 1, 0), [9])


def test_games_that_are_left_out_are_counted(tmp_path):
    report = report_on(tmp_path, HISTORIES / "crash-wins-removed.csv", "--spec", "crash/stake")
    assert (tally(report), kinds(report)) == ((0, 16, 0, 0), ["games-missing"])
    assert report["history"][0]["text"].startswith("13 games")


@pytest.mark.parametrize("given", [LAST, HASHES[3_000], f"3,000: {HASHES[3_000].upper()}"])
def test_a_later_hash_proves_a_history_of_numbers_and_points(tmp_path, house, given):
    rows = without(games(range(900, 880, -1)), "game_hash")
    report = report_of(tmp_path, rows, "--game-hash", given, "--require", spec=house)
    assert (report["word"], tally(report)) == ("PASSED", (0, 20, 0, 0))
    rows[3]["outcome"] = "77.77"
    assert wrong_rows(report_of(tmp_path, rows, "--game-hash", given, spec=house)) == [4]


@pytest.mark.parametrize("given", [f"2999:{HASHES[3_000]}", f"3000:{OTHERS[3_000]}", OTHERS[9]])
@pytest.mark.parametrize("kept", ["outcome", "payout"])
def test_a_hash_that_fits_nothing_accuses_nobody(tmp_path, house, given, kept):
    rows = [
        {"game": row["game"], "outcome": row["outcome"]}
        if kept == "outcome"
        else {
            "game": row["game"],
            "target": 2,
            "stake": 1,
            "payout": 2 * (float(row["outcome"]) >= 2),
        }
        for row in games(range(1, 30))
    ]
    report = report_of(tmp_path, rows, "--game-hash", given, spec=house)
    assert (tally(report), kinds(report)) == ((2, 0, 0, 29), ["game-hash"])


def test_games_after_the_hash_are_not_checked_and_a_later_one_is_asked_for(tmp_path, house):
    rows = without(games(range(1, 11)), "game_hash")
    report = report_of(tmp_path, rows, "--game-hash", f"8:{HASHES[8]}", spec=house)
    assert (report["word"], tally(report)) == ("PARTIAL", (0, 8, 0, 2))
    assert "--game-hash" in json.dumps(report["to_get"])


@pytest.mark.parametrize("given", ["12", f"x:{TWELFTH}", f"-1:{TWELFTH}", f"12:{TWELFTH}0"])
def test_a_bad_game_hash_is_named(given):
    result = invoke("audit", HISTORIES / "crash-one-hash.csv", "--game-hash", given)
    assert (result.exit_code, "--game-hash" in result.stderr) == (2, True)


def archived(number, target, result, multiplier, stake, payout):
    bet = {"id": f"{number} {target}", "type": "crash", "gameName": "crash", "currency": "ltc"}
    bet |= {"seed": SALT, "seedNumber": number, "cashoutAt": target, "result": result}
    return bet | {"payoutMultiplier": multiplier, "amount": stake, "payout": payout}


def test_stakes_real_bets_are_proved_from_one_hash_in_one_walk(tmp_path, monkeypatch):
    names = "game", "target", "result", "recorded_multiplier", "stake", "payout"
    bets = [archived(*map(row.get, names)) for row in published_rows("chains/crash-stake")]
    for day in range(4):
        (tmp_path / f"{day}.json").write_text(json.dumps(bets[day::4]))
    links, walk = [], chain_walks.walk
    monkeypatch.setattr(chain_walks, "walk", lambda *a: links.append(a[2]) or walk(*a))
    report = api.audit(tmp_path, game_hash=LATER, require=True).data
    assert (report["word"], tally(report)) == ("PASSED", (0, 64, 0, 0))
    assert 6_928_224 <= sum(links) < 6_930_000


@pytest.mark.parametrize(
    ("bet", "is_right"),
    [
        ((4, 2, "autocashout", 2, 3, 6), True),  # game 4 crashed at 4.92
        ((4, 5, "busted", 0, 3, 0), True),
        ((4, 25, "stopped", 1.3031442, 0.3806, 0.49597670250318), True),
        ((4, 25, "stopped", 1.4170822, 0, 0), True),
        ((4, 25, "stopped", 4.9173, 1, 4.9173), True),
        ((4, 25, "stopped", 4.9301, 1, 4.9301), False),
        ((4, 2, "stopped", 2.5, 1, 2.5), False),
        ((4, 2, "stopped", 0.9, 1, 0.9), False),
        ((4, 25, "stopped", 1.5, 1, 1.4), False),
        ((4, 2, "autocashout", 1.5, 1, 1.5), False),
        ((4, 2, "busted", 0, 3, 0), False),
        ((4, 5, "autocashout", 5, 1, 5), False),
    ],
)
def test_an_archives_crash_bet_is_held_to_its_games_point(tmp_path, bet, is_right):
    report = report_of(tmp_path, [archived(*bet)], "--game-hash", TWELFTH, spec=None)
    assert tally(report) == ((0, 1, 0, 0) if is_right else (1, 0, 1, 0))


def test_a_plain_win_below_its_target_is_right_only_if_it_is_said_to_be_by_hand(tmp_path, house):
    (row,) = [each for each in games(range(1, 9)) if float(each["outcome"]) > 2][:1]
    row |= {"target": "2", "stake": "3", "multiplier": "1.2345", "payout": "3.70"}
    assert tally(report_of(tmp_path, [row], spec=house)) == (0, 0, 0, 1)
    assert tally(report_of(tmp_path, [row | {"ending": "Manual"}], spec=house)) == (0, 1, 0, 0)
    assert tally(report_of(tmp_path, [row | {"payout": "3.10"}], spec=house)) == (1, 0, 1, 0)
    assert tally(report_of(tmp_path, without([row], "multiplier"), spec=house)) == (0, 0, 0, 1)


def test_two_bets_on_one_shared_round_have_no_chance_of_their_own(tmp_path, house):
    rows = [row | {"target": "1000", "stake": "1", "payout": "0"} for row in games([1, 2, 2])]
    assert report_of(tmp_path, rows[:2], spec=house)["totals"][0]["chance"]
    assert report_of(tmp_path, rows, spec=house)["totals"][0]["chance"] is None


@pytest.mark.parametrize("spec", [("--spec", "crash/bcgame"), ()])
def test_the_salt_of_a_stretch_is_used_and_named(tmp_path, spec):
    report = report_on(tmp_path, HISTORIES / "crash-earlier-salt.csv", *spec)
    assert (report["word"], tally(report)) == ("PASSED", (0, 8, 0, 0))
    assert EARLIER_SALT in report["history"][0]["text"]


def test_a_salt_may_change_where_no_source_says_but_that_is_a_doubt(tmp_path):
    rows = games(range(1, 9), spec="crash/bcgame", salt=EARLIER_SALT)
    rows += games(range(9, 17), spec="crash/bcgame")
    report = report_of(tmp_path, rows, spec="crash/bcgame")
    assert (report["word"], tally(report)) == ("UNCONFIRMED", (0, 16, 0, 0))
    rows[3]["outcome"] = "77.77"
    assert wrong_rows(report_of(tmp_path, rows, spec="crash/bcgame")) == [4]


def test_a_guessed_spec_accuses_only_on_its_published_chain(tmp_path):
    rows = games(range(1, 13), chain_of(TWELFTH, 12))
    made_up = games(range(1, 13))
    rows[5]["outcome"] = made_up[5]["outcome"] = "77.77"
    assert report_of(tmp_path, rows, spec=None)["verdict"] == "failed"
    assert report_of(tmp_path, made_up, spec=None)["verdict"] == "no-known-scheme"


def test_a_hash_column_is_the_games_hash_and_a_blank_salt_the_specs(tmp_path, house):
    rows = games([1, 2, 3])
    table = as_csv(rows).replace("game_hash", "Hash")
    assert tally(report_of(tmp_path, table, spec=house)) == (0, 3, 0, 0)
    assert tally(report_of(tmp_path, [rows[0] | {"salt": []}, *rows[1:]], spec=house))[1] == 3


@pytest.mark.parametrize(
    ("above", "line"),
    [("", "{},{}x"), ("", "#{}\t{}"), ("Crash, 3 May\n\n", "{};{}"), ("No,Point\n", "{},{}")],
)
def test_columns_are_mapped_by_number_with_or_without_a_header(tmp_path, above, line):
    points = [each.replace(".", ",") if ";" in line else each for each in POINTS]
    table = above + "".join(line.format(n, points[n - 1]) + "\n" for n in range(12, 0, -1))
    mapped = "--map", "game_number=1", "--map", "outcome=2"
    report = report_of(tmp_path, table, *mapped, "--game-hash", TWELFTH, spec=None)
    assert (report["word"], tally(report)) == ("PASSED", (0, 12, 0, 0))


def test_a_history_that_was_pasted_or_typed_in_wide_digits_is_read(tmp_path):
    table = "```csv\ngame_id,crash\n２,１．２０\n1,1.48\n```\n"
    assert tally(report_of(tmp_path, table, "--game-hash", TWELFTH, spec=None)) == (0, 2, 0, 0)


@pytest.mark.parametrize(
    ("table", "options", "asked"),
    [
        ("game_id,outcome\n2,1.20\n1,1.48\n", (), "--game-hash"),
        ("game_id,multiplier\n2,1.20\n", ("--game-hash", TWELFTH), "--map outcome=multiplier"),
    ],
)
def test_a_history_that_cannot_be_checked_says_what_it_takes(tmp_path, table, options, asked):
    report = report_of(tmp_path, table, *options, spec=None)
    assert (report["verdict"], asked in json.dumps(report["to_get"])) == ("nothing-checked", True)


def test_a_column_that_is_named_by_a_number_is_still_mapped_by_its_name(tmp_path, house):
    table = "0,1,2\n" + as_csv(games([4, 5, 6])).partition("\n")[2]
    mapped = "--map", "game_hash=1", "--map", "outcome=2"
    assert tally(report_of(tmp_path, table, *mapped, spec=house)) == (0, 3, 0, 0)


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    book.active.append(["Row No", "Hash Content", "Bang Content"])
    for at, row in enumerate(games(range(12, 0, -1), chain_of(TWELFTH, 12)), 1):
        book.active.append([at, row["game_hash"], 77.7 if at == 5 else float(row["outcome"])])
    book.save(tmp_path / "games.xlsx")
    return tmp_path / "games.xlsx"


def test_a_workbook_is_read_with_its_rows_numbers(tmp_path, workbook):
    report = report_on(tmp_path, workbook, "--spec", "crash/stake")
    assert (tally(report), wrong_rows(report)) == ((1, 11, 1, 0), [6])


def test_a_workbook_that_cannot_be_read_says_why(workbook, monkeypatch):
    workbook.write_bytes(workbook.read_bytes()[:900])
    assert "is not an xlsx workbook that can be read" in invoke("audit", workbook).stderr
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "odds-oracle[xlsx]" in invoke("audit", workbook).stderr
