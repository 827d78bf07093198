"""Exact and true odds of the draws, against trying every word."""

import math
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._core.formula import parse_formula
from oracle._families.draws.bets import published_bets
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._rules.draws import bias
from oracle._rules.draws.counting import Uncountable, chances
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT, Picker, Selection, WordSource
from oracle._rules.draws.picking import pick
from oracle._rules.draws.urn import Urn
from oracle._rules.games import operations_of, play_of
from oracle._rules.source.words import WordCut
from oracle.api import InvalidInput, cases, evaluate, load_spec
from support import write_spec

INDEXES = [
    "floor(w * n / W)",
    "w % n",
    "n - 1 - w % n",
    "n - 1 - w * n // W",
    "floor(w / 16) % n",
    "floor(w / W * 1000) % n",
    "w % 100 % n",
    "w % 100 * n // 100",
    "(3 * w + 1) % n",
    "w * w % n",
    "min(floor(w / (W - 1) * n), n - 1)",
]
HEAD = "game: own\nseeds: {message: '{client_seed}:{nonce}:{cursor}'}\n"


def picker(index, bits, limit=None, selection="repeat"):
    formulas = (text and parse_formula(text, ["w", "n", "W"]) for text in (limit, index))
    return Picker(WordSource.STREAM, WordCut.plain(bits, 256), *formulas, Selection(selection))


@given(st.sampled_from(INDEXES), st.sampled_from([None, "W - W % n", "W - 3"]), st.integers(2, 40))
def test_the_words_of_each_index_are_counted_as_listing_them_finds(index, limit, n):
    picks = picker(index, 10, limit)
    listed = Counter(picks.index_of(word, n) for word in range(picks.limit(n)))
    assert chances(picks, n) == tuple(Fraction(listed[at], picks.limit(n)) for at in range(n))


def test_an_irregular_index_of_a_wide_word_is_not_guessed():
    with pytest.raises(Uncountable):
        chances(picker("w * w % n", 32), 7)


def every_draw(picks, urn):
    """(true chance, ideal chance, rows), from one word for each choice at each step."""
    sizes = picks.sizes(urn) * (urn.rows or 1)
    steps = []
    for n in sizes:
        words = [(picks.index_of(word, n), word) for word in range(picks.limit(n))]
        counts = Counter(index for index, _ in words)
        steps.append(
            [(Fraction(counts[i], len(words)), Fraction(1, n), w) for i, w in dict(words).items()]
        )
    for choices in product(*steps):
        true, ideal, words = zip(*choices, strict=True)
        rows = pick(picks, urn, {0: bytes(words).ljust(32, b"\0")}.get).rows
        yield math.prod(true), math.prod(ideal), rows


@pytest.mark.parametrize("selection", WITHOUT_REPLACEMENT)
@pytest.mark.parametrize("count", [1, 3, 5])
def test_the_chance_of_each_tile_is_what_every_draw_gives(selection, count):
    picks, urn = picker("w % n", 8, selection=selection), Urn(6, count)
    listed = Counter()
    for true, _, (row,) in every_draw(picks, urn):
        listed.update(dict.fromkeys(row, true))
    assert bias.chance_of_being_picked(picks, urn) == [listed[tile] for tile in range(6)]


