"""A child process that can neither block the harness, fill its memory nor outlive it."""

import signal
import sys
import time
from collections.abc import Sequence

from oracle._core.errors import quote
from oracle._harness.transport.protocol import MAX_REPLY_BYTES, Broken, NeverStarted

if sys.platform == "win32":
    from oracle._harness.transport.windows import WindowsProcess as Process
    from oracle._harness.transport.windows import WindowsProcessTree as ProcessTree
else:
    from oracle._harness.transport.posix import PosixProcess as Process
    from oracle._harness.transport.posix import PosixProcessTree as ProcessTree

__all__ = ["Child", "ProcessTree", "TimedOut", "describe_exit"]

_KEPT_STDERR_BYTES = 2_000
_POLL_SECONDS = 0.1
_EXIT_SECONDS = 0.5
_STDOUT = 1


class TimedOut(Broken):
    """The deadline passed first."""


class Child:
    """A process whose output is read by lines, under deadlines and limits of size."""

    def __init__(self, command: Sequence[str], tree: ProcessTree) -> None:
        self._is_printing = True
        self._stderr_tail = b""
        self.unread = bytearray()
        """Standard output that has arrived and was not yet taken."""
        try:
            self._process = Process(command, tree, self._on_output)
        except OSError as error:
            hint = "; give each word as its own argument" if " " in command[0] else ""
            raise NeverStarted(f"cannot run {quote(command[0])}: {error.strerror}{hint}") from None

    def send(self, data: bytes) -> None:
        """Writes to its input. What the pipe has no room for goes out while a reply is awaited."""
        self._process.send(data)

    def end_input(self) -> None:
        self._process.end_input()

    def read_line(self, deadline: float) -> bytes:
        while (end := self.unread.find(b"\n")) < 0:
            if not self._receive(deadline):
                if not self.unread.strip():
                    raise Broken(self._how_it_ended())
                self.unread += b"\n"
        line = bytes(self.unread[:end])
        del self.unread[: end + 1]
        return line

    def read_to_end(self, deadline: float) -> int:
        """Gathers the output in `unread` until the process exits, and returns its status."""
        while self._receive(deadline):
            pass
        if (status := self._status(deadline)) is None:
            raise TimedOut
        return status

    def take_stderr(self) -> str:
        """The end of what it wrote there since the last call."""
        tail, self._stderr_tail = self._stderr_tail, b""
        return tail.decode(errors="replace").replace("\r\n", "\n").strip()

    def kill(self) -> None:
        self._process.kill()

    def _on_output(self, stream: int, data: bytes) -> None:
        """Takes what the process wrote. Empty data is the end of the stream."""
        if stream != _STDOUT:
            self._stderr_tail = (self._stderr_tail + data)[-_KEPT_STDERR_BYTES:]
        elif data:
            self.unread += data
        else:
            self._is_printing = False

    def _receive(self, deadline: float) -> bool:
        """Waits for more standard output. False once there will be none."""
        before, process = len(self.unread), self._process
        if before > MAX_REPLY_BYTES:
            raise Broken(f"printed more than {MAX_REPLY_BYTES:,} bytes as one reply")
        while self._is_printing and len(self.unread) == before:
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimedOut
            # A process that it started may hold the pipe open after it has exited.
            is_quiet = not process.pump(min(left, _POLL_SECONDS))
            if is_quiet and process.status() is not None and not process.pump(0):
                self._is_printing = False
        return len(self.unread) > before

    def _status(self, deadline: float) -> int | None:
        """The exit status, if it comes in time. Standard error is read, so that it cannot fill."""
        while (status := self._process.status()) is None and time.monotonic() < deadline:
            self._process.pump(0.001)
        self._process.pump(0)
        return status

    def _how_it_ended(self) -> str:
        status = self._status(time.monotonic() + _EXIT_SECONDS)
        ending = "closed its standard output" if status is None else describe_exit(status)
        return f"{ending} before it replied"


def describe_exit(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    # Windows reports a crash as a status such as 0xC0000005, which is looked up in hexadecimal.
    return f"exited with status 0x{status:X}" if status >= 2**31 else f"exited with status {status}"
