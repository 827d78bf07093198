"""The oracle itself as an adapter."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from decimal import Decimal
from typing import BinaryIO

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._rules.fields import Json
from oracle._rules.games import operation_named, operations_of
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_operations, built_in_paths, load_spec

PROTOCOL = 1
MAX_REQUEST_BYTES = 1 << 20


def serve(
    requests: BinaryIO,
    replies: BinaryIO,
    own_specs: Sequence[Spec],
    at_work: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> None:
    """Answers one line with one line until the input ends, working out each within `at_work`."""
    by_id = {spec.id: spec for spec in own_specs}
    while line := requests.readline(MAX_REQUEST_BYTES + 1):
        if len(line) > MAX_REQUEST_BYTES:
            while line and not line.endswith(b"\n"):
                line = requests.readline(MAX_REQUEST_BYTES)
            reply = {"seq": None, "error": f"a request has at most {MAX_REQUEST_BYTES:,} bytes"}
        elif line.strip():
            with at_work():
                reply = _reply(line, by_id)
        else:
            continue
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _reply(line: bytes, own_specs: dict[str, Spec]) -> Json:
    try:
        request = json.loads(line, parse_float=Decimal, parse_constant=str)
    except (ValueError, ArithmeticError, RecursionError) as error:
        return {"seq": None, "error": f"the request is not JSON that can be read: {error}"}
    if not isinstance(request, dict) or not isinstance(request.get("seq"), int):
        return {"seq": None, "error": "a request is an object with a whole number as its seq"}
    return {"seq": request["seq"], **_respond(request, own_specs)}


def _respond(request: Json, own_specs: dict[str, Spec]) -> Json:
    op, name = str(request.get("op")), str(request.get("spec"))
    if op == "hello":
        own = (each for spec in own_specs.values() for each in operations_of(spec))
        ops = list(dict.fromkeys((*built_in_operations(), *own)))
        return {"output": {"name": "odds-oracle", "ops": ops, "rejects": True}}
    known = [*own_specs, *built_in_paths()]
    if name not in known:
        return {"unsupported": f"unknown spec {quote(name)}; {suggest(name, known)}"}
    spec = own_specs.get(name) or load_spec(name)
    try:
        operation = operation_named(spec, op)
    except InvalidInput as error:
        return {"unsupported": str(error)}
    try:
        return {"output": operation.answer(spec, request.get("input")).output}
    except InvalidInput as error:
        return {"reject": str(error)}