GAMES = {
    "sum": "draw: {below: 6, count: 3}\noutcome: {kind: sum, first: 1}\n"
    "pay: {kind: chance, backs: side, rtp: 97%, ties: win, targets: {min: 3, max: 18, step: 0.5}}",
    "sum of a hand": "draw: {below: 7, count: 3, selection: remove}\noutcome: {kind: list}\n"
    "pay: {kind: table, of: sum, table: {3: 9, 15: 8, 9: 2, else: 0.5}}",
    "least": "draw: {below: 7, count: 2, selection: swap-from-start}\noutcome: {kind: least}\n"
    "pay: {kind: chance, backs: steps, rtp: 1}",
    "hits": "draw: {below: 7, count: 3, selection: remove}\noutcome: {kind: set, first: 1}\n"
    "pay: {kind: table, of: hits, sizes: [1, 4], table: {1: [0, 2], 4: [0, 0.5, 1, 4]}}",
    "hits of dice": "draw: {below: 6, count: 3}\noutcome: {kind: list, first: 1}\n"
    "pay: {kind: table, of: hits, sizes: [1], table: {1: [0, 2, 3, 4]}}",
    "pattern": "draw: {count: 3}\noutcome: {kind: list, labels: [a, B, c], weights: [4, 2, 1]}\n"
    "pay: {kind: table, of: pattern, table: {3: 3, 21: 0.5, 111: 1}}",
    "pattern of a hand": "draw: {count: 3, selection: remove}\n"
    "outcome: {kind: set, labels: [a, b, a, c, b, a]}\n"
    "pay: {kind: table, of: pattern, table: {3: 9, 21: 0.5, else: 0}}",
    "colours": "fields: {colour: [red, green]}\ndraw: {}\n"
    "outcome: {kind: one, labels: [green, red, black], weights: [1, 7, 7]}\n"
    "pay: {kind: table, table: {red: {red: 2, else: 0}, green: [14, 0, 0]}}",
    "one": "draw: {}\noutcome: {kind: one, labels: ['0', '00', '1']}\n"
    "pay: {kind: chance, backs: one, field: pocket, rtp: 98%}",
    "band": "draw: {below: 30}\noutcome: {kind: one, decimals: 1, first: 0.5}\n"
    "pay: {kind: chance, backs: band, rtp: 99%}\nmultiplier: {max: 8, min: 1.1}",
    "reels": "draw: {count: 3}\n"
    "outcome: {kind: list, labels: [Seven, bar, gem], weights: [1, 2, 4]}\n"
    "pay: {kind: table, table: {seven seven seven: 50, pattern 3: 2, 'bar * *': 0.5, else: 0}}",
    "small": "draw: {below: 6, count: 3}\noutcome: {kind: list, first: 1}\n"
    "pay: {kind: table, table: {pattern 3: 0, sum 4-10: 2, else: 0}}",
    "hand": "draw: {below: 6, count: 2, selection: remove}\noutcome: {kind: set}\n"
    "pay: {kind: table, table: {'5 *': 2, least 0: 1, else: 0}}",
    "ladder": "fields: {mode: [a, b]}\ndraw: {below: 5, count: 2, selection: remove}\n"
    "outcome: {kind: least}\n"
    "pay: {kind: fixed, backs: steps, table: {a: [1.6, 3.2, 9], b: {1-2: 1.5, else: none}}}",
    "priced colours": "draw: {}\noutcome: {kind: one, labels: [green, red], weights: [1, 14]}\n"
    "pay: {kind: fixed, backs: one, table: {green: 14, red: 1.05}}",
    "traps": "draw: {below: 3, rows: 3, selection: remove}\noutcome: {kind: set}\n"
    "pay: {kind: chance, backs: picks, drawn: hazards, rtp: 96%}",
    "ranges": "draw: {below: [2, 5, 3]}\noutcome: {kind: list, first: 1}\n"
    "pay: {kind: table, table: {'2 5 3': 9, greatest 2: 1, run 2: 2, sum 6-7: 0.5, else: 0}}",
    "rising ranges": "draw: {below: step + 2, count: 3}\noutcome: {kind: greatest}\n"
    "pay: {kind: chance, backs: side, ties: under}\nrtp: 97%",
    "strips": "draw: {}\noutcome: {kind: list, labels: [[a, b, c], [a, b], [c, b, a, a]]}\n"
    "pay: {kind: table, of: run, table: [0, 1.5, 3]}",
    "hits on strips": "draw: {}\noutcome: {kind: list, labels: [a, b, c], "
    "weights: [[1, 2, 0], [3, 1, 1]]}\n"
    "pay: {kind: table, of: hits, sizes: [1, 2], by: [], table: [0, 1, 3]}",
    "pattern on reels": "draw: {below: [3, 4, 3], selection: repeat}\noutcome: {kind: set}\n"
    "pay: {kind: table, of: pattern, table: {3: 5, 21: 0.5, 111: 0}}",
    "run of a deal": "draw: {count: 3, selection: remove}\n"
    "outcome: {kind: list, labels: [a, b], copies: 3}\n"
    "pay: {kind: table, of: run, table: [0, 1, 6]}",
    "repeated labels": "draw: {count: 3, selection: remove}\n"
    "outcome: {kind: set, labels: [r, g, b], copies: 2}\n"
    "pay: {kind: table, of: hits, sizes: [1], table: {1: {0: 0, else: 1.2}}}",
    "calls": "fields: {need: [1, 2, 3]}\ndraw: {count: 3}\n"
    "outcome: {kind: list, labels: [heads, tails, edge], weights: [3, 3, 1]}\n"
    "pay: {kind: chance, backs: calls, at_least: need}\nrtp: 98%",
    "calls of a deal": "draw: {count: 3, selection: remove}\n"
    "outcome: {kind: list, labels: [a, b, a, c, b]}\n"
    "pay: {kind: table, of: matches, sizes: [2, 3], table: {2: [0, 1, 4], 3: [0, 0, 2, 9]}}",
    "most picks": "draw: {below: 6, count: 3, selection: remove}\noutcome: {kind: set}\n"
    "pay: {kind: chance, backs: picks, drawn: hazards, at_least: picks - 1}\nrtp: 99%",
    "hits of a sum": "draw: {below: 4, count: 2}\noutcome: {kind: sum}\n"
    "pay: {kind: table, of: hits, sizes: [2], table: {2: [0, 3]}}",
    "step by step": "draw: {below: 6, count: 2, selection: remove}\noutcome: {kind: least}\n"
    "pay: {kind: chance, backs: steps}\nrtp: 99%\n"
    "multiplier: {per_pick: {running: {mode: floor, places: 1}}, max: 3 * steps}",
    "field": "draw: {below: 6, count: 2, selection: remove}\noutcome: {kind: set}\n"
    "pay: {kind: chance, backs: picks, drawn: hazards, rtp: 96%}",
}


