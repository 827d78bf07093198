"""Rounds and figures that other people published, and right answers to known mistakes."""

from fractions import Fraction

import pytest

from oracle.api import InvalidInput, evaluate
from support import published_rows

LIMBO = ["betkyo", "duel", "housebets", "liqd", "stake", "stake-2020"]
MINES = ["duel-live", "housebets", "liqd", "stake"]


def pick(row, *keys):
    return {key: row[key] for key in keys if key in row}


def seeds_of(row):
    return pick(row, "server_seed", "client_seed", "nonce")


@pytest.mark.parametrize("name", LIMBO)
def test_published_limbo_rounds(name):
    spec, rows = f"limbo/{name}", published_rows(f"limbo-{name}")
    assert rows
    for row in rows:
        shown = evaluate(spec, "limbo.round", seeds_of(row))
        assert Fraction(shown) == Fraction(row["outcome"])
        if "server_seed_hash" in row:
            assert (
                evaluate(spec, "seed.commit", pick(row, "server_seed")) == row["server_seed_hash"]
            )
        if "payout" in row:
            bet = {"multiplier": shown, **pick(row, "target", "stake")}
            assert Fraction(evaluate(spec, "limbo.payout", bet)) == Fraction(row["payout"])


@pytest.mark.parametrize("name", MINES)
def test_published_mines_rounds(name):
    spec, rows = f"mines/{name}", published_rows(f"mines-{name}")
    assert rows
    for row in rows:
        board = pick(row, "tiles", "mines")
        assert evaluate(spec, "mines.layout", seeds_of(row) | board) == sorted(
            row["mine_positions"]
        )
        if "multiplier" in row:
            cell = board | {"picks": len(row["picks"])}
            assert Fraction(evaluate(spec, "mines.multiplier", cell)) == Fraction(row["multiplier"])
            paid = evaluate(spec, "mines.payout", cell | pick(row, "stake"))
            assert Fraction(paid) == Fraction(row["payout"])


def test_the_fair_math_spec_has_the_boards_of_the_live_one():
    for row in published_rows("mines-duel-live"):
        board = evaluate("mines/duel", "mines.layout", seeds_of(row) | pick(row, "mines"))
        assert board == sorted(row["mine_positions"])


def test_published_pity_figures():
    rows = published_rows("gacha-pity-models")
    assert rows
    for row in rows:
        banner = pick(row, "banner")
        for q, pulls in row["quantiles"].items():
            assert evaluate(row["spec"], "gacha.quantile", banner | {"q": q}) == pulls
        for moment in ("mean", "variance"):
            value = evaluate(row["spec"], f"gacha.{moment}", banner)
            assert float(value) == pytest.approx(float(row[moment]), rel=1e-10)


def a_a(nonce, client_seed="a", **more):
    return {"server_seed": "a", "client_seed": client_seed, "nonce": nonce, **more}


def cell(mines, picks, rtp, **more):
    return {"mines": mines, "picks": picks, "rtp": rtp, **more}


@pytest.mark.parametrize(
    ("spec", "op", "input", "right"),
    [
        ("mines/stake", "mines.layout", a_a(0, mines=3), [5, 12, 22]),
        ("mines/stake", "mines.layout", a_a(0, "é", mines=3), [1, 14, 19]),
        ("limbo/stake", "limbo.round", a_a(0), "1.99"),
        ("limbo/stake", "limbo.round", a_a(87), "1.00"),
        ("limbo/stake", "limbo.round", a_a(383), "341.05"),
        ("limbo/stake", "limbo.round", a_a(11271), "196870.89"),
        ("limbo/stake", "limbo.round", a_a(295004191), "14.07"),
        ("limbo/stake", "limbo.round", a_a(1631), "27814.05"),
        ("limbo/stake-2020", "limbo.round", a_a(1631), "27808.98"),
        ("limbo/stake-2026", "limbo.round", a_a(1631), "27774.98"),
        ("limbo/betkyo", "limbo.round", a_a("9007199254740993"), "1.88"),
        ("limbo/betkyo", "limbo.from_digest", {"digest": "7" + "f" * 63}, "1.98"),
        ("limbo/betkyo-exact", "limbo.from_digest", {"digest": "7" + "f" * 63}, "1.97"),
        ("limbo/betkyo", "limbo.from_digest", {"digest": "f" * 64}, "10000.00"),
        ("limbo/housebets", "limbo.from_digest", {"digest": "0" * 64}, "1000000.00"),
        (
            "limbo/duel",
            "limbo.payout",
            {"multiplier": "1.010017", "target": "1.01", "stake": 1},
            "0",
        ),
        ("mines/duel", "mines.payout", cell(1, 10, "99%", stake=1), "1.65"),
        ("mines/duel", "mines.payout", cell(3, 1, "99%", stake=1), "1.13"),
        ("mines/duel", "mines.multiplier", cell(24, 1, "95%"), "23.75"),
        (
            "gacha/genshin-character",
            "gacha.cdf",
            {"banner": {"pity": 73, "guaranteed": True}, "pulls": 1},
            "0.066",
        ),
        ("gacha/genshin-character", "gacha.cdf", {"banner": {"pity": 89}, "pulls": 1}, "0.5"),
        ("gacha/genshin-character", "gacha.quantile", {"banner": {}, "q": 1}, 180),
        ("gacha/limbus", "gacha.quantile", {"banner": {"identities": 2}, "q": "0.5"}, 170),
        (
            "gacha/limbus",
            "gacha.quantile",
            {"banner": {"identities": 1, "egos": 1}, "q": "99%"},
            217,
        ),
    ],
)
def test_the_right_answer_to_a_mistake_seen_in_real_implementations(spec, op, input, right):
    assert evaluate(spec, op, input) == right


@pytest.mark.parametrize(
    ("spec", "op", "input", "reason"),
    [
        ("mines/duel", "mines.layout", a_a(0, mines=3) | {"server_seed": "zzz"}, "hex"),
        ("mines/duel", "mines.survival", {"mines": 3, "picks": 0}, "from 1 to 22"),
        ("mines/duel", "mines.survival", {"mines": 3, "picks": 23}, "from 1 to 22"),
        ("limbo/stake", "limbo.from_digest", {"digest": "0" * 64}, "divides by zero"),
        ("limbo/liqd", "limbo.from_digest", {"digest": "f" * 64}, "every word"),
        ("gacha/arknights-limited", "gacha.quantile", {"banner": {}, "q": 1}, "guarantee"),
    ],
)
def test_what_is_invalid_or_left_open_is_rejected_with_the_reason(spec, op, input, reason):
    with pytest.raises(InvalidInput, match=reason):
        evaluate(spec, op, input)
