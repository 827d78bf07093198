import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._audit.nonces import Nonces
from oracle._rules.curve import rounds
from oracle.api import evaluate, load_spec, spec_ids
from support import write_spec
from support.rounds import as_csv, audit, limbo_rounds, without

FIRST, SECOND = limbo_rounds(server_seed="one"), limbo_rounds(server_seed="two")
HIDDEN = without(FIRST + SECOND, "server_seed")
SWAPPED = [
    {"server_seed": "one", "server_seed_hash": SECOND[0]["server_seed_hash"]},
    {"server_seed": "two", "server_seed_hash": FIRST[0]["server_seed_hash"]},
]


@pytest.mark.parametrize("name", [name for name in spec_ids() if name.startswith("limbo")])
@given(digest=st.binary(min_size=28, max_size=28), head=st.sampled_from([b"", b"\xff\xff\xff\xf0"]))
def test_the_quick_outcome_is_the_oracles(name, digest, head):
    spec, digest = load_spec(name), (head + digest + b"\1" * 4)[:32]
    if digest[:4] != bytes(4):
        assert rounds.shown_from_digest(spec)(digest) == rounds.play_round(spec, digest).shown


def test_a_mismatch_gives_the_row_the_field_and_both_values(tmp_path):
    result = audit(tmp_path, "My bets\n" + as_csv([FIRST[0], FIRST[1] | {"outcome": "77.70"}]))
    assert f"\nline 4: outcome: recorded 77.70, right {FIRST[1]['outcome']}\n" in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(
    "content",
    ["one\r\n\r\ntwo\r\n", as_csv(SWAPPED), json.dumps({"seeds": SWAPPED}), '["two", "one"]'],
)
def test_revealed_seeds_are_matched_by_commitment_not_by_their_pairing(tmp_path, content):
    (tmp_path / "seeds").write_bytes(content.encode())
    result = audit(tmp_path, HIDDEN, "--seeds", tmp_path / "seeds", "--require")
    assert "PASSED: 36 right values" in result.stdout


def test_rows_whose_seed_is_not_revealed_are_said_to_be_unchecked(tmp_path):
    result = audit(tmp_path, HIDDEN, "--server-seed", "one")
    assert "outcome (lines 7, 8, 9 and 3 more): no revealed seed" in result.stdout
    assert result.exit_code == 0
    assert audit(tmp_path, HIDDEN, "--server-seed", "one", "--require").exit_code == 1


def test_a_revealed_seed_that_fits_no_row_is_not_green(tmp_path):
    result = audit(tmp_path, HIDDEN, "--server-seed", "three")
    assert (result.exit_code, "none of the revealed seeds" in result.stdout) == (2, True)


def test_a_revealed_seed_with_a_space_after_it_is_pointed_out(tmp_path):
    assert "seeds are never trimmed" in audit(tmp_path, HIDDEN, "--server-seed", "one ").stdout


def test_a_wrongly_paired_row_fails_until_its_real_seed_is_revealed(tmp_path):
    rows = [row | {"server_seed": "two"} for row in FIRST]
    assert audit(tmp_path, rows).exit_code == 1
    result = audit(tmp_path, rows, "--server-seed", "one")
    assert (result.exit_code, "belongs to another commitment" in result.stdout) == (0, True)


def test_repeats_and_gaps_are_noted_for_each_pair_of_seeds(tmp_path):
    rows = limbo_rounds(nonces=[70, 1, 2, 2, 63, 64]) + FIRST
    result = audit(tmp_path, rows)
    assert "1 repeated nonce under the same seeds: 2 (line 4)" in result.stdout
    assert "2 gaps, 65 nonces missing: 3 to 62 (seeds of line 1), 65 to 69" in result.stdout
    assert result.exit_code == 0


