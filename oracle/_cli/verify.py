"""`verify`: recomputing one finished round."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import click

from oracle._cli.games import GameCommands
from oracle._cli.terminal import MISMATCH, note, progress, say, single_option, spec_option, warn
from oracle._core.errors import InvalidInput, OracleError, counted
from oracle._core.numbers import read_amount, read_count
from oracle._rules.fields import Field, Values, read_fields, read_hash, typed_value
from oracle._rules.games import operations_of, play_of
from oracle._rules.play import Play
from oracle._rules.source import chain, explanation, seeds
from oracle._rules.source.operations import round_of
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec

USUAL_LINKS = 20_000_000
MAX_LINKS = 1_000_000_000

# A seed may start with a dash, and a negative nonce deserves its own message.
_TAKES_DASHES = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _command(spec: Spec) -> click.Command | None:
    play = play_of(spec)
    if play is None:
        return None

    def run(**given: Any) -> None:
        sys.exit(0 if _verify(play, given) else MISMATCH)

    for option in reversed(list(_options(play))):
        run = option(run)
    summary = f"Recompute one finished round of {spec.game}. {play.printed_as}"
    return click.command(spec.game, help=summary, context_settings=_TAKES_DASHES)(run)


def _options(play: Play) -> Iterator[Callable[[Any], Any]]:
    def field_option(field: Field, **settings: Any) -> Callable[[Any], Any]:
        flag = f"--{field.name.replace('_', '-')}"
        return single_option(flag, field.name, help=field.about, **settings)

    for field in play.seed_fields:
        if field.optional or field.name in play.spec.seeds.secrets:
            yield field_option(field, required=not field.optional)
        else:
            yield click.argument(field.name)
    yield spec_option(play.spec.game)
    yield from (field_option(field, required=not field.optional) for field in play.round_fields)
    if play.has_bets:
        yield from map(field_option, play.bet_fields)
        yield single_option("--stake", help="With the bet's options, also print what it pays.")
    if play.spec.seeds.link:
        yield single_option(
            "--end", help="Walk back to this hash, not to the spec's published one."
        )
        yield single_option(
            "--max-links",
            help=f"Give up the walk after this many links; {USUAL_LINKS:,} by default.",
        )
        yield click.option(
            "--no-walk", is_flag=True, help="Print the outcome without walking back."
        )
    else:
        yield single_option("--hash", "commitment", help="Check the server seed's commitment too.")
    yield click.option("--explain", is_flag=True, help="Show each step.")


def _verify(play: Play, given: Values) -> bool:
    """Prints the round, and says whether its checks hold. Bad input prints nothing."""
    spec = play.spec
    has_bet = any(
        given.get(name) is not None for name in ("stake", *(f.name for f in play.bet_fields))
    )
    fields = (*play.seed_fields, *play.round_fields)
    if has_bet:
        fields += play.bet_fields
    typed = {field.name: typed_value(field, given[field.name]) for field in fields}
    values = read_fields(spec, fields, typed, "the bet" if has_bet else "the round")
    round = round_of(spec.seeds, values)
    outcome = play.outcome_of(round, values)
    settled = list(_settled(play, outcome, values, given["stake"])) if has_bet else []
    walk = _walk(spec, round, given) if spec.seeds.link else None
    committed = _check_commitment(spec, round, given.get("commitment"))
    if reason := explanation.why_open(spec.seeds, round):
        warn(f"{reason}; this outcome takes them as UTF-8")
    for text in _assumed(play, outcome, typed, given.get("stake") if has_bet else None):
        warn(text)
    if given["explain"]:
        hashing = explanation.explained(spec.seeds, round)
        for name, value in (("spec", spec.id), *hashing, *play.explain(round, values)):
            say(f"{name:<11} {value}")
    for line in (play.printed(outcome), *settled):
        say(line)
    return walk() if walk else committed


def _assumed(play: Play, outcome: object, typed: Values, stake: str | None) -> Iterator[str]:
    """The assumptions that single out this round or bet, such as a limit that it goes beyond."""
    spec = play.spec
    if not any(each.when for each in spec.assumptions.values()):
        return
    known = {name: value for name, value in typed.items() if value is not None}
    known |= {"outcome": play.show(outcome)} | ({"stake": stake} if stake else {})
    flags: set[str] = set()
    for operation in operations_of(spec).values():
        input = {each.name: known[each.name] for each in operation.fields if each.name in known}
        if operation.usual or operation.name.endswith((".multiplier", ".payout")):
            with suppress(InvalidInput):
                flags.update(operation.answer(spec, input).flags)
    for name, each in spec.assumptions.items():
        if each.when and name in flags:
            yield f"this assumes {name}: {each.text}"


def _settled(play: Play, outcome: object, bet: Values, stake: str | None) -> Iterator[str]:
    yield f"multiplier {play.multiplier(outcome, bet).text}"
    if stake is not None:
        yield f"payout {play.payout(outcome, bet, read_amount(stake, 'stake')).text}"


def _check_commitment(spec: Spec, round: Round, commitment: str | None) -> bool:
    """Reports whether a commitment that was given matches. False means that it does not."""
    if commitment is None:
        return True
    right = seeds.commitment_of(spec.seeds, round)
    if read_hash(commitment.strip(), "--hash", spec.seeds.commitment_bits) != right:
        what = "these seeds commit" if spec.seeds.secrets else "this server seed commits"
        note(f"mismatch: under {spec.id} {what} to {right.hex()}")
        return False
    note("the commitment matches")
    return True


def _walk(spec: Spec, round: Round, given: Values) -> Callable[[], bool]:
    """Reads the walk's options now, and gives a function that says whether it arrives.

    Where the walk can show that the spec does not cover the game, it is made at once.
    """
    shared, game_hash = spec.seeds.shared, round.server_seed
    assert shared
    link = shared.link or ""
    end = shared.end if given["end"] is None else read_hash(given["end"].strip(), "--end").hex()
    links = USUAL_LINKS if given["max_links"] is None else given["max_links"]
    most = read_count(links, "--max-links", 0, MAX_LINKS)
    if link == "text" and game_hash != game_hash.lower():
        raise OracleError(
            f"{spec.id} hashes {shared.secret} as text, and a chain's hashes are in lower case; "
            "write it in lower case"
        )

    @cache
    def walked() -> tuple[str, int]:
        with progress("links", most) as advance:
            return chain.walk(link, game_hash, most, end, advance)

    is_placed = False
    if shared.uncovered and end is not None and end == shared.end and not given["no_walk"]:
        reached, links = walked()
        is_placed, number = reached == end, chain.game_number(shared, links)
        if is_placed and (gap := chain.gap_at(shared, number, round.client_seed)):
            raise OracleError(
                f"this is game {number:,}, {counted(links, 'link')} from the published end, and "
                f"{spec.id} does not cover {gap}"
            )

    def arrives() -> bool:
        if shared.uncovered and not is_placed:
            note(chain.assumed_cover(shared.uncovered))
        if given["no_walk"]:
            note("the chain was not checked")
            return True
        if end is None:
            note(
                f"the chain was not checked: {spec.id} has no published end, so give one with --end"
            )
            return True
        reached, links = walked()
        if reached == end:
            say(f"The chain reaches {end} after {counted(links, 'link')}.")
        else:
            say(f"The chain does not reach {end} within {counted(links, 'link')}.", "red")
            note("the hash may belong to another chain; --max-links walks further")
        return reached == end

    return arrives


verify = GameCommands(
    _command,
    name="verify",
    help="Recompute one finished round from its seeds.\n\nName the game, give --spec, or both. "
    "Then --help lists that game's arguments.",
)
