"""The players' page in Chromium, on a phone's screen. It may never fetch or scroll sideways."""

import json
from decimal import Decimal
from hashlib import sha256
from importlib.metadata import version
from urllib.parse import quote, urlencode

import pytest

from oracle._rules.games import operations_of
from oracle.api import evaluate, load_spec, spec_ids
from support import ROOT, invoke, need_module, need_program, write_spec

CASINO_SPECS = [each for each in spec_ids() if not each.startswith("gacha/")]
SEEDS = {"server_seed": "a", "client_seed": "a", "nonce": "1"}
DICE = {"spec": "dice/stake", **SEEDS}
HOSTILE = "</script><!--<script><img src=x>\u2028$title&amp;"
# A round and a bet for each game, and for each spec that takes others.
CHOICES = {
    "baccarat": {"spot": "banker"},
    "blackjack": {"actions": "stand"},
    "cards": {"count": "5"},
    "chicken": {"hazards": "3", "steps": "2"},
    "crash": {"target": "1.5"},
    "diamonds": {},
    "dice": {"side": "under", "target": "61.37"},
    "dice/liqd": {"lower": "10", "upper": "40.5", "outside": "true"},
    "flip": {"count": "7"},
    "hilo": {"start": "7H", "actions": "higher_or_same"},
    "keno": {"risk": "low", "picks": "1,7,22,39"},
    "limbo": {"target": "1.5"},
    "mines": {"mines": "3", "picks": "4,9,17"},
    "plinko": {"rows": "16", "risk": "high"},
    "poker": {},
    "roulette": {"numbers": "1,2,3,4,5,6,7,8,9,10,11,12"},
    "slot": {"lines": "20"},
    "tower": {"difficulty": "easy", "picks": "1,2"},
    "wheel": {"segments": "30", "risk": "medium"},
}
GAME = {"game_hash": "5eed" * 16}
ROUND_FIELDS = ("count", "difficulty")  # of the specs that have no bets


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The page of each built-in casino spec, a game whose texts look like markup, a short chain."""
    folder = tmp_path_factory.mktemp("site")
    hostile = {
        "game": "odd",
        "title": HOSTILE,
        "assumptions": {"odd": HOSTILE},
        "seeds": {"message": "{client_seed}</script>{nonce}"},
        "draw": {"count": 4, "index": "w % n"},
        "outcome": {"kind": "list", "labels": ["</script><b>", "<!--<script>"]},
    }
    own = write_spec(folder, json.dumps(hostile))
    stretch = {"from": 5100, "to": 5100, "unless": "other-salt", "reason": "its salt was lost"}
    chain = {"end": earlier(5001), "first_game": 101, "uncovered": [stretch]}
    short = {"extends": "crash/stake", "seeds": {"chain": chain}}
    specs = [*CASINO_SPECS, own, write_spec(folder, json.dumps(short), "short.yaml")]
    out = folder / "verifier.html"
    result = invoke("verifier", "--spec", *specs, "--out", out, "--title", HOSTILE)
    assert result.exit_code == 0, result.output
    return out.as_uri()


@pytest.fixture(scope="module")
def tab(site):
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need_program("chromium"))
        page, mishaps = browser.new_page(viewport={"width": 360, "height": 740}), []
        page.set_default_timeout(20_000)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.on("request", lambda each: each.url.startswith(site) or mishaps.append(each.url))
        page.on("pageerror", mishaps.append)
        page.on("console", lambda message: mishaps.append(message.text))  # as for the policy
        page.goto(site)
        yield page, mishaps
        browser.close()


@pytest.fixture
def page(tab):
    page, mishaps = tab
    mishaps.clear()
    yield page
    assert mishaps == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def follow(page, link):
    """Follows a link within the open page, which is far quicker than loading it."""
    page.evaluate(
        """(hash) => new Promise((followed) => {
            history.replaceState(null, "", "#elsewhere");
            addEventListener("hashchange", () => followed(), {once: true});
            location.hash = hash;
        })""",
        link if isinstance(link, str) else urlencode(link, quote_via=quote),
    )


def text(page, id):
    return page.evaluate("(id) => document.getElementById(id).textContent", id)


def outcome(page):
    """The outcome, once the page has checked what was typed."""
    page.locator("#result").wait_for()
    return text(page, "outcome")


def roll(**changes):
    return evaluate("dice/stake", "dice.round", SEEDS | changes)


def earlier(links):
    return evaluate("crash/stake", "crash.previous", GAME | {"steps": links})


def seeds_of(spec_id, number):
    secret = f"{number:02x}" * 32
    if spec_id == "crash/duel":
        return {"server_seed": secret, "beacon": "5eed" * 16}, {}
    if spec_id.startswith("crash/"):
        return {"game_hash": secret}, {}
    further = {"audit_seed": "other"} if spec_id == "limbo/bustadice" else {}
    return {"server_seed": secret, "client_seed": "lucky", "nonce": str(number)}, further


def won_round(spec_id):
    """The inputs of a round, which pays if the game has bets, and what `verify` prints of it."""
    spec = load_spec(spec_id)
    choices = CHOICES.get(spec_id, CHOICES[spec.game])
    if f"{spec.game}.payout" in operations_of(spec):
        choices = choices | {"stake": "1.37"}
    else:
        choices = {name: choices[name] for name in ROUND_FIELDS if name in choices}
    for number in range(1, 60):
        seeds, further = seeds_of(spec_id, number)
        options = [
            f"--{name.replace('_', '-')}={each}" for name, each in (further | choices).items()
        ]
        if "game_hash" in seeds:
            options.append("--no-walk")
        lines = invoke("verify", "--spec", spec_id, *seeds.values(), *options).stdout.splitlines()
        money = dict(each.split() for each in lines if each.startswith(("multiplier", "payout")))
        if lines and Decimal(money.get("payout", 1)):
            return seeds | further | choices, lines[0], money
    raise AssertionError(f"no round of {spec_id} pays")


@pytest.mark.parametrize("spec_id", CASINO_SPECS)
def test_outcome_and_payout_are_the_oracles(page, spec_id):
    inputs, printed, money = won_round(spec_id)
    follow(page, {"spec": spec_id, **inputs})
    shown = page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("#result [id]")]
            .map((each) => [each.id, each.textContent]))"""
    )
    if spec_id.startswith("limbo/"):  # which `verify` prints in its smallest unit
        assert int(shown["outcome"].replace(".", "")) == int(printed)
    else:
        assert shown["outcome"] == printed
    assert bool(money) == ("stake" in inputs)
    assert {name: Decimal(shown[name]) for name in money} == {
        name: Decimal(each) for name, each in money.items()
    }
    assert shown["drawing"]


