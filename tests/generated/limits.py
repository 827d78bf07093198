"""Casino specs at the limits that the manual states, by name."""

from random import Random

from generated.hands import (
    BACCARAT_SPOTS,
    FURTHER_POKER_HANDS,
    PAIRS,
    POKER_HANDS,
    THREES,
    WITHOUT_REPLACEMENT,
)
from generated.specs import as_yaml

_SEEDS = {"message": "{client_seed}:{nonce}:{cursor}"}
_SCALE = "floor(w * n / W)"
_BILLION = 10**9
_ROUNDED = {
    "multiplier": {"round": {"mode": "floor", "digits": 30}},
    "payout": {"multiplier": "rounded", "round": {"mode": "half-even", "places": 30}},
}
_MANY_ROUNDS = {"a": {"min": 1, "max": 40}, "b": {"min": 1, "max": 50}}
_LABELS = {"labels": list(range(1000)), "weights": [999_983 - at for at in range(1000)]}


def _game(kind, pay=None, *, outcome=None, more=None, **draw):
    spec = {"game": "vast", "seeds": _SEEDS, "draw": {"index": _SCALE} | draw}
    spec["outcome"] = {"kind": kind} | (outcome or {})
    if draw.get("selection") == "sort":
        del spec["draw"]["index"]
    if pay:
        spec["pay"] = pay
    return as_yaml(
        spec | ({"rtp": "99%"} if pay and pay["kind"] == "chance" else {}) | (more or {})
    )


def _backing(backs, **keys):
    return {"kind": "chance", "backs": backs} | keys


def _table(of, row=None, **keys):
    return {"kind": "table", "of": of, "by": [], "table": row or {"else": 1}} | keys


def _mines(more=None, **draw):
    draw = {"selection": "remove", "index": _SCALE} | draw
    spec = {"game": "mines", "seeds": _SEEDS, "boards": [144], "draw": draw, "rtp": "99%"}
    return as_yaml(spec | (more or {}))


_PER_PICK = {"multiplier": {"per_pick": {"formula": "running * left / safe"}}}
_DOUBLES = {"arithmetic": "binary64"}
_FINE_GRID = {"targets": {"min": 0, "max": _BILLION, "step": "0.00000001"}}
_IRREGULAR = "(w * w + w) // 2 % n"
_ALL_SIZES = {"min": 1, "max": 150}

