"""Totals, and the reports as JSON, as a page and from Python."""

import json
import os
import re
import subprocess
import sys
from fractions import Fraction as F
from hashlib import sha256
from html import escape
from importlib.metadata import version
from itertools import cycle, product
from math import prod
from pathlib import Path

import pytest

from oracle._audit.interface import audit
from oracle.api import OracleError, evaluate
from support import invoke, need_module, need_program, on_posix, write_spec
from support.rounds import (
    SAMPLES,
    as_csv,
    as_lines,
    limbo_rounds,
    report_of,
    report_on,
    without,
)

ROWS = limbo_rounds()
WINS = [row for row in ROWS if row["payout"] != "0"]
SEED = ("--seeds", SAMPLES / "stake-seed.txt")


def contains(chance, exact):
    return F(chance["low"]) <= exact <= F(chance["high"]) < F(chance["low"]) + F(1, 10**4)


def forged_archive(folder):
    bets = json.loads((SAMPLES / "stake-wrapped.json").read_bytes())
    bets[1]["data"] |= {"payout": 0.0015, "userId": "account-77"}
    bets[3]["data"]["stateKeno"]["drawnNumbers"][0] = 0
    bets[15]["data"]["payout"] = 0.08
    bets[-1]["data"]["gameName"] = "<script>alert(1)</script>"
    (folder / "bets.json").write_text(json.dumps(bets))
    return folder / "bets.json"


