"""Rounds, settled bets, chains and paytables that other people published for declared games."""

import json
from fractions import Fraction

import pytest

from oracle._rules.games import operations_of
from oracle._rules.spec import HAND_GAMES
from oracle.api import evaluate, load_spec, spec_ids
from support import invoke, published_cases, published_rows

DECLARED = [
    name
    for name in spec_ids()
    if name.split("/")[0] not in ("limbo", "mines", "gacha", *HAND_GAMES)
]
TABLED = ("plinko", "keno", "wheel", "diamonds")
SETTLED = [
    f"{game}/stake" for game in ("dice", "plinko", "keno", "wheel", "roulette", "diamonds", "tower")
]


def ask(spec, op, row):
    """The answer, or None if the row lacks some of the operation's input."""
    operation = operations_of(spec).get(op if "." in op else f"{spec.game}.{op}")
    if not operation or any(f.name not in row and not f.optional for f in operation.fields):
        return None
    return evaluate(
        spec, operation.name, {f.name: row[f.name] for f in operation.fields if f.name in row}
    )


def assert_pays(spec, row):
    paid, recorded = Fraction(ask(spec, "payout", row)), Fraction(row["payout"])
    is_double = spec.id.endswith("/stake")
    assert abs(paid - recorded) <= is_double * recorded / 10**15, row


@pytest.mark.parametrize("name", DECLARED)
def test_every_published_round_reproduces(name):
    spec = load_spec(name)
    shape = operations_of(spec)[f"{spec.game}.round"].shape
    stem = name.replace("/", "-")
    folder = "schemes" if (published_cases() / "schemes" / f"{stem}.jsonl").exists() else "games"
    for row in published_rows(f"{folder}/{stem}"):
        outcome = ask(spec, "round", row)
        assert {"outcome", "multiplier", "best_multiplier"} & row.keys()
        assert shape.matches(outcome, row.get("outcome", outcome)), row
        row = row | {"outcome": outcome}
        if "server_seed_hash" in row:
            assert ask(spec, "seed.commit", row) == row["server_seed_hash"]
        if "multiplier" in row:
            assert abs(Fraction(ask(spec, "multiplier", row)) - Fraction(row["multiplier"])) < 1e-18
        if "payout" in row:
            assert_pays(spec, row)
        if "win" in row:
            assert (ask(spec, "payout", row | {"stake": 1}) != "0") == row["win"]
        if "recorded_win" in row:  # Duel's record shows 99.9% of what the wallet gets
            assert Fraction(ask(spec, "payout", row)) * Fraction("0.999") == Fraction(
                row["recorded_win"]
            )
        if "best_multiplier" in row:
            best = Fraction(ask(spec, "multiplier", row | {"steps": outcome}) if outcome else 1)
            is_oddity = (row["best_multiplier"], round(best, 5)) == ("1.7", Fraction("1.69474"))
            assert is_oddity or abs(best - Fraction(row["best_multiplier"])) <= Fraction(1, 200), (
                row
            )


@pytest.mark.parametrize("name", SETTLED)
def test_every_settled_bet_reproduces(name):
    rows = published_rows(f"settled/{name.replace('/', '-')}")
    assert rows
    for row in rows:
        assert_pays(load_spec(name), row)


def test_settled_limbo_bets_have_the_form_of_the_2026_formula():
    rows = [row for row in published_rows("settled/limbo-stake") if row["result"] != "1"]
    assert rows
    for row in rows:
        digest = f"{row['divisor'] - 1:06x}".ljust(64, "0")
        shown = evaluate("limbo/stake-2026", "limbo.from_digest", {"digest": digest})
        assert 0 <= Fraction(row["result"]) - Fraction(shown) < Fraction(1, 100)
        assert_pays(load_spec("limbo/stake"), row | {"multiplier": shown})


@pytest.mark.parametrize(
    "name", [n for n in DECLARED if n.split("/")[0] in TABLED and load_spec(n).pay]
)
def test_exact_returns_agree_with_the_published_paytables(name):
    path = published_cases().parent / "paytables" / f"{name.replace('/', '-')}.json"
    tables = json.loads(path.read_bytes())["tables"]
    assert len(tables) == len(load_spec(name).pay.rows)
    for table in tables:
        bet = table | {"picks": list(range(1, table.get("picks", 0) + 1))}
        gap = Fraction(ask(load_spec(name), "rtp", bet)) - Fraction(table["rtp"])
        # Duel pays each Keno cell rounded to 13 places, and its file's returns are before that.
        assert abs(gap) < Fraction(1, 10**13 if name == "keno/duel" else 10**29)


@pytest.mark.parametrize(
    ("name", "start", "links"),
    [
        ("stake", "f951df36", "602,154"),
        ("bustabit-2018", "b2acd37f", "1,394,728"),
        ("bustabit", "df5d54b8", "3,303,000"),
    ],
)
def test_the_published_chain_ends_are_reached(name, start, links):
    row = next(r for r in published_rows(f"games/crash-{name}") if r["game_hash"].startswith(start))
    result = invoke("verify", "crash", row["game_hash"], "--spec", f"crash/{name}")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"{row['outcome']}\n")
    assert result.stdout.endswith(f"after {links} links.\n")
