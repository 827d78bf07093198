"""The command that works out a wrong bet's right values again."""

import json
import os
import shlex
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.game import Game
from oracle._audit.seeding import Seeding
from oracle._audit.values import Numbers, is_blank
from oracle._specs.model import Spec


def reference(spec: Spec) -> str:
    """What --spec takes."""
    return spec.id if spec.built_in else os.path.relpath(spec.lineage[0])


def reproof(game: Game, seeding: Seeding, numbers: Numbers, bet: Bet, spec: Spec) -> str:
    """`verify` where the seeds allow it, and else an audit of this one row."""
    play, cells = game.play, bet.cells
    nonce = [] if seeding.is_shared else [cells.get("nonce")]
    wrong = {each.field for each, _ in bet.wrong}
    is_about_money = bool(wrong & {"multiplier", "payout", "booked"})
    fields = (*play.round_fields, *(game.bet_fields if is_about_money else ()))
    row = {
        field.name: numbers.spelt(cells[field.name], field.form, field.name)
        for field in fields
        if not is_blank(cells.get(field.name))
    }
    amounts = (name for name in ("stake", "multiplier", "payout") if not is_blank(cells.get(name)))
    money = {name: str(numbers.decimal(cells[name], name)) for name in amounts if is_about_money}
    is_seeded = not seeding.lacking and None not in nonce and isinstance(bet.round, dict)
    needs_more = is_about_money and any(cells.get(name) for name in ("parts", "pick_count"))
    if is_seeded and not needs_more and f"{seeding.secret}{seeding.salt}".isprintable():
        assert isinstance(bet.round, dict)
        options = bet.round | row | {name: money[name] for name in money.keys() & {"stake"}}
        return _verify(spec, seeding, options, nonce, wrong)
    if is_seeded or "server_seed_hash" in wrong:
        row |= {seeding.secret_field.name: seeding.secret, seeding.salt_field.name: seeding.salt}
    kept = ("server_seed_hash", "nonce", game.outcome_name, "parts", "pick_count", "edge_percent")
    row |= {name: cells[name] for name in kept if not is_blank(cells.get(name))} | money
    line = shlex.join(["printf", r"%s\n", json.dumps(row)])
    return (
        f"{line} | {shlex.join(['odds-oracle', 'audit', '/dev/stdin', '--spec', reference(spec)])}"
    )


def _verify(
    spec: Spec, seeding: Seeding, options: dict[str, Any], nonce: list[Any], wrong: set[str]
) -> str:
    words = ["odds-oracle", "verify", spec.game, "--spec", reference(spec)]
    seeds = [seeding.secret, seeding.salt, *map(str, nonce)]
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
