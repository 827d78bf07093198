import csv
import io
import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from support import invoke, need_module, write_spec

GENSHIN = ("gacha", "--spec", "gacha/genshin-character")
TABLES = [
    ("limbo", "targets"),
    ("limbo", "buckets"),
    ("limbo", "chase"),
    ("limbo", "martingale"),
    ("mines", "--mines", 3),
    ("mines", "--spec", "mines/duel-live", "--picks", 2),
    ("gacha", "--egos", 1),
    ("gacha", "--spec", "gacha/arknights-limited", "--pity", 40),
]


def shown(*arguments):
    result = invoke("table", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def rows(*arguments):
    return json.loads(shown(*arguments, "--format", "json"))["rows"]


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_four_formats_hold_the_same_table(table):
    exact = rows(*table)
    as_csv = list(csv.DictReader(io.StringIO(shown(*table, "--format", "csv"))))
    spelled = {None: "", True: "true", False: "false"}
    assert as_csv == [
        {k: spelled[v] if v is None or type(v) is bool else str(v) for k, v in row.items()}
        for row in exact
    ]
    markdown = shown(*table, "--format", "markdown").splitlines()[2 : 2 + len(exact)]
    text = shown(*table).splitlines()[4 : 4 + len(exact)]
    assert [line.replace("|", "").split() for line in markdown] == [line.split() for line in text]


def test_mines_has_300_cells():
    assert len(rows("mines")) == 300


def test_true_odds_stand_next_to_the_ideal_price():
    line = shown("limbo", "targets", "--spec", "limbo/stake-2026", "--target", 10**6).splitlines()[
        4
    ]
    assert line.split()[2::4] == ["99.00%", "95.37%"]


def test_a_chance_short_of_certain_never_reads_100_percent():
    assert ">99.99%" in shown("limbo", "chase", "--target", 2, "--rounds", 10**12)
    assert ">99.9999%" in shown(*GENSHIN, "--copies", 1, "--pulls", 179)
    assert " 100%" in shown(*GENSHIN, "--copies", 1, "--pulls", 180)


def test_a_cap_shows_in_the_expected_loss(tmp_path):
    path = write_spec(tmp_path, "extends: mines/duel\npayout: {max: 100}")
    (row,) = rows("mines", "--spec", path, "--mines", 24, "--stake", 10)
    assert (row["payout"], row["expected_loss"]) == ("100.00", "60")


def test_gacha_gives_pulls_their_cost_and_a_sample():
    pulls, cost, sample = rows("gacha", "--identities=1", "--trials", 100)
    assert (pulls["q0.5"], cost["figure"], cost["q0.5"]) == (48, "lunacy", 48 * 130)
    assert sample["figure"] == "sample"


def test_the_two_questions_answer_each_other():
    state = ("--banner", '{"copies": 2}', "--pity", 40, "--guaranteed")
    (saved,) = rows(*GENSHIN, *state, "--chance", "90%")
    enough, short = rows(
        *GENSHIN, *state, "--currency", saved["cost"], "--currency", saved["cost"] - 1
    )
    assert (enough["pulls"], short["pulls"]) == (saved["pulls"], saved["pulls"] - 1)
    assert Fraction(short["chance"]) < Fraction("0.9") <= Fraction(enough["chance"])


def test_a_users_text_stays_text(tmp_path):
    rules = r"""
        extends: gacha/genshin-character
        title: "\e[31mred"
        currency: {name: "=1+1 | <b>*"}
    """
    table = ("gacha", "--spec", write_spec(tmp_path, rules), "--copies", 1)
    assert "\x1b" not in shown(*table)
    assert ",'=1+1" in shown(*table, "--format", "csv")
    assert r"=1+1 \| \<b>\*" in shown(*table, "--format", "markdown")


@pytest.mark.parametrize(
    ("table", "label"),
    [
        (("limbo", "buckets"), "1.980%"),
        (("mines", "--mines", 3), "Safe picks"),
        (("mines",), "Mines"),
        (("gacha", "--identities", 1), "50%: 48 pulls"),
        (("gacha", "--spec", "gacha/arknights-limited", "--copies", 1), "90%: 212 pulls"),
    ],
    ids=str,
)
def test_plots(table, label, tmp_path):
    need_module("matplotlib")
    for name in ("plot.png", "plot.svg"):
        assert shown(*table, "--plot", tmp_path / name) == shown(*table)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    assert label in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_no_trials_leave_out_only_the_sample():
    def rows(trials):
        return shown("gacha", "--identities", 1, "--trials", trials, "--format", "csv").splitlines()

    *exact, sample = rows(1)
    assert (rows(0), "sample" in sample) == (exact, True)