def own_game(name, folder):
    rules = GAMES[name].replace("draw: {", "draw: {bits: 8, index: w % n, ").replace(", }", "}")
    return load_spec(write_spec(folder, HEAD + rules))


@pytest.mark.parametrize("name", GAMES)
def test_returns_are_what_settling_every_draw_gives(name, tmp_path):
    spec = own_game(name, tmp_path)
    play, bets = play_of(spec), published_bets(play_of(spec))
    draws = list(every_draw(spec.picker, spec.largest_urn))
    assert bets
    for bet in (each.values for each in bets[::3]):
        paid = [
            play.multiplier(spec.draw.outcomes.made_of(rows, spec.largest_urn), bet).value
            for *_, rows in draws
        ]
        true, ideal = (sum(d[at] * x for d, x in zip(draws, paid, strict=True)) for at in (0, 1))
        assert play.expected(bet) == ideal
        pairs = list(zip(play.true_chances(bet), play.prizes(bet), strict=True))
        low, high = (sum(ends[end] * prize.value for ends, (_, prize) in pairs) for end in (0, 1))
        assert low <= true <= high
        assert low == high or not spec.picker.repeats


@pytest.mark.parametrize("name", GAMES)
def test_the_second_implementation_passes_the_bets_of_a_users_game(name, tmp_path):
    spec = own_game(name, tmp_path)
    found, model = cases(spec), faultless(spec)
    assert {case.op for case in found if case.tier == "core"} == {*operations_of(spec)}
    assert [case.id for case in found if catches(case, model)] == []


def test_sic_bos_small_loses_on_a_triple(tmp_path):
    spec = own_game("small", tmp_path)
    assert play_of(spec).expected({}) == Fraction(35, 36)
    assert [
        evaluate(spec, "own.multiplier", {"outcome": dice}) for dice in ([2, 2, 2], [2, 2, 3])
    ] == ["0", "2"]


def test_a_fixed_price_is_the_tables_and_none_is_not_offered(tmp_path):
    spec = own_game("ladder", tmp_path)
    assert evaluate(spec, "own.multiplier", {"mode": "a", "steps": 3}) == "9"
    with pytest.raises(InvalidInput, match="no price"):
        evaluate(spec, "own.multiplier", {"mode": "b", "steps": 3})


def test_a_repeat_can_be_drawn_again():
    picks = picker("w % n", 8, selection="redraw")
    assert pick(picks, Urn(5, 3), {0: bytes([7, 2, 12, 4, 9, 5]).ljust(32, b"\0")}.get).rows == [
        [2, 4, 0]
    ]
    weights = chances(picks, 5)
    low, high = bias.unevenness(picks, Urn(5, 2))
    for a, b in permutations(weights, 2):
        assert low / 20 <= a * b / (1 - a) <= high / 20


@pytest.mark.parametrize("calls", ["aabbc", "aabbcd", "abcdab", "aaabcd", "ddddddd"])
def test_the_chance_of_many_calls_on_a_shoe_is_that_of_every_deal(tmp_path, calls):
    shoe = "aabbcdd"
    text = f"""{HEAD}draw: {{count: {len(calls)}, selection: remove, index: w % n}}
outcome: {{kind: list, labels: [a, b, c, d], weights: [2, 2, 1, 2]}}
pay: {{kind: chance, backs: calls, at_least: 2}}
rtp: 99%
"""
    spec = load_spec(write_spec(tmp_path, text))
    deals = list(permutations(shoe, len(calls)))
    counts = Counter(sum(map(str.__eq__, deal, calls)) for deal in deals)
    right = {matches: Fraction(count, len(deals)) for matches, count in counts.items()}
    assert faultless(spec).odds({}).matches(list(calls)) == right
    ways = spec.draw.odds({}).ways_to_match(list(calls))
    assert {at: Fraction(each, sum(ways)) for at, each in enumerate(ways) if each} == right
