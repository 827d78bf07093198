"""Compilation with numba, cached on disk where that is possible."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_SOURCE_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls. It runs without the GIL."""
    # numba notices changes to the function's own file only, not to the code it calls. It names
    # cache files after the function, so a new name retires them.
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    try:
        compiled = numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # Neither the package nor the user's cache directory is writable.
        compiled = numba.njit(nogil=True)(function)
    return cast(Callable[P, R], compiled)


def subroutine(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that only kernels call."""
    compiled = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)
    return cast(Callable[P, R], compiled)
