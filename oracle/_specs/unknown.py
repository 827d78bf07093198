"""The wording for a key that a spec cannot have."""

from oracle._core.errors import quote


def unknown_key(key: str, valid: list[str]) -> str:
    from difflib import get_close_matches

    if not valid:
        return f"unknown key {quote(key)}; this section takes no keys"
    nearest = get_close_matches(key[:100], valid, n=1, cutoff=0)[0]
    return f"unknown key {quote(key)}; the nearest is '{nearest}' (valid: {', '.join(valid)})"