def test_the_contracts_link_works_on_opening(page, site):
    page.goto("about:blank")
    page.goto(f"{site}#spec=dice/stake&server_seed=a&client_seed=a&nonce=1")
    assert page.inner_html("#outcome") == "40.54"
    assert evaluate("dice/stake", "seed.digest", SEEDS) in text(page, "steps")
    assumptions = [each.text for each in load_spec("dice/stake").assumptions.values()]
    assert page.locator("#assumptions li").all_text_contents() == assumptions
    assert sha256((ROOT / "spec/dice/stake.yaml").read_bytes()).hexdigest() in text(page, "digests")
    assert version("odds-oracle") in page.inner_text("footer")


def test_the_policy_forbids_fetching(page, tab):
    attempt = "fetch('data:,').then(() => 'fetched', () => 'refused')"
    assert page.evaluate(attempt) == "refused"
    page.evaluate("0")  # so that the browser's complaints have all arrived
    tab[1].clear()


def test_a_round_can_be_checked_by_keyboard_alone(page, site):
    page.goto("about:blank")
    page.goto(f"{site}#spec={CASINO_SPECS[CASINO_SPECS.index('dice/stake') - 1]}")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert page.locator(".error:not(:empty)").count() == 0
    for typed in SEEDS.values():
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    assert outcome(page) == "40.54"
    assert "Outcome: 40.54" in text(page, "announcement")
    assert page.evaluate("document.activeElement.id") == "result-heading"
    controls = "[...document.querySelectorAll('input, select, textarea')]"
    assert page.evaluate(f"{controls}.every((each) => each.labels.length === 1)")
    seed = page.get_by_label("Client seed")
    assert [seed.get_attribute(each) for each in ("autocapitalize", "autocorrect")] == ["off"] * 2


