import sys
from collections.abc import Callable

import click

from oracle._cli.terminal import MISMATCH, F, note, say, spec_of, spec_option
from oracle._core.numbers import decimal_text
from oracle._games import seeds
from oracle._games.limbo import rounds
from oracle._games.mines import layout
from oracle._games.seeds import Round
from oracle._operations.answers import shown_text
from oracle._operations.fields import read_hash
from oracle._operations.table import OPERATIONS
from oracle._specs.model import LimboSpec, MinesSpec, Spec

# A seed may start with a dash, and a negative nonce deserves its own message.
_TAKES_DASHES = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _round_options(game: str) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in (
            click.option("--explain", is_flag=True, help="Show each step."),
            click.option("--hash", "commitment", help="Check the server seed's commitment too."),
            spec_option(game),
            click.argument("nonce"),
            click.argument("client_seed"),
            click.argument("server_seed"),
        ):
            command = option(command)
        return command

    return decorate


@click.group()
def verify() -> None:
    """Recompute one finished round from its seeds."""


@verify.command(context_settings=_TAKES_DASHES)
@_round_options("limbo")
def limbo(reference: str, commitment: str | None, explain: bool, **input: str) -> None:
    """Print the outcome in the spec's smallest unit: 186 is ×1.86."""
    spec = spec_of(reference, LimboSpec)
    round = Round(**OPERATIONS["limbo.round"].read(spec, input))
    committed = _holds(spec, round, commitment)
    digest = seeds.digest(spec.seeds, round)
    outcome = rounds.outcome(spec, digest)
    if explain:
        _explain_seeds(spec, round)
        _step("digest", digest.hex())
        if outcome.skipped:
            _step("skipped", f"{outcome.skipped} word(s) of {spec.draw.skip_from} or more")
        _step("draw", f"w = {outcome.draw}, u = w / {spec.draw.size}")
        _step("formula", f"{spec.formula.text}, rtp = {decimal_text(spec.rtp)}, {spec.arithmetic}")
        _step("result", "division by zero" if outcome.unclamped is None else outcome.unclamped)
        _step("clamps", f"{spec.min} to {spec.max or 'no cap'}")
        _step("shown", f"×{shown_text(spec, outcome.shown)}")
    say(str(outcome.shown))
    sys.exit(0 if committed else MISMATCH)


@verify.command(context_settings=_TAKES_DASHES)
@_round_options("mines")
@click.option("--mines", required=True, help="How many mines the board has.")
@click.option("--tiles", help="By default, the spec's first board.")
def mines(reference: str, commitment: str | None, explain: bool, **input: str | None) -> None:
    """Print the mined tiles, ascending."""
    spec = spec_of(reference, MinesSpec)
    values = OPERATIONS["mines.layout"].read(spec, input)
    tiles, count = values.pop("tiles"), values.pop("mines")
    round = Round(**values)
    committed = _holds(spec, round, commitment)
    board = layout.layout(spec, round, tiles, count)
    if explain:
        _explain_seeds(spec, round)
        rule = spec.layout
        _step("layout", f"words {rule.words}, index = {rule.index.text}, {rule.selection}")
        for number, choice in enumerate(board.choices):
            skipped = f", after skipping {choice.skipped}" if choice.skipped else ""
            _step(f"step {number}", f"n = {choice.n}, w = {choice.word}{skipped}: {choice.index}")
    say(" ".join(map(str, board.mines)))
    sys.exit(0 if committed else MISMATCH)


def _holds(spec: Spec, round: Round, commitment: str | None) -> bool:
    if commitment is None:
        return True
    right = seeds.commitment(spec.seeds, round.server_seed)
    if read_hash(commitment.strip(), "--hash") != right:
        note(f"mismatch: under {spec.id} this server seed commits to {right.hex()}")
        return False
    note("the commitment matches")
    return True


def _explain_seeds(spec: Spec, round: Round) -> None:
    _step("spec", spec.id)
    _step("key", f"{seeds.key(spec.seeds, round.server_seed).hex()} (seed as {spec.seeds.key})")
    _step("commitment", seeds.commitment(spec.seeds, round.server_seed).hex())
    _step("message", repr(seeds.message(spec.seeds, round.client_seed, round.nonce)))


def _step(name: str, value: object) -> None:
    say(f"{name:<11} {value}")
