"""Cutting digests into words, picking with them, and the true odds that follow."""

import hmac
import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._core.formula import parse_formula
from oracle._core.rounding import Rounding
from oracle._families.draws import rarity
from oracle._families.draws.differences import rounds_changed
from oracle._families.draws.picking_digests import edge_digests
from oracle._families.source.word_places import digest_with
from oracle._faults.fault import catalogue, faultless
from oracle._faults.second_model import Rejected
from oracle._rules.draws import bias
from oracle._rules.draws.counting import Uncountable, listed_below, weights
from oracle._rules.draws.picker import Picker, Selection, WordSource
from oracle._rules.draws.picking import digests_of, pick
from oracle._rules.draws.urn import Urn
from oracle._rules.source.seeds import Round
from oracle._rules.source.words import WordCut
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec
from support import published_rows, write_spec

SEEDS = {"server_seed": "secret", "client_seed": "lucky", "nonce": "7"}
CURSOR = "{client_seed}:{nonce}:{cursor}"


def digits_at(cursor):
    return hmac.digest(b"secret", b"lucky:7:%d" % cursor, "sha256").hex()


@pytest.fixture
def declare(tmp_path):
    def declared(draw, message=CURSOR):
        text = f"game: own\nseeds: {{message: '{message}'}}\noutcome: {{kind: list}}\n"
        return load_spec(write_spec(tmp_path, f"{text}draw: {{{draw}}}"))

    return declared


# One round from each operator's verifier, as the sources of these specs name it.
TYPED = {
    "roulette/bcgame": (
        "1882cd69c5dda74243bd4904376becf6671d47e0602f375025aa70d3e106cb15",
        {"client_seed": "OVUQnUaFVCGOVidspLvK", "nonce": 1662},
        33,
    ),
    "keno/bcgame": (
        "3960b96f4487a66d47a1737cdfc2116bf38ac84e20f23c69919e21488fbc7f5e",
        {"client_seed": "5E3qJlhsq82XtZ8jin", "nonce": 3},
        [2, 9, 25, 1, 26, 6, 8, 5, 40, 28],
    ),
    "tower/bcgame": (
        "5931dd18c0cefb4e4da1d59af5f93a4e1171d72cffa955eed3e89fec1f73a6a7",
        {"client_seed": "znKaNteujpOAnZ", "nonce": 3838, "difficulty": "hard"},
        [[2], [1], [2], [2], [2], [1], [1], [1], [2]],
    ),
    "diamonds/daintree": (
        "21a158fd6259774c955149f1cb80f664f49f65ec745d6f8f5c18092054c6abe2",
        {"client_seed": "Hd18yL1uRO", "nonce": 2800},
        ["GEM_6", "GEM_3", "GEM_3", "GEM_5", "GEM_2"],
    ),
}


@pytest.mark.parametrize("name", TYPED)
def test_a_round_of_the_operators_verifier_reproduces(name):
    server_seed, rest, outcome = TYPED[name]
    op = f"{name.partition('/')[0]}.round"
    assert evaluate(name, op, {"server_seed": server_seed, **rest}) == outcome


