"""Never a false green, never a hang."""

import signal
import subprocess
import sys
import time
import tracemalloc
from contextlib import suppress

import psutil
import pytest

from oracle._harness.transport.process import Child, ProcessTree, TimedOut
from support import ORACLE, invoke, on_posix, run
from support.harness import BETKYO, FEW, broken, check, not_passed

ON_WINDOWS = sys.platform == "win32"
SHORT_WAIT = 4 if ON_WINDOWS else 1
SILENCES = (
    "hang",
    "children-then-hang",
    "no-flush",
    "no-newline",
    "endless-blanks",
    "endless-stderr",
)
pytestmark = pytest.mark.processes


def timeout_for(defect):
    """Only a defect that must time out gets little time. Any other would race the clock."""
    return ["--timeout", SHORT_WAIT if defect in SILENCES else 60]


@pytest.fixture
def long_graces(monkeypatch):
    """For an adapter that does end by itself, which a busy machine can delay."""
    monkeypatch.setattr("oracle._harness.transport.adapter._GRACE_SECONDS", 60)
    monkeypatch.setattr("oracle._harness.transport.process._EXIT_SECONDS", 60)


@pytest.mark.parametrize(
    ("defect", "status", "said"),
    [
        ("crash", "lost", "exited with status 1"),
        ("silent-exit", "lost", "exited with status 0"),
        ("killed", "lost", "status 0xC0000005" if ON_WINDOWS else "killed by signal 9"),
        ("hang", "lost", f"timed out after {SHORT_WAIT} s"),
        ("closed-output", "lost", "closed its standard output"),
        ("no-flush", "lost", "replied just after its input ended: flush"),
        ("no-newline", "lost", "end it with a newline"),
        ("stray-print", "lost", "'debug: starting', which is no reply"),
        ("stray-json", "lost", "which is no reply"),
        ("not-utf8", "lost", "which is no reply"),
        ("duplicate", "lost", "printed more after its reply"),
        ("late-duplicate", "lost", '"seq": 5'),
        ("misnumbered", "lost", "with another seq"),
        ("stale-number", "lost", "with another seq"),
        ("text-number", "lost", "whole number"),
        ("no-answer", "lost", "exactly one of"),
        ("two-answers", "lost", "exactly one of"),
        ("endless-line", "lost", "more than 2,097,152 bytes"),
        ("endless-blanks", "lost", "timed out"),
        ("endless-stderr", "lost", "timed out"),
        ("deep-list", "lost", "no reply"),
        ("huge-integer", "lost", "no reply"),
        ("error", "lost", "error: no"),
        ("reject", "failed", "rejected valid input"),
        ("nan", "failed", '"NaN"'),
        ("null", "failed", "NaN and Infinity as null"),
        ("true", "failed", "true"),
        ("huge-exponent", "failed", "1e999999999"),
        ("huger-exponent", "failed", "1e99999999999999999999"),
        ("huge-text", "failed", "1,000,000 characters"),
    ],
)
def test_a_defect_costs_only_the_case_it_happened_in(request, tmp_path, defect, status, said):
    if defect in ("crash", "silent-exit", "killed", "no-flush", "late-duplicate"):
        request.getfixturevalue("long_graces")
    result = check(tmp_path, *FEW, *timeout_for(defect), "--", *broken(defect))
    assert (result.exit_code, not_passed(result)) == (1, {"nonce-255": status})
    assert result.report["counts"]["passed"] == 8
    assert said in result.stdout
    assert len(result.stdout) < 5_000


@pytest.mark.parametrize("defect", ["stderr-flood", "blank-lines", "null-fields"])
def test_a_harmless_oddity_costs_nothing(tmp_path, defect):
    result = check(tmp_path, *FEW, *timeout_for(defect), "--", *broken(defect))
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, 9)


def test_a_late_duplicate_of_the_last_reply_is_noticed(tmp_path, long_graces):
    result = check(tmp_path, *FEW, "--", *broken("late-duplicate", "1000000"))
    assert not_passed(result) == {"nonce-1000000": "lost"}


def test_a_crash_shows_what_the_adapter_said(long_graces):
    assert "stderr   it fell over" in invoke("check", *FEW, "--", *broken("crash")).stdout


@pytest.mark.parametrize("defect", ["crash", "stray-print", "duplicate", "late-duplicate"])
def test_it_gives_up_after_five_in_a_row(tmp_path, long_graces, defect):
    result = check(tmp_path, *FEW, "--", *broken(defect, "always"))
    counts = result.report["counts"]
    assert (result.exit_code, counts["lost"]) == (1, 5)
    assert counts["not-run"] >= 3
    assert "gave up" in result.stderr


