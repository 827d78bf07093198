"""Honest code that does less than the cases ask can say so, and every report repeats it."""

from functools import cache
from xml.etree import ElementTree

import pytest

from oracle import api
from oracle._harness.limits.read import read_limit
from support import invoke
from support.harness import BETKYO, LIMBO_PY, check, python_adapter

NARROW = """
    import hmac, math
    def answer(spec, op, server_seed, client_seed, nonce):
        if len(server_seed) != 64 or int(nonce) >= 2**53:
            return "out of range"
        message = f"{client_seed}-{int(nonce)}-0".encode()
        u = int.from_bytes(hmac.digest(server_seed.encode(), message, "sha256")[:8], "big") / 2**64
        return min(max(math.floor(0.99 / (1 - u) * 100), 100), 10**6) / 100
"""
DOMAIN = ["server_seed.length = 64", "nonce < 2^53"]
ROUND = [*BETKYO, "--op", "limbo.round"]
# Genshin's character banner in doubles, with every chance a relative SHORT too small.
SHORT_CDF = """
    def cdf(copies, pity, guaranteed):
        states, done = {(copies, pity, guaranteed): 1.0}, 0.0
        while True:
            yield done * (1 - SHORT) if states else 1.0
            before, states = states, {}
            for (left, pity, sure), share in before.items():
                rare = min(1, 0.006 + 0.06 * max(0, pity - 72))
                wanted = rare if sure else rare / 2
                moves = {(left, pity + 1, sure): 1 - rare, (left, 0, True): rare - wanted}
                for state, chance in {**moves, (left - 1, 0, False): wanted}.items():
                    if state[0] == 0:
                        done += share * chance
                    elif chance:
                        states[state] = states.get(state, 0) + share * chance
    def answer(spec, op, banner, pulls=None, q=None):
        for n, chance in enumerate(cdf(**banner)):
            if n == pulls or (q and chance >= float(q)):
                return n if q else chance
"""
ONE_COPY = ["--spec", "gacha/genshin-character", "--domain", "banner.copies = 1"]


@cache
def cases(spec, op):
    return [case for case in api.cases(spec) if case.op == op]


def short_cdf(folder, short):
    body = f"    SHORT = {short}{SHORT_CDF}"
    return ["--", *python_adapter(folder, body, ops=["gacha.cdf", "gacha.quantile"])]


@pytest.mark.parametrize("in_hello", [True, False])
def test_a_narrower_domain_passes_and_every_report_says_so(tmp_path, in_hello):
    adapter = python_adapter(tmp_path, NARROW, ops=["limbo.round"], domain=DOMAIN * in_hello)
    options = [word for text in DOMAIN * (not in_hello) for word in ("--domain", text)]
    files = ["--junit", tmp_path / "j.xml", "--html", tmp_path / "page.html"]
    result = check(tmp_path, *ROUND, *options, *files, "--", *adapter)
    valid = [case.input for case in cases("limbo/betkyo", "limbo.round") if case.reject is None]
    inside = sum(len(i["server_seed"]) == 64 and int(i["nonce"]) < 2**53 for i in valid)
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, inside)
    assert sum(limit["cases"] for limit in result.report["limits"]) == len(valid) - inside
    assert result.stdout.endswith(f"declared limits: domain {'; domain '.join(DOMAIN)}\n")
    assert "narrowed to server_seed.length = 64" in (tmp_path / "page.html").read_text()
    stated = ElementTree.parse(tmp_path / "j.xml").findall(".//property[@name='domain']")
    assert [each.get("value") for each in stated] == DOMAIN
    assert invoke("check", *ROUND, *options, "--require", "edge", "--", *adapter).exit_code == 1


def test_a_limit_that_cannot_be_read_excuses_nothing(tmp_path):
    adapter = python_adapter(
        tmp_path, NARROW, ops=["limbo.round"], domain=[{"nonce": 5}, "nonse<0"]
    )
    result = invoke("check", *ROUND, "--id", "nonce-1", "--", *adapter)
    assert (result.exit_code, "domain is ignored" in result.stderr) == (1, True)
    assert "nonse<0 excuses nothing: no case has the input 'nonse'; did you" in result.stderr


def test_a_domain_that_leaves_nothing_is_not_green():
    assert invoke("check", *ROUND, "--domain", "nonce < 0", "--", *LIMBO_PY).exit_code == 2


