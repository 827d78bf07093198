"""One long-lived process that speaks the protocol, restarted whenever an exchange fails."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from oracle._harness.transport.process import Child, ProcessTree, TimedOut, describe_exit
from oracle._harness.transport.protocol import (
    HELLO_LINE,
    Broken,
    Hello,
    Implementation,
    NeverStarted,
    Reply,
    excerpt,
    parse_line,
    read_hello,
    read_reply,
    request_line,
)
from oracle._vectors.model import Case

_LEAST_START_SECONDS = 5.0
_GRACE_SECONDS = 1.0
_MOST_LINES_BEFORE_HELLO = 100


class Adapter(Implementation):
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        super().__init__()
        self._command, self._timeout = command, timeout
        self._tree = ProcessTree()
        self._child: Child | None = None
        self._seq = 0
        self._answered = 0
        """The seq that the running process answered last."""

    def start(self) -> Hello:
        self._child = child = Child(self._command, self._tree)
        self._answered = 0
        child.send(HELLO_LINE)
        seconds = max(self._timeout, _LEAST_START_SECONDS)
        stray_lines: list[bytes] = []
        try:
            hello = self._await_hello(child, time.monotonic() + seconds, stray_lines)
        except Broken as broken:
            what = _explain(broken, child, seconds)
            if stray_lines:
                what += f"; it had printed {excerpt(stray_lines[0])}, which is no reply"
            stderr = child.take_stderr()
            self.close()
            said = f"\nIts standard error ended with:\n{stderr}" if stderr else ""
            raise NeverStarted(f"the adapter never started: it {what}{said}") from None
        if stray_lines and not self._seq:
            self.warnings.append(
                f"the adapter printed {excerpt(stray_lines[0])} before its hello reply; anything "
                "but replies belongs on standard error"
            )
        return hello

    def ask(self, case: Case) -> Reply:
        if self._child is None:
            self.start()
        child = self._child
        assert child
        self._seq += 1
        child.send(request_line(self._seq, case))
        try:
            reply = read_reply(self._await(child))
            if child.unread.strip():
                raise Broken(_extra_output(child))
        except Broken as broken:
            what = _explain(broken, child, self._timeout)
            reply = Reply("broken", f"the adapter {what}", child.take_stderr())
            self.close()
            return reply
        self._answered = self._seq
        reply.stderr = child.take_stderr()
        return reply

    def finish(self) -> None:
        if (child := self._child) is None:
            return
        child.end_input()
        try:
            if status := child.read_to_end(time.monotonic() + _GRACE_SECONDS):
                self.warnings.append(f"at the end of its input the adapter {describe_exit(status)}")
        except Broken:
            self.warnings.append("the adapter did not stop at the end of its input, and was killed")
        if child.unread.strip() and self._answered:
            self.late_error = f"the adapter {_extra_output(child)}"

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None
        self._tree.kill_remaining()

    def _await_hello(self, child: Child, deadline: float, stray_lines: list[bytes]) -> Hello:
        """The reply to hello. Lines before it are set aside, as npm and the like print some."""
        while len(stray_lines) < _MOST_LINES_BEFORE_HELLO:
            line = _next_line(child, deadline)
            try:
                message = parse_line(line)
            except Broken:
                stray_lines.append(line[:200])
                continue
            if message["seq"] != 0:
                raise Broken(f"answered hello with {excerpt(line)}, whose seq is not 0")
            return read_hello(read_reply(message))
        raise Broken(f"printed {len(stray_lines)} lines and no reply to hello")

    def _await(self, child: Child) -> dict[str, Any]:
        deadline = time.monotonic() + self._timeout
        line = _next_line(child, deadline)
        message = parse_line(line)
        if message["seq"] == self._seq:
            return message
        # The last seq again is a duplicate if the right reply follows, and misnumbered if not.
        if message["seq"] == self._answered:
            with suppress(Broken):
                soon = min(deadline, time.monotonic() + _GRACE_SECONDS)
                if (message := parse_line(_next_line(child, soon)))["seq"] == self._seq:
                    if not self._answered:
                        raise Broken
                    self.late_error = f"the adapter replied a second time: {excerpt(line)}"
                    return message
        raise Broken(f"answered request {self._seq} with another seq: {excerpt(line)}")


def _next_line(child: Child, deadline: float) -> bytes:
    while not (line := child.read_line(deadline)).strip():
        pass
    return line


def _extra_output(child: Child) -> str:
    return f"printed more after its reply: {excerpt(bytes(child.unread))}"


def _explain(broken: Broken, child: Child, seconds: float) -> str:
    """What the adapter did. After a silence, its input is ended, which frees a buffered reply."""
    if not isinstance(broken, TimedOut):
        return str(broken)
    silence = f"timed out after {seconds:g} s"
    if child.unread.strip():
        return f"{silence} with {excerpt(bytes(child.unread))} unfinished: end it with a newline"
    child.end_input()
    with suppress(Broken):
        _next_line(child, time.monotonic() + _GRACE_SECONDS / 2)
        return (
            f"{silence} and replied just after its input ended: flush standard output after each "
            "reply and read one line at a time, or raise --timeout if it is only slow"
        )
    return f"{silence}: flush standard output after each reply, or raise --timeout if it is slow"