AT_THE_LIMITS = {
    # 10⁹ candidates
    "billion-rounds": _game("one", below=_BILLION),
    "billion-one": _game("one", _backing("one"), below=_BILLION),
    "billion-numbers": _game("one", _backing("numbers"), below=_BILLION),
    "billion-steps": _game("one", _backing("steps"), below=_BILLION),
    "billion-steps-per-pick": _game("one", _backing("steps"), below=_BILLION, more=_PER_PICK),
    "billion-fixed-steps": _game(
        "one", _backing("steps", kind="fixed", table={"else": 2}), below=_BILLION
    ),
    "billion-fixed-one": _game(
        "one", _backing("one", kind="fixed", table={"else": 2}), below=_BILLION
    ),
    "billion-side": _game("one", _backing("side"), below=_BILLION, more=_FINE_GRID | _ROUNDED),
    "billion-band": _game(
        "one",
        _backing("band"),
        below=_BILLION,
        bits=256,
        index="min(floor(u * n), n - 1)",
        more=_FINE_GRID | _DOUBLES,
    ),
    "billion-table": _game("one", _table("outcome"), below=_BILLION),
    "billion-irregular": _game("one", _backing("side"), below=_BILLION, index=_IRREGULAR),
    "billion-sum": _game("sum", _backing("side"), below=_BILLION, count=1000),
    "billion-sum-rounds": _game("sum", below=_BILLION, count=1000),
    "billion-calls": _game("list", _backing("calls", at_least=1), below=_BILLION, count=1000),
    "billion-matches": _game("list", _table("matches"), below=_BILLION, count=1000),
    "billion-hits": _game(
        "list", _table("hits", sizes=[1, 1000]), below=_BILLION, count=1000, bits=256
    ),
    "billion-rows": _game(
        "list", _backing("picks"), below=_BILLION, count=2, rows=500, more=_PER_PICK
    ),
    "billion-reels": _game(
        "list", _backing("calls", at_least=2), below=f"{_BILLION} - step", count=1000
    ),
    "billion-reels-hits": _game(
        "list", _table("hits", sizes=[1000]), below=f"{_BILLION} - step", count=1000
    ),
    # 1,000 steps
    "flips-sum": _game("sum", _backing("side"), below=2, count=1000),
    "flips-steps": _game("sum", _backing("steps"), below=2, count=1000, more=_PER_PICK),
    "flips-run": _game("list", _table("run"), below=2, count=1000),
    "flips-calls": _game(
        "list",
        _backing("calls", sizes={"min": 1, "max": 1000}, at_least="calls // 2 + 1"),
        below=3,
        count=1000,
    ),
    "dice-sum": _game("sum", _backing("band"), below=6, count=60),
    "dice-least": _game("least", _backing("steps"), below=1000, count=10, more=_PER_PICK),
    "dice-pattern": _game("list", _table("pattern"), below=1000, count=9),
    "dice-conditions": _game(
        "list",
        _table(
            "outcome",
            {f"{at} * * *": 2 for at in range(11)}
            | {f"sum {at}": 3 for at in range(11, 42)}
            | {"else": 0},
        ),
        below=11,
        count=4,
    ),
    "tower": _game(
        "set", _backing("picks"), below=4, count=1, rows=1000, selection="remove", more=_PER_PICK
    ),
    "tower-matches": _game(
        "set", _table("matches", sizes=_ALL_SIZES), below=3, count=1, rows=1000, selection="remove"
    ),
    "rehashed": _game(
        "list",
        below=2,
        count=1000,
        words="per-step",
        more={
            "seeds": {
                "steps": [
                    {"message": "{server_seed}{nonce}{cursor}"},
                    *[{"message": "{digest}", "times": 10000}] * 7,
                ]
            }
        },
    ),
    # 1,000 labels
    "labels-table": _game("one", _table("outcome"), outcome=_LABELS),
    "labels-numbers": _game("one", _backing("numbers"), outcome=_LABELS),
    "labels-side": _game(
        "one", _backing("side"), outcome=_LABELS, index="floor(u * n)", more=_DOUBLES
    ),
    "labels-calls": _game("list", _backing("calls"), outcome=_LABELS, count=1000),
    "labels-hits": _game("list", _table("hits", sizes=[1, 500]), outcome=_LABELS, count=1000),
    "labels-by-formula": _game(
        "one",
        outcome={"labels": _LABELS["labels"], "weights": [f"a + {at}" for at in range(1000)]},
        more={"fields": {"a": {"min": 1, "max": 100}}},
    ),
    # 500 cards
    "deck-rounds": _game("list", below=500, count=500, selection="swap-from-end", bits=256),
    "deck-redraw": _game("list", below=500, count=500, selection="redraw"),
    "deck-sort": _game(
        "set", _backing("picks"), below=500, count=250, selection="sort", sort={"passes": 10}
    ),
    "deck-picks": _game(
        "set", _backing("picks", at_least="picks // 2"), below=500, count=250, selection="remove"
    ),
    "deck-per-pick": _game(
        "set",
        _backing("picks", drawn="hazards"),
        below=500,
        count=5,
        selection="remove",
        more=_PER_PICK,
    ),
    "deck-hits": _game(
        "set", _table("hits", sizes=_ALL_SIZES), below=500, count=250, selection="remove"
    ),
    "deck-doubles": _game(
        "set",
        _backing("picks"),
        below=500,
        count=499,
        selection="remove",
        bits=64,
        index="min(floor(u * n), n - 1)",
        more=_DOUBLES,
    ),
    "deck-irregular": _game(
        "set",
        _backing("picks"),
        below=500,
        count=499,
        selection="remove",
        bits=16,
        index=_IRREGULAR,
    ),
    "deck-calls": _game(
        "list", _backing("calls", sizes=[10], at_least=1), below=500, count=500, selection="remove"
    ),
    "shoe-calls": _game(
        "list",
        _backing("calls", at_least=1),
        outcome={"labels": list(range(50)), "copies": 10},
        count=10,
        selection="remove",
    ),
    "deck-least": _game(
        "least", _backing("steps"), below=500, count=3, selection="remove", more=_PER_PICK
    ),
    "deck-sum": _game("sum", _backing("side"), below=52, count=13, selection="remove"),
    "deck-pattern": _game(
        "set",
        _table("pattern"),
        outcome={"labels": list(range(50)), "copies": 10},
        count=9,
        selection="remove",
    ),
    "deck-run": _game("list", _table("run"), below=27, count=3, selection="remove"),
    # 2,000 combinations of the round's fields, and more of the bet's
    "rounds-side": _game(
        "one", _backing("side"), below="1000 * a + b", more={"fields": _MANY_ROUNDS}
    ),
    "rounds-irregular": _game(
        "one",
        _backing("side"),
        below="100 * a + b",
        bits=16,
        index=_IRREGULAR,
        more={"fields": _MANY_ROUNDS},
    ),
    "rounds-numbers": _game(
        "one", _backing("numbers"), below="900 + a + b", more={"fields": _MANY_ROUNDS}
    ),
    "rounds-sum": _game(
        "sum", _backing("side"), below="a + 1", count="b // 5 + 1", more={"fields": _MANY_ROUNDS}
    ),
    "rounds-least": _game(
        "least",
        _backing("steps"),
        below="450 + a",
        count="b // 3 + 1",
        selection="remove",
        more={"fields": _MANY_ROUNDS},
    ),
    "rounds-reels": _game(
        "list", below="1000 * a + 50000 * b + step", count=1000, more={"fields": _MANY_ROUNDS}
    ),
    "rounds-decks": _game(
        "set",
        _backing("picks"),
        below="460 + a",
        count="400 + b",
        selection="remove",
        more={"fields": _MANY_ROUNDS},
    ),
    "rounds-table": _game(
        "list", _table("pattern"), below="a + 5", count="b % 4 + 1", more={"fields": _MANY_ROUNDS}
    ),
    "bets-fields": _game(
        "one",
        _backing("side"),
        below=100,
        more={
            "fields": {name: {"min": 1, "max": 1000} for name in "abcdef"},
            "multiplier": {"max": "a + b + c + d + e + f"},
        },
    ),
    "table-fields": _game(
        "one",
        _table("outcome"),
        below=100,
        more={
            "fields": {name: {"min": 1, "max": 1000} for name in "abcdef"},
            "multiplier": {"max": "a + b + c + d + e + f"},
        },
    ),
    # 20,000 cells
    "cells": _game("one", _table("outcome", [1, 2] * 10_000), below=20_000, more=_ROUNDED),
    "cells-ranges": _game(
        "one",
        _table("outcome", {f"{at}-{at + 3}": at % 7 for at in range(0, 20_000, 4)}),
        below=20_000,
    ),
    "cells-fixed": _game("one", _backing("one", kind="fixed", table={"else": 2}), below=20_000),
    "cells-lists": _game(
        "list",
        _table("outcome", {f"{a} {b} *": 2 for a in range(27) for b in range(27)}),
        below=27,
        count=3,
    ),
    # Mines
    "mines": _mines(_ROUNDED),
    "mines-per-pick": _mines(_PER_PICK),
    "mines-doubles": _mines(
        _PER_PICK | _DOUBLES, index="min(floor(u * n), n - 1)", bits=64, arithmetic="binary64"
    ),
    "mines-boards": _mines({"boards": list(range(137, 145))}, selection="swap-from-end", bits=256),
}


