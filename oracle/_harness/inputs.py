"""Hypothesis strategies for each operation's input.

They stay where honest doubles can meet the tolerances, so a disagreement is a real one.
"""

import string
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from oracle._core.numbers import input_text
from oracle._games.seeds import NONCE_LIMIT
from oracle._operations.table import Operation
from oracle._specs.model import ExchangeSpec, LimboSpec, MinesSpec, PitySpec, Spec

_Values = dict[str, Any]

_TEXT_SEEDS = st.one_of(
    st.text(string.ascii_lowercase + string.digits, min_size=1, max_size=70),
    st.text(string.printable, max_size=20),
    st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=140),
)
_HEX_SEEDS = st.builds(
    lambda key, case: case(key.hex()),
    st.binary(min_size=1, max_size=140),
    st.sampled_from([str.lower, str.upper]),
)
_NONCES = st.builds(
    lambda nonce, bits: str(nonce % (1 << bits) | 1 << bits >> 1),
    st.integers(0, NONCE_LIMIT - 1),
    st.integers(0, 64),
)
_MOST_ROUNDS = 10**6
_EXPECTED_WINS = 10
_NARROWEST_BUCKET = 1_000
_MOST_ITEMS = 2


def inputs_of(spec: Spec, operation: Operation) -> st.SearchStrategy[_Values]:
    @st.composite
    def inputs(draw: st.DrawFn) -> _Values:
        values: _Values = {}
        for field in operation.fields:
            if _is_sent(spec, field.name):
                values[field.name] = draw(_FIELDS[field.name](spec, values))
        return values

    return inputs()


def _is_sent(spec: Spec, name: str) -> bool:
    """As in the vectors, a field that the spec has no use for is left out."""
    if name == "tiles":
        return isinstance(spec, MinesSpec) and len(spec.boards) > 1
    return name != "cursor" or spec.seeds.has_cursor


def _steps(low: int, high: int, step: Fraction) -> st.SearchStrategy[str]:
    return st.integers(low, high).map(lambda count: input_text(count * step))


def _target(spec: LimboSpec, _: _Values) -> st.SearchStrategy[str]:
    step = spec.target_step
    return _steps(-(-spec.target_min // step), spec.target_max // step, step)


def _highest_shown(spec: LimboSpec) -> int:
    return spec.max or int(2 * spec.target_max * spec.scale)


def _shown(spec: LimboSpec, _: _Values) -> st.SearchStrategy[str]:
    return _steps(spec.min, _highest_shown(spec), Fraction(1, spec.scale))


def _target_near_multiplier(spec: LimboSpec, values: _Values) -> st.SearchStrategy[str]:
    if "multiplier" not in values:
        return _target(spec, values)
    nearest = Fraction(values["multiplier"]) // spec.target_step
    return _target(spec, values) | _steps(nearest - 1, nearest + 1, spec.target_step)


def _high(spec: LimboSpec, values: _Values) -> st.SearchStrategy[str | None]:
    low = int(Fraction(values["low"]) * spec.scale)
    least = low + 1 + low // _NARROWEST_BUCKET
    return st.none() | _steps(least, least + _highest_shown(spec), Fraction(1, spec.scale))


def _rounds(_: LimboSpec, values: _Values) -> st.SearchStrategy[int]:
    return st.integers(0, min(_MOST_ROUNDS, int(_EXPECTED_WINS * Fraction(values["target"]))))


def _free_tiles(spec: MinesSpec, values: _Values) -> int:
    return int(values.get("tiles", spec.boards[0]) - values.get("mines", 1))


def _banner(spec: Spec, _: _Values) -> st.SearchStrategy[_Values]:
    if isinstance(spec, ExchangeSpec):
        counts = {item: st.integers(0, _MOST_ITEMS) for item in spec.items}
        rest = {
            "player": st.sampled_from(list(spec.players)),
            "exchange": st.just(spec.exchange) | st.integers(1, spec.exchange),
        }
        return st.fixed_dictionaries(counts | rest)
    assert isinstance(spec, PitySpec)
    return st.fixed_dictionaries(
        {
            "copies": st.integers(1, _MOST_ITEMS + 1),
            "pity": st.integers(0, spec.certain - 1),
            "guaranteed": st.booleans() if spec.guarantee else st.just(False),
        }
    )


_SHARES = _steps(1, 1_000, Fraction(1, 1_000))
_FIELDS: dict[str, Callable[[Any, _Values], st.SearchStrategy[Any]]] = {
    "server_seed": lambda spec, _: _HEX_SEEDS if spec.seeds.key == "hex" else _TEXT_SEEDS,
    "client_seed": lambda *_: _TEXT_SEEDS,
    "nonce": lambda *_: _NONCES,
    "cursor": lambda *_: st.integers(0, 1_000),
    "digest": lambda *_: st.binary(min_size=32, max_size=32).map(bytes.hex),
    "multiplier": _shown,
    "target": _target_near_multiplier,
    "stake": lambda *_: _steps(0, 10**8, Fraction(1, 100)) | _steps(0, 10**10, Fraction(1, 10**8)),
    "low": _shown,
    "high": _high,
    "rounds": _rounds,
    "tiles": lambda spec, _: st.sampled_from(spec.boards),
    "mines": lambda spec, values: st.integers(1, _free_tiles(spec, values)),
    "picks": lambda spec, values: st.integers(1, _free_tiles(spec, values)),
    "rtp": lambda spec, _: st.just(input_text(spec.rtp)) | _steps(900, 1_000, Fraction(1, 1_000)),
    "banner": _banner,
    "pulls": lambda *_: st.integers(0, 1_000),
    "q": lambda *_: _SHARES,
    "qs": lambda *_: st.lists(_SHARES, min_size=1, max_size=4),
    "trials": lambda *_: st.integers(1, 30),
}