@given(st.sets(st.integers(0, 300) | st.integers(2**64 - 70, 2**64 - 1), min_size=2))
def test_gaps_are_counted_as_by_brute_force(seen):
    nonces, ordered = Nonces(), sorted(seen)
    nonces.begin("bets.csv", "line")
    for nonce in seen:
        nonces.add(nonces.pair("s", "c", 1), nonce, 1)
    gaps = [b - a - 1 for a, b in pairwise(ordered) if b - a > 1]
    notes = list(nonces.notes(with_file=False))
    assert len(notes) == bool(gaps)
    assert not gaps or (notes[0].startswith(f"{len(gaps)} gap") and f" {sum(gaps):,} " in notes[0])


def test_without_a_spec_it_says_which_reproduce_the_file(tmp_path):
    def named(rows):
        result = audit(tmp_path, rows, spec=None)
        return result.exit_code, next(x for x in result.stdout.splitlines() if "reproduce" in x)

    duel = limbo_rounds("limbo/duel")
    assert named(duel) == (0, "One built-in spec reproduces this file: limbo/duel.")
    assert "cannot tell them apart: limbo/betkyo, limbo/betkyo-exact." in named(FIRST)[1]
    altered = [duel[0] | {"outcome": "5"}, *duel[1:]]
    closest = "No built-in spec reproduces this file. The closest is limbo/duel."
    assert named(altered) == (1, closest)


def test_a_users_payout_cap_is_applied(tmp_path):
    spec = write_spec(tmp_path, "extends: limbo/betkyo\npayout: {max: 3}")
    assert "payout: recorded 3.375, right 3\n" in audit(tmp_path, FIRST, spec=spec).stdout


def test_a_mines_payout_follows_from_the_board_that_the_seeds_give(tmp_path):
    round = {"server_seed": "ab", "client_seed": "c", "nonce": 1, "mines": 3}
    board = evaluate("mines/duel", "mines.layout", round)
    safe = min(set(range(25)) - set(board))

    def verdict(**row):
        result = audit(tmp_path, [round | {"stake": "10"} | row], spec="mines/duel")
        wrong = (line for line in result.stdout.splitlines() if line.startswith("line 1: "))
        return result.exit_code, next(wrong, None)

    assert verdict(picks=[safe], payout="11.36")[0] == 0
    assert verdict(picks=[safe], payout="11.25", rtp="99%")[0] == 0
    assert verdict(picks=[safe, board[0]], payout="0")[0] == 0
    assert verdict(picks=[safe], payout="0") == (1, "line 1: payout: recorded 0, right 11.36")
    assert verdict(picks=[board[0]], payout="11.36")[1].endswith("right 0 (a pick is a mine)")
    assert verdict(picks=[safe, safe], payout="12.99")[0] == 2


def test_many_mismatches_are_counted_and_can_all_be_shown(tmp_path):
    rows = [row | {"outcome": "0.5"} for row in limbo_rounds(nonces=range(30))]
    assert "... and 10 more wrong values" in audit(tmp_path, rows).stdout
    assert audit(tmp_path, rows, "--show", "all").stdout.count("recorded 0.5") == 30


@pytest.mark.parametrize("column", ["Multiplier", "Result"])
def test_right_commitments_do_not_pass_a_result_that_went_unread(tmp_path, column):
    seeds = without(FIRST, "outcome", "target", "stake", "payout")
    assert audit(tmp_path, seeds).exit_code == 0
    rows = [row | {column: "9.99"} for row in seeds]
    result = audit(tmp_path, rows)
    assert (result.exit_code, "only commitments were checked" in result.stdout) == (2, True)
    assert audit(tmp_path, rows, "--map", f"outcome={column}").exit_code == 1


def test_a_round_above_the_header_is_no_title(tmp_path):
    header, first, rest = as_csv(FIRST).split("\n", 2)
    result = audit(tmp_path, f"My bets,,,,,,,\n{first}\n{header}\n{rest}")
    assert "\nline 2: cannot be read: it looks like a round" in result.stdout
    assert result.exit_code == 2