@pytest.mark.parametrize(
    ("defect", "said"),
    [
        ("crash", "it fell over"),
        ("no-flush", "flush standard output"),
        ("misnumbered", "whose seq is not 0"),
        ("wrong", "without a list of ops"),
        ("endless-line", "bytes as one reply"),
    ],
)
def test_an_adapter_that_never_starts_exits_2(tmp_path, monkeypatch, long_graces, defect, said):
    if not ON_WINDOWS:  # where Python is slow to start
        monkeypatch.setattr("oracle._harness.transport.adapter._LEAST_START_SECONDS", 2)
    result = check(tmp_path, *FEW, *timeout_for(defect), "--", *broken(defect, "hello"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
    assert result.report["verdict"] == "nothing-tested"


def test_a_missing_program_exits_2():
    result = run("check", *FEW, "--", "no-such-program")
    assert (result.returncode, "cannot run 'no-such-program'" in result.stderr) == (2, True)


def test_a_banner_before_hello_is_only_a_warning(tmp_path):
    result = check(tmp_path, *FEW, "--", *broken("stray-print", "hello"))
    assert (result.exit_code, "before its hello reply" in result.stderr) == (0, True)


def test_an_adapter_that_supports_nothing_is_not_green(tmp_path):
    assert check(tmp_path, *FEW, "--", *broken("unsupported", "always")).exit_code == 2


def test_memory_stays_bounded_when_every_answer_is_huge():
    tracemalloc.start()
    try:
        command = broken("huge-text", "always")
        result = invoke("check", *BETKYO, "--op", "limbo.round", "--tier", "core", "--", *command)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.stdout.endswith("FAILED: 0 passed, 254 failed\n")
    assert peak < 60e6


def survivors(path):
    def is_alive(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.pid_exists(pid) and (
                ON_WINDOWS or psutil.Process(pid).status() != "zombie"
            )

    pids = list(map(int, path.read_text().split()))
    assert len(pids) == 3
    for _ in range(100):  # a killed process takes a moment to go
        if not (pids := list(filter(is_alive, pids))):
            break
        time.sleep(0.05)
    return pids


@pytest.mark.portable
@pytest.mark.parametrize(
    ("defect", "status"), [("children", 0), ("children-then-crash", 1), ("children-then-hang", 1)]
)
def test_no_child_outlives_the_run_even_a_detached_one(tmp_path, defect, status):
    command = broken(defect, "255", tmp_path / "pids")
    result = invoke("check", *FEW, *timeout_for(defect), "--", *command)
    assert (result.exit_code, survivors(tmp_path / "pids")) == (status, [])


@on_posix
def test_the_search_that_macos_uses_finds_a_detached_child_too(tmp_path, monkeypatch):
    from oracle._harness.transport import posix

    monkeypatch.setattr(posix, "_marked_in_proc", posix._marked_on_macos)
    result = invoke("check", *FEW, "--", *broken("children", "255", tmp_path / "pids"))
    assert (result.exit_code, survivors(tmp_path / "pids")) == (0, [])


@pytest.mark.portable
def test_a_request_larger_than_a_pipe_neither_blocks_nor_is_cut():
    echo = "import sys; print(len(sys.stdin.buffer.readline()))"
    for program, expected in ((echo, 1_000_001), ("import time; time.sleep(600)", None)):
        child, length = Child([sys.executable, "-S", "-c", program], ProcessTree()), None
        child.send(b"x" * 1_000_000 + b"\n")
        with suppress(TimedOut):
            length = int(child.read_line(time.monotonic() + (30 if expected else 0.2)))
        child.kill()
        assert length == expected


@pytest.mark.portable
@pytest.mark.parametrize("name", ["SIGTERM"] if ON_WINDOWS else ["SIGINT", "SIGTERM"])
def test_no_child_outlives_an_interrupted_run(tmp_path, name):
    """On Windows, SIGTERM kills the harness outright."""
    pids = tmp_path / "pids"
    command = [*ORACLE, "check", *FEW, "--", *broken("children-then-hang", "255", pids)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=None if ON_WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as harness:
        while harness.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.02)
        harness.send_signal(getattr(signal, name))
        ending = harness.stderr.read(), harness.wait()
    assert ending == (("", 1) if ON_WINDOWS else ("interrupted\n", 130))
    assert survivors(pids) == []
