"""Where the built-in specs and the published vectors are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent


def data_path(*parts: str) -> Path:
    """A path under `spec/` or `vectors/`, in an installed wheel or in the checkout."""
    return _ROOT.joinpath(*parts)