def test_a_shoe_whose_cursor_is_the_slot_deals_liqds_cards(tmp_path):
    rules = "extends: mines/liqd\ndraw: {words: per-slot, selection: swap-from-end, index: w % n}\n"
    spec = load_spec(write_spec(tmp_path, f"{rules}seeds: {{key: hex, message: '{CURSOR}'}}"))
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    for row in published_rows("cards/blackjack-liqd")[:5]:
        round = Round(row["server_seed"], row["client_seed"], int(row["nonce"]))
        (slots,) = pick(spec.picker, Urn(416, 4), digests_of(spec.seeds, round)).rows
        cards = [ranks[slot % 13] + "CHSD"[slot % 52 // 13] for slot in slots]
        assert [cards[0], cards[1], cards[3]] == [row["hands"][0][0], *row["dealer"][:2]]


CUTS = {
    "bits: 52": lambda h: [int(h[at : at + 13], 16) for at in (0, 13, 26, 39)],
    "stride: 25": lambda h: [int(h[at : at + 8], 16) for at in (0, 25, 50)],
    "at: [9, -8]": lambda h: [int(h[9:17], 16), int(h[-8:], 16)],
    "at: 45, digits: 14, bits: 53": lambda h: [int(h[45:59], 16) >> 3],
    "digits: 1": lambda h: [int(digit, 16) for digit in h],
    "bits: 256": lambda h: [int(h, 16)],
    "at: 54, stride: 1": lambda h: [int(h[at : at + 8], 16) for at in (54, 55, 56)],
    "at: [3], byte_order: little-endian, digits: 4, bits: 15": lambda h: [
        int(h[5:7] + h[3:5], 16) >> 1
    ],
    "at: '2 * digits(-1, 1)'": lambda h: [int(h[2 * int(h[-1], 16) :][:8], 16)],
    "at: '40 + digits(0, 1)', stride: 8": lambda h: [
        int(h[at : at + 8], 16) for at in range(40 + int(h[0], 16), 57, 8)
    ],
}


@pytest.mark.parametrize("keys", CUTS)
def test_words_are_what_slicing_the_hex_digits_gives(keys, declare):
    spec = declare(f"below: 7, index: w % n, {keys}")
    cut = spec.picker.cut
    for digits in map(digits_at, range(30)):
        digest = bytes.fromhex(digits)
        assert list(cut.words(digest)) == faultless(spec).words_of(digest) == CUTS[keys](digits)
    assert cut.words(digest_with(cut, [5], "rest"))[0] == 5


def test_the_last_word_serves_only_when_the_others_are_skipped(declare):
    keys = "digits: 5, accept_below: 1000000, last_word: {at: -3, digits: 3}"
    spec = declare(f"below: 10000, index: w % n, {keys}", "{client_seed}:{nonce}")
    assert evaluate(spec, "own.from_digest", {"digest": "f" * 61 + "abc"}) == [0xABC]
    assert evaluate(spec, "own.from_digest", {"digest": "f" * 55 + "00007fabc"}) == [7]


def test_a_sort_by_words_keeps_ties_in_order_either_way(declare):
    digest = {"digest": "31413".ljust(64, "0")}
    for order, expected in (("ascending", [1, 3, 0, 4, 2]), ("descending", [2, 0, 4, 1, 3])):
        spec = declare(f"below: 5, count: 5, digits: 1, selection: sort, sort: {{order: {order}}}")
        assert evaluate(spec, "own.from_digest", digest) == expected


def test_a_row_never_borrows_the_next_rows_digest(declare):
    spec = declare("below: 2, count: 2, rows: 2, selection: redraw, words: per-row, index: w % n")
    digests = {0: bytes(32), 1: bytes(range(1, 33))}
    with pytest.raises(InvalidInput, match="words run out"):
        pick(spec.picker, Urn(2, 2, 2), digests.get)


DRAWS = [
    "below: 9, count: 4, rows: 3, words: per-row, selection: swap-from-start, index: w % n",
    "below: 12, count: 3, words: per-slot, selection: swap-from-end, index: w % n, bits: 8, "
    "accept_below: 150",
    "below: 70, count: 5, rows: 2, selection: sort, sort: {keys: rotations, passes: 2}",
    "below: 9, count: 3, selection: sort, sort: {keys: rotations, order: descending}",
    "below: 6, count: 6, selection: sort, digits: 1, accept_below: 12, sort: {passes: 2}",
    "below: 9, count: 4, rows: 2, selection: sort, words: per-step, "
    "round: {mode: floor, places: 1}",
    "below: 37, count: 3, bits: 64, arithmetic: binary64, index: 'min(floor(u * n), n - 1)'",
    "below: 37, bits: 256, arithmetic: binary64, index: w % n",
    "below: 7, count: 2, modulo: 1000, round: {mode: floor, places: 2}, index: floor(u * n)",
    "below: 5, count: 3, at: [0, 9, 20], digits: 1, accept_below: 8, index: w % n, "
    "last_word: {at: -1, digits: 1}",
    "below: 5, count: 2, at: 'digits(0, 2) % 30', stride: 6, byte_order: little-endian, "
    "index: w * n // W",
    "below: 2, count: 20, bits: 1, index: w",
]


@pytest.mark.parametrize("draw", DRAWS)
def test_the_second_model_plays_as_the_oracle_does(draw, declare):
    spec = declare(draw)
    model = faultless(spec)
    for nonce in range(25):
        given = SEEDS | {"nonce": str(nonce)}
        assert model.answer("own.round", given) == evaluate(spec, "own.round", given)
    for *_, digest in edge_digests(spec.picker, spec.largest_urn) if spec.has_from_digest else ():
        given = {"digest": digest.hex()}
        try:
            assert model.answer("own.from_digest", given) == evaluate(
                spec, "own.from_digest", given
            )
        except Rejected:
            with pytest.raises(InvalidInput, match="words run out"):
                evaluate(spec, "own.from_digest", given)


def test_the_second_model_picks_below_each_steps_own_range(declare):
    spec, ranges = declare("below: 41, count: 3, index: floor(w * n / W)"), (30, 7, 41)
    words = [int(digits_at(0)[at : at + 8], 16) for at in (0, 8, 16)]
    expected = [[word * n >> 32 for word, n in zip(words, ranges, strict=True)]]
    model = faultless(spec)
    digests = model.digests(*SEEDS.values())
    assert model.rows_of_ranges(digests, ranges) == expected
    assert pick(spec.picker, Urn(41, 3, None, ranges), digests).rows == expected


@given(
    st.sampled_from(
        [
            "floor(u * n)",
            "floor(w * n / W)",
            "w % n",
            "floor(u * 100) % n",
            "n - 1 - floor(u * n)",
            "floor(u / 3 * n * 3)",
            "floor(u * u * n)",
        ]
    ),
    st.sampled_from([None, "W - W % n", "W - 3"]),
    st.sampled_from([None, 100, 333]),
    st.sampled_from([None, Rounding("floor", 2), Rounding("floor", digits=1)]),
    st.booleans(),
    st.integers(2, 40),
)
def test_words_are_counted_as_listing_them_finds(index, limit, modulo, rounding, in_doubles, n):
    formulas = (text and parse_formula(text, ["w", "n", "W"], ["u"]) for text in (limit, index))
    how = Selection.REPEAT, None, modulo, rounding, in_doubles
    picker = Picker(WordSource.STREAM, WordCut.plain(9, 256), *formulas, *how)
    listed = Counter(picker.index_of(word, n) for word in range(picker.limit(n)))
    assert weights(picker, n) == [listed[at] for at in range(n)]


def test_doubles_move_twelve_words_of_bcgames_roulette_up_a_pocket(tmp_path):
    doubles = load_spec("roulette/bcgame")
    exact = load_spec(write_spec(tmp_path, "extends: roulette/bcgame\narithmetic: exact"))
    firsts = [list(map(listed_below(each.picker, 37), range(38))) for each in (exact, doubles)]
    moved = [word for late, early in zip(*firsts, strict=True) for word in range(early, late)]
    assert len(moved) == 12
    assert all(math.floor(x / 2**53 * 37) == (x * 37 >> 53) + 1 for x in moved)
    assert rounds_changed(doubles, exact).value == Fraction(12, 2**53)
    digests = edge_digests(doubles.picker, doubles.largest_urn)
    words = [doubles.picker.cut.words(d)[0] for _, flag, d in digests if flag == "arithmetic"]
    assert sorted(words) == moved
    rival = catalogue()["index-in-other-arithmetic"].model(doubles)
    assert rarity.measure(doubles, rival, True, False) == (Fraction(12, 2**53), False)


def test_doubles_for_the_money_of_mines_leave_its_picks_exact(tmp_path):
    rules = "extends: mines/stake\ndraw: {bits: 64, index: w % n}\n"
    given = SEEDS | {"mines": 10}

    def layout(text):
        return evaluate(load_spec(write_spec(tmp_path, text)), "mines.layout", given)

    assert layout(f"{rules}arithmetic: binary64") == layout(rules)
    assert layout(rules.replace("}", ", arithmetic: binary64}")) != layout(rules)


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        ("at: 'digits(0, 15) % 47', index: w % n", "share digits"),
        ("at: 'digits(-1, 1)', stride: 8, index: w % n", "share digits"),
        ("stride: 2, index: w % n", "words overlap"),
        ("accept_below: W - 9, last_word: {at: 0, digits: 3}, index: w % n", "a last word"),
        ("at: [0], words: per-step, accept_below: W - 9, index: w % n", "another step"),
        ("selection: sort", "can tie"),
        ("selection: sort, sort: {keys: rotations}", "not independent"),
    ],
)
def test_true_odds_that_are_not_known_are_not_given(draw, reason, declare):
    spec = declare(f"below: 7, count: 2, {draw}")
    for true_odds in (bias.unevenness, bias.chance_of_being_picked):
        with pytest.raises(Uncountable, match=reason):
            true_odds(spec.picker, spec.largest_urn)


