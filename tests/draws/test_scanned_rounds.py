"""Rounds with many words or with tied keys, which are told here with no help from the oracle."""

import hmac
import re
from itertools import count

import pytest

from oracle._families.draws import scanned_rounds
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import Draft
from oracle.api import cases, load_spec
from support import write_spec

BALLS = """
game: balls
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 36, count: 9, bits: 16, selection: redraw, index: w % n}
outcome: {kind: set}
"""
MINES = "extends: mines/stake\nboards: [9]\ndraw: {selection: redraw}"


def long_inputs(folder, rules, name="words-read"):
    spec = load_spec(str(write_spec(folder, rules)))
    drafts = (each for each in toolkit_of(spec.family).drafts(spec) if isinstance(each, Draft))
    return [draft.input for draft in drafts if name in draft.name]


def digest(input, cursor):
    message = f"{input['client_seed']}:{input['nonce']}:{cursor}"
    return hmac.digest(input["server_seed"].encode(), message.encode(), "sha256")


def test_a_draw_of_repeats_has_seeds_that_use_up_the_first_digest(tmp_path):
    def balls_in_first_digest(input):
        first = digest(input, 0)
        return len({int.from_bytes(first[at : at + 2], "big") % 36 for at in range(0, 32, 2)})

    assert min(map(balls_in_first_digest, long_inputs(tmp_path, BALLS))) < 9


def test_mines_that_are_drawn_again_have_seeds_that_take_many_tries(tmp_path, monkeypatch):
    monkeypatch.setattr(scanned_rounds, "_WORK", 50_000)
    monkeypatch.setattr("oracle._vectors.drafts.witnesses", lambda _: [])

    def digests_needed(input):
        mined = set()
        for cursor in count():
            words = digest(input, cursor)
            mined |= {int.from_bytes(words[at : at + 4], "big") * 9 >> 32 for at in range(0, 32, 4)}
            if len(mined) >= input["mines"]:
                return cursor + 1

    assert max(map(digests_needed, long_inputs(tmp_path, MINES))) > 4


@pytest.mark.parametrize("order", ["ascending", "descending"])
def test_a_sort_has_seeds_whose_picks_change_if_equal_keys_change_places(tmp_path, order):
    draw = f"draw: {{below: 12, count: 4, bits: 16, selection: sort, sort: {{order: {order}}}}}"
    inputs = long_inputs(tmp_path, re.sub("draw: .*", draw, BALLS), "tied-keys")

    def picked(input, positions):
        first = digest(input, 0)
        ranked = sorted(
            positions, key=lambda at: first[2 * at : 2 * at + 2], reverse=order == "descending"
        )
        return set(ranked[:4])

    assert inputs
    assert all(picked(each, range(12)) != picked(each, range(11, -1, -1)) for each in inputs)


def test_a_built_in_dice_has_seeds_that_skip_three_words():
    ids = [case.id for case in cases("dice/pasino") if case.op == "dice.round"]
    assert any("/4-words-read-" in each for each in ids)
