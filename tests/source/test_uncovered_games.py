"""A game on a stretch of a chain that its spec does not cover gets no point, and no blame."""

import hashlib
import json

import pytest

from oracle import api
from support import invoke, write_spec

SIGNED = "db008057b91b3c9072cfbccc78f312edfc23c940e8b5248d29cc044afd103529"
"""A game that Bustabit's verifier gives as 8.86."""
EARLIER_SALT = "000000000000000000030587dd9ded1fcc5d603652da58deb670319bd2e09445"


def chain_of(games):
    """The end, and then the hash of each game from the first."""
    hashes = ["5e" * 32]
    for _ in range(games):
        hashes.append(hashlib.sha256(hashes[-1].encode()).hexdigest())
    return hashes[::-1]


HASHES = chain_of(3_000)


@pytest.fixture
def house(tmp_path):
    return write_spec(
        tmp_path,
        f"""
        extends: crash/stake
        seeds:
          chain:
            end: "{HASHES[0]}"
            first_game: 101
            uncovered: [{{from: 111, to: 2600, reason: they were signed}}]
        """,
    )


def point(spec, game_hash, **salt):
    return api.evaluate(spec, "crash.round", {"game_hash": game_hash, **salt})


def audited(folder, spec, rows):
    """The exit status, and the numbers of right, wrong and unchecked bets."""
    bets, report = folder / "bets.json", folder / "report.json"
    bets.write_text(json.dumps(rows))
    result = invoke("audit", bets, "--spec", spec, "--json", report)
    counts = json.loads(report.read_bytes())["bets"]
    return result.exit_code, counts["right"], counts["wrong"], counts["not_checked"]


def test_verify_gives_no_point_for_one_of_bustabits_signed_games():
    result = invoke("verify", "crash", SIGNED, "--spec", "crash/bustabit")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "10,000,001 to 12,279,450: each is keyed by a signature" in result.stderr


def test_without_a_place_the_point_is_said_to_assume_a_covered_game():
    result = invoke("verify", "crash", SIGNED, "--spec", "crash/bustabit", "--no-walk")
    assert (result.exit_code, result.stdout) == (0, "1.67\n")
    assert "assumes a game that the spec covers" in result.stderr
    rounds = [c for c in api.cases("crash/bustabit") if c.op == "crash.round" and not c.reject]
    assert all("12,279,450" in case.assumes["covered-game"] for case in rounds)


@pytest.mark.parametrize(("links", "status"), [(10, 0), (11, 2), (2_500, 2), (2_501, 0)])
def test_verify_finds_both_ends_of_a_stretch(house, links, status):
    result = invoke("verify", "--spec", house, HASHES[links])
    assert result.exit_code == status
    assert (f"game {100 + links:,}," in result.stderr) == bool(status)
    assert "assumes" not in result.stderr


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("is_numbered", [True, False])
def test_audit_leaves_out_just_the_games_of_the_stretch(house, tmp_path, order, is_numbered):
    rows = [
        {"game_hash": HASHES[links], "outcome": "77.77" if links <= 2_500 else None}
        | ({"game_number": 100 + links} if is_numbered else {})
        for links in range(2_491, 2_521)
    ]
    for row in rows:
        row["outcome"] = row["outcome"] or point("crash/stake", row["game_hash"])
    assert audited(tmp_path, house, rows[::order]) == (0, 20, 0, 10)
    rows[10]["outcome"] = "77.77"
    assert audited(tmp_path, house, rows[::order]) == (1, 19, 1, 10)


def test_numbers_that_only_count_a_files_rows_leave_nothing_out(house, tmp_path):
    rows = [
        {"game_number": 111 + at, "game_hash": each, "outcome": point("crash/stake", each)}
        for at, each in enumerate(HASHES[2_700:2_710])
    ]
    rows[4]["outcome"] = "77.77"
    assert audited(tmp_path, house, rows) == (1, 9, 1, 0)


@pytest.mark.parametrize(
    ("spec", "number"),
    [("crash/bustabit", 12_279_450), ("crash/bustabit", 5), ("crash/bustabit-2018", 10_000_001)],
)
def test_audit_accuses_no_numbered_game_outside_bustabits_ranges(tmp_path, spec, number):
    rows = [{"game_number": number, "game_hash": SIGNED, "outcome": "8.86"}]
    assert audited(tmp_path, spec, rows) == (2, 0, 0, 1)


def test_games_of_an_earlier_salt_are_checked_with_it_and_accused_only_with_it(tmp_path):
    rows = [
        {
            "game_number": 5_822_149 + at,
            "game_hash": each,
            "outcome": point("crash/bcgame", each, salt=EARLIER_SALT),
        }
        for at, each in enumerate(HASHES[:6])
    ]
    assert audited(tmp_path, "crash/bcgame", rows) == (0, 6, 0, 0)
    of_no_salt = [row | {"outcome": "77.77"} for row in rows]
    assert audited(tmp_path, "crash/bcgame", of_no_salt)[1:] == (0, 0, 6)
    salted = [row | {"salt": EARLIER_SALT} for row in rows]
    assert audited(tmp_path, "crash/bcgame", salted) == (0, 6, 0, 0)


def test_another_chain_inherits_no_gaps(tmp_path):
    text = f"extends: crash/bustabit\nseeds: {{chain: {{link: text, end: '{HASHES[0]}'}}}}"
    result = invoke("verify", "--spec", write_spec(tmp_path, text), HASHES[3])
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_house_with_its_own_salt_inherits_no_gaps(tmp_path):
    spec = api.load_spec(
        write_spec(tmp_path, "extends: crash/bustabit\nseeds: {salt: {default: x}}")
    )
    assert "covered-game" not in spec.assumptions
