"""A child process that can neither block the harness, fill its memory nor outlive it."""

import os
import select
import signal
import subprocess
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from oracle._core.errors import quote
from oracle._harness.transport.protocol import MAX_REPLY_BYTES, Broken, NeverStarted

_CHUNK_BYTES = 1 << 16
_KEPT_STDERR_BYTES = 2_000
_POLL_SECONDS = 0.1
_EXIT_SECONDS = 0.5
_MOST_SWEEPS = 20


class TimedOut(Broken):
    pass


class Family:
    """The processes of one run. Each inherits a mark, by which one that detached is found."""

    def __init__(self) -> None:
        self._mark = f"ODDS_ORACLE_RUN_{uuid.uuid4().hex}"
        self.environment = {**os.environ, self._mark: "1"}

    def sweep(self) -> None:
        """Only Linux shows environments in /proc; elsewhere the process group has to do."""
        for _ in range(_MOST_SWEEPS):
            found = False
            for path in Path("/proc").glob("[0-9]*"):
                with suppress(OSError):
                    if self._mark.encode() in (path / "environ").read_bytes():
                        os.kill(int(path.name), signal.SIGKILL)
                        found = True
            if not found:
                return
            time.sleep(0.01)


class Child:
    def __init__(self, command: Sequence[str], family: Family) -> None:
        if os.name != "posix":
            raise NeverStarted(
                "running a command needs Linux, macOS or WSL; here, use --write-requests and "
                "--replies"
            )
        pipe = subprocess.PIPE
        try:
            self._process = process = subprocess.Popen(
                command, 0, None, pipe, pipe, pipe, env=family.environment, start_new_session=True
            )
        except OSError as error:
            hint = "; give each word as its own argument" if " " in command[0] else ""
            raise NeverStarted(f"cannot run {quote(command[0])}: {error.strerror}{hint}") from None
        assert process.stdin
        assert process.stdout
        assert process.stderr
        self._pipes = process.stdin, process.stdout, process.stderr
        self._stdin, self._stdout, self._stderr = (each.fileno() for each in self._pipes)
        self._poll = select.poll()
        os.set_blocking(self._stdin, False)
        for descriptor in (self._stdout, self._stderr):
            self._poll.register(descriptor, select.POLLIN)
        self._is_printing = True
        self._unsent = b""
        self._stderr_tail = b""
        self.unread = bytearray()
        """Standard output that has arrived and was not yet taken."""

    def send(self, data: bytes) -> None:
        """What the pipe has no room for goes out while the reply is awaited."""
        self._unsent += data
        self._write()

    def end_input(self) -> None:
        self._unsent = b""
        self._pipes[0].close()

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
        return tail.decode(errors="replace").strip()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # its exit, or its silence, will be reported
            self._unsent = b""

    def _receive(self, deadline: float) -> bool:
        """Waits for more standard output. False once there will be none."""
        before = len(self.unread)
        if before > MAX_REPLY_BYTES:
            raise Broken(f"printed more than {MAX_REPLY_BYTES:,} bytes as one reply")
        while self._is_printing and len(self.unread) == before:
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimedOut
            if self._unsent:
                self._write()
            # A process that it started may hold the pipe open after it has exited.
            waited = self._pump(0.001 if self._unsent else min(left, _POLL_SECONDS))
            if not waited and self._process.poll() is not None and not self._pump(0):
                self._is_printing = False
        return len(self.unread) > before

    def _pump(self, seconds: float) -> bool:
        events = self._poll.poll(seconds * 1000)
        for descriptor, _ in events:
            data = os.read(descriptor, _CHUNK_BYTES)
            if not data:
                self._poll.unregister(descriptor)
                self._is_printing &= descriptor != self._stdout
            elif descriptor == self._stdout:
                self.unread += data
            else:
                self._stderr_tail = (self._stderr_tail + data)[-_KEPT_STDERR_BYTES:]
        return bool(events)

    def _status(self, deadline: float) -> int | None:
        """Keeps reading standard error meanwhile: it may say why, and must not fill up."""
        while (status := self._process.poll()) is None and time.monotonic() < deadline:
            self._pump(0.001)
        self._pump(0)
        return status

    def _how_it_ended(self) -> str:
        status = self._status(time.monotonic() + _EXIT_SECONDS)
        ending = "closed its standard output" if status is None else describe_exit(status)
        return f"{ending} before it replied"


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"
