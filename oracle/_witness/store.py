"""Witnesses kept beside their spec, one JSON object a line, and proved again whenever read."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oracle._core.errors import InvalidSpec, OracleError
from oracle._core.files import read_text, write_whole
from oracle._rules.source.operations import round_input, round_of, seed_fields
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_paths
from oracle._witness.goals import goal_named
from oracle._witness.search import Witness


def witness_path(spec_file: Path) -> Path:
    return spec_file.with_suffix(".witnesses.jsonl")


def witness_line(spec: Spec, witness: Witness) -> str:
    return json.dumps({"goal": witness.goal.name, **round_input(spec.seeds, witness.round)})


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
                found.setdefault(witness_line(spec, witness), witness)
    return list(found.values())


def built_in_rounds(spec: Spec) -> Iterator[Round]:
    """The seeds of every built-in witness that has this spec's seed fields."""
    fields = seed_fields(spec.seeds)
    for path in built_in_paths().values():
        for _, line in _lines(witness_path(path)):
            given = {field.name: field.default for field in fields} | json.loads(line)
            with suppress(OracleError, KeyError):
                yield round_of(
                    spec.seeds, {f.name: f.read(spec, given[f.name], {}) for f in fields}
                )


def save_witness(spec: Spec, witness: Witness) -> None:
    path, line = witness_path(spec.lineage[0]), witness_line(spec, witness)
    lines = [known for _, known in _lines(path)]
    if line not in lines:
        write_whole(path, "".join(f"{each}\n" for each in (*lines, line)).encode())


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    text = read_text(path) if path.exists() else ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield f"{path}:{number}", line


def _proved(spec: Spec, line: str) -> Witness:
    fields = seed_fields(spec.seeds)
    try:
        given = {field.name: field.default for field in fields if field.optional} | json.loads(line)
        name, spelt = given["goal"], [(field, given[field.name]) for field in fields]
    except (ValueError, KeyError, TypeError, RecursionError):
        names = ", ".join(field.name for field in fields)
        raise OracleError(f"a witness is a JSON object with goal, {names}") from None
    goal = goal_named(spec, str(name))
    round = round_of(spec.seeds, {f.name: f.read(spec, value, {}) for f, value in spelt})
    if not goal.is_hit(spec, round):
        raise OracleError(
            f"these seeds are no witness of {goal.name} under {spec.id}; if the rules have "
            "changed, remove the line and search again"
        )
    return Witness(goal, round)
