"""Witnesses kept beside their spec, one JSON object a line, and proved again whenever read."""

import json
from collections.abc import Iterator
from pathlib import Path

from oracle._core.errors import InvalidSpec, OracleError
from oracle._core.files import read_text, write_whole
from oracle._games.seeds import Round
from oracle._operations.fields import read_nonce, read_seed
from oracle._specs.model import Spec
from oracle._witness.goals import goal_named
from oracle._witness.search import Witness

_FIELDS = ("goal", "server_seed", "client_seed", "nonce")


def witness_path(spec_file: Path) -> Path:
    return spec_file.with_suffix(".witnesses.jsonl")


def witness_line(witness: Witness) -> str:
    round = witness.round
    values = (witness.goal.name, round.server_seed, round.client_seed, str(round.nonce))
    return json.dumps(dict(zip(_FIELDS, values, strict=True)))


def stored_witnesses(spec: Spec) -> list[Witness]:
    """The spec's own witnesses, which must hold, and those of its parents that still do."""
    found: dict[str, Witness] = {}
    for spec_file in spec.lineage:
        for place, line in _lines(witness_path(spec_file)):
            try:
                witness = _proved(spec, line)
            except OracleError as error:
                if spec_file == spec.lineage[0]:
                    raise InvalidSpec(f"{place}: {error}") from None
            else:
                found.setdefault(witness_line(witness), witness)
    return list(found.values())


def save_witness(spec: Spec, witness: Witness) -> None:
    path, line = witness_path(spec.lineage[0]), witness_line(witness)
    lines = [known for _, known in _lines(path)]
    if line not in lines:
        write_whole(path, "".join(f"{each}\n" for each in (*lines, line)).encode())


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    text = read_text(path) if path.exists() else ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield f"{path}:{number}", line


def _proved(spec: Spec, line: str) -> Witness:
    try:
        name, server_seed, client_seed, nonce = map(json.loads(line).__getitem__, _FIELDS)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise OracleError(f"a witness is a JSON object with {', '.join(_FIELDS)}") from None
    goal = goal_named(spec, str(name))
    round = Round(
        read_seed(server_seed, "server_seed"),
        read_seed(client_seed, "client_seed"),
        read_nonce(nonce),
    )
    if not goal.is_hit(spec, round):
        raise OracleError(
            f"these seeds are no witness of {goal.name} under {spec.id}; if the rules have "
            "changed, remove the line and search again"
        )
    return Witness(goal, round)
