"""The short models against players who follow the manual's words, and see no rulebook.

The oracle and the second model both start from the rules that a short model is put into, so only
this can show that those rules are the right ones.
"""

import hmac
import json
from collections import Counter
from fractions import Fraction
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from oracle._core.numbers import decimal_text
from oracle.api import evaluate, load_spec
from support import write_spec

SHARES = st.sampled_from(["0", "1/7", "1/4", "1/3"])
PULLS = 8


def pity_bands(rules, banner, state):
    """(width, next state) from u = 0 up. A state is (missing, pity, guaranteed)."""
    (missing,), pity, guaranteed = state
    rare = Fraction(rules["base"])
    rare += Fraction(rules["step"]) * max(0, pity + 1 - rules["first_raised"] + 1)
    rare = 1 if pity + 1 == rules["certain"] else min(rare, 1)
    hit = rare if guaranteed else rare * Fraction(rules["wanted"])
    yield hit, ((missing - 1,), 0, False)
    yield rare - hit, ((missing,), 0, rules["guarantee"])
    yield 1 - rare, ((missing,), pity + 1, guaranteed)


def exchange_bands(rules, banner, state):
    """The same for a state that is (missing,)."""
    missing, player = dict(zip(rules["items"], *state, strict=True)), rules["players"]["own"]
    later = [pool for kind, pool in player["once_complete"].items() if not missing[kind]]
    changes = [player["items"], *later[:1]] if banner["player"] == "own" else []
    left = 1
    for kind, band in rules["items"].items():
        for change in changes:
            band = band | change.get(kind, {})
        rate = Fraction(band["rate"])
        hit = rate * Fraction(band["featured"]) if missing[kind] else 0
        if hit and band["duplicates"]:
            hit *= Fraction(missing[kind], banner[kind])
        yield hit, (tuple(n - (name == kind) for name, n in missing.items()),)
        yield rate - hit, state
        left -= rate
    yield left, state


def assert_follows(folder, rules, banner, bands, start):
    head = {"game": "gacha", "seeds": {"message": "{client_seed}-{nonce}-{cursor}"}}
    spec = load_spec(write_spec(folder, json.dumps(head | rules)))

    def is_done(state, pulls):
        return sum(state[0]) <= (pulls // banner["exchange"] if "exchange" in banner else 0)

    alive = {start: Fraction(1)}
    for pulls in range(1, PULLS):
        after = Counter()
        for state, mass in alive.items():
            for width, target in bands(rules, banner, state):
                if width and not is_done(target, pulls):
                    after[target] += mass * width
        alive = after
        cdf = evaluate(spec, "gacha.cdf", {"banner": banner, "pulls": pulls})
        assert Fraction(cdf) == Fraction(decimal_text(Fraction(1) - sum(alive.values())))
    for nonce in range(6):
        state = start
        for pulls in count(1):
            digest = hmac.digest(b"s", f"c-{nonce}-{pulls - 1}".encode(), "sha256")
            u = Fraction(int.from_bytes(digest[:8], "big"), 2**64)
            for width, target in bands(rules, banner, state):
                if 0 <= u < width:
                    state = target
                    break
                u -= width
            if is_done(state, pulls):
                break
        seeds = {"server_seed": "s", "client_seed": "c", "nonce": nonce}
        assert evaluate(spec, "gacha.trial", {"banner": banner, **seeds}) == pulls


@settings(max_examples=20)
@given(
    st.fixed_dictionaries(
        {
            "model": st.just("pity"),
            "base": SHARES,
            "first_raised": st.integers(1, 5),
            "step": SHARES,
            "certain": st.just(5),
            "wanted": st.sampled_from(["1/2", "2/7", "1"]),
            "guarantee": st.booleans(),
        }
    ),
    st.integers(1, 3),
    st.integers(0, 4),
    st.booleans(),
)
def test_a_pity_spec_means_what_the_manual_says(tmp_path_factory, rules, copies, pity, guaranteed):
    guaranteed = guaranteed and rules["guarantee"]
    banner = {"copies": copies, "pity": pity, "guaranteed": guaranteed}
    start = (copies,), pity, guaranteed
    assert_follows(tmp_path_factory.mktemp("pity"), rules, banner, pity_bands, start)


BAND = {"rate": SHARES, "featured": st.sampled_from(["1/2", "1"]), "duplicates": st.booleans()}
KINDS = st.sampled_from("abc")
CHANGES = st.dictionaries(KINDS, st.fixed_dictionaries({}, optional=BAND))


@settings(max_examples=30)
@given(
    st.fixed_dictionaries(dict.fromkeys("abc", st.fixed_dictionaries(BAND))),
    st.fixed_dictionaries({"items": CHANGES, "once_complete": st.dictionaries(KINDS, CHANGES)}),
    st.tuples(*[st.integers(0, 2)] * 3).filter(any),
    st.sampled_from(["own", "own", "plain"]),
    st.integers(2, 9),
)
def test_an_exchange_spec_means_what_the_manual_says(
    tmp_path_factory, items, own, wanted, player, exchange
):
    rules = {"model": "exchange", "items": items, "players": {"plain": {}, "own": own}}
    banner = dict(zip(items, wanted, strict=True)) | {"player": player, "exchange": exchange}
    folder = tmp_path_factory.mktemp("exchange")
    assert_follows(folder, rules | {"exchange": 50}, banner, exchange_bands, (wanted,))