def test_a_skipped_flag_excuses_its_own_cases_alone(tmp_path):
    result = check(tmp_path, *ROUND, "--skip-flag", "arithmetic", "--", *LIMBO_PY, "--exact")
    flagged = sum("arithmetic" in case.flags for case in cases("limbo/betkyo", "limbo.round"))
    assert result.report["limits"] == [
        {"kind": "skip-flag", "text": "arithmetic", "cases": flagged}
    ]
    assert result.exit_code == 0


@pytest.mark.portable
@pytest.mark.parametrize(
    ("condition", "case", "is_excluded"),
    [
        ("nonce<2**53", "limbo.round/nonce-2p53", True),
        ("NONCE <= 2^53 - 1", "limbo.round/nonce-2p53-minus-1", False),
        ("nonce >= 1", "limbo.round/nonce-0", True),
        ("nonce != 0, 7", "limbo.round/nonce-007", True),
        ("client_seed ~ [a-z:]+", "limbo.round/client-upper-case", True),
        ("client_seed ~ [A-Z:]+", "limbo.round/client-upper-case", False),
        ("client_seed.length <= 2", "limbo.round/client-astral", False),
        ("seed.*: nonce > 5", "limbo.round/nonce-0", False),
        ("limbo/*: nonce > 5", "limbo.round/nonce-0", True),
        ("rtp = 99%", "mines.multiplier/1-mines-1-picks-rtp-100", True),
        ("rtp == 99/100, 1.0", "mines.multiplier/1-mines-1-picks-rtp-100", False),
        ("rtp = 99%", "mines.survival/1-mines-1-picks", False),
        ("tiles = 36", "mines.survival/1-mines-1-picks", True),
        ("tiles = 25", "mines.survival/1-mines-1-picks", False),
        ("banner.guaranteed = True", "gacha.mean/copies-1", True),
        ("qs < 1", "gacha.sample_quantiles/copies-1-1000-trials", True),
        ("qs.length = 7", "gacha.sample_quantiles/copies-1-1000-trials", False),
    ],
)
def test_each_kind_of_condition(condition, case, is_excluded):
    spec = {"limbo": "limbo/betkyo", "mines": "mines/duel", "gacha": "gacha/genshin-character"}
    op = case.partition("/")[0]
    (found,) = (each for each in cases(spec[op[:5]], op) if each.id.endswith(f"/{case}"))
    assert read_limit("domain", condition).excludes(found) == is_excluded


def test_the_largest_error_is_given_and_can_be_asked_for(tmp_path):
    options = [*ONE_COPY, "--op", "gacha.cdf", "--tier", "core", *short_cdf(tmp_path, 1.95e-9)]
    strict = check(tmp_path, *options)
    assert (strict.exit_code, strict.report["largest_errors"][0]["relative"]) == (1, "2e-9")
    assert "--tolerance 'gacha.cdf: 2e-9 relative'" in strict.stdout
    loose = check(tmp_path, "--tolerance", "gacha.cdf: 2e-9 relative", *options)
    assert loose.stdout.endswith("; tolerance gacha.cdf: 2e-9 relative\n")
    assert (loose.exit_code, loose.report["limits"][1]["cases"]) == (
        0,
        strict.report["counts"]["failed"],
    )
    assert loose.report["counts"]["passed"] == strict.report["counts"]["passed"]
    assert invoke("check", "--tolerance", "1e-9", *options).exit_code == 1


@pytest.mark.parametrize(("short", "tolerance", "status"), [(1e-15, "1e-14", 0), (0.3, "1e-9", 1)])
def test_a_tolerance_excuses_a_quantile_only_at_a_tie(tmp_path, short, tolerance, status):
    options = [*ONE_COPY, "--flag", "quantile-tie", *short_cdf(tmp_path, short)]
    assert invoke("check", *options).exit_code == 1
    assert invoke("check", "--tolerance", tolerance, *options).exit_code == status


def test_an_exact_answer_is_loosened_only_by_name(tmp_path):
    body = NARROW.replace("/ 100\n", "* 0.01\n").replace("!= 64", "< 0")
    options = [*ROUND, "--tier", "core", "--", *python_adapter(tmp_path, body, ops=["limbo.round"])]
    assert invoke("check", "--tolerance", "1e-12", *options).exit_code == 1
    assert invoke("check", "--tolerance", "limbo.round: 1e-12", *options).exit_code == 0
