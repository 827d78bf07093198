"""A one-function Limbo verifier for limbo/betkyo. With --exact it computes in fractions."""

import hmac
import json
import math
import sys
from fractions import Fraction

NUMBER = Fraction if "--exact" in sys.argv else float


def limbo_round(server_seed: str, client_seed: str, nonce: str) -> float:
    digest = hmac.digest(server_seed.encode(), f"{client_seed}-{int(nonce)}-0".encode(), "sha256")
    u = NUMBER(int.from_bytes(digest[:8], "big")) / 2**64
    hundredths = math.floor(NUMBER("0.99") / (1 - u) * 100) if u < 1 else math.inf
    return min(max(hundredths, 100), 1_000_000) / 100


for request in map(json.loads, sys.stdin):
    hello = {"name": "limbo.py", "ops": ["limbo.round"]}
    output = hello if request["op"] == "hello" else limbo_round(**request["input"])
    print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
