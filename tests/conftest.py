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


def pytest_configure(config):
    """One temporary cache serves the run and its workers. Only `closing` adds cases to a spec."""
    os.environ["ODDS_ORACLE_CLOSING"] = "off"
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the command runs
    if not hasattr(config, "workerinput"):
        os.environ["ODDS_ORACLE_CACHE"] = folder = tempfile.mkdtemp(prefix="odds-oracle-cache-")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture
def closing(monkeypatch):
    monkeypatch.delenv("ODDS_ORACLE_CLOSING")


def pytest_ignore_collect(collection_path, config):
    """`-m portable` imports only files that use the mark, as others may need POSIX or an extra."""
    marks = config.getoption("markexpr").split(" or ")
    if collection_path.match("test_*.py") and {*marks} <= {"portable", "processes"}:
        text = collection_path.read_text(encoding="utf-8")
        return not any(f"mark.{mark}" in text for mark in marks) or None
