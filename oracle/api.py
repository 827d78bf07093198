"""The public Python API. With `oracle.testing`, this is all that is promised to keep working."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, overload

from oracle._audit.interface import AuditReport, audit
from oracle._core.errors import InvalidInput, InvalidSpec, OracleError
from oracle._rules.games import operation_named
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_paths, load_spec
from oracle._suites.read import load_suite
from oracle._vectors.model import Case

__all__ = [
    "AuditReport",
    "Case",
    "InvalidInput",
    "InvalidSpec",
    "OracleError",
    "Spec",
    "audit",
    "cases",
    "evaluate",
    "load_spec",
    "spec_ids",
]

_SpecLike = Spec | str | os.PathLike[str]
_Input = Mapping[str, object]
_TextOp = Literal[
    "seed.commit",
    "seed.digest",
    "limbo.round",
    "limbo.from_digest",
    "limbo.payout",
    "limbo.win_chance",
    "limbo.swing",
    "limbo.bucket",
    "limbo.chase",
    "limbo.losing_run",
    "mines.survival",
    "mines.multiplier",
    "mines.payout",
    "gacha.cdf",
    "gacha.mean",
    "gacha.variance",
    "gacha.success_rate",
    "gacha.copies_in",
    "gacha.plan_cdf",
]
_CountOp = Literal["gacha.quantile", "gacha.trial"]
_ListOp = Literal["mines.layout", "gacha.sample_quantiles", "gacha.simulate"]


def spec_ids() -> list[str]:
    """The ids of the built-in specs."""
    return list(built_in_paths())


@overload
def evaluate(spec: _SpecLike, op: _TextOp, input: _Input) -> str: ...
@overload
def evaluate(spec: _SpecLike, op: _CountOp, input: _Input) -> int: ...
@overload
def evaluate(spec: _SpecLike, op: _ListOp, input: _Input) -> list[int]: ...
@overload
def evaluate(spec: _SpecLike, op: str, input: _Input) -> Any: ...
def evaluate(spec: _SpecLike, op: str, input: _Input) -> Any:
    """The oracle's answer, as a vector file would hold it. Raises InvalidInput to reject.

    Numbers may be text, int, Decimal or Fraction, but never float.
    """
    resolved = spec if isinstance(spec, Spec) else load_spec(spec)
    return operation_named(resolved, op).answer(resolved, input).output


def cases(spec: _SpecLike, *, vectors: str | os.PathLike[str] | None = None) -> list[Case]:
    """A spec's cases: from the folder `vectors`, else the packaged ones, else made on the spot."""
    reference = spec if isinstance(spec, Spec) else os.fspath(spec)
    return list(load_suite(reference, None if vectors is None else Path(vectors)).cases)
