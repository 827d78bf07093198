"""An implementation out of reach: a file of requests goes out, and a file of replies comes back."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from oracle._core.errors import OracleError
from oracle._harness.transport.protocol import (
    HELLO_LINE,
    MAX_REPLY_BYTES,
    Broken,
    Hello,
    Implementation,
    NeverStarted,
    Reply,
    parse_line,
    read_hello,
    read_reply,
    request_line,
)
from oracle._vectors.model import Case, Suite

MAX_REPLIES_BYTES = 32 << 20
_MOST_WARNINGS = 5


def _numbers(suites: Sequence[Suite]) -> dict[str, int]:
    """Each case's seq: its place in the whole suites, which is the same under every filter."""
    cases = (case for suite in suites for case in suite.cases)
    return {case.id: seq for seq, case in enumerate(cases, 1)}


def requests_file(suites: Sequence[Suite], cases: Sequence[Case]) -> bytes:
    numbers = _numbers(suites)
    return HELLO_LINE + b"".join(request_line(numbers[case.id], case) for case in cases)


class RepliesFile(Implementation):
    def __init__(self, path: Path, suites: Sequence[Suite]) -> None:
        super().__init__()
        self._path, self._suites = path, suites
        self._numbers = _numbers(suites)
        self._lines: dict[int, bytes] = {}
        self._repeated: dict[int, int] = {}

    def start(self) -> Hello:
        with self._path.open("rb") as file:
            content = file.read(MAX_REPLIES_BYTES + 1)
        if len(content) > MAX_REPLIES_BYTES:
            raise OracleError(f"{self._path} has more than {MAX_REPLIES_BYTES:,} bytes")
        self._index(content)
        if not self._lines:
            why = f": {self.warnings[0]}" if self.warnings else ""
            raise NeverStarted(f"{self._path} holds no replies{why}")
        if 0 not in self._lines:
            ops = frozenset(case.op for suite in self._suites for case in suite.cases)
            return Hello(self._path.name, ops, rejects=False)
        try:
            return read_hello(read_reply(parse_line(self._lines[0])))
        except Broken as broken:
            raise NeverStarted(f"{self._path}: the implementation {broken}") from None

    def ask(self, case: Case) -> Reply:
        seq = self._numbers[case.id]
        if seq in self._repeated:
            return Reply("error", f"line {self._repeated[seq]} is a second reply with seq {seq}")
        if seq not in self._lines:
            return Reply(
                "missing", "the file has no reply; grade with the requests' specs and filters"
            )
        try:
            return read_reply(parse_line(self._lines[seq]))
        except Broken as broken:
            return Reply("error", f"the implementation {broken}")

    def _index(self, content: bytes) -> None:
        strays = 0
        for number, line in enumerate(BytesIO(content), 1):
            if not line.strip():
                continue
            try:
                if len(line) > MAX_REPLY_BYTES:
                    raise Broken(f"printed more than {MAX_REPLY_BYTES:,} bytes as one reply")
                seq = parse_line(line)["seq"]
                if not 0 <= seq <= len(self._numbers):
                    raise Broken("replied with a seq that no request has")
            except Broken as broken:
                strays += 1
                if strays <= _MOST_WARNINGS:
                    self.warnings.append(f"{self._path}:{number}: the implementation {broken}")
                continue
            if seq in self._lines:
                self._repeated[seq] = number
            self._lines[seq] = line
        if strays > _MOST_WARNINGS:
            self.warnings.append(f"{self._path}: {strays:,} lines in all are no replies")
