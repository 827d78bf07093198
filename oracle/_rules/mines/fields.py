"""The inputs of Mines' operations."""

from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_count, read_share
from oracle._rules.compare import WHOLE
from oracle._rules.fields import COUNT, LEFT_OUT, NUMBER, Choose, Field, Values, any_of, any_step
from oracle._rules.mines.spec import MinesSpec


def _tiles(spec: MinesSpec, value: object, _: Values) -> int:
    tiles = read_count(value, "tiles")
    if tiles not in spec.boards:
        boards = " or ".join(map(str, spec.boards))
        raise InvalidInput(f"tiles must be {boards} under {spec.id}, not {quote(tiles)}")
    return tiles


def _picks(_: MinesSpec, value: object, values: Values) -> int:
    tiles, mines = values["tiles"], values["mines"]
    return read_count(value, f"with {mines} mines on {tiles} tiles, picks", 1, tiles - mines)


def _any_count(choose: Choose, spec: MinesSpec, made: Values) -> int:
    return choose(1, made.get("tiles", spec.boards[0]) - made.get("mines", 1))


def _any_rtp(choose: Choose, spec: MinesSpec, _: Values) -> str:
    return (
        any_step(choose, 900, 1_000, Fraction(1, 1_000)) if choose(0, 1) else input_text(spec.rtp)
    )


def tiles_field(spec: MinesSpec) -> Field:
    def make(choose: Choose, *_: object) -> object:
        return any_of(choose, spec.boards) if len(spec.boards) > 1 else LEFT_OUT

    about = "The size of the board; by default, the spec's first."
    return Field("tiles", COUNT, _tiles, make, WHOLE, True, spec.boards[0], about)


def rtp_field(usual: Fraction) -> Field:
    default = input_text(usual)
    return Field(
        "rtp",
        NUMBER,
        lambda _, value, __: usual if value == default else read_share(value, "rtp"),
        _any_rtp,
        optional=True,
        default=default,
        about="The RTP, such as 99% or 0.99; by default, the spec's.",
    )


MINES = Field(
    "mines",
    COUNT,
    lambda _, value, read: read_count(value, "mines", 1, read["tiles"] - 1),
    _any_count,
    WHOLE,
    about="How many mines the board has.",
)
PICKS = Field("picks", COUNT, _picks, _any_count, WHOLE)
