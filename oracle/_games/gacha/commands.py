"""`table gacha`."""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import click

from oracle._cli.tabling import plot_option, print_table, table_options
from oracle._cli.terminal import note, progress, spec_of
from oracle._core.errors import OracleError, quote
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._games.gacha import fields, publishing
from oracle._games.gacha import tables as gacha_tables
from oracle._games.gacha import trials as gacha_trials
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.rules import GachaSpec
from oracle._operations.source import CLIENT_SEED, SERVER_SEED
from oracle._specs.model import Spec
from oracle._tables.model import Table


@click.command(context_settings={"ignore_unknown_options": True})
@table_options("gacha")
@click.option("--banner", metavar="JSON", help="The banner, as operations take it.")
@click.option("--pulls", multiple=True, help="What is the chance with this many pulls?")
@click.option("--currency", multiple=True, help="What is the chance with this much currency?")
@click.option("--chance", multiple=True, help="How many pulls give this chance, such as 90%?")
@click.option("--trials", help="The size of the seeded sample; 0 leaves it out.")
@click.option("--server-seed", help="The sample's server seed.")
@click.option("--client-seed", help="The sample's client seed.")
@plot_option
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[--FIELD VALUE]...")
def gacha(
    reference: str,
    form: str,
    banner: str | None,
    pulls: tuple[str, ...],
    currency: tuple[str, ...],
    chance: tuple[str, ...],
    plot: Path | None,
    words: tuple[str, ...],
    **sampled: str | None,
) -> None:
    """The pulls that a banner needs: exactly, in currency, and in a seeded sample.

    Each field of a banner is an option. Without any, it shows the published banners.

    \b
    table gacha --identities 2 --egos 1 --announcers 2 --player new --exchange 200
    """
    spec = spec_of(reference, "gacha")
    banners = _banners(spec, banner, words)
    counts = [read_count(count, "--pulls") for count in pulls]
    counts += [gacha_tables.pulls_bought(spec, read_amount(c, "--currency")) for c in currency]
    qs = [read_share(q, "--chance") for q in chance]
    if counts and qs:
        raise OracleError("ask one question at a time: --chance, or --pulls and --currency")
    if (counts or qs) and any(value is not None for value in sampled.values()):
        raise OracleError("--pulls, --currency and --chance are exact, and take no sample options")
    if counts:
        result = gacha_tables.chance_table(spec, banners, counts)
    elif qs:
        result = gacha_tables.savings_table(spec, banners, qs)
    else:
        result = _quantiles(spec, banners, sampled)
    if plot:
        from oracle._games.gacha.plots import plot_gacha

        plot_gacha(spec, banners, qs or publishing.quantiles(spec), plot)
    print_table(result, form, spec)


def _quantiles(spec: GachaSpec, banners: list[Banner], given: dict[str, str | None]) -> Table:
    sampling = gacha_tables.published_sampling(spec)
    for field in (SERVER_SEED, CLIENT_SEED):
        if given[field.name] is not None:
            sampling = replace(sampling, **{field.name: field.read(spec, given[field.name], {})})
    if given["trials"] is not None:
        trials = read_count(given["trials"], "--trials", 0, gacha_trials.MAX_TRIALS)
        sampling = replace(sampling, trials=trials)
    hashes = sum(gacha_trials.sample_pulls(banner, sampling.trials) for banner in banners)
    if hashes > 2 * gacha_trials.FAST_FROM_PULLS and not gacha_trials.can_run_fast(spec.seeds):
        note("sampling slowly; the 'fast' extra speeds it up, and --trials 0 leaves it out")
    with progress("trials", sampling.trials * len(banners)) as advance:
        qs = publishing.quantiles(spec)
        return gacha_tables.quantiles_table(spec, banners, qs, sampling, advance)


def _banners(spec: GachaSpec, as_json: str | None, words: tuple[str, ...]) -> list[Banner]:
    """The spec decides a banner's fields, so click cannot know them in advance."""
    if as_json is None and not words:
        return publishing.banners(spec)
    try:
        banner = {**json.loads(as_json or "{}", parse_float=Decimal)}
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        raise OracleError(f"--banner takes a JSON object, not {quote(as_json)}") from None
    key = None
    for word in words:
        if word.startswith("--"):
            key, has_value, _ = word[2:].replace("-", "_").partition("=")
            banner[key] = word.partition("=")[2] if has_value else True
            key = None if has_value else key
        elif key:
            banner[key], key = word, None
        else:
            raise OracleError(f"{quote(word)} belongs to no option; write --FIELD VALUE")
    return [fields.read_banner(spec, banner)]


def table_command(_: Spec) -> click.Command:
    return gacha