def test_the_commitment_holds_only_if_it_is_given_and_right(page):
    right = evaluate("dice/stake", "seed.commit", {"server_seed": "a"})
    states = {right.upper(): "holds", "": "unchecked", "0" * 64: "differs", right[:8]: "unchecked"}
    for given, state in states.items():
        follow(page, DICE | {"commitment": given})
        assert page.get_attribute("#commitment-status", "class") == state
        assert text(page, "outcome") == "40.54"
    assert "64 hex digits" in text(page, "field-commitment-error")
    follow(page, DICE | {"commitment": f" {right}\n"})
    assert "the hash in the link" in text(page, "commitment-status")
    page.fill("#field-commitment", right)
    assert outcome(page) == "40.54"
    assert "the hash that you entered" in text(page, "commitment-status")
    follow(page, DICE | {"server_seed": right, "commitment": right.upper()})
    assert "same as the commitment" in text(page, "field-server_seed-error")
    assert not page.is_visible("#result")
    follow(page, {"spec": "crash/stake", "game_hash": right, "commitment": right})
    assert page.get_attribute("#commitment-status", "class") == "unchecked"


@pytest.mark.parametrize(
    ("seed", "notice"),
    [
        (" a", "starts with white space"),
        ("a\r\n", "ends with white space and has a line break"),
        ("a\u200bb\0", "has an invisible character"),
        ("", "is empty"),
        ("e\u0301+&=#%41,/🎲", ""),
    ],
)
def test_a_seed_survives_a_link_an_edit_and_the_pages_own_link(page, seed, notice):
    follow(page, DICE | {"client_seed": seed})
    assert text(page, "outcome") == roll(client_seed=seed)
    shown = text(page, "field-client_seed-notice")
    assert notice in shown if notice else not shown
    page.focus("#field-client_seed")
    page.keyboard.press("Control+End")
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    assert outcome(page) == roll(client_seed=f"{seed}x")
    follow(page, page.get_attribute("#link", "href"))
    assert text(page, "outcome") == roll(client_seed=f"{seed}x")


def test_a_pasted_seed_keeps_its_line_ends_and_the_link_can_be_copied(page):
    follow(page, DICE | {"client_seed": ""})
    page.evaluate("navigator.clipboard.writeText('a\\r\\nb\\n')")
    page.press("#field-client_seed", "Control+V")
    assert outcome(page) == roll(client_seed="a\r\nb\n")
    page.click("#copy")
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    assert page.url.endswith("#spec=dice/stake&server_seed=a&client_seed=a%0D%0Ab%0A&nonce=1")


def test_a_plus_in_a_link_is_a_space_until_the_player_says_otherwise(page):
    follow(page, "spec=dice/stake&server_seed=a&client_seed=b+c%2B100%&nonce=1")
    assert text(page, "outcome") == roll(client_seed="b c+100%")
    page.get_by_role("button", name="It is a plus sign").click()
    assert outcome(page) == roll(client_seed="b+c+100%")


def test_the_result_says_what_a_link_changed_or_lost(page):
    follow(page, f"{urlencode(DICE | {'spec': 'mines/stake'})}&mines=3&tile=36&picks=1&rtp=0.5")
    assert "no input “tile”" in text(page, "remarks")
    assert "RTP: This replaces the usual one, 99%" in text(page, "remarks")
    follow(page, f"spec=crash/stake&game_hash={'5eed' * 16}&salt=a+")
    for remark in ("ends with white space", "replaces the usual one", "has a +"):
        assert remark in text(page, "remarks")
    follow(page, DICE)
    assert text(page, "remarks") == ""


def test_the_result_lists_the_points_that_its_spec_leaves_open(page):
    keno = {"spec": "keno/housebets", **SEEDS}
    follow(page, keno)
    assert not page.is_visible("#open-points")
    follow(page, keno | CHOICES["keno"])
    assert "$1,000,000" in text(page, "guesses")
    follow(page, {"spec": "blackjack/stake", **SEEDS})
    assert page.is_visible("#open-points")
    assert "split hands" in text(page, "guesses")


def test_a_list_in_a_link_has_commas_or_repeats_its_name(page):
    keno = urlencode({"spec": "keno/stake", **SEEDS, "risk": "LOW"})
    for picks in ("picks=3,14", "picks=3%2C14", "picks=3&picks=14"):
        follow(page, f"{keno}&{picks}")
        assert page.locator("#drawing .grid .picked").all_text_contents() == ["3", "14"]
        assert page.input_value("#field-risk") == "low"


