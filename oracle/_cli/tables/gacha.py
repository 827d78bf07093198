"""`table gacha`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from oracle._cli.references import one_spec
from oracle._cli.tables import banner_options as options
from oracle._cli.tables.options import (
    HELD_PLOT,
    HELD_TABLES,
    plot_option,
    print_table,
    table_options,
)
from oracle._cli.terminal import F, note, progress, single_option
from oracle._core.errors import OracleError, printable
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._families.gacha import tables
from oracle._families.gacha.meanings import counter_meanings, field_meanings
from oracle._families.gacha.sampling import Sampling, published_sampling
from oracle._families.gacha.subjects import Subject, plan_subject, typed_subject
from oracle._rules.gacha import trials
from oracle._rules.gacha.spec import ANY, START, WANT, GachaSpec
from oracle._rules.source.operations import seed_fields
from oracle._specs.gacha import publishing
from oracle._specs.load import built_in_specs, default_spec
from oracle._tables.model import Table

_SAMPLE_OPTIONS = ("trials", "server_seed", "client_seed")
_PLOTTED = "oracle.plotted"


class _BannerCommand(click.Command):
    """The command under one spec. Its help ends with what that spec's fields and counters mean."""

    def __init__(self, spec: GachaSpec) -> None:
        kept = ("name", "context_settings", "callback", "params", "help")
        super().__init__(**{name: getattr(gacha, name) for name in kept})
        self._spec = spec

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        spec = self._spec
        sections = {f"A banner of {spec.id} takes": field_meanings(spec)}
        if spec.id == default_spec(spec.game):
            others = (each for each in built_in_specs(spec.game) if each is not spec)
            for each in others:
                assert isinstance(each, GachaSpec)
                sections[f"The counters of {each.id}"] = counter_meanings(each)
        for title, meanings in sections.items():
            with formatter.section(printable(title)):
                formatter.write_dl([(_option(name), printable(t)) for name, t in meanings.items()])


def _option(name: str) -> str:
    """How a field is given. One with the name of an option of the command needs --start."""
    is_taken = any(f"--{name}" in each.opts for each in gacha.params) and name != ANY
    return f"--start {name}=N" if is_taken else f"--{name}"


