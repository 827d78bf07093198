"""`par` as a user runs it: the range, the formats and the page."""

import csv
import hashlib
import io
import json
from fractions import Fraction
from importlib.metadata import version

import pytest

from par import sheet_of
from support import invoke, need_module, need_program, write_spec

MISTYPED = """
    extends: plinko/stake
    pay:
      table:
        9:
          low: [5.6, 2, 1.6, 1, 7, 0.7, 1, 1.6, 2, 5.6]
"""
ROUNDED = "multiplier: {round: {mode: floor, places: 2}}\npayout: {multiplier: rounded}\n"
AWKWARD = r"""
    game: spinner
    title: "<script>alert(1)</script> \e[31m"
    assumptions: {odd: {text: "<img src=x> | *bold*"}}
    seeds: {key: text, commitment: text, message: "{client_seed}:{nonce}:{cursor}"}
    draw: {words: stream, index: floor(w * n / W)}
    outcome: {kind: one, labels: ["=1+1", "<b>x</b>"]}
    pay: {kind: table, table: [1.5, 0.4]}
"""


def test_a_mistyped_cell_fails_and_is_named(tmp_path):
    result = invoke("par", "--spec", write_spec(tmp_path, MISTYPED), "--return", "98.9%..99.2%")
    assert result.exit_code == 1
    assert "local/own: rows 9, risk low returns 254.023%." in result.stdout
    assert result.stdout.endswith("outside 98.9%..99.2% for 1 of 36 bets checked.\n")


