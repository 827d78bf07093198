import hashlib
import json
import os
import pty
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from oracle._core.data import data_path
from support import ORACLE, invoke, need_module, need_node_package, need_program, run
from support.harness import BETKYO, FEW, LIMBO_PY, broken, check, report_validator

HOSTILE = (
    '</title></dd><script>document.title="run"</script><img src=x onerror="document.title=1">'
    "]]>&amp;\x00\x1b[2J\u202e\ufffe\ud800\n[red]"
)
HOSTILE_ADAPTER = [
    sys.executable,
    "-c",
    f"""
import json, sys
text = {HOSTILE!r}
for request in map(json.loads, sys.stdin):
    sys.stderr.buffer.write(text.encode(errors="replace"))
    sys.stderr.flush()
    seq = request["seq"]
    hello = dict(output=dict(name=text, ops=["limbo.round", text]))
    reply = {{("output", "error", "reject", "unsupported")[seq % 4]: text}} if seq else hello
    print(json.dumps(dict(seq=seq, **reply)), flush=True)
""",
]


def test_the_json_report_names_the_suite_that_was_run(tmp_path):
    report = check(tmp_path, *FEW, "--", *LIMBO_PY).report
    manifest = data_path("vectors", "manifest.json").read_bytes()
    assert report["manifest_sha256"] == hashlib.sha256(manifest).hexdigest()
    assert report["suite_version"] == json.loads(manifest)["version"]


@pytest.mark.parametrize(
    ("arguments", "status", "failures", "errors", "skipped"),
    [
        (["--", *LIMBO_PY], 0, 0, 0, 0),
        (["--", *broken("wrong")], 1, 1, 0, 0),
        (["--", *broken("crash")], 1, 0, 1, 0),
        (["--", *broken("unsupported")], 0, 0, 0, 1),
        (["--require", "--", *broken("unsupported")], 1, 1, 0, 0),
        (["--", *broken("unsupported", "always")], 2, 0, 1, 9),
        (["--", "no-such-program"], 2, 0, 10, 0),
        (["--", *HOSTILE_ADAPTER], 1, 4, 3, 2),
    ],
)
def test_junit_is_green_only_when_the_run_is(
    tmp_path, arguments, status, failures, errors, skipped
):
    path = tmp_path / "new" / "junit.xml"
    assert invoke("check", *FEW, "--junit", path, *arguments).exit_code == status
    root = ElementTree.parse(path).getroot()
    for tag, attribute, count in (
        ("failure", "failures", failures),
        ("error", "errors", errors),
        ("skipped", "skipped", skipped),
    ):
        assert len(root.findall(f".//{tag}")) == count
        assert sum(int(suite.get(attribute)) for suite in root) == count
    # What the schema of Jenkins's xUnit plugin allows, and the times that it and GitLab show.
    assert set(root.attrib) == {"name", "tests", "failures", "errors", "time"}
    for element in (root, *root, *root.iter("testcase")):
        assert re.fullmatch(r"\d+\.\d{3}", element.get("time"))
    assert all(case.get("classname") for case in root.iter("testcase"))


@pytest.fixture(scope="module")
def diagnosed(tmp_path_factory):
    """Every report of a run of two specs, of which limbo/betkyo fails for a known cause."""
    folder = tmp_path_factory.mktemp("diagnosed")
    files = ["--junit", folder / "junit.xml", "--html", folder / "page.html"]
    check(folder, "--spec", "limbo/betkyo*", *files, "--", *LIMBO_PY, "--exact")
    return folder


def test_junit_has_the_diagnosis_where_gitlab_shows_it(diagnosed):
    failures = ElementTree.parse(diagnosed / "junit.xml").findall(".//failure")
    assert {"spec limbo/betkyo-exact" in failure.text for failure in failures} == {True}


