"""Asking the JavaScript engine and the oracle the same questions, valid or not."""

import json
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, Decimal, InvalidOperation
from pathlib import Path
from random import Random

from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of
from oracle._verifier.bundle import script
from oracle.api import InvalidInput, OracleError, cases, evaluate, spec_ids

CASINO_IDS = [each for each in spec_ids() if not each.startswith("gacha/")]
COVERED = {"commit", "digest", "round", "layout", "from_digest", "previous", "multiplier", "payout"}
# Each call names a spec by its place, and a member of its game. A rejection gives its own fields.
_DRIVER = """
const games = SPECS.map((spec) => loadGame(spec.rules));
const replies = CALLS.map(([place, member, ...given]) => {
  try {
    const value = games[place][member];
    return { output: typeof value === "function" ? value(...given) : value };
  } catch (error) {
    if (!(error instanceof Rejection)) return { error: error.stack.split("\\n", 3).join("") };
    return { reject: error.message, field: error.field };
  }
});
console.log(JSON.stringify(replies));
"""


@dataclass
class Question:
    op: str
    input: dict
    answer: object
    """What the oracle gives, or None where it rejects the input."""


def unusual_specs():
    """By name, the YAML of each spec in engine_specs.yaml."""
    documents = (Path(__file__).parent / "engine_specs.yaml").read_text("utf-8").split("\n--- # ")
    specs = {}
    for name, text in (document.split("\n", 1) for document in documents[1:]):
        usual = {"game": "g", "seeds": '{message: "{client_seed}:{nonce}:{cursor}"}'}
        missing = [key for key in usual if not re.search(f"^({key}|extends):", text, re.M)]
        specs[name] = "".join(f"{key}: {usual[key]}\n" for key in missing) + text
    return specs


def run_engine(specs, calls, node="node"):
    """The engine's reply to each `(place of the spec, member of its game, *arguments)`."""
    program = script("engine/engine.js", specs)
    program += f"const CALLS = JSON.parse({json.dumps(json.dumps(calls))});{_DRIVER}"
    done = subprocess.run([node], input=program, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


def covered_operations(spec):
    return {op: each for op, each in operations_of(spec).items() if op.split(".")[1] in COVERED}


def case_questions(spec):
    ops = covered_operations(spec)
    return [Question(case.op, case.input, case.output) for case in cases(spec) if case.op in ops]


def random_questions(spec, count):
    """For each operation, so many inputs made for it, and as many with one field spoilt."""
    random, questions = Random(0), []
    for op, operation in covered_operations(spec).items():
        inputs = []
        for _ in range(count):
            with suppress(OracleError):
                inputs.append(make_fields(random.randint, spec, operation.fields))
        inputs += [_spoilt(random, each, random.choice(inputs)) for each in inputs if each]
        for input in inputs:
            if op.endswith(".previous") and isinstance(input.get("steps"), int):
                input["steps"] %= 50
            try:
                questions.append(Question(op, input, evaluate(spec, op, input)))
            except InvalidInput:
                questions.append(Question(op, input, None))
    return questions


def _spoilt(random, input, other):
    name = random.choice(list(input))
    choices = [other.get(name), None, *[_nearby(random, input[name])] * 4]
    return input | {name: random.choice(choices)}


def _nearby(random, value):
    if isinstance(value, list) and value:
        at = random.randrange(len(value))
        changed = [*value[:at], _nearby(random, value[at]), *value[at + 1 :]]
        repeated = [*value[:at], value[0], *value[at + 1 :]]
        return random.choice([changed, repeated, value[:-1], value + value[:1], value[::-1], []])
    if isinstance(value, bool | list):
        return not value
    if isinstance(value, int):
        return value + random.choice([-2, -1, 1, 2])
    with suppress(InvalidOperation):
        if len(value) < 16:
            return str(Decimal(value) + Decimal(random.choice(["-1", "1", "0.01", "-0.005"])))
    return random.choice([value.swapcase(), value[:-1], f" {value}", f"{value}é"])


def agree(engines, oracles):
    """Decimals agree by value, to the 30 digits that the oracle gives if it does not give all."""
    if engines == oracles:
        return True
    texts = (engines, oracles)
    if not all(
        isinstance(text, str) and re.fullmatch(r"\d+(\.\d+)?(e[+-]?\d+)?", text) for text in texts
    ):
        return False
    return Decimal(oracles) in (Decimal(engines), Context(prec=30).create_decimal(engines))


def disagreements(asked, node="node"):
    """For each `(spec, questions)`, a list of the places where the engine differs."""
    calls = []
    for place, (_, questions) in enumerate(asked):
        calls.append((place, "operations"))
        calls += [(place, "answer", each.op, each.input) for each in questions]
    replies = iter(run_engine([spec for spec, _ in asked], calls, node))
    found = []
    for spec, questions in asked:
        offered, wanted = sorted(next(replies)["output"]), sorted(covered_operations(spec))
        found.append([] if offered == wanted else [f"the engine has {offered}, not {wanted}"])
        for each, reply in zip(questions, replies, strict=False):
            if "error" in reply or not agree(reply.get("output"), each.answer):
                found[-1].append(f"{each.op} {each.input}: {each.answer!r}, but the engine {reply}")
    return found