def test_a_rounding_at_one_target_that_is_not_published_is_found(tmp_path):
    spec = write_spec(tmp_path, f"extends: dice/stake\npay: {{sides: [under]}}\n{ROUNDED}")
    returns = sorted((Fraction(990_000 // n * n, 100 * 10_001), n) for n in range(1, 10_000))
    (lowest, target), (second, _) = returns[:2]
    sheet = sheet_of(spec, "--return", f"{(lowest + second) / 2}..")
    assert sheet["specs"][0]["check"] == {"checked": 9_999, "outside": 1, "unchecked": []}
    (row,) = (row for row in sheet["rows"] if "outside" in row["marks"])
    assert (Fraction(row["bet"]["target"]) * 100, row["marks"]) == (target, ["lowest", "outside"])
    assert sheet_of(spec, "--return", f"{lowest}..")["verdict"] == "passed"


def test_a_cap_is_found_among_a_hundred_million_targets(tmp_path):
    assert sheet_of("crash/stake", "--return", "99%..99%")["verdict"] == "passed"
    spec = write_spec(tmp_path, "extends: crash/stake\nmultiplier: {max: 5000}\n")
    (found,) = sheet_of(spec, "--return", "99%..99%")["specs"]
    assert found["check"] == {"checked": 99_999_900, "outside": 99_500_000, "unchecked": []}
    assert found["lowest_return"] == "0.00495"


def test_bets_beyond_the_allowance_are_never_passed(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle._par.survey._ALLOWANCE", 200)
    monkeypatch.setattr("oracle._par.survey._ALLOWANCE_FOR_A_SEARCH", 200)
    spec = write_spec(tmp_path, "extends: dice/stake\nmultiplier: {formula: rtp / chance}\n")
    sheet = sheet_of(spec, "--return", "98.99%..98.991%")
    (found,) = sheet["specs"]
    assert (sheet["verdict"], found["extremes_proved"]) == ("partial", False)
    assert found["check"]["checked"] + found["check"]["unchecked"][0]["bets"] == 19_998


@pytest.mark.parametrize(
    ("text", "unchecked"),
    [
        ("extends: hilo/stake\npay: {edge: every-guess}", "rounds of several guesses"),
        ("extends: wheel/stake\npayout: {formula: stake * multiplier * 2}", "payout.formula"),
    ],
)
def test_what_the_figures_leave_out_makes_the_check_partial(tmp_path, text, unchecked):
    result = invoke("par", "--spec", write_spec(tmp_path, text), "--return", "98%..99.1%")
    *_, finding, summary = result.stdout.splitlines()
    assert (result.exit_code, summary.split(":")[0]) == (0, "PARTIAL")
    assert "not checked" in finding
    assert unchecked in finding
    required = sheet_of(tmp_path / "own.yaml", "--return", "98%..99.1%", "--require")
    assert (required["verdict"], required["exit_status"]) == ("incomplete", 1)


@pytest.mark.parametrize(("cap", "verdict"), [(3, "partial"), (8, "passed")])
def test_a_cap_that_may_change_the_best_play_makes_the_check_partial(tmp_path, cap, verdict):
    spec = write_spec(tmp_path, f"extends: blackjack/stake\npayout: {{max: {cap}}}\n")
    sheet = sheet_of(spec, "--stake", 1, "--return", "90%..100%")
    assert sheet["verdict"] == verdict
    assert ("another play" in sheet["specs"][0]["notes"][-1]) == (verdict == "partial")


def test_roulette_has_a_row_for_each_size_whose_bounds_hold_any_numbers():
    rows = sheet_of("roulette/stake")["rows"]
    assert [row["name"] for row in rows] == [f"any {n} of the numbers" for n in range(1, 37)]
    for words in (2**32 // 37, 2**32 // 37 + 1):
        true = Fraction(36 * words, 2**32)
        low, high = (Fraction(rows[0][f"true_return_{end}"]) for end in ("low", "high"))
        assert low <= true <= high < low + Fraction(1, 10**8)


def test_the_numbers_of_a_biased_wheel_keep_their_own_rows(tmp_path):
    rows = sheet_of(write_spec(tmp_path, "extends: roulette/stake\ndraw: {bits: 8}\n"))["rows"]
    for pocket, row in enumerate(rows[:37]):
        words = sum(word * 37 // 256 == pocket for word in range(256))
        assert row["name"] == f"numbers {pocket}"
        assert Fraction(row["true_return"]) == Fraction(36 * words, 256)


def test_a_selection_says_so_and_has_round_targets():
    text = invoke("par", "dice/stake").stdout
    assert ("target 2.00" in text, "target 1.13" in text) == (True, False)
    assert "the rows are a selection" in text
    assert text.endswith("The sheet has 28 rows for 1 spec.\n")
    assert "selection" not in invoke("par", "wheel/stake").stdout
    assert "Every bet" not in invoke("par", "diamonds/stake").stdout


def test_rows_beyond_their_allowance_are_still_checked(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle._par.sheet._ALLOWANCE_FOR_ROWS", 5)
    sheet = sheet_of(write_spec(tmp_path, MISTYPED), "--return", "98.9%..99.2%")
    (found,) = sheet["specs"]
    assert (found["check"]["checked"], len(sheet["rows"]) < 6) == (36, True)
    assert "a selection" in found["notes"][-1]
    assert sheet["findings"] == ["local/own: rows 9, risk low returns 254.023%."]


def test_a_true_return_outside_the_range_is_pointed_out():
    sheet = sheet_of("limbo/stake-2026", "--return", "98%..100%")
    assert sheet["verdict"] == "passed"
    assert "such as 95.3674% for target 1000000.00" in sheet["findings"][0]


def test_a_stake_brings_in_the_payouts_rules(tmp_path):
    spec = write_spec(tmp_path, "extends: crash/stake\npayout: {max: 1000}\n")
    (found,) = sheet_of(spec, "--stake", 10, "--return", "99%..99%")["specs"]
    assert found["check"]["checked"] - found["check"]["outside"] == 9_900  # up to ×100


@pytest.mark.parametrize("options", [[], ["--return", "0%..100%"]])
def test_a_run_without_bets_is_no_success(options):
    result = invoke("par", "--spec", "gacha/limbus", "cards/stake", *options)
    assert result.exit_code == 2
    assert "gacha/limbus is left out: it is a banner" in result.stdout
    assert "cards/stake is left out: it is for rounds only" in result.stdout


def test_a_return_just_outside_is_shown_with_enough_digits():
    result = invoke("par", "--spec", "diamonds/stake", "--return", "98.2924%..")
    shown = Fraction(result.stdout.split("the game returns ")[1].split("%")[0])
    assert (result.exit_code, shown) == (1, Fraction("98.29238"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("98%", "joined by two dots"),
        ("97%-98%", "joined by two dots"),
        ("97%...98%", "joined by two dots"),
        ("..", "joined by two dots"),
        ("97.9..98.1%", "write each end with its %"),
        ("99%..98%", "above its end"),
        ("97,9%..98%", "decimal point"),
        ("-1%..98%", "at least 0"),
    ],
)
def test_a_bad_range_is_refused(text, message):
    result = invoke("par", "--spec", "dice/stake", f"--return={text}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_specs_come_from_the_project_file_or_a_shells_pattern(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "name a spec" in invoke("par").stderr
    write_spec(tmp_path, "rtp: 97%\n", "house.yaml")
    write_spec(tmp_path, "extends: [dice/stake, house.yaml]\n", "dice.yaml")
    write_spec(tmp_path, "specs: ['*.yaml']\ncommand: ./adapter\n", "odds-oracle.yaml")
    files = ["dice.yaml", "house.yaml", "odds-oracle.yaml"]
    assert invoke("par").stdout == invoke("par", "--spec", *files).stdout
    write_spec(tmp_path, "extends: house.yaml\n", "gameless.yaml")
    (warning,) = invoke("par", *files, "gameless.yaml").stderr.splitlines()
    assert "gameless.yaml is left out" in warning
    (found,) = sheet_of("dice.yaml")["specs"]
    digests = {each["name"]: each["sha256"] for each in found["files"]}
    assert digests.keys() == {*files[:2], "built-in dice/stake.yaml"}
    assert digests["house.yaml"] == hashlib.sha256((tmp_path / files[1]).read_bytes()).hexdigest()


def test_csv_has_the_figures_of_the_json():
    specs = ["wheel/stake", "blackjack/liqd"]
    rows = sheet_of(*specs)["rows"]
    listed = list(csv.DictReader(io.StringIO(invoke("par", "--format", "csv", *specs).stdout)))
    assert [each["variance"] or None for each in listed] == [row["variance"] for row in rows]
    prizes = invoke("par", "--format", "csv", "--prizes", *specs).stdout
    shares = [prize["share"] for row in rows for prize in row["prizes"]]
    assert [each["share"] for each in csv.DictReader(io.StringIO(prizes))] == shares


def test_a_specs_text_stays_text(tmp_path):
    spec = write_spec(tmp_path, AWKWARD)
    assert r"\x1b[31m" in invoke("par", spec).stdout
    assert ",'=1+1," in invoke("par", spec, "--format", "csv", "--prizes").stdout
    markdown = invoke("par", spec, "--format", "markdown").stdout
    assert markdown.count("<") == markdown.count("\\<") > 3


def test_the_page_replaces_only_an_earlier_report(tmp_path):
    spec, page = write_spec(tmp_path, AWKWARD), tmp_path / "out" / "par.html"
    assert invoke("par", spec, "--html", page).exit_code == 0
    first = page.read_bytes()
    assert (invoke("par", spec, "--html", page).exit_code, page.read_bytes()) == (0, first)
    page.write_text("<p>Our home page")
    assert "is not an HTML report" in invoke("par", spec, "--html", page).stderr
    assert page.read_text() == "<p>Our home page"
    assert "is an input" in invoke("par", spec, "--html", spec).stderr


@pytest.mark.parametrize("mistake", [["--nope"], ["--return", "98%"], ["no/such"]])
def test_a_refused_run_withdraws_the_earlier_sheets(tmp_path, mistake):
    page, data = tmp_path / "par.html", tmp_path / "par.json"
    command = ["par", "baccarat/stake", "--html", page, "--json", data]
    result = invoke(*command)
    assert (f"Wrote {page}," in result.stderr, len(result.stdout.splitlines())) == (True, 1)
    assert json.loads(data.read_text()) == sheet_of("baccarat/stake")
    assert invoke(*command, *mistake).exit_code == 2
    assert "has not finished" in page.read_text()
    assert json.loads(data.read_text())["verdict"] == "unfinished"
    assert invoke(*command).exit_code == 0
    assert "Stake Baccarat" in page.read_text(encoding="utf-8")


def test_in_a_browser_the_page_fetches_nothing_and_fits_the_paper(tmp_path):
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    spec, path = write_spec(tmp_path, AWKWARD), tmp_path / "par.html"
    invoke("par", spec, "keno/stake", "crash/stake", "--return", "98%..100%", "--html", path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need_program("chromium"))
        page, requests = browser.new_page(viewport={"width": 700, "height": 1000}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.emulate_media(media="print")  # A4 is 703 pixels wide within its margins
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert (requests, page.locator("script, img, b").count()) == ([path.as_uri()], 0)
        assert "95.0000%" in page.inner_text("tr.failed")
        text = page.inner_text("body")
        browser.close()
    digest = hashlib.sha256(spec.read_bytes()).hexdigest()
    for stated in (digest, version("odds-oracle"), "<script>alert(1)", "odd: <img src=x>"):
        assert stated in text
