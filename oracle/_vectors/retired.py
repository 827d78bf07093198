"""The ids of built-in cases that were withdrawn, as spec/suite.yaml lists them."""

from functools import cache

from oracle._specs.load import suite_settings

_CORRECTED = "-corrected"


@cache
def retired_ids() -> dict[str, str]:
    """Each id, and the reason why it was retired."""
    return {
        f"{folder}/{name.text()}": group["reason"].text()
        for group in suite_settings()["retired"]
        for folder, names in group["cases"].mapping().items()
        for name in names
    }


def current_id(case_id: str) -> str:
    """The id under which an input is published. One that was retired is never used again."""
    while case_id in retired_ids():
        case_id += _CORRECTED
    return case_id