def _long(at, digits=1990):
    """A price near `at` + 2. No two share much of their denominators."""
    below = 10 ** (digits - 1) + Random(at).randrange(10 ** (digits - 1))
    return f"{(at + 2) * below + 1}/{below}"


def _prices(names, price):
    return {name: price(at) for at, name in enumerate(names)}


def _short(at):
    return at + 2


def _hands(game, selection, keys, decks=12):
    draw = {"selection": selection} | (
        {"sort": {"passes": 10}} if selection == "sort" else {"index": _SCALE}
    )
    shoe = {"outcome": {"copies": decks}} if decks > 1 else {}
    return as_yaml({"game": game, "seeds": _SEEDS, "draw": draw} | shoe | keys)


def _baccarat(price):
    bonus = {
        "odds": _prices(["natural", *range(1, 10)], price),
        "scale": {"player": price(20), "banker": price(21)},
    }
    table = _prices(["player", "banker", *BACCARAT_SPOTS], price)
    return {
        "deal": ["player", "banker"] * 2,
        "third_card": {"player": list(range(8))},
        "pay": {"table": table, "banker_six": price(22), "bonus": bonus},
    }


def _hilo(rtp):
    return {"rtp": rtp, "pay": {"edge": "every-guess"}, "limits": {"turned": 500, "skips": 500}}


def _blackjack(price):
    sides = {"perfect_pairs": _prices(PAIRS, price), "21+3": _prices(THREES, price)}
    return {
        "dealer": {"soft_17": "hit", "after_busts": "draw"},
        "split": {"by": "value", "aces": "played", "twenty_one": "played"},
        "pay": {"natural": price(0), "insurance": price(2)} | sides,
    }