def test_the_report_schema_holds_under_ajvs_strict_mode(diagnosed):
    need_node_package("ajv")
    many = json.loads((diagnosed / "report.json").read_text())
    one = many["reports"][0]
    script = """
        const [schema, ...reports] = JSON.parse(require("fs").readFileSync(0));
        const validate = new (require("ajv/dist/2020"))({ strict: true }).compile(schema);
        console.log(reports.map((report) => validate(report)).join());"""
    given = json.dumps([report_validator().schema, one, many, {**many, "reports": [{}]}])
    result = subprocess.run(["node", "-e", script], input=given, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("true,true,false\n", "")


def test_known_failures_are_diagnosed_too(tmp_path):
    known, exact = tmp_path / "known.txt", ["--", *LIMBO_PY, "--exact"]
    options = [*BETKYO, "--op", "limbo.round", "--flag", "arithmetic"]
    invoke("check", *options, "--write-known-failures", known, *exact)
    result = invoke("check", *options, "--known-failures", known, *exact)
    assert (result.exit_code, "Simplest failing input" in result.stdout) == (0, True)


def test_a_diagnosis_that_breaks_down_does_not_lose_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle._harness.reports.diagnosis.diagnose", lambda *_, **__: 1 / 0)
    result = check(tmp_path, *FEW, "--", *broken("wrong"))
    assert (result.exit_code, "broke down (ZeroDivisionError" in result.stdout) == (1, True)
    assert result.report["diagnosis"]["unexplained"]["flags"] == {"small-nonce": 1}


@pytest.mark.parametrize("option", ["--json", "--junit", "--html", "--write-known-failures"])
def test_a_report_replaces_only_a_report(tmp_path, option):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert invoke("check", *FEW, option, notes, "--", *LIMBO_PY).exit_code == 2
    assert notes.read_text() == "mine"
    for specs in ([], ["--spec", "limbo/betkyo-exact"], []):
        assert invoke("check", *FEW, *specs, option, tmp_path / "r", "--", *LIMBO_PY).exit_code == 0


def test_adapter_text_cannot_steer_the_terminal():
    result = run("check", *FEW, "--", *HOSTILE_ADAPTER)
    assert "\\x1b[2J" in result.stdout
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_colour_and_progress_appear_on_a_terminal():
    ours, theirs = pty.openpty()
    command = [*ORACLE, "check", *FEW, "--", *LIMBO_PY]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run(command, stdout=theirs, stderr=theirs, env=environment, timeout=60, check=True)
    os.close(theirs)
    shown = b""
    while b"PASSED" not in shown:
        shown += os.read(ours, 1 << 16)
    os.close(ours)
    assert b"\x1b[32mPASSED" in shown
    assert b"100%" in shown


@pytest.fixture(scope="module")
def open_page():
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    def open_report(path):
        page, requests = browser.new_page(viewport={"width": 420, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return page

    program = need_program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield open_report
        browser.close()


def test_in_a_browser_the_page_shows_verdicts_gaps_diagnosis_and_traces(open_page, diagnosed):
    page = open_page(diagnosed / "page.html").locator("section").first
    cells = page.locator("tr", has_text="limbo.round").locator("td").all_inner_texts()
    assert [cell.split()[0] for cell in cells] == ["pass", "FAIL", "not"]
    shown = page.inner_text()
    for text in ("does not offer", "match spec limbo/betkyo-exact", "digest: ", "--id limbo/"):
        assert text in shown


def test_in_a_browser_adapter_text_stays_text(open_page, tmp_path):
    invoke("check", *FEW, "--html", tmp_path / "page.html", "--", *HOSTILE_ADAPTER)
    page = open_page(tmp_path / "page.html")
    assert page.locator("script, img").count() == 0
    assert page.title().startswith("</title></dd><script>")
    last = page.locator("details").last
    assert not last.locator("dl").is_visible()
    last.locator("summary").click()
    assert '<img src=x onerror="document.title=1">' in last.inner_text()


def test_in_a_browser_a_run_of_many_opens_on_its_matrix(open_page, diagnosed):
    page = open_page(diagnosed / "page.html")
    assert page.locator(".matrix").bounding_box()["y"] < 400
    red = page.locator(".matrix td.failed")
    assert red.get_attribute("title") == "limbo/betkyo/limbo.round"
    red.locator("a").click()
    assert page.locator(":target h2").inner_text() == "limbo/betkyo"