def wide_archive(folder, currencies=("btc", "usdt")):
    """The sample's bets, and in 12 more files a lost bet of 2 on each of 170 other games."""
    folder.mkdir()
    (folder / "own.json").write_bytes((SAMPLES / "stake-wrapped.json").read_bytes())
    own = json.loads((folder / "own.json").read_bytes())[0]
    other = {"type": "softswiss", "amount": 2, "payout": 0}
    bets = [
        {"data": other | {"id": f"{n}", "gameName": f"Reels {n}", "currency": currency}}
        for n, currency in zip(range(170), cycle(currencies))
    ]
    for day in range(12):
        (folder / f"{day}.json").write_text(json.dumps([own, *bets[day::12]]))
    return folder


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.mark.parametrize(("seed", "word"), [(SEED, "PASSED"), ((), "UNPROVED")])
@pytest.mark.parametrize("count", [2, 17])
def test_the_text_fits_one_screen_when_nothing_is_wrong(tmp_path, seed, word, count):
    currencies = [f"c{n:02}" for n in range(count)]
    text = invoke("audit", wide_archive(tmp_path / "bets", currencies), *seed).stdout
    assert sum(-(-len(line) // 100) for line in text.splitlines()) <= 24
    assert text.startswith(word)
    assert in_order(text, "171 unchecked", "Won or lost", "Not checked", "Games", "2023-11-14")
    assert all(f"lost {340 // count} {each}" in " ".join(text.split()) for each in currencies)
    assert ("Get 1 server seed" in text) == (word != "PASSED")


def test_show_all_folds_nothing(tmp_path):
    folder = wide_archive(tmp_path / "bets")
    text = invoke("audit", folder, *SEED, "--show", "all").stdout
    assert all(f"Reels {n}: 1 bet" in text for n in range(170))
    assert all(sha256(each.read_bytes()).hexdigest() in text for each in folder.iterdir())
    assert "171 bets: no spec covers their games" in text
    assert "--show all" not in text


def test_the_page_leads_with_the_verdict_and_folds_the_long_lists(tmp_path):
    folder = wide_archive(tmp_path / "bets")
    report = audit(folder)
    page = report.html().partition("<body>")[2]
    (commitment,) = report.data["to_get"][0]["commitments"]
    first_screen = ("UNPROVED", commitment, "36 settled", "lost 170 btc", "</header>")
    assert in_order(page, *first_screen, "Findings", "Games", "<svg", "What was audited")
    assert all(sha256(each.read_bytes()).hexdigest() in page for each in folder.iterdir())
    in_view = re.sub(r"(?s)<details>.*?</details>", "", page)
    assert ("Reels 169" in page, "Reels" in in_view) == (True, False)
    assert all(each in in_view for each in ("2023-11-14", "keno/stake", version("odds-oracle")))


@pytest.mark.parametrize(
    "name", ["duel-limbo-honest.json", "duel-limbo-false-reveal.json", "stake-honest.json"]
)
def test_only_passed_is_green_and_any_other_word_says_what_to_get(name):
    report = audit(SAMPLES / "histories" / name)
    page, is_passed = report.html(), report.data["word"] == "PASSED"
    assert ('class="verdict passed"' in page) == is_passed == ('class="next-step"' not in page)
    text = invoke("audit", SAMPLES / "histories" / name).stdout
    for finding in report.data["history"]:
        assert escape(finding["text"]) in page
        assert finding["text"] in text or finding["severity"] == "note"


def test_a_users_currency_stays_text(tmp_path):
    rows = [row | {"currency": "<b>\x1b[2J"} for row in ROWS]
    report_of(tmp_path, rows, "--html", tmp_path / "page.html")
    text = invoke("audit", tmp_path / "rounds.txt", "--spec", "limbo/betkyo").stdout
    assert "<b>\\x1b" in text
    assert "&lt;b&gt;\\x1b" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_totals_are_by_game_and_currency_with_what_was_paid_short(tmp_path):
    rows = [row | {"currency": "USD"} for row in ROWS]
    rows.append(WINS[0] | {"currency": "btc", "stake": "0.004", "payout": "0.005"})
    btc, usd = report_of(tmp_path, rows)["totals"]
    names = ("game", "currency", "bets", "staked", "paid", "expected", "short")
    assert [btc[name] for name in names] == [
        "limbo",
        "btc",
        1,
        "0.004",
        "0.005",
        "0.00396",
        "0.001",
    ]
    assert (usd["staked"], usd["expected"], usd["short"]) == ("13.5", "13.365", "0")
    assert (F(usd["paid"]), F(usd["return"])) == (len(WINS) * F("3.375"), F(len(WINS), 4))


def test_what_is_expected_allows_for_the_payouts_rounding(tmp_path):
    spec = write_spec(tmp_path, "extends: limbo/betkyo\npayout: {round: {mode: floor, places: 0}}")
    (total,) = report_of(tmp_path, [WINS[0] | {"stake": "1", "payout": "1"}], spec=spec)["totals"]
    assert total["expected"] == "0.66"


def test_the_chance_is_that_of_these_very_bets(tmp_path):
    bets = [("2", "1"), ("1.01", "30"), ("10", "0.7"), ("1.5", "2"), ("1000", "0.001"), ("3", "1")]
    rows = [row | {"target": t, "stake": s} for row, (t, s) in zip(ROWS, bets, strict=True)]
    for row in rows:
        bet = {"multiplier": row["outcome"], "target": row["target"], "stake": row["stake"]}
        row["payout"] = evaluate("limbo/betkyo", "limbo.payout", bet)
    paid = sum(F(row["payout"]) for row in rows)
    ways = [[(0, 1 - F("0.99") / F(t)), (F(t) * F(s), F("0.99") / F(t))] for t, s in bets]
    exact = sum(prod(c for _, c in way) for way in product(*ways) if sum(a for a, _ in way) <= paid)
    assert contains(report_of(tmp_path, rows)["totals"][0]["chance"], exact)


def test_the_chance_also_holds_where_the_draw_is_far_from_ideal(tmp_path):
    spec = write_spec(
        tmp_path,
        "extends: limbo/stake-2026\ndraw: {bits: 8}\nformula: floor(2**8 / (w + 1) * rtp * 100)",
    )
    rows = [{"outcome": "1.00", "target": "100", "stake": "1", "payout": "0"}] * 10
    chance = report_of(tmp_path, rows, spec=spec)["totals"][0]["chance"]
    assert F(chance["low"]) <= F(9901, 10000) ** 10 < F(254, 256) ** 10 <= F(chance["high"])


def test_chips_on_one_spin_are_not_taken_as_independent(tmp_path):
    low, high = list(range(1, 19)), list(range(19, 37))
    parts = [{"numbers": low, "stake": "1"}, {"numbers": high, "stake": "1"}]
    row = {"outcome": 0, "parts": parts, "stake": "2", "payout": "0"}
    assert contains(
        report_of(tmp_path, [row], spec="roulette/stake")["totals"][0]["chance"], F(1, 37)
    )


def test_games_that_hide_a_cash_out_are_left_out_of_the_chance_and_it_says_so(tmp_path):
    report = report_on(tmp_path, SAMPLES / "stake-wrapped.json", *SEED)
    assert [each["game"] for each in report["totals"] if not each["chance"]] == ["mines", "tower"]
    assert [(each["bets"], len(each["games"])) for each in report["luck"]] == [(28, 7)]
    text = invoke("audit", SAMPLES / "stake-wrapped.json", *SEED, "--show", "all").stdout
    assert "leaves out mines, tower whole, wins too" in text
    assert "as fixed in advance" in text


@on_posix
def test_the_command_of_each_wrong_bet_gives_its_right_value(tmp_path):
    odd = limbo_rounds(client_seed="-it's $HOME", nonces=[1])[0] | {"outcome": "9.99"}
    unseeded = without([WINS[0] | {"payout": "3.37500001"}], "server_seed")
    bets = report_on(tmp_path, forged_archive(tmp_path), *SEED)["wrong_bets"]
    bets += report_of(tmp_path, [odd, *unseeded])["wrong_bets"]
    counted = "mines,picks,stake,payout\n3,2,7,9\n3,3,7,1\n"
    bets += report_of(tmp_path, counted, spec="mines/stake")["wrong_bets"]
    assert len(bets) == 6
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for bet in bets:
        done = subprocess.run(
            bet["command"], shell=True, env={"PATH": path}, capture_output=True, text=True
        )
        right = bet["values"][0]["right"].strip("[]").replace(",", "")
        assert right.replace(".", "") in done.stdout.replace(".", ""), done


def test_no_report_echoes_an_address_or_an_accounts_id(tmp_path):
    slipped = as_csv([*ROWS, ROWS[0] | {"nonce": "192.0.2.1"}]) + "account-77,192.0.2.1\n"
    (tmp_path / "slipped.csv").write_text(slipped)
    (tmp_path / "cut.jsonl").write_text(as_lines(ROWS) + '{"ip": "192.0.2.1", "user": "account-77')
    (tmp_path / "bare.csv").write_text("account-77,192.0.2.1\n")
    forged_archive(tmp_path)
    page = tmp_path / "report.html"
    report = report_on(tmp_path, tmp_path, *SEED, "--html", page)
    assert (report["unreadable_count"], report["bets"]["wrong"]) == (3, 3)
    for text in (json.dumps(report), page.read_text(encoding="utf-8")):
        assert not any(each in text for each in ("192.0.2", "account-77", "-4000-8000-"))


@pytest.mark.parametrize("option", ["--json", "--html", "--write-spec"])
def test_a_report_is_never_written_over_a_users_file(tmp_path, option):
    path = forged_archive(tmp_path)
    before = path.read_bytes()
    for given in (path, tmp_path):
        assert invoke("audit", given, option, path).exit_code == 2
    assert path.read_bytes() == before


def test_python_gets_the_report_that_the_command_writes(tmp_path):
    path, seed = forged_archive(tmp_path), SEED[1].read_text().strip()
    report = audit(path, server_seeds=seed)
    assert (report.verdict, report.exit_status) == ("failed", 1)
    seed = ("--server-seed", SEED[1].read_text().strip())
    assert report.data == report_on(tmp_path, path, *seed, "--html", tmp_path / "page.html")
    assert report.html() == (tmp_path / "page.html").read_text(encoding="utf-8")
    with pytest.raises(OracleError, match=r"absent\.json"):
        audit([tmp_path / "absent.json"])


def test_in_a_browser_the_page_shows_the_verdict_the_wrong_bets_and_the_chart(tmp_path):
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    path, program = tmp_path / "report.html", need_program("chromium")
    report = report_on(tmp_path, forged_archive(tmp_path), *SEED, "--html", path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page, requests = browser.new_page(viewport={"width": 420, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.inner_text(".summary") == report["summary"]
        commands = [each["command"] for each in report["wrong_bets"]]
        assert page.locator(".wrong-bet pre").all_inner_texts() == commands
        assert page.locator(".balances").bounding_box()["y"] < 600
        assert page.locator(".totals").is_hidden()
        page.emulate_media(media="print")
        assert "Money and luck in each game\nGame" in page.inner_text("body")
        page.emulate_media(media="screen")
        for fold in page.locator("summary").all():
            fold.click()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert "0.0005" in page.locator(".totals tr", has_text="dice").inner_text()
        assert "<script>alert(1)</script>" in page.inner_text("body")
        assert page.locator("script").count() == 0
        ends = page.eval_on_selector_all(
            "polyline", "lines => lines.map(each => [...each.points].at(-1).y)"
        )
        assert page.locator("polyline.balance").bounding_box()["height"] > 20
        browser.close()
    paid, expected = (sum(F(t[name]) for t in report["totals"]) for name in ("paid", "expected"))
    assert (ends[1] > ends[0]) == (paid < expected)
