"""A case before it has an answer."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._witness.cheap import cheap_witnesses
from oracle._witness.goals import goals_of
from oracle._witness.search import Witness, search
from oracle._witness.space import usable_salt
from oracle._witness.store import stored_witnesses

LARGE_PAYOUT = 10**6
"""From here up, a house may well have a limit that its rules do not state."""
SMALL_STAKE = Fraction(1, 10**8)
"""From here down, it may well refuse a stake."""
ADDED_FLAG = {"added": "Catches a fault or a mutant of this spec that its other cases let pass."}
_SHORT_SCAN = range(300_000)
_COMMON_WITNESSES = 4


@dataclass(frozen=True)
class Draft:
    op: str
    name: str
    """The end of the case's id. It must depend on the input alone, never on a position."""
    tier: str
    flags: tuple[str, ...]
    input: Mapping[str, Any]


def core(op: str, name: str, /, *flags: str, **input: Any) -> Draft:
    return Draft(op, name, "core", flags or ("ordinary",), input)


def edge(op: str, name: str, /, *flags: str, **input: Any) -> Draft:
    return Draft(op, name, "edge", flags, input)


def invalid(op: str, name: str, /, *flags: str, **input: Any) -> Draft:
    return Draft(op, name, "invalid", ("bad-input", *flags), input)


def added_draft(op: str, input: Mapping[str, Any], flags: Iterable[str], is_valid: bool) -> Draft:
    """A case for a fault or a mutant that would pass without it."""
    name = f"added-{scramble(json.dumps(input, sort_keys=True))[:16]}"
    if is_valid:
        return Draft(op, name, "edge", tuple(dict.fromkeys((*flags, *ADDED_FLAG))), input)
    return Draft(op, name, "invalid", ("bad-input", *ADDED_FLAG), input)


def scramble(text: str) -> str:
    """64 arbitrary but fixed hex digits."""
    return hashlib.sha256(text.encode()).hexdigest()


def name_of(input: Mapping[str, Any]) -> str:
    """Part of a case's id. A list goes by its length and a fingerprint."""

    def spelt(value: Any) -> str:
        text = json.dumps(value).strip('"')
        if isinstance(value, list):
            return f"{len(value)}-{scramble(text)[:6]}"
        return text if re.fullmatch(r"[\w.-]+", text) else scramble(text)[:8]

    return "-".join(f"{name}-{spelt(value)}" for name, value in input.items())


def ordinary_round(scheme: Seeds, number: int) -> Round:
    """Seeds like those of real play."""
    server_seed, client_seed = scramble(f"server {number}"), scramble(f"client {number}")
    if shared := scheme.shared:
        salt = (
            client_seed + server_seed[:32] if shared.default_salt is None else shared.default_salt
        )
        return Round(server_seed, salt, 0)
    nonce = int(client_seed[-6:], 16) % 10 ** (1 + number % 5)
    client_seed = usable_salt(scheme, client_seed[: 8 + number % 25])
    return Round(server_seed, client_seed, nonce + scheme.first_nonce)


def size_flags(stake: Fraction, payout: Fraction) -> Iterator[str]:
    """Those by which code with limits on its amounts leaves a payout's case out."""
    if max(stake, payout) >= LARGE_PAYOUT:
        yield "large-amount"
    if stake <= SMALL_STAKE:
        yield "small-amount"


def witnesses(spec: Spec) -> list[Witness]:
    """Those that a short scan finds, the stored ones and, for a user's spec, the cheap ones."""
    seeds, goals = (published.server_seed(spec), published.client_seed(spec)), goals_of(spec)
    common = [goal for goal in goals.values() if goal.is_common]
    scan = search(spec, common, *seeds, _SHORT_SCAN, _COMMON_WITNESSES)
    found = [*(hit for stretch in scan for hit in stretch.found), *stored_witnesses(spec)]
    if not spec.built_in:
        met = {witness.goal.name for witness in found}
        found += cheap_witnesses(spec, [goal for goal in goals.values() if goal.name not in met])
    return found


def named_witnesses(spec: Spec) -> Iterator[tuple[str, Witness]]:
    seeds = published.server_seed(spec), published.client_seed(spec)
    for witness in witnesses(spec):
        round = witness.round
        name = witness.goal.name.replace(":", "-").replace("/", "-")
        mark = scramble(f"{round.server_seed}\n{round.client_seed}")
        if not spec.seeds.has_nonce:
            name += f"-{mark[:8]}"
        else:
            is_usual = (round.server_seed, round.client_seed) == seeds
            name += f"-nonce-{round.nonce}" + ("" if is_usual else f"-{mark[:4]}")
        yield name, witness
