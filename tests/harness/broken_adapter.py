"""A right limbo/betkyo adapter that goes wrong on purpose: broken_adapter.py DEFECT WHEN [FILE].

WHEN is a nonce, `hello` or `always`. FILE receives the ids of this process and of its children.
"""

import hmac
import json
import math
import os
import signal
import sys
import time

DEFECT, WHEN = sys.argv[1:3]
ON_WINDOWS = sys.platform == "win32"


def shown(server_seed, client_seed, nonce):
    digest = hmac.digest(server_seed.encode(), f"{client_seed}-{int(nonce)}-0".encode(), "sha256")
    u = int.from_bytes(digest[:8], "big") / 2**64
    return min(max(math.floor(0.99 / (1 - u) * 100), 100), 10**6) / 100


def write(text):
    os.write(1, text if isinstance(text, bytes) else text.encode())


def record(*pids):
    with open(sys.argv[3], "a") as file:
        print(*pids, file=file)


def start_children():
    import subprocess

    sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
    detached = (
        {"creationflags": subprocess.DETACHED_PROCESS}
        if ON_WINDOWS
        else {"start_new_session": True}
    )
    children = [subprocess.Popen(sleeper), subprocess.Popen(sleeper, **detached)]
    record(os.getpid(), *(child.pid for child in children))


def misbehave(seq, line):
    answer = f'{{"seq": {seq}, "output": %s}}\n'
    replies = {
        "stray-print": f"debug: starting\n{line}",
        "stray-json": f'{{"level": "info"}}\n{line}',
        "duplicate": line + line,
        "misnumbered": line.replace(f'"seq": {seq}', f'"seq": {seq + 7}'),
        "stale-number": line.replace(f'"seq": {seq}', f'"seq": {seq - 1}'),
        "text-number": line.replace(f'"seq": {seq}', f'"seq": "{seq}"'),
        "no-newline": line.strip(),
        "no-answer": f'{{"seq": {seq}}}\n',
        "two-answers": line.replace("{", '{"error": "both", ', 1),
        "null-fields": line.replace("{", '{"error": null, "reject": null, ', 1),
        "blank-lines": f"\n\r\n{line.strip()}\r\n\n",
        "not-utf8": b"\xff\xfe\n",
        "nan": answer % "NaN",
        "null": answer % "null",
        "true": answer % "true",
        "huge-exponent": answer % "1e999999999",
        "huger-exponent": answer % '"1e99999999999999999999"',
        "huge-integer": answer % ("9" * 100_000),
        "huge-text": answer % json.dumps("x" * 1_000_000),
        "deep-list": answer % ("[" * 200_000 + "]" * 200_000),
        "wrong": answer % '"0.5"',
        **{k: json.dumps({"seq": seq, k: "no"}) + "\n" for k in ("error", "reject", "unsupported")},
    }
    if DEFECT in replies:
        write(replies[DEFECT])
    elif DEFECT == "late-duplicate":
        write(line)
        time.sleep(0.1)
        write(line)
    elif DEFECT == "crash":
        sys.exit("it fell over")
    elif DEFECT == "silent-exit":
        sys.exit(0)
    elif DEFECT == "killed":
        if ON_WINDOWS:
            os._exit(0xC0000005 - 2**32)
        os.kill(os.getpid(), signal.SIGKILL)
    elif DEFECT == "no-flush":
        sys.stdout = open(1, "w", buffering=1 << 16, closefd=False)  # noqa: SIM115
        print(line, end="")
    elif DEFECT == "stderr-flood":
        for _ in range(2_000):
            os.write(2, b"e" * 50_000)
        write(line)
    elif DEFECT in ("endless-line", "endless-blanks", "endless-stderr"):
        while True:
            os.write(1 + DEFECT.endswith("err"), (b"\n" if "blanks" in DEFECT else b"x") * 4096)
    elif DEFECT == "children":
        start_children()
        write(line)
    elif DEFECT == "children-then-crash":
        start_children()
        sys.exit(1)
    elif DEFECT in ("hang", "closed-output", "children-then-hang"):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        if DEFECT == "closed-output":
            os.close(1)
        if DEFECT == "children-then-hang":
            start_children()
        time.sleep(600)
    else:
        raise ValueError(DEFECT)


for request in map(json.loads, sys.stdin):
    is_hello = request["op"] == "hello"
    output = {"name": "broken", "ops": ["limbo.round"]} if is_hello else shown(**request["input"])
    line = json.dumps({"seq": request["seq"], "output": output}) + "\n"
    if WHEN in (("hello",) if is_hello else ("always", request["input"]["nonce"])):
        misbehave(request["seq"], line)
    else:
        write(line)
