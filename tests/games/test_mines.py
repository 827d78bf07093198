import hmac
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._rules.draws.picking import digests_of
from oracle._rules.games import play_of
from oracle._rules.mines import prices
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.words import WordCut
from oracle.api import evaluate, load_spec, spec_ids
from support import write_spec

SPECS = [load_spec(name) for name in spec_ids() if name.startswith("mines/")]


@pytest.mark.parametrize("mines", range(1, 9))
def test_survival_agrees_with_listing_every_board(mines):
    boards = list(combinations(range(9), mines))
    for picks in range(1, 10 - mines):
        safe = sum(min(board) >= picks for board in boards)
        assert prices.survival(prices.CashOut(9, mines, picks)) == Fraction(safe, len(boards))


@given(
    st.sampled_from(SPECS), st.binary(min_size=1), st.text(), st.integers(0, 2**64 - 1), st.data()
)
def test_a_board_has_distinct_tiles_and_grows_with_its_mines(spec, key, client_seed, nonce, data):
    tiles = data.draw(st.sampled_from(spec.boards))
    mines = data.draw(st.integers(2, tiles - 1))
    round = Round(key.hex(), client_seed, nonce)
    fewer, more = (
        set(play_of(spec).outcome_of(round, {"tiles": tiles, "mines": n}))
        for n in (mines - 1, mines)
    )
    assert len(more) == mines
    assert fewer < more <= set(range(spec.first_tile, spec.first_tile + tiles))


def test_eight_skipped_words_lead_to_the_next_cursor_and_later_steps_keep_theirs(tmp_path):
    spec = load_spec(write_spec(tmp_path, "extends: mines/duel\nlayout: {accept_below: W // 2}"))
    rounds = (Round("ab", "c", nonce) for nonce in range(1000))
    round, step, choices = next(
        (round, step, choices)
        for round in rounds
        for choices in [
            play_of(spec).picks(digests_of(spec.seeds, round), {"tiles": 25, "mines": 3}).choices
        ]
        for step, choice in enumerate(choices[:-1])
        if choice.skipped >= 8
    )
    following = WordCut.plain(32, 256).words(
        hmac.digest(b"\xab", f"c:{round.nonce}:{step + 1}".encode(), "sha256")
    )
    first_accepted = next(word for word in following if word < 2**31)
    assert choices[step].word == choices[step + 1].word == first_accepted


def test_caps_come_before_rounding(tmp_path):
    rules = """
        extends: mines/liqd
        multiplier: {max: 20.005}
        payout: {multiplier: rounded, max: 500}
    """
    path, cell = write_spec(tmp_path, rules), {"mines": 24, "picks": 1}
    assert evaluate(path, "mines.multiplier", cell) == "20.00"
    assert evaluate(path, "mines.payout", cell | {"stake": 10}) == "200.00"
    assert evaluate(path, "mines.payout", cell | {"stake": 100}) == "500.00"


@given(st.binary(max_size=200), st.binary(max_size=200), st.sampled_from(["sha256", "sha512"]))
def test_the_signer_is_hmac(key, message, hash):
    assert seeds.signer(key, hash)(message) == hmac.digest(key, message, hash)