@pytest.mark.parametrize(
    ("link", "beside", "message"),
    [
        ("spec=dice/stake&server_seed=a&client_seed=a&nonce=1.5", "field-nonce", "whole number"),
        ("spec=dice/stake&server_seed=a&client_seed=a", "field-nonce", "needed"),
        ("spec=dice/stake&server_seed=a&clientseed=a&nonce=1", "field-client_seed", "Enter"),
        ("spec=dice/stake&server_seed=%FF&client_seed=a&nonce=1", "field-server_seed", "UTF-8"),
        ("spec=dice/stake&server_seed=a&client_seed=a&nonce=1&nonce=2", "field-nonce", "different"),
        ("spec=dice/duel&server_seed=0a%20&client_seed=a&nonce=1", "field-server_seed", "hex"),
        ("spec=wheel/stake&server_seed=a&client_seed=a&nonce=1&segments=7", "field-segments", "10"),
        (f"spec=crash/stake&game_hash={'5EED' * 16}", "field-game_hash", "lower case"),
        ("spec=dice/nobody&server_seed=a&client_seed=a&nonce=1", "spec", "no game"),
        ("spec=dice/stake&spec=dice/duel", "spec", "several games"),
        ("server_seed=a&client_seed=a&nonce=1", "spec", "names no game"),
    ],
)
def test_bad_input_gets_a_message_beside_its_field_and_no_result(page, link, beside, message):
    follow(page, DICE)
    follow(page, link)
    assert message in text(page, f"{beside}-error")
    assert page.get_attribute(f"#{beside}", "aria-invalid") == "true"
    assert (text(page, "outcome"), page.is_visible("#result")) == ("", False)


def test_a_bad_bet_leaves_the_outcome_but_no_payout(page):
    follow(page, DICE | {"side": "under", "target": "50", "stake": "1,5"})
    assert "decimal point" in text(page, "field-stake-error")
    assert (text(page, "outcome"), text(page, "payout")) == ("40.54", "")


def test_an_edit_withdraws_the_result_and_the_list_at_once(page):
    follow(page, DICE)
    page.click("#range-form button")
    left = page.evaluate(
        """() => {
            const nonce = document.getElementById("field-nonce");
            nonce.value = "2";
            nonce.dispatchEvent(new Event("input"));
            return ["outcome", "drawing", "steps", "commitment-status", "range-rows"]
                .map((id) => document.getElementById(id).textContent).join("");
        }"""
    )
    assert left == ""
    assert outcome(page) == roll(nonce="2")


def test_another_game_keeps_the_seeds_and_asks_for_its_own_fields(page):
    follow(page, DICE | {"side": "under", "target": "50"})
    page.select_option("#spec", "crash/stake")  # which has none of those seeds
    page.select_option("#spec", "mines/stake")
    assert (text(page, "outcome"), "mines" in text(page, "waiting")) == ("", True)
    page.fill("#field-mines", "3")
    mined = evaluate("mines/stake", "mines.layout", SEEDS | {"mines": 3})
    assert outcome(page).split() == [str(tile) for tile in mined]
    assert page.locator("#drawing .grid .with-mine").all_text_contents() == outcome(page).split()


def test_the_drawings_show_the_outcome(page):
    def drawn(spec, selector, **fields):
        follow(page, {"spec": spec, **SEEDS, **fields})
        return page.locator(f"#drawing {selector}").all_text_contents()

    assert drawn("keno/stake", ".grid .drawn") == text(page, "outcome").split()
    assert drawn("plinko/stake", ".drawn", rows=16) == [text(page, "outcome")]
    assert drawn("roulette/stake", ".drawn") == [text(page, "outcome")]
    assert drawn("diamonds/stake", ".jewel") == text(page, "outcome").split()
    safe = drawn("tower/stake", ".tower .with-gem", difficulty="hard")
    assert safe == text(page, "outcome").split(" | ")
    cards = drawn("poker/stake", ".card", held="JH,KD")
    assert [card[:2] for card in cards[-5:]] == ["A♠", "J♥", "3♣", "8♠", "K♦"]
    # The published round of docs/slots.md, whose first spin has three scatters.
    server_seed = "accc520a414257281e9259fe5515f56e7f6882a7bfab78707158f95b444a8332"
    seeds = {"server_seed": server_seed, "client_seed": "AUCox-Us", "nonce": 138}
    assert drawn("slot/stake", "> .spin .won", **seeds) == ["scatter"] * 3


