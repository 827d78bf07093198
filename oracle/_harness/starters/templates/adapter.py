# An odds-oracle adapter. Check it with:
# <usage>
#   odds-oracle check --spec limbo/betkyo -- python3 adapter.py
# </usage>

import hmac
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable
from decimal import Context
from fractions import Fraction
from typing import Any


# <functions>
def limbo_round(server_seed: str, client_seed: str, nonce: str) -> Any:
    """The multiplier shown, as a number or as text. The nonce is decimal text, below 2**64."""
    # FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
    message = f"{client_seed}-{int(nonce)}-0"
    digest = hmac.digest(server_seed.encode(), message.encode(), "sha256")
    u = int.from_bytes(digest[:8], "big") / 2**64
    hundredths = math.floor(0.99 / (1 - u) * 100) if u < 1 else math.inf
    return min(max(hundredths, 100), 1_000_000) / 100
    # </functions>


# Each key is an operation, or a spec and an operation with a space between them.
OPERATIONS: dict[str, Callable[..., Any]] = {
    # <table>
    "limbo.round": limbo_round,
    # </table>
}
# Set this to True once your code raises ValueError on invalid input, to run the invalid tier.
REJECTS = False
# Say what your code does not do, as in "domain": ["nonce < 2^53"]. Such cases count as not tested.
LIMITS: dict[str, list[str]] = {"domain": [], "skip_flags": [], "tolerance": []}

# The rest speaks the protocol, and needs no change. For a case that your code cannot take, raise
# NotImplementedError: it counts as not tested.


def to_float(text: Any) -> Any:
    """Decimal text, a fraction such as "36/37" or a list of them, as floats."""
    if isinstance(text, list):
        return [to_float(each) for each in text]
    try:
        return None if text is None else float(Fraction(text))
    except (ValueError, TypeError, ArithmeticError):
        return math.nan


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    spec, op, given = request.get("spec"), request["op"], request["input"]
    if op == "hello":
        ops = [key.split(" ")[-1] for key in OPERATIONS]
        return {"output": {"name": "my-adapter", "ops": ops, "rejects": REJECTS, **LIMITS}}
    operation = OPERATIONS.get(f"{spec} {op}") or OPERATIONS.get(op)
    if operation is None:
        return {"unsupported": f"no function for {op} under {spec}"}
    if isinstance(given.get("nonce"), str):
        given["nonce"] = re.sub("^0+(?=[0-9]+$)", "", given["nonce"])
    try:
        return {"output": operation(**given)}
    except NotImplementedError as error:
        return {"unsupported": str(error)}
    except ValueError as error:
        return {"reject": str(error)}
    except Exception as error:
        return {"error": repr(error)}


def as_json(value: Any) -> Any:
    if isinstance(value, Fraction):
        value = Context(prec=100).divide(value.numerator, value.denominator)
    if isinstance(value, (bytes, bytearray)):
        return value.hex()
    return list(value) if isinstance(value, Iterable) else str(value)


if __name__ == "__main__":
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that a print in your code does no harm
    sys.stdout = sys.stderr
    for line in sys.stdin:
        request = json.loads(line)
        reply = {"seq": request["seq"], **reply_to(request)}
        print(json.dumps(reply, default=as_json), file=replies, flush=True)
