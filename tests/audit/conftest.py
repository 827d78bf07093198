import pytest

from oracle._audit import chain_walks
from oracle._audit.fits import FitFinder


@pytest.fixture(autouse=True)
def _search_only_where_it_is_tested(request, monkeypatch):
    """A fruitless search for rules that fit takes a second, and most tests here have wrong bets."""
    if request.path.name != "test_fits.py":
        monkeypatch.setattr(FitFinder, "_searches", lambda *_: ())


@pytest.fixture(autouse=True)
def _short_walks(monkeypatch):
    """A made-up chain never reaches a published end, and is walked for seconds."""
    monkeypatch.setattr(chain_walks, "UNASKED_LINKS", 10_000)
