"""The errors that users see, and the wording that they share."""

from collections.abc import Iterable, Sequence, Sized
from importlib.util import find_spec

_MOST_LISTED_WHOLE = 60
"""Enough for a deck of cards, whose list stands in vector files."""
_LISTED_OF_MORE = 12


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


def first_few(names: Sequence[str], most: int) -> str:
    listed, more = ", ".join(names[:most]), len(names) - most
    return f"{listed} and {more:,} more" if more > 0 else listed


def is_long_list(names: Sized) -> bool:
    return len(names) > _MOST_LISTED_WHOLE


def listing(names: Sequence[str]) -> str:
    """Names for a message: all of them, or the start of a long list."""
    return first_few(names, _LISTED_OF_MORE if is_long_list(names) else len(names))


def suggest(name: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest valid one, or a list."""
    from difflib import get_close_matches

    names = list(valid)
    if not names:
        return "there is none to choose from here"
    nearest = get_close_matches(name.lower()[:100], names, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"use one of: {listing(names)}"


def require_extra(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise OracleError(
            f"{purpose} needs the '{extra}' extra: run pip install \".[{extra}]\" in a clone of "
            f"odds-oracle, or pip install {module}"
        )
