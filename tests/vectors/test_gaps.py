"""What a case plan leaves unasked is said wherever its cases are used."""

import json
import sys
from dataclasses import replace

from click.testing import CliRunner
from jsonschema import validate

from oracle._cli.main import cli
from oracle._rules.spec import Family
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import core
from oracle._vectors.gaps import unasked

ADAPTER = """
import json, sys
for request in map(json.loads, sys.stdin):
    output = "0" if request["seq"] else {"ops": ["seed.commit"]}
    print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
"""


def test_unasked_inputs_reach_the_manifest_and_every_report(tmp_path, monkeypatch):
    def drafts(_):
        yield core("seed.commit", "a", server_seed="a")
        yield unasked("dice.payout", "targets", left=1_186, of=1_216)
        yield unasked("dice.rtp", "targets", left=0, of=5)

    def run(*words):
        return CliRunner().invoke(cli, [*words[:1], "--spec", "dice/stake", *words[1:]]).output

    toolkit = replace(toolkit_of(Family.DRAWS), drafts=drafts)
    monkeypatch.setattr("oracle._vectors.cases.toolkit_of", lambda _: toolkit)
    monkeypatch.chdir(tmp_path)
    reports = ["--json", "r.json", "--junit", "r.xml", "--html", "r.html"]
    texts = [run("generate")]
    texts += [run("check", "--vectors", "vectors", *reports, "--", sys.executable, "-c", ADAPTER)]
    files = ["vectors/manifest.json", *reports[1::2]]
    texts += [(tmp_path / name).read_text(encoding="utf-8") for name in files]

    for text in texts:
        assert "no case asks for 1,186 of the 1,216 targets" in text
        assert "0 of the 5" not in text
    for text, schema in ((texts[2], "manifest"), (texts[3], "report")):
        schema = (tmp_path / f"vectors/schemas/{schema}.json").read_text(encoding="utf-8")
        validate(json.loads(text), json.loads(schema))
