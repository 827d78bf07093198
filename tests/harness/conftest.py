from functools import cache
from pathlib import Path

import pytest

from oracle._harness import selection
from oracle._harness.reports import diagnosis
from oracle._suites.read import load_suite


@pytest.fixture(autouse=True)
def no_search_for_causes(request, monkeypatch):
    """The search takes seconds, so a test that reads its findings asks for `causes`."""
    if "causes" not in request.fixturenames:
        diagnose = diagnosis.diagnose
        monkeypatch.setattr(diagnosis, "diagnose", lambda _, *a, **k: diagnose(None, *a, **k))


@pytest.fixture
def causes():
    pass


_load_once = cache(lambda reference, _content: load_suite(reference))


@pytest.fixture(autouse=True)
def suites_made_once(monkeypatch):
    def load(reference, vectors):
        if vectors:
            return load_suite(reference, vectors)
        path = Path(reference)
        return _load_once(reference, path.is_file() and (path.resolve(), path.read_bytes()))

    monkeypatch.setattr(selection, "load_suite", load)
