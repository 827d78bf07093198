"""Reading and writing users' files, and refusing to write over one that is not ours."""

import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import webencodings

from oracle._core.errors import OracleError

_OPENING_BYTES = 1 << 14


class FileKind(NamedTuple):
    """Something that a command writes, and a pattern found near the start of any such file."""

    name: str
    sign: bytes


JSON_REPORT = FileKind("a JSON report of odds-oracle", rb'\A\s*\{[\s\S]*"oracle_version":')
JUNIT_REPORT = FileKind("a JUnit report", rb"\A\s*(<\?xml[^>]*>\s*)?<testsuites?\b")
HTML_REPORT = FileKind(
    "an HTML report of odds-oracle",
    rb"content=\"(odds-oracle|default-src 'none'; style-src 'unsafe-inline'\")",
)
REQUESTS = FileKind("a file of requests", rb'\A\{"seq": 0, "op": "hello"')
KNOWN_FAILURES = FileKind(
    "a list of known failures",
    # Our heading, or a line that is a case's id, or nothing but comments.
    rb"(?m)^# Known failures|^[^\n#:=(\"']+/\w+\.\w+/[^\s/]+\s*(#.*)?$|\A(\s*#.*\n)*\s*\Z",
)
PLOT = FileKind("a plot", rb"Matplotlib v")


def read_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that PowerShell writes, with any line ends."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", "strict")
    except UnicodeDecodeError:
        raise OracleError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    return re.sub(r"\r\n?", "\n", text)


def guard_outputs(
    outputs: Iterable[tuple[Path | None, FileKind]], inputs: Iterable[Path | str | None] = ()
) -> None:
    """Refuses, before any work is done, to lose a file. Then makes the folders that are missing.

    An output may be new, empty, a stream or an earlier file of its kind. An input that names no
    file, such as most words of a command, is ignored.
    """
    read = {_identity(each) for each in inputs if each and os.path.isfile(each)}
    files = [(path, kind) for path, kind in outputs if path and not _is_stream(path)]
    written: set[object] = set()
    for path, kind in files:
        identity = _identity(path)
        if identity in read:
            raise OracleError(f"{path} is an input of this run; write to another file")
        if identity in written:
            raise OracleError(f"{path} is named twice; give each file its own name")
        written.add(identity)
        if path.exists():
            _refuse_unless_replaceable(path, kind)
    for path, _ in files:
        path.resolve().parent.mkdir(parents=True, exist_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part. A stream is added to."""
    try:
        if _is_stream(path):
            _append(path, content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _identity(path: Path | str) -> object:
    """The same for all names of one file, whatever their links or letter case."""
    with suppress(FileNotFoundError):
        if (found := os.stat(path)).st_ino:
            return found.st_dev, found.st_ino
    return os.path.normcase(os.path.realpath(path))


def is_writable_file(path: Path) -> bool:
    """Whether it exists, is no stream, and is not read-only."""
    return os.access(path, os.W_OK) and not _is_stream(path)


def opening_of(path: Path) -> bytes:
    """The start of a file, as UTF-8."""
    with path.open("rb") as file:
        text: str = webencodings.decode(file.read(_OPENING_BYTES), "utf-8")[0]
    return text.encode()


def _refuse_unless_replaceable(path: Path, kind: FileKind) -> None:
    opening = opening_of(path)
    if opening.strip() and not re.search(kind.sign, opening + b"\n"):
        raise OracleError(
            f"{path} exists and is not {kind.name}, so it is left as it is; "
            "delete it, or write to another file"
        )
    if not os.access(path, os.W_OK):
        raise OracleError(f"{path} is read-only; write to another file")


def _descriptor(path: Path) -> int | None:
    """The open descriptor behind a name such as /dev/stdout, even if that leads to a plain file."""
    if named := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,6})", path.as_posix()):
        return int(named[1])
    for descriptor in (1, 2):
        with suppress(OSError):
            if (found := path.stat()).st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


def _is_stream(path: Path) -> bool:
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


def _append(path: Path, content: bytes) -> None:
    descriptor = _descriptor(path)
    sys.stdout.flush()
    with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
        stream.write(content)


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".odds-oracle.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if target.exists():  # first, so that a private report is never readable by others
                _copy_permissions(target.stat(), draft)
            file.write(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(earlier: os.stat_result, draft: Path) -> None:
    draft.chmod(stat.S_IMODE(earlier.st_mode))
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(draft, earlier.st_uid, earlier.st_gid)
