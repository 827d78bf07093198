"""Recorded rounds, made by the oracle's operations, for the audit to read."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

from oracle.api import evaluate
from support import ROOT, invoke

SAMPLES = ROOT / "tests" / "audit" / "samples"
SCHEMA = ROOT / "oracle" / "_audit" / "report.schema.json"


def limbo_rounds(spec="limbo/betkyo", nonces=range(6), server_seed="c0ffee", client_seed="luck"):
    rows = []
    for nonce in nonces:
        round = {"server_seed": server_seed, "client_seed": client_seed, "nonce": nonce}
        shown, bet = evaluate(spec, "limbo.round", round), {"target": "1.50", "stake": "2.25"}
        commitment = evaluate(spec, "seed.commit", {"server_seed": server_seed})
        payout = evaluate(spec, "limbo.payout", {"multiplier": shown, **bet})
        rows.append(
            {**round, "server_seed_hash": commitment, "outcome": shown, **bet, "payout": payout}
        )
    return rows


def without(rows, *names):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_csv(rows, delimiter=",", header=str, cell=lambda _, value: str(value)):
    lines = [map(header, rows[0]), *([cell(*pair) for pair in row.items()] for row in rows)]
    return "".join(delimiter.join(line) + "\n" for line in lines)


def audit(folder, content, *options, spec="limbo/betkyo"):
    name = "rounds.jsonl" if isinstance(content, list) else "rounds.txt"
    content = as_lines(content) if isinstance(content, list) else content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return invoke("audit", folder / name, *(["--spec", spec] if spec else []), *options)


@cache
def _validator():
    return Draft202012Validator(json.loads(SCHEMA.read_bytes()))


def report_on(folder, *arguments):
    """The JSON report, which must pass its schema and account for every bet."""
    path = Path(folder) / "report.json"
    result = invoke("audit", *arguments, "--json", path)
    assert path.exists(), result.output
    report = json.loads(path.read_bytes())
    _validator().validate(report)
    bets = report["bets"]
    assert bets["total"] == sum(each["bets"] for each in report["files"])
    assert bets["not_checked"] == sum(each["count"] for each in report["bets_not_checked"])
    assert result.stdout.splitlines()[-1] == report["summary"]
    assert result.exit_code == report["exit_status"]
    return report


def report_of(folder, content, *options, spec="limbo/betkyo"):
    path = folder / "rounds.txt"
    path.write_text(as_lines(content) if isinstance(content, list) else content, encoding="utf-8")
    return report_on(folder, path, *(["--spec", spec] if spec else []), *options)


def tally(report):
    """(exit status, right, wrong, not checked)"""
    return report["exit_status"], *(report["bets"][k] for k in ("right", "wrong", "not_checked"))