def test_a_range_of_nonces_is_exact_and_leaves_the_page_in_use(page):
    first = 2**53
    follow(page, DICE | {"spec": "mines/stake", "mines": "25"})
    page.press("#range-count", "Enter")
    assert page.evaluate("document.activeElement.id") == "field-mines"
    follow(page, DICE | {"commitment": "mistyped"})
    page.fill("#range-first", str(first))
    page.fill("#range-count", "1001")
    page.press("#range-count", "Enter")
    assert "1 to 1,000" in text(page, "range-count-error")
    page.fill("#range-count", "100")
    listed_at_once = page.evaluate(
        """() => {
            const now = performance.now;
            let ticks = 0;
            performance.now = () => ticks++;  // each round takes a millisecond, on any machine
            document.getElementById("range-form").requestSubmit();
            performance.now = now;
            return document.getElementById("range-rows").children.length;
        }"""
    )
    assert 0 < listed_at_once < 50
    page.get_by_text("100 listed.").wait_for()
    expected = [roll(nonce=first + more) for more in range(100)]
    assert page.locator("#range-rows td").all_text_contents() == expected
    follow(page, page.locator("#range-rows a").nth(1).get_attribute("href"))
    assert (page.input_value("#field-nonce"), outcome(page)) == (str(first + 1), expected[1])


def test_a_chain_lists_its_earlier_games(page):
    follow(page, {"spec": "crash/stake", **GAME})
    page.fill("#range-count", "3")
    page.press("#range-count", "Enter")
    page.get_by_text("3 listed.").wait_for()
    games = [{"game_hash": earlier(links)} for links in range(3)]
    expected = [evaluate("crash/stake", "crash.round", each) for each in games]
    assert page.locator("#range-rows td").all_text_contents() == expected


def test_a_walk_places_a_game_on_its_chain(page):
    def walk(links, **more):
        follow(page, {"spec": "local/short", "game_hash": earlier(links), **more})
        page.press("#walk-button", "Enter")
        page.locator("#walk-button", has_text="Follow").wait_for(state="attached")
        return text(page, "commitment-status")

    assert "After 5,001 links" in walk(0)
    assert (page.get_attribute("#commitment-status", "class"), text(page, "notes")) == ("holds", "")
    assert (walk(1), text(page, "outcome")) == ("", "")
    assert "game 5,100" in text(page, "waiting")
    assert "its salt was lost" in text(page, "waiting")
    assert "After 5,000 links" in walk(1, salt="found")
    assert "not checked" in walk(5001)
    assert "own hash" in text(page, "walk-end-error")


def test_a_walk_can_be_stopped_or_end_at_the_players_hash(page):
    follow(page, {"spec": "crash/stake", **GAME})
    for id, event in (("walk-form", "submit"), ("field-target", "input")):
        begun = page.evaluate(
            """([id, event]) => {
                document.getElementById("walk-button").click();
                const begun = document.getElementById("walk-progress").textContent;
                document.getElementById(id).dispatchEvent(new Event(event));
                return begun;
            }""",
            [id, event],
        )
        assert "links of at most" in begun
        assert text(page, "walk-progress") == ""
        assert outcome(page)
    page.fill("#walk-end", f" {earlier(3).upper()}")
    page.press("#walk-end", "Enter")
    assert "reaches your hashAfter 3 links" in text(page, "commitment-status")
    page.keyboard.press("Backspace")
    assert page.get_attribute("#commitment-status", "class") == "unchecked"


def test_text_from_a_spec_or_a_link_stays_text(page):
    follow(page, {"spec": "local/own", **SEEDS, "client_seed": HOSTILE, HOSTILE: "1"})
    assert set(text(page, "outcome").split()) == {"</script><b>", "<!--<script>"}
    for id in ("steps", "link-notice"):
        assert HOSTILE in text(page, id)
    for selector in ("h1", "#assumptions", "#spec :checked"):
        assert page.text_content(selector).startswith("</script><!--<script><img src=x>")
    assert page.locator("script, img, #drawing b").count() == 1
    follow(page, {"spec": HOSTILE})
    assert HOSTILE in text(page, "spec-error")
