"""Processes on Linux and macOS: pipes that are polled, and a process group to kill.

An event loop or a thread would cost about as much for each reply as a whole exchange does.
"""

import os
import select
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"

_CHUNK_BYTES = 1 << 16
_MOST_PASSES = 20


class PosixProcessTree:
    """The processes of one run. Each inherits a mark, by which one that detached is found."""

    def __init__(self) -> None:
        self._mark = f"ODDS_ORACLE_RUN_{uuid.uuid4().hex}"
        self.environment = {**os.environ, self._mark: "1"}

    def kill_remaining(self) -> None:
        find = _marked_on_macos if sys.platform == "darwin" else _marked_in_proc
        for _ in range(_MOST_PASSES):
            if not (found := list(find(self._mark))):
                return
            for pid in found:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.01)


def _marked_in_proc(mark: str) -> Iterator[int]:
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark.encode() in (path / "environ").read_bytes():
                yield int(path.name)


def _marked_on_macos(mark: str) -> Iterator[int]:
    import psutil

    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if mark in psutil.Process(pid).environ():
                yield pid


class PosixProcess:
    """A process in a session of its own, with pipes that never block."""

    def __init__(
        self,
        command: Sequence[str],
        tree: PosixProcessTree,
        on_output: Callable[[int, bytes], None],
    ) -> None:
        pipe = subprocess.PIPE
        self._process = process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=tree.environment,
            start_new_session=True,
        )
        assert process.stdin
        assert process.stdout
        assert process.stderr
        self._pipes = process.stdin, process.stdout, process.stderr
        self._stdin = process.stdin.fileno()
        self._streams = {process.stdout.fileno(): 1, process.stderr.fileno(): 2}
        self._on_output = on_output
        self._unsent = b""
        self._poll = select.poll()
        os.set_blocking(self._stdin, False)
        for descriptor in self._streams:
            self._poll.register(descriptor, select.POLLIN)

    def send(self, data: bytes) -> None:
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # its exit, or its silence, will be reported
            self._unsent = b""

    def end_input(self) -> None:
        self._unsent = b""
        self._pipes[0].close()

    def pump(self, seconds: float) -> bool:
        """Hands over what arrives first, waiting at most this long. False if nothing does."""
        if self._unsent:
            self.send(b"")
        events = self._poll.poll(1 if self._unsent else seconds * 1000)
        for descriptor, _ in events:
            if not (data := os.read(descriptor, _CHUNK_BYTES)):
                self._poll.unregister(descriptor)
            self._on_output(self._streams[descriptor], data)
        return bool(events)

    def status(self) -> int | None:
        return self._process.poll()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()
