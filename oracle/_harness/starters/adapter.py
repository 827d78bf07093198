"""An odds-oracle adapter. Check it with:

odds-oracle check --spec limbo/betkyo -- python3 adapter.py
"""

import hmac
import json
import math
import sys
from collections.abc import Callable
from typing import Any


def limbo_round(server_seed: str, client_seed: str, nonce: str) -> Any:
    """The multiplier shown, as a number or as text. The nonce is decimal text, below 2**64."""
    # FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
    message = f"{client_seed}-{int(nonce)}-0"
    digest = hmac.digest(server_seed.encode(), message.encode(), "sha256")
    u = int.from_bytes(digest[:8], "big") / 2**64
    hundredths = math.floor(0.99 / (1 - u) * 100) if u < 1 else math.inf
    return min(max(hundredths, 100), 1_000_000) / 100


# To offer another operation, add a function that takes its input's fields.
OPERATIONS: dict[str, Callable[..., Any]] = {"limbo.round": limbo_round}
# Set this to True once your code raises ValueError on invalid input, to run the invalid tier.
REJECTS = False


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] == "hello":
        return {"output": {"name": "my-adapter", "ops": list(OPERATIONS), "rejects": REJECTS}}
    if request["op"] not in OPERATIONS:
        return {"unsupported": request["op"]}
    try:
        return {"output": OPERATIONS[request["op"]](**request["input"])}
    except ValueError as error:
        return {"reject": str(error)}
    except Exception as error:
        return {"error": repr(error)}


if __name__ == "__main__":
    replies, sys.stdout = sys.stdout, sys.stderr  # so that a print in your code does no harm
    for line in sys.stdin:
        request = json.loads(line)
        reply = {"seq": request["seq"], **reply_to(request)}
        print(json.dumps(reply, default=str), file=replies, flush=True)
