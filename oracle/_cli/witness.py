"""`witness`: searching for real seeds whose digest lands where it matters."""

import json
import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from oracle._cli.references import all_specs, one_spec
from oracle._cli.terminal import MISMATCH, SPEC_HELP, note, progress, say
from oracle._core.errors import OracleError
from oracle._core.numbers import one_in, read_count
from oracle._fast.availability import why_not_fast
from oracle._rules.fields import read_seed
from oracle._rules.source.seeds import NONCE_LIMIT
from oracle._rules.spec import Spec
from oracle._specs import published
from oracle._vectors.drafts import witnesses
from oracle._witness.goals import UNLIKE, Goal, goal_named, goals_of
from oracle._witness.reach import within_reach
from oracle._witness.search import Witness, search
from oracle._witness.store import save_witness, stored_witnesses, witness_line, witness_path

_PLAIN_RANGE = 200_000
"""The number of nonces whose search ends before the fast path has loaded."""


@dataclass(frozen=True)
class _SearchOptions:
    """Where to search, and for how many witnesses."""

    server_seed: str | None
    client_seed: str | None
    start: str
    stop: str
    count: int
    threads: int | None
    save: bool


@click.command()
@click.option("--spec", "reference", required=True, help=SPEC_HELP)
@click.option("--goal", "names", multiple=True, help="Where the digest must land; repeatable.")
@click.option(
    "--missing", is_flag=True, help="Search for every goal within reach that has no witness yet."
)
@click.option(
    "--against", metavar="SPEC", help="Find rounds on which this spec shows another outcome."
)
@click.option("--server-seed", help="By default, the one that the spec publishes.")
@click.option("--client-seed", help="By default, the one that the spec publishes.")
@click.option("--start", default="0", metavar="NONCE", help="The first nonce to try.")
@click.option("--stop", default=str(NONCE_LIMIT), metavar="NONCE", help="Stop before this nonce.")
@click.option("--count", type=click.IntRange(1), default=1, help="Witnesses wanted for each goal.")
@click.option("--threads", type=click.IntRange(1, 1024), help="By default, one for each core.")
@click.option("--save", is_flag=True, help="Store what is found beside the spec.")
def witness(
    reference: str, names: tuple[str, ...], missing: bool, against: str | None, **settings: Any
) -> None:
    """Search for real seeds whose digest lands where it matters.

    Without --goal, --missing or --against, it lists the spec's goals. Each witness is printed as
    one JSON line. Give machines different --start and --stop to split a search. Exit status 1
    means that the range ended before every goal had a witness.

    A pattern that matches several specs runs for each, but --goal and --against need one spec.
    """
    options = _SearchOptions(**settings)
    specs = [one_spec(reference)] if names or against is not None else all_specs([reference])
    if against is not None:
        names += (_unlike_goal(specs[0], one_spec(against, specs[0].game)),)
    is_one_of_several = len(specs) > 1
    is_complete = True
    for spec in specs:
        if is_one_of_several:
            heading = note if missing else say  # a search prints nothing but JSON lines
            heading(f"# {spec.id}")
        if not spec.has_seeds:
            if not is_one_of_several:
                raise OracleError(f"{spec.id} has no seeds, so it has no witnesses")
            note("it has no seeds, so it has no witnesses")
            continue
        wanted = names + _missing(spec, options.save) if missing else names
        if wanted:
            is_complete &= _search(spec, wanted, options, names_spec=is_one_of_several)
        elif missing:
            note("every goal within reach has a witness")
        else:
            _list_goals(spec)
    if not is_complete:
        sys.exit(MISMATCH)


def _unlike_goal(spec: Spec, other: Spec) -> str:
    """The name of the goal at which the other spec shows another outcome."""
    if other.built_in:
        return UNLIKE + other.id
    return UNLIKE + os.path.relpath(other.lineage[0], spec.lineage[0].parent)


def _search(spec: Spec, names: Sequence[str], options: _SearchOptions, *, names_spec: bool) -> bool:
    """Prints each witness as it is found. True means that every goal has one."""
    goals = [goal_named(spec, name) for name in dict.fromkeys(names)]
    nonces = range(
        read_count(options.start, "--start", 0, NONCE_LIMIT - 1),
        read_count(options.stop, "--stop", 0, NONCE_LIMIT),
    )
    if not nonces:
        raise OracleError("--stop must be above --start")
    server = published.server_seed(spec) if options.server_seed is None else options.server_seed
    client = published.client_seed(spec) if options.client_seed is None else options.client_seed
    seeds = read_seed(server, "--server-seed"), read_seed(client, "--client-seed")

    expected = min(nonces.stop - nonces.start, _estimate(goals, options.count) or NONCE_LIMIT)
    stretches = search(
        spec, goals, *seeds, nonces, options.count, _threads(options.threads, expected)
    )
    reached, found = nonces.start, Counter[str]()
    try:
        with progress("nonces", expected if expected < NONCE_LIMIT // 2 else None) as advance:
            for stretch in stretches:
                for hit in stretch.found:
                    say(_line(spec, hit) if names_spec else witness_line(spec, hit))
                    found[hit.goal.name] += 1
                    if options.save:
                        save_witness(spec, hit)
                advance(stretch.stop - reached)
                reached = stretch.stop
    finally:
        if any(found[goal.name] < options.count for goal in goals):
            note(f"searched up to nonce {reached}; resume with --start {reached}")
    if options.save and found:
        note(f"saved in {witness_path(spec.lineage[0])}")
    if unmet := [goal.name for goal in goals if not found[goal.name]]:
        note(f"no witness in this range for {', '.join(unmet)}")
    return not unmet


def _line(spec: Spec, hit: Witness) -> str:
    """A witness's line, with the id of its spec."""
    return json.dumps({"spec": spec.id, **json.loads(witness_line(spec, hit))})


def _missing(spec: Spec, save: bool) -> tuple[str, ...]:
    """The goals within reach that have no witness. `save` stores the cheap ones that do."""
    known = witnesses(spec)
    stored = {hit.goal.name for hit in stored_witnesses(spec)}
    for hit in known:
        if save and not hit.goal.is_common and hit.goal.name not in stored:
            save_witness(spec, hit)
    met = {hit.goal.name for hit in known}
    unmet = (goal for goal in goals_of(spec).values() if goal.name not in met)
    return tuple(goal.name for goal in within_reach(spec, unmet))


def _list_goals(spec: Spec) -> None:
    stored = Counter(hit.goal.name for hit in stored_witnesses(spec))
    for goal in goals_of(spec).values():
        status = "found by generate" if goal.is_common else f"{stored[goal.name]} stored"
        say(f"{goal.name:<20} {status:<18} {goal.summary}")


def _estimate(goals: list[Goal], count: int) -> int | None:
    """Says how rare each goal is, and returns the nonces that the rarest should take."""
    shares = [goal.share() for goal in goals]
    for goal, share in zip(goals, shares, strict=True):
        rarity = f"about {one_in(share)} nonces" if share else "no estimate; it may have no witness"
        note(f"{goal.name}: {rarity}")
    return int(count / min(shares)) if min(shares) else None


def _threads(asked: int | None, expected_nonces: int) -> int:
    if expected_nonces <= _PLAIN_RANGE:
        return 0
    if reason := why_not_fast():
        note(f"searching on one core, slowly; {reason}")
        return 0
    from oracle._fast.parallel import core_count

    return asked or core_count()
