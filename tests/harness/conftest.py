import pytest

from oracle._harness.reports import diagnosis


@pytest.fixture(autouse=True)
def no_search_for_causes(request, monkeypatch):
    """The search takes seconds, so a test that reads its findings asks for `causes`."""
    if "causes" not in request.fixturenames:
        diagnose = diagnosis.diagnose
        monkeypatch.setattr(diagnosis, "diagnose", lambda _, *a, **k: diagnose(None, *a, **k))


@pytest.fixture
def causes():
    pass
