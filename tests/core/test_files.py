"""No file of the user's is lost to a report."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from oracle._core import files
from oracle._core.errors import OracleError
from oracle._core.files import guard_outputs, read_text, write_whole
from support import on_posix

pytestmark = pytest.mark.portable
KINDS = [kind for kind in vars(files).values() if isinstance(kind, files.FileKind)]
USERS_FILES = [
    "#!/usr/bin/env python3\n# Mine\nimport json\n",
    "id: limbo/mine\nextends: limbo/betkyo\nsources: [https://a.example/fair]\n",
    '{"name": "my-casino", "version": "1.0.0"}',
    '{"seq": 0, "output": {"ops": []}}\n',
    "<!doctype html>\n<title>My casino</title>",
    '<?xml version="1.0"?>\n<project/>',
]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_file_of_another_kind_is_refused_and_an_empty_one_is_not(kind, tmp_path):
    path = tmp_path / "precious"
    for content in USERS_FILES:
        path.write_text(content)
        with pytest.raises(OracleError, match=f"precious exists and is not {kind.name}"):
            guard_outputs([(path, kind)])
    path.write_text("")
    guard_outputs([(path, kind)])


@pytest.mark.parametrize(
    "content",
    ["# To do\r\n\r\n# later", "\ufeffold\r\n local/my game/limbo.round/nonce-1  # slow\r\n"],
)
def test_a_list_of_known_failures_as_people_keep_it_may_be_updated(content, tmp_path):
    (tmp_path / "known").write_bytes(content.encode())
    guard_outputs([(tmp_path / "known", files.KNOWN_FAILURES)])
    with pytest.raises(OracleError, match="is not a JSON report"):
        guard_outputs([(tmp_path / "known", files.JSON_REPORT)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_read_as_windows_saves_it(encoding, tmp_path):
    path = tmp_path / "known"
    path.write_bytes("# é\r\na/b/limbo.round/c\r".encode(encoding))
    guard_outputs([(path, files.KNOWN_FAILURES)])
    assert read_text(path) == "# é\na/b/limbo.round/c\n"


def test_an_input_is_refused_under_any_of_its_names(tmp_path):
    (tmp_path / "bets").touch()
    os.link(tmp_path / "bets", tmp_path / "other")
    inputs = [None, "-v", "x" * 10_000, "a\0b", str(tmp_path / "bets")]
    with pytest.raises(OracleError, match="other is an input"):
        guard_outputs([(tmp_path / "other", files.JSON_REPORT)], inputs)


def test_two_outputs_need_two_files_unless_they_are_streams(tmp_path):
    outputs = [(tmp_path / "a/b", files.JSON_REPORT), (tmp_path / "a/../a/b", files.PLOT)]
    with pytest.raises(OracleError, match="named twice"):
        guard_outputs(outputs)
    assert not (tmp_path / "a").exists()
    guard_outputs([outputs[0], (None, files.PLOT), *[(Path(os.devnull), files.PLOT)] * 2])
    assert (tmp_path / "a").is_dir()


@on_posix
def test_a_replaced_file_keeps_its_mode_and_its_link(tmp_path):
    (tmp_path / "report").touch(0o600)
    (tmp_path / "link").symlink_to("report")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "report").read_bytes() == b"new"
    assert (tmp_path / "report").stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "report"]


@on_posix
@pytest.mark.parametrize(
    ("name", "redirection", "expected"),
    [
        ("/dev/stdout", ">> log", "earlier\nbefore\nreport\nafter\n"),
        ("/dev/stdout", "> log", "before\nreport\nafter\n"),
        ("/dev/stdout", "| cat >> log", "earlier\nbefore\nreport\nafter\n"),
        ("/dev/stderr", "2>> log", "earlier\nreport\n"),
        ("/dev/fd/3", "3>> log", "earlier\nreport\n"),
    ],
)
def test_a_report_joins_a_redirected_stream_in_its_place(name, redirection, expected, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    program = (
        f"from oracle._core.files import *; path = Path('{name}'); guard_outputs([(path, PLOT)]); "
        "print('before'); write_whole(path, b'report\\n'); print('after')"
    )
    command = ["sh", "-c", f'"$0" -c "$1" {redirection}', sys.executable, program]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "log").read_text() == expected
