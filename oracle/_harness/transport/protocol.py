"""The adapter protocol's lines, and what every way of reaching an implementation offers."""

import json
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from oracle._core.errors import OracleError, quote
from oracle._harness.serve import PROTOCOL
from oracle._vectors.model import Case

MAX_REPLY_BYTES = 2 << 20
HELLO_LINE = json.dumps({"seq": 0, "op": "hello", "input": {"protocol": PROTOCOL}}).encode() + b"\n"

ReplyKind = Literal["output", "reject", "unsupported", "error", "broken", "missing"]
"""The protocol's four replies; `broken` where the exchange failed, `missing` where none was had."""

_MESSAGES = ("reject", "unsupported", "error")
_MAX_MESSAGE_LENGTH = 500
# A number keeps its text: it compares by value, and 1e999999999 must not be expanded.
_decode = json.JSONDecoder(parse_float=str, parse_constant=str).decode


class Broken(Exception):
    """The exchange failed. The message says what the implementation did."""


class NeverStarted(OracleError):
    """The implementation could not be brought to take any request."""


@dataclass(frozen=True)
class Hello:
    name: str
    ops: frozenset[str]
    rejects: bool
    about: Mapping[str, Any] = field(default_factory=dict)
    """The whole reply, with any limits that it declares."""


@dataclass(slots=True)
class Reply:
    kind: ReplyKind
    value: Any
    """The output, or a message."""
    stderr: str = ""


class Implementation(ABC):
    """The code under test, however it is reached."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.late_error: str | None = None
        """What `ask` or `finish` found to be wrong with the reply before, after it was graded."""

    @abstractmethod
    def start(self) -> Hello: ...

    @abstractmethod
    def ask(self, case: Case) -> Reply:
        """Sends the case's spec, operation and input; never its answer."""

    def finish(self) -> None:  # noqa: B027
        """Ends an exchange that ran its course."""

    def close(self) -> None:  # noqa: B027
        """Leaves no process behind, however the run ended."""


def request_line(seq: int, case: Case) -> bytes:
    request = {"seq": seq, "spec": case.spec, "op": case.op, "input": case.input}
    return json.dumps(request).encode() + b"\n"


def excerpt(line: bytes) -> str:
    return quote(line.strip().decode(errors="backslashreplace"))


def shortened(text: str) -> str:
    if len(text) <= _MAX_MESSAGE_LENGTH:
        return text
    return f"{text[:_MAX_MESSAGE_LENGTH]}... ({len(text):,} characters)"


def parse_line(line: bytes) -> dict[str, Any]:
    """The line as an object that has a seq."""
    try:
        message = _decode(line.removeprefix(BOM_UTF8).decode())
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or "seq" not in message:
        raise Broken(
            f"printed {excerpt(line)}, which is no reply: a reply is one line of JSON with a seq, "
            "and anything else belongs on standard error"
        )
    if type(message["seq"]) is not int:
        raise Broken(f"replied {excerpt(line)}, whose seq is not the request's whole number")
    return message


def read_reply(message: dict[str, Any]) -> Reply:
    # Typed languages write the unused fields as null.
    kinds = [kind for kind in _MESSAGES if message.get(kind) is not None]
    if not kinds and "output" in message:
        return Reply("output", message["output"])
    if len(kinds) != 1 or message.get("output") is not None:
        raise Broken("sent a reply without exactly one of output, reject, unsupported and error")
    if not isinstance(message[kinds[0]], str):
        raise Broken(f"sent a reply whose {kinds[0]} is not a message in text")
    return Reply(cast(ReplyKind, kinds[0]), shortened(message[kinds[0]]))


def read_hello(reply: Reply) -> Hello:
    about = reply.value if isinstance(reply.value, dict) else {}
    ops = about.get("ops")
    if not isinstance(ops, list) or not all(isinstance(op, str) for op in ops):
        said = f" with {reply.kind} {quote(reply.value)}" if reply.kind != "output" else ""
        raise Broken(
            f"answered hello{said} without a list of ops; the reply looks like "
            '{"seq": 0, "output": {"name": "mine", "ops": ["limbo.round"]}}'
        )
    name = about.get("name")
    name = shortened(name) if name and isinstance(name, str) else "the adapter"
    return Hello(name, frozenset(ops), about.get("rejects") is True, about)
