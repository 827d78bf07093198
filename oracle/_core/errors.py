"""The errors that users see, and the wording that they share."""

from collections.abc import Iterable
from importlib.util import find_spec


class OracleError(ValueError):
    """Bad usage or bad input. The message names the cause and the place."""


class InvalidSpec(OracleError):
    """A spec that cannot be found, read or used."""


class InvalidInput(OracleError):
    """An input that an operation rejects."""


class TooLarge(InvalidInput):
    """An input that the rules allow, but whose answer is past our limits on work."""


def quote(value: object) -> str:
    """A user's value, short and escaped enough for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    try:
        text = repr(value) if isinstance(value, str) else printable(str(value))
    except ValueError:  # a fraction or a list that holds more digits than Python will print
        return "a value with a huge number"
    return text if len(text) <= 80 else f"{text[:60]}... ({len(text):,} characters)"


def printable(text: str) -> str:
    """Text in which control characters are spelled out, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggest(name: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest valid one, or all of them."""
    from difflib import get_close_matches

    names = list(valid)
    if not names:
        return "there is none to choose from here"
    nearest = get_close_matches(name.lower()[:100], names, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"use one of: {', '.join(names)}"


def require_extra(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise OracleError(
            f"{purpose} needs the '{extra}' extra: run pip install \".[{extra}]\" in a clone of "
            f"odds-oracle, or pip install {module}"
        )
