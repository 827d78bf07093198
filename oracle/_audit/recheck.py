"""The command that works out a wrong bet's right values again."""

import json
import os
import shlex
from collections.abc import Sequence
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.game import Game
from oracle._audit.reading.plain import Cells
from oracle._audit.seeding import Seeding
from oracle._audit.values import Numbers, is_blank
from oracle._rules.fields import Field
from oracle._rules.spec import Spec

_AUDIT_ONLY = {"parts", "pick_count", "edge_percent"}
_RESULTS = ("multiplier", "payout")


def _reference(spec: Spec) -> str:
    """The spec's id or path, as --spec takes it."""
    return spec.id if spec.built_in else os.path.relpath(spec.lineage[0])


def recheck_command(
    game: Game, seeding: Seeding, numbers: Numbers, bet: Bet, given: Cells, spec: Spec
) -> str:
    """A `verify` command where the seeds allow it, and else an audit of this one row."""
    cells = {name: cell for name, cell in given.items() if not is_blank(cell)}
    wrong = {each.field for each, _ in bet.wrong}
    row = spelt_fields(game.play.round_fields, cells, numbers)
    if wrong & {"multiplier", "payout", "booked"}:
        row |= bet_input(game, cells, numbers)
    is_seeded = not seeding.lacking and ("nonce" in cells or not seeding.has_nonce)
    further = {n: v for n, v in zip(seeding.further_names, seeding.further, strict=True) if v}
    is_whole = len(further) == len(seeding.further_names)
    is_typeable = (
        is_whole and "".join([seeding.secret, seeding.salt, *further.values()]).isprintable()
    )
    if is_seeded and is_typeable and isinstance(bet.round, dict) and not row.keys() & _AUDIT_ONLY:
        options = {name: each for name, each in (bet.round | row).items() if name not in _RESULTS}
        nonce = [cells["nonce"]] if seeding.has_nonce else []
        return _verify(spec, seeding, options | further, nonce, wrong)
    if seeding.secret:
        row |= {seeding.secret_field.name: seeding.secret, **further}
        row |= {seeding.salt_field.name: seeding.salt} if seeding.has_salt else {}
    row |= {n: cells[n] for n in ("server_seed_hash", "nonce", game.outcome_name) if n in cells}
    audit = ["odds-oracle", "audit", "/dev/stdin", "--spec", _reference(spec)]
    return " | ".join(map(shlex.join, (["printf", r"%s\n", json.dumps(row)], audit)))


def spelt_fields(fields: Sequence[Field], cells: Cells, numbers: Numbers) -> Cells:
    return {f.name: numbers.spelt(cells[f.name], f.form, f.name) for f in fields if f.name in cells}


def bet_input(game: Game, cells: Cells, numbers: Numbers) -> Cells:
    """A row's bet and amounts, as operations spell them."""
    row = spelt_fields(game.bet_fields, cells, numbers)
    amounts = (n for n in ("stake", *_RESULTS, "pick_count", "edge_percent") if n in cells)
    row |= {name: str(numbers.decimal(cells[name], name)) for name in amounts}
    if "parts" in cells:
        row["parts"] = [bet_input(game, part, numbers) for part in cells["parts"]]
    return row


def _verify(
    spec: Spec, seeding: Seeding, options: dict[str, Any], nonce: list[Any], wrong: set[str]
) -> str:
    words = ["odds-oracle", "verify", spec.game, "--spec", _reference(spec)]
    seeds = [seeding.secret, *([seeding.salt] if seeding.has_salt else []), *map(str, nonce)]
    if seeding.salt_field.optional:
        options = options | {seeding.salt_field.name: seeds.pop()}
    if seeding.commitment:
        options = options | {"hash": seeding.commitment.hex()}
    for name, value in options.items():
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        words += [f"--{name.replace('_', '-')}", text]
    if spec.seeds.link and seeding.secret_field.name not in wrong:
        words.append("--no-walk")
    return shlex.join([*words, "--", *seeds])
