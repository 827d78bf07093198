"""Specs of draws, Mines and money at the limits that the manual states, by name."""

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
