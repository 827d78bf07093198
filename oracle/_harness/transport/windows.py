"""Processes on Windows, whose pipes cannot be polled: an event loop, and a job to kill."""

import asyncio
import errno
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import cast

from oracle._core.errors import quote
from oracle._harness.transport import windows_job

assert sys.platform == "win32"

# Bytes that have already arrived still take some turns of the loop to be handed over.
_LEAST_WAIT_SECONDS = 0.02
_KILL_SECONDS = 5
_SPECIAL_TO_CMD = re.compile(r'[&|<>^%!"\r\n]')


class WindowsProcessTree:
    """The processes of one run."""

    def kill_remaining(self) -> None:
        """Does nothing, as no process can leave its job."""


class WindowsProcess(asyncio.SubprocessProtocol):
    """A process in a job of its own, with pipes that an event loop serves."""

    def __init__(
        self, command: Sequence[str], _: WindowsProcessTree, on_output: Callable[[int, bytes], None]
    ) -> None:
        self._on_output = on_output
        self._is_pumping = self._has_output = False
        self._loop = asyncio.ProactorEventLoop()
        self._job = windows_job.Job()
        # It starts suspended, so that it can start nothing before it is in the job.
        flags = windows_job.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            self._transport, _protocol = self._loop.run_until_complete(
                self._loop.subprocess_exec(lambda: self, *_resolved(command), creationflags=flags)
            )
            self._job.adopt_and_resume(self._transport.get_pid())
        except BaseException:
            self._job.close()
            self._loop.close()
            raise
        self._stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))

    def send(self, data: bytes) -> None:
        if not self._stdin.is_closing():  # else its exit, or its silence, will be reported
            self._stdin.write(data)

    def end_input(self) -> None:
        if not self._stdin.is_closing():
            self._stdin.abort()

    def pump(self, seconds: float) -> bool:
        """Hands over what arrives first, waiting at most this long. False if nothing does."""
        timer = self._loop.call_later(max(seconds, _LEAST_WAIT_SECONDS), self._loop.stop)
        self._is_pumping, self._has_output = True, False
        self._loop.run_forever()
        timer.cancel()
        return self._has_output

    def status(self) -> int | None:
        return self._transport.get_returncode()

    def kill(self) -> None:
        self._job.close()
        self._on_output = lambda *_: None
        deadline = time.monotonic() + _KILL_SECONDS
        while self.status() is None and time.monotonic() < deadline:
            self.pump(0)
        self._is_pumping = False
        self._transport.close()
        self._loop.run_until_complete(asyncio.sleep(0))  # the pipes close on the next turn
        self._loop.close()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._on_output(fd, data)
        self._has_output = True
        self._wake()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd:
            self.pipe_data_received(fd, b"")

    def process_exited(self) -> None:
        self._wake()

    def _wake(self) -> None:
        if self._is_pumping:
            self._loop.stop()


def _resolved(command: Sequence[str]) -> list[str]:
    """The program as a shell would find it, so that `npm` is npm.cmd and `python` is PATH's."""
    program = shutil.which(command[0]) or command[0]
    is_batch_file = program.lower().rstrip(". ").endswith((".bat", ".cmd"))
    special = [word for word in command[1:] if _SPECIAL_TO_CMD.search(word)]
    if is_batch_file and special:
        raise OSError(
            errno.EINVAL,
            f"it is a batch file, and cmd.exe would take part of {quote(special[0])} as a command; "
            "name the program that it runs",
        )
    return [program, *command[1:]]
