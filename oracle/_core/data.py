"""Where the built-in specs and the published vectors are."""

from pathlib import Path


def data_path(*parts: str) -> Path:
    """A path under `spec/` or `vectors/`, in an installed wheel or in the checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent).joinpath(*parts)
