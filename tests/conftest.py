import gc
import os
import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from oracle.__main__ import OBJECTS_BETWEEN_COLLECTIONS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The tests that sweep whole suites or searches, by a part of their ids.
THOROUGH = (
    "::test_commands_print_what_the_page_shows",
    "second_implementation_passes",
    "diagnosis/test_causes.py",
    "diagnosis/test_readings.py",
    "faults/test_closing.py",
    "generated/test_closing.py",
    "harness/test_examples.py",
    "harness/test_house.py",
    "harness/test_node_test_file.py",
    "released/test_released_examples.py",
    "verifier/test_engine.py",
)


def pytest_configure(config):
    """One temporary cache serves the run and its workers. Only `closing` adds cases to a spec."""
    os.environ["ODDS_ORACLE_CLOSING"] = "off"
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the command runs
    if not hasattr(config, "workerinput"):
        os.environ["ODDS_ORACLE_CACHE"] = folder = tempfile.mkdtemp(prefix="odds-oracle-cache-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if any(part in item.nodeid for part in THOROUGH):
            item.add_marker(pytest.mark.thorough)


@pytest.fixture
def closing(monkeypatch):
    monkeypatch.delenv("ODDS_ORACLE_CLOSING")


def pytest_ignore_collect(collection_path, config):
    """`-m portable` imports only files that use the mark, as others may need POSIX or an extra."""
    marks = config.getoption("markexpr").split(" or ")
    if collection_path.match("test_*.py") and {*marks} <= {"portable", "processes"}:
        text = collection_path.read_text(encoding="utf-8")
        return not any(f"mark.{mark}" in text for mark in marks) or None
