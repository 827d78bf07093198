"""Whether the fast path can run here. This module imports without the `fast` extra."""

from functools import cache
from importlib.util import find_spec


@cache
def why_not_fast() -> str | None:
    """None if the kernels can be compiled; else the reason, to end a note to the user with.

    Loading numba takes about half a second, so ask only when the job is large.
    """
    if find_spec("numba") is None:
        return "the 'fast' extra speeds this up: pip install numba"
    try:
        import numba
    except Exception as error:  # a wrong NumPy, a missing library or no executable memory
        return f"numba is installed but cannot load: {error}"
    return "NUMBA_DISABLE_JIT turns the fast path off" if numba.config.DISABLE_JIT else None