def _repeatable(name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(name, metavar=metavar, multiple=True, help=help)


@click.command(context_settings={"ignore_unknown_options": True})
@table_options("gacha")
@_repeatable("--want", "ITEM=N", "Want this many copies of an item.")
@_repeatable("--any", "N", "Stop once this many of the wanted items are complete.")
@_repeatable("--start", "COUNTER=N", "Start a counter here; pulls=N counts towards a bonus.")
@_repeatable("--banner", "JSON", "Give the banner whole, as operations take it.")
@single_option(
    "--plan",
    type=click.Path(path_type=Path),
    help="Pull the banners in this YAML or JSON file one after another, from one budget. "
    "An entry's income arrives before its banner.",
)
@_repeatable("--pulls", "N", "What is the chance with this many pulls? 60..90 is a range.")
@_repeatable("--currency", "AMOUNT", "What is the chance with this much currency?")
@_repeatable("--chance", "SHARE", "How many pulls give this chance, such as 90%?")
@_repeatable(
    "--copies-in", "N", "How many copies will this many pulls bring, and what is their mean?"
)
@click.option("--distribution", is_flag=True, help="List the chance of every number of pulls.")
@single_option("--trials", help="Sample this many seeded players; 0 leaves the sample out.")
@single_option("--server-seed", help="Use this server seed for the sample.")
@single_option("--client-seed", help="Use this client seed for the sample.")
@click.option("--no-currency", is_flag=True, help="Leave out the rows and columns of currency.")
@plot_option
@click.option(
    "--one-plot",
    is_flag=True,
    is_eager=True,  # --plot looks at it
    help="Draw all the banners as curves on one plot, even those of several specs.",
)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[--FIELD VALUE]...")
def gacha(form: str, plot: Path | None, **given: Any) -> None:
    """Print the pulls that a banner needs: exactly, in currency, and in a seeded sample.

    Each field, item and counter of a banner is an option, and a repeated one gives rows for each
    value. Without any, the table has the spec's published banners.

    \b
    table gacha --identities 2 --egos 1 --announcers 2 --player new --exchange 200
    table gacha --spec gacha/genshin-radiance --want character=7 --start pity=20
    table gacha --plan plan.yaml --pulls 150
    """
    if given["one_plot"] and not plot:
        raise OracleError("--one-plot says how to draw, so give --plot FILE too")
    subject = _plan(given) if given["plan"] else _banners(given)
    subject = replace(subject, shows_costs=not given["no_currency"])
    table = _answer(subject, given)
    if plot:
        _plot(subject, table, plot, given)
    print_table(table, form, *subject.specs)


def _plot(subject: Subject, table: Table, path: Path, given: dict[str, Any]) -> None:
    from oracle._families.gacha.plots import plot_curves, plot_gacha

    qs, meta = (
        [read_share(q, "--chance") for q in given["chance"]],
        click.get_current_context().meta,
    )
    if not given["one_plot"]:
        plot_gacha(subject, qs or subject.quantiles, table, path)
    elif HELD_TABLES in meta:
        meta.setdefault(_PLOTTED, []).append(subject)
        meta[HELD_PLOT] = partial(plot_curves, meta[_PLOTTED], qs, table, path)
    else:
        plot_curves([subject], qs, table, path)


def _banners(given: dict[str, Any]) -> Subject:
    spec = one_spec(given["reference"], "gacha")
    if not isinstance(spec, GachaSpec):
        raise OracleError(f"{spec.id} is a {spec.game} spec, and this command is for gacha")
    groups = {WANT: given["want"], START: given["start"]}
    words = [*given["words"], *(f"--{ANY}={count}" for count in given["any"])]
    typed = options.banners_of(spec, given["banner"], groups, words)
    if not typed and given["copies_in"]:
        return typed_subject(spec, [publishing.first_fields(spec)])
    return typed_subject(spec, typed or [each.fields for each in publishing.banners(spec)])


def _plan(given: dict[str, Any]) -> Subject:
    source = click.get_current_context().get_parameter_source("reference")
    has_spec = source is click.core.ParameterSource.COMMANDLINE
    if has_spec or any(given[key] for key in ("want", "any", "start", "banner", "words")):
        raise OracleError("a plan names its own specs and banners, so give none beside --plan")
    if given["copies_in"] or any(given[key] not in (None, "0") for key in _SAMPLE_OPTIONS):
        raise OracleError("--copies-in and the seeded sample are for one banner, not for a plan")
    return plan_subject(given["plan"])


def _answer(subject: Subject, given: dict[str, Any]) -> Table:
    pulls = [count for text in given["pulls"] for count in options.pulls_of(text, "--pulls")]
    pulls += [tables.pulls_bought(subject, read_amount(c, "--currency")) for c in given["currency"]]
    qs = [read_share(q, "--chance") for q in given["chance"]]
    spent = [n for text in given["copies_in"] for n in options.pulls_of(text, "--copies-in")]
    asked = sum(map(bool, (pulls, qs, spent, given["distribution"])))
    if asked > 1:
        raise OracleError(
            "ask one question at a time: --chance, --copies-in, --distribution, or --pulls and "
            "--currency"
        )
    if asked and any(given[key] is not None for key in _SAMPLE_OPTIONS) and given["trials"] != "0":
        raise OracleError("the answer to this question is exact, and takes no sample options")
    spec = subject.specs[0]
    can_sample = spec.has_seeds and not given["plan"]
    if not spec.has_seeds and any(given[key] not in (None, "0") for key in _SAMPLE_OPTIONS):
        raise OracleError(spec.lacks_seeds("a seeded sample"))
    if not asked and can_sample and given["trials"] != "0":
        return _sampled(subject, given)
    with progress("banners", len(subject.distributions)) as step:
        subject = replace(subject, advance=step)
        if pulls:
            return tables.chance_table(subject, pulls)
        if qs:
            return tables.savings_table(subject, qs)
        if spent:
            return tables.copies_table(subject, spent)
        if given["distribution"]:
            return tables.distribution_table(subject)
        return tables.quantiles_table(subject, _sampling(subject, given) if can_sample else None)


def _sampling(subject: Subject, given: dict[str, Any]) -> Sampling:
    spec = subject.specs[0]
    sampling = published_sampling(spec)
    fields = {field.name: field for field in seed_fields(spec.seeds)}
    for name in ("server_seed", "client_seed"):
        if given[name] is None:
            continue
        if name not in fields:
            raise OracleError(f"the trials of {spec.id} take no {name.replace('_', ' ')}")
        seed = fields[name].read(spec, given[name], {})
        sampling = replace(sampling, first=sampling.first._replace(**{name: seed}))
    if given["trials"] is not None:
        count = read_count(given["trials"], "--trials", 0, trials.MAX_TRIALS)
        sampling = replace(sampling, trials=count)
    return sampling


def _sampled(subject: Subject, given: dict[str, Any]) -> Table:
    spec, banners, sampling = subject.specs[0], subject.banners, _sampling(subject, given)
    largest = max(banners, key=lambda banner: trials.sample_pulls(banner, sampling.trials))
    hashes = trials.sample_pulls(largest, sampling.trials)
    if hashes >= trials.FAST_FROM_PULLS and (reason := trials.why_slow(spec.seeds, largest)):
        note(f"sampling {round(hashes):,} pulls slowly, and --trials 0 leaves that out; {reason}")
    with progress("seeded trials (--trials 0 skips them)", sampling.trials * len(banners)) as step:
        return tables.quantiles_table(subject, sampling, step)


def table_command(spec: GachaSpec) -> click.Command:
    return _BannerCommand(spec)
