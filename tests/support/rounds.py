"""Recorded rounds, made by the oracle's operations, for the audit to read."""

import json

from oracle.api import evaluate
from support import invoke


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