@pytest.mark.parametrize("keys", ["at: '2 * digits(-1, 1)'", "at: '2 + digits(0, 2) % 50'"])
def test_a_window_clear_of_the_digits_that_place_it_is_uniform(keys, declare):
    spec = declare(f"below: 7, index: w % n, {keys}")
    assert weights(spec.picker, 7) == [2**32 // 7 + (gem < 4) for gem in range(7)]


def test_the_true_chances_of_a_large_shoe_add_up_to_the_cards_dealt(declare):
    picker = declare("below: 9, index: w % n, bits: 16").picker
    chances = bias.chance_of_being_picked(
        replace(picker, selection=Selection.SWAP_FROM_END), Urn(500, 6)
    )
    assert sum(chances) == 6
    assert min(chances) < Fraction(6, 500) < max(chances)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        ("bits: 8", "draw.index is missing"),
        ("index: w % n, at: 57", "8 digits from digit 57 run past the end"),
        ("index: w % n, at: 'digits(0, 2)'", "may give digits from 0 to 255"),
        ("index: w % n, at: 'digits(60, 9) % 5'", "9 digits from digit 60 run past"),
        ("index: w % n, at: '9 // digits(0, 1)'", "may divide by zero"),
        ("index: w % n, at: last", "a formula in digits.start, count."),
        ("index: w % n, at: [0], stride: 2", "stride has no effect"),
        ("index: w % n, digits: 2, bits: 9", "2 digits hold 8 bits"),
        ("index: w % n, bits: 257", "from 1 to 256"),
        ("index: w % n, digits: 5, byte_order: little-endian", "whole bytes"),
        ("index: w % n, last_word: {at: 0, digits: 1}", "last_word has no effect"),
        ("index: w % n, round: {mode: floor, places: 2}", "round has no effect"),
        ("index: w % n, modulo: 5", "words modulo 5 cannot pick among 7"),
        ("index: w % n, words: per-slot", "needs the selection swap-from-end"),
        ("index: w % n, words: per-row, count: 9", "a row needs 9 words"),
        ("index: w % n, sort: {passes: 2}", "has no effect"),
        ("index: w % n, selection: sort", "index has no effect"),
        ("selection: sort, sort: {keys: rotations}, bits: 8", "bits has no effect"),
        ("index: floor(u * n), bits: 64, arithmetic: binary64", "top words round up"),
    ],
)
def test_a_wrong_draw_is_an_error_with_its_line(draw, message, declare):
    with pytest.raises(InvalidSpec, match=f"own.yaml:4: .*{message}"):
        declare(f"below: 7, {draw}")


def test_skipping_words_in_a_sort_has_a_known_rarity(declare):
    spec = declare("below: 5, count: 2, selection: sort")
    model = catalogue()["words-skipped-from-last-multiple"].model(spec)
    # Each of the five keys is a word, and 2**32 mod 5 = 1 of the words is skipped.
    assert rarity.measure(spec, model, True, False) == (Fraction(5, 2**32), False)


@pytest.mark.parametrize("arithmetic", ["exact", "binary64"])
def test_an_index_that_jumps_at_a_pole_is_counted_word_by_word(declare, arithmetic):
    index = "max(0, min(n - 1, floor(99 / (w - 100.5))))"
    picker = declare(f"below: 4, bits: 8, index: '{index}'").picker
    picker = replace(picker, is_binary64=arithmetic == "binary64")
    assert weights(picker, 4) == [157, 49, 17, 33]