def _poker(price):
    return {"pay": {"table": _prices(POKER_HANDS + FURTHER_POKER_HANDS, price)}}


def _slot(free_spins=None, *, symbols=38, wilds=25, stops=1000, price=_short, draw=None, **more):
    """8 reels, 8 rows and 200 lines. Each strip has one stack of 8 scatters, and 4 lone ones."""
    random, names = Random(0), [f"s{at}" for at in range(symbols)]

    def strip():
        places = [*names, *["wild"] * wilds, *["scatter"] * 4]
        places += random.choices(names, k=stops - 8 - len(places))
        return random.sample(places, len(places)) + ["scatter"] * 8

    spec = {
        "game": "slot",
        "seeds": _SEEDS,
        "draw": draw or {"index": _SCALE},
        "reels": [strip() for _ in range(8)],
        "rows": 8,
        "lines": [random.choices(range(8), k=8) for _ in range(200)],
        "line_pays": {
            name: {run: price(8 * at + run) for run in range(1, 9)}
            for at, name in enumerate([*names, "wild"])
        },
        "wild_multiplier": "2.5",
        "scatter_pays": {count: price(count) for count in range(1, 65)},
    }
    return as_yaml(spec | ({"free_spins": free_spins} if free_spins else {}) | more)


def _free(scatters, spins, **more):
    return {"scatters": scatters, "spins": spins, "multiplier": 3, "buy": 100} | more


def _small_slot(strip, free_spins, **more):
    spec = {"game": "slot", "seeds": _SEEDS, "draw": {"index": _SCALE}, "reels": [strip] * 3}
    spec |= {"rows": 1, "lines": [[0, 0, 0]], "line_pays": {"a": {2: "0.001", 3: "0.0037"}}}
    return as_yaml(spec | {"free_spins": free_spins} | more)


_SHOES = {"baccarat": _baccarat(_short), "hilo": _hilo("99%"), "blackjack": _blackjack(_short)}
HANDS_AT_THE_LIMITS = {
    # 12 decks
    **{
        f"{game}-{selection}": _hands(game, selection, keys)
        for game, keys in _SHOES.items()
        for selection in ["repeat", *WITHOUT_REPLACEMENT]
    },
    # Numbers of 4,000 characters
    "baccarat-long": _hands("baccarat", "remove", _baccarat(_long)),
    "hilo-long": _hands("hilo", "repeat", _hilo("0." + "97" * 20)),
    "hilo-long-once": _hands("hilo", "repeat", {"rtp": "0." + "97" * 1990}),
    "hilo-too-long": _hands("hilo", "repeat", _hilo("0." + "97" * 1990)),
    "blackjack-long": _hands("blackjack", "repeat", _blackjack(_long)),
    "poker-sort": _hands("poker", "sort", _poker(_short) | _ROUNDED, decks=1),
    "poker-long": _hands("poker", "remove", _poker(lambda at: _long(at, 14)), decks=1),
    "poker-too-long": _hands("poker", "remove", _poker(_long), decks=1),
    # 8 reels of 1,000 stops, 40 symbols, 8 rows and 200 lines
    "slot-plain": _slot(**_DOUBLES, payout={"round": _ROUNDED["payout"]["round"]}),
    "slot-capped": _slot(_free(3, 1, at_most=1000)),
    "slot-often": _slot(_free(1, 2, at_most=1000)),
    "slot-one-award": _slot(_free(8, 1000, at_most=1000)),
    "slot-uncapped": _slot(_free(8, 40)),
    "slot-wild": _slot(_free(3, 5, at_most=1000), symbols=2, wilds=500),
    "slot-uneven": _slot(
        _free(3, 1, at_most=1000), stops=997, draw={"index": "w % n", "bits": 256}
    ),
    "slot-long": _slot(_free(3, 1, at_most=1000), price=lambda at: f"{at}.{7**340 + at}"),
    "slot-too-long": _slot(price=lambda at: _long(at, 190)),
    # 1,000 free spins on a small machine
    "slot-always": _small_slot(["a", "scatter"], _free(1, 1000, at_most=1000)),
    "slot-small-wins": _small_slot(["a", "a", "b", "scatter"], _free(1, 2, at_most=1000)),
    "slot-nearly-endless": _small_slot(["a"] + ["scatter"] * 9, _free(1, 1)),
    "slot-long-factors": _small_slot(
        ["a", "a", "scatter"], _free(1, 2, at_most=1000, multiplier=_long(0), buy=_long(99))
    ),
}
AT_THE_LIMITS |= HANDS_AT_THE_LIMITS
