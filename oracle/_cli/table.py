import json
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import click

from oracle._cli.terminal import F, note, progress, spec_of, spec_option
from oracle._core.errors import OracleError, quote, require_extra
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._games.gacha import trials as gacha_trials
from oracle._games.gacha.banner import Banner
from oracle._operations import fields, published
from oracle._specs.model import GachaSpec, LimboSpec, MinesSpec
from oracle._tables import gacha as gacha_tables
from oracle._tables import limbo as limbo_tables
from oracle._tables.mines import all_cells, cells_table
from oracle._tables.model import Table
from oracle._tables.render import RENDERERS


def _plot_path(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path:
        if path.suffix.lower() not in (".png", ".svg"):
            raise click.BadParameter("the file must end in .png or .svg")
        require_extra("plot", "matplotlib", "--plot")
    return path


_format_option = click.option(
    "--format",
    "form",
    type=click.Choice(list(RENDERERS), case_sensitive=False),
    default="text",
    help="Text and Markdown are rounded for reading; CSV and JSON carry every digit.",
)
_plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_plot_path,
    help="Also draw it, as PNG or SVG.",
)
_targets_option = click.option(
    "--target", "targets", multiple=True, help="Instead of the published targets; repeatable."
)


def _options(game: str) -> Callable[[F], F]:
    return lambda command: spec_option(game)(_format_option(command))


def _print(table: Table, form: str) -> None:
    click.echo(RENDERERS[form](table), nl=False)


@click.group()
def table() -> None:
    """Print a canonical table."""


@table.group()
def limbo() -> None:
    """Limbo's prices."""


@limbo.command()
@_options("limbo")
@_targets_option
def targets(reference: str, form: str, targets: tuple[str, ...]) -> None:
    """Win chance, return, swing and fair payout, and the true odds of the finite draw."""
    spec = spec_of(reference, LimboSpec)
    _print(limbo_tables.targets_table(spec, [fields.read_target(spec, t) for t in targets]), form)


@limbo.command()
@_options("limbo")
@_plot_option
def buckets(reference: str, form: str, plot: Path | None) -> None:
    """Where the number shown lands."""
    result = limbo_tables.buckets_table(spec_of(reference, LimboSpec))
    if plot:
        from oracle._tables.plots import plot_buckets

        plot_buckets(result, plot)
    _print(result, form)


@limbo.command()
@_options("limbo")
@_targets_option
@click.option("--rounds", multiple=True, help="Instead of the published counts; repeatable.")
def chase(reference: str, form: str, targets: tuple[str, ...], rounds: tuple[str, ...]) -> None:
    """The chance of at least one win in N rounds."""
    spec = spec_of(reference, LimboSpec)
    chosen = [fields.read_target(spec, target) for target in targets]
    counts = [fields.ROUNDS.read(spec, count, {}) for count in rounds]
    _print(limbo_tables.chase_table(spec, chosen, counts), form)


@limbo.command()
@_options("limbo")
@click.option("--target", help="Instead of the published target.")
@click.option("--losses", type=click.IntRange(1, published.MAX_LOSSES), help="The longest run.")
@click.option("--stake", default="1", show_default=True, help="The first stake.")
def martingale(
    reference: str, form: str, target: str | None, losses: int | None, stake: str
) -> None:
    """Losing runs, and the stakes that a martingale would need."""
    spec = spec_of(reference, LimboSpec)
    chosen = None if target is None else fields.read_target(spec, target)
    _print(limbo_tables.martingale_table(spec, chosen, losses, read_amount(stake, "stake")), form)


@table.command()
@_options("mines")
@click.option("--mines", help="By default, every mine count.")
@click.option("--picks", help="By default, every depth.")
@click.option("--tiles", help="By default, the spec's first board.")
@click.option("--rtp", help="Such as 99% or 0.99; by default, the spec's.")
@click.option("--stake", help="By default, the first that the spec publishes.")
@_plot_option
def mines(reference: str, form: str, plot: Path | None, **given: str | None) -> None:
    """Survival, multiplier and payout at each depth."""
    spec = spec_of(reference, MinesSpec)
    read = {"tiles": fields.TILES.read(spec, given["tiles"], {}), "mines": 1}
    cells = all_cells(read["tiles"])
    for field in (fields.MINES, fields.PICKS):
        if given[field.name] is not None:
            read[field.name] = field.read(spec, given[field.name], read)
            cells = [cell for cell in cells if getattr(cell, field.name) == read[field.name]]
    stake = published.stakes(spec)[0] if given["stake"] is None else given["stake"]
    rtp = fields.RTP.read(spec, given["rtp"], {})
    result = cells_table(spec, cells, rtp, read_amount(stake, "stake"))
    if plot:
        from oracle._tables.plots import plot_mines

        plot_mines(result, plot)
    _print(result, form)


@table.command(context_settings={"ignore_unknown_options": True})
@_options("gacha")
@click.option("--banner", metavar="JSON", help="The banner, as operations take it.")
@click.option("--pulls", multiple=True, help="What is the chance with this many pulls?")
@click.option("--currency", multiple=True, help="What is the chance with this much currency?")
@click.option("--chance", multiple=True, help="How many pulls give this chance, such as 90%?")
@click.option("--trials", help="The size of the seeded sample; 0 leaves it out.")
@click.option("--server-seed", help="The sample's server seed.")
@click.option("--client-seed", help="The sample's client seed.")
@_plot_option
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
    table gacha --spec gacha/genshin-character --copies 2 --pity 40 --guaranteed
    """
    spec = spec_of(reference, GachaSpec)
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
        from oracle._tables.plots import plot_gacha

        plot_gacha(spec, banners, qs or published.quantiles(spec), plot)
    _print(result, form)


def _quantiles(spec: GachaSpec, banners: list[Banner], given: dict[str, str | None]) -> Table:
    sampling = gacha_tables.published_sampling(spec)
    for field in (fields.SERVER_SEED, fields.CLIENT_SEED):
        if given[field.name] is not None:
            sampling = replace(sampling, **{field.name: field.read(spec, given[field.name], {})})
    if given["trials"] is not None:
        trials = read_count(given["trials"], "--trials", 0, gacha_trials.MAX_TRIALS)
        sampling = replace(sampling, trials=trials)
    hashes = sum(gacha_trials.sample_pulls(banner, sampling.trials) for banner in banners)
    if hashes > 2 * gacha_trials.FAST_FROM_PULLS and not gacha_trials.can_run_fast(spec.seeds):
        note("sampling slowly; the 'fast' extra speeds it up, and --trials 0 leaves it out")
    with progress("trials", sampling.trials * len(banners)) as advance:
        qs = published.quantiles(spec)
        return gacha_tables.quantiles_table(spec, banners, qs, sampling, advance)


def _banners(spec: GachaSpec, as_json: str | None, words: tuple[str, ...]) -> list[Banner]:
    """The spec decides a banner's fields, so click cannot know them in advance."""
    if as_json is None and not words:
        return published.banners(spec)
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
